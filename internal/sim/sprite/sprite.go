// Package sprite holds the pixels of a rigid body.
//
// A [Sprite] never changes, so snapshots and goroutines share it. Its coordinates stay the
// same through every edit. It is kept in one of two ways, and makes the other on demand:
//
//   - flat, as a terrain.Piece, which is the smallest form for a small body;
//   - tiled, as a map of its own, so that an edit copies only the tiles that it touches, and
//     a long, thin body takes no memory for the air in its bounds.
//
// No result depends on which.
package sprite

import (
	"image"
	"sync"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/contour"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/terrain"
)

// MaxSide is the most pixels that a sprite is wide or high.
const MaxSide = 1 << 14

// smallArea is the most pixels in the bounds of a sprite that is always flat.
const smallArea = 128 * 128

// A Sprite is some static pixels, with at least one.
type Sprite struct {
	rules *store.Rules // for the materials

	// canvas is where its map lies. It is the bounds, unless those have shrunk or there is room to grow.
	bounds, canvas image.Rectangle

	moments moments
	colored bool

	flat  *terrain.Piece
	tiled *tiles

	derived struct {
		piece, tiles, query, mask sync.Once
	}
	piece *terrain.Piece
	tiles *tiles
	query *terrain.Map
	mask  *grid.Grid
}

// tiles are a sprite as a map whose (0, 0) is the corner of the canvas.
type tiles struct {
	pixels    *terrain.Map // only ever read
	snapshot  *terrain.Snapshot
	connected bool // the pixels are known to be all one piece
}

// New returns the sprite of a piece, which it keeps. The piece must come from [Part].
func New(p *terrain.Piece, rules *store.Rules) *Sprite {
	s := &Sprite{rules: rules, bounds: p.Mask.Bounds(), canvas: p.Mask.Bounds(), colored: p.Colors != nil, flat: p}
	EachRun(p, func(y, x0, x1 int, m terrain.Material) { s.moments.add(1, y, x0, x1, store.Material(m)) })
	return s
}

// Bounds returns the extent of the pixels.
func (s *Sprite) Bounds() image.Rectangle { return s.bounds }

// Area returns the number of pixels.
func (s *Sprite) Area() int { return s.moments.area }

// Digest returns a hash of all that a simulation can tell of the sprite, which leaves out its colours.
func (s *Sprite) Digest() uint64 {
	h := s.moments.digest
	for _, v := range [...]int{s.canvas.Min.X, s.canvas.Min.Y, s.canvas.Max.X, s.canvas.Max.Y} {
		h = mix.In(h, uint64(int64(v)))
	}
	return h
}

// PixelDigest is a hash of just the pixels and their materials.
func (s *Sprite) PixelDigest() uint64 { return s.moments.digest }

// Material returns what a pixel is made of.
func (s *Sprite) Material(x, y int) store.Material {
	if s.flat != nil {
		return store.Material(s.flat.Material(x, y))
	}
	return store.Material(s.tiled.pixels.Material(x-s.canvas.Min.X, y-s.canvas.Min.Y))
}

// ReadMaterials sets those of a rectangle, row by row.
func (s *Sprite) ReadMaterials(dst []store.Material, r image.Rectangle) {
	if clear(dst); !r.Overlaps(s.bounds) {
		return
	}
	s.EachRunIn(r.Intersect(s.bounds), func(y, x0, x1 int, m terrain.Material) {
		run := dst[(y-r.Min.Y)*r.Dx()+x0-r.Min.X:][:x1-x0]
		for i := range run {
			run[i] = store.Material(m)
		}
	})
}

// ReadWindow implements [contour.Pixels].
func (s *Sprite) ReadWindow(w *contour.Window, corner image.Point) {
	if s.flat != nil {
		grid.Of(s.flat.Mask).Read(w[:], corner.X, corner.Y)
		return
	}
	corner = corner.Sub(s.canvas.Min)
	var words [contour.WindowSize + 2]uint64
	window := grid.Over(words[:], image.Rectangle{Min: corner, Max: corner.Add(image.Pt(contour.WindowSize, contour.WindowSize))})
	stateOf(s.tiled.pixels).Read(&window, new(store.Filter), new([2]store.Plane))
	copy(w[:], window.Strip(0))
}

// Mask returns the pixels, which must not be written. The first call may cost by their bounds.
func (s *Sprite) Mask() *grid.Grid {
	if s.flat != nil {
		return grid.Of(s.flat.Mask)
	}
	s.derived.mask.Do(func() {
		s.mask = stateOf(s.tiled.pixels).Grid(s.bounds.Sub(s.canvas.Min), store.Filter{})
		s.mask.Translate(s.canvas.Min)
	})
	return s.mask
}

// Piece returns the sprite as a piece, which must not be written. The first call may cost by its bounds.
func (s *Sprite) Piece() *terrain.Piece {
	if s.flat != nil {
		return s.flat
	}
	s.derived.piece.Do(func() {
		s.piece = copyOut(s.tiled.pixels, s.tiled.pixels.Mask(s.bounds.Sub(s.canvas.Min), terrain.Filter{}), s.canvas.Min)
	})
	return s.piece
}

// Map returns the sprite as a map to query, and the sprite's coordinates of its (0, 0).
func (s *Sprite) Map() (*terrain.Map, image.Point) {
	if s.flat == nil {
		return s.tiled.pixels, s.canvas.Min
	}
	s.derived.query.Do(func() {
		b := newBuilder(s.rules, s.canvas, false)
		b.stamp(s.flat)
		s.query = b.pixels
	})
	return s.query, s.canvas.Min
}

// EachRunIn visits the horizontal runs of one material in a part of the bounds, in no set order or lengths.
func (s *Sprite) EachRunIn(part image.Rectangle, visit func(y, x0, x1 int, m terrain.Material)) {
	if s.flat != nil {
		eachRunIn(s.flat, part, visit)
		return
	}
	var buffer store.Plane
	for place, part := range store.TilesOver(part.Sub(s.canvas.Min)) {
		t, corner := stateOf(s.tiled.pixels).TileAt(place), store.Corner(place).Add(s.canvas.Min)
		top, bottom := store.RowsOf(part)
		columns := grid.Span(part.Min.X&store.TileMask, part.Min.X&store.TileMask+part.Dx())
		for m := range t.Materials() {
			for y, w := range t.MaterialRows(m, top, bottom, &buffer)[top:bottom] {
				for from, to := range grid.Runs(w & columns) {
					visit(corner.Y+top+y, corner.X+from, corner.X+to, terrain.Material(m))
				}
			}
		}
	}
}

func stateOf(m *terrain.Map) *store.State { return &edit.Of(m).Store().State }

// copyOut returns the pixels of a map under a mask, moved by an offset, or nil if there are none.
func copyOut(m *terrain.Map, mask *bitmap.Mask, offset image.Point) *terrain.Piece {
	p := m.CopyPiece(mask)
	if p == nil {
		return nil
	}
	p.Mask.Shift(offset)
	_, p.Centroid.X, p.Centroid.Y = grid.Of(p.Mask).Centroid()
	if p.Colors != nil {
		p.Colors.Rect = p.Colors.Rect.Add(offset)
	}
	return p
}
