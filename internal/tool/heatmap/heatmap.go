// Package heatmap colours a space's map by its stress, for the overlay and the manual.
package heatmap

import (
	"image"
	"image/color"
	"iter"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/ground/stress"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/terrain"
)

// ramp has the colours at even steps of stress, from none to the limit.
var ramp = [...]color.NRGBA{{40, 90, 255, 110}, {30, 200, 170, 190}, {250, 230, 50, 220}, {255, 140, 20, 235}, {240, 20, 20, 245}}

// Color returns that of a stress, which is not negative.
func Color(stress float64) color.NRGBA {
	along := float64(min(stress, 1) * float64(len(ramp)-1))
	step := min(int(along), len(ramp)-2)
	from, to, part := ramp[step], ramp[step+1], int(256*(along-float64(step)))
	blend := func(a, b uint8) uint8 { return uint8((int(a)*(256-part) + int(b)*part) / 256) }
	return color.NRGBA{blend(from.R, to.R), blend(from.G, to.G), blend(from.B, to.B), blend(from.A, to.A)}
}

// Patches yields rectangles that do not overlap, and cover just the pixels in r that have any stress.
func Patches(s *crater.Space, r image.Rectangle) iter.Seq2[image.Rectangle, color.NRGBA] {
	const size = stress.CellSize
	return func(yield func(image.Rectangle, color.NRGBA) bool) {
		m := s.Map()
		r = r.Intersect(m.Bounds())
		for _, material := range m.Materials() {
			if substance := m.Substance(material); substance.Phase != terrain.Static || substance.Indestructible {
				continue
			}
			pixels := grid.Of(m.Mask(r, terrain.Only(material)))
			for y := r.Min.Y &^ (size - 1); y < r.Max.Y; y += size {
				for x := r.Min.X &^ (size - 1); x < r.Max.X; x += size {
					var rows [size]uint64
					if uint16(pixels.Read(rows[:], x, y)) != 0 && !patchCell(s, &rows, image.Pt(x, y), yield) {
						return
					}
				}
			}
		}
	}
}

// patchCell covers the low bits of some rows, which have one stress. Rows that are alike share their rectangles.
func patchCell(s *crater.Space, rows *[stress.CellSize]uint64, corner image.Point, yield func(image.Rectangle, color.NRGBA) bool) bool {
	for top, bottom := 0, 1; top < len(rows); bottom++ {
		if bottom < len(rows) && uint16(rows[bottom]) == uint16(rows[top]) {
			continue
		}
		for left, right := range grid.Runs(uint64(uint16(rows[top]))) {
			ratio := s.Stress(corner.X+left, corner.Y+top)
			if ratio == 0 {
				return true
			}
			if !yield(image.Rect(left, top, right, bottom).Add(corner), Color(ratio)) {
				return false
			}
		}
		top = bottom
	}
	return true
}
