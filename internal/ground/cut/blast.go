package cut

import (
	"image"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A Blast is a terrain.Blast that has been checked, with its default worked out.
type Blast struct {
	Center        image.Point
	Radius, Outer int
	Area          bool
	Power         int
	Thickness     int
}

func (b *Blast) trim() trim { return trim{b.Thickness, b.Outer - b.Radius, b.square(b.Outer), b.Power} }

// Footprint returns the largest rectangle that a cutter's grids will cover.
func (b *Blast) Footprint(s *store.State, window image.Rectangle) image.Rectangle {
	return b.trim().footprint(s, window)
}

// square returns the pixels that are at most reach from the centre on each axis.
func (b *Blast) square(reach int) image.Rectangle {
	return image.Rectangle{b.Center.Sub(image.Pt(reach, reach)), b.Center.Add(image.Pt(reach+1, reach+1))}
}

// Window returns the rectangle that b reads, for [Cutter.Blast].
func (b *Blast) Window(s *store.State) image.Rectangle {
	square := b.square(b.Outer + 1)
	window := clipWindow(s, square)
	if whole := int64(square.Dx()) * int64(square.Dy()); whole < LargeWindow && int(whole)/4 <= window.Dx()*window.Dy() {
		return square // a little air costs less than drawing clipped discs
	}
	return window
}

// discs is the blast for which a cutter's inner and outer are drawn. Games
// repeat their radii, so the drawing is kept.
type discs struct {
	radius, outer int
	window        image.Rectangle // relative to the centre
}

// Blast works out what b removes.
func (c *Cutter) Blast(s *store.State, b *Blast, window image.Rectangle) {
	c.innerBounds = b.square(b.Radius)
	if wanted := (discs{b.Radius, b.Outer, window.Sub(b.Center)}); c.drawn == wanted {
		c.inner.Reshape(window)
		c.outer.Reshape(window)
	} else {
		c.drawn = wanted
		c.inner.Reset(window)
		c.inner.SetDisc(b.Center, b.Radius)
		c.outer.Reset(window)
		c.outer.SetDisc(b.Center, b.Outer)
	}
	c.load(s, window, b.Power)
	if b.Area {
		c.cutArea(s.Diagonal)
	} else if start := c.findStart(b.Center, b.Radius); len(start) > 0 {
		c.cutConnected(start, s.Diagonal)
	} else {
		c.removed.Reset(window)
	}
	if b.Thickness > 1 {
		c.trim(s, b.trim())
	}
}

// findStart returns the ground among the solid pixels within radius that are nearest to center.
func (c *Cutter) findStart(center image.Point, radius int) []image.Point {
	if c.ground.Get(center.X, center.Y) {
		c.start = append(c.start[:0], center)
		return c.start
	}
	n := nearest{center: center, best: int64(radius) * int64(radius), ties: c.start[:0]}
	if c.anyHard {
		n.search(&c.hard)
		n.ties = n.ties[:0] // rock only sets the distance
	}
	n.search(&c.ground)
	c.start = n.ties
	return c.start
}

// Stages are the steps of a blast, as terrain.Stages describes them.
type Stages struct {
	Window                                  image.Rectangle
	Start, Connected, Kept, Removed, Crumbs *grid.Grid
}

// Stages works out the steps of b in new grids.
func (b *Blast) Stages(s *store.State) Stages {
	square := b.square(b.Outer + 1).Intersect(s.Bounds())
	window := clipWindow(s, square)
	c := new(Cutter)
	c.Blast(s, b, window)
	c.load(s, window, b.Power) // a trim overwrites the ground

	start := grid.New(window)
	if b.Area {
		start.SetBoth(&c.ground, &c.inner)
	}
	for _, p := range c.start {
		start.Set(p.X, p.Y, true)
	}
	connected, kept, crumbs := start.Clone(), grid.New(window), grid.New(window)
	c.ground.SetOnly(&c.ground, start)
	c.flood.Spread(&c.ground, connected, s.Diagonal)
	kept.SetOnly(connected, &c.removed)
	crumbs.SetOnly(&c.removed, &c.inner)
	return Stages{square, start, connected, kept, c.removed.Clone(), crumbs}
}
