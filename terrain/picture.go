package terrain

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/internal/grid"
	"github.com/crater2d/crater/internal/pixels"
)

// HasPicture reports whether the map keeps colours. It does not after
// Options.NoPicture, or when loaded from a save without a picture.
func (m *Map) HasPicture() bool { return m.art != nil }

// Image returns a new image, with bounds r, of the map as it looks now. An
// untouched level looks exactly like its picture. Ground that has gone is
// transparent or shows the backdrop, and its translucent edge goes with it.
// Opaque pixels that were never solid stay, as scenery. Outside the map is
// transparent. It panics where image.NewNRGBA does, if r is absurdly large.
func (m *Map) Image(r image.Rectangle) *image.NRGBA {
	if r.Empty() {
		return new(image.NRGBA)
	}
	img := image.NewNRGBA(r)
	m.render(img)
	return img
}

// Draw overwrites all of dst with the pixels that [Map.Image] gives for its
// bounds, in the premultiplied form that textures take. It allocates nothing.
func (m *Map) Draw(dst *image.RGBA) {
	if dst.Rect.Empty() {
		return
	}
	row := func(y int) []uint8 { return dst.Pix[y*dst.Stride:][:4*dst.Rect.Dx()] }
	for y := range dst.Rect.Dy() {
		clear(row(y))
	}
	m.render((*image.NRGBA)(dst))
	for y := range dst.Rect.Dy() {
		pixels.Premultiply(row(y))
	}
}

// render draws the map on a transparent image.
func (m *Map) render(dst *image.NRGBA) {
	for place, part := range tilesOver(dst.Rect.Intersect(m.bounds())) {
		m.renderTile(dst, place, part)
		if m.art == nil || m.style.scorchWidth == 0 || m.tiles.at(place.X, place.Y) == nil {
			continue
		}
		for x := part.Min.X; x < part.Max.X; x += tileSize - 2*maxScorch {
			m.scorch(dst, image.Rect(x, part.Min.Y, min(x+tileSize-2*maxScorch, part.Max.X), part.Max.Y))
		}
	}
}

func (m *Map) renderTile(dst *image.NRGBA, place image.Point, part image.Rectangle) {
	var buffer, wasBuffer plane
	undrawn := *fullPlane // the pixels that the art has no colour for
	top, bottom := rowsOf(part)
	t, paint := m.tiles.at(place.X, place.Y), m.paint.at(place.X, place.Y)
	solid, painted := t.rows(new(Filter), top, bottom, &buffer), paint.plane()
	was := &clearPlane
	var colors *colorTile
	var fringe *fringeTile
	if m.art != nil {
		was, colors, fringe = m.art.was(place, &wasBuffer), m.art.colors.at(place.X, place.Y), m.art.fringe.at(place.X, place.Y)
		if m.art.colored {
			undrawn = materialDifference(m.art.original.tiles.at(place.X, place.Y), t)
		}
	}
	corner, left := place.Mul(tileSize), part.Min.X&tileMask
	columns := grid.Span(left, left+part.Dx())
	for y := top; y < bottom; y++ {
		row := dst.Pix[dst.PixOffset(part.Min.X, corner.Y+y):][:4*part.Dx()]
		if colors != nil {
			copy(row, colors.row(y)[4*left:])
		}
		for from, to := range grid.Runs(was[y] &^ solid[y] & columns) {
			if run := row[4*(from-left) : 4*(to-left)]; m.style.backdrop != nil {
				repeatRun(run, m.style.backdrop, corner.X+from, corner.Y+y)
			} else {
				clear(run)
			}
		}
		for from, to := range grid.Runs(solid[y] & painted[y] & columns) {
			copy(row[4*(from-left):], paint.colors.row(y)[4*from:4*to])
		}
		for x := range grid.Bits(solid[y] &^ painted[y] & undrawn[y] & columns) {
			pixels.Put(row, x-left, m.substances[t.at(x, y)].Color)
		}
		if fringe == nil {
			continue
		}
		for x := range grid.Bits(fringe.faint[y] &^ solid[y] & columns) {
			if o := fringe.owner(x, y); o != (offset{}) && !m.stands(corner.X+x+int(o.x), corner.Y+y+int(o.y)) {
				pixels.Put(row, x-left, color.NRGBA{})
			}
		}
	}
}

// stands reports whether a pixel of the original level is still there.
func (m *Map) stands(x, y int) bool {
	return m.Solid(x, y) && m.paint.at(x>>tileShift, y>>tileShift).plane()[y&tileMask]>>(x&tileMask)&1 == 0
}
