package transform

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// maxCoordinate limits a rotation's pixels and points, so that no sum overflows 32 bits.
const maxCoordinate = 1 << 24

// Rotate rotates src's set pixels about pivot, and moves pivot to the point to.
// The result's bounds are the smallest that hold them.
//
// It takes whole quarter turns, which leave an angle θ of at most 45°, and then
// Paeth's three shears: rows by −tan(θ/2), columns by sin θ, and rows again.
//
//	abcd      abcd     .ab..     ..ab.
//	efgh  →   efgh  →  iefcd  →  iefcd
//	ijkl     ijkl      .jkgh     .jkgh
//	                   ...l.     ..l..
//
// A shear slides whole rows or columns by whole pixels, so it is one-to-one: no
// pixel is lost or doubled, as it would be by sampling a rotated picture.
func Rotate(src *grid.Grid, r collide.Rotation, pivot, to collide.Vec) (Result, error) {
	extent, axis := src.Extent(), r.Axes()[0]
	if err := checkRotation(extent, axis, pivot, to); err != nil {
		return Result{}, err
	}
	if extent.Empty() {
		return Result{Mask: new(grid.Grid)}, nil
	}

	// Work relative to the pixels that hold pivot and to, so that moving either
	// by whole pixels changes no rounding.
	pivotPixel, pivot := splitPoint(pivot)
	toPixel, to := splitPoint(to)
	g := src.Crop(extent)
	g.Translate(pivotPixel.Mul(-1))
	source := layout{index(src.Rect(), extent.Min), g.Rect(), 1, src.Rect().Dx()}
	for axis.X < math.Abs(axis.Y) {
		g, source = quarterTurn(g), source.quarterTurn()
		pivot = collide.Vec{X: -pivot.Y, Y: pivot.X}
		axis = collide.Vec{X: axis.Y, Y: -axis.X}
	}
	rowSlope, columnSlope := -axis.Y/(1+axis.X), axis.Y

	// The two row shears share the horizontal move so that their roundings are half
	// a pixel out of phase. As ⌊z⌋ + ⌊z + ½⌋ = ⌊2z⌋, at small angles they then add up
	// to a single rounding, and put each pixel in its nearest column.
	move := collide.Vec{X: to.X - pivot.X, Y: to.Y - pivot.Y}
	early := float64(move.X/2) - 0.25

	first := newShear(g, rowSlope, pivot.Y, early)
	g = transpose(shiftRows(g, first))
	second := newShear(g, columnSlope, pivot.X+early, move.Y)
	g = transpose(shiftRows(g, second))
	third := newShear(g, rowSlope, to.Y, move.X-early)
	g = shiftRows(g, third)
	g.Translate(toPixel)

	// To find a pixel's origin, undo the shears, last first. This table undoes the
	// first: it holds, for each row, the index of the pixel that ends in column 0.
	rowStarts := make([]int, len(first.shifts))
	for i, shift := range first.shifts {
		rowStarts[i] = source.index(-shift, first.first+i)
	}
	return Result{g, func(indices []int, x, y int) {
		y -= toPixel.Y
		x -= toPixel.X + third.at(y)
		row, offset := y-first.first, x*source.stepX
		for i, shift := range second.shifts[x-second.first:][:len(indices)] {
			indices[i] = rowStarts[row-shift] + offset
			offset += source.stepX
		}
	}}, nil
}

func checkRotation(extent image.Rectangle, axis, pivot, to collide.Vec) error {
	if !axis.Valid() {
		return errors.New("the angle is not finite")
	}
	for _, p := range [2]collide.Vec{pivot, to} {
		if !(math.Abs(p.X) <= maxCoordinate && math.Abs(p.Y) <= maxCoordinate) {
			return fmt.Errorf("the point (%v, %v) is not within ±2^24", p.X, p.Y)
		}
	}
	if !extent.In(image.Rect(-maxCoordinate, -maxCoordinate, maxCoordinate, maxCoordinate)) {
		return fmt.Errorf("the pixels in %v reach beyond ±2^24", extent)
	}
	width, height := float64(extent.Dx()), float64(extent.Dy())
	cos, sin := math.Abs(axis.X), math.Abs(axis.Y)
	return CheckSize(float64(width*cos)+float64(height*sin), float64(width*sin)+float64(height*cos))
}

// splitPoint returns the pixel that holds p, and where p is within it.
func splitPoint(p collide.Vec) (image.Point, collide.Vec) {
	x, y := math.Floor(p.X), math.Floor(p.Y)
	return image.Pt(int(x), int(y)), collide.Vec{X: p.X - x, Y: p.Y - y}
}

// quarterTurn returns g rotated by 90° about the origin: the pixel (x, y) goes to (−1−y, x).
func quarterTurn(g *grid.Grid) *grid.Grid {
	r := g.Rect()
	return transpose(reverseRows(g, image.Rect(r.Min.X, -r.Max.Y, r.Max.X, -r.Min.Y)))
}

// A layout finds the source's pixels after any number of quarter turns.
type layout struct {
	start        int // the index of the top left pixel of rect
	rect         image.Rectangle
	stepX, stepY int // from a pixel's index to those of the pixels right of it and below it
}

func (l *layout) index(x, y int) int {
	return l.start + (x-l.rect.Min.X)*l.stepX + (y-l.rect.Min.Y)*l.stepY
}

// quarterTurn follows the function of that name: the bottom left pixel becomes the top left.
func (l *layout) quarterTurn() layout {
	r := l.rect
	return layout{l.index(r.Min.X, r.Max.Y-1), image.Rect(-r.Max.Y, r.Min.X, -r.Min.Y, r.Max.X), -l.stepY, l.stepX}
}

// A shear is how far each row of a grid slides, in whole pixels.
type shear struct {
	first  int // the row of shifts[0]
	shifts []int
}

// newShear slides each row of g by the whole number nearest to
// offset + slope·(y − origin), where y is at the row's centre.
func newShear(g *grid.Grid, slope, origin, offset float64) shear {
	s := shear{g.Rect().Min.Y, make([]int, g.Rect().Dy())}
	for i := range s.shifts {
		y := float64(s.first+i) + 0.5
		s.shifts[i] = int(math.Floor(float64(slope*(y-origin)) + offset + 0.5))
	}
	return s
}

func (s *shear) at(y int) int { return s.shifts[y-s.first] }
