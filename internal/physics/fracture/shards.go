package fracture

import (
	"image"
	"iter"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// speckArea is the fewest pixels of a shard.
const speckArea = 10

// A Pattern is what a blow breaks off a solid. No pixel is in two of its grids.
type Pattern struct {
	// Shards are each one piece, with their extent for a rectangle.
	Shards []*grid.Grid

	// Dust is the specks and a snap's crack, Plug what a shot crushed, and Kerf the
	// width of the cracks in the map. Each is nil if it has no pixels.
	Dust, Plug, Kerf *grid.Grid

	Energy float64 // that its cracks took
	Bored  bool    // the shot has a way through

	// Bottom is a point behind a chip. Shards that fly straight away from there come clear.
	Bottom collide.Vec

	// Examined counts the pixels that were looked at to make it.
	Examined int
}

// Grids yields all that it has.
func (p *Pattern) Grids() iter.Seq[*grid.Grid] {
	return func(yield func(*grid.Grid) bool) {
		for _, list := range [...][]*grid.Grid{p.Shards, {p.Dust, p.Plug, p.Kerf}} {
			for _, g := range list {
				if g != nil && !yield(g) {
					return
				}
			}
		}
	}
}

// IsSpeck reports whether a piece is too small or too thin to be worth a body.
func IsSpeck(area int, bounds image.Rectangle) bool {
	return area < speckArea || area < 3*speckArea && 2*area < 3*max(bounds.Dx(), bounds.Dy())
}

func (s *Shatterer) pattern(bored bool) Pattern {
	p := Pattern{Energy: s.spent, Bored: bored, Bottom: s.bottom, Examined: s.window.Dx() * s.window.Dy()}
	if s.spent == 0 {
		return p
	}
	add := func(to **grid.Grid, x, y int) {
		if *to == nil {
			*to = grid.New(s.window)
		}
		(*to).Set(x, y, true)
	}
	if s.blow.Snapped != nil {
		p.Dust = s.blow.Snapped.Crop(s.blow.Snapped.Rect().Union(s.window))
	}
	for i := range s.cells {
		c := &s.cells[i]
		own := grid.New(image.Rect(int(c.low.x), int(c.low.y), int(c.high.x)+1, int(c.high.y)+1).Add(s.window.Min))
		for _, r := range s.spans[c.first:c.end] {
			y := s.window.Min.Y + int(r.y)
			own.SetRun(y, s.window.Min.X+int(r.from), s.window.Min.X+int(r.to))
			for x := r.from; x < r.to && s.solid.Area == 0; x++ {
				if s.isKerf(pixel{x, r.y}) {
					own.Set(s.window.Min.X+int(x), y, false)
					add(&p.Kerf, s.window.Min.X+int(x), y)
				}
			}
		}
		for _, piece := range s.piecesOf(own) {
			if !IsSpeck(piece.Count(), piece.Rect()) {
				p.Shards = append(p.Shards, piece)
				continue
			}
			for at := range piece.Points() {
				add(&p.Dust, at.X, at.Y)
			}
		}
	}
	if bored {
		for i, label := range s.labels {
			if label == plugDust {
				add(&p.Plug, s.window.Min.X+i%s.window.Dx(), s.window.Min.Y+i/s.window.Dx())
			}
		}
	}
	return p
}

// isKerf reports whether a pixel of a cell lies along a crack. The map's cracks are a pixel
// wide, or they would not be seen, and its shards would be wedged where they are.
func (s *Shatterer) isKerf(p pixel) bool {
	i, width := s.index(p), s.window.Dx()
	for _, beside := range [...]int{i - 1, i + 1, i - width, i + width} {
		if other := s.labels[beside]; other == intact || other > s.labels[i] {
			return true
		}
	}
	return false
}

// piecesOf returns the connected pieces of a grid, which it may keep or change.
func (s *Shatterer) piecesOf(g *grid.Grid) (pieces []*grid.Grid) {
	var found []grid.Piece
	g.Pieces(s.solid.Diagonal, func(p grid.Piece) { found = append(found, p) })
	if len(found) == 1 && found[0].Bounds == g.Rect() {
		return []*grid.Grid{g}
	}
	for _, p := range found {
		pieces = append(pieces, g.Take(p.Start, s.solid.Diagonal).Crop(p.Bounds))
	}
	return pieces
}
