package rigid

import (
	"cmp"
	"iter"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/contact"
)

// A Touch is two things that pushed each other in the latest step.
type Touch struct {
	A, B           ID
	Point, Normal  collide.Vec // the normal points from B to A
	Impulse, Speed float64
	Began          bool
}

// Touches yields those of the latest step, in order of their IDs.
func (s *State) Touches() iter.Seq[*Touch] {
	return func(yield func(*Touch) bool) {
		for i := range s.contacts.list {
			if m := &s.contacts.list[i]; m.Impulse > 0 && !yield(&m.Touch) {
				return
			}
		}
	}
}

// A manifold is the contacts of two bodies that are near each other, or of a
// body and the map. It may have none.
type manifold struct {
	Touch
	first, count int32 // its points

	// The points were found with A at pose in B's frame, and for these shapes.
	pose   contact.Pose
	shapes uint64

	// reusable, unless it is 0, says that the two were slow, so that the points hold
	// while they stay close to pose. For the map it is a digest of the ground there.
	reusable uint64

	// The bodies' places among the step's movers. They are not part of the state.
	moverA, moverB int32
}

// A pairKey orders manifolds. A body's manifold with the map comes before its others.
type pairKey struct{ low, high ID }

func keyOf(a, b ID) pairKey {
	if b == 0 || a < b {
		return pairKey{a, b}
	}
	return pairKey{b, a}
}

func (k pairKey) compare(o pairKey) int {
	if k.low != o.low {
		return cmp.Compare(k.low, o.low)
	}
	return cmp.Compare(k.high, o.high)
}

func (k pairKey) before(o pairKey) bool { return k.low < o.low || k.low == o.low && k.high < o.high }

func (m *manifold) key() pairKey { return keyOf(m.A, m.B) }

// manifolds are a list of them, and their points.
type manifolds struct {
	list   []manifold
	points []contact.Point
}

func (ms *manifolds) pointsOf(m *manifold) []contact.Point { return ms.points[m.first:][:m.count] }

func (ms *manifolds) clear() { ms.list, ms.points = ms.list[:0], ms.points[:0] }

// add appends a copy of a manifold that has these points.
func (ms *manifolds) add(m *manifold, points []contact.Point) {
	ms.list = append(ms.list, *m)
	added := &ms.list[len(ms.list)-1]
	added.first, added.count = int32(len(ms.points)), int32(len(points))
	ms.points = append(ms.points, points...)
}

func (ms *manifolds) sort() {
	var last pairKey
	for i := range ms.list {
		key := ms.list[i].key()
		if key.before(last) {
			slices.SortStableFunc(ms.list, func(a, b manifold) int { return a.key().compare(b.key()) })
			return
		}
		last = key
	}
}

// find returns a pair's manifold in the sorted list, or nil. Pairs mostly come in
// order, so it looks first at hint, which it moves on.
func (ms *manifolds) find(key pairKey, hint *int) *manifold {
	list, at := ms.list, *hint
	if at >= len(list) || list[at].key() != key {
		at = 0
		for end := len(list); at < end; {
			if middle := (at + end) / 2; list[middle].key().before(key) {
				at = middle + 1
			} else {
				end = middle
			}
		}
	}
	if at == len(list) || list[at].key() != key {
		return nil
	}
	*hint = at + 1
	return &list[at]
}

// sortedSet sorts slots in place, and drops repeats.
func sortedSet(slots []int32) []int32 {
	slices.Sort(slots)
	return slices.Compact(slots)
}
