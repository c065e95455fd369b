package rigid

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
)

// An ID has a body's slot in its high half, and in its low half how many bodies
// that slot has held. 0 stands for the map.
type ID = collide.ID

// SlotOf returns a small number that no other body has at the same time.
func SlotOf(id ID) int32 { return int32(id >> 32) }

// The limits of a body's traits.
const (
	MaxDamping      = 1000
	MaxGravityScale = 16
)

// Traits are how a body behaves, whatever its shape and place. Its parts inherit them.
type Traits struct {
	Kinematic, FixedRotation bool

	// Two bodies pass through each other if either ignores a layer of the other's.
	Layers, Ignore uint32

	Damping, SpinDamping float64 // the fraction of each speed that a step takes, while that is small
	GravityScale         float64

	Tag uint64
}

// Placing is the part of a body that its user sets.
type Placing struct {
	Pose     geom.Pose // of its figure's centre
	Velocity collide.Vec
	Spin     float64
	Traits
}

// A Body is one slot of a world.
type Body struct {
	ID    ID     // of the latest body in the slot
	Shape *Shape // nil while the slot is free
	Placing

	// Delta and Turn are how it moved in the latest step.
	Delta collide.Vec
	Turn  float64

	// The accelerations that forces give it for its next step.
	acceleration        collide.Vec
	angularAcceleration float64

	rest, rattle stay // see rest.go

	placed bool        // it was put where it is, and did not move there
	held   bool        // it may not turn in its next step
	group  *sleepGroup // nil while it is awake

	Immersion

	// Surroundings is for the caller: a hash of what lay round it when it fell asleep.
	Surroundings uint64
}

// Immersion is how a body lies in liquid. The caller keeps it. The zero value is dry.
type Immersion struct {
	Wet   bool
	Rough bool // it was measured in haste, in a crowd

	// The surface is at the y Waterline over the body's centre, and that grows by Slope to the right.
	Waterline, Slope float64

	Current   float64 // the liquid's speed, to the right
	Density   float64
	Unweighed bool // the liquid was given no density

	// Burden is the mass of the liquid that lies on it over the waterline, Arm to the right of its centre.
	Burden, Arm float64
}

// MaxSlope is the steepest waterline, as across a thin wall that holds back a lake.
const MaxSlope = 256

// Immerse sets how a body or a mover lies in liquid, and does not wake it.
func (w *World) Immerse(slot int32, i Immersion) {
	if w.bodies.At(slot).Immersion != i {
		w.bodies.Edit(slot).Immersion = i
	}
}

// Asleep reports whether steps pass the body by.
func (b *Body) Asleep() bool { return b.group != nil }

// Frame places the body's pixels in the map.
func (b *Body) Frame() geom.Pose { return b.Pose.Shifted(b.Shape.Figure.Center.Neg()) }

// ToMap returns where a point of the body's pixels is in the map.
func (b *Body) ToMap(p collide.Vec) collide.Vec { return b.Pose.Apply(p.Sub(b.Shape.Figure.Center)) }

// ToLocal undoes ToMap.
func (b *Body) ToLocal(p collide.Vec) collide.Vec {
	return b.Pose.ToLocal(p).Add(b.Shape.Figure.Center)
}

// InvMass returns the inverses of the mass and the moment of inertia: 0 for what nothing can change.
func (b *Body) InvMass() (mass, inertia float64) {
	switch {
	case b.Kinematic:
		return 0, 0
	case b.FixedRotation:
		return 1 / b.Shape.Mass, 0
	}
	return 1 / b.Shape.Mass, 1 / b.Shape.Inertia
}

// VelocityAt returns the velocity of the body at a point of the map.
func (b *Body) VelocityAt(p collide.Vec) collide.Vec {
	return b.Velocity.Add(geom.Turning(b.Spin, p.Sub(b.Pose.Origin)))
}

// PlacingFor returns the placing at which another shape, in the same coordinates, lies and
// moves just as the body's own pixels do.
func (b *Body) PlacingFor(shape *Shape) Placing {
	p := b.Placing
	p.Pose.Origin = b.ToMap(shape.Figure.Center)
	p.Velocity = b.VelocityAt(p.Pose.Origin)
	return p
}

// Bounds returns a box round the body, which is loose when it is rotated.
func (b *Body) Bounds() collide.Box { return b.boundsTurning(0) }

// boundsTurning returns a box that holds the body as it turns either way by an angle.
func (b *Body) boundsTurning(angle float64) collide.Box {
	// Pixels jut out of the fitted outline by less than this.
	const jut = 1
	figure, origin := b.Shape.Figure, b.Pose.Origin
	middle, half := b.Pose.Rotate(figure.Middle), figure.Half
	cos, sin, swing := math.Abs(b.Pose.Axis.X), math.Abs(b.Pose.Axis.Y), float64(math.Abs(angle)*figure.Radius)
	x, y := half.Dot(collide.Vec{X: cos, Y: sin})+swing, half.Dot(collide.Vec{X: sin, Y: cos})+swing
	reach := func(length float64) float64 { return lesser(length, figure.Radius) + jut }
	return collide.Box{
		Min: collide.Vec{X: origin.X - reach(x-middle.X), Y: origin.Y - reach(y-middle.Y)},
		Max: collide.Vec{X: origin.X + reach(x+middle.X), Y: origin.Y + reach(y+middle.Y)},
	}
}

// lesser is the minimum but for rounding. Bounds are found for every body in every step, and use
// no branches, which could not be predicted.
func lesser(a, b float64) float64 { return float64((a + b - math.Abs(a-b)) * 0.5) }

// SweptBounds covers the body's latest move, and its next as far as that can be foreseen.
func (b *Body) SweptBounds() collide.Box {
	box := b.boundsTurning(-lesser(-math.Abs(b.Spin), -math.Abs(b.Turn)))
	shift := b.Velocity.Sub(b.Delta)
	size := collide.Vec{X: math.Abs(b.Velocity.X) + math.Abs(b.Delta.X), Y: math.Abs(b.Velocity.Y) + math.Abs(b.Delta.Y)}
	return collide.Box{Min: box.Min.Add(shift.Sub(size).Scale(0.5)), Max: box.Max.Add(shift.Add(size).Scale(0.5))}
}

// meets reports whether two bodies can push each other.
func (b *Body) meets(o *Body) bool {
	return (!b.Kinematic || !o.Kinematic) && b.Ignore&max(o.Layers, 1) == 0 && o.Ignore&max(b.Layers, 1) == 0
}
