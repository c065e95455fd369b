package terrain

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A Map is a destructible level. Make one with [New], [FromImage], [FromMasks]
// or [Load]; the zero value is not usable. Copy one with m.Snapshot().Map().
type Map struct {
	mapHandle
	flow *looseMatter // made on first use
}

type mapHandle = edit.Handle

// mapOf returns a map that takes over a new editor.
func mapOf(e *edit.Editor) *Map {
	m := new(Map)
	*m.editor() = *e
	return m
}

// gridOf returns a mask's pixels, or nil for nil.
func gridOf(mask *bitmap.Mask) *grid.Grid {
	if mask == nil {
		return nil
	}
	return grid.Of(mask)
}

// maskOf returns a mask that takes over g's pixels, or nil for nil.
func maskOf(g *grid.Grid) *bitmap.Mask {
	if g == nil {
		return nil
	}
	mask := new(bitmap.Mask)
	*grid.Of(mask) = *g
	return mask
}

func (m *Map) editor() *edit.Editor { return edit.Of(&m.mapHandle) }

func (m *Map) store() *store.Store { return m.editor().Store() }

func (m *Map) state() *store.State { return &m.store().State }

// Bounds returns the map's pixels. Its Min is always (0, 0).
func (m *Map) Bounds() image.Rectangle { return m.store().Bounds() }

// Connectivity returns how the map's pixels join into pieces.
func (m *Map) Connectivity() bitmap.Connectivity {
	if m.store().Diagonal {
		return bitmap.Eight
	}
	return bitmap.Four
}

// Solid reports whether the pixel (x, y) is neither air nor liquid.
func (m *Map) Solid(x, y int) bool {
	material := m.store().At(x, y)
	return material != store.Air && m.store().Solid.Sees(material)
}

// Material returns what the pixel (x, y) is made of. Outside the map that is Air. To
// read many, use [Map.AppendMaterials].
func (m *Map) Material(x, y int) Material { return Material(m.store().At(x, y)) }

// Materials returns the materials that the map defines, in ascending order and
// without Air, whether or not a pixel has them.
func (m *Map) Materials() []Material {
	materials := make([]Material, len(m.store().Materials))
	for i, material := range m.store().Materials {
		materials[i] = Material(material)
	}
	return materials
}

// Substance returns a material's definition, or the zero Substance if the map has none.
func (m *Map) Substance(material Material) Substance {
	if int(material) >= len(m.store().Substances) {
		return Substance{}
	}
	s := &m.store().Substances[material]
	return Substance{s.Name, s.Hardness, s.Indestructible, s.Color, Phase(s.Phase), s.Texture, s.Core}
}

// Destructible returns the filter that sees what an edit with this power can
// destroy. Power 0 destroys all but the indestructible. Queries pass through liquid
// with this filter and with its Not, as liquid neither yields to an edit nor stops it.
func (m *Map) Destructible(power int) Filter { return filterOf(m.store().Resisting(power).Not()) }

// Count returns the number of pixels that f sees. It visits the whole map: to
// keep a running total, use each [Change].
func (m *Map) Count(f Filter) int { return m.store().Count(m.resolve(&f)) }

// Mask returns a new mask, with bounds r, of the pixels that f sees. It panics
// where bitmap.New does.
func (m *Map) Mask(r image.Rectangle, f Filter) *bitmap.Mask {
	mask := bitmap.New(r)
	m.store().Read(grid.Of(mask), m.resolve(&f), new([2]store.Plane))
	return mask
}

// Pieces returns the connected pieces of the pixels that f sees, ordered by
// their Start, top to bottom and then left to right.
func (m *Map) Pieces(f Filter) []bitmap.Piece {
	var pieces []bitmap.Piece
	m.store().Pieces(m.resolve(&f), func(p grid.Piece) { pieces = append(pieces, bitmap.Piece(p)) })
	return pieces
}

// MaskImage returns the map as a new mask image, which Options.Mask reads back:
// transparent for air, liquid and gas, red for the indestructible, and white for the rest.
func (m *Map) MaskImage() *image.Paletted {
	s := m.state()
	img := image.NewPaletted(s.Bounds(), color.Palette{color.NRGBA{}, color.NRGBA{255, 255, 255, 255}, maskRock})
	var indexes [256]uint8
	for _, material := range s.Materials {
		switch substance := &s.Substances[material]; {
		case substance.Phase >= store.Liquid:
		case substance.Indestructible:
			indexes[material] = 2
		default:
			indexes[material] = 1
		}
	}
	var cells store.Cells
	for place := range s.Occupied() {
		s.TileAt(place).Unpack(&cells)
		part := store.TileBounds(place).Intersect(img.Rect)
		for y := range part.Dy() {
			row := img.Pix[img.PixOffset(part.Min.X, part.Min.Y+y):]
			for x, material := range cells.Row(y)[:part.Dx()] {
				row[x] = indexes[material]
			}
		}
	}
	return img
}
