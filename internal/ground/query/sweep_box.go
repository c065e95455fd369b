package query

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
)

// A box is swept against each candidate pixel by the slab method. On each axis
// the box enters the pixel's column or row at one time and leaves it at another.
// It hits the pixel at the later entry, if it has not yet left on the other axis,
// and the axis of that entry gives the normal:
//
//	x:       enter |---------------| leave
//	y:                  enter |--------------| leave
//	                          ^ time of impact, on a horizontal side
//
// Touching is not overlapping, so pixels taken one by one would let a box catch on
// a flat floor, and a ray slip through a wall. Four exact cases look at the
// pixel's neighbours instead. # is solid, and the arrow is the move:
//
//	 corner       pinch        seam       ending on a pinch
//
//	 \             \ ###       ######       \ ###
//	  v             v###    -->------        v###
//	######        ###          ######      ###
//	######        ###                      ###
//
//   - Corner (meetCorner): both entries are at once. A solid neighbour shows that
//     the corner is part of a floor or a wall, and gives its normal.
//   - Pinch (meetPixel): the box enters on one axis just as it leaves on the other,
//     so it only touches. Under 8-connectivity that is a hit if the pixel
//     diagonally across is solid too.
//   - Seam (meetOnSeam): a point or a line runs along a grid line, and enters no
//     pixel. It hits where both sides of the line are solid.
//   - Ending on a pinch (endOnPinch): the move stops exactly there, from where the
//     next could leave on either side. It is a hit at time 1.

// SweepBox returns where b, moving by delta, first hits the terrain.
func (p *Probe) SweepBox(b collide.Box, delta collide.Vec) (Hit, bool) {
	if !b.Valid() || !delta.Valid() {
		return Hit{}, false
	}
	if p.OverlapsBox(b) {
		return p.startedInside(b, delta, nil), true
	}
	return p.sweepBox(b, delta)
}

// sweepBox is SweepBox for a box that starts free.
func (p *Probe) sweepBox(b collide.Box, delta collide.Vec) (Hit, bool) {
	short, scale := shorten(b, delta)
	a := p.boxImpact(b, b.Translate(short), short)
	if !a.met {
		return Hit{}, false
	}
	fraction := retreat(float64(a.time*scale), b, delta, func(fraction float64) bool {
		var plain, fused collide.Box
		plain.Min, fused.Min = advance(b.Min, delta, fraction)
		plain.Max, fused.Max = advance(b.Max, delta, fraction)
		return a.passed(plain, delta) || a.passed(fused, delta) || p.OverlapsBox(plain) || fused != plain && p.OverlapsBox(fused)
	})
	return p.hit(fraction, a.touchPoint(b.Translate(delta.Scale(fraction))), a.normal, a.pixel), true
}

// passed reports whether rounding has taken b through the side that it hit, or
// off its far end, which at a pinch is the other side of the wall.
func (a *impact) passed(b collide.Box, delta collide.Vec) bool {
	q := pixelBox(a.pixel)
	return a.normal.X < 0 && b.Max.X > q.Min.X || a.normal.X > 0 && b.Min.X < q.Max.X ||
		a.normal.Y < 0 && b.Max.Y > q.Min.Y || a.normal.Y > 0 && b.Min.Y < q.Max.Y ||
		delta.X > 0 && b.Min.X > q.Max.X || delta.X < 0 && b.Max.X < q.Min.X ||
		delta.Y > 0 && b.Min.Y > q.Max.Y || delta.Y < 0 && b.Max.Y < q.Min.Y
}

// touchPoint returns the point of the side hit that is nearest to the centre of b.
func (a *impact) touchPoint(b collide.Box) collide.Vec {
	side := pixelBox(a.pixel)
	if a.normal.X+a.normal.Y < 0 {
		side.Max = side.Max.Add(a.normal)
	} else {
		side.Min = side.Min.Add(a.normal)
	}
	return clamp(b.Center(), side)
}

// A slab is one axis of a moving box. Whether the box reaches a pixel is judged by
// where it ends, as the caller will see it. Division, which rounds, only says when.
type slab struct {
	low, high, endLow, endHigh float64
	speed                      float64
	sign                       int
}

func (s *slab) set(low, high, endLow, endHigh, speed float64) {
	s.low, s.high, s.endLow, s.endHigh, s.speed, s.sign = low, high, endLow, endHigh, speed, 1
	if speed < 0 {
		s.sign = -1
	}
}

// endsOnGrid reports whether the box ends, with no thickness, on a line of the grid.
func (s *slab) endsOnGrid() bool { return s.endLow == s.endHigh && s.endLow == math.Floor(s.endLow) }

// onSeam reports whether the box stays, with no thickness, on a line of the grid.
func (s *slab) onSeam() bool {
	return s.low == s.endLow && s.high == s.endLow && s.endsOnGrid()
}

// crossing returns when the box enters and leaves a row or column, if it ever is
// in it. If it starts there, it enters at −1.
func (s *slab) crossing(i int) (enter, leave float64, ok bool) {
	from, to := float64(i), float64(i+1)
	if s.high <= from && s.endHigh <= from || s.low >= to && s.endLow >= to {
		return 0, 0, false
	}
	enter, leave = -1, 2
	if s.high <= from {
		enter = min((from-s.high)/s.speed, 1)
	} else if s.low >= to {
		enter = min((s.low-to)/-s.speed, 1)
	}
	if s.endLow > to {
		leave = (to - s.low) / s.speed
	} else if s.endHigh < from {
		leave = (s.high - from) / -s.speed
	}
	return enter, leave, true
}

// endsAgainst reports whether the box ends just touching a row or column that it heads for.
func (s *slab) endsAgainst(i int) bool {
	return s.speed > 0 && s.endHigh == float64(i) || s.speed < 0 && s.endLow == float64(i+1)
}

// A boxSweep finds the first pixel that a moving box meets.
type boxSweep struct {
	x, y          slab
	center, delta collide.Vec
	first         impact
}

// boxImpact finds when b, which overlaps nothing, meets the terrain on its way to end.
func (p *Probe) boxImpact(b, end collide.Box, delta collide.Vec) impact {
	var s boxSweep // filled in place, as a literal would be copied
	s.x.set(b.Min.X, b.Max.X, end.Min.X, end.Max.X, delta.X)
	s.y.set(b.Min.Y, b.Max.Y, end.Min.Y, end.Max.Y, delta.Y)
	s.center, s.delta = b.Center(), delta
	p.follow(b, delta, func(r run) float64 {
		s.meetRun(p, r)
		return s.first.until()
	})
	if !s.first.met && (s.x.endsOnGrid() || s.y.endsOnGrid()) && p.OverlapsBox(end) {
		s.endOnPinch(p, end)
	}
	return s.first
}

func (s *boxSweep) meetRun(p *Probe, r run) {
	if s.x.onSeam() || s.y.onSeam() {
		for x := r.from; x < r.to; x++ {
			s.meetOnSeam(p, image.Pt(x, r.y))
		}
		return
	}
	enter, leave, ok := s.y.crossing(r.y)
	if !ok {
		return
	}
	// The first pixel of the run to be met is the nearest as the box enters the row.
	nearest := r.nearest(s.center.X + float64(s.delta.X*max(enter, 0))).X
	for x := max(nearest-1, r.from); x < min(nearest+2, r.to); x++ {
		s.meetPixel(p, image.Pt(x, r.y), enter, leave)
	}
}

func (s *boxSweep) meetPixel(p *Probe, q image.Point, enterY, leaveY float64) {
	enterX, leaveX, ok := s.x.crossing(q.X)
	time := max(enterX, enterY)
	if !ok || time < 0 || time > s.first.until() {
		return
	}
	// Only the other axis is asked whether the box has left, so that no wall is too thin.
	switch {
	case enterX == enterY:
		s.meetCorner(p, q, time)
	case enterX > enterY && time < leaveY:
		s.take(q, time, true, 0)
	case enterY > enterX && time < leaveX:
		s.take(q, time, false, 0)
	case !p.Diagonal: // what remains is a pinch
	case enterX > enterY && time == leaveY && p.solid(q.Add(image.Pt(-s.x.sign, s.y.sign))):
		s.take(q, time, true, s.cornerRank(true))
	case enterY > enterX && time == leaveX && p.solid(q.Add(image.Pt(s.x.sign, -s.y.sign))):
		s.take(q, time, false, s.cornerRank(false))
	}
}

// meetCorner takes a corner met head on. Its neighbours say which side it is part of.
func (s *boxSweep) meetCorner(p *Probe, q image.Point, time float64) {
	beside, above := q.Sub(image.Pt(s.x.sign, 0)), q.Sub(image.Pt(0, s.y.sign))
	floor, wall := p.solid(beside), p.solid(above)
	vertical := s.cornerRank(true) < s.cornerRank(false)
	switch {
	case floor != wall:
		vertical = wall
	case wall && vertical:
		q = above
	case wall:
		q = beside
	}
	s.take(q, time, vertical, 1)
}

// cornerRank favours the axis of least movement, and y of equals, as collide does.
func (s *boxSweep) cornerRank(vertical bool) int {
	if vertical == (math.Abs(s.delta.X) < math.Abs(s.delta.Y)) {
		return 1
	}
	return 2
}

// meetOnSeam is meetPixel for a point or a line that runs along the grid. A pixel
// stops it only together with one across the seam.
func (s *boxSweep) meetOnSeam(p *Probe, q image.Point) {
	vertical := s.y.onSeam()
	along, seam, ahead, i, side := &s.y, s.x.low, image.Pt(0, s.y.sign), q.Y, q.X
	if vertical {
		along, seam, ahead, i, side = &s.x, s.y.low, image.Pt(s.x.sign, 0), q.X, q.Y
	}
	time, _, ok := along.crossing(i)
	if !ok || time < 0 || time > s.first.until() || float64(side) != seam && float64(side+1) != seam || p.solid(q.Sub(ahead)) {
		return
	}
	across := image.Pt(2*int(seam)-1-side, q.Y)
	if vertical {
		across = image.Pt(q.X, across.X)
	}
	if p.solid(across) || p.Diagonal && p.solid(across.Sub(ahead)) {
		s.take(q, time, vertical, 0)
	}
}

// endOnPinch takes the move that enters no pixel but ends where two meet at a
// corner. From there the next move could leave on either side.
func (s *boxSweep) endOnPinch(p *Probe, end collide.Box) {
	p.find(p.near(end), func(r run) bool {
		for x := r.from; x < r.to; x++ {
			q := image.Pt(x, r.y)
			if s.x.endsAgainst(x) {
				s.take(q, 1, true, s.cornerRank(true))
			}
			if s.y.endsAgainst(r.y) {
				s.take(q, 1, false, s.cornerRank(false))
			}
		}
		return false
	})
}

// take offers an impact at a vertical or a horizontal side of q.
func (s *boxSweep) take(q image.Point, time float64, vertical bool, rank int) {
	normal := collide.Vec{Y: float64(-s.y.sign)}
	if vertical {
		normal = collide.Vec{X: float64(-s.x.sign)}
	}
	s.first.offer(impact{true, time, rank, squaredDistance(s.center.Add(s.delta.Scale(time)), q), q, normal})
}
