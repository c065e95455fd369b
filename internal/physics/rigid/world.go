package rigid

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/contour"
	"github.com/crater2d/crater/internal/physics/solver"
	"github.com/crater2d/crater/terrain"
)

// Rules are what never changes about a world.
type Rules struct {
	Gravity collide.Vec
	Matter  [256]Matter
	Filter  terrain.Filter // the map's materials that bodies meet
	NoSleep bool
}

// State is all that a world's future depends on, besides its rules and the map.
type State struct {
	bodies   table
	count    int
	awake    []int32 // slots, sorted by the start of a step
	contacts manifolds

	// edited are parts of the map that have changed since the sleeping bodies were
	// compared with it. It only narrows that search, so it is neither hashed nor saved.
	edited []image.Rectangle
}

// A World is bodies on a map.
type World struct {
	State

	gravity, up collide.Vec
	fall        float64 // how far gravity moves a body from rest in a step, at most
	matter      [256]Matter
	noSleep     bool
	sameSurface bool // all materials have one friction and one bounce

	ground ground
	fitter contour.Fitter

	footprints footprints

	// The broad phase has each body's swept bounds, and its slot for a value.
	index     collide.Index[int32]
	entries   []collide.ID // in index, by slot
	firstFree int32        // no lower slot is free

	scratch
}

// NewWorld returns a world with no bodies.
func NewWorld(m *terrain.Map, rules *Rules) *World {
	w := &World{gravity: rules.Gravity, matter: rules.Matter, noSleep: rules.NoSleep, sameSurface: true}
	w.up, w.fall = cmp.Or(w.gravity.Neg().Unit(), collide.Vec{Y: -1}), min(w.gravity.Len(), 1)
	w.ground.attach(m, rules.Filter)
	w.attachLoose()
	for _, material := range m.Materials() {
		matter, ground := &w.matter[material], &w.matter[terrain.Ground]
		w.sameSurface = w.sameSurface && matter.Friction == ground.Friction && matter.Bounce == ground.Bounce
	}
	return w
}

// Len returns the number of bodies.
func (s *State) Len() int { return s.count }

// Body returns a body to read until the world next changes, or nil for a stale ID.
func (s *State) Body(id ID) *Body {
	if slot := slotOf(id); slot >= 0 && slot < s.bodies.slots() {
		if b := s.bodies.at(slot); b.ID == id && b.Shape != nil {
			return b
		}
	}
	return nil
}

// All yields the bodies in order of ID. The loop may change the world.
func (s *State) All() iter.Seq[*Body] {
	return func(yield func(*Body) bool) {
		for slot := int32(0); slot < s.bodies.slots(); slot++ {
			if b := s.bodies.at(slot); b.Shape != nil && !yield(b) {
				return
			}
		}
	}
}

// Near visits, in no set order, the bodies that may touch a box, or may have in the latest step.
func (w *World) Near(area collide.Box, visit func(*Body)) {
	w.index.AppendOverlapping(nil, area, func(_ collide.ID, slot int32) bool {
		visit(w.bodies.at(slot))
		return false
	})
}

// Along is Near for a box that moves by delta.
func (w *World) Along(box collide.Box, delta collide.Vec, visit func(*Body)) {
	w.index.Sweep(box, delta, func(_ collide.ID, slot int32) bool {
		visit(w.bodies.at(slot))
		return false
	})
}

// AppendNear appends the IDs of the bodies that [World.Near] visits, in order.
func (w *World) AppendNear(dst []ID, area collide.Box) []ID {
	first := len(dst)
	w.Near(area, func(b *Body) { dst = append(dst, b.ID) })
	slices.Sort(dst[first:])
	return dst
}

// Add adds a body, awake, in the lowest free slot.
func (w *World) Add(shape *Shape, p Placing) ID {
	for w.firstFree < w.bodies.slots() && w.bodies.at(w.firstFree).Shape != nil {
		w.firstFree++
	}
	slot := w.firstFree
	if slot == w.bodies.slots() {
		w.bodies.grow()
	}
	b := w.bodies.edit(slot)
	b.ID = ID(slot)<<32 | ID(max(uint32(b.ID)+1, 1))
	b.reset(shape, p)
	w.count++
	w.awake = append(w.awake, slot)
	w.reindex(slot)
	return b.ID
}

func (b *Body) reset(shape *Shape, p Placing) {
	p.Velocity, p.Spin = solver.Clamp(p.Velocity, p.Spin)
	p.Rotation = canonical(p.Rotation)
	*b = Body{ID: b.ID, Shape: shape, Placing: p}
	b.restPose, b.swayPose = b.Pose(), b.Pose()
}

// canonical gives the rotation that turns nothing one form, as a save does.
func canonical(r collide.Rotation) collide.Rotation {
	if r.Axes()[0] == (collide.Vec{X: 1}) {
		return collide.Rotation{}
	}
	return r
}

// Replace gives a body a new shape and placing, and wakes it and what it touched.
func (w *World) Replace(id ID, shape *Shape, p Placing) {
	w.disturb(id)
	b := w.bodies.edit(slotOf(id))
	before := *b
	b.reset(shape, p)
	if b.Position == before.Position && b.Rotation == before.Rotation {
		b.Delta, b.Turn = before.Delta, before.Turn // what rides on it has yet to follow
	}
	w.reindex(slotOf(id))
}

// Remove takes a body out, and wakes what it touched.
func (w *World) Remove(id ID) {
	w.disturb(id)
	slot := slotOf(id)
	*w.bodies.edit(slot) = Body{ID: id}
	w.count--
	w.firstFree = min(w.firstFree, slot)
	w.reindex(slot)
}

// disturb wakes a body and those near it. They need not share its island, if it
// is kinematic or they were added asleep.
func (w *World) disturb(id ID) {
	w.near = w.near[:0]
	w.Near(w.Body(id).Bounds(), func(b *Body) { w.near = append(w.near, slotOf(b.ID)) })
	for _, slot := range sortedSet(w.near) {
		w.wake(slot)
	}
}

// Push applies an impulse at an offset from a body's centre of mass, and wakes it.
func (w *World) Push(id ID, arm, impulse collide.Vec) { w.Kick(id, impulse, arm.Cross(impulse)) }

// Kick adds to a body's momentum and angular momentum, and wakes it.
func (w *World) Kick(id ID, momentum collide.Vec, angular float64) {
	if w.Body(id).Kinematic {
		return
	}
	w.wake(slotOf(id))
	b := w.bodies.edit(slotOf(id))
	b.restSteps, b.sways = 0, 0
	w.accelerate(id, momentum, angular)
}

// Press is Push for a steady load, such as a weight. It does not keep a body
// awake, and does nothing to one that sleeps. The impulse is spread over the next
// step, as gravity is: in one blow each step it would shake a stack apart.
func (w *World) Press(id ID, arm, impulse collide.Vec) {
	if b := w.Body(id); !b.Asleep() && !b.Kinematic {
		b = w.bodies.edit(slotOf(id))
		b.pressed, b.pressedSpin = solver.Clamp(b.pressed.Add(impulse.Scale(1/b.Shape.Mass)), b.pressedSpin+arm.Cross(impulse)/b.Shape.Inertia)
	}
}

func (w *World) accelerate(id ID, momentum collide.Vec, angular float64) {
	b := w.bodies.edit(slotOf(id))
	b.Velocity, b.Spin = solver.Clamp(b.Velocity.Add(momentum.Scale(1/b.Shape.Mass)), b.Spin+angular/b.Shape.Inertia)
	w.reindex(slotOf(id))
}

// reindex brings the broad phase up to date with a slot.
func (w *World) reindex(slot int32) {
	w.footprints.note(slot)
	if missing := int(slot) + 1 - len(w.entries); missing > 0 {
		w.entries = append(w.entries, make([]collide.ID, missing)...)
	}
	entry := &w.entries[slot]
	switch {
	case slot >= w.bodies.slots() || w.bodies.at(slot).Shape == nil:
		w.index.Remove(*entry)
		*entry = 0
	case *entry == 0:
		*entry = w.index.Insert(w.bodies.at(slot).sweptBounds(), slot)
	default:
		w.index.Update(*entry, w.bodies.at(slot).sweptBounds())
	}
}

// tidyAwake sorts the awake slots, and drops those that are free or repeated.
func (s *State) tidyAwake() {
	slices.Sort(s.awake)
	s.awake = slices.DeleteFunc(slices.Compact(s.awake), func(slot int32) bool {
		b := s.bodies.at(slot)
		return b.Shape == nil || b.Asleep()
	})
}
