package collide

import "math"

// arrive returns the time of impact of a, which does not overlap b and moves by delta.
//
// It is a miss if one axis separates the two for the whole move: the normal of a side, the
// perpendicular of the move, or the line between the nearest corners at its start or end.
// Otherwise the gaps on the sides' normals all close, and the last to close is the impact.
// A radius rounds the corners, so there the shapes may have a little further to go:
//
//	---------.---+   a path that enters at the + is past both sides,
//	           ` |   and goes on until it meets the arc
//	            \|
//	             |
//
// The end of a move that misses may overlap by a rounding error; the caller checks that.
func (p *proxyPair) arrive(delta Vec) (arrival, bool) {
	if delta == (Vec{}) {
		return arrival{}, false
	}
	s := proxySweep{delta: delta, first: arrival{time: -1}}
	// A rotated box's own test rounds differently, and may allow a trace more than ours.
	s.tolerance = float64(p.tolerance * 1.125)
	s.endTolerance = p.tolerance + float64(delta.abs().sum()*relativeTolerance)
	for i := range p.sideCount() {
		axis, ahead, behind := p.sideGaps(i)
		if s.staysApart(axis, ahead) || s.staysApart(axis.Neg(), behind) {
			return arrival{}, false
		}
		// Of shapes with no thickness between them, a must stop clearly on its own side.
		short := 0.0
		if ahead+behind >= -s.tolerance {
			short = s.tolerance + s.tolerance
		}
		ofObstacle := i >= len(p.a.sides())
		s.close(axis, ahead, short, ofObstacle)
		s.close(axis.Neg(), behind, short, ofObstacle)
	}
	if left, right := p.gaps(delta.Unit().perpendicular()); !(left < -p.tolerance && right < -p.tolerance) {
		return arrival{}, false
	}
	if p.radius > 0 {
		if s.staysApart(p.cornerGap(p.cornerOffset(Vec{}))) || s.staysApart(p.cornerGap(p.cornerOffset(delta))) {
			return arrival{}, false
		}
		p.roundCorner(&s.first, delta)
	}
	if s.first.time < 0 {
		normal, _ := p.separation()
		return arrival{normal: normal}, normal.Dot(delta) < 0
	}
	return s.first, true
}

// A proxySweep follows the gaps on several axes through a move.
type proxySweep struct {
	delta                   Vec
	tolerance, endTolerance float64
	first                   arrival // the last gap to close so far
	ofObstacle              bool    // whether its normal is that of a side of b
}

// staysApart reports whether an axis with this gap separates the shapes at both ends of the move.
func (s *proxySweep) staysApart(normal Vec, gap float64) bool {
	return gap >= -s.tolerance && gap+s.delta.Dot(normal) >= -s.endTolerance
}

// close notes when a gap falls to short. Where two close at once, corners meet. The normal
// is then the obstacle's, which is right across a seam too, and of two such the one along
// which the move is slower or, at equal speeds, the more vertical.
func (s *proxySweep) close(normal Vec, gap, short float64, ofObstacle bool) {
	speed := -s.delta.Dot(normal)
	if !(gap >= -s.tolerance && speed > 0) {
		return
	}
	time, firstSpeed := max(gap-short, 0)/speed, -s.delta.Dot(s.first.normal)
	switch rounding := s.tolerance / 64; {
	case s.first.time < 0 || (time-s.first.time)*firstSpeed > rounding:
		s.first, s.ofObstacle = arrival{time: time, normal: normal}, ofObstacle
	case (s.first.time-time)*speed <= rounding:
		s.first.time = max(s.first.time, time)
		s.first.ties += bit(math.Abs(normal.Cross(s.first.normal)) > relativeTolerance)
		slower := speed < firstSpeed || speed == firstSpeed && math.Abs(normal.Y) >= math.Abs(s.first.normal.Y)
		if ofObstacle != s.ofObstacle || slower { // the obstacle's sides come last
			s.first.normal, s.ofObstacle = normal, ofObstacle
		}
	}
}

// roundCorner carries an arrival on to the arc of a corner, if that is where it is heading.
func (p *proxyPair) roundCorner(a *arrival, delta Vec) {
	from := max(a.time, 0)
	offset := p.cornerOffset(delta.Scale(from))
	axis, gap := p.cornerGap(offset)
	gap += float64(axis.Dot(delta) * from)
	// The corners are the nearest points only if the gap is their whole distance.
	rounding := p.tolerance + float64(delta.Scale(from).abs().sum()*relativeTolerance)
	atCorner := gap > 0 && offset.Len()-p.radius <= gap+rounding
	if a.time >= 0 && !atCorner || offset.Dot(delta) >= 0 {
		return
	}
	more, ok := timeWithin(offset, delta, p.radius)
	if !ok { // only by rounding: take the closest approach
		more = -offset.Dot(delta) / delta.Dot(delta)
	}
	more = max(more, 0)
	if normal := offset.Add(delta.Scale(more)).Unit(); normal.Dot(delta) < 0 {
		*a = arrival{time: min(from+more, 1), normal: normal}
	}
}

// face returns how far p's core reaches along a normal, and the range on the tangent of
// the corners that come within margin of that.
func (p *proxy) face(normal, tangent Vec, margin float64) (height, low, high float64) {
	outwards, sideways := p.directionToLocal(normal), p.directionToLocal(tangent)
	_, height = project(p.points(), outwards)
	low, high = math.Inf(1), math.Inf(-1)
	for _, point := range p.points() {
		if point.Dot(outwards) >= height-margin {
			low, high = min(low, point.Dot(sideways)), max(high, point.Dot(sideways))
		}
	}
	offset := p.origin.Dot(tangent)
	return height + p.origin.Dot(normal), low + offset, high + offset
}

// touchPoint returns the middle of where the two face each other along a normal: on the
// surface of b, or on the core of a if that is nearer. a has made a move, whose rounding
// must be allowed for.
func (p *proxyPair) touchPoint(normal, moved Vec) Vec {
	tangent, margin := normal.perpendicular(), p.tolerance+float64(moved.abs().sum()*relativeTolerance)
	aHeight, aLow, aHigh := p.a.face(normal.Neg(), tangent, margin)
	bHeight, bLow, bHigh := p.b.face(normal, tangent, margin)
	middle := float64((max(aLow, bLow) + min(aHigh, bHigh)) / 2)
	height := bHeight + min(max(-aHeight-bHeight, 0), p.b.radius)
	return normal.Scale(height).Add(tangent.Scale(middle))
}

// sharedPoint returns a point that lies in both of two proxies that overlap.
func (p *proxyPair) sharedPoint() Vec {
	normal, gap := p.separation()
	if gap < -p.radius { // the cores overlap
		margin := float64(p.tolerance / 8)
		mine, m := p.a.edgesIn(&p.b, margin)
		theirs, n := p.b.edgesIn(&p.a, margin)
		if m+n > 0 {
			return mine.Add(theirs).over(m + n)
		}
	}
	return p.touchPoint(normal, Vec{})
}

// edgesIn clips each edge of p's core to within margin of o's core (Cyrus–Beck). It
// returns the sum of the middles of what is left, and their number.
func (p *proxy) edgesIn(o *proxy, margin float64) (sum Vec, count float64) {
	if len(o.sides()) == 0 {
		return sum, 0
	}
	points := p.points()
	for i, point := range points {
		start, edge := p.toWorld(point), p.directionToWorld(points[(i+1)%len(points)].Sub(point))
		from, delta := o.toLocal(start), o.directionToLocal(edge)
		enter, leave := 0.0, 1.0
		for _, s := range o.sides() {
			toLow, toHigh := s.low-margin-from.Dot(s.normal), s.high+margin-from.Dot(s.normal)
			if speed := delta.Dot(s.normal); speed != 0 {
				enter, leave = max(enter, min(toLow/speed, toHigh/speed)), min(leave, max(toLow/speed, toHigh/speed))
			} else if toLow > 0 || toHigh < 0 {
				leave = -1
			}
		}
		if enter <= leave {
			sum = sum.Add(start.Add(edge.Scale((enter + leave) / 2)))
			count++
		}
	}
	return sum, count
}
