package sim

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/immerse"
	"github.com/crater2d/crater/internal/physics/rigid"
)

// plough lets the fast bodies dig into the powder ahead of them, which slows them.
func (s *Space) plough() {
	if s.ground.medium == nil {
		return
	}
	s.cover()
	for b := range s.bodies.Awake() {
		if b.Kinematic || b.Velocity.Len() <= immerse.PloughSpeed {
			continue
		}
		plough := immerse.Plough{Footprint: s.footprintOf(b), Velocity: b.Velocity, Mass: b.Shape.Mass, Gravity: s.rules.Gravity.Len()}
		if kept := s.ground.medium.Plough(&plough, &s.rules.density); kept < 1 {
			s.bodies.SetVelocity(b.ID, b.Velocity.Scale(kept), b.Spin)
		}
	}
	s.noteEdits()
}

const (
	// Liquid moves by whole pixels as a body bobs, and would keep it bobbing. So a body's
	// waterline follows the measured one with backlash, by a fraction of the rest each
	// step, though never more than longestLag behind. Lengths are in pixels.
	backlash   = 0.6
	following  = 0.02
	longestLag = 3

	// waveDamping is twice the damping ratio that making waves adds to bobbing and rocking.
	waveDamping = 2

	// floodGain scales a flood's hydrostatic push, to stand in for the momentum that Flow does not have.
	floodGain = 3

	// evenLevel is the difference of level across a body that pushes nothing, as liquid rests with one.
	evenLevel = 2

	// Drag is linearDrag of the displaced mass a step, and quadraticDrag of the mass swept.
	linearDrag    = 0.08
	quadraticDrag = 0.25

	// addedMass is the fraction of the displaced mass that moves with the body.
	addedMass = 0.5

	// unweighedBuoyancy is how much of its volume buoys up a material with no density, in a
	// liquid with none. Both have density 1, yet a stone should sink in water.
	unweighedBuoyancy = 0.5
)

// buoyancyOn returns the buoyancy, the drag and the push of a flood on a body, and keeps its waterline.
func (s *Space) buoyancyOn(b *rigid.Body) rigid.Load {
	medium, before := s.ground.medium, b.Immersion
	sounding, wet := medium.Sound(s.footprintOf(b), &s.rules.density)
	if b.Immersion = (rigid.Immersion{}); !wet {
		return rigid.Load{}
	}
	if before.Wet {
		lag := min(max(before.Waterline-sounding.Waterline, -longestLag), longestLag)
		sounding.Waterline += lag - float64(following*(lag-min(max(lag, -backlash), backlash)))
	}
	b.Immersion = rigid.Immersion{Wet: true, Waterline: sounding.Waterline}

	hull, solid := &s.footprints.hulls[rigid.SlotOf(b.ID)], s.buoyantShare(b, sounding.Liquid)
	hull.Fit(basisOf(b).Mask(), b.Shape.Figure.Center)
	area, moment := medium.Displacement(hull, &b.Pose, sounding.Waterline, solid)
	area = max(area, 0)
	gravity, density := s.rules.Gravity, sounding.Density
	displaced := float64(area * density)
	drag := float64(linearDrag*displaced) + float64(quadraticDrag*density*math.Sqrt(area)*b.Velocity.Len())

	// The waterline is a spring, as stiff as one more pixel of draught is buoyant.
	deeper, _ := medium.Displacement(hull, &b.Pose, sounding.Waterline-1, solid)
	stiffness := float64(density * gravity.Len() * max(deeper-area, 0))
	// Counting the damping and the stiffness as mass integrates them implicitly, which
	// keeps the lightest body stable.
	added := float64(addedMass*displaced) + stiffness + stiffness
	damping := drag + float64(waveDamping*math.Sqrt(stiffness*(b.Shape.Mass+added)))
	gyration := b.Shape.Inertia / b.Shape.Mass
	return rigid.Load{
		Force:     gravity.Scale(-displaced).Add(collide.Vec{X: floodPush(&sounding, gravity.Y) - float64(drag*b.Velocity.X), Y: -float64(damping * b.Velocity.Y)}),
		Torque:    float64(moment.Cross(gravity)*-density) - float64(damping*gyration*b.Spin),
		AddedMass: added + damping,
	}
}

// buoyantShare returns how much of the volume of a body's pixels buoys it up in a liquid.
func (s *Space) buoyantShare(b *rigid.Body, liquid store.Material) float64 {
	if s.rules.HasDensity[liquid] {
		return 1
	}
	unweighed := 0
	for m, pixels := range SpriteOf(b).Counts() {
		if !s.rules.HasDensity[m] {
			unweighed += pixels
		}
	}
	return 1 - (1-unweighedBuoyancy)*float64(unweighed)/float64(SpriteOf(b).Area())
}

// floodPush is the hydrostatic force, to the right, of liquid that stands higher on one side of a body.
func floodPush(s *immerse.Sounding, gravity float64) float64 {
	step := s.Left - s.Right
	step -= min(max(step, -evenLevel), evenLevel)
	return float64(floodGain * s.Density * gravity * step * (s.Left + s.Right) / 2)
}
