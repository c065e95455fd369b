// Package boxfit is the yardstick for boxes around a sprite: it counts their air,
// and holds the plain method that tests and benchmarks compare outline.Boxes with.
package boxfit

import (
	"image"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// Air counts the clear pixels that some box covers, and the set ones that none does.
func Air(m *bitmap.Mask, boxes []image.Rectangle) (air, missed int) {
	covered := bitmap.New(m.Bounds())
	for _, b := range boxes {
		for y := b.Min.Y; y < b.Max.Y; y++ {
			grid.Of(covered).SetRun(y, b.Min.X, b.Max.X)
		}
	}
	solid := covered.OverlapArea(m, image.Point{})
	return covered.Count() - solid, m.Count() - solid
}

// StraightCuts starts from one tight box. Until there are limit, it tries every
// level and upright cut of every box, shrinks the halves to their pixels, and
// makes the cut that saves the most area, even if that is none.
func StraightCuts(m *bitmap.Mask, limit int) []image.Rectangle {
	boxes := []image.Rectangle{m.Extent()}
	area := func(r image.Rectangle) int { return r.Dx() * r.Dy() }
	for len(boxes) < limit {
		at, most := -1, -1
		var halves [2]image.Rectangle
		for i, box := range boxes {
			try := func(end, start image.Point) {
				a := m.Crop(image.Rectangle{box.Min, end}).Extent()
				b := m.Crop(image.Rectangle{start, box.Max}).Extent()
				if saved := area(box) - area(a) - area(b); saved > most {
					at, most, halves = i, saved, [2]image.Rectangle{a, b}
				}
			}
			for x := box.Min.X + 1; x < box.Max.X; x++ {
				try(image.Pt(x, box.Max.Y), image.Pt(x, box.Min.Y))
			}
			for y := box.Min.Y + 1; y < box.Max.Y; y++ {
				try(image.Pt(box.Max.X, y), image.Pt(box.Min.X, y))
			}
		}
		if at < 0 {
			break
		}
		boxes = slices.Replace(boxes, at, at+1, halves[:]...)
	}
	return boxes
}
