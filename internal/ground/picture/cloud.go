package picture

import (
	"image"
	"image/color"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/pixels"
)

// A gas with a core colour is drawn by its thickness: a sum of its pixels round each, with
// these weights. They reach further up and down, as flames are tall.
var (
	acrossWeights = [...]uint64{1, 2, 3, 2, 1}
	alongWeights  = [...]uint64{1, 2, 3, 3, 3, 2, 1}
)

const (
	cloudWidth, cloudReach = len(acrossWeights) / 2, len(alongWeights) / 2

	// A cloud has faded in by one thickness, and has the colour of its core by another. All gas would be 135.
	thinnest, fadedIn, thickest = 4, 24, 72

	// A word holds this many pixels with the weights' reach on either side.
	cloudColumns = store.TileSize / 2
)

// renderClouds draws, in a part of one tile, the gases that have a core. They show round their own pixels, but not over solid ones.
func renderClouds(dst *image.NRGBA, s *store.State, part image.Rectangle) {
	nearby := materialsNear(s, part)
	for _, m := range s.Clouds {
		if !nearby.Sees(m) {
			continue
		}
		shades := shadesOf(&s.Substances[m])
		for x := part.Min.X; x < part.Max.X; x += cloudColumns {
			renderCloud(dst, s, m, &shades, image.Rect(x, part.Min.Y, min(x+cloudColumns, part.Max.X), part.Max.Y))
		}
	}
}

// materialsNear returns a filter that sees, perhaps among others, the materials within a cloud's reach of a part.
func materialsNear(s *store.State, part image.Rectangle) store.Filter {
	var absent store.Filter
	for place := range store.TilesOver(part.Inset(-cloudReach)) {
		for m := range s.TileAt(place).Materials() {
			absent.Hide(m)
		}
	}
	return absent.Not()
}

// mayBeCloudy reports whether a cloud may show in a part of one tile.
func mayBeCloudy(s *store.State, part image.Rectangle) bool {
	if len(s.Clouds) == 0 {
		return false
	}
	nearby := materialsNear(s, part)
	return slices.ContainsFunc(s.Clouds, nearby.Sees)
}

// shadesOf returns the colour of a gas at each thickness.
func shadesOf(s *store.Substance) (shades [thickest + 1]color.NRGBA) {
	for i := thinnest; i <= thickest; i++ {
		toCore := max(i-fadedIn, 0)
		mix := func(thin, core uint8) uint8 {
			return uint8(int(thin) + (int(core)-int(thin))*toCore/(thickest-fadedIn))
		}
		alpha := int(mix(s.Color.A, s.Core.A)) * (min(i, fadedIn) - thinnest) / (fadedIn - thinnest)
		shades[i] = color.NRGBA{mix(s.Color.R, s.Core.R), mix(s.Color.G, s.Core.G), mix(s.Color.B, s.Core.B), uint8(alpha)}
	}
	return shades
}

// renderCloud draws one gas in a part that is at most cloudColumns wide. It adds up eight pixels at a time, as the bytes of a word.
func renderCloud(dst *image.NRGBA, s *store.State, m store.Material, shades *[thickest + 1]color.NRGBA, part image.Rectangle) {
	var words [store.TileSize + 2*cloudReach + 2]uint64
	var buffers [2]store.Plane
	only := store.Only(m)
	window := grid.Over(words[:], image.Rect(part.Min.X-cloudWidth, part.Min.Y-cloudReach, part.Max.X+cloudWidth, part.Max.Y+cloudReach))
	if s.Read(&window, &only, &buffers); window.Empty() {
		return
	}
	var sums [store.TileSize + 4*cloudReach][cloudColumns / 8]uint64 // from 2*cloudReach rows above part
	for y, gas := range window.Strip(0) {
		for i := 0; gas != 0 && i < len(sums[0]); i, gas = i+1, gas>>8 {
			var across uint64
			for dx, weight := range &acrossWeights {
				across += store.Spread(uint8(gas>>dx)) * weight
			}
			for dy, weight := range &alongWeights {
				sums[y+dy][i] += across * weight
			}
		}
	}
	top, bottom := store.RowsOf(part)
	for y, solid := range s.TileAt(store.PlaceOf(part.Min)).Rows(&s.Solid, top, bottom, &buffers[0])[top:bottom] {
		row, open := dst.Pix[dst.PixOffset(part.Min.X, part.Min.Y+y):], ^(solid>>(part.Min.X&store.TileMask))&grid.Span(0, part.Dx())
		for i, eight := range &sums[y+2*cloudReach] {
			for x := 8 * i; eight != 0; x, eight = x+1, eight>>8 {
				if c := shades[min(eight&0xff, thickest)]; c.A != 0 && open>>x&1 != 0 {
					pixels.Put(row, x, blendOver(c, pixels.At(row, x)))
				}
			}
		}
	}
}

func blendOver(front, back color.NRGBA) color.NRGBA {
	switch {
	case front.A == 255 || back.A == 0:
		return front
	case back.A == 255:
		return pixels.Blend(back, front)
	}
	return over(front, back)
}
