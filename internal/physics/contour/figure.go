package contour

import (
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A Figure is the outline of a body. It never changes, so any goroutine may read it.
type Figure struct {
	Bounds collide.Box
	Radius float64 // the distance of its furthest point from the origin

	// DiscRadius is 0 unless the pixels are a disc. Any polygon loses speed at
	// each corner as it rolls, so a disc is kept as a true circle.
	DiscRadius float64

	pixels  *grid.Grid
	origin  collide.Vec // in the pixels' coordinates
	cells   []*Cell     // row by row, nil where empty; or just one
	columns int
}

// NewFigure fits the outline of pixels, which it keeps, in a frame with its
// origin at a point of theirs.
func (f *Fitter) NewFigure(pixels *grid.Grid, origin collide.Vec) *Figure {
	figure := &Figure{pixels: pixels, origin: origin, columns: 1}
	r := pixels.Rect()
	if center, radius, ok := asDisc(pixels); ok {
		center = center.Sub(origin)
		bounds := Grow(collide.Box{Min: center, Max: center}, radius)
		figure.cells = []*Cell{{Bounds: bounds, Radius: radius, Vertices: []Vertex{{At: center, Probe: center}}}}
		figure.Bounds, figure.Radius, figure.DiscRadius = bounds, center.Len()+radius, radius
		return figure
	}
	if r.Dx() <= WindowSize && r.Dy() <= WindowSize {
		figure.cells = []*Cell{f.figureCell(figure, r.Min, image.Rectangle{Max: r.Size()}.Inset(-2))}
	} else {
		figure.columns = (r.Dx() + cellSize - 1) / cellSize
		for y := r.Min.Y; y < r.Max.Y; y += cellSize {
			for x := r.Min.X; x < r.Max.X; x += cellSize {
				corner := image.Pt(x-cellMargin, y-cellMargin)
				figure.cells = append(figure.cells, f.figureCell(figure, corner, ownSquare(image.Pt(x, y), r).Sub(corner)))
			}
		}
	}
	figure.measure()
	return figure
}

// ownSquare returns the square of the cell at corner. Those at the border of the
// bounds reach beyond it, where a fitted vertex may lie.
func ownSquare(corner image.Point, bounds image.Rectangle) image.Rectangle {
	const beyond = 2
	own := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(cellSize, cellSize))}
	if own.Min.X == bounds.Min.X {
		own.Min.X -= beyond
	}
	if own.Min.Y == bounds.Min.Y {
		own.Min.Y -= beyond
	}
	if own.Max.X >= bounds.Max.X {
		own.Max.X += beyond
	}
	if own.Max.Y >= bounds.Max.Y {
		own.Max.Y += beyond
	}
	return own
}

func (f *Fitter) figureCell(figure *Figure, corner image.Point, own image.Rectangle) *Cell {
	var w Window
	if figure.pixels.Read(w[:], corner.X, corner.Y) == 0 {
		return nil
	}
	// Fitting into scratch spares the cell's lists from growing step by step.
	f.fit(&f.cell, &w, own, collide.VecFromPoint(corner).Sub(figure.origin))
	c := f.cell
	if !c.Bounds.Valid() {
		return nil
	}
	c.Edges, c.Vertices, c.rows = slices.Clone(c.Edges), slices.Clone(c.Vertices), slices.Clone(c.rows)
	return &c
}

func (f *Figure) measure() {
	for _, c := range f.cells {
		if c == nil {
			continue
		}
		if f.Bounds == (collide.Box{}) {
			f.Bounds = c.Bounds
		}
		f.Bounds = f.Bounds.Union(c.Bounds)
		for _, v := range c.Vertices {
			f.Radius = max(f.Radius, v.At.Len())
		}
	}
}

// AppendCells implements [Outline].
func (f *Figure) AppendCells(dst []*Cell, near collide.Box) []*Cell {
	if len(f.cells) == 1 {
		if f.cells[0].Touches(near) {
			dst = append(dst, f.cells[0])
		}
		return dst
	}
	corner := collide.VecFromPoint(f.pixels.Rect().Min).Sub(f.origin)
	places := cellsOver(near.Translate(corner.Neg()), image.Rect(0, 0, f.columns, len(f.cells)/f.columns))
	for y := places.Min.Y; y < places.Max.Y; y++ {
		for _, c := range f.cells[y*f.columns:][places.Min.X:places.Max.X] {
			if c != nil && c.Touches(near) {
				dst = append(dst, c)
			}
		}
	}
	return dst
}

// cellsOver returns the places, among all, of the cells that may reach into a box.
func cellsOver(box collide.Box, all image.Rectangle) image.Rectangle {
	place := func(at float64, low, high int) int {
		switch at /= cellSize; {
		case at >= float64(high):
			return high - 1
		case at > float64(low):
			return int(math.Floor(at))
		}
		return low
	}
	box = Grow(box, cellOverlap)
	return image.Rectangle{
		Min: image.Pt(place(box.Min.X, all.Min.X, all.Max.X), place(box.Min.Y, all.Min.Y, all.Max.Y)),
		Max: image.Pt(place(box.Max.X, all.Min.X, all.Max.X)+1, place(box.Max.Y, all.Min.Y, all.Max.Y)+1),
	}
}

// Solid implements [Outline].
func (f *Figure) Solid(p collide.Vec) bool {
	pixel := p.Add(f.origin).Pixel()
	return f.pixels.Get(pixel.X, pixel.Y)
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

// asDisc reports whether the pixels are those within some distance of their
// centroid, and returns the circle of the same area.
func asDisc(pixels *grid.Grid) (center collide.Vec, radius float64, ok bool) {
	const (
		smallest  = 9 // a square of fewer pixels a side would pass for a disc
		tolerance = 0.25
	)
	r := pixels.Rect()
	if min(r.Dx(), r.Dy()) < smallest || max(r.Dx()-r.Dy(), r.Dy()-r.Dx()) > 1 {
		return center, 0, false
	}
	var area int
	area, center.X, center.Y = pixels.Centroid()
	distance := func(x, y int) float64 {
		return collide.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Sub(center).Len()
	}
	middle := center.Pixel().X
	furthestSolid, nearestAir := 0.0, min(distance(middle, r.Min.Y-1), distance(middle, r.Max.Y))
	spanned := 0
	for y := r.Min.Y; y < r.Max.Y; y++ {
		left, found := pixels.Next(r.Min.X, y)
		if !found {
			return center, 0, false
		}
		right, _ := pixels.Previous(r.Max.X-1, y)
		spanned += right - left + 1
		furthestSolid = max(furthestSolid, distance(left, y), distance(right, y))
		nearestAir = min(nearestAir, distance(left-1, y), distance(right+1, y))
	}
	return center, math.Sqrt(float64(area) / math.Pi), spanned == area && furthestSolid-nearestAir < tolerance
}
