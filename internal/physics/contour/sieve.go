package contour

import (
	"iter"
	"math"
	"math/bits"

	"github.com/crater2d/crater/internal/base/geom"
)

// An edge counts for up to shortestOverhang beyond its ends. At a hollow, it counts for
// more by the turn, up to LongestOverhang.
const (
	shortestOverhang = 0.25
	LongestOverhang  = 3
)

// A Sieve rules out most of the vertices of one cell that cannot meet another, and most of the edges that the rest
// cannot meet. It works in float32, with room for rounding, and without SIMD it rules out nothing. So
// exact tests must follow, and then it changes no result.
type Sieve struct {
	// Pose places the vertices in the edges' frame, and Move maps each to its move there.
	Pose, Move geom.Pose

	// A vertex passes if it starts within Reach of the bounds of the edges' cell, and either
	// some edge passes or its probe is in a solid pixel.
	Reach float64

	// In a sweep any part of its move may be within Reach instead, and its probe does not count.
	Sweep bool

	// An edge passes if the vertex's move comes over it, at a height between Lowest and Highest. Also,
	// the vertex's own edges must lean towards it by a sine of at most Lean, at some pose whose axis is within Turn of that of Pose.
	Lowest, Highest, Lean, Turn float64

	vertices int
	passed   uint64 // in each word's worth
	query    sieveQuery
	edges    [mostSifted]EdgeSet
	placed   placedVertices //nolint:unused // the assembly's scratch
}

// An EdgeSet has bit k for a cell's edges number k, k + 32 and so on.
type EdgeSet uint32

const mostSifted = 64 // vertices

// A sieveQuery is a Sieve's fields as the assembly takes them.
type sieveQuery struct {
	axisX, axisY, originX, originY                 float32
	halfAxisX, halfAxisY, halfOriginX, halfOriginY float32 // of half the move
	areaX, areaY                                   float32 // half the size of the cell's bounds, with Reach
	height, halfHeight                             float32 // the middle of Lowest and Highest, and half the way between
	leanSin, leanCos, turn                         float32
	sweep                                          int32 // all ones if so
}

// placedVertices are in the edges' frame.
//
//nolint:unused // the assembly uses the fields
type placedVertices struct {
	x, y, halfX, halfY [mostSifted]float32 // the middle of the move, and half of it

	// The least cosine of inwards with the normal of an edge that it can meet.
	inwardsX, inwardsY, leastCos [mostSifted]float32
}

// Room for rounding, while no length is over longestSifted.
const (
	lengthSlack   = 1.0 / 32
	cosineSlack   = 1.0 / 4096
	longestSifted = 2048
)

// Sift finds which edges of one cell each vertex of another may meet.
func (s *Sieve) Sift(from, to *Cell) {
	if s.vertices = len(from.Vertices); s.vertices == 0 {
		return
	}
	if len(from.packed) == 0 || len(to.packed) == 0 {
		s.passAll()
		return
	}
	origin, move := s.Pose.Apply(from.extent.middle).Sub(to.extent.middle), s.Move.Apply(from.extent.middle)
	longest := origin.Dot(origin) + move.Dot(move) + float64(s.Move.Axis.Dot(s.Move.Axis)*WindowSize*WindowSize) + float64(s.Lowest*s.Lowest)
	if !(longest < longestSifted*longestSifted) {
		s.passAll()
		return
	}
	q, reach := &s.query, float32(s.Reach)
	q.axisX, q.axisY, q.originX, q.originY = float32(s.Pose.Axis.X), float32(s.Pose.Axis.Y), float32(origin.X), float32(origin.Y)
	q.halfAxisX, q.halfAxisY, q.halfOriginX, q.halfOriginY = float32(s.Move.Axis.X/2), float32(s.Move.Axis.Y/2), float32(move.X/2), float32(move.Y/2)
	q.areaX, q.areaY = to.extent.halfX+reach, to.extent.halfY+reach
	q.height, q.halfHeight = float32((s.Highest+s.Lowest)/2), float32(float64((s.Highest-s.Lowest)/2)+lengthSlack)
	q.leanSin, q.leanCos, q.turn = float32(s.Lean), float32(math.Sqrt(1-float64(s.Lean*s.Lean))), float32(s.Turn+cosineSlack)
	if q.sweep = 0; s.Sweep {
		q.sweep = -1
	}
	s.passed = math.MaxUint64 >> ((mostSifted - s.vertices) & 63)
	sift(s, from, to)
}

func (s *Sieve) passAll() {
	s.passed = math.MaxUint64
	for i := range min(s.vertices, mostSifted) {
		s.edges[i] = math.MaxUint32
	}
}

// Vertices yields, in order, the index of each vertex that has passed, and the edges that it may meet.
func (s *Sieve) Vertices() iter.Seq2[int, EdgeSet] {
	return func(yield func(int, EdgeSet) bool) {
		for base := 0; base < s.vertices; base += mostSifted {
			for left := s.passed; left != 0; left &= left - 1 {
				i := bits.TrailingZeros64(left)
				if base+i >= s.vertices || !yield(base+i, s.edges[i]) {
					return
				}
			}
		}
	}
}

// Among yields, in order, a set of the cell's edges.
func (c *Cell) Among(set EdgeSet) iter.Seq[*Edge] {
	return func(yield func(*Edge) bool) {
		for base := 0; base < len(c.Edges); base += 32 {
			for left := uint32(set); left != 0; left &= left - 1 {
				i := base + bits.TrailingZeros32(left)
				if i >= len(c.Edges) || !yield(&c.Edges[i]) {
					return
				}
			}
		}
	}
}
