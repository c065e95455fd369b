package terrain

import (
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/grid"
)

// largeWindow is the area from which a cut does not keep its scratch.
const largeWindow = 1 << 21

// A cutter works out what a blast or a carve removes. Its grids all cover the
// window, and the caller draws inner and outer.
//
// It takes the steps of docs/blast.md in another order, which floods far less.
// Whether ground outside the inner shape reaches beyond the outer one does not
// depend on the start, so that comes first. What remains is the inner shape's
// ground and the crumbs, and as a rule one small flood shows it all connected.
type cutter struct {
	ground, hard grid.Grid // what the edit can and cannot destroy
	inner, outer grid.Grid
	held         grid.Grid // ground outside inner that reaches beyond outer
	loose        grid.Grid // the rest, until it is moved to removed
	removed      grid.Grid
	anyHard      bool // if not, hard is stale
	anyLoose     bool // if not, all that is removed lies in inner
	drawn        discs
	start        []image.Point
	flood        grid.Flood
	buffers      [2]plane
	islands      islandSearch
}

func (m *Map) scratch() *cutter {
	if m.cutter == nil {
		m.cutter = new(cutter)
	}
	return m.cutter
}

// clipWindow returns the part of a window that may hold solid pixels.
func (m *Map) clipWindow(window image.Rectangle) image.Rectangle {
	window = window.Intersect(m.bounds())
	if window.Dx()*window.Dy() < largeWindow {
		return window
	}
	var occupied image.Rectangle
	for place, part := range tilesOver(window) {
		if m.tiles.at(place.X, place.Y) != nil {
			occupied = occupied.Union(part)
		}
	}
	return occupied
}

func (m *Map) cutterFor(window image.Rectangle) *cutter {
	if int64(window.Dx())*int64(window.Dy()) >= largeWindow {
		return new(cutter)
	}
	return m.scratch()
}

// load reads the window from the map.
func (c *cutter) load(m *Map, window image.Rectangle, power int) {
	destroyed := m.destroyedBy(power)
	c.ground.Reshape(window)
	if c.anyHard = m.read(&c.ground, &destroyed, &c.buffers); c.anyHard {
		spared := destroyed.Not()
		c.hard.Reshape(window)
		m.read(&c.hard, &spared, &c.buffers)
	}
}

// hold splits the ground outside inner into held and loose.
func (c *cutter) hold(diagonal bool) {
	c.held.Reshape(c.ground.Rect())
	c.loose.Reshape(c.ground.Rect())
	c.anyLoose = grid.SweepInwards(&c.held, &c.loose, &c.ground, &c.inner, &c.outer) &&
		c.flood.Spread(&c.loose, &c.held, diagonal)
}

// cutArea fills removed, starting from all the ground in inner.
func (c *cutter) cutArea(diagonal bool) {
	c.hold(diagonal)
	c.removed.Reshape(c.ground.Rect())
	c.removed.SetBoth(&c.ground, &c.inner)
	if c.anyLoose {
		c.flood.Spread(&c.loose, &c.removed, diagonal)
	}
}

// cutConnected fills removed, starting from the pixels of start.
func (c *cutter) cutConnected(start []image.Point, diagonal bool) {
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

// apply erases the removed pixels, and ends the edit. inner lies within bounds.
func (c *cutter) apply(m *Map, bounds image.Rectangle, debris bool, change *Change) {
	change.HitRock = c.anyHard && grid.Meets(c.hard.Words(), c.inner.Words(), c.inner.Words(), 0)
	if debris && !c.removed.Empty() {
		change.Debris = m.piece(c.removed.Crop(c.removed.Extent()))
		change.Crumbs = change.Debris.Mask.Clone()
		change.Crumbs.Erase((*bitmap.Mask)(&c.inner), image.Point{})
	}
	if c.anyLoose {
		bounds = c.removed.Rect()
	}
	m.erase(&c.removed, bounds.Intersect(c.removed.Rect()).Intersect(m.bounds()), change)
	if c == m.cutter {
		m.commit(change, &c.removed)
		return
	}
	removed := c.removed // so that the other grids can be freed
	m.commit(change, &removed)
}
