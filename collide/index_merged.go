package collide

import "math"

// Raycast returns where a point that moves by delta first enters a box. It breaks ties as
// [Index.Sweep] does. Boxes that touch, where their coordinates are exactly equal, are one
// solid, as the tiles of a wall are:
//
//   - A ray along the seam between two boxes hits, and one that starts in a seam starts
//     inside. A ray along the solid's outer surface still misses.
//   - A ray that enters exactly at a seam gets the normal of the outer surface.
//   - A ray to or through a point where boxes meet diagonally stops just short of it. One
//     that starts at such a point may leave it on either side.
//
// Of the boxes that the ray comes to at a seam, the hit names the one with the lower ID. If
// the ray starts inside, Normal is the shortest way out of the box named, not of the solid.
func (x *Index[T]) Raycast(from, delta Vec, keep func(ID, T) bool) (hit IndexHit, ok bool) {
	if !from.Valid() || !delta.Valid() {
		return IndexHit{}, false
	}
	r := mergedRay{tree: &x.tree, coveredAt: -1, leaving: -1}
	r.begin(Box{from, from}, Box{from, from}.Translate(delta), delta)
	kept := func(slot int32) bool { return x.keeps(keep, x.tree.id(slot)) }
	x.tree.cast(&r.ray, func(slot int32) {
		// The usual hit is inside one side, where no seam matters.
		o, id := &x.tree.boxes[slot], x.tree.id(slot)
		switch time, axis, onSide := r.sideImpact(o); {
		case !onSide:
			r.visit(slot, kept)
		case !x.keeps(keep, id):
		case r.id == 0:
			r.blockFirst(id, o, time, axis)
		default:
			r.block(id, *o, arrival{time: time, normal: Vec{}.with(axis, -math.Copysign(1, delta.at(axis))), axis: axis})
		}
	})
	ok = r.result(&x.tree, &hit)
	return hit, ok
}

// A mergedRay is a ray that looks around wherever it first touches a box. The axes divide
// the space round that point into orthants (in 2D, quadrants), and each box that touches
// the point fills some of them. The ray goes on if empty orthants, joined by their sides,
// lead from behind the point to ahead of it:
//
//	    │             │###           │###
//	────┼───▶     ────┼───▶      ────┼───▶
//	    │###          │###        ###│
//	 goes on         a seam      a diagonal
type mergedRay struct {
	sweep
	tree *tree

	covered   orthants // the last answer of coverage,
	coveredAt float64  // and its time

	leaving int32 // the slot of a box that visit has put off, or -1
}

// orthants is a set with a bit for each orthant. Bit a of an orthant's number is 1 if it is
// ahead on axis a or, where the ray does not move on that axis, on the greater side.
type orthants uint8

const allOrthants orthants = (1 << (1 << dims)) - 1

// upperHalf returns the orthants whose number has a 1 for an axis.
func upperHalf(axis int) orthants {
	return [...]orthants{0b10101010, 0b11001100, 0b11110000}[axis] & allOrthants
}

// flood returns the orthants that can be reached from o within open.
func (o orthants) flood(open orthants) orthants {
	o &= open
	for range 1 << dims {
		for axis := range dims {
			// Neighbours on an axis have numbers that differ by 2^axis.
			upper, step := o&upperHalf(axis), 1<<axis
			o |= ((upper >> step) | ((o &^ upper) << step)) & open
		}
	}
	return o
}

func (r *mergedRay) moves(axis int) bool { return r.start.Min.at(axis) != r.end.Min.at(axis) }

// sides returns the orthants that the ray comes from, and those that it goes to.
func (r *mergedRay) sides() (behind, ahead orthants) {
	behind, ahead = allOrthants, allOrthants
	for axis := range dims {
		if r.moves(axis) {
			behind, ahead = behind&^upperHalf(axis), ahead&upperHalf(axis)
		}
	}
	return behind, ahead
}

// crossing returns when the ray crosses a plane on an axis along which it moves. The two
// boxes at a seam get the same time. Where the ray ends decides whether it is below 1.
func (r *mergedRay) crossing(axis int, plane float64) float64 {
	speed, end := r.delta.at(axis), r.end.Min.at(axis)
	time := (plane - r.start.Min.at(axis)) / speed
	switch {
	case end == plane:
		return 1
	case (end > plane) == (speed > 0):
		return min(time, 1-0x1p-53)
	}
	return max(time, 1+0x1p-52)
}

// slab returns when the ray enters and leaves o's projection on an axis along which it moves.
func (r *mergedRay) slab(o Box, axis int) (enter, leave float64) {
	low, high := r.crossing(axis, o.Min.at(axis)), r.crossing(axis, o.Max.at(axis))
	return min(low, high), max(low, high)
}

// fills returns the orthants that o fills round the ray's point at a time.
func (r *mergedRay) fills(o Box, time float64) orthants {
	filled := allOrthants
	for axis := range dims {
		low, at, high := o.Min.at(axis), r.start.Min.at(axis), o.Max.at(axis)
		if r.moves(axis) {
			low, high = r.slab(o, axis)
			at = time
			if low == high && time > 0 { // a wall of no thickness lies just ahead
				high = math.Nextafter(high, 2)
			}
		}
		if at <= low || at > high {
			filled &= upperHalf(axis)
		}
		if at < low || at >= high {
			filled &^= upperHalf(axis)
		}
	}
	return filled
}

// coverage returns the orthants that any box fills round the ray's point at a time.
func (r *mergedRay) coverage(time float64, keep func(slot int32) bool) orthants {
	if time != r.coveredAt {
		r.covered, r.coveredAt = 0, time
		r.tree.search(r.ray.box.Translate(r.delta.Scale(time)).clip(everywhere()), func(slot int32) {
			if more := r.fills(r.tree.boxes[slot], time) &^ r.covered; more != 0 && keep(slot) {
				r.covered |= more
			}
		})
	}
	return r.covered
}

// visit is examine, but spares a ray that leaves the surface of a lone box, as a shot does,
// the search for a seam. It puts that box off until another one turns out to matter.
func (r *mergedRay) visit(slot int32, keep func(slot int32) bool) {
	if r.coveredAt < 0 && r.leaves(&r.tree.boxes[slot]) {
		if !keep(slot) {
			return
		}
		if r.leaving < 0 {
			r.leaving = slot
			return
		}
	}
	r.examine(slot, keep)
	if other := r.leaving; other >= 0 && r.coveredAt >= 0 {
		r.leaving = -1
		r.examine(other, keep)
	}
}

// leaves reports whether the ray starts on a side of o, which is not flat, and moves out through it.
func (r *mergedRay) leaves(o *Box) bool {
	from, to := &r.start.Min, &r.end.Min
	out := exits(from.X, to.X, o.Min.X, o.Max.X)
	out |= exits(from.Y, to.Y, o.Min.Y, o.Max.Y) // and Z
	if out == 0 {
		return false
	}
	on := within(from.X, o.Min.X, o.Max.X)
	on &= within(from.Y, o.Min.Y, o.Max.Y) // and Z
	return on == 1
}

func exits(from, to, low, high float64) int {
	return bit(from == low)&bit(to < low) | bit(from == high)&bit(to > high)
}

func within(at, low, high float64) int { return bit(low <= at) & bit(at <= high) & bit(low < high) }

// examine records a hit if the solid stops the ray where that first touches the box in slot.
func (r *mergedRay) examine(slot int32, keep func(slot int32) bool) {
	o, id := r.tree.boxes[slot], r.tree.id(slot)
	a, enters := r.meet(o)
	if enters && (a.time == startedInside || a.time > 0 && a.ties == 0) { // no seam matters
		if keep(slot) {
			r.block(id, o, a)
		}
		return
	}

	time := -1.0
	for axis := range dims {
		if r.moves(axis) {
			enter, _ := r.slab(o, axis)
			time = max(time, enter)
		}
	}
	if touches := time <= 1 && r.fills(o, max(time, 0)) != 0; !enters && !touches || !keep(slot) {
		return
	}
	covered := r.coverage(max(time, 0), keep)
	behind, ahead := r.sides()
	switch {
	case time <= 0 && covered == allOrthants:
		r.block(id, o, arrival{time: startedInside, ties: 1}) // after any box that it is strictly inside
	case time < 0 && !enters:
	case enters || ahead&^covered == 0 && time < 1:
		r.block(id, o, r.outerFace(o, time, covered))
	case time > 0 && ahead&^covered != 0 && behind.flood(^covered)&ahead == 0:
		larger := Box{o.Min.toward(math.Inf(-1)), o.Max.toward(math.Inf(1))} // so that the ray stops short
		r.block(id, larger, r.outerFace(o, time, covered))
	}
}

// outerFace returns the impact with a face of o that the ray comes to at a time. If there
// are several it prefers one that no box covers, and then chooses as [Box.Sweep] does.
func (r *mergedRay) outerFace(o Box, time float64, covered orthants) arrival {
	_, ahead := r.sides()
	a, isOuter := arrival{time: max(time, 0), ties: -1}, false
	for axis := range dims {
		if !r.moves(axis) {
			continue
		}
		if enter, _ := r.slab(o, axis); enter != time {
			continue
		}
		speed, outer := r.delta.at(axis), (ahead>>(1<<axis))&^covered != 0
		if a.ties < 0 || outer && !isOuter || outer == isOuter && math.Abs(speed) <= math.Abs(r.delta.at(a.axis)) {
			a.axis, a.normal, isOuter = axis, Vec{}.with(axis, -math.Copysign(1, speed)), outer
		}
		a.ties++
	}
	return a
}

// toward returns the next floats from v in the direction of a limit.
func (v Vec) toward(limit float64) Vec {
	for axis := range dims {
		v = v.with(axis, math.Nextafter(v.at(axis), limit))
	}
	return v
}
