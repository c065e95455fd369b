package play

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/terrain"
)

const (
	gravity      = 0.16 // map pixels a tick, each tick
	maxParticles = 3000
	maxChips     = 140 // from one piece of debris
)

// Effects are debris, fire, smoke, floating text and camera shake, in map
// pixels. They are only for show, and the same calls always look the same. The
// zero value has none. Call Update each tick, and Draw on the map's canvas.
type Effects struct {
	random    rand.PCG
	particles []particle
	shake     float64
	offset    collide.Vec
}

// The kinds of particle, from the back to the front.
type kind uint8

const (
	smoke kind = iota
	chip
	fire
	flash
	wave
	spark
	popup
	kinds
)

type particle struct {
	kind         kind
	at, velocity collide.Vec
	size         float64
	color        color.NRGBA
	age, life    int // in ticks
	text         string
}

// Debris throws chips of a piece, in its own colours, away from a point. The
// piece is usually Change.Debris, and may be nil.
func (e *Effects) Debris(p *terrain.Piece, from collide.Vec) {
	if p == nil {
		return
	}
	share := min(0.12, maxChips/float64(p.Area))
	speed := min(1.4+math.Sqrt(float64(p.Area))/16, 5.5)
	for pixel := range p.Mask.Points() {
		if e.between(0, 1) > share {
			continue
		}
		at, col := collide.VecFromPoint(pixel), art.RGB(0x9a6b3f)
		if p.Colors != nil {
			col = p.Colors.NRGBAAt(pixel.X, pixel.Y)
		}
		velocity := at.Sub(from).Unit().Scale(0.5).Add(e.scatter(0.6)).Add(V(0, -0.7)).Scale(speed * e.between(0.4, 1))
		e.add(particle{kind: chip, at: at, velocity: velocity, size: e.between(0.8, 2.3), color: col}, 35, 70)
	}
}

// Explosion adds a flash, a fireball, sparks and smoke, and shakes the camera.
func (e *Effects) Explosion(at collide.Vec, radius float64) {
	for range 9 {
		e.Smoke(at.Add(e.scatter(0.7*radius)), radius*e.between(0.45, 0.7), Fade(art.RGB(0x4a4644), 0.5))
	}
	for i := range 14 {
		out := e.scatter(0.6 * radius * (1 - float64(i)/16))
		heat := art.Mix(art.RGB(0xf2641e), art.RGB(0xfff0a8), float64(i)/13)
		e.add(particle{kind: fire, at: at.Add(out), velocity: out.Scale(0.07), size: radius * e.between(0.3, 0.5), color: heat}, 12, 22)
	}
	e.add(particle{kind: flash, at: at, size: 2.4 * radius, color: art.RGB(0xffe2a0)}, 11, 11)
	e.Wave(at, 1.7*radius, White)
	e.Sparks(at, min(8+int(radius/2), 40), 2+radius/8, Amber)
	e.Shake(radius / 7)
}

// Smoke adds one puff that rises, swells and thins, as for a trail.
func (e *Effects) Smoke(at collide.Vec, radius float64, col color.NRGBA) {
	e.add(particle{kind: smoke, at: at, velocity: e.scatter(radius / 30), size: radius, color: col}, 35, 65)
}

// Sparks throws bright streaks every way, at up to speed pixels a tick.
func (e *Effects) Sparks(at collide.Vec, count int, speed float64, col color.NRGBA) {
	for range count {
		e.add(particle{kind: spark, at: at, velocity: e.scatter(speed), size: 1.5, color: col}, 14, 30)
	}
}

// Wave adds a ring that spreads to a radius.
func (e *Effects) Wave(at collide.Vec, radius float64, col color.NRGBA) {
	e.add(particle{kind: wave, at: at, size: radius, color: col}, 16, 16)
}

// Popup floats a short text upwards, such as a score.
func (e *Effects) Popup(text string, at collide.Vec, col color.NRGBA) {
	e.add(particle{kind: popup, at: at, velocity: V(0, -1.5), size: 15, color: col, text: text}, 60, 60)
}

// Shake jolts the camera by about this many pixels, dying away.
func (e *Effects) Shake(pixels float64) { e.shake = min(max(e.shake, pixels), 12) }

// Shaken returns a camera moved by the current shake. Use it only to draw.
func (e *Effects) Shaken(c ebitenview.Camera) ebitenview.Camera {
	c.Position = c.Position.Add(e.offset)
	return c
}

// Update runs one tick. Chips bounce off ground, unless it is nil.
func (e *Effects) Update(ground *terrain.Map) {
	if e.shake *= 0.85; e.shake < 0.3 {
		e.shake = 0
	}
	e.offset = e.scatter(e.shake)
	for i := range e.particles {
		e.particles[i].step(ground)
	}
	e.particles = slices.DeleteFunc(e.particles, func(p particle) bool { return p.age >= p.life })
}

func (p *particle) step(ground *terrain.Map) {
	p.age++
	switch p.kind {
	case chip:
		p.velocity.Y += gravity
		solid := func(v collide.Vec) bool { return ground.Solid(int(math.Floor(v.X)), int(math.Floor(v.Y))) }
		if ground != nil && solid(p.at.Add(p.velocity)) && !solid(p.at) {
			p.velocity = p.velocity.Scale(-0.3)
		}
	case spark:
		p.velocity = p.velocity.Scale(0.94).Add(V(0, gravity/2))
	case smoke:
		p.velocity = p.velocity.Scale(0.95).Add(V(0, -0.025))
	default:
		p.velocity = p.velocity.Scale(0.94)
	}
	p.at = p.at.Add(p.velocity)
}

// Draw draws the effects on a canvas in map pixels.
func (e *Effects) Draw(c Canvas) {
	for k := range kinds {
		for i := range e.particles {
			if p := &e.particles[i]; p.kind == k {
				p.draw(c)
			}
		}
	}
}

func (p *particle) draw(c Canvas) {
	left := 1 - float64(p.age)/float64(p.life)
	switch p.kind {
	case smoke:
		c.Glow(p.at, p.size*(2-left), Fade(p.color, left))
	case chip:
		arm := collide.NewRotation(p.at.X / 4).Apply(V(p.size*1.3, 0))
		across := V(-arm.Y, arm.X).Scale(0.75)
		c.Polygon(Fade(p.color, 4*left), p.at.Add(arm), p.at.Add(across), p.at.Sub(arm), p.at.Sub(across))
	case fire:
		c.Disc(p.at, p.size*math.Sqrt(left), Fade(art.Mix(art.RGB(0xd2401c), p.color, min(1, 1.5*left)), 3*left))
	case flash:
		c.Glow(p.at, p.size, Fade(p.color, 0.9*left))
	case wave:
		c.Ring(p.at, p.size*(1-0.7*left*left), 1+3*left, Fade(p.color, 0.7*left))
	case spark:
		c.Line(p.size, Fade(art.Mix(p.color, White, left*left), 2*left), p.at, p.at.Sub(p.velocity.Scale(2)))
	case popup:
		c.Text(p.text, p.at, Font{Size: p.size, Color: Fade(p.color, 3*left), Align: Center, Bold: true, Shadow: true})
	}
}

// add gives p a life of between two numbers of ticks.
func (e *Effects) add(p particle, shortest, longest float64) {
	if len(e.particles) < maxParticles {
		p.life = int(e.between(shortest, longest))
		e.particles = append(e.particles, p)
	}
}

func (e *Effects) between(least, most float64) float64 {
	return least + (most-least)*float64(e.random.Uint64()>>11)/(1<<53)
}

// scatter returns a point spread evenly over a disc.
func (e *Effects) scatter(radius float64) collide.Vec {
	return collide.NewRotation(e.between(0, 2*math.Pi)).Apply(V(radius*math.Sqrt(e.between(0, 1)), 0))
}
