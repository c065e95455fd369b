package terrain

import (
	"fmt"
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/grid"
)

// defaultMargin makes what is left longer than the default crumb.
const defaultMargin = 20

// A Blast removes the ground within Radius of a pixel, and with it each scrap
// that this cuts loose and that does not reach beyond Outer. So every piece that
// it cuts and leaves has two pixels more than Outer − Radius − √2 apart.
// docs/blast.md gives the exact steps.
//
// Ground here is whatever the blast can destroy, and a pixel is within radius r
// when dx² + dy² ≤ r².
type Blast struct {
	Center image.Point // may lie outside the map

	// Radius and Outer are in pixels. Radius 0 is one pixel. Outer 0 means
	// Radius + min(Radius, 20), and Outer equal to Radius leaves crumbs.
	Radius, Outer int

	// Area removes all ground within Radius, as a shell does. Otherwise only the
	// ground connected to the solid pixels nearest the centre goes, and none if
	// only rock is nearest.
	Area bool

	// Power destroys the materials up to that hardness. 0 destroys all but the
	// indestructible.
	Power int

	// Debris asks for Change.Debris and Change.Crumbs, which allocate.
	Debris bool
}

// resolve checks b and returns its outer radius.
func (b *Blast) resolve() (outer int, err error) {
	switch {
	case b.Radius < 0 || b.Radius > maxNumber:
		return 0, fmt.Errorf("terrain: blast radius %d is outside 0 to 2^24", b.Radius)
	case b.Outer != 0 && b.Outer < b.Radius:
		return 0, fmt.Errorf("terrain: outer radius %d is under the blast radius %d", b.Outer, b.Radius)
	case b.Outer > maxNumber:
		return 0, fmt.Errorf("terrain: outer radius %d is beyond 2^24", b.Outer)
	case !inRange(b.Center):
		return 0, fmt.Errorf("terrain: blast centre %v is beyond ±2^24", b.Center)
	case b.Outer == 0:
		return b.Radius + min(b.Radius, defaultMargin), checkPower(b.Power)
	}
	return b.Outer, checkPower(b.Power)
}

func inRange(p image.Point) bool {
	return min(p.X, p.Y) >= -maxNumber && max(p.X, p.Y) <= maxNumber
}

func checkPower(power int) error {
	if power < 0 || power > maxNumber {
		return fmt.Errorf("terrain: power %d is outside 0 to 2^24", power)
	}
	return nil
}

func blastWindow(center image.Point, outer int) image.Rectangle {
	return image.Rectangle{center.Sub(image.Pt(outer+1, outer+1)), center.Add(image.Pt(outer+2, outer+2))}
}

// Blast applies b. A negative radius or power, an outer radius under the radius,
// or a number beyond ±2^24 is an error and changes nothing. However large the
// radius, the cost is bounded by the map's size.
//
// Once the map has its scratch space, a blast allocates only where it first
// writes to a part of the map that is uniform or shared with a snapshot.
func (m *Map) Blast(b Blast) (change Change, err error) {
	outer, err := b.resolve()
	if err != nil {
		return change, err
	}
	square := blastWindow(b.Center, outer)
	window := m.clipWindow(square)
	if whole := int64(square.Dx()) * int64(square.Dy()); whole < largeWindow && int(whole)/4 <= window.Dx()*window.Dy() {
		window = square // a little air costs less than drawing clipped discs
	}
	c := m.cutterFor(window)
	c.blast(m, &b, outer, window)
	c.apply(m, square.Inset(outer+1-b.Radius), b.Debris, &change)
	return change, nil
}

// discs is the blast for which a cutter's inner and outer are drawn. Games
// repeat their radii, so the drawing is kept.
type discs struct {
	radius, outer int
	window        image.Rectangle // round the centre
}

func (c *cutter) blast(m *Map, b *Blast, outer int, window image.Rectangle) {
	c.load(m, window, b.Power)
	if wanted := (discs{b.Radius, outer, window.Sub(b.Center)}); c.drawn == wanted {
		c.inner.Reshape(window)
		c.outer.Reshape(window)
	} else {
		c.drawn = wanted
		c.inner.Reset(window)
		c.inner.SetDisc(b.Center, b.Radius)
		c.outer.Reset(window)
		c.outer.SetDisc(b.Center, outer)
	}
	if b.Area {
		c.cutArea(m.diagonal())
	} else if start := c.findStart(b.Center, b.Radius); len(start) > 0 {
		c.cutConnected(start, m.diagonal())
	} else {
		c.removed.Reset(window)
	}
}

// findStart returns the ground among the solid pixels within radius that are nearest to center.
func (c *cutter) findStart(center image.Point, radius int) []image.Point {
	start := c.start[:0]
	if c.ground.Get(center.X, center.Y) {
		c.start = append(start, center)
		return c.start
	}
	window, best := c.ground.Rect(), int64(radius)*int64(radius)
	consider := func(g *grid.Grid, x, y int) {
		dx, dy := int64(x-center.X), int64(y-center.Y)
		if d := dx*dx + dy*dy; d <= best {
			if d < best {
				best, start = d, start[:0]
			}
			if g == &c.ground {
				start = append(start, image.Pt(x, y))
			}
		}
	}
	searchRow := func(g *grid.Grid, y int) {
		if x, ok := g.Next(center.X, y); ok {
			consider(g, x, y)
		}
		if x, ok := g.Previous(center.X-1, y); ok {
			consider(g, x, y)
		}
	}
	// Rows outwards from the centre, until they are further off than the best pixel.
	nearestRow := max(window.Min.Y, min(center.Y, window.Max.Y-1))
	for step := range window.Dy() {
		searched := false
		for _, y := range [2]int{nearestRow + step, nearestRow - step - 1} {
			if dy := int64(y - center.Y); y >= window.Min.Y && y < window.Max.Y && dy*dy <= best {
				searched = true
				if searchRow(&c.ground, y); c.anyHard {
					searchRow(&c.hard, y)
				}
			}
		}
		if !searched {
			break
		}
	}
	c.start = start
	return start
}

// Stages are the steps of a blast, for teaching and debugging.
type Stages struct {
	Window image.Rectangle // all that the blast may read, clipped to the map
	Outer  int             // the outer radius, with its default worked out

	// The masks share bounds that hold every solid pixel of Window.
	Start     *bitmap.Mask // where the blast takes hold
	Connected *bitmap.Mask // ground reachable from Start inside Window
	Kept      *bitmap.Mask // the part of Connected that belongs to something bigger
	Removed   *bitmap.Mask // the rest of Connected
	Crumbs    *bitmap.Mask // the part of Removed outside Radius
}

// Stages works out what b would do, and changes nothing. It fails where [Map.Blast] does.
func (m *Map) Stages(b Blast) (Stages, error) {
	outer, err := b.resolve()
	if err != nil {
		return Stages{}, err
	}
	s := Stages{Window: blastWindow(b.Center, outer).Intersect(m.bounds()), Outer: outer}
	window := m.clipWindow(s.Window)
	c := new(cutter)
	c.blast(m, &b, outer, window)

	start := grid.New(window)
	if b.Area {
		start.SetBoth(&c.ground, &c.inner)
	}
	for _, p := range c.start {
		start.Set(p.X, p.Y, true)
	}
	connected, kept, crumbs := start.Clone(), grid.New(window), grid.New(window)
	c.ground.SetOnly(&c.ground, start)
	c.flood.Spread(&c.ground, connected, m.diagonal())
	kept.SetOnly(connected, &c.removed)
	crumbs.SetOnly(&c.removed, &c.inner)
	s.Start, s.Connected, s.Kept = (*bitmap.Mask)(start), (*bitmap.Mask)(connected), (*bitmap.Mask)(kept)
	s.Removed, s.Crumbs = (*bitmap.Mask)(c.removed.Clone()), (*bitmap.Mask)(crumbs)
	return s, nil
}
