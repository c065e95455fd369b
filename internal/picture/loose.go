package picture

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/internal/grid"
	"github.com/crater2d/crater/internal/pixels"
	"github.com/crater2d/crater/internal/store"
)

// renderLoose draws the powder and the liquid in a part of one tile, over what is behind them.
func renderLoose(dst *image.NRGBA, s *store.State, place image.Point, part image.Rectangle) {
	var buffer store.Plane
	var pattern [4 * store.TileSize]uint8
	t, left := s.TileAt(place), part.Min.X&store.TileMask
	top, bottom := store.RowsOf(part)
	columns := grid.Span(left, left+part.Dx())
	for m := range t.Materials() {
		substance := &s.Substances[m]
		if substance.Phase == store.Static {
			continue
		}
		colors := pattern[:4*part.Dx()]
		for x := range part.Dx() {
			pixels.Put(colors, x, substance.Color)
		}
		for i, w := range t.MaterialRows(m, top, bottom, &buffer)[top:bottom] {
			if w &= columns; w == 0 {
				continue
			}
			if substance.Texture != nil {
				RepeatRun(colors, substance.Texture, part.Min.X, part.Min.Y+i)
			}
			row := dst.Pix[dst.PixOffset(part.Min.X, part.Min.Y+i):]
			for x := range grid.Bits(w >> left) {
				c := pixels.At(colors, x)
				if c.A != 255 && row[4*x+3] != 0 {
					c = over(c, pixels.At(row, x))
				}
				pixels.Put(row, x, c)
			}
		}
	}
}

// over is Porter and Duff's operator of that name, in straight alpha. back is not transparent.
func over(front, back color.NRGBA) color.NRGBA {
	frontWeight, backWeight := uint32(front.A)*255, uint32(back.A)*uint32(255-front.A)
	total := frontWeight + backWeight
	blend := func(f, b uint8) uint8 { return uint8((uint32(f)*frontWeight + uint32(b)*backWeight + total/2) / total) }
	return color.NRGBA{blend(front.R, back.R), blend(front.G, back.G), blend(front.B, back.B), uint8((total + 127) / 255)}
}
