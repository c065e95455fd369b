package rigid

import (
	"cmp"
	"slices"

	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/physics/solver"
)

// A manifold is the contacts of two bodies that are near each other, or of a
// body and the map. It may have none. All of it is a cache: a world that has lost its
// manifolds goes on, though not with the same bits.
type manifold struct {
	A, B         ID
	first, count int32 // its points

	// impulse is how hard the two pushed in the latest step.
	impulse float64
	load    solver.Load
	peak    float64 // see [solver.Pair]

	// The points were found with A's centre at pose in the frame of B's.
	pose geom.Pose

	// reusable, unless it is 0, says that the two were slow, so that the points hold while they
	// stay close to pose. vetted says that their edges were seen not to cross, or their
	// depenetration is current. Both are digests of the outlines for which that was so.
	reusable, vetted uint64

	depenetration contact.Depenetration
	stalls        int32 // steps in a row in which that made no headway

	// rowImpulses warm start the depenetration, or else the rolling resistance.
	rowImpulses [3]float64

	// Places among the step's bodySims, and among the solver's joints. They are not state.
	simA, simB, joint int32
}

const noJoint = -1

// binds reports whether the two act on each other.
func (m *manifold) binds() bool { return m.count > 0 || m.depenetration.Active }

// A pairKey orders manifolds. A body's manifold with the map comes before its others.
type pairKey struct{ low, high ID }

func keyOf(a, b ID) pairKey {
	low := min(a-1, b-1) + 1 // by which the map's 0 wraps round to come second
	return pairKey{low, a + b - low}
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

	// sorted says that the list is known to be in order, and last is then its last key.
	sorted bool
	last   pairKey
}

func (ms *manifolds) pointsOf(m *manifold) []contact.Point { return ms.points[m.first:][:m.count] }

func (ms *manifolds) clear() { *ms = manifolds{list: ms.list[:0], points: ms.points[:0], sorted: true} }

// next lengthens the list for a pair's manifold, all of which the caller must set.
func (ms *manifolds) next(a, b ID) *manifold {
	key := keyOf(a, b)
	ms.sorted, ms.last = ms.sorted && !key.before(ms.last), key
	ms.list = slices.Grow(ms.list, 1)[:len(ms.list)+1]
	return &ms.list[len(ms.list)-1]
}

// add appends a copy of a manifold that has these points.
func (ms *manifolds) add(m *manifold, points []contact.Point) {
	added := ms.next(m.A, m.B)
	*added = *m
	added.first, added.count = int32(len(ms.points)), int32(len(points))
	ms.points = append(ms.points, points...)
}

func (ms *manifolds) sort() {
	if !ms.sorted && len(ms.list) > 0 {
		slices.SortStableFunc(ms.list, func(a, b manifold) int { return a.key().compare(b.key()) })
		ms.sorted, ms.last = true, ms.list[len(ms.list)-1].key()
	}
}

// find returns a pair's manifold in the sorted list, or nil. Pairs mostly come in
// order, so it looks first near hint, which it moves on.
func (ms *manifolds) find(key pairKey, hint *int) *manifold {
	if at := *hint; at < len(ms.list) && ms.list[at].key() == key {
		*hint = at + 1
		return &ms.list[at]
	}
	return ms.search(key, hint)
}

func (ms *manifolds) search(key pairKey, hint *int) *manifold {
	list, at := ms.list, *hint
	for end := min(at+4, len(list)); at < end && list[at].key().before(key); {
		at++
	}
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
