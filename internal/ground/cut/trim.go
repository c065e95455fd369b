package cut

import (
	"image"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A trim removes the thin ground that a cut leaves beside it, by the steps under
// "Trimming thin ground" in docs/blast.md:
//
//	inner |      outer |
//	      ~~~~~###     |        thin ground goes, and what only it held
//	      ~~~~~~~~~~~~~~~####   it goes as far as outer
//	      ~~~~~~~~~~~~~~~       it stays, as the rest would be a crumb
type trim struct {
	thickness int
	margin    int             // from the inner shape to the outer one
	outer     image.Rectangle // holds the outer shape
	power     int
}

// reach returns the rectangle that t reads. It holds every square that covers a
// pixel of the outer shape, and a piece that joins that shape to its border is no crumb.
func (t trim) reach() image.Rectangle { return t.outer.Inset(-max(t.thickness, t.margin+1)) }

// footprint returns the largest rectangle that the grids of a cut in a window will cover.
func (t trim) footprint(s *store.State, window image.Rectangle) image.Rectangle {
	if t.thickness <= 1 {
		return window
	}
	return window.Union(t.reach().Intersect(s.Bounds()))
}

// trim adds to a finished cut. It reuses ground, held and loose over a larger window.
func (c *Cutter) trim(s *store.State, t trim) {
	if t.thickness <= 1 || c.removed.Empty() {
		return
	}
	window, destroyed := clipWindow(s, t.reach()), s.DestroyedBy(t.power)
	readRest := func(g *grid.Grid, f *store.Filter) {
		g.Reshape(window)
		s.Read(g, f, &c.buffers)
		g.Erase(&c.removed, image.Point{})
	}
	rest, thin, trimmed := &c.ground, &c.loose, &c.held
	readRest(rest, &destroyed)
	readRest(thin, &s.Static)
	thin.Open(t.thickness, trimmed)
	thin.SetOnly(rest, thin)
	thin.And(&c.outer, image.Point{})

	trimmed.Reset(window)
	trimmed.Or(&c.removed, image.Point{})
	c.flood.Spread(thin, trimmed, s.Diagonal)
	trimmed.Erase(&c.removed, image.Point{})
	if trimmed.Empty() {
		return
	}

	// The pieces that the trimmed ground was joined to.
	rest.SetOnly(rest, trimmed)
	beside := thin
	beside.Copy(trimmed)
	c.flood.Spread(rest, beside, s.Diagonal)
	beside.SetOnly(beside, trimmed)

	// As a rule they all reach the border, and need no closer look.
	reached := rest
	reached.Reset(window)
	setBorder(reached, t.reach())
	reached.SetBoth(reached, beside)
	beside.SetOnly(beside, reached)
	c.flood.Spread(beside, reached, s.Diagonal)
	if !beside.Empty() {
		c.settleEnclosed(beside, trimmed, reached, t.margin, s.Diagonal)
	}
	c.removed.Or(trimmed, image.Point{})
	c.anyLoose = true
}

// setBorder sets the outermost pixels of r that are in g.
func setBorder(g *grid.Grid, r image.Rectangle) {
	g.SetRun(r.Min.Y, r.Min.X, r.Max.X)
	g.SetRun(r.Max.Y-1, r.Min.X, r.Max.X)
	for y := g.Rect().Min.Y; y < g.Rect().Max.Y; y++ {
		g.Set(r.Min.X, y, true)
		g.Set(r.Max.X-1, y, true)
	}
}

// settleEnclosed corrects trimmed for the pieces beside it that lie wholly in the
// window. It uses up pieces, and overwrites scratch.
func (c *Cutter) settleEnclosed(pieces, trimmed, scratch *grid.Grid, margin int, diagonal bool) {
	// Those that reach beyond outer stand, and the others are loose.
	standing, loose := scratch, pieces
	standing.Copy(pieces)
	standing.Erase(&c.outer, image.Point{})
	loose.SetOnly(pieces, standing)
	c.flood.Spread(loose, standing, diagonal)
	trimmed.Or(loose, image.Point{})

	crumbs := pieces
	crumbs.Reset(trimmed.Rect())
	addCrumbs(crumbs, standing, margin, diagonal)
	// A crumb keeps all that joined it to the cut, and is then long enough again.
	c.flood.Spread(trimmed, crumbs, diagonal)
}

// addCrumbs sets in crumbs each piece of standing that has no two pixels over margin − 1 apart.
func addCrumbs(crumbs, standing *grid.Grid, margin int, diagonal bool) {
	standing.Pieces(diagonal, func(p grid.Piece) {
		if max(p.Bounds.Dx(), p.Bounds.Dy()) > margin {
			return
		}
		if piece := standing.Crop(p.Bounds).Take(p.Start, diagonal); piece.Within(margin - 1) {
			crumbs.Or(piece, image.Point{})
		}
	})
}
