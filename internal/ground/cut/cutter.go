// Package cut works out which pixels a blast or a carve removes, and finds crumbs.
// It only reads the map: package edit erases what it finds.
//
// Both edits follow the two-radius rule of docs/blast.md. All the ground in an
// inner shape goes. So does the ground that this leaves loose, unless it reaches
// beyond an outer shape:
//
//	  outer       inner       outer
//	····|···········|·····|·····|····
//	HHHHHHHHHHHHHHHHRRRRRRRLLL          H held, R inside inner, L loose
//
// Here R and L are removed.
package cut

import (
	"image"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// LargeWindow is the area from which it pays to look for air round a cut before reading it.
const LargeWindow = 1 << 21

// A Cutter works out one cut at a time, and keeps its storage for the next. Its
// grids all cover the window, the rectangle that the cut reads. The zero value is ready.
//
// It takes the steps of docs/blast.md in another order, which floods far less.
// Whether ground outside the inner shape reaches beyond the outer one does not
// depend on the start, so that comes first. What remains is the inner shape's
// ground and the crumbs, and as a rule one small flood fill shows it all connected.
type Cutter struct {
	ground, hard grid.Grid // what the edit can and cannot destroy
	inner, outer grid.Grid
	held         grid.Grid // ground outside inner that reaches beyond outer
	loose        grid.Grid // the rest, until it is moved to removed
	removed      grid.Grid
	innerBounds  image.Rectangle
	anyHard      bool // if not, hard is stale
	anyLoose     bool // if not, all that is removed lies in inner
	drawn        discs
	start        []image.Point
	flood        grid.Flood
	buffers      [2]store.Plane
}

// Removed returns the pixels that the latest cut removes. They last until the next.
func (c *Cutter) Removed() *grid.Grid { return &c.removed }

// RemovedBounds returns a rectangle that holds all of [Cutter.Removed].
func (c *Cutter) RemovedBounds() image.Rectangle {
	if c.anyLoose {
		return c.removed.Rect()
	}
	return c.innerBounds.Intersect(c.removed.Rect())
}

// Inner returns the pixels of the inner shape. They last until the next cut.
func (c *Cutter) Inner() *grid.Grid { return &c.inner }

// HitRock reports whether the inner shape covers a pixel that the cut cannot destroy.
func (c *Cutter) HitRock() bool {
	return c.anyHard && grid.Meets(c.hard.Words(), c.inner.Words(), c.inner.Words(), 0)
}

// clipWindow returns the part of a window that may hold solid pixels.
func clipWindow(s *store.State, window image.Rectangle) image.Rectangle {
	window = window.Intersect(s.Bounds())
	if window.Dx()*window.Dy() < LargeWindow {
		return window
	}
	var occupied image.Rectangle
	for place, part := range store.TilesOver(window) {
		if s.TileAt(place) != nil {
			occupied = occupied.Union(part)
		}
	}
	return occupied
}

// load reads the window from the map. The inner shape must have been drawn.
func (c *Cutter) load(s *store.State, window image.Rectangle, power int) {
	destroyed := s.DestroyedBy(power)
	c.ground.Reshape(window)
	c.anyHard = s.Read(&c.ground, &destroyed, &c.buffers)
	if c.anyHard {
		spared := s.Resisting(power)
		c.hard.Reshape(window)
		s.Read(&c.hard, &spared, &c.buffers)
		if len(s.Powders) > 0 {
			addPowder(s, spared.Not(), &c.ground, &c.inner, &c.loose, &c.buffers) // loose is not yet in use
		}
	}
}

// hold splits the ground outside inner into held and loose. One sweep settles
// most of it, and a flood fill the rest.
func (c *Cutter) hold(diagonal bool) {
	c.held.Reshape(c.ground.Rect())
	c.loose.Reshape(c.ground.Rect())
	c.anyLoose = grid.SweepInwards(&c.held, &c.loose, &c.ground, &c.inner, &c.outer) &&
		c.flood.Spread(&c.loose, &c.held, diagonal)
}

// cutArea fills removed, starting from all the ground in inner.
func (c *Cutter) cutArea(diagonal bool) {
	c.hold(diagonal)
	c.removed.Reshape(c.ground.Rect())
	c.removed.SetBoth(&c.ground, &c.inner)
	if c.anyLoose {
		c.flood.Spread(&c.loose, &c.removed, diagonal)
	}
}

// cutConnected fills removed, starting from the pixels of start.
func (c *Cutter) cutConnected(start []image.Point, diagonal bool) {
	c.hold(diagonal)
	c.removed.Reset(c.ground.Rect())
	c.loose.SetOnly(&c.ground, &c.held)
	for _, p := range start {
		c.flood.Add(&c.loose, p.X, p.Y)
	}
	c.flood.Run(&c.loose, &c.removed, diagonal)
	if c.loose.Empty() {
		return
	}
	// The rest may be joined to the start by way of held ground.
	c.loose.SetOnly(&c.ground, &c.removed)
	c.flood.Spread(&c.loose, &c.removed, diagonal)
	c.removed.SetOnly(&c.removed, &c.held)
}
