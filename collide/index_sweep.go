package collide

import "math"

// A sweep is a box on its way through a tree, with the first hit so far.
type sweep struct {
	start, end Box
	delta      Vec
	ray        slabRay

	id       ID // 0 until something is hit
	first    arrival
	fraction float64 // the lowest of any hit, which by rounding may not be the first's
}

// startedInside is the time of impact with a box that is overlapped from the start.
const startedInside = -1

func (s *sweep) begin(start, end Box, delta Vec) {
	s.start, s.end, s.delta, s.id, s.fraction = start, end, delta, 0, 1
	s.ray.aim(start, delta)
}

// find casts the box through a tree, among the boxes that keep accepts.
func (s *sweep) find(t *tree, keep func(ID) bool) {
	t.cast(&s.ray, func(slot int32) {
		o, id := &t.boxes[slot], t.id(slot)
		if s.id == 0 {
			if time, axis, ok := s.sideImpact(o); ok {
				if keep(id) {
					s.blockFirst(id, o, time, axis)
				}
				return
			}
		}
		if a, ok := s.meet(*o); ok && keep(id) {
			s.block(id, *o, a)
		}
	})
}

// sideImpact is the fast path of meet, for the usual hit: on one side, after the start of the
// move and before its end. It gives the same bits, without branching on the direction.
func (s *sweep) sideImpact(o *Box) (time float64, axis int, ok bool) {
	const axisX, axisY, axisZ = 0, 1, 2
	enterX, leaveX := slabTimes(o.Min.X-s.start.Max.X, o.Max.X-s.start.Min.X, s.delta.X)
	enterY, leaveY := slabTimes(o.Min.Y-s.start.Max.Y, o.Max.Y-s.start.Min.Y, s.delta.Y) // and Z
	enter, leave := enterX, min(leaveX, toEntryTime(1))
	enter, leave = max(enter, enterY), min(leave, leaveY) // and Z
	axes := bit(enterX == enter) << axisX
	axes |= bit(enterY == enter) << axisY // and Z

	// As in Box.arrive, where the box ends decides whether it gets past each side.
	start, end := &s.start, &s.end
	reaches := eitherAbove(start.Max.X, end.Max.X, o.Min.X) & eitherBelow(start.Min.X, end.Min.X, o.Max.X)
	reaches &= eitherAbove(start.Max.Y, end.Max.Y, o.Min.Y) & eitherBelow(start.Min.Y, end.Min.Y, o.Max.Y) // and Z

	// On a side, axes has just one bit: 1, 2 or 4. Halving that gives the axis.
	onSide := axes&(axes-1) == 0
	return math.Float64frombits(uint64(enter)), axes >> 1, reaches == 1 && onSide && 0 < enter && enter < leave
}

func eitherAbove(a, b, limit float64) int { return bit(a > limit) | bit(b > limit) }
func eitherBelow(a, b, limit float64) int { return bit(a < limit) | bit(b < limit) }

func slabTimes(low, high, speed float64) (enter, leave entryTime) {
	a, b := toEntryTime(low/speed), toEntryTime(high/speed)
	return min(a, b), max(a, b)
}

// blockFirst is the fast path of block, for a sideImpact when nothing has been hit yet.
func (s *sweep) blockFirst(id ID, o *Box, time float64, axis int) {
	speed := s.delta.pick(axis)
	s.id, s.fraction = id, time
	s.first = arrival{time: time, normal: Vec{}.put(axis, -math.Copysign(1, speed)), axis: axis}
	s.ray.shorten(time)

	// If even a little more than the step stays outside, no rounding of it can get in.
	back := speed < 0 // a move backwards is mirrored
	lead := either(back, -s.start.Min.pick(axis), s.start.Max.pick(axis))
	side := either(back, -o.Max.pick(axis), o.Min.pick(axis))
	if lead+(float64(math.Abs(speed)*time*(1+0x1p-51))+tiny) > side {
		s.fraction = s.start.stopShort(s.first, s.delta, *o, Vec{})
	}
}

// meet returns the time of impact with o.
func (s *sweep) meet(o Box) (arrival, bool) {
	if overlapBit(&s.start, &o) == 1 {
		normal, _ := s.start.exit(o)
		a := arrival{time: startedInside, normal: normal}
		for normal.at(a.axis) == 0 {
			a.axis++
		}
		return a, true
	}
	return s.start.arrive(s.end, o, o, s.delta)
}

// block records that the box cannot pass o.
func (s *sweep) block(id ID, o Box, a arrival) {
	if toEntryTime(max(a.time, 0)) <= s.ray.limit {
		s.fraction = min(s.fraction, s.start.stopShort(a, s.delta, o, Vec{}))
	}
	if s.id == 0 || a.before(s.first) || !s.first.before(a) && id < s.id {
		s.id, s.first = id, a
		s.ray.shorten(a.time)
	}
}

// hit describes an impact with o, after a fraction of the move.
func (s *sweep) hit(o Box, a arrival, fraction float64) Hit {
	if a.time == startedInside {
		return s.start.inside(o)
	}
	return Hit{Fraction: fraction, Point: s.start.Translate(s.delta.Scale(fraction)).touchPoint(o, a.axis, a.normal), Normal: a.normal}
}

// result sets hit, which is zero, to the first hit if there is one. It fills in the fields
// because copying so large a struct just after writing it stalls the processor.
func (s *sweep) result(t *tree, hit *IndexHit) bool {
	if s.id == 0 {
		return false
	}
	if s.first.time == startedInside {
		hit.Hit = s.start.inside(t.boxes[s.id.slot()])
	} else {
		hit.Fraction, hit.Normal = s.fraction, s.first.normal
		hit.Point = s.start.Translate(s.delta.Scale(s.fraction)).touchPoint(t.boxes[s.id.slot()], s.first.axis, s.first.normal)
	}
	if !hit.Point.Valid() { // the arithmetic overflowed
		*hit = IndexHit{}
		return false
	}
	hit.ID = s.id
	return true
}
