package picture

import (
	"image"
	"image/color"
	"math/bits"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/pixels"
)

// renderLoose draws the powder, liquid and gas in a part of one tile, over what is behind them.
func renderLoose(dst *image.NRGBA, s *store.State, place image.Point, part image.Rectangle) {
	var buffer store.Plane
	var pattern [4 * store.TileSize]uint8
	t, left := s.TileAt(place), part.Min.X&store.TileMask
	top, bottom := store.RowsOf(part)
	columns := grid.Span(left, left+part.Dx())
	for m := range t.Materials() {
		substance := &s.Substances[m]
		if substance.Phase == store.Static || substance.IsCloud() {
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
			drawOver(dst.Pix[dst.PixOffset(part.Min.X, part.Min.Y+i):][:len(colors)], colors, w>>left)
		}
	}
}

// drawOver draws the chosen pixels of colors over those of row.
func drawOver(row, colors []uint8, chosen uint64) {
	for ; chosen != 0; chosen &= chosen - 1 {
		x := bits.TrailingZeros64(chosen)
		front, back := (*[4]uint8)(colors[4*x:]), (*[4]uint8)(row[4*x:])
		switch {
		case front[3] == 255 || back[3] == 0:
			*back = *front
		case back[3] == 255:
			pixels.Put(row, x, pixels.Blend(pixels.At(row, x), pixels.At(colors, x)))
		default:
			pixels.Put(row, x, over(pixels.At(colors, x), pixels.At(row, x)))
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
