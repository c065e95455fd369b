package edit

import (
	"image"
	"weak"

	"github.com/crater2d/crater/internal/ground/cut"
	"github.com/crater2d/crater/internal/ground/displace"
	"github.com/crater2d/crater/internal/ground/islands"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// The sizes up to which a map keeps its scratch space for good.
const (
	keptGridWords   = 1024     // each of a cutter's seven grids: enough for a blast of radius 100
	keptSearchBytes = 28 << 10 // with the copy of the latest cut
	keptRecordBytes = 4 << 10

	// A larger search is not even held weakly, lest small ones keep it alive.
	reusedSearchBytes = 2 << 20
)

// Scratch is the working memory of edits. The zero value is ready.
//
// What ordinary edits need is kept, so that they allocate nothing. What larger ones
// need is held by weak pointers: a run of them reuses it, and the garbage collector
// frees it afterwards.
type Scratch struct {
	cutter      cut.Cutter
	largeCutter weak.Pointer[cut.Cutter]
	longCutter  weak.Pointer[cut.LongCutter]
	search      *islands.Search
	largeSearch weak.Pointer[islands.Search]
	band        grid.Grid // of a fill
	buffer      store.Plane
	last        lastCut
	displacer   *displace.Displacer // made on first use
}

// UseScratch makes e share s with other maps, which must not be edited at the same
// time. [Editor.Islands] then finds none once another of them has been cut.
func (e *Editor) UseScratch(s *Scratch) { e.scratch = s }

func (e *Editor) ensureScratch() *Scratch {
	if e.scratch == nil {
		e.scratch = new(Scratch)
	}
	return e.scratch
}

// cutterFor returns a cutter for grids over r.
func (s *Scratch) cutterFor(r image.Rectangle) *cut.Cutter {
	switch words := cut.Words(r); {
	case words <= keptGridWords:
		return &s.cutter
	case 64*words >= cut.LargeWindow:
		return new(cut.Cutter)
	}
	return revive(&s.largeCutter)
}

// revive returns what p points to, which it makes anew if that has been collected.
func revive[T any](p *weak.Pointer[T]) *T {
	v := p.Value()
	if v == nil {
		v = new(T)
		*p = weak.Make(v)
	}
	return v
}

// keepCut remembers the pixels of g, which may change afterwards and lie within
// bounds, as the latest cut.
func (s *Scratch) keepCut(g *grid.Grid, bounds image.Rectangle) {
	s.shrinkFor(g.Rect())
	s.last.keep(g, bounds, &s.buffer)
}

// shrinkFor holds the kept search only weakly if an edit over r is large, to make
// room for what that edit leaves.
func (s *Scratch) shrinkFor(r image.Rectangle) {
	if s.search != nil && cut.Words(r) > keptGridWords {
		s.search, s.largeSearch = nil, weak.Make(s.search)
	}
}

// beginSearch returns a search that has begun. The caller ends it with endSearch.
func (s *Scratch) beginSearch(state *store.State, a islands.Anchors) *islands.Search {
	search := s.search
	if search == nil {
		search = s.largeSearch.Value()
	}
	if search == nil {
		search = new(islands.Search)
	}
	search.Begin(state, a)
	return search
}

func (s *Scratch) endSearch(search *islands.Search) {
	switch bytes := search.End(); {
	case bytes+8*len(s.last.copied.Words()) <= keptSearchBytes:
		s.search = search
	case bytes > reusedSearchBytes:
		s.search, s.largeSearch = nil, weak.Pointer[islands.Search]{}
	case search != s.largeSearch.Value():
		s.search, s.largeSearch = nil, weak.Make(search)
	}
}
