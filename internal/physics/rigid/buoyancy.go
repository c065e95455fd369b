package rigid

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/matter/immerse"
	"github.com/crater2d/crater/internal/physics/solver"
	"github.com/crater2d/crater/internal/pixel/grid"
)

const (
	// Liquid moves by whole pixels as a body bobs, and would keep it bobbing. So a body's
	// waterline follows the measured one with backlash, by a fraction of the rest each
	// step, though never more than longestLag behind. Lengths are in pixels.
	backlash   = 0.6
	following  = 0.06
	longestLag = 3

	// waveDamping is twice the damping ratio that making waves adds to bobbing and rocking.
	waveDamping = 0.7

	// floodGain scales a flood's hydrostatic push, to stand in for the momentum that Flow does not have.
	floodGain = 3

	// evenLevel is the difference of level across a body that pushes nothing, as liquid rests with one.
	evenLevel = 2

	// Drag is linearDrag of the displaced mass a step, and quadraticDrag of the mass swept.
	linearDrag    = 0.08
	quadraticDrag = 0.25

	// addedMass is the fraction of the displaced mass that moves with the body.
	addedMass = 0.5
)

// afloat is the part of a body's state that concerns liquid. The zero value is dry.
type afloat struct {
	wet       bool
	waterline float64
}

// float adds buoyancy, drag and the push of a flood to a body in the solver.
func (w *World) float(b *Body, body *solver.Body) {
	medium, f, slot := w.ground.medium, &w.footprints, slotOf(b.ID)
	before := b.afloat
	b.afloat = afloat{}
	s, ok := medium.Sound(f.cover.Footprint(slot), &f.density)
	if !ok {
		return
	}
	if before.wet {
		lag := min(max(before.waterline-s.Waterline, -longestLag), longestLag)
		s.Waterline += lag - float64(following*(lag-min(max(lag, -backlash), backlash)))
	}
	pose := b.Pose()
	f.hulls[slot].Fit(grid.Of(b.Shape.Piece.Mask), b.Shape.Center)
	area, moment := medium.Displacement(&f.hulls[slot], &pose, s.Waterline)
	area = max(area, 0)
	b.afloat = afloat{true, s.Waterline}

	displaced, own := float64(area*s.Density), b.Shape.Mass+b.extraMass
	drag := float64(linearDrag*displaced) + float64(quadraticDrag*s.Density*math.Sqrt(area)*b.Velocity.Len())
	// The waterline is a spring, as stiff as one more pixel of draught is buoyant.
	deeper, _ := medium.Displacement(&f.hulls[slot], &pose, s.Waterline-1)
	stiffness := float64(s.Density * w.gravity.Len() * max(deeper-area, 0))
	// Counting the damping and the stiffness as mass integrates them implicitly, which
	// keeps the lightest body stable.
	mass := own + float64(addedMass*displaced) + stiffness + stiffness
	damping := drag + float64(waveDamping*math.Sqrt(stiffness*mass))
	force := w.gravity.Scale(-displaced).Add(collide.Vec{X: floodPush(&s, w.gravity.Y) - float64(drag*b.Velocity.X), Y: -float64(damping * b.Velocity.Y)})
	gyration := b.Shape.Inertia / b.Shape.Mass
	torque := float64(moment.Cross(w.gravity)*-s.Density) - float64(damping*gyration*b.Spin)

	body.InvMass = 1 / (mass + damping)
	body.InvInertia = body.InvMass / gyration
	body.Acceleration = body.Acceleration.Scale(own).Add(force).Scale(body.InvMass)
	body.AngularAcceleration = float64((float64(body.AngularAcceleration*own*gyration) + torque) * body.InvInertia)
}

// floodPush is the hydrostatic force, to the right, of liquid that stands higher on one side of a body.
func floodPush(s *immerse.Sounding, gravity float64) float64 {
	step := s.Left - s.Right
	step -= min(max(step, -evenLevel), evenLevel)
	return float64(floodGain * s.Density * gravity * step * (s.Left + s.Right) / 2)
}

// hashWaterline adds a to a body's hash, unless it is dry.
func (a *afloat) hashWaterline(c *Coder) {
	if a.wet {
		c.word(mix.In(2, math.Float64bits(a.waterline)))
	}
}

// Wet returns the number of bodies that have a waterline.
func (s *State) Wet() (n int) {
	for b := range s.All() {
		if b.wet {
			n++
		}
	}
	return n
}

// CodeWaterlines writes or reads the waterlines, which a save keeps apart from the other fields.
func (w *World) CodeWaterlines(c *Coder) {
	var wet []ID
	for b := range w.All() {
		if b.wet {
			wet = append(wet, b.ID)
		}
	}
	if n := c.Count(len(wet), MaxBodies); n != len(wet) {
		wet = make([]ID, n)
	}
	for _, id := range wet {
		Bits(c, &id)
		b := w.Body(id)
		if b == nil || b.Kinematic || w.ground.medium == nil {
			c.Fail("a waterline belongs to no body that can float")
			return
		}
		assign(c, &b.wet, true)
		c.Float(&b.waterline, farthest)
	}
}
