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
	t := s.TileAt(place)
	top, bottom := store.RowsOf(part)
	for m := range t.Materials() {
		if substance := &s.Substances[m]; substance.Phase != store.Static && !substance.IsCloud() {
			drawSubstance(dst, substance, part, t.MaterialRows(m, top, bottom, &buffer)[top:bottom], blend)
		}
	}
}

// An operator says how a colour joins the one that it is drawn on.
type operator bool

const replace, blend operator = false, true

// drawSubstance draws the chosen pixels of a part of one tile. chosen has the tile's words for the part's rows.
func drawSubstance(dst *image.NRGBA, substance *store.Substance, part image.Rectangle, chosen []uint64, op operator) {
	var pattern [4 * store.TileSize]uint8
	left, width := part.Min.X&store.TileMask, part.Dx()
	columns, colors := grid.Span(left, left+width), pattern[:4*width]
	if substance.Texture == nil {
		for x := range width {
			pixels.Put(colors, x, substance.Color)
		}
	}
	for i, w := range chosen {
		if w &= columns; w == 0 {
			continue
		}
		if substance.Texture != nil {
			RepeatRun(colors, substance.Texture, part.Min.X, part.Min.Y+i)
		}
		drawChosen(dst.Pix[dst.PixOffset(part.Min.X, part.Min.Y+i):][:len(colors)], &pattern, w>>left, op)
	}
}

// drawChosen draws the chosen pixels of colors on those of row.
func drawChosen(row []uint8, colors *[4 * store.TileSize]uint8, chosen uint64, op operator) {
	for ; chosen != 0; chosen &= chosen - 1 {
		i := 4 * (bits.TrailingZeros64(chosen) & store.TileMask)
		front, back := (*[4]uint8)(colors[i:i+4]), (*[4]uint8)(row[i:i+4])
		switch {
		case front[3] == 255 || back[3] == 0 || op == replace:
			*back = *front
		case back[3] == 255:
			pixels.Put(back[:], 0, pixels.Blend(pixels.At(back[:], 0), pixels.At(front[:], 0)))
		default:
			pixels.Put(back[:], 0, over(pixels.At(front[:], 0), pixels.At(back[:], 0)))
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
