package terrain

import (
	"cmp"
	"fmt"
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/cut"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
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

	// Thickness N also removes the ground beside the cut that no N × N square of
	// solid pixels covers, as far as Outer, and what only that held. Such ground
	// stays where removing it would leave a crumb beyond Outer. 2 trims hairs one
	// pixel thick; 0 and 1 trim nothing.
	Thickness int `json:",omitempty"`
}

// resolveBlast checks b, and writes it to resolved with its outer radius worked out.
func (m *Map) resolveBlast(b *Blast, resolved *cut.Blast) error {
	switch {
	case b.Radius < 0 || b.Radius > store.MaxNumber:
		return fmt.Errorf("terrain: blast radius %d is outside 0 to 2^24", b.Radius)
	case b.Outer != 0 && b.Outer < b.Radius:
		return fmt.Errorf("terrain: outer radius %d is under the blast radius %d", b.Outer, b.Radius)
	case b.Outer > store.MaxNumber:
		return fmt.Errorf("terrain: outer radius %d is beyond 2^24", b.Outer)
	case !store.InRange(b.Center):
		return fmt.Errorf("terrain: blast centre %v is beyond ±2^24", b.Center)
	case uint(b.Power) > store.MaxNumber || uint(b.Thickness) > store.MaxNumber:
		return cmp.Or(checkAmount("power", b.Power), checkAmount("thickness", b.Thickness))
	}
	resolved.Center, resolved.Radius, resolved.Outer = b.Center, b.Radius, b.Outer
	resolved.Area, resolved.Power, resolved.Thickness = b.Area, b.Power, b.Thickness
	if b.Outer == 0 {
		resolved.Outer = b.Radius + min(b.Radius, defaultMargin)
	}
	return m.checkBlastArea(resolved)
}

func checkAmount(what string, n int) error {
	if n < 0 || n > store.MaxNumber {
		return fmt.Errorf("terrain: %s %d is outside 0 to 2^24", what, n)
	}
	return nil
}

// Blast applies b. A negative radius, power or thickness, an outer radius under the
// radius, or a number beyond ±2^24 is an error and changes nothing. However large
// the radius, the cost is bounded by the map's size. On a map of over 2^28 pixels, a
// blast that reaches solid pixels spread over more than that is an [ErrTooLarge].
//
// Once the map has its scratch space, a blast allocates only where it first
// writes to a part of the map that is uniform or shared with a snapshot, or where
// Thickness trims a small piece.
//
// On the map of a crater.Space, call Space.Blast instead, which also cuts the bodies
// and makes bodies of the islands.
func (m *Map) Blast(b Blast) (change Change, err error) {
	var resolved cut.Blast
	if err := m.resolveBlast(&b, &resolved); err != nil {
		return change, err
	}
	m.applyCut(m.editor().PlanBlast(&resolved), b.Debris, &change)
	return change, nil
}

// applyCut erases what a blast or a carve has worked out, and reports it.
func (m *Map) applyCut(c *cut.Cutter, debris bool, change *Change) {
	change.HitRock = c.HitRock()
	if removed := c.Removed(); debris && !removed.Empty() {
		change.Debris = m.piece(removed.Crop(removed.Extent()))
		change.Crumbs = change.Debris.Mask.Clone()
		grid.Of(change.Crumbs).Erase(c.Inner(), image.Point{})
	}
	change.summarize(m.editor().ApplyCut(c, change.counts()))
}

// Stages are the steps of a blast, for teaching and debugging.
type Stages struct {
	Window image.Rectangle // all that the blast reads before it trims, clipped to the map
	Outer  int             // the outer radius, with its default worked out

	// The masks share bounds that hold every solid pixel of Window.
	Start     *bitmap.Mask // where the blast takes hold
	Connected *bitmap.Mask // ground reachable from Start inside Window
	Kept      *bitmap.Mask // the part of Connected that belongs to something bigger
	Removed   *bitmap.Mask // the rest of Connected, with what Thickness trims
	Crumbs    *bitmap.Mask // the part of Removed outside Radius
}

// Stages works out what b would do, and changes nothing. It fails where [Map.Blast] does.
func (m *Map) Stages(b Blast) (Stages, error) {
	var resolved cut.Blast
	if err := m.resolveBlast(&b, &resolved); err != nil {
		return Stages{}, err
	}
	s := resolved.Stages(m.state())
	return Stages{
		Window: s.Window, Outer: resolved.Outer,
		Start: maskOf(s.Start), Connected: maskOf(s.Connected), Kept: maskOf(s.Kept),
		Removed: maskOf(s.Removed), Crumbs: maskOf(s.Crumbs),
	}, nil
}
