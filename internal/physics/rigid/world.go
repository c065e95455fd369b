package rigid

import (
	"cmp"
	"iter"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/table"
	"github.com/crater2d/crater/internal/physics/contour"
	"github.com/crater2d/crater/internal/physics/solver"
)

// MaxBodies is the most that a world holds.
const MaxBodies = 1 << 20

// Rules are what never changes about a world.
type Rules struct {
	Gravity  collide.Vec
	Matter   [256]Matter
	Substeps int
	NoSleep  bool
}

// Ground is the map as bodies meet it. The caller keeps its outlines current.
type Ground struct {
	Pixels Pixels
	Firm   *contour.Ground

	// Powder, which may be nil, has the surfaces that give way. It is apart from Firm so
	// that a wall still has a face where powder lies against it.
	Powder *contour.Ground
}

// State is all that a world's future depends on, besides its rules and the ground.
type State struct {
	bodies     table.Table[Body]
	count      int
	awake      []int32 // slots, sorted by the start of a step
	manifolds  manifolds
	joints     table.Table[Joint]
	jointCount int
	contacts   []Contact // of the latest step
}

// A World is bodies on the ground.
type World struct {
	State

	// Changed, unless it is nil, hears of each slot whose body has moved, come, gone, woken or fallen asleep.
	Changed func(slot int32)

	// StanceOf returns what holds a mover that touches things of up to a speed.
	StanceOf func(mover *Body, speed float64) Stance

	rules  *Rules
	ground Ground

	rockBars func(from, to collide.Vec) bool // crossesRock, bound once as that allocates

	up   collide.Vec
	fall float64 // how far gravity moves a body from rest in a step, at most

	broad     broadPhase
	firstFree int32 // no lower slot is free

	jointLists     table.Pages[jointList] // of the map, and then of each slot's body
	firstFreeJoint int32

	scratch
}

// NewWorld returns a world with no bodies. It keeps the rules.
func NewWorld(ground Ground, rules *Rules) *World {
	w := &World{rules: rules, ground: ground, up: cmp.Or(rules.Gravity.Neg().Unit(), collide.Vec{Y: -1}), fall: min(rules.Gravity.Len(), 1)}
	w.solver, w.rockBars = solver.New(rules.Substeps), w.crossesRock
	return w
}

// Len returns the number of bodies.
func (s *State) Len() int { return s.count }

// Full reports whether the bodies and the movers leave no slot free.
func (w *World) Full() bool {
	for w.InSlot(w.firstFree) != nil {
		w.firstFree++
	}
	return w.firstFree == MaxBodies
}

// Body returns a body to read until the world next changes, or nil for a stale ID.
func (s *State) Body(id ID) *Body {
	if b := s.InSlot(SlotOf(id)); b != nil && b.ID == id && !b.IsMover() {
		return b
	}
	return nil
}

// InSlot is [State.Body] for whatever body or mover a slot holds.
func (s *State) InSlot(slot int32) *Body {
	if slot >= 0 && slot < s.bodies.Slots() && s.bodies.At(slot).Shape != nil {
		return s.bodies.At(slot)
	}
	return nil
}

// Awake yields, in order of ID, the bodies that are awake. The loop may change only their velocities.
func (w *World) Awake() iter.Seq[*Body] {
	return func(yield func(*Body) bool) {
		w.tidyAwake()
		for _, slot := range w.awake {
			if b := w.bodies.At(slot); !b.IsMover() && !yield(b) {
				return
			}
		}
	}
}

// Stepped yields the bodies that took part in the step that has just ended, some of which may now sleep.
// If any have broken since, it yields their parts, and may yield a body twice.
func (w *World) Stepped() iter.Seq[*Body] {
	return func(yield func(*Body) bool) {
		for _, slot := range w.awake {
			if b := w.bodies.At(slot); b.Shape != nil && !b.IsMover() && !yield(b) {
				return
			}
		}
	}
}

// All yields the bodies in order of ID. The loop may change the world.
func (s *State) All() iter.Seq[*Body] { return s.each(false) }

func (s *State) each(movers bool) iter.Seq[*Body] {
	return func(yield func(*Body) bool) {
		for slot := int32(0); slot < s.bodies.Slots(); slot++ {
			if b := s.bodies.At(slot); b.Shape != nil && (movers || !b.IsMover()) && !yield(b) {
				return
			}
		}
	}
}

// Near visits, in no set order, the bodies that may touch a box, or may have in the latest step.
func (w *World) Near(area collide.Box, visit func(*Body)) {
	w.NearWithMovers(area, func(b *Body) {
		if !b.IsMover() {
			visit(b)
		}
	})
}

// NearWithMovers is Near, and visits movers too.
func (w *World) NearWithMovers(area collide.Box, visit func(*Body)) {
	w.broad.each(area, func(slot int32) { visit(w.bodies.At(slot)) })
}

// Along is Near for a box that moves by delta.
func (w *World) Along(box collide.Box, delta collide.Vec, visit func(*Body)) {
	w.broad.index.Along(box, delta, func(slot int32) {
		if b := w.bodies.At(slot); !b.IsMover() {
			visit(b)
		}
	})
}

// AppendNear appends the IDs of the bodies that [World.Near] visits, in order.
func (w *World) AppendNear(dst []ID, area collide.Box) []ID {
	first := len(dst)
	w.Near(area, func(b *Body) { dst = append(dst, b.ID) })
	slices.Sort(dst[first:])
	return dst
}

// reindex brings the broad phase up to date with a slot.
func (w *World) reindex(slot int32) {
	if w.Changed != nil {
		w.Changed(slot)
	}
	if b := w.InSlot(slot); b != nil {
		w.broad.set(slot, b.SweptBounds())
	} else {
		w.broad.remove(slot)
	}
}

// tidyAwake sorts the awake slots, and drops those that are free or repeated.
func (s *State) tidyAwake() {
	slices.Sort(s.awake)
	s.awake = slices.DeleteFunc(slices.Compact(s.awake), func(slot int32) bool {
		b := s.bodies.At(slot)
		return b.Shape == nil || b.Asleep()
	})
}
