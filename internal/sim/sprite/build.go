package sprite

import (
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/picture"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/terrain"
)

// A builder makes a tiled sprite.
type builder struct {
	rules  *store.Rules
	canvas image.Rectangle
	pixels *terrain.Map
}

// newBuilder starts from air. The canvas must be within MaxSide.
func newBuilder(rules *store.Rules, canvas image.Rectangle, colored bool) builder {
	resized, err := rules.Resized(canvas.Dx(), canvas.Dy())
	if err != nil {
		panic(err)
	}
	b := builder{rules, canvas, new(terrain.Map)}
	e := edit.Of(b.pixels)
	if *e = *edit.New(resized); colored { // with no art, all its colours are paint
		*e.Picture() = picture.Picture{Art: picture.NewArt(e.Store().CopyPixels()), Style: new(picture.Style)}
	}
	return b
}

// stamp adds a piece that is known to be sound.
func (b *builder) stamp(p *terrain.Piece) {
	if _, err := b.pixels.Stamp(terrain.Stamp{Piece: p, Offset: b.canvas.Min.Mul(-1)}); err != nil {
		panic(err)
	}
}

func (b *builder) tiles(connected bool) *tiles {
	snapshot := b.pixels.Snapshot()
	return &tiles{snapshot.Map(), snapshot, connected} // a copy, which has none of the builder's scratch
}

// finish returns the sprite of what has been stamped, which has some bounds.
func (b *builder) finish(bounds image.Rectangle) *Sprite {
	s := &Sprite{rules: b.rules, bounds: bounds, canvas: b.canvas, colored: b.pixels.HasPicture(), tiled: b.tiles(false)}
	s.EachRunIn(bounds, func(y, x0, x1 int, m terrain.Material) { s.moments.add(1, y, x0, x1, store.Material(m)) })
	return s
}

// isSparse reports whether a flat sprite would be mostly air.
func isSparse(bounds image.Rectangle, area int) bool {
	const emptiest = 8
	return bounds.Dx()*bounds.Dy() > smallArea+emptiest*area
}

// CopyOf returns the sprite of the pixels of m that are set in g, moved by an offset. They
// must all be static, and g's rectangle must be their extent.
func CopyOf(m *terrain.Map, g *grid.Grid, offset image.Point, rules *store.Rules) *Sprite {
	var mask bitmap.Mask
	if *grid.Of(&mask) = *g; !isSparse(g.Rect(), g.Count()) {
		return New(copyOut(m, &mask, offset), rules)
	}
	b := newBuilder(rules, g.Rect().Add(offset), m.HasPicture())
	for _, part := range store.TilesOver(g.Rect()) {
		if cropped := mask.Crop(part); !grid.Of(cropped).Empty() {
			b.stamp(copyOut(m, cropped, offset))
		}
	}
	return b.finish(b.canvas)
}

// Select returns the sprite of some of the pixels, which are not none. It may keep the grid.
func (s *Sprite) Select(g *grid.Grid) *Sprite {
	if extent := g.Extent(); extent != g.Rect() || s.flat == nil {
		g = g.Crop(extent)
	}
	if s.flat == nil {
		g.Translate(s.canvas.Min.Mul(-1))
		return CopyOf(s.tiled.pixels, g, s.canvas.Min, s.rules)
	}
	var mask bitmap.Mask
	*grid.Of(&mask) = *g
	return New(Part(s.flat, &mask, s.rules), s.rules)
}

// editable returns the sprite as tiles, with a picture if it has colours. Only a large sprite keeps them.
func (s *Sprite) editable() *tiles {
	build := func() *tiles {
		b := newBuilder(s.rules, s.canvas, s.colored)
		b.stamp(s.flat)
		return b.tiles(len(b.pixels.Pieces(terrain.Filter{})) == 1)
	}
	switch {
	case s.flat == nil:
		return s.tiled
	case isSmall(s.bounds):
		return build()
	}
	s.derived.tiles.Do(func() { s.tiles = build() })
	return s.tiles
}

func isSmall(bounds image.Rectangle) bool { return bounds.Dx()*bounds.Dy() <= smallArea }

// eachTile visits, as a piece, each part of the sprite that lies in one tile of its canvas.
func (s *Sprite) eachTile(visit func(*terrain.Piece)) {
	if s.flat != nil && max(s.canvas.Dx(), s.canvas.Dy()) <= store.TileSize {
		visit(s.flat)
		return
	}
	for place, part := range store.TilesOver(s.bounds.Sub(s.canvas.Min)) {
		if s.flat != nil {
			if mask := s.flat.Mask.Crop(part.Add(s.canvas.Min)); !grid.Of(mask).Empty() {
				visit(Part(s.flat, mask.Crop(mask.Extent()), s.rules))
			}
		} else if m := s.tiled.pixels; stateOf(m).TileAt(place) != nil {
			visit(copyOut(m, m.Mask(part, terrain.Filter{}), s.canvas.Min))
		}
	}
}

// onCanvas returns the same pixels on another canvas, and with their materials' colours if they need some.
func (s *Sprite) onCanvas(canvas image.Rectangle, colored bool) *Sprite {
	b := newBuilder(s.rules, canvas, colored)
	s.eachTile(b.stamp)
	return b.finish(s.bounds)
}

// CheckPiece fails unless a user's piece is well formed, of defined materials, and of a size that a sprite may have.
func CheckPiece(p *terrain.Piece, rules *store.Rules) error {
	// A stamp checks all but the size.
	if _, err := newBuilder(rules, image.Rect(0, 0, 1, 1), false).pixels.Stamp(terrain.Stamp{Piece: p}); err != nil {
		return err
	}
	return CheckBounds(p.Mask.Extent())
}
