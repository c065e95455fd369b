package contact

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/contour"
)

// A slice is part of a step, as one outline sees the other move.
type slice struct {
	start, end geom.Pose
	depth      float64
	first      bool
}

func (f *Finder) sweepSlice(s *Sweep, ofA *slice) float64 {
	ofB := slice{depth: ofA.depth, first: ofA.first}
	ofB.start.Invert(&ofA.start)
	ofB.end.Invert(&ofA.end)
	ofA.aim(&f.sieves[0])
	ofB.aim(&f.sieves[1])
	sweepCells := func(a, b *contour.Cell) float64 {
		f.sieves[0].Sift(a, b)
		f.sieves[1].Sift(b, a)
		return floats.Min(ofA.sweepCell(&f.sieves[0], a, b), ofB.sweepCell(&f.sieves[1], b, a))
	}
	if a, b := soleCells(s.A, s.B); b != nil {
		return sweepCells(a, b)
	}
	time, near := 1.0, s.A.Bounds
	if figure, ok := s.B.(*contour.Figure); ok {
		near = ofB.bounds(figure.Bounds)
	}
	f.cellsA = s.A.AppendCells(f.cellsA[:0], near)
	for _, cellA := range f.cellsA {
		f.cellsB = s.B.AppendCells(f.cellsB[:0], ofA.bounds(cellA.Bounds))
		for _, cellB := range f.cellsB {
			time = min(time, sweepCells(cellA, cellB))
		}
	}
	return time
}

func (s *slice) bounds(b collide.Box) collide.Box { return s.start.Bounds(b).Union(s.end.Bounds(b)) }

// aim readies a sieve for the slice.
func (s *slice) aim(sieve *contour.Sieve) {
	sieve.Pose.Origin, sieve.Pose.Axis = s.start.Origin, s.start.Axis
	sieve.Move.Origin, sieve.Move.Axis = s.end.Origin.Sub(s.start.Origin), s.end.Axis.Sub(s.start.Axis)
	sieve.Reach, sieve.Sweep, sieve.Lowest, sieve.Highest, sieve.Lean = 0, true, -s.depth-seamStep, -s.depth, coneSlack
	sieve.Turn = math.Abs(sieve.Move.Axis.X) + math.Abs(sieve.Move.Axis.Y)
}

// sweepCell casts the vertices of one cell, which have been sifted, against another.
func (s *slice) sweepCell(sieve *contour.Sieve, from, to *contour.Cell) float64 {
	if to.Radius > 0 {
		return s.sweepAtDisc(from, to)
	}
	time := 1.0
	for i, edges := range sieve.Vertices() {
		v := &from.Vertices[i]
		at := s.start.Apply(v.At)
		delta := s.end.Apply(v.At).Sub(at)
		if !to.Touches(geom.Grow(geom.Stretch(collide.Box{Min: at, Max: at}, delta), from.Radius)) {
			continue
		}
		for e := range to.Among(edges) {
			p := path{height: e.Normal.Dot(at) - e.Offset - from.Radius, closing: -e.Normal.Dot(delta)}
			if float64((p.height+s.depth+seamStep)*(p.height-p.closing+s.depth)) > 0 { // one predictable test rejects most
				continue
			}
			if p.height-p.closing >= -s.depth || p.height < -s.depth-seamStep || p.closing <= 0 {
				continue
			}
			p.along, p.sliding = e.Normal.Cross(at), e.Normal.Cross(delta)
			for _, c := range [2]corner{cornerOf(v, &s.start), cornerOf(v, &s.end)} {
				if c.faces(e.Normal) {
					time = min(time, s.stopAtEdge(&p, &c, e))
				}
			}
		}
	}
	return time
}

// A path is a vertex's move over a slice, measured from an edge's line.
type path struct{ height, closing, along, sliding float64 }

func (p *path) timeAtDepth(depth float64) float64 { return max(p.height+depth, 0) / p.closing }
func (p *path) alongAt(time float64) float64      { return p.along + float64(p.sliding*time) }

// seamStep is the most by which the edges of two cells differ where they meet.
const seamStep = 0.4

// stopAtEdge returns when to stop a vertex that would end too far behind an edge's line, or 1.
func (s *slice) stopAtEdge(p *path, c *corner, e *contour.Edge) float64 {
	if p.height >= -s.deepestStart() {
		if stop := p.timeAtDepth(s.stopDepth(p.height)); c.over(e, p.alongAt(stop)) {
			return stop
		}
		if c.over(e, p.alongAt(p.timeAtDepth(s.depth))) {
			return p.timeAtDepth(s.depth - Creep/4) // it came in round a corner
		}
	}
	// It may also come over the edge's end when it is already too deep, past a seam.
	entry := (e.Low - p.along) / p.sliding
	if p.sliding < 0 {
		entry = (e.High - p.along) / p.sliding
	}
	if s.first && c.over(e, p.along) {
		return 1
	}
	depth := float64(p.closing*max(entry, 0)) - p.height
	if sunk := p.timeAtDepth(depth + Creep); depth >= s.deepestStart() && depth <= s.depth+seamStep && sunk < 1 && c.over(e, p.alongAt(sunk)) {
		return p.timeAtDepth(depth + Creep/2)
	}
	return 1
}

// deepestStart is how deep a vertex may start, and still be stopped. One that
// begins the step all but at the depth allowed has been stopped before, and yet
// has no contact. It is let go, or its body would hang.
func (s *slice) deepestStart() float64 {
	if s.first {
		return s.depth - Creep/3
	}
	return s.depth
}

// clearance is the least height from which a vertex is stopped at the surface.
const clearance = 0.05

// stopDepth returns how deep to let a vertex go that starts at a height. One that
// is already at the surface goes a little further, so that every step makes progress.
func (s *slice) stopDepth(height float64) float64 {
	const progress = 0.15
	if height > clearance {
		return 0
	}
	return min(progress-height, s.depth-Creep/4)
}

func (s *slice) sweepAtDisc(from, disc *contour.Cell) float64 {
	time, radius := 1.0, from.Radius+disc.Radius
	// The disc's centre takes the straighter path, as the disc may spin fast.
	start, end := s.start.Inverse(), s.end.Inverse()
	at := start.Apply(disc.Vertices[0].At)
	delta := end.Apply(disc.Vertices[0].At).Sub(at)
	for i := range from.Vertices {
		offset := at.Sub(from.Vertices[i].At)
		if enterCircle(offset, delta, radius-s.depth) >= 1 {
			continue
		}
		if height := geom.Length(offset) - radius; height >= -s.deepestStart() {
			time = min(time, enterCircle(offset, delta, radius-s.stopDepth(height)))
		}
	}
	return time
}

// enterCircle returns when a point that moves by delta enters a circle about the
// origin. It is at least 1 if that is not in this move, or the point starts inside.
func enterCircle(from, delta collide.Vec, radius float64) float64 {
	outside, closing := from.Dot(from)-float64(radius*radius), -from.Dot(delta)
	discriminant := float64(closing*closing) - float64(delta.Dot(delta)*outside)
	if outside < 0 || closing <= 0 || discriminant < 0 {
		return 1
	}
	return outside / (closing + math.Sqrt(discriminant))
}
