package contact

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/contour"
)

// A Motion is the move of a body's centre over one step, at a steady speed and spin.
type Motion struct {
	Start geom.Pose
	Delta collide.Vec
	Turn  float64
}

func (m *Motion) at(time float64) (origin, axis collide.Vec) {
	if axis = m.Start.Axis; m.Turn != 0 && time != 0 {
		axis = m.Start.Rotate(geom.Axis(float64(m.Turn * time)))
	}
	return m.Start.Origin.Add(m.Delta.Scale(time)), axis
}

// SweepDepth is how far a sweep lets a vertex go behind an edge that it is not yet
// in. It is under the thickness of the thinnest wall, a diagonal one.
const SweepDepth = 0.5

// Creep is how much further a sweep lets a vertex go that is already that deep, so
// that nothing hangs. The solver pushes it out faster than this lets it in.
const Creep = 0.04

// A Sweep is two outlines that move.
type Sweep struct {
	A                *contour.Figure
	B                contour.Outline
	MotionA, MotionB Motion
	CenterB          collide.Vec // in B's frame

	// Depth is how far a vertex may go behind an edge. It must be more than any is now.
	Depth float64
}

// Misses reports whether two figures' circles stay apart throughout.
func (s *Sweep) Misses(radiusB float64) bool {
	offset, radius := s.MotionA.Start.Origin.Sub(s.MotionB.Start.Origin), s.A.Radius+radiusB
	delta := s.MotionA.Delta.Sub(s.MotionB.Delta)
	// The nearest that they come is at a time of closing / square, if that is within the step.
	outside, closing, square := offset.Dot(offset)-float64(radius*radius), -offset.Dot(delta), delta.Dot(delta)
	if closing >= square {
		return outside > 0 && outside+square >= float64(2*closing)
	}
	return outside > 0 && float64(closing*math.Abs(closing)) <= float64(square*outside)
}

// Travel bounds how far any point of A moves, as seen from B.
func (s *Sweep) Travel() float64 {
	offset := s.MotionA.Start.Origin.Sub(s.MotionB.Start.Origin)
	delta := s.MotionA.Delta.Sub(s.MotionB.Delta)
	// B's turn carries its frame past A's origin, along an arc that leaves its tangent.
	turnB := math.Abs(s.MotionB.Turn)
	bend := float64(turnB * (float64(turnB*geom.Length(offset)/2) + geom.Length(delta)))
	return geom.Length(delta.Sub(geom.Turning(s.MotionB.Turn, offset))) + bend + float64(math.Abs(s.MotionA.Turn-s.MotionB.Turn)*s.A.Radius)
}

// TimeOfImpact returns the fraction of the motions at which to stop, so that no
// vertex goes more than Depth behind an edge. It is 1 if none would.
//
// It cuts the step into slices short enough for each vertex's path, seen from the
// other outline, to be nearly straight, and casts those paths against the edges.
func (f *Finder) TimeOfImpact(s *Sweep) float64 {
	slices := s.slices()
	part := slice{depth: s.Depth, first: true}
	s.place(&part.start, 0)
	for i := range slices {
		s.place(&part.end, float64(i+1)/float64(slices))
		if time := f.sweepSlice(s, &part); time < 1 {
			return (float64(i) + time) / float64(slices)
		}
		part.start, part.first = part.end, false
	}
	return 1
}

// place sets a pose to that of A's frame in B's, at a time.
func (s *Sweep) place(pose *geom.Pose, time float64) {
	var b geom.Pose
	originA, axisA := s.MotionA.at(time)
	b.Origin, b.Axis = s.MotionB.at(time)
	pose.Origin, pose.Axis = b.ToLocal(originA).Add(s.CenterB), b.Unrotate(axisA)
	pose.Origin = pose.Apply(s.A.Center.Neg())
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
		radius += geom.Length(s.MotionA.Start.Origin.Sub(s.MotionB.Start.Origin))
	}
	stray := float64(turn * (float64(radius*turn/8) + float64(geom.Length(s.MotionA.Delta.Sub(s.MotionB.Delta))/4)))
	if stray < chordError/2 && turn < widestTurn/2 {
		return 1
	}
	return int(min(max(math.Sqrt(stray/chordError), turn/widestTurn), most)) + 1
}
