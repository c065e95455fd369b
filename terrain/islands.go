package terrain

import (
	"image"
	"slices"

	"github.com/crater2d/crater/internal/grid"
)

// Anchors say what holds terrain up. The zero value is the indestructible
// materials and the map's bottom row.
type Anchors struct {
	NoRock, NoBottom bool          // leave out a default
	Top, Left, Right bool          // add the row or column at that edge
	Points           []image.Point // add these pixels, while they are solid
}

// Islands returns the pieces that the latest edit cut off from every anchor, in
// the reading order of their first pixels. They stay in the map until you
// [Map.Detach] them, which is an edit too: call Islands straight after the blast
// or carve. After a fill, a stamp, a restore or an edit that changed nothing
// there are none.
//
// A piece is connected pixels of any materials, so hard specks that a blast frees
// are islands. A platform that had no anchor to begin with stays when it is
// chipped: its largest part holds, and only the others are islands. That part
// falls too if it is a mere remnant, which lies within the edit's bounds and is
// smaller than what the platform lost.
//
// The search spreads out from the edit and stops as soon as the answer is known.
// It allocates only the islands, once its scratch space has grown, and counts as
// an edit between goroutines.
func (m *Map) Islands(a Anchors) []*Piece {
	if m.lastCut == nil {
		return nil
	}
	s := &m.scratch().islands
	s.begin(m, a)
	defer s.end()
	for s.advance() {
	}
	var islands []*Piece
	for _, g := range s.fallen() {
		islands = append(islands, m.piece(g))
	}
	return islands
}

// An islandSearch explores a graph of patches outwards from a cut. Solid patches
// that touch form a group: a piece as it is now. With the removed patches they
// form a family: a piece as it was.
type islandSearch struct {
	patchGraph
	cutBounds image.Rectangle
	open      []int32 // groups that are neither anchored nor fully explored
	closed    []int32 // groups that are fully explored, and have no anchor
}

func (s *islandSearch) begin(m *Map, a Anchors) {
	s.reset(m, a)
	s.cutBounds, s.open, s.closed = m.lastCut.Extent(), s.open[:0], s.closed[:0]
	for place := range tilesOver(s.cutBounds) {
		s.findRemoved(place)
	}
	for i := 0; i < len(s.patches); i++ { // the list grows
		if s.patches[i].layer == removedLayer {
			s.expand(int32(i))
		}
	}
	// Most groups merge at once, which saves exploring them apart.
	for i := range int32(len(s.patches)) {
		if s.patches[i].layer == solidLayer {
			s.expand(i)
			s.open = append(s.open, i)
		}
	}
}

// findRemoved adds a tile's removed patches, but for those that surely touch nothing solid.
func (s *islandSearch) findRemoved(place image.Point) {
	var near, buffer plane
	if s.m.lastCut.Read(near[:], place.X<<tileShift, place.Y<<tileShift) == 0 {
		return
	}
	solid := s.m.tiles.at(place.X, place.Y).rows(new(Filter), 0, tileSize, &buffer)
	for y := 1; y < tileMask; y++ {
		w := solid[y-1] | solid[y] | solid[y+1]
		near[y] &= w | w<<1 | w>>1 | 1 | 1<<tileMask
	}
	s.reach(noPatch, place, removedLayer, near[:], 0)
}

// advance explores one more patch of each group whose fate is open, and reports whether there was any.
func (s *islandSearch) advance() (worked bool) {
	s.open = slices.DeleteFunc(s.open, func(i int32) bool {
		g := &s.patches[i].group
		if g.parent != i || g.anchored {
			return true
		}
		f := s.familyOf(i)
		if f.open = 0; g.first == noPatch {
			s.closed = append(s.closed, i)
			f.largest = max(f.largest, g.area)
		}
		return g.first == noPatch
	})
	for _, i := range s.open {
		s.familyOf(i).open++
	}
	for _, i := range s.open {
		// A family's only open group stays once it is the largest: either it holds
		// the family's anchor, or there is none. The rest need the whole truth.
		g, f := &s.patches[i].group, s.familyOf(i)
		if g.parent == i && g.first != noPatch && (f.anchored || f.open > 1 || g.area <= f.largest || s.remnant(g, f)) {
			next := g.first
			g.first = s.patches[next].next
			s.expand(next)
			worked = true
		}
	}
	return worked
}

func (s *islandSearch) remnant(g *group, f *family) bool {
	return g.area < f.removed && g.bounds.In(s.cutBounds)
}

// fallen returns the pixels of each island.
func (s *islandSearch) fallen() []*grid.Grid {
	if len(s.closed) == 0 {
		return nil
	}
	for _, i := range s.open {
		s.familyOf(i).held = true
	}
	slices.SortFunc(s.closed, func(a, b int32) int { return compareReading(s.patches[a].group.start, s.patches[b].group.start) })
	var islands []*grid.Grid
	byGroup := map[int32]*grid.Grid{}
	for _, i := range s.closed {
		g, f := &s.patches[i].group, s.familyOf(i)
		if !f.anchored && !f.held && g.area == f.largest {
			if f.held = true; !s.remnant(g, f) {
				continue
			}
		}
		byGroup[i] = grid.New(g.bounds)
		islands = append(islands, byGroup[i])
	}
	for i := range s.patches {
		if p, g := &s.patches[i], byGroup[s.groupRoot(int32(i))]; g != nil {
			g.OrColumn(p.pixels.rows()[:], p.place.X<<tileShift, p.place.Y<<tileShift)
		}
	}
	return islands
}

func (s *islandSearch) end() {
	const keptPatches = 2048
	if s.m, s.anchors = nil, (Anchors{}); len(s.patches)+len(s.visits) > keptPatches {
		*s = islandSearch{}
	}
}
