package terrain

import (
	"image"
	"image/color"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/grid"
)

// A Map is a destructible level. Make one with [New], [FromImage], [FromMasks]
// or [Load]; the zero value is not usable. Copy one with m.Snapshot().Map().
type Map struct {
	state
	epoch   uint64 // see table; from 1
	hashing bool   // whether edits keep sum current
	journal journal
	cutter  *cutter    // scratch for edits, made on first use
	lastCut *grid.Grid // what the latest edit removed, or nil
	cutRock *grid.Grid // after a Detach, what was indestructible round it; or nil
}

// state is what a snapshot holds.
type state struct {
	*rules
	tiles table[tile]
	sum   uint64 // the pixels' part of the hash

	art   *art // nil without a picture
	paint table[paintTile]
	style *style
}

func newMap(r *rules) *Map {
	return &Map{state: state{rules: r, tiles: newTable[tile](r), style: new(style)}, epoch: 1, journal: newJournal(r)}
}

// Bounds returns the map's pixels. Its Min is always (0, 0).
func (m *Map) Bounds() image.Rectangle { return m.bounds() }

// Connectivity returns how the map's pixels join into pieces.
func (m *Map) Connectivity() bitmap.Connectivity { return m.connectivity }

// Solid reports whether the pixel (x, y) is anything but air.
func (m *Map) Solid(x, y int) bool { return m.Material(x, y) != Air }

// Material returns what the pixel (x, y) is made of.
func (m *Map) Material(x, y int) Material { return m.at(x, y) }

func (s *state) at(x, y int) Material {
	return s.tiles.at(x>>tileShift, y>>tileShift).at(x, y)
}

// Materials returns the materials that the map defines, in ascending order and
// without Air, whether or not a pixel has them.
func (m *Map) Materials() []Material { return slices.Clone(m.materials) }

// Substance returns a material's definition, or the zero Substance if the map has none.
func (m *Map) Substance(material Material) Substance {
	if int(material) >= len(m.substances) {
		return Substance{}
	}
	return m.substances[material]
}

// Destructible returns the filter that sees what an edit with this power can
// destroy. Power 0 destroys all but the indestructible.
func (m *Map) Destructible(power int) Filter { return m.destroyedBy(power) }

// Count returns the number of pixels that f sees. It visits the whole map: to
// keep a running total, use each [Change].
func (m *Map) Count(f Filter) int {
	var buffer plane
	total := 0
	for place := range m.tiles.occupied() {
		if t := m.tiles.at(place.X, place.Y); t.hides(&f) {
			total += grid.Count(t.rows(&f, 0, tileSize, &buffer)[:])
		} else {
			total += int(t.count)
		}
	}
	return total
}

// Mask returns a new mask, with bounds r, of the pixels that f sees. It panics
// where bitmap.New does.
func (m *Map) Mask(r image.Rectangle, f Filter) *bitmap.Mask {
	mask := bitmap.New(r)
	var buffers [2]plane
	m.read((*grid.Grid)(mask), &f, &buffers)
	return mask
}

// read writes every pixel of g: set where f sees one. It reports whether f may have hidden any.
func (s *state) read(g *grid.Grid, f *Filter, buffers *[2]plane) (hidden bool) {
	r := g.Rect()
	tx, shift, strips := r.Min.X>>tileShift, uint(r.Min.X&tileMask), g.Strips()
	lastTx := (r.Max.X - 1) >> tileShift
	for y := r.Min.Y; y < r.Max.Y; y = y | tileMask + 1 {
		top := y & tileMask
		bottom := min(tileSize, top+r.Max.Y-y)
		var left *plane
		for c := 0; c <= strips; c++ {
			right := &clearPlane
			if t := s.tiles.at(tx+c, y>>tileShift); t != nil && tx+c <= lastTx {
				if right = t.solid; t.mix != nil || !f.sees(t.material) {
					right, hidden = t.rows(f, top, bottom, &buffers[c&1]), hidden || t.hides(f)
				}
			}
			if c > 0 {
				grid.Funnel(g.Strip(c - 1)[y-r.Min.Y:][:bottom-top], left[top:], right[top:], shift, g.StripBits(c-1))
			}
			left = right
		}
	}
	return hidden
}

// Pieces returns the connected pieces of the pixels that f sees, ordered by
// their Start, top to bottom and then left to right.
func (m *Map) Pieces(f Filter) []bitmap.Piece {
	var pieces []bitmap.Piece
	m.label(&f, func(p grid.Piece) { pieces = append(pieces, bitmap.Piece(p)) })
	return pieces
}

func (m *Map) label(f *Filter, yield func(grid.Piece)) {
	labeler := grid.NewLabeler(image.Point{}, m.diagonal())
	columns := make([][]uint64, (m.width+tileMask)>>tileShift)
	buffers := make([]*plane, len(columns))
	for y := 0; y < m.height; y += tileSize {
		for tx := range columns {
			t := m.tiles.at(tx, y>>tileShift)
			if t != nil && t.mix != nil && buffers[tx] == nil {
				buffers[tx] = new(plane)
			}
			columns[tx] = nil
			if p := t.rows(f, 0, tileSize, buffers[tx]); p != &clearPlane {
				columns[tx] = p[:]
			}
		}
		labeler.Band(min(tileSize, m.height-y), columns)
	}
	labeler.Finish(yield)
}

// MaskImage returns the map as a new mask image, which Options.Mask reads back:
// transparent for air, red for the indestructible, and white for the rest.
func (m *Map) MaskImage() *image.Paletted {
	img := image.NewPaletted(m.bounds(), color.Palette{color.NRGBA{}, color.NRGBA{255, 255, 255, 255}, maskRock})
	var indexes [256]uint8
	for _, material := range m.materials {
		if indexes[material] = 1; m.substances[material].Indestructible {
			indexes[material] = 2
		}
	}
	var c cells
	for place := range m.tiles.occupied() {
		m.tiles.at(place.X, place.Y).unpack(&c)
		part := tileBounds(place).Intersect(img.Rect)
		for y := range part.Dy() {
			row := img.Pix[img.PixOffset(part.Min.X, part.Min.Y+y):][:part.Dx()]
			for x := range row {
				row[x] = indexes[c[y*tileSize+x]]
			}
		}
	}
	return img
}
