package edit

import (
	"github.com/crater2d/crater/internal/ground/cut"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A blast or a carve has two steps, so that a caller can copy the debris between
// them. The edits add what they remove to their Counts, which may be nil.

// PlanBlast works out what b removes. The result lasts until the next edit.
func (e *Editor) PlanBlast(b *cut.Blast) *cut.Cutter {
	window := b.Window(&e.store.State)
	footprint := window
	if b.Thickness > 1 {
		footprint = b.Footprint(&e.store.State, window)
	}
	c := e.ensureScratch().cutterFor(footprint)
	c.Blast(&e.store.State, b, window)
	return c
}

// PlanCarve is [Editor.PlanBlast] for a carve.
func (e *Editor) PlanCarve(v *cut.Carve) *cut.Cutter {
	window := v.Window(&e.store.State)
	c := e.ensureScratch().cutterFor(v.Footprint(&e.store.State, window))
	c.Carve(&e.store.State, v, window)
	return c
}

// ApplyCut erases what has just been planned.
func (e *Editor) ApplyCut(c *cut.Cutter, removed *store.Counts) store.Summary {
	s, bounds := e.scratch, c.RemovedBounds().Intersect(e.store.Bounds())
	s.last.forget()
	switch {
	case e.store.HasLoose():
		s.last.keepStatic(&e.store.State, c.Removed(), bounds, &s.buffer)
	case c == &s.cutter:
		s.last.grid, s.last.bounds = c.Removed(), bounds
		if len(s.last.copied.Words()) > keptGridWords {
			s.last.copied = grid.Grid{}
		}
	default:
		s.keepCut(c.Removed(), bounds)
	}
	e.store.EraseGrid(c.Removed(), bounds, removed, &s.buffer)
	return e.commitCut()
}

// PlanLongCarve is [Editor.PlanCarve] at a cost that follows the shape and not its
// bounds. It returns nil for a carve that would gain nothing by that.
func (e *Editor) PlanLongCarve(v *cut.Carve) *cut.LongCutter {
	if !v.Long(&e.store.State) {
		return nil
	}
	c := revive(&e.ensureScratch().longCutter)
	c.Carve(&e.store.State, v)
	return c
}

// ApplyLongCarve is [Editor.ApplyCut] for a long carve.
func (e *Editor) ApplyLongCarve(c *cut.LongCutter, removed *store.Counts) store.Summary {
	s, bands := e.scratch, c.Removed()
	s.last.forget()
	s.last.copied = grid.Grid{}
	for i := range bands {
		if band := &bands[i]; !band.Empty() {
			s.last.keepStatic(&e.store.State, band, band.Rect(), &s.buffer)
			e.store.EraseGrid(band, band.Rect(), removed, &s.buffer)
		}
	}
	return e.commitCut()
}

// Detach erases the set pixels of g, which are all solid, whatever their hardness.
func (e *Editor) Detach(g *grid.Grid, removed *store.Counts) store.Summary {
	s, bounds := e.ensureScratch(), g.Rect().Intersect(e.store.Bounds())
	s.last.forget()
	if e.store.HasLoose() {
		s.last.keepStatic(&e.store.State, g, bounds, &s.buffer)
	} else {
		s.keepCut(g, bounds)
	}
	for place := range store.TilesOver(bounds) {
		t, corner := e.store.TileAt(place), store.Corner(place)
		if t.Hides(&e.store.Destructible) && g.Read(s.buffer[:], corner.X, corner.Y) != 0 && keepRock(&s.buffer, t, e.store.Rules) {
			s.last.rock.Add(place, &s.buffer)
		}
	}
	e.store.EraseGrid(g, bounds, removed, &s.buffer)
	return e.commitCut()
}

// RemoveCrumbs erases what cut.EachCrumb finds.
func (e *Editor) RemoveCrumbs(size int, removed *store.Counts) store.Summary {
	s := e.ensureScratch()
	s.last.forget()
	cut.EachCrumb(&e.store.State, size, func(_ grid.Piece, pixels *grid.Grid) {
		s.last.packed.AddGrid(pixels, pixels.Rect(), &s.buffer)
		e.store.EraseGrid(pixels, pixels.Rect(), removed, &s.buffer)
	})
	return e.commitCut()
}
