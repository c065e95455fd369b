package sprite

import (
	"image"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// Tiles is a sprite in tiles, whose (0, 0) is [Sprite.Corner]. It implements react.Pixels.
type Tiles struct{ Sprite *Sprite }

// Corner returns the sprite's coordinates of the corner of its first tile.
func (s *Sprite) Corner() image.Point { return s.canvas.Min }

// At returns what a pixel is made of.
func (t Tiles) At(x, y int) store.Material {
	return t.Sprite.Material(x+t.Sprite.canvas.Min.X, y+t.Sprite.canvas.Min.Y)
}

// AppendMaterials appends those that a tile has, and perhaps others of the sprite's.
func (t Tiles) AppendMaterials(dst []store.Material, place image.Point) []store.Material {
	if s := t.Sprite; s.flat == nil {
		for m := range stateOf(s.tiled.pixels).TileAt(place).Materials() {
			dst = append(dst, m)
		}
		return dst
	}
	for i := range t.Sprite.moments.materials {
		dst = append(dst, t.Sprite.moments.materials[i].material)
	}
	return dst
}

// Rows is [store.Tile.MaterialRows], for a material that may be Air.
func (t Tiles) Rows(place image.Point, m store.Material, top, bottom int, buffer *store.Plane) *store.Plane {
	s, tile := t.Sprite, store.TileBounds(place).Add(t.Sprite.canvas.Min)
	solid := buffer
	switch {
	case s.flat != nil:
		grid.Of(s.flat.Mask).Read(buffer[top:bottom], tile.Min.X, tile.Min.Y+top)
	case m == store.Air:
		solid = stateOf(s.tiled.pixels).TileAt(place).Solid(buffer)
	default:
		return stateOf(s.tiled.pixels).TileAt(place).MaterialRows(m, top, bottom, buffer)
	}
	switch part := tile.Intersect(s.bounds); {
	case m == store.Air:
		grid.AndNot(buffer[:], store.FullPlane[:], solid[:])
	case len(s.flat.Materials) > 1:
		for y := max(part.Min.Y, tile.Min.Y+top); y < min(part.Max.Y, tile.Min.Y+bottom); y++ {
			row := s.flat.Materials[(y-s.bounds.Min.Y)*s.bounds.Dx()+part.Min.X-s.bounds.Min.X:]
			buffer[y-tile.Min.Y] &= store.Matches(row, part.Dx(), m) << (part.Min.X - tile.Min.X)
		}
	case s.Sole() != m:
		return &store.ClearPlane
	}
	return buffer
}
