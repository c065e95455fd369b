package outline

import (
	"image"
	"iter"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/terrain"
)

// cellSize is the side of the squares that a map is traced in. Their outlines
// depend on no pixel more than one beyond them, which keeps an update local.
const cellSize = store.TileSize

// A ChainID names a chain from the update that adds it to the one that removes
// it. A tracker never uses one twice, and never uses 0.
type ChainID uint64

// A Chain is a short stretch of a terrain's outline. Chains join end to end into
// closed rings, so each starts where another, or it itself, ends.
type Chain struct {
	ID ChainID

	// Points has at least 2, and no two in a row are the same. A chain that is a
	// whole ring ends with its first point again. The slice is the caller's own.
	Points []collide.Vec

	// Before is the outline's point before the first of Points, and After the one
	// after the last. Give them to the engine as ghost vertices, or neighbours, and
	// a body slides from chain to chain as if there were no joint.
	Before, After collide.Vec
}

// A Tracker keeps the outline of a map as chains, and traces again only where the
// map has changed. The chains depend on the map's pixels alone, not on how they
// came about; only their IDs do.
//
// Make one with [NewTracker]; the zero value is not usable. A tracker only reads
// its map, which may have any number of them. One goroutine at a time may use it.
type Tracker struct {
	terrain *terrain.Map
	filter  terrain.Filter
	seen    terrain.Revision
	lastID  ChainID

	across       int
	cells        [][]*strand // in reading order
	starts, ends map[joint]*strand

	simplifier *simplifier
	window     grid.Grid
	buffers    [2]store.Plane
	changes    []image.Rectangle
	stale      []bool // by cell, during an update
}

// NewTracker returns a tracker of the pixels of m that f sees, which simplifies to
// the tolerance and follows the map's connectivity. It has no chains until the
// first [Tracker.Update], which adds them all.
func NewTracker(m *terrain.Map, f terrain.Filter, tolerance float64) *Tracker {
	across, down := (m.Bounds().Dx()+cellSize-1)/cellSize, (m.Bounds().Dy()+cellSize-1)/cellSize
	return &Tracker{
		terrain: m, filter: f, simplifier: newSimplifier(tolerance),
		across: across, cells: make([][]*strand, across*down), stale: make([]bool, across*down),
		starts: map[joint]*strand{}, ends: map[joint]*strand{},
	}
}

// Update catches up with every edit and restore since the last call, and returns
// the chains to destroy and those to create, each in order of ID. Chains away from
// the changes are in neither. If the map has not changed, Update allocates nothing.
func (t *Tracker) Update() (removed []ChainID, added []Chain) {
	var fresh []*strand
	for _, cell := range t.staleCells() {
		old := t.cells[cell]
		t.cells[cell] = t.trace(cell)
		for _, s := range t.cells[cell] {
			if s.id == 0 {
				t.starts[s.start], t.ends[s.end] = s, s
				fresh = append(fresh, s)
			}
		}
		removed = t.forget(removed, old, t.cells[cell])
	}
	for _, s := range fresh {
		// A neighbour's ghost vertex is one of the new points, so it may change too.
		for _, s := range [...]*strand{t.ends[s.start], s, t.starts[s.end]} {
			previous, next := t.ends[s.start].points, t.starts[s.end].points
			before, after := previous[len(previous)-2], next[1]
			if s.id != 0 {
				if s.before == before && s.after == after {
					continue
				}
				removed = append(removed, s.id)
			}
			t.lastID++
			s.id, s.before, s.after = t.lastID, before, after
			added = append(added, s.chain())
		}
	}
	slices.Sort(removed)
	return removed, added
}

// Chains yields the chains as of the last update, in an order that depends only on
// the map's pixels. Use it to draw them, or to fill a new physics world.
func (t *Tracker) Chains() iter.Seq[Chain] {
	return func(yield func(Chain) bool) {
		for _, cell := range t.cells {
			for _, s := range cell {
				if !yield(s.chain()) {
					return
				}
			}
		}
	}
}

func (s *strand) chain() Chain {
	return Chain{s.id, vecs(s.points), collide.VecFromPoint(s.before), collide.VecFromPoint(s.after)}
}

// staleCells returns, in order, the cells at or beside what has changed.
func (t *Tracker) staleCells() (cells []int) {
	t.changes, t.seen = t.terrain.AppendChanges(t.changes[:0], t.seen), t.terrain.Revision()
	for _, r := range t.changes {
		r = r.Inset(-1).Intersect(t.terrain.Bounds())
		for y := r.Min.Y / cellSize; y*cellSize < r.Max.Y; y++ {
			for x := r.Min.X / cellSize; x*cellSize < r.Max.X; x++ {
				if cell := y*t.across + x; !t.stale[cell] {
					t.stale[cell], cells = true, append(cells, cell)
				}
			}
		}
	}
	for _, cell := range cells {
		t.stale[cell] = false
	}
	slices.Sort(cells)
	return cells
}

// trace returns the strands of a cell: the old ones where they are unchanged.
func (t *Tracker) trace(cell int) (strands []*strand) {
	s := t.simplifier
	s.cell = image.Rect(0, 0, cellSize, cellSize).Add(image.Pt(cell%t.across, cell/t.across).Mul(cellSize))
	if !t.readWindow(s.cell) {
		return nil
	}
	s.load(&t.window, t.terrain.Connectivity())
	s.eachStrand(func(points []image.Point, start, end joint) {
		found := t.starts[start]
		if found == nil || found.end != end || !slices.Equal(found.points, points) {
			found = &strand{points: slices.Clone(points), start: start, end: end}
		}
		strands = append(strands, found)
	})
	return strands
}

// readWindow reads a cell and the pixels around it, and reports whether the cell may
// have an outline. Most that are near a change, or in a new map, are all air or deep in the ground.
func (t *Tracker) readWindow(cell image.Rectangle) bool {
	pixels, filter := edit.Of(t.terrain).Store(), *store.FilterOf(&t.filter)
	if pixels.TileAt(store.PlaceOf(cell.Min)) == nil {
		return false
	}
	pixels.Resolve(&filter)
	t.window.Reshape(cell.Inset(-1))
	pixels.Read(&t.window, &filter, &t.buffers)
	return t.window.Count() < (cellSize+2)*(cellSize+2)
}

// forget drops those of a cell's old strands that are not current, and appends their IDs.
func (t *Tracker) forget(removed []ChainID, old, current []*strand) []ChainID {
	for _, s := range current {
		s.current = true
	}
	for _, s := range old {
		if s.current {
			continue
		}
		removed = append(removed, s.id)
		// A new strand may have taken the joint already.
		if t.starts[s.start] == s {
			delete(t.starts, s.start)
		}
		if t.ends[s.end] == s {
			delete(t.ends, s.end)
		}
	}
	for _, s := range current {
		s.current = false
	}
	return removed
}
