package contact

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/contour"
)

// A Motion is a frame's move over one step, at a steady speed and spin.
type Motion struct {
	Start Pose
	Delta collide.Vec
	Turn  float64
}

func (m *Motion) at(time float64) Pose {
	pose := Pose{m.Start.Origin.Add(m.Delta.Scale(time)), m.Start.Axis}
	if m.Turn != 0 && time != 0 {
		pose.Axis = collide.NewRotation(float64(m.Turn * time)).Apply(pose.Axis)
	}
	return pose
}

// A Sweep is two outlines that move.
type Sweep struct {
	A                *contour.Figure
	B                contour.Outline
	MotionA, MotionB Motion

	// Depth is how far a vertex may go behind an edge. It must be more than any is now.
	Depth float64
}

// Travel bounds how far any point of A moves, as seen from B.
func (s *Sweep) Travel() float64 {
	offset := s.MotionA.Start.Origin.Sub(s.MotionB.Start.Origin)
	delta := s.MotionA.Delta.Sub(s.MotionB.Delta)
	// B's turn carries its frame past A's origin, along an arc that leaves its tangent.
	turnB := math.Abs(s.MotionB.Turn)
	bend := float64(turnB * (float64(turnB*Length(offset)/2) + Length(delta)))
	return Length(delta.Sub(Turning(s.MotionB.Turn, offset))) + bend + float64(math.Abs(s.MotionA.Turn-s.MotionB.Turn)*s.A.Radius)
}

// TimeOfImpact returns the fraction of the motions at which to stop, so that no
// vertex goes more than Depth behind an edge. It is 1 if none would.
//
// It cuts the step into slices short enough for each vertex's path, seen from the
// other outline, to be nearly straight, and casts those paths against the edges.
func (f *Finder) TimeOfImpact(s *Sweep) float64 {
	slices := s.slices()
	relative := func(time float64) Pose {
		a, b := s.MotionA.at(time), s.MotionB.at(time)
		return a.In(&b)
	}
	start := relative(0)
	for i := range slices {
		end := relative(float64(i+1) / float64(slices))
		if time := f.sweepSlice(s, &start, &end); time < 1 {
			return (float64(i) + time) / float64(slices)
		}
		start = end
	}
	return 1
}

func (s *Sweep) slices() int {
	const (
		chordError = 0.1 // pixels
		widestTurn = 0.2 // radians: under coneSlack, as a corner is judged once a slice
		most       = 256
	)
	// An arc of radius r and angle θ strays r·θ²/8 from its chord, and a move of d
	// seen from a frame that turns by θ strays d·θ/4.
	turn := math.Abs(s.MotionA.Turn) + math.Abs(s.MotionB.Turn)
	radius := s.A.Radius
	if s.MotionB.Turn != 0 {
		radius += Length(s.MotionA.Start.Origin.Sub(s.MotionB.Start.Origin))
	}
	stray := float64(turn * (float64(radius*turn/8) + float64(Length(s.MotionA.Delta.Sub(s.MotionB.Delta))/4)))
	return int(min(max(math.Sqrt(stray/chordError), turn/widestTurn), most)) + 1
}

func (f *Finder) sweepSlice(s *Sweep, start, end *Pose) float64 {
	time := 1.0
	startB, endB := start.Inverse(), end.Inverse()
	near := s.A.Bounds
	if figure, ok := s.B.(*contour.Figure); ok {
		near = startB.Bounds(figure.Bounds).Union(endB.Bounds(figure.Bounds))
	}
	f.cellsA = s.A.AppendCells(f.cellsA[:0], near)
	for _, cellA := range f.cellsA {
		f.cellsB = s.B.AppendCells(f.cellsB[:0], start.Bounds(cellA.Bounds).Union(end.Bounds(cellA.Bounds)))
		for _, cellB := range f.cellsB {
			time = min(time, sweepCell(cellA, start, end, cellB, s.Depth), sweepCell(cellB, &startB, &endB, cellA, s.Depth))
		}
	}
	return time
}

// sweepCell casts the vertices of a cell, which moves from start to end, against another cell.
func sweepCell(from *contour.Cell, start, end *Pose, to *contour.Cell, depth float64) float64 {
	if to.Radius > 0 {
		return sweepAtDisc(from, start, end, to, depth)
	}
	time := 1.0
	for i := range from.Vertices {
		v := &from.Vertices[i]
		at := start.Apply(v.At)
		delta := end.Apply(v.At).Sub(at)
		if !to.Touches(contour.Grow(Stretch(collide.Box{Min: at, Max: at}, delta), from.Radius)) {
			continue
		}
		for j := range to.Edges {
			e := &to.Edges[j]
			height, closing := e.Normal.Dot(at)-e.Offset-from.Radius, -e.Normal.Dot(delta)
			if height < -depth || height-closing >= -depth {
				continue
			}
			touch, sunk := max(height, 0)/closing, (height+depth)/closing
			along, sliding := e.Normal.Cross(at), e.Normal.Cross(delta)
			for _, c := range [2]corner{cornerOf(v, start), cornerOf(v, end)} {
				if c.faces(e.Normal) && (c.over(e, along+float64(sliding*touch)) || c.over(e, along+float64(sliding*sunk))) {
					time = min(time, stopTime(touch, sunk, height))
				}
			}
		}
	}
	return time
}

// stopTime stops a vertex at the surface, or if it is there already, just short
// of the depth allowed. So every step makes progress, and nothing hangs in the air.
func stopTime(touch, sunk, height float64) float64 {
	const clear = 0.05
	if height > clear {
		return touch
	}
	return float64(0.9 * sunk)
}

func sweepAtDisc(from *contour.Cell, start, end *Pose, disc *contour.Cell, depth float64) float64 {
	time, radius := 1.0, from.Radius+disc.Radius
	// The disc's centre takes the straighter path, as the disc may spin fast.
	startDisc, endDisc := start.Inverse(), end.Inverse()
	at := startDisc.Apply(disc.Vertices[0].At)
	delta := endDisc.Apply(disc.Vertices[0].At).Sub(at)
	for i := range from.Vertices {
		offset := at.Sub(from.Vertices[i].At)
		if sunk := enterCircle(offset, delta, radius-depth); sunk < 1 {
			time = min(time, stopTime(enterCircle(offset, delta, radius), sunk, Length(offset)-radius))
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
