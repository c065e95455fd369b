package picture

import (
	"image"

	"github.com/crater2d/crater/internal/pixel/grid"
)

// Burn scorches for good the pixels of ground that are near those that are gone.
// It is for pieces, which do not remember what they have lost. dst must hold ground.
func (s *Style) Burn(dst *image.NRGBA, ground, gone *grid.Grid) {
	if s == nil || s.ScorchWidth == 0 {
		return
	}
	var rows [2*maxScorch + 1]uint64
	near := rows[:2*s.ScorchWidth+1]
	r := gone.Extent().Inset(-s.ScorchWidth).Intersect(ground.Rect())
	for x := r.Min.X; x < r.Max.X; x += scorchColumns {
		columns := grid.Span(maxScorch, maxScorch+min(scorchColumns, r.Max.X-x))
		for y := r.Min.Y; y < r.Max.Y; y++ {
			if gone.Read(near, x-maxScorch, y-s.ScorchWidth) != 0 {
				s.burnRow(dst.Pix[dst.PixOffset(x, y):], ground.Word(x-maxScorch, y)&columns, near)
			}
		}
	}
}
