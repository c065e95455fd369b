package edit

import (
	"image"

	"github.com/crater2d/crater/internal/ground/cut"
	"github.com/crater2d/crater/internal/ground/islands"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// copiedGridWords is the size up to which a cut is remembered by copying its grid,
// which is quicker than packing it.
const copiedGridWords = 3072

// A lastCut is what the latest edit turned to air, from which a search for islands starts.
type lastCut struct {
	editor *Editor
	edits  uint64          // the store's count after that edit
	bounds image.Rectangle // holds the set pixels of grid
	grid   *grid.Grid      // the pixels, if they are not in packed
	copied grid.Grid
	packed cut.Packed
	rock   cut.Packed // those that were indestructible
}

func (l *lastCut) forget() {
	l.editor, l.grid = nil, nil
	l.packed.Reset(keptRecordBytes)
	l.rock.Reset(keptRecordBytes)
}

// keep remembers the pixels of g, which may change afterwards and lie within bounds.
func (l *lastCut) keep(g *grid.Grid, bounds image.Rectangle, buffer *store.Plane) {
	if len(g.Words()) > copiedGridWords {
		l.copied = grid.Grid{}
		l.packed.AddGrid(g, bounds, buffer)
		return
	}
	l.copied.Copy(g)
	l.grid, l.bounds = &l.copied, bounds
}

// keepStatic is keep for a map with loose materials, whose loss frees nothing. The
// pixels must still be in the map.
func (l *lastCut) keepStatic(s *store.State, g *grid.Grid, bounds image.Rectangle, pixels *store.Plane) {
	for place := range store.TilesOver(bounds) {
		corner := store.Corner(place)
		if g.Read(pixels[:], corner.X, corner.Y) != 0 && keepOnly(pixels, s.TileAt(place), &s.Static) {
			l.packed.Add(place, pixels)
		}
	}
}

// commitCut ends an edit whose removed pixels are in the scratch's lastCut.
func (e *Editor) commitCut() store.Summary {
	l := &e.scratch.last
	l.editor, l.edits = e, e.store.Edits()+1 // counting the commit that follows
	return e.store.Commit()
}

// Islands returns the pieces that the latest edit cut off from every anchor.
func (e *Editor) Islands(a islands.Anchors, limits islands.Limits) islands.Result {
	s := e.scratch
	if s == nil || s.last.editor != e || s.last.edits != e.store.Edits() {
		return islands.Result{}
	}
	search := s.beginSearch(&e.store.State, a)
	defer s.endSearch(search)
	if g := s.last.grid; g != nil {
		for place := range store.TilesOver(s.last.bounds) {
			if corner := store.Corner(place); g.Read(s.buffer[:], corner.X, corner.Y) != 0 {
				search.AddRemoved(place, &s.buffer)
			}
		}
	}
	s.last.packed.Each(&s.buffer, search.AddRemoved)
	s.last.rock.Each(&s.buffer, search.AddRemovedRock)
	return search.AfterCut(limits)
}

// IslandsSince is [Editor.Islands] for a cut of all that is static in before, which
// has compatible rules, and is not now.
func (e *Editor) IslandsSince(before *store.State, a islands.Anchors, limits islands.Limits) islands.Result {
	s := e.ensureScratch()
	search := s.beginSearch(&e.store.State, a)
	defer s.endSearch(search)
	var removed, buffer store.Plane
	for place := range e.store.Unshared(before) {
		old := before.TileAt(place)
		removed = *old.Rows(&before.Static, 0, store.TileSize, &buffer)
		for y, w := range e.store.TileAt(place).Rows(&before.Static, 0, store.TileSize, &buffer) {
			removed[y] &^= w
		}
		if removed == store.ClearPlane {
			continue
		}
		search.AddRemoved(place, &removed)
		if keepRock(&removed, old, before.Rules) {
			search.AddRemovedRock(place, &removed)
		}
	}
	return search.AfterCut(limits)
}

// IslandsOf is [Editor.Islands] for one cut of all the pixels of some losses.
func (e *Editor) IslandsOf(losses []store.Loss, a islands.Anchors, limits islands.Limits) islands.Result {
	s := e.ensureScratch()
	search := s.beginSearch(&e.store.State, a)
	defer s.endSearch(search)
	for i := range losses {
		loss := &losses[i]
		if search.AddRemoved(loss.Place, &loss.Pixels); loss.Rock != store.ClearPlane {
			search.AddRemovedRock(loss.Place, &loss.Rock)
		}
	}
	return search.AfterCut(limits)
}

// keepRock clears the pixels that are not indestructible in t, and reports whether
// any is left. If none is, pixels may be unchanged.
func keepRock(pixels *store.Plane, t *store.Tile, r *store.Rules) bool {
	return t.Hides(&r.Destructible) && keepOnly(pixels, t, &r.Anchoring)
}

// Unanchored returns every piece of the map that has no anchor.
func (e *Editor) Unanchored(a islands.Anchors, limits islands.Limits) islands.Result {
	s := e.ensureScratch()
	search := s.beginSearch(&e.store.State, a)
	defer s.endSearch(search)
	return search.Unanchored(limits)
}
