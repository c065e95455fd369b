package contact

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/base/room"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/contour"
)

// A Point is a contact between two outlines, A and B. Lengths are in pixels.
type Point struct {
	OnA, OnB   collide.Vec // on each surface, in its own frame
	Normal     collide.Vec // in B's frame, pointing out of B
	Separation float64     // from OnB to OnA along the normal: negative when they overlap
	EdgeOfA    bool        // A has the edge or the disc that was met, and B the vertex

	// Allowance is overlap that is left alone. Two outlines that are fitted apart
	// may overlap where their pixels only touch, and must not jam or jump for it.
	Allowance float64

	Surface

	// The impulses of the latest substep, for warm starting.
	NormalImpulse, TangentImpulse float64
}

// A Surface is how the two materials at a contact behave together.
type Surface struct {
	MaterialA, MaterialB store.Material
	Friction, Bounce     float64
	Speed                float64 // at which the surfaces drive A along the tangent
}

// A Pair is two outlines and how A moves, all in B's frame.
type Pair struct {
	A *contour.Figure
	B contour.Outline

	// Powder, which may be nil, is more of B. It gives way, so nothing is ever deep inside it.
	Powder contour.Outline

	Pose     geom.Pose   // of A's frame
	Velocity collide.Vec // of A's centre, in pixels a step
	Spin     float64

	// Margin is the gap within which contacts are always made. Up to LookAhead
	// more, they are made if the two would close it in this step.
	Margin, LookAhead float64

	// Up is the way that A leaves an overlap that gives it no other lead.
	Up collide.Vec

	// Bars, which may be nil, reports whether A's centre must not take a straight way out of an overlap.
	Bars func(from, to collide.Vec) bool

	// Unvetted says that the two may have been put through each other, so that their
	// edges must be checked for crossings. What only moves is swept, and cannot cross.
	Unvetted bool

	// Previous are the contacts that the pair had a step ago. Depenetration is
	// that step's too, and is brought up to date.
	Previous      []Point
	Depenetration Depenetration
}

// A Finder holds the scratch for finding contacts. The zero value is ready.
type Finder struct {
	cellsA, cellsB []*contour.Cell
	sieves         [2]contour.Sieve // of A's vertices, and of B's
	points         []Point
	first          int  // of points, the pair's own
	inPowder       bool // the search has gone on to B's powder

	// overlaps are places, in B's frame, where the two are deep inside each other.
	overlaps []collide.Vec
}

// A side is one outline's vertices, seen from the other outline's frame.
type side struct {
	pose            geom.Pose
	pivot, velocity collide.Vec // a point, and how the outline moves there
	spin            float64
	ofB             bool
}

func (s *side) velocityAt(at collide.Vec) collide.Vec {
	return s.velocity.Add(geom.Turning(s.spin, at.Sub(s.pivot)))
}

// aim readies a sieve for the side's vertices.
func (s *side) aim(sieve *contour.Sieve, reach, margin float64) {
	sieve.Pose.Origin, sieve.Pose.Axis = s.pose.Origin, s.pose.Axis
	sieve.Move.Origin, sieve.Move.Axis = s.velocityAt(s.pose.Origin), geom.Turning(s.spin, s.pose.Axis)
	sieve.Reach, sieve.Sweep, sieve.Lowest, sieve.Highest, sieve.Lean, sieve.Turn = reach, false, -deepestContact, margin, coneSlack, 0
}

// AppendPoints appends a pair's contacts, with what they inherit from its previous ones.
func (f *Finder) AppendPoints(dst []Point, p *Pair) []Point {
	f.points, f.first, f.overlaps, f.inPowder = dst, len(dst), f.overlaps[:0], false
	var a, b side // filled in place, as the copy of a struct that has just been written stalls
	a.pose.Origin, a.pose.Axis, a.pivot, a.velocity, a.spin = p.Pose.Origin, p.Pose.Axis, p.Pose.Apply(p.A.Center), p.Velocity, p.Spin
	b.pose.Invert(&p.Pose)
	b.pivot, b.velocity, b.spin, b.ofB = p.A.Center, p.Pose.Unrotate(p.Velocity).Neg(), -p.Spin, true

	speed := geom.Length(p.Velocity)
	if p.A.DiscRadius == 0 {
		speed += float64(math.Abs(p.Spin) * p.A.Radius)
	}
	reach := p.Margin + floats.Min(speed, p.LookAhead)
	a.aim(&f.sieves[0], reach, p.Margin)
	b.aim(&f.sieves[1], reach, p.Margin)
	checkEdges, depth := p.Unvetted, float64(deepEdges)
	if p.Depenetration.Active {
		checkEdges, depth = true, shallowEdges
	}
	onlyMoved := !checkEdges
	meet := func(cellA, cellB *contour.Cell) bool {
		f.sieves[0].Sift(cellA, cellB) // both at once, so that the processor overlaps them
		f.sieves[1].Sift(cellB, cellA)
		f.meet(p, cellA, &a, cellB, &f.sieves[0])
		f.meet(p, cellB, &b, cellA, &f.sieves[1])
		if checkEdges {
			f.overlaps = p.appendEdgeOverlaps(f.overlaps, cellA, &a.pose, &b.pose, cellB, depth)
		}
		return true
	}
	if cellA, cellB := soleCells(p.A, p.B); cellB != nil && !checkEdges {
		meet(cellA, cellB)
	} else {
		f.eachCellPair(p.A, p.B, &a.pose, &b.pose, reach, meet)
	}
	if len(f.overlaps) > 0 || p.Depenetration.Active {
		f.depenetrate(p)
	} else if len(f.points) == f.first {
		p.Depenetration.Relapses = 0
	}
	f.dropFarFaces()
	firm := len(f.points)
	if checkEdges, f.inPowder = false, true; p.Powder != nil {
		f.eachCellPair(p.A, p.Powder, &a.pose, &b.pose, reach, meet)
	}
	inherit(f.points[f.first:], p, onlyMoved, speed)
	allowHeaping(f.points[firm:], p.Previous)
	dst, f.points = f.points, nil
	return dst
}

// soleCells returns the cells of two outlines that have one each and are not discs. Otherwise ofB is nil.
// For those a sieve is quicker than a look at their bounds.
func soleCells(a *contour.Figure, b contour.Outline) (ofA, ofB *contour.Cell) {
	if figure, ok := b.(*contour.Figure); ok && a.Sole() != nil && a.DiscRadius+figure.DiscRadius == 0 {
		return a.Sole(), figure.Sole()
	}
	return nil, nil
}

// eachCellPair visits the cells of a and b that are within reach of each other, while
// visit returns true. It reports whether it got to the end.
func (f *Finder) eachCellPair(a *contour.Figure, b contour.Outline, pose, inverse *geom.Pose, reach float64, visit func(a, b *contour.Cell) bool) bool {
	near := a.Bounds
	if figure, ok := b.(*contour.Figure); ok {
		near = inverse.Bounds(geom.Grow(figure.Bounds, reach))
	}
	f.cellsA = a.AppendCells(f.cellsA[:0], near)
	for _, cellA := range f.cellsA {
		f.cellsB = b.AppendCells(f.cellsB[:0], geom.Grow(pose.Bounds(cellA.Bounds), reach))
		for _, cellB := range f.cellsB {
			if !visit(cellA, cellB) {
				return false
			}
		}
	}
	return true
}

// meet adds the contacts of one cell's vertices with another cell.
func (f *Finder) meet(p *Pair, from *contour.Cell, s *side, to *contour.Cell, sieve *contour.Sieve) {
	if to.Radius > 0 {
		if from.Radius == 0 || !s.ofB { // two discs have one contact, not one each
			f.meetDisc(p, from, s, to)
		}
		return
	}
	reach := sieve.Reach
	area := geom.Grow(to.Bounds, reach+from.Radius)
	for i, edges := range sieve.Vertices() {
		v := &from.Vertices[i]
		if edges == 0 && !to.Solid(s.pose.Apply(v.Probe)) { // so it is not buried either
			continue
		}
		at := s.pose.Apply(v.At)
		if at.X < area.Min.X || at.X > area.Max.X || at.Y < area.Min.Y || at.Y > area.Max.Y {
			continue
		}
		if f.meetEdges(p, v, at, from.Radius, s, to, edges, reach) || !isBuried(v, from.Radius, &s.pose, to) {
			continue
		}
		if at = s.pose.Apply(v.Probe); s.ofB {
			at = v.Probe
		}
		f.overlaps = append(f.overlaps, at)
	}
}

// meetEdges adds the contacts of a vertex with some of a cell's edges, and reports whether it has any.
func (f *Finder) meetEdges(p *Pair, v *contour.Vertex, at collide.Vec, radius float64, s *side, to *contour.Cell, edges contour.EdgeSet, reach float64) (met bool) {
	nearest := -deepestContact
	if radius > 0 {
		nearest = 0 // the centre must be in front
	}
	middle, half := float64((reach+radius+nearest)*0.5), float64((reach+radius-nearest)*0.5)
	for e := range to.Among(edges) {
		height := e.Normal.Dot(at) - e.Offset
		if math.Abs(height-middle) > half {
			continue
		}
		c := cornerOf(v, &s.pose)
		if !c.faces(e.Normal) {
			continue
		}
		separation, velocity := height-radius, s.velocityAt(at)
		closing := -e.Normal.Dot(velocity)
		if separation > p.Margin+floats.Max(closing, 0) {
			continue
		}
		// If it will touch in this step, what counts is where. It may also come in
		// round the edge's end, already under the surface.
		along, sliding := e.Normal.Cross(at), e.Normal.Cross(velocity)
		alongAt := func(depth float64) float64 {
			if gap := separation + depth; gap > 0 && closing > gap {
				return along + float64(sliding*(gap/closing))
			}
			return along
		}
		if c.over(e, alongAt(0)) || c.over(e, alongAt(SweepDepth)) {
			point := f.draft(p, s, at.Sub(e.Normal.Scale(radius)), e.Normal, separation)
			if radius > 0 || separation >= -surelyTouching || f.admitsDeep(point, p, at, &c, e, to) {
				f.add(point)
				met = true
			}
		}
	}
	return met
}

// admitsDeep reports whether a vertex that is well behind an edge of a cell has a contact with it.
func (f *Finder) admitsDeep(point *Point, p *Pair, vertex collide.Vec, c *corner, e *contour.Edge, in *contour.Cell) bool {
	if !plausible(point, p) && (f.inPowder || !isChipAcross(point, p, vertex, e)) {
		return false
	}
	return continues(point, p.Previous, sameCorner) || !c.isBesideFlank(vertex, -point.Separation, e, in)
}

// meetDisc adds the contacts of a cell's vertices with a disc.
func (f *Finder) meetDisc(p *Pair, from *contour.Cell, s *side, disc *contour.Cell) {
	inverse := s.pose.Inverse()
	center := disc.Vertices[0].At
	velocity := s.velocityAt(center)
	seen := inverse.Apply(center)
	for i := range from.Vertices {
		v := &from.Vertices[i]
		gap := seen.Sub(v.At)
		distance := geom.Length(gap)
		toward := inverse.Rotate(p.Up)
		if distance > 0 {
			toward = gap.Scale(1 / distance)
		}
		normal := s.pose.Rotate(toward).Neg()
		separation := distance - disc.Radius - from.Radius
		if separation > p.Margin+min(max(-normal.Dot(velocity), 0), p.LookAhead) || !meetsDisc(v, toward) {
			continue
		}
		// A disc that will pass by must not be stopped by the plane of the contact.
		miss := normal.Cross(velocity) / max(geom.Length(velocity), 1e-9)
		if separation <= p.Margin || float64(math.Abs(miss)*distance) < disc.Radius+from.Radius {
			f.add(f.draft(p, s, center.Add(normal.Scale(disc.Radius+separation)), normal, separation))
		}
	}
}

// draft makes a contact from a place on s, and a normal that points at s, both in the frame
// that s is seen from. It lies just beyond the end of f.points, so that it need not be copied there.
func (f *Finder) draft(p *Pair, s *side, at, normal collide.Vec, separation float64) *Point {
	room.Reserve(&f.points, 1)
	point, opposite := &f.points[:len(f.points)+1][len(f.points)], at.Sub(normal.Scale(separation))
	*point = Point{}
	if point.Separation, point.EdgeOfA = separation, s.ofB; s.ofB {
		point.OnA, point.OnB, point.Normal = opposite, p.Pose.Apply(at), p.Pose.Rotate(normal).Neg()
	} else {
		point.OnA, point.OnB, point.Normal = p.Pose.ToLocal(at), opposite, normal
	}
	return point
}

// add keeps the latest draft, or the deeper of it and a point that is much the same.
func (f *Finder) add(point *Point) {
	const (
		samePlace  = 0.9
		sameNormal = 0.98
		recent     = 32 // duplicates come from the same cell or the one before
	)
	own := f.points[max(f.first, len(f.points)-recent):]
	for i := range own {
		if q := &own[i]; geom.DistanceSquared(q.OnB, point.OnB) < samePlace*samePlace && q.Normal.Dot(point.Normal) > sameNormal && !areBase(q, point) {
			if point.Separation < q.Separation {
				*q = *point
			}
			return
		}
	}
	f.points = f.points[:len(f.points)+1]
}

// areBase reports whether two points are the ends of a short face that lies flat on an edge. With
// only one of them at a time, a body would rock from one to the other for ever.
func areBase(p, q *Point) bool {
	const shortest, steepest = 0.25, 0.1
	length, rise := geom.DistanceSquared(p.OnB, q.OnB), p.Separation-q.Separation
	return length > shortest*shortest && float64(rise*rise) < float64(steepest*steepest*length)
}
