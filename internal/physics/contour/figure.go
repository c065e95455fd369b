package contour

import (
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A Sprite is the pixels of a body. Its bounds are their extent, and it never changes.
type Sprite interface {
	Pixels
	Area() int

	// Mask returns them all, which may cost by their bounds.
	Mask() *grid.Grid
}

// A Figure is the outline of a body, in the coordinates of its pixels. It follows from
// those alone and never changes, so any goroutine may read it.
type Figure struct {
	Bounds collide.Box

	// Center is the point that the body turns about, and Radius the distance of its furthest point from that.
	Center collide.Vec
	Radius float64

	// Middle is that of Bounds, measured from Center, and Half is half their size.
	Middle, Half collide.Vec

	// DiscRadius is 0 unless the pixels are a disc. Any polygon loses speed at
	// each corner as it rolls, so a disc is kept as a true circle.
	DiscRadius float64

	// Cells counts the cells that hold some of it.
	Cells int

	// A figure that is a disc or fits a window has a sole cell, and no others.
	sole   Cell
	places image.Rectangle
	cells  []*Cell // row by row, nil where empty
}

// cellBorder is how far beyond its pixels a fitted vertex may lie.
const cellBorder = 2

// NewFigure fits the outline of a sprite.
func (f *Fitter) NewFigure(sprite Sprite, center collide.Vec) *Figure {
	return f.Refit(new(Figure), image.Rectangle{}, sprite, center)
}

// Refit is [Fitter.NewFigure] for a sprite that differs from that of an old figure only
// in a rectangle. It fits just the cells near that, and shares the rest.
func (f *Fitter) Refit(old *Figure, changed image.Rectangle, sprite Sprite, center collide.Vec) *Figure {
	figure, r := new(Figure), sprite.Bounds()
	switch middle, radius, isDisc := asDisc(sprite); {
	case isDisc:
		bounds := geom.Grow(collide.Box{Min: middle, Max: middle}, radius)
		figure.sole, figure.DiscRadius = Cell{Bounds: bounds, Radius: radius, Vertices: []Vertex{{At: middle, Probe: middle}}}, radius
	case r.Dx() <= WindowSize && r.Dy() <= WindowSize:
		if f.fitWindow(sprite, r.Min, image.Rectangle{Max: r.Size()}.Inset(-cellBorder)) {
			figure.sole = f.cell.clone()
		}
	default:
		r = r.Inset(-cellBorder)
		figure.places = image.Rect(r.Min.X>>cellShift, r.Min.Y>>cellShift, (r.Max.X-1)>>cellShift+1, (r.Max.Y-1)>>cellShift+1)
		figure.cells = make([]*Cell, 0, figure.places.Dx()*figure.places.Dy())
		for y := figure.places.Min.Y; y < figure.places.Max.Y; y++ {
			for x := figure.places.Min.X; x < figure.places.Max.X; x++ {
				var cell *Cell
				if window := windowOf(x, y); image.Pt(x, y).In(old.places) && !window.Overlaps(changed) {
					cell = old.row(y)[x-old.places.Min.X]
				} else if f.fitWindow(sprite, window.Min, ownSquare) {
					fitted := f.cell.clone()
					cell = &fitted
				}
				figure.cells = append(figure.cells, cell)
			}
		}
	}
	figure.measure(center)
	return figure
}

// About returns the same outline, turning about another point.
func (f *Figure) About(center collide.Vec) *Figure {
	moved := &Figure{DiscRadius: f.DiscRadius, sole: f.sole, places: f.places, cells: f.cells}
	moved.measure(center)
	return moved
}

func (f *Figure) row(y int) []*Cell { return f.cells[(y-f.places.Min.Y)*f.places.Dx():] }

// fitWindow fits f.cell, and reports whether there is anything in it. Fitting into
// scratch spares the cell's lists from growing step by step.
func (f *Fitter) fitWindow(sprite Sprite, corner image.Point, own image.Rectangle) bool {
	if sprite.ReadWindow(&f.window, corner); grid.Blank(f.window[:]) {
		return false
	}
	f.fit(&f.cell, &f.window, own, collide.VecFromPoint(corner))
	return f.cell.Bounds.Valid()
}

func (c *Cell) clone() Cell {
	own := *c
	own.Edges, own.Vertices, own.rows = append([]Edge(nil), c.Edges...), append([]Vertex(nil), c.Vertices...), slices.Clone(c.rows)
	own.packed = append([]float32(nil), c.packed...)
	return own
}

func (f *Figure) measure(center collide.Vec) {
	furthest, cells := 0.0, f.cells
	if cells == nil {
		cells = []*Cell{&f.sole}
	}
	for _, c := range cells {
		if c == nil {
			continue
		}
		if f.Cells++; f.Cells == 1 {
			f.Bounds = c.Bounds
		} else if len(c.Edges) > 0 {
			f.Bounds = f.Bounds.Union(c.Bounds)
		}
		for i := range c.Vertices {
			furthest = floats.Max(furthest, geom.DistanceSquared(c.Vertices[i].At, center))
		}
	}
	f.Center, f.Radius = center, math.Sqrt(furthest)+f.DiscRadius
	f.Middle, f.Half = f.Bounds.Min.Add(f.Bounds.Max).Scale(0.5).Sub(center), f.Bounds.Size().Scale(0.5)
}

// Sole returns the cell of a small figure, which has only one, and otherwise nil.
func (f *Figure) Sole() *Cell {
	if f.cells != nil {
		return nil
	}
	return &f.sole
}

// Prefetch tells the processor which figure will be read next, and which one, or nil, after that. In a
// large heap they are not in its caches, and waiting for them would take longer than the work.
func Prefetch(next, later *Figure) { prefetch(next, later) }

// AppendCells implements [Outline].
func (f *Figure) AppendCells(dst []*Cell, near collide.Box) []*Cell {
	if f.cells == nil {
		if f.sole.Touches(near) {
			dst = append(dst, &f.sole)
		}
		return dst
	}
	places := cellsOver(near, f.places)
	for y := places.Min.Y; y < places.Max.Y; y++ {
		for _, c := range f.row(y)[places.Min.X-f.places.Min.X : places.Max.X-f.places.Min.X] {
			if c != nil && c.Touches(near) {
				dst = append(dst, c)
			}
		}
	}
	return dst
}

// Solid implements [Outline].
func (f *Figure) Solid(p collide.Vec) bool {
	c := &f.sole
	if f.cells != nil {
		at := cellsOver(collide.Box{Min: p, Max: p}, f.places).Min
		c = f.row(at.Y)[at.X-f.places.Min.X]
	}
	return c != nil && c.Solid(p)
}

// cellsOver returns the places, among all, of the cells that may reach into a box.
func cellsOver(box collide.Box, all image.Rectangle) image.Rectangle {
	place := func(at float64, low, high int) int {
		switch at = float64(at / cellSize); {
		case at >= float64(high):
			return high - 1
		case at > float64(low):
			return low + int(at-float64(low))
		}
		return low
	}
	box = geom.Grow(box, cellOverlap)
	return image.Rectangle{
		Min: image.Pt(place(box.Min.X, all.Min.X, all.Max.X), place(box.Min.Y, all.Min.Y, all.Max.Y)),
		Max: image.Pt(place(box.Max.X, all.Min.X, all.Max.X)+1, place(box.Max.Y, all.Min.Y, all.Max.Y)+1),
	}
}

// extentIn returns the bounds of w's solid pixels in r.
func extentIn(w *Window, r image.Rectangle) image.Rectangle {
	var part Window
	columns := grid.Span(r.Min.X, r.Max.X)
	for y := max(r.Min.Y, 0); y < min(r.Max.Y, WindowSize); y++ {
		part[y] = w[y] & columns
	}
	return grid.Extent(part[:], 0, 0)
}
