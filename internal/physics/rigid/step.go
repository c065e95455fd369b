package rigid

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/physics/contour"
	"github.com/crater2d/crater/internal/physics/solver"
)

// MaxCoordinate is how far from the origin a body may be.
const MaxCoordinate = 1 << 24

// A mover is a body that takes part in a step. Its index is also that of its solver.Body.
type mover struct {
	body *Body // nil for the map
	pose contact.Pose

	// Copies from the body's shape, which every pair needs.
	figure *contour.Figure
	radius float64
	digest uint64

	// bounds is its box in the broad phase.
	bounds collide.Box

	// The sum of the impulses on it, as lengths and as vectors, and the greatest mass that it touches.
	load     float64
	netLoad  collide.Vec
	heaviest float64

	// bracing is the mass that it would need for a blow that is coming in a direction.
	bracing float64
	blow    collide.Vec

	paired    bool // its manifolds have been found
	fast      bool
	fraction  float64 // of the solver's move that it makes
	shortened int     // the latest round of sweeps that cut its move short

	// Movers that touch form a tree. Its root speaks for them all.
	parent          int32
	restless, onMap bool
	island          *island
}

// theMap is the mover that stands for the map.
const theMap = 0

// scratch is what a step works in. Nothing in it outlasts the step.
type scratch struct {
	movers     []mover
	moverOf    []int32 // by slot; 0 for a body that is not a mover
	neighbours neighbours
	found      manifolds
	finder     contact.Finder
	pair       contact.Pair
	solver     solver.Solver
	near       []int32
	touched    []int32
	sweeps     []sweep
	sweep      contact.Sweep
	replaced   []tableEntry
}

// Step advances the world by one step. now is the time to record for the bodies
// that fall asleep. It appends the bodies that have left the map for good, which
// the caller should remove.
func (w *World) Step(lost []ID, now uint64) []ID {
	w.wakeEdited()
	w.ground.outline.Trim()
	w.findContacts()
	w.solve()
	w.stopTunnelling()
	for i := range w.movers {
		if b := w.movers[i].body; b != nil && !b.Asleep() {
			w.advance(b, &w.solver.Bodies[i])
			if w.isLost(b) {
				lost = append(lost, b.ID)
			}
		}
	}
	w.sleep(now)
	for i := range w.movers {
		if b := w.movers[i].body; b != nil {
			w.moverOf[slotOf(b.ID)] = 0
			w.reindex(slotOf(b.ID))
		}
	}
	clear(w.movers)
	return lost
}

// moverFor returns a slot's mover, which it adds if need be.
func (w *World) moverFor(slot int32) int32 {
	if w.moverOf[slot] == 0 {
		b := w.bodies.edit(slot)
		w.moverOf[slot] = int32(len(w.movers))
		bounds, _, _ := w.index.Get(w.entries[slot])
		w.movers = append(w.movers, mover{body: b, pose: b.Pose(), bounds: bounds, fraction: 1, figure: b.Shape.Figure, radius: b.Shape.Figure.Radius, digest: b.Shape.digest})
	}
	return w.moverOf[slot]
}

func (w *World) advance(b *Body, moved *solver.Body) {
	b.Velocity, b.Spin = solver.Clamp(moved.Velocity, moved.Spin)
	b.Delta, b.Turn = moved.Delta, moved.Turn
	b.pressed, b.pressedSpin = collide.Vec{}, 0
	b.Position = b.Position.Add(b.Delta)
	if b.Turn != 0 {
		b.Rotation = canonical(collide.RotationToward(b.Rotation.Apply(solver.Axis(b.Turn))))
	}
}

// isLost reports whether a body is wholly beyond an edge of the map, and neither
// its speed nor gravity will bring it back.
func (w *World) isLost(b *Body) bool {
	if math.Abs(b.Position.X) > MaxCoordinate || math.Abs(b.Position.Y) > MaxCoordinate {
		return true
	}
	area := collide.BoxFromRect(w.ground.Bounds())
	if b.Kinematic || area.Contains(b.Position) {
		return false
	}
	box := b.Bounds()
	leaving := func(outwards collide.Vec) bool { return w.gravity.Dot(outwards) >= 0 && b.Velocity.Dot(outwards) >= 0 }
	return box.Max.X < area.Min.X && leaving(collide.Vec{X: -1}) || box.Min.X > area.Max.X && leaving(collide.Vec{X: 1}) ||
		box.Max.Y < area.Min.Y && leaving(collide.Vec{Y: -1}) || box.Min.Y > area.Max.Y && leaving(collide.Vec{Y: 1})
}
