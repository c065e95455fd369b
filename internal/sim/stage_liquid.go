package sim

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/matter/liquid"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/solids"
)

func (s *Space) attachLiquid() {
	if len(s.pixels.Liquids) > 0 {
		rules := liquid.Rules{Gravity: s.rules.Gravity.Y, Density: &s.rules.density, Viscosity: &s.rules.Viscosity, Yielding: s.ground.medium.Yielding()}
		s.liquid = liquid.New(s.pixels, s.footprints.cover, rules, s.lose)
	}
}

func (s *Space) liquidRests() bool { return s.liquid == nil || s.liquid.Empty() }

func (s *Space) codeLiquid(c *coder.Coder) {
	if s.liquid == nil || s.rules.Gravity.Y <= 0 {
		c.Fail("liquid moves in a space that has none, or no gravity")
		return
	}
	s.liquid.Code(c, s.pixels.Rules)
}

// hashLiquid uses a coder of the space's, as one on the stack would escape.
func (s *Space) hashLiquid() uint64 {
	s.hasher = coder.Coder{}
	s.codeLiquid(&s.hasher)
	return s.hasher.Hash
}

func (s *Space) lookAtLiquid(r image.Rectangle) {
	if s.liquid != nil {
		s.liquid.Look(r)
	}
}

// moveLiquid returns how many pixels moved. It leaves in each body near liquid how it now lies in that.
func (s *Space) moveLiquid() (moved int) {
	if s.liquid == nil {
		return 0
	}
	s.pixels.CommitLoose()
	s.noteEdits()
	s.particles, moved = s.liquid.Step(s.clock, s.particles)
	s.noteChanges(s.ground.medium.Yielding() != s.pixels.Liquid)
	for i, soundings := 0, s.liquid.Soundings(); i < len(soundings); i++ {
		slot := soundings[i].Slot
		b, m := s.bodies.InSlot(slot), s.moves.of(slot)
		now, stepped := s.immersionOf(b, &soundings[i]), m.unsounded
		buried := soundings[i].Heaped && isSunken(b) && now.Density > 0
		if buried { // it is under the heap's waterline, whatever a hollow says
			now.Burden, now.Arm = 0, 0
		}
		// A sleeper that was measured roughly would seem stirred by its first true sounding.
		// So would one that a crowd had hidden from the liquid. If that does push it, a neighbour wakes it.
		if m.unsounded = false; b.Kinematic || !stepped && !b.Rough && (soundings[i].Borrowed || !s.stirs(b, &now)) {
			continue
		}
		if !stepped && !b.Rough {
			s.bodies.Wake(slot)
		}
		if buried {
			now = steadied(&b.Immersion, now)
		}
		if s.bodies.Immerse(slot, now); b.IsMover() {
			s.washWalker(s.Walker(WalkerID(b.Tag)), &now)
		}
	}
	s.thickenSlush(s.liquid.Soundings())
	for _, m := range s.moves.stepped {
		if m.unsounded {
			s.bodies.Immerse(m.slot, rigid.Immersion{})
		}
		m.unsounded = false
	}
	return moved
}

const (
	// Liquid moves by whole pixels as a body bobs, and would keep it bobbing. So a body's
	// waterline follows the measured one with backlash, by a fraction of the rest each
	// step, though never more than longestLag behind. Lengths are in pixels.
	backlash   = 0.3
	following  = 0.1
	longestLag = 1.5
)

func (s *Space) immersionOf(b *rigid.Body, from *liquid.Sounding) (now rigid.Immersion) {
	if from.Density == 0 && from.Burden == 0 {
		return now
	}
	const narrowest = 2
	middle := from.Left.Add(from.Right).Scale(0.5)
	now = rigid.Immersion{Wet: true, Rough: from.Rough, Current: from.Current, Density: from.Density, Unweighed: !s.rules.HasDensity[from.Liquid]}
	now.Slope = min(max((from.Right.Y-from.Left.Y)/max(from.Right.X-from.Left.X, narrowest), -rigid.MaxSlope), rigid.MaxSlope)
	now.Waterline = min(max(middle.Y+float64(now.Slope*(b.Pose.Origin.X-middle.X)), -geom.MaxCoordinate), geom.MaxCoordinate)
	if from.Burden > 0 {
		now.Burden, now.Arm = from.Burden, from.BurdenX-b.Pose.Origin.X
	}
	if b.Density > 0 {
		lag := min(max(b.Waterline-now.Waterline, -longestLag), longestLag)
		now.Waterline += lag - float64(following*beyond(lag, backlash))
	}
	return now
}

func isSunken(b *rigid.Body) bool {
	return b.Density > 0 && !b.IsMover() && b.Waterline < b.Bounds().Min.Y
}

// steadied keeps from a body in a sunken heap what does not last. As the heap shifts, hollows open in it for a step or
// two, and each reads as a cliff of liquid. Its pockets fill with any of the layers. Both would keep it churning for ever.
func steadied(was *rigid.Immersion, now rigid.Immersion) rigid.Immersion {
	const (
		suddenSlope, steepening = 0.5, 3 // a slope counts up to the first, and the second times what it was
		suddenEbb, ebbing       = 2.5, 0.5
		soaking                 = 0.004 // as following, for the density
	)
	steepest := suddenSlope + float64(steepening*math.Abs(was.Slope))
	now.Slope = eased(was.Slope, min(max(now.Slope, -steepest), steepest), following)
	now.Current, now.Density = eased(was.Current, now.Current, following), eased(was.Density, now.Density, soaking)
	if now.Waterline > was.Waterline+suddenEbb {
		now.Waterline = was.Waterline + ebbing
	}
	return now
}

// eased returns a number that has gone a share of the way to a goal. It gets there in the end, as denormal numbers are slow.
func eased(from, to, share float64) float64 {
	const negligible = 1e-9
	if math.Abs(to-from) < negligible {
		return to
	}
	return from + float64(share*(to-from))
}

// stirs reports whether the push of the liquid on a sleeper has changed enough to matter.
func (s *Space) stirs(b *rigid.Body, now *rigid.Immersion) bool {
	const noticed, noticedRise = 0.15, 1 // of its weight; pixels
	box, gravity := b.Bounds(), s.rules.Gravity.Y
	draught := func(in *rigid.Immersion) float64 {
		if in.Density == 0 {
			return 0
		}
		return min(max(box.Max.Y-in.Waterline, 0), box.Max.Y-box.Min.Y)
	}
	displaced := float64(now.Density * float64(SpriteOf(b).Area()) * draught(now) / (box.Max.Y - box.Min.Y))
	tilt := now.Slope - b.Slope
	if isSunken(b) { // heads are whole pixels, so a lesser difference across it is only rounding
		tilt = beyond(tilt, noticedRise/(box.Max.X-box.Min.X))
	}
	push := float64(gravity*tilt) + float64(linearDrag*(now.Current-b.Current))
	load := float64(math.Abs(push)*displaced) + float64(gravity*math.Abs(now.Burden-b.Burden))
	return load > noticed*gravity*b.Shape.Mass || math.Abs(draught(now)-draught(&b.Immersion)) > noticedRise
}

// washWalker lets the current and the slope of the surface push a walker. Its feet hold it against a weak push.
func (s *Space) washWalker(w *Walker, in *rigid.Immersion) {
	const (
		drag                        = 0.1 // as that on a swimmer
		leastCurrent, leastSlope    = 0.15, 0.1
		steepestSlope, footing, hop = 2, 0.5, 0.5
	)
	depth := min(max((float64(w.Body.Max.Y)-in.Waterline)/float64(w.Body.Dy()), 0), 1)
	current, gravity := beyond(in.Current, leastCurrent), s.rules.Gravity.Y
	if w.Submerged == 0 && current != 0 { // a swimmer's own stroke has its drag
		current = unmatched(current, w.Velocity.X)
	}
	slope := beyond(min(max(in.Slope, -steepestSlope), steepestSlope), leastSlope)
	push := float64(drag*math.Sqrt(depth)*current) + float64(gravity*depth*slope)
	push = float64(push * min(in.Density*float64(w.Body.Dx()*w.Body.Dy())/w.mass(), 1))
	k := w.Walker
	switch {
	case !k.Grounded && k.Submerged > 0 && math.Abs(k.Velocity.X+push) < solids.SlowestSwim:
		return // such a push would only keep it awake
	case push != 0 && s.room(w, collide.Vec{X: math.Copysign(1, push)}, 1) == 0:
		return // and so would one into a wall, as when it plugs a leak
	case !k.Grounded && push != 0:
		k.Velocity.X += push
	case math.Abs(push) > footing*gravity:
		k.Throw(collide.Vec{X: push, Y: -hop})
	}
	s.SetWalker(w.ID, k)
}

// A sink is where a space's particles of liquid go.
type sink struct{ *Space }

// Flows implements [particle.Sink].
func (s sink) Flows() bool { return s.liquid.Drives() }

// Pour implements [particle.Sink].
func (s sink) Pour(p *particle.Particle) { s.liquid.Pour(p) }

// Splash implements [particle.Sink]. A drop gives a body the momentum that it has beyond the body's own speed.
func (s sink) Splash(p *particle.Particle, at image.Point) {
	const slowest = 1 // so that drips wake nothing
	b := s.bodies.InSlot(s.footprints.cover.SlotAt(at.X, at.Y))
	if slip := p.Velocity.Sub(b.VelocityAt(p.Position)); !b.IsMover() && slip.Len() > slowest {
		arm, mass := p.Position.Sub(b.Pose.Origin), s.rules.density[p.Material]
		// The reduced mass keeps a light body from being thrown faster than the drop.
		impulse := slip.Scale(1 / (1/mass + 1/b.Shape.Mass + arm.Dot(arm)/b.Shape.Inertia))
		s.bodies.ApplyImpulse(b.ID, impulse, arm.Cross(impulse))
	}
}
