package terrain

import (
	"cmp"
	"fmt"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/cut"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/raster"
)

const maxMargin = 256

// A Carve removes all the ground in a shape, and cleans up as a blast in area
// mode does: the shape is the inner disc, and the shape grown by a margin is the
// outer one.
type Carve struct {
	Shape bitmap.Shape

	// Margin is how far from the shape a loose scrap may reach and still be
	// removed: 1 to 256 pixels. 0 means 20.
	Margin int

	// KeepCrumbs removes just the shape, whatever the margin. A digging game, whose
	// small things such as stairs must not vanish at a touch, sets this or a small Margin.
	KeepCrumbs bool

	// Power and Debris are as in [Blast].
	Power  int
	Debris bool

	// Thickness is as in [Blast], and trims as far as Margin. With KeepCrumbs it trims nothing.
	Thickness int `json:",omitempty"`
}

// Carve applies v. An invalid shape, margin, power or thickness is an error and
// changes nothing. The cost follows the columns that the shape comes near in each
// row, so a slanting beam costs its length. The limit on area is as for [Map.Blast].
//
// On the map of a crater.Space, call Space.Carve instead, which also cuts the bodies
// and makes bodies of the islands.
func (m *Map) Carve(v Carve) (change Change, err error) {
	if v.Margin < 0 || v.Margin > maxMargin {
		return change, fmt.Errorf("terrain: margin %d is outside 0 to %d", v.Margin, maxMargin)
	}
	if err := cmp.Or(checkAmount("power", v.Power), checkAmount("thickness", v.Thickness)); err != nil {
		return change, err
	}
	if err := checkShape(v.Shape); err != nil {
		return change, err
	}
	resolved := cut.Carve{Shape: v.Shape, Margin: cmp.Or(v.Margin, defaultMargin), Power: v.Power, Thickness: v.Thickness}
	if v.KeepCrumbs {
		resolved.Margin, resolved.Thickness = 0, 0
	}
	if err := m.checkCarveArea(&resolved, v.Debris); err != nil {
		return change, err
	}
	if long := m.editor().PlanLongCarve(&resolved); long != nil {
		m.applyLongCarve(long, &v, &change)
	} else {
		m.applyCut(m.editor().PlanCarve(&resolved), v.Debris, &change)
	}
	return change, nil
}

// applyLongCarve is applyCut for a carve that was worked out in bands.
func (m *Map) applyLongCarve(c *cut.LongCutter, v *Carve, change *Change) {
	change.HitRock = c.HitRock()
	if v.Debris {
		if removed := c.CopyRemoved(); !removed.Rect().Empty() {
			change.Debris, change.Crumbs = m.piece(removed), bitmap.New(removed.Rect())
			crumbs := grid.Of(change.Crumbs)
			raster.Of(&v.Shape).Draw(crumbs)
			crumbs.SetOnly(removed, crumbs)
		}
	}
	change.summarize(m.editor().ApplyLongCarve(c, change.counts()))
}

func checkShape(s bitmap.Shape) error { return new(bitmap.Mask).Fill(s) }
