package terrain

import (
	"fmt"
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/cut"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/raster"
)

// maxEditArea is the most pixels that one edit may work on, which bounds its memory.
// No edit of a map that loads with the default limits can pass it.
const maxEditArea = 1 << 28

func area(r image.Rectangle) int64 { return int64(r.Dx()) * int64(r.Dy()) }

// checkEditArea fails if an edit works on too many pixels. It calls measure only on
// a map that is large enough for that.
func (m *Map) checkEditArea(what string, measure func() int64) error {
	if area(m.Bounds()) <= maxEditArea {
		return nil
	}
	if pixels := measure(); pixels > maxEditArea {
		return fmt.Errorf("%w: the %s covers %d pixels of the map, and the limit for one edit is 2^28", ErrTooLarge, what, pixels)
	}
	return nil
}

// checkBlastArea limits the rectangle round the solid pixels that b reads.
func (m *Map) checkBlastArea(b *cut.Blast) error {
	return m.checkEditArea("blast", func() int64 {
		return area(b.Footprint(m.state(), b.Window(m.state())).Intersect(m.Bounds()))
	})
}

// checkCarveArea limits what v reads. Debris has the bounds of the whole cut, however slender that is.
func (m *Map) checkCarveArea(v *cut.Carve, debris bool) error {
	return m.checkEditArea("carve", func() int64 {
		if !debris && v.Long(m.state()) {
			return 0
		}
		return area(v.Footprint(m.state(), v.Window(m.state())).Intersect(m.Bounds()))
	})
}

// checkColoredArea limits the colours that an edit of a shape may have to keep. If
// they are flat, a rectangle or a capsule needs them only along its edge.
func (m *Map) checkColoredArea(what string, s bitmap.Shape, flat bool) error {
	shape := raster.Of(&s)
	return m.checkEditArea(what, func() (pixels int64) {
		if kind, _, _, _ := shape.Parts(); !m.HasPicture() || flat && (kind == raster.IsRect || kind == raster.IsCapsule) {
			return 0
		}
		cut.EachBand(shape, 0, m.Bounds(), func(band image.Rectangle) { pixels += area(band) })
		return pixels
	})
}

// checkPlotArea counts each tile that p colours as all its pixels.
func (m *Map) checkPlotArea(p *Plot) error {
	return m.checkEditArea("plot, in whole tiles of 64×64,", func() int64 {
		if !m.HasPicture() || len(p.Pixels) <= maxEditArea/store.TileArea {
			return 0
		}
		tiles, last := map[image.Point]bool{}, image.Pt(-1, -1)
		for _, q := range p.Pixels {
			if place := store.PlaceOf(q.At); place != last && q.At.In(m.Bounds()) {
				tiles[place], last = true, place
			}
		}
		return int64(len(tiles)) * store.TileArea
	})
}
