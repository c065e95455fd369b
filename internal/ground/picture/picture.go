// Package picture works out how a map looks.
//
// Nothing stores the current look. It is derived, for any rectangle, from the
// level's [Art], which never changes, from what is solid now, and from the paint
// of later edits, which the store keeps. So a blast touches no colour, and a
// restore cannot leave a stale picture.
package picture

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/pixels"
)

// A Picture is what it takes, beside the store, to draw a map. The zero value is
// no picture: the map draws in its materials' colours.
type Picture struct {
	Art   *Art
	Style *Style // not nil if Art is not
}

// Affected grows r by as far as a change to its pixels can show, within the map.
func (p *Picture) Affected(r image.Rectangle, rules *store.Rules) image.Rectangle {
	margin := 0
	if len(rules.Clouds) > 0 {
		margin = cloudReach
	}
	if p.Art == nil {
		return r.Inset(-margin).Intersect(rules.Bounds())
	}
	margin = max(margin, p.Style.ScorchWidth)
	for place := range store.TilesOver(r) {
		if f := p.Art.fringe.At(place.X, place.Y); f != nil {
			margin = max(margin, f.reach)
		}
	}
	return r.Inset(-margin).Intersect(p.Art.original.Bounds())
}

// Render draws the map s on a transparent image.
func (p *Picture) Render(dst *image.NRGBA, s *store.State) {
	for place, part := range store.TilesOver(dst.Rect.Intersect(s.Bounds())) {
		if !p.drawFlat(dst.Pix[dst.PixOffset(part.Min.X, part.Min.Y):], dst.Stride, s, part, straight) {
			p.renderLayers(dst, s, place, part)
		}
	}
}

// Draw overwrites dst with what [Picture.Render] gives, premultiplied.
func (p *Picture) Draw(dst *image.RGBA, s *store.State) {
	inside := dst.Rect.Intersect(s.Bounds())
	if inside != dst.Rect {
		for y := range dst.Rect.Dy() {
			clear(dst.Pix[y*dst.Stride:][:4*dst.Rect.Dx()])
		}
	}
	for _, part := range store.TilesOver(inside) {
		if pix := dst.Pix[dst.PixOffset(part.Min.X, part.Min.Y):]; !p.drawFlat(pix, dst.Stride, s, part, premultiplied) {
			p.drawLayers(pix, dst.Stride, s, part)
		}
	}
}

// drawLayers draws a part of one tile at the start of pix, premultiplied. It gathers the layers
// in a buffer that stays in the cache, as the rows of a wide image evict each other.
func (p *Picture) drawLayers(pix []uint8, stride int, s *store.State, part image.Rectangle) {
	var buffer store.Colors
	width := 4 * part.Dx()
	p.renderLayers(&image.NRGBA{Pix: buffer[:], Stride: width, Rect: part}, s, store.PlaceOf(part.Min), part)
	for y := range part.Dy() {
		pixels.Premultiply(pix[y*stride:][:width], buffer[y*width:][:width])
	}
}

// renderLayers draws a part of one tile on transparent pixels.
func (p *Picture) renderLayers(dst *image.NRGBA, s *store.State, place image.Point, part image.Rectangle) {
	p.renderTile(dst, s, place, part)
	if s.TileAt(place).Hides(&s.Static) {
		renderLoose(dst, s, place, part)
	}
	if len(s.Clouds) > 0 {
		renderClouds(dst, s, part)
	}
	if p.mayScorch(s, place) {
		for x := part.Min.X; x < part.Max.X; x += scorchColumns {
			p.scorch(dst, s, image.Rect(x, part.Min.Y, min(x+scorchColumns, part.Max.X), part.Max.Y))
		}
	}
}

// RenderUnscorched draws a part of one tile, without its scorch, at its place in transparent colours.
func (p *Picture) RenderUnscorched(dst *store.Colors, s *store.State, part image.Rectangle) {
	place := store.PlaceOf(part.Min)
	p.renderTile(&image.NRGBA{Pix: dst[:], Stride: 4 * store.TileSize, Rect: store.TileBounds(place)}, s, place, part)
}

// renderTile draws a part of one tile, but for its loose pixels and its scorch. Each row
// is drawn in layers: the art, the holes in it, paint, materials' colours, and the lost fringe.
func (p *Picture) renderTile(dst *image.NRGBA, s *store.State, place image.Point, part image.Rectangle) {
	var buffer, wasBuffer store.Plane
	t, paint := s.TileAt(place), s.PaintAt(place)
	solid, painted := t.Rows(&s.Static, 0, store.TileSize, &buffer), paint.Painted()
	was, wasLoose := &store.ClearPlane, &store.ClearPlane
	undrawn := *store.FullPlane // the pixels that the art has no colour for
	var colors *store.Colors
	var fringe *fringeTile
	if a := p.Art; a != nil {
		was, colors, fringe = a.wasSolid(place, &wasBuffer), a.colors.At(place.X, place.Y), a.fringe.At(place.X, place.Y)
		if original := a.original.TileAt(place); original.Hides(&s.Static) {
			loose := s.Static.Not()
			wasLoose = original.Rows(&loose, 0, store.TileSize, new(store.Plane))
		}
		if a.colored && solid != &store.ClearPlane {
			undrawn = store.Difference(a.original.TileAt(place), t)
		}
	}
	behindFills := p.Art != nil && p.Style.BehindFills
	top, bottom := store.RowsOf(part)
	corner, left := store.Corner(place), part.Min.X&store.TileMask
	columns := grid.Span(left, left+part.Dx())
	for y := top; y < bottom; y++ {
		row := dst.Pix[dst.PixOffset(part.Min.X, corner.Y+y):][:4*part.Dx()]
		if colors != nil {
			copy(row, colors.Row(y)[4*left:])
		}
		var filled uint64
		if behindFills {
			filled = paint.Built(y)
		}
		holes := (was[y] | filled) &^ solid[y]
		if colors != nil {
			for from, to := range grid.Runs(holes & columns) {
				clear(row[4*(from-left) : 4*(to-left)])
			}
		}
		if holes != 0 && p.Style.Backdrop != nil {
			for from, to := range grid.Runs(holes & (filled | ^wasLoose[y]) & columns) {
				RepeatRun(row[4*(from-left):4*(to-left)], p.Style.Backdrop, corner.X+from, corner.Y+y)
			}
		}
		for from, to := range grid.Runs(solid[y] & painted[y] & columns) {
			copy(row[4*(from-left):], paint.Row(y)[4*from:4*to])
		}
		undrawn[y] &= solid[y] &^ painted[y] & columns
		if fringe == nil {
			continue
		}
		for x := range grid.Bits(fringe.faint[y] &^ solid[y] &^ holes & columns) {
			if o := fringe.owner(x, y); o != (offset{}) && !stands(s, corner.Add(image.Pt(x+int(o.x), y+int(o.y)))) {
				pixels.Put(row, x-left, color.NRGBA{})
			}
		}
	}
	if grid.Blank(undrawn[top:bottom]) {
		return
	}
	for m := range t.Materials() {
		chosen := buffer[top:bottom]
		grid.And(chosen, t.MaterialRows(m, top, bottom, &buffer)[top:bottom], undrawn[top:bottom])
		drawSubstance(dst, &s.Substances[m], part, chosen, replace)
	}
}

// stands reports whether a pixel of the original level is still there.
func stands(s *store.State, q image.Point) bool {
	built := s.PaintAt(store.PlaceOf(q)).Built(q.Y & store.TileMask)
	m := s.At(q.X, q.Y)
	return m != store.Air && s.Static.Sees(m) && built>>(q.X&store.TileMask)&1 == 0
}

// RepeatRun fills run with the pixels from (x, y) rightwards of the plane that img tiles.
func RepeatRun(run []uint8, img *image.NRGBA, x, y int) {
	p := image.Pt(x, y).Mod(img.Rect)
	row := img.Pix[img.PixOffset(img.Rect.Min.X, p.Y):][:4*img.Rect.Dx()]
	for done := copy(run, row[4*(p.X-img.Rect.Min.X):]); done < len(run); {
		done += copy(run[done:], row)
	}
}
