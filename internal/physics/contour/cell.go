package contour

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/pixel/grid"
)

const (
	// cellSize leaves a margin in a window, so that a cell's lines are fitted
	// to the pixels on both sides of its border.
	cellShift  = 5
	cellSize   = 1 << cellShift
	cellMargin = (WindowSize - cellSize) / 2

	// cellOverlap is how far edges run into the next cell, so that none has a gap.
	cellOverlap = 0.25

	// A probe lies this far behind its vertex, and this far from any air.
	probeDepth     = 2.5
	probeClearance = 1.5
)

// ownSquare is a cell's part of its window.
var ownSquare = image.Rect(cellMargin, cellMargin, cellMargin+cellSize, cellMargin+cellSize)

// windowOf returns the pixels from which the cell at a place is fitted.
func windowOf(x, y int) image.Rectangle {
	return image.Rect(x*cellSize, y*cellSize, (x+1)*cellSize, (y+1)*cellSize).Inset(-cellMargin)
}

// An Outline is solid pixels and their fitted edges, in a frame of their own.
type Outline interface {
	// AppendCells appends, in a fixed order, the cells whose Bounds touch a box.
	AppendCells(dst []*Cell, near collide.Box) []*Cell

	// Solid reports whether a point lies in a solid pixel.
	Solid(p collide.Vec) bool
}

// A Cell is the part of an outline in one square, or all of a small one.
type Cell struct {
	Bounds   collide.Box // of its pixels, edges and vertices
	Edges    []Edge
	Vertices []Vertex

	// Radius, unless it is 0, makes the cell a disc about its only vertex.
	Radius float64

	corner collide.Vec // of rows
	rows   []uint64

	// See packed.go.
	packed []float32
	extent extent
}

// An Edge is the points p with Normal·p = Offset and Tangent()·p from Low to High.
type Edge struct {
	Normal            collide.Vec // outwards
	Offset, Low, High float64

	// LowTurn and HighTurn are tan(θ/2) for the turn θ to the edge at each end:
	// positive at a convex corner, and 0 where the edge goes on in the next cell.
	LowTurn, HighTurn float64
}

// Tangent returns the direction in which e runs.
func (e *Edge) Tangent() collide.Vec { return collide.Vec{X: -e.Normal.Y, Y: e.Normal.X} }

// At returns the point of e's line at a distance along its tangent.
func (e *Edge) At(along float64) collide.Vec {
	return e.Normal.Scale(e.Offset).Add(e.Tangent().Scale(along))
}

// A Vertex is a convex corner. Concave ones are left out, as nothing can touch them first.
type Vertex struct {
	At      collide.Vec
	In, Out collide.Vec // unit vectors from At along its two edges

	// Probe is a point well inside the solid behind the vertex. Where the solid is
	// too thin to have one, it is At.
	Probe collide.Vec
}

// Solid reports whether p lies in a solid pixel that c knows of.
func (c *Cell) Solid(p collide.Vec) bool {
	// Whether the point is in the window at all is hard to predict, so nothing branches on it.
	// The offset makes the conversion round down.
	x, y := int64(p.X-c.corner.X+WindowSize)-WindowSize, int64(p.Y-c.corner.Y+WindowSize)-WindowSize
	inside := (y - int64(len(c.rows))) &^ y >> 63
	return len(c.rows) > 0 && c.rows[y&inside]>>uint64(x)&uint64(inside)&1 != 0
}

// fit makes c the outline of the part of w in own. corner is where w's top left lies.
func (f *Fitter) fit(c *Cell, w *Window, own image.Rectangle, corner collide.Vec) {
	*c = Cell{Edges: c.Edges[:0], Vertices: c.Vertices[:0], packed: c.packed[:0], corner: corner, rows: append(c.rows[:0], w[:min(own.Max.Y+2, WindowSize)]...)}
	c.Bounds = collide.Box{Min: collide.Vec{X: math.Inf(1), Y: math.Inf(1)}, Max: collide.Vec{X: math.Inf(-1), Y: math.Inf(-1)}}
	if extent := extentIn(w, own); !extent.Empty() {
		c.Bounds = collide.BoxFromRect(extent).Translate(corner)
	}
	// A fitted line strays from its pixels, perhaps into a cell that has none.
	near, clip := own.Inset(-2), geom.Grow(collide.BoxFromRect(own), cellOverlap)
	if extentIn(w, near).Empty() || w.fills(near) {
		return
	}
	f.traced = traceRings(w, f.traced, func(ring []arm) {
		if passesThrough(ring, near) {
			c.addPolygon(f.fitRing(ring), w, clip)
		}
	})
	c.pack()
}

func passesThrough(ring []arm, r image.Rectangle) bool {
	for _, a := range ring {
		if (image.Rectangle{Min: a.from, Max: a.to()}).Canon().Inset(-1).Overlaps(r) {
			return true
		}
	}
	return false
}

// addPolygon adds what lies in clip of a polygon in w's coordinates.
func (c *Cell) addPolygon(polygon []collide.Vec, w *Window, clip collide.Box) {
	// An edge that runs this far past the clip is straight in the next cell too.
	const straightOn = cellMargin - 2

	n := len(polygon)
	direction := func(i int) collide.Vec { return polygon[(i+1)%n].Sub(polygon[i%n]).Unit() }
	for i, from := range polygon {
		to := polygon[(i+1)%n]
		if max(from.X, to.X) < clip.Min.X || min(from.X, to.X) > clip.Max.X || max(from.Y, to.Y) < clip.Min.Y || min(from.Y, to.Y) > clip.Max.Y {
			continue
		}
		before, along, after := direction(i+n-1), direction(i), direction(i+1)
		length := to.Sub(from).Dot(along)
		if enter, leave := clipSegment(from, along, length, clip); enter < leave {
			start, end := from.Add(along.Scale(enter)), from.Add(along.Scale(leave))
			e := Edge{Normal: collide.Vec{X: along.Y, Y: -along.X}}
			e.Offset = e.Normal.Dot(start.Add(c.corner))
			e.Low, e.High = along.Dot(start.Add(c.corner)), along.Dot(end.Add(c.corner))

			// Two cells may each place a bend just inside the other, so an edge
			// that is cut near its end gets a vertex at the cut.
			switch {
			case enter == 0:
				e.LowTurn = halfTangent(before, along)
				if e.LowTurn > 0 {
					c.addVertex(start, before, along, w)
				}
			case enter < straightOn:
				c.addVertex(start, along, along, w)
			}
			switch {
			case leave == length:
				e.HighTurn = halfTangent(along, after)
			case length-leave < straightOn:
				c.addVertex(end, along, along, w)
			}
			c.Edges = append(c.Edges, e)
			c.include(start.Add(c.corner))
			c.include(end.Add(c.corner))
		}
	}
}

func (c *Cell) include(p collide.Vec) {
	b := &c.Bounds
	b.Min.X, b.Min.Y, b.Max.X, b.Max.Y = min(b.Min.X, p.X), min(b.Min.Y, p.Y), max(b.Max.X, p.X), max(b.Max.Y, p.Y)
}

func (c *Cell) addVertex(at, before, after collide.Vec, w *Window) {
	mean := before.Add(after).Unit()
	probe := at.Add(collide.Vec{X: -mean.Y, Y: mean.X}.Scale(probeDepth))
	if !w.fills(geom.Grow(collide.Box{Min: probe, Max: probe}, probeClearance).Rect()) {
		probe = at
	}
	c.Vertices = append(c.Vertices, Vertex{At: at.Add(c.corner), In: before.Neg(), Out: after, Probe: probe.Add(c.corner)})
}

// fills reports whether all the pixels of r are solid.
func (w *Window) fills(r image.Rectangle) bool {
	if !r.In(image.Rect(0, 0, WindowSize, WindowSize)) {
		return false
	}
	columns := grid.Span(r.Min.X, r.Max.X)
	for _, row := range w[r.Min.Y:r.Max.Y] {
		if row&columns != columns {
			return false
		}
	}
	return true
}

// halfTangent returns tan(θ/2) for the turn between two unit vectors, kept finite.
func halfTangent(before, after collide.Vec) float64 {
	return before.Cross(after) / max(1+before.Dot(after), 0.05)
}

// clipSegment returns the distances along a segment between which it is in a
// box, by the method of Liang and Barsky. It misses unless enter < leave.
func clipSegment(from, along collide.Vec, length float64, box collide.Box) (enter, leave float64) {
	leave = length
	for _, axis := range [2][4]float64{{from.X, along.X, box.Min.X, box.Max.X}, {from.Y, along.Y, box.Min.Y, box.Max.Y}} {
		at, rate, low, high := axis[0], axis[1], axis[2], axis[3]
		if rate == 0 {
			if at < low || at > high {
				return 0, 0
			}
			continue
		}
		a, b := (low-at)/rate, (high-at)/rate
		enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
	}
	return enter, leave
}

// Touches reports whether the cell's bounds and a box share a point.
func (c *Cell) Touches(b collide.Box) bool {
	return b.Min.X <= c.Bounds.Max.X && c.Bounds.Min.X <= b.Max.X && b.Min.Y <= c.Bounds.Max.Y && c.Bounds.Min.Y <= b.Max.Y
}
