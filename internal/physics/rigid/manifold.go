package rigid

import (
	"cmp"
	"slices"

	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/base/room"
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

	met bool // the step under way has found its two near each other
}

const noJoint = -1

// reset forgets all that it knows of a pair.
func (m *manifold) reset(a, b ID) {
	*m = manifold{}
	m.A, m.B = a, b
}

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

// manifolds are a list of them, and their points. A step changes both in place, as in a heap most stay as they are.
type manifolds struct {
	list   []manifold
	sorted int // how many, from the first, are known to be in order

	// points may include some that no manifold has. waste sums their number over the steps.
	points []contact.Point
	waste  int
}

func (ms *manifolds) pointsOf(m *manifold) []contact.Point { return ms.points[m.first:][:m.count] }

// add appends a copy of a manifold that has these points.
func (ms *manifolds) add(m *manifold, points []contact.Point) {
	room.Reserve(&ms.list, 1)
	room.Reserve(&ms.points, len(points))
	ms.list = append(ms.list, *m)
	added := &ms.list[len(ms.list)-1]
	added.first, added.count = int32(len(ms.points)), int32(len(points))
	ms.points = append(ms.points, points...)
}

// giveLast replaces a manifold's points with those from first to the end.
func (ms *manifolds) giveLast(m *manifold, first int) {
	count := int32(len(ms.points) - first)
	if count <= m.count {
		copy(ms.points[m.first:], ms.points[first:])
		ms.points = ms.points[:first]
	} else {
		m.first = int32(first)
	}
	m.count = count
}

// compactPoints drops the unused points and puts the rest in order, once that would have paid for itself.
func (ms *manifolds) compactPoints(used int, spare *[]contact.Point) {
	if ms.waste += len(ms.points) - used; ms.waste <= used {
		return
	}
	room.Resize(spare, used)
	kept := (*spare)[:0]
	for i := range ms.list {
		m := &ms.list[i]
		m.first, kept = int32(len(kept)), append(kept, ms.pointsOf(m)...)
	}
	ms.points, ms.waste = append(ms.points[:0], kept...), 0
}

// keep drops the manifolds that fail a test.
func (ms *manifolds) keep(test func(*manifold) bool) {
	list, kept, sorted := ms.list, 0, ms.sorted
	for i := range list {
		switch {
		case test(&list[i]):
			if kept != i {
				list[kept] = list[i]
			}
			kept++
		case i < sorted:
			ms.sorted--
		}
	}
	ms.list = list[:kept]
}

// sort is stable. It sorts those that have been added, and merges them in from the back.
func (ms *manifolds) sort(spare *[]manifold) {
	list, old := ms.list, max(ms.sorted, 1)
	for old < len(list) && !list[old].key().before(list[old-1].key()) {
		old++
	}
	if ms.sorted = len(list); old >= len(list) {
		return
	}
	room.Resize(spare, len(list)-old)
	added := *spare
	copy(added, list[old:])
	slices.SortStableFunc(added, func(a, b manifold) int { return a.key().compare(b.key()) })
	for i := len(added) - 1; i >= 0; i-- {
		at := firstAfter(list[:old], added[i].key())
		copy(list[at+i+1:], list[at:old])
		list[at+i], old = added[i], at
	}
}

// firstAfter returns the place of the first manifold of a sorted list that comes after a key.
func firstAfter(list []manifold, key pairKey) (at int) {
	for end := len(list); at < end; {
		if middle := (at + end) / 2; key.before(list[middle].key()) {
			end = middle
		} else {
			at = middle + 1
		}
	}
	return at
}

// find returns the place of a pair's manifold among those that are sorted. Pairs
// mostly come in order, so it looks first near hint, which it moves on.
func (ms *manifolds) find(key pairKey, hint *int) (at int, found bool) {
	const near = 4
	list := ms.list[:ms.sorted]
	at = *hint
	for end := min(at+near, len(list)); at < end && !key.before(list[at].key()); {
		at++
	}
	if at > 0 && key.before(list[at-1].key()) || at < len(list) && !key.before(list[at].key()) {
		at = firstAfter(list, key)
	}
	*hint = at
	return at - 1, at > 0 && list[at-1].key() == key
}

// sortedSet sorts slots in place, and drops repeats.
func sortedSet(slots []int32) []int32 {
	slices.Sort(slots)
	return slices.Compact(slots)
}
