package rigid

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/physics/contour"
)

// An ID has a body's slot in its high half, and in its low half how many bodies
// that slot has held. 0 stands for the map.
type ID = collide.ID

func slotOf(id ID) int32 { return int32(id >> 32) }

// Placing is the part of a body that its user sets.
type Placing struct {
	Position collide.Vec // of the centre of mass
	Rotation collide.Rotation
	Velocity collide.Vec
	Spin     float64

	Kinematic bool

	// Two bodies pass through each other if either ignores a layer of the other's.
	Layers, Ignore uint32
}

// A Body is one slot of a world.
type Body struct {
	ID    ID     // of the latest body in the slot
	Shape *Shape // nil while the slot is free
	Placing

	// Delta and Turn are how it moved in the latest step.
	Delta collide.Vec
	Turn  float64

	// extraMass is added to its mass in the solver, while something much heavier bears on it.
	extraMass float64

	// pressed and pressedSpin are the accelerations that Press gives it for its next step.
	pressed     collide.Vec
	pressedSpin float64

	// It has stayed close to restPose for restSteps.
	restPose  contact.Pose
	restSteps int

	// It has left restPose this many times, without going far from swayPose.
	swayPose contact.Pose
	sways    int

	afloat

	island *island // nil while it is awake

	// surroundings is the hash of the map's pixels round it when it fell asleep.
	surroundings uint64
}

// Asleep reports whether steps pass the body by.
func (b *Body) Asleep() bool { return b.island != nil }

// Pose places the body's figure in the map.
func (b *Body) Pose() contact.Pose {
	return contact.Pose{Origin: b.Position, Axis: b.Rotation.Axes()[0]}
}

// InvMass returns the inverses of the mass and the moment of inertia: 0 if nothing can push the body.
func (b *Body) InvMass() (mass, inertia float64) {
	if b.Kinematic {
		return 0, 0
	}
	return 1 / b.Shape.Mass, 1 / b.Shape.Inertia
}

// VelocityAt returns the velocity of the body at a point of the map.
func (b *Body) VelocityAt(p collide.Vec) collide.Vec {
	return b.Velocity.Add(contact.Turning(b.Spin, p.Sub(b.Position)))
}

// Bounds returns a box round the body, which is loose when it is rotated.
func (b *Body) Bounds() collide.Box { return b.boundsTurning(0) }

// boundsTurning returns a box that holds the body as it turns either way by an angle.
func (b *Body) boundsTurning(angle float64) collide.Box {
	// Pixels jut out of the fitted outline by less than this.
	const jut = 1
	figure, pose := b.Shape.Figure, b.Pose()
	box := contour.Grow(pose.Bounds(figure.Bounds), float64(math.Abs(angle)*figure.Radius)+jut)
	circle := contour.Grow(collide.Box{Min: b.Position, Max: b.Position}, figure.Radius+jut)
	box.Min.X, box.Min.Y = floats.Max(box.Min.X, circle.Min.X), floats.Max(box.Min.Y, circle.Min.Y)
	box.Max.X, box.Max.Y = floats.Min(box.Max.X, circle.Max.X), floats.Min(box.Max.Y, circle.Max.Y)
	return box
}

// sweptBounds covers the body's latest move, and its next as far as that can be foreseen.
func (b *Body) sweptBounds() collide.Box {
	box := b.boundsTurning(floats.Max(math.Abs(b.Spin), math.Abs(b.Turn)))
	return contact.Stretch(contact.Stretch(box, b.Velocity), b.Delta.Neg())
}

// meets reports whether two bodies can push each other.
func (b *Body) meets(o *Body) bool {
	return (!b.Kinematic || !o.Kinematic) && b.Ignore&max(o.Layers, 1) == 0 && o.Ignore&max(b.Layers, 1) == 0
}

// travel bounds how far any point of a figure of a radius is from where it was in another pose.
func travel(radius float64, from, to *contact.Pose) float64 {
	return contact.Length(to.Origin.Sub(from.Origin)) + float64(contact.Length(to.Axis.Sub(from.Axis))*radius)
}
