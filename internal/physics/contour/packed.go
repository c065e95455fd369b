package contour

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
)

// A cell's packed form is what a [Sieve] reads: a vertexGroup for every eight vertices, and then an
// edgeGroup for every sixteen edges. Both are measured from the middle of its bounds.

const (
	sieveLanes   = 8
	edgeLanes    = 2 * sieveLanes
	vertexFloats = int(unsafe.Sizeof(vertexGroup{}) / 4)
	edgeFloats   = int(unsafe.Sizeof(edgeGroup{}) / 4)
)

//nolint:unused // the assembly reads the fields
type vertexGroup struct {
	x, y, probeX, probeY [sieveLanes]float32

	// The direction midway between a vertex's edges, and the cosine and sine of its angle to them.
	inwardsX, inwardsY, cos, sin [sieveLanes]float32
}

//nolint:unused // the assembly reads the fields
type edgeGroup struct {
	normalX, normalY, offset [edgeLanes]float32
	middle, half             [edgeLanes]float32 // along its tangent
}

// An extent is what a sieve knows of a cell as a whole.
type extent struct {
	middle       collide.Vec // of its bounds
	halfX, halfY float32     // of their size, with room for rounding
	octagon      [4]interval // round its solid pixels: in x, y, x + y and x − y
	firstEdge    int32       // where its edgeGroups start, in floats
}

type interval struct{ middle, half float32 }

// pack fills c.packed and c.extent.
func (c *Cell) pack() {
	if !canSift || len(c.Vertices) > mostSifted || !c.Bounds.Valid() {
		return
	}
	middle, half := c.Bounds.Min.Add(c.Bounds.Max).Scale(0.5), c.Bounds.Size().Scale(0.5)
	firstEdge := (len(c.Vertices) + sieveLanes - 1) / sieveLanes * vertexFloats
	size := firstEdge + max((len(c.Edges)+edgeLanes-1)/edgeLanes, 1)*edgeFloats
	c.extent = extent{middle, float32(half.X + lengthSlack), float32(half.Y + lengthSlack), c.octagon(middle), int32(firstEdge)}
	c.packed = slices.Grow(c.packed[:0], size)[:size]
	clear(c.packed)
	packVertices(c.packed[:firstEdge], c.Vertices, middle)
	packEdges(c.packed[firstEdge:], c.Edges, middle)
}

func packVertices(groups []float32, vertices []Vertex, middle collide.Vec) {
	const needle = 0.1 // edges closer than this give no direction
	for i := range vertices {
		v := &vertices[i]
		at, probe, across := v.At.Sub(middle), v.Probe.Sub(middle), v.Out.Sub(v.In)
		inwards, cos, sin := collide.Vec{}, 1.0, 0.0
		if width := geom.Length(across); width > needle {
			inwards = geom.Perpendicular(across).Scale(1 / width)
			cos, sin = inwards.Dot(v.Out), width/2
		}
		for k, value := range [...]float64{at.X, at.Y, probe.X, probe.Y, inwards.X, inwards.Y, cos, sin} {
			groups[i/sieveLanes*vertexFloats+k*sieveLanes+i%sieveLanes] = float32(value)
		}
	}
}

func packEdges(groups []float32, edges []Edge, middle collide.Vec) {
	overhang := func(turn float64) float64 {
		return shortestOverhang + lengthSlack + min(max(-turn, 0), LongestOverhang)
	}
	for i := range len(groups) / edgeFloats * edgeLanes {
		fields := [...]float64{0, 0, 0, 0, -1} // in a spare lane, nothing is over an edge of negative length
		if i < len(edges) {
			e := &edges[i]
			low, high := e.Low-overhang(e.LowTurn), e.High+overhang(e.HighTurn)
			fields = [...]float64{e.Normal.X, e.Normal.Y, e.Offset - e.Normal.Dot(middle), float64((low+high)/2) - e.Normal.Cross(middle), (high - low) / 2}
		}
		for k, value := range fields {
			groups[i/edgeLanes*edgeFloats+k*edgeLanes+i%edgeLanes] = float32(value)
		}
	}
}

// octagon measures the solid pixels from a point.
func (c *Cell) octagon(from collide.Vec) [4]interval {
	const far = 4 * WindowSize
	top, bottom, columns, lowSum, highSum, lowDifference, highDifference := far, -far, uint64(0), far, -far, far, -far
	for y, row := range c.rows {
		if row != 0 {
			left, right := bits.TrailingZeros64(row), bits.Len64(row)
			top, bottom, columns = min(top, y), y+1, columns|row
			lowSum, highSum = min(lowSum, left+y), max(highSum, right+y+1)
			lowDifference, highDifference = min(lowDifference, left-y-1), max(highDifference, right-y)
		}
	}
	between := func(low, high int, shift float64) interval {
		return interval{float32(float64(float64(low+high)/2) + shift), float32(float64(float64(high-low)/2) + 2*lengthSlack)}
	}
	shift := c.corner.Sub(from)
	return [4]interval{
		between(bits.TrailingZeros64(columns), bits.Len64(columns), shift.X), between(top, bottom, shift.Y),
		between(lowSum, highSum, shift.X+shift.Y), between(lowDifference, highDifference, shift.X-shift.Y),
	}
}
