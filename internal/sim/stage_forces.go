package sim

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/matter/immerse"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// plough lets the fast bodies dig into the powder ahead of them, which slows them.
func (s *Space) plough() {
	if s.ground.medium == nil || s.ground.dry {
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

// loadOn returns what powder and liquid do to a body.
func (s *Space) loadOn(b *rigid.Body) (load rigid.Load) {
	if s.ground.dry {
		return load
	}
	medium, gravity, slot := s.ground.medium, s.rules.Gravity, rigid.SlotOf(b.ID)
	holds := medium.Holds(s.footprintOf(b), s.footprints.cover.Held(slot))
	if b.Density > 0 {
		load = s.buoyancyOn(b, holds)
	} else if at := b.Pose.Origin.Pixel(); medium.Floats(s.pixels.At(at.X, at.Y)) && s.footprintOf(b).Get(at.X, at.Y) {
		load.Force = gravity.Scale(-b.Shape.Mass * b.GravityScale) // it was put in liquid, and hovers until that is sounded
	}
	mass, x := medium.Weigh(s.footprintOf(b), holds, &s.rules.density)
	if total := mass + b.Burden; total > 0 && gravity.Y > 0 {
		load.Force, load.AddedMass = load.Force.Add(gravity.Scale(total)), load.AddedMass+total
		load.Torque += float64(gravity.Y * (float64(mass*(x-b.Pose.Origin.X)) + float64(b.Burden*b.Arm)))
	}
	return load
}

const (
	// waveDamping is twice the damping ratio that making waves adds to bobbing and rocking.
	waveDamping = 2

	// Drag is linearDrag of the displaced mass a step, skinDrag of a row of pixels at the waterline, and quadraticDrag of the mass swept.
	skinDrag      = 0.04
	linearDrag    = 0.08
	quadraticDrag = 0.25

	// Liquid clings to a body that drifts and turns at under clingSpeed pixels a step, as friction
	// would. It resists a force of cling times its buoyancy, and a torque of that at an arm of
	// clingArm. Bodies of a radius over clingRadius have less surface for their size.
	// A floater is often near neutral balance, and would creep for minutes.
	clingSpeed  = 0.05
	cling       = 0.2
	clingArm    = 3
	clingRadius = 10

	// The boundary of two liquids moves by whole pixels. So it holds a body up or down too, with this share of that force.
	layerCling = 0.25

	// addedMass is the fraction of the displaced mass that moves with the body.
	addedMass = 0.5

	// unweighedBuoyancy is how much of its volume buoys up a material with no density, in a
	// liquid with none. Both have density 1, yet a stone should sink in water.
	unweighedBuoyancy = 0.5
)

// buoyancyOn returns the pressure and the drag on a body. Under a waterline that slopes, the pressure also pushes it downhill.
func (s *Space) buoyancyOn(b *rigid.Body, holds *grid.Grid) rigid.Load {
	hull, solid := s.footprints.hulls.Edit(rigid.SlotOf(b.ID)), s.buoyantShare(b)
	hull.Fit(basisOf(b).Mask(), b.Shape.Figure.Center)
	area, moment := hull.Displacement(&b.Pose, immerse.Waterline{Y: b.Waterline, Slope: b.Slope}, solid, holds)
	deeper := area
	if b.Pose.Origin.Y-b.Waterline < float64((b.Shape.Figure.Radius+2)*(1+math.Abs(b.Slope))) { // it may break the surface
		deeper, _ = hull.Displacement(&b.Pose, immerse.Waterline{Y: b.Waterline - 1, Slope: b.Slope}, solid, holds)
	}
	var arm collide.Vec // to the centre of buoyancy
	if area = max(area, 0); area > 1e-9 {
		arm = moment.Scale(1 / area)
	}
	gravity, displaced := s.rules.Gravity, float64(area*b.Density)
	slip := b.VelocityAt(b.Pose.Origin.Add(arm)).Sub(collide.Vec{X: b.Current})
	beam := max(deeper-area, 0)
	drag := float64(linearDrag*displaced) + float64(skinDrag*b.Density*beam) + float64(quadraticDrag*b.Density*math.Sqrt(area)*slip.Len())
	force := collide.Vec{X: float64(gravity.Y * b.Slope)}.Sub(gravity).Scale(displaced).Sub(slip.Scale(drag))

	// The waterline is a spring, as stiff as one more pixel of draught is buoyant. Counting
	// that and the damping as mass integrates them implicitly, which keeps the lightest body stable.
	gyration := b.Shape.Inertia / b.Shape.Mass
	stiffness := float64(b.Density * gravity.Len() * beam)
	added := float64(addedMass*displaced) + stiffness + stiffness
	bobbing := float64(waveDamping * math.Sqrt(stiffness*(b.Shape.Mass+added)))
	rocking := float64(bobbing*math.Sqrt(min(beam*beam/12, gyration)*gyration)) + float64(drag*max(gyration-arm.Dot(arm), 0))
	load := rigid.Load{Force: force, Torque: arm.Cross(force), AddedMass: added + bobbing + float64(drag*(1+arm.Dot(arm)/gyration))}
	load.Force.Y -= float64(bobbing * b.Velocity.Y)
	load.Torque -= float64(rocking * b.Spin)
	if radius := b.Shape.Figure.Radius; math.Abs(b.Velocity.X)+math.Abs(b.Current)+float64(math.Abs(b.Spin)*radius) < clingSpeed {
		// Within its limit, friction cancels the force and half of the motion.
		hold, mass := float64(cling*displaced*gravity.Len()), (b.Shape.Mass+load.AddedMass)/2
		braking, turning := float64(mass*b.Velocity.X), float64(mass*gyration*b.Spin)
		load.Force.X = beyond(load.Force.X+braking, float64(hold*min(clingRadius/radius, 1))) - braking
		load.Torque = beyond(load.Torque+turning, float64(hold*min(radius/3, clingArm))) - turning
		if beam == 0 && s.isBetweenLayers(b) {
			sinking := float64(gravity.Y*b.GravityScale*b.Shape.Mass) + float64(mass*b.Velocity.Y)
			load.Force.Y = beyond(load.Force.Y+sinking, float64(layerCling*hold)) - sinking
		}
	}
	return load
}

// isBetweenLayers reports whether the density round a body is that of no one liquid.
func (s *Space) isBetweenLayers(b *rigid.Body) bool {
	const rounding = 1e-3
	for _, m := range s.pixels.Liquids {
		if math.Abs(s.rules.density[m]-b.Density) < rounding {
			return false
		}
	}
	return true
}

// beyond returns by how much a number is outside a dead band round 0.
func beyond(v, band float64) float64 { return v - min(max(v, -band), band) }

// buoyantShare returns how much of the volume of a body's pixels buoys it up.
func (s *Space) buoyantShare(b *rigid.Body) float64 {
	if !b.Unweighed {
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
