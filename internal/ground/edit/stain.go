package edit

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/pixels"
)

// StainShape blends a colour over the static pixels of a shape that has been
// checked, and returns their bounds.
func (e *Editor) StainShape(shape bitmap.Shape, c color.NRGBA) (bounds image.Rectangle) {
	if c.A == 0 {
		return bounds
	}
	e.eachBand(shape, func(band *grid.Grid) {
		for place := range store.TilesOver(band.Rect()) {
			var covered store.Plane
			corner := store.Corner(place)
			if band.Read(covered[:], corner.X, corner.Y) != 0 {
				bounds = bounds.Union(e.stain(place, &covered, func(_, _ int) color.NRGBA { return c }))
			}
		}
	})
	e.commitStain()
	return bounds
}

// StainImage is [Editor.StainShape] for the pixels of an image, moved by offset,
// that are not transparent.
func (e *Editor) StainImage(img *image.NRGBA, offset image.Point) (bounds image.Rectangle) {
	if img.Rect.Empty() {
		return bounds
	}
	colorAt := func(x, y int) color.NRGBA { return pixels.At(img.Pix[img.PixOffset(x-offset.X, y-offset.Y):], 0) }
	for place, part := range store.TilesOver(img.Rect.Add(offset).Intersect(e.store.Bounds())) {
		var covered store.Plane
		for y := part.Min.Y; y < part.Max.Y; y++ {
			row := img.Pix[img.PixOffset(part.Min.X-offset.X, y-offset.Y):][:4*part.Dx()]
			covered[y&store.TileMask] = pixels.SolidBits(row, 1) << (part.Min.X & store.TileMask)
		}
		bounds = bounds.Union(e.stain(place, &covered, colorAt))
	}
	e.commitStain()
	return bounds
}

// stain blends colours over those covered pixels of a tile that are static, and returns their bounds.
func (e *Editor) stain(place image.Point, covered *store.Plane, colorAt func(x, y int) color.NRGBA) image.Rectangle {
	keepOnly(covered, e.store.TileAt(place), &e.store.Static)
	bounds := covered.Extent(place)
	if bounds.Empty() || e.picture.Art == nil {
		return bounds
	}
	var under store.Colors
	e.picture.RenderUnscorched(&under, &e.store.State, bounds)
	colors, corner := e.store.Stain(place, 0, covered[:]), store.Corner(place)
	for x, y := range store.EachBit(covered[:]) {
		pixels.Put(colors.Row(y), x, pixels.Blend(pixels.At(under.Row(y), x), colorAt(corner.X+x, corner.Y+y)))
	}
	return bounds
}

// commitStain ends an edit that changed only colours, so the latest cut stays the latest.
func (e *Editor) commitStain() {
	s := e.scratch
	current := s != nil && s.last.editor == e && s.last.edits == e.store.Edits()
	e.store.Commit()
	if current {
		s.last.edits = e.store.Edits()
	}
}
