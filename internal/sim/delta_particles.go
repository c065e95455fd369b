package sim

import (
	"image"
	"image/color"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/entropy"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/sim/sprite"
)

// A particle is sent once, as it was thrown, and the reader flies it over its own map. The writer does
// the same, to see which have been turned aside by a body or a heap, and sends those again. It also says
// which have gone, so the reader has just as many, in the same order.

const (
	// throwUnits and startUnits are how many make a pixel a step, and a pixel.
	throwUnits, startUnits = 16, 4

	// A particle is sent again once its flight is off by so many pixels, or pixels a step.
	strayDistance, straySpeed = 1.5, 0.4
)

// A flock codes the particles of one delta.
type flock struct {
	*transfer
	preview particle.Preview

	previous particle.Particle // of the new ones, as it was thrown
	drift    [2]int64          // a running mean of the velocities sent

	gone, strayed                    [2]entropy.Bit
	sameKind, sameAge, aged, offGrid entropy.Bit
	plain, lifted, like              entropy.Bit
	age, across, down                entropy.Number
	rowStart                         entropy.Number
	speed                            [2]entropy.Number
}

func (t *transfer) codeParticles() {
	old, now := t.from.particles, t.to.particles
	if t.Err != nil || len(old) == 0 && !t.Rare(&t.numbers.any, len(now) > 0) {
		return
	}
	f := &flock{transfer: t, preview: particle.NewPreview(edit.Of(t.after), t.from.rules.Gravity)}
	kept := f.codeOld(old, now)
	const bytesEach = 64
	count := len(kept) + t.Count(new(entropy.Number), len(now)-len(kept), 0, math.MaxInt32-len(kept))
	if count > 2*particle.MaxCount {
		t.Fail("it has too many particles")
	}
	f.previous = particle.Particle{Material: store.Ground, Position: f.previous.Position}
	for i := len(kept); i < count && t.spendBytes(bytesEach); i++ {
		var p particle.Particle
		if !t.Reading() {
			p = now[i]
		}
		if f.codeNew(&p); t.Reading() {
			kept = append(kept, p)
		}
	}
	if t.Reading() {
		now, t.to.particles = kept, kept
	}
	if len(now) > 0 {
		expected := 0
		if len(old) > 0 {
			expected = int(old[0].Age) + min(t.steps, particle.MaxAge)
		}
		age := int64(expected) + t.Int(new(entropy.Number), int64(int(now[0].Age)-expected), 0)
		if t.Reading() {
			now[0].Age = int32(min(max(age, 0), particle.MaxAge))
		}
	}
}

// codeOld returns the particles that go on, which come first in now.
func (f *flock) codeOld(old, now []particle.Particle) []particle.Particle {
	kept := make([]particle.Particle, 0, len(old))
	follows := f.steps <= longestGuess
	var gone, strayed uint64
	for i := 0; i < len(old) && f.Err == nil; i++ {
		p, truth := old[i], particle.Particle{}
		if !f.Reading() && len(kept) < len(now) {
			truth = now[len(kept)]
		}
		lasts := truth.Serial == p.Serial && truth.Color == p.Color && truth.Material == p.Material && truth.Fades == p.Fades
		if gone = bitOf(!follows || f.Rare(&f.gone[gone], !lasts)); gone == 1 {
			if storeOf(f.before).Static.Sees(p.Material) && !p.Fades {
				if !f.painted && f.Reading() {
					f.fly(&p, min(f.steps, longestGuess))
				}
				f.landed = append(f.landed, landing{p.Position, p.Color})
			}
			continue
		}
		f.fly(&p, f.steps)
		if strayed = bitOf(f.Rare(&f.strayed[strayed], !resembles(&p, &truth))); strayed == 1 {
			f.codeMotion(&truth)
			p.Position, p.Velocity = truth.Position, truth.Velocity
		}
		kept = append(kept, p)
	}
	return kept
}

func (f *flock) fly(p *particle.Particle, steps int) {
	const limit = 2 * geom.MaxCoordinate
	f.preview.Fly(p, steps)
	p.Position = collide.Vec{X: min(max(p.Position.X, -limit), limit), Y: min(max(p.Position.Y, -limit), limit)}
}

func resembles(p, truth *particle.Particle) bool {
	off, slip := p.Position.Sub(truth.Position), p.Velocity.Sub(truth.Velocity)
	return off.Dot(off) <= strayDistance*strayDistance && slip.Dot(slip) <= straySpeed*straySpeed
}

// thrown returns a particle as it was thrown and its age, or as it is and 0 if that flight cannot be told.
func (f *flock) thrown(p *particle.Particle) (start particle.Particle, steps int) {
	if steps = int(p.Age); steps > longestGuess {
		return *p, 0
	}
	start, age, gravity := *p, float64(steps), f.from.rules.Gravity
	start.Velocity, start.Age = p.Velocity.Sub(gravity.Scale(age)), 0
	start.Position = p.Position.Sub(start.Velocity.Scale(age)).Sub(gravity.Scale(float64(age*(age+1)) / 2))
	start.Position, start.Velocity = roundVec(start.Position, startUnits), particle.Limit(roundVec(start.Velocity, throwUnits))
	flown := start
	if f.fly(&flown, steps); !resembles(&flown, p) {
		return *p, 0
	}
	return start, steps
}

func (f *flock) codeNew(p *particle.Particle) {
	start, steps := *p, 0
	if !f.Reading() {
		start, steps = f.thrown(p)
	}
	if f.Rare(&f.sameKind, p.Material != f.previous.Material || p.Fades != f.previous.Fades) {
		codeMaterial(f.transfer, &start.Material)
		f.codeFlag(&start.Fades)
	} else {
		start.Material, start.Fades = f.previous.Material, f.previous.Fades
	}
	if start.Material == store.Air || !storeOf(f.before).Defines(start.Material) {
		f.Fail("a particle is of no material of the map")
		return
	}
	aged := f.Rare(&f.aged, steps == 0 && p.Age > 0)
	if !aged {
		if f.Rare(&f.sameAge, int32(steps) != f.previous.Age) {
			f.previous.Age = int32(f.Count(&f.age, steps, 2, longestGuess))
		}
		steps = int(f.previous.Age)
	}
	f.codeMotion(&start)
	start.Color = f.codeColor(&start)
	f.previous.Material, f.previous.Fades, f.previous.Color = start.Material, start.Fades, start.Color
	if f.Reading() {
		*p = start
		p.Age = int32(bitOf(aged))
		f.fly(p, steps)
	}
}

// codeMotion rounds a particle's position and velocity. Debris starts from the middles of pixels, in reading order.
func (f *flock) codeMotion(p *particle.Particle) {
	p.Position = roundVec(p.Position, startUnits)
	at, last := p.Position.Pixel(), f.previous.Position.Pixel()
	within := p.Position.Sub(collide.VecFromPoint(at)).Scale(startUnits).Pixel()
	coordinate := func(m *entropy.Number, v, from, usual int) int {
		return int(min(max(int64(from)+f.Int(m, int64(v-from), usual), -2*geom.MaxCoordinate), 2*geom.MaxCoordinate-1))
	}
	if at.Y = coordinate(&f.down, at.Y, last.Y, 1); at.Y == last.Y {
		at.X = coordinate(&f.across, at.X, last.X, 3)
	} else {
		at.X = coordinate(&f.rowStart, at.X, last.X, 5)
	}
	if middle := image.Pt(startUnits/2, startUnits/2); f.Flag(&f.offGrid, within != middle) {
		within = image.Pt(f.Below(within.X, startUnits), f.Below(within.Y, startUnits))
	} else {
		within = middle
	}
	p.Position = collide.VecFromPoint(at).Add(collide.VecFromPoint(within).Scale(1.0 / startUnits))
	f.previous.Position = p.Position
	for axis, v := range [...]*float64{&p.Velocity.X, &p.Velocity.Y} {
		const limit = particle.MaxSpeed * throwUnits
		units := min(max(f.drift[axis]+f.Int(&f.speed[axis], unitsOf(*v, throwUnits)-f.drift[axis], 4), -limit), limit)
		*v, f.drift[axis] = float64(units)/throwUnits, (2*f.drift[axis]+units)/3
	}
}

// codeColor codes that of the particle's material, of the pixel that it was thrown from, of the previous particle, or another.
func (f *flock) codeColor(p *particle.Particle) color.NRGBA {
	at, pixels := p.Position.Pixel(), storeOf(f.before)
	plain := f.plainColor(p.Material, at)
	var isPlain, isLifted, isLike bool
	if !f.Reading() {
		isPlain, isLike = p.Color == plain, p.Color == f.previous.Color
		// A writer with no picture has only the material's colour for debris, and leaves it to the reader to do better.
		untold := !f.painted && (!f.colors || isPlain || pixels.Substances[p.Material].Texture != nil)
		static := pixels.Static.Sees(p.Material)
		if untold && (static || pixels.Powder.Sees(p.Material)) || !untold && !isPlain {
			shade, found := f.colorUnder(p.Position)
			isLifted = found && (untold || shade == p.Color)
		}
		if untold {
			isLike = static && f.previous.Material == p.Material && f.previous.Color != color.NRGBA{} && p.Age > 0
			isPlain = !isLifted && !isLike
		}
	}
	switch {
	case f.Flag(&f.plain, isPlain):
		return plain
	case !f.Rare(&f.lifted, !isLifted):
		if shade, found := f.colorUnder(p.Position); found && (f.painted || f.before.HasPicture() || f.before.Material(at.X, at.Y) == 0) {
			return shade
		}
		return plain
	case f.Flag(&f.like, isLike):
		return f.previous.Color
	}
	return f.shades.code(f.Coder, p.Color, f.previous.Color)
}

// colorUnder returns that of the static pixel at a point before the delta, in the map or in a body that has been cut.
func (t *transfer) colorUnder(p collide.Vec) (shade color.NRGBA, found bool) {
	const searched = 16
	at, pixels := p.Pixel(), storeOf(t.before)
	if m := pixels.At(at.X, at.Y); m != store.Air && pixels.Static.Sees(m) {
		return t.artAt(at), true
	}
	for i := range min(len(t.sources), searched) {
		if s := &t.sources[i]; s.body != nil {
			own := s.pose.ToLocal(p).Add(s.shape.Figure.Center).Pixel()
			if spriteOf(s.shape).Material(own.X, own.Y) != store.Air {
				return sprite.ColorAt(s.pixels(), own, pixels.Rules), true
			}
		}
	}
	return shade, false
}
