package store

import (
	"image"
	"iter"

	"github.com/crater2d/crater/internal/pixel/grid"
)

// A State is a map's pixels, and the colours that edits have put on them. Any
// number of goroutines may read one that is not being written. The zero value
// has no tiles, and serves as the blank map in a comparison.
type State struct {
	*Rules
	tiles Table[Tile]
	paint Table[Paint]
}

// Tile returns the tile in column tx and row ty. Outside the map it is nil, which is air.
func (s *State) Tile(tx, ty int) *Tile { return s.tiles.At(tx, ty) }

// TileAt is [State.Tile] for a place.
func (s *State) TileAt(place image.Point) *Tile { return s.tiles.At(place.X, place.Y) }

// At returns the material of a pixel.
func (s *State) At(x, y int) Material { return s.tiles.At(x>>TileShift, y>>TileShift).At(x, y) }

// HasAt reports whether there is a pixel at a place, and f sees it.
func (s *State) HasAt(p image.Point, f *Filter) bool {
	m := s.At(p.X, p.Y)
	return m != Air && f.Sees(m)
}

// Occupied yields the places of the tiles that are not air, in no useful order.
func (s *State) Occupied() iter.Seq[image.Point] { return Occupied(&s.tiles) }

// Unshared yields, in no useful order, the places where s and o may have
// different pixels. The cost follows the edits between them, not the map's size.
func (s *State) Unshared(o *State) iter.Seq[image.Point] { return unshared(&s.tiles, &o.tiles) }

// Count returns the number of pixels that f sees.
func (s *State) Count(f *Filter) int {
	var buffer Plane
	total := 0
	for place := range s.Occupied() {
		if t := s.TileAt(place); t.Hides(f) {
			total += grid.Count(t.Rows(f, 0, TileSize, &buffer)[:])
		} else {
			total += t.Count()
		}
	}
	return total
}

// Read writes every pixel of g: set where f sees one. It reports whether f may
// have hidden any. buffers is scratch.
func (s *State) Read(g *grid.Grid, f *Filter, buffers *[2]Plane) (hidden bool) {
	r := g.Rect()
	tx, shift, strips := r.Min.X>>TileShift, uint(r.Min.X&TileMask), g.Strips()
	lastTx := (r.Max.X - 1) >> TileShift
	for y := r.Min.Y; y < r.Max.Y; y = NextTile(y) {
		top := y & TileMask
		bottom := min(TileSize, top+r.Max.Y-y)
		// Each strip of g straddles two tiles, whose rows a funnel shift joins.
		var left *Plane
		for c := 0; c <= strips; c++ {
			right := &ClearPlane
			if t := s.Tile(tx+c, y>>TileShift); t != nil && tx+c <= lastTx {
				right = t.solid
				if t.mix != nil || !f.Sees(t.material) {
					right, hidden = t.Rows(f, top, bottom, &buffers[c&1]), hidden || t.Hides(f)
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

// Grid returns a new grid over r of the pixels that f sees.
func (s *State) Grid(r image.Rectangle, f Filter) *grid.Grid {
	g := grid.New(r)
	s.Read(g, &f, new([2]Plane))
	return g
}

// Pieces yields the connected pieces of the pixels that f sees, in the reading
// order of their first pixels.
func (s *State) Pieces(f *Filter, yield func(grid.Piece)) {
	labeler := grid.NewLabeler(image.Point{}, s.Diagonal)
	columns := make([][]uint64, TileCount(s.Width))
	buffers := make([]*Plane, len(columns))
	for y := 0; y < s.Height; y += TileSize {
		for tx := range columns {
			t := s.Tile(tx, y>>TileShift)
			if t != nil && t.mix != nil && buffers[tx] == nil {
				buffers[tx] = new(Plane)
			}
			columns[tx] = nil
			if p := t.Rows(f, 0, TileSize, buffers[tx]); p != &ClearPlane {
				columns[tx] = p[:]
			}
		}
		labeler.Band(min(TileSize, s.Height-y), columns)
	}
	labeler.Finish(yield)
}

// Diff returns, in reading order, a rectangle for each tile round the pixels
// whose material differs between s and o.
func (s *State) Diff(o *State) (differences []image.Rectangle) {
	for _, place := range InReadingOrder(s.Unshared(o)) {
		differs := Difference(s.TileAt(place), o.TileAt(place))
		if r := differs.Extent(place); !r.Empty() {
			differences = append(differences, r)
		}
	}
	return differences
}

// MaterialsUnder returns the materials of the set pixels of g, which are solid and
// have g's rectangle as their extent. It gives one entry if they are all alike, and
// otherwise one for each pixel of the rectangle, with Air where g is clear.
func MaterialsUnder[M ~uint8](s *State, g *grid.Grid) []M {
	r := g.Rect()
	x, _ := g.Next(r.Min.X, r.Min.Y)
	first := s.At(x, r.Min.Y)
	if s.AllOf(g, first) {
		return []M{M(first)}
	}
	materials := make([]M, r.Dx()*r.Dy())
	var cells Cells
	var buffer Plane
	for place, part := range TilesOver(r) {
		rows := buffer[:part.Dy()]
		if g.Read(rows, place.X<<TileShift, part.Min.Y) == 0 {
			continue
		}
		s.TileAt(place).Unpack(&cells)
		for i, w := range rows {
			y := part.Min.Y + i
			row, start := cells.Row(y&TileMask), (y-r.Min.Y)*r.Dx()+place.X<<TileShift-r.Min.X
			for from, to := range grid.Runs(w) {
				run := materials[start+from : start+to]
				for k, m := range row[from:to] {
					run[k] = M(m)
				}
			}
		}
	}
	return materials
}

// AllOf reports whether every set pixel of g has the material m, which is not Air.
func (s *State) AllOf(g *grid.Grid, m Material) bool {
	if !g.Rect().In(s.Bounds()) && !g.Extent().In(s.Bounds()) {
		return false
	}
	var wanted, buffer Plane
	for place, part := range TilesOver(g.Rect().Intersect(s.Bounds())) {
		top, bottom := RowsOf(part)
		if g.Read(wanted[top:bottom], place.X<<TileShift, part.Min.Y) == 0 {
			continue
		}
		have := s.TileAt(place).MaterialRows(m, top, bottom, &buffer)
		for y := top; y < bottom; y++ {
			if wanted[y]&^have[y] != 0 {
				return false
			}
		}
	}
	return true
}
