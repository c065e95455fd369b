package contour

import (
	"iter"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
)

// An edge counts for up to shortestOverhang beyond its ends. At a hollow, it counts for
// more by the turn, up to LongestOverhang.
const (
	shortestOverhang = 0.25
	LongestOverhang  = 3
)

// WholeMove is a sieve's Reach when that is as far as the vertices move.
const WholeMove = -1

// A Sieve rules out most of the edges of one cell that the vertices of another cannot meet, eight
// vertices at a time. It works in float32, with room for rounding, and without SIMD it rules out
// nothing. So exact tests must follow, and then it changes no result.
type Sieve struct {
	// Pose places the vertices in the edges' frame, and Move maps each to its move there.
	Pose, Move geom.Pose

	// A vertex passes if it starts within Reach of the bounds of the edges' cell.
	Reach float64

	// An edge passes if the vertex's move comes over it, at a height between Lowest and Highest. Also,
	// the vertex's own edges must lean towards it by a sine of at most Lean, at some pose whose axis is within Turn of that of Pose.
	Lowest, Highest, Lean, Turn float64

	vertices int
	near     uint64 // those that pass, in each word's worth
	edges    [mostSifted]EdgeSet
	query    sieveQuery
}

// An EdgeSet has bit k for a cell's edges number k, k + 32 and so on.
type EdgeSet uint32

const (
	sieveLanes = 8
	mostSifted = 64 // vertices
)

// A cell's packed form is a vertexGroup for every eight vertices, and then a packedEdge for each edge.
// Both are measured from the middle of its bounds.
//
//nolint:unused // the assembly reads the fields
type vertexGroup struct {
	x, y [sieveLanes]float32

	// The direction midway between a vertex's edges, and the cosine and sine of its angle to them.
	inwardsX, inwardsY, cos, sin [sieveLanes]float32
}

//nolint:unused // the assembly reads the fields
type packedEdge struct {
	normalX, normalY, offset float32
	middle, half             float32 // along its tangent
}

const (
	groupFloats = int(unsafe.Sizeof(vertexGroup{}) / 4)
	edgeFloats  = int(unsafe.Sizeof(packedEdge{}) / 4)
)

// A sieveQuery is a Sieve's fields as the assembly takes them.
type sieveQuery struct {
	axisX, axisY, originX, originY                 float32
	halfAxisX, halfAxisY, halfOriginX, halfOriginY float32 // of half the move
	areaX, areaY                                   float32 // half the size of the cell's bounds, with Reach
	height, halfHeight                             float32 // the middle of Lowest and Highest, and half the way between
	leanSin, leanCos, turn                         float32
}

// Room for rounding, while no length is over longestSifted.
const (
	lengthSlack   = 1.0 / 32
	cosineSlack   = 1.0 / 4096
	longestSifted = 4096
)

func (c *Cell) middle() collide.Vec { return c.Bounds.Min.Add(c.Bounds.Max).Scale(0.5) }

func (c *Cell) groups() int { return (len(c.Vertices) + sieveLanes - 1) / sieveLanes }

// pack fills c.packed.
func (c *Cell) pack() {
	const needle = 0.1 // edges closer than this give no direction
	if !canSift || len(c.Vertices) > mostSifted {
		return
	}
	middle, size := c.middle(), c.groups()*groupFloats
	c.packed = slices.Grow(c.packed[:0], size+len(c.Edges)*edgeFloats)[:size]
	clear(c.packed)
	for i := range c.Vertices {
		v := &c.Vertices[i]
		at, across := v.At.Sub(middle), v.Out.Sub(v.In)
		inwards, cos, sin := collide.Vec{}, 1.0, 0.0
		if width := geom.Length(across); width > needle {
			inwards = geom.Perpendicular(across).Scale(1 / width)
			cos, sin = inwards.Dot(v.Out), width/2
		}
		for k, value := range [...]float64{at.X, at.Y, inwards.X, inwards.Y, cos, sin} {
			c.packed[i/sieveLanes*groupFloats+k*sieveLanes+i%sieveLanes] = float32(value)
		}
	}
	overhang := func(turn float64) float64 {
		return shortestOverhang + lengthSlack + min(max(-turn, 0), LongestOverhang)
	}
	for i := range c.Edges {
		e := &c.Edges[i]
		low, high := e.Low-overhang(e.LowTurn), e.High+overhang(e.HighTurn)
		c.packed = append(c.packed, float32(e.Normal.X), float32(e.Normal.Y), float32(e.Offset-e.Normal.Dot(middle)),
			float32(float64((low+high)/2)-e.Normal.Cross(middle)), float32((high-low)/2))
	}
}

// Sift finds which edges of one cell each vertex of another may meet.
func (s *Sieve) Sift(from, to *Cell) {
	if s.vertices = len(from.Vertices); s.vertices == 0 {
		s.near = 0
		return
	}
	center, fromHalf, toHalf := from.middle(), from.Bounds.Size().Scale(0.5), to.Bounds.Size().Scale(0.5)
	origin, move := s.Pose.Apply(center).Sub(to.middle()), s.Move.Apply(center)
	travel := math.Abs(move.X) + math.Abs(move.Y) + float64((math.Abs(s.Move.Axis.X)+math.Abs(s.Move.Axis.Y))*(fromHalf.X+fromHalf.Y+1))
	unpacked := len(from.packed) == 0 || len(to.packed) == 0 && len(to.Edges) > 0
	if unpacked || !(math.Abs(origin.X)+math.Abs(origin.Y)+travel+math.Abs(s.Lowest) < longestSifted) {
		s.passAll()
		return
	}
	reach := s.Reach
	if reach == WholeMove {
		reach = travel
	}
	q := &s.query
	q.axisX, q.axisY, q.originX, q.originY = float32(s.Pose.Axis.X), float32(s.Pose.Axis.Y), float32(origin.X), float32(origin.Y)
	q.halfAxisX, q.halfAxisY, q.halfOriginX, q.halfOriginY = float32(s.Move.Axis.X/2), float32(s.Move.Axis.Y/2), float32(move.X/2), float32(move.Y/2)
	q.areaX, q.areaY = float32(toHalf.X+reach+lengthSlack), float32(toHalf.Y+reach+lengthSlack)
	q.height, q.halfHeight = float32((s.Highest+s.Lowest)/2), float32(float64((s.Highest-s.Lowest)/2)+lengthSlack)
	q.leanSin, q.leanCos, q.turn = float32(s.Lean), float32(math.Sqrt(1-float64(s.Lean*s.Lean))), float32(s.Turn+cosineSlack)
	near := sift(q, from.packed[:from.groups()*groupFloats], to.packed[to.groups()*groupFloats:], &s.edges)
	s.near = near & (math.MaxUint64 >> (mostSifted - s.vertices))
}

func (s *Sieve) passAll() {
	s.near = math.MaxUint64
	for i := range min(s.vertices, mostSifted) {
		s.edges[i] = math.MaxUint32
	}
}

// Vertices yields, in order, the index of each vertex that has passed, and the edges that it may meet.
func (s *Sieve) Vertices() iter.Seq2[int, EdgeSet] {
	return func(yield func(int, EdgeSet) bool) {
		for base := 0; base < s.vertices; base += mostSifted {
			for left := s.near; left != 0; left &= left - 1 {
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
