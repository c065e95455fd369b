// Package islands finds the pieces that a cut has parted from every anchor.
//
// Labelling the whole map would cost its area. Instead a graph search spreads
// outwards from the cut and stops as soon as the answer is known. Its nodes are
// patches: pixels that are connected within one tile. Two union-find forests
// (disjoint sets) group the patches:
//
//   - A component is solid patches that touch: a piece as it is now.
//   - An origin is components and the removed patches between them: a piece as it
//     was before the cut.
//
// Here a cut (x) has gone through a pillar. Each letter is a patch:
//
//	+--------+--------+
//	|   aaaaa|bbb     |     component {a, b, c} has no patch left to expand
//	|     aaa|b       |     and no anchor: it is closed, and an island
//	+--------+--------+
//	|     ccc|        |
//	|    xxxx|        |     origin {a, b, c, x, d, e}
//	|     ddd|        |
//	+--------+--------+
//	|    eeee|        |     component {d, e} meets the bottom row: it is anchored
//	+--------+--------+
//
// A component is open until it is anchored or closed. The open ones take turns to
// expand a patch each, depth first and towards an anchoring edge, so a small
// island closes before a large landmass is explored. Most cuts leave just one
// component, and need no further search.
//
// An origin with no anchor was a floating platform. Its largest component stays,
// unless that is a remnant: smaller than what the origin lost, and within the
// cut's bounds.
package islands

import (
	"cmp"
	"image"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A Search finds islands, and keeps its storage for the next time. The zero value
// is ready. Call Begin; then AddRemoved and AfterCut, or else Unanchored; then End.
type Search struct {
	graph
	cutBounds image.Rectangle
	cutTiles  []image.Point
	open      []int32 // components that are neither anchored nor fully explored
	closed    []int32 // components that are fully explored, and have no anchor
}

// Limits bound what a search returns.
type Limits struct {
	Islands int
	Pixels  int64 // the summed areas of their bounding rectangles
}

// A Result is the largest islands that fit the limits, in the reading order of
// their first pixels, and how many more there are.
type Result struct {
	Islands []*grid.Grid
	Omitted int
}

// Begin starts a search of a map as it is after the cut.
func (s *Search) Begin(state *store.State, a Anchors) {
	s.reset(state, a)
	s.cutBounds, s.cutTiles, s.open, s.closed = image.Rectangle{}, s.cutTiles[:0], s.open[:0], s.closed[:0]
}

// End lets go of the map and the anchors, and returns about how many bytes s still holds.
func (s *Search) End() (bytes int) {
	s.state, s.anchors.Anchors = nil, Anchors{}
	const perPatch, perVisit = 160, 1120
	return cap(s.patches)*perPatch + cap(s.visits)*perVisit + cap(s.rows)*8 + s.anchors.points.bytes()
}

// AddRemoved adds pixels of one tile to the cut. They are air now.
func (s *Search) AddRemoved(place image.Point, pixels *store.Plane) {
	if s.addToLayer(place, removedLayer, pixels) {
		s.cutTiles = append(s.cutTiles, place)
	}
	s.cutBounds = s.cutBounds.Union(pixels.Extent(place))
}

// AddRemovedRock says that some of the removed pixels were indestructible, and so anchors.
func (s *Search) AddRemovedRock(place image.Point, pixels *store.Plane) {
	s.addToLayer(place, removedRockLayer, pixels)
}

// AfterCut returns the islands of the cut.
func (s *Search) AfterCut(limits Limits) Result {
	for _, place := range s.cutTiles {
		s.findRemoved(place)
	}
	for i := 0; i < len(s.patches); i++ { // the list grows
		if s.patches[i].layer == removedLayer {
			s.expand(int32(i))
		}
	}
	// Most components merge at once, which saves exploring them apart.
	for i := range int32(len(s.patches)) {
		if s.patches[i].layer == solidLayer {
			s.expand(i)
			s.open = append(s.open, i)
		}
	}
	for s.advance() {
	}
	s.keepPlatforms()
	return s.result(limits)
}

// Unanchored returns every piece of the map that has no anchor.
func (s *Search) Unanchored(limits Limits) Result {
	s.state.Pieces(&s.state.Static, func(p grid.Piece) {
		if s.anchors.AtEdge(p.Bounds, s.state.Rules) {
			return
		}
		// No other piece's search has come here, so the seed makes one new patch.
		root, seed := int32(len(s.patches)), [1]uint64{1 << (p.Start.X & store.TileMask)}
		s.reach(noPatch, store.PlaceOf(p.Start), solidLayer, seed[:], p.Start.Y&store.TileMask)
		for !s.patches[root].component.anchored && s.patches[root].component.first != noPatch {
			s.expandNext(root)
		}
		if !s.patches[root].component.anchored {
			s.closed = append(s.closed, root)
		}
	})
	return s.result(limits)
}

// findRemoved adds a tile's removed patches, but for those that surely touch
// nothing solid: those away from its border with no solid pixel beside them.
func (s *Search) findRemoved(place image.Point) {
	const sides = 1 | 1<<store.TileMask
	var buffer store.Plane
	near, solid := *s.visit(place, removedLayer).todo.rows(), s.state.TileAt(place).Rows(&s.state.Static, 0, store.TileSize, &buffer)
	for y := 1; y < store.TileMask; y++ {
		w := solid[y-1] | solid[y] | solid[y+1]
		near[y] &= w | w<<1 | w>>1 | sides
	}
	s.reach(noPatch, place, removedLayer, near[:], 0)
}

// advance expands one more patch of each component whose fate is unknown, and
// reports whether there was any.
func (s *Search) advance() (worked bool) {
	s.open = slices.DeleteFunc(s.open, func(i int32) bool {
		c := &s.patches[i].component
		if c.parent != i || c.anchored {
			return true
		}
		o := s.originOf(i)
		o.open = 0
		if c.first == noPatch {
			s.closed = append(s.closed, i)
			o.largest = max(o.largest, c.area)
		}
		return c.first == noPatch
	})
	for _, i := range s.open {
		s.originOf(i).open++
	}
	for _, i := range s.open {
		if c := &s.patches[i].component; c.parent == i && c.first != noPatch && !s.surelyStays(c, s.originOf(i)) {
			s.expandNext(i)
			worked = true
		}
	}
	return worked
}

// surelyStays reports whether an open component needs no more exploring. That is
// so if no anchor of its origin has been seen, and it is the origin's only open
// component and already its largest. Then either it holds the origin's anchor, or
// there is none and it is the part of a platform that stays.
func (s *Search) surelyStays(c *component, o *origin) bool {
	return !o.anchored && o.open <= 1 && c.area > o.largest && !s.remnant(c, o)
}

func (s *Search) remnant(c *component, o *origin) bool {
	return c.area < o.removed && c.bounds.In(s.cutBounds)
}

// keepPlatforms takes out of closed the part of each floating platform that stays.
func (s *Search) keepPlatforms() {
	for _, i := range s.open {
		s.originOf(i).settled = true
	}
	s.sortClosed() // of equal parts, the first stays
	s.closed = slices.DeleteFunc(s.closed, func(i int32) bool {
		c, o := &s.patches[i].component, s.originOf(i)
		if o.anchored || o.settled || c.area != o.largest {
			return false
		}
		o.settled = true
		return !s.remnant(c, o)
	})
}

func (s *Search) sortClosed() {
	slices.SortFunc(s.closed, func(a, b int32) int {
		return store.CompareReading(s.patches[a].component.start, s.patches[b].component.start)
	})
}

// result draws the closed components, which are in reading order, that fit the limits.
func (s *Search) result(limits Limits) Result {
	found := len(s.closed)
	if found == 0 {
		return Result{}
	}
	s.applyLimits(limits)
	r := Result{Omitted: found - len(s.closed)}
	byComponent := make(map[int32]*grid.Grid, len(s.closed))
	for _, i := range s.closed {
		byComponent[i] = grid.New(s.patches[i].component.bounds)
		r.Islands = append(r.Islands, byComponent[i])
	}
	for i := range s.patches {
		if g := byComponent[s.componentRoot(int32(i))]; g != nil {
			p := &s.patches[i]
			corner := store.Corner(p.place)
			g.OrColumn(s.rowsOf(p), corner.X, corner.Y+int(p.top))
		}
	}
	return r
}

// applyLimits keeps the closed components that fit, trying the largest first.
func (s *Search) applyLimits(limits Limits) {
	slices.SortStableFunc(s.closed, func(a, b int32) int {
		return cmp.Compare(s.patches[b].component.area, s.patches[a].component.area)
	})
	s.closed = slices.DeleteFunc(s.closed, func(i int32) bool {
		size := s.patches[i].component.bounds.Size()
		pixels := int64(size.X) * int64(size.Y)
		if limits.Islands == 0 || pixels > limits.Pixels {
			return true
		}
		limits.Islands, limits.Pixels = limits.Islands-1, limits.Pixels-pixels
		return false
	})
	s.sortClosed()
}
