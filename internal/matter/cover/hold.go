package cover

import (
	"image"
	"math/bits"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// Held returns a body's holds, over the rectangle of its footprint, or nil if it has none. They
// are the pixels from which no way leads out by going down and sideways:
//
//	. . . . . . . . . . .      #  the body
//	# h h # . . # # # # .      h  held
//	# h h # . . # h h # .
//	# # # # . . # # # # .
func (c *Cover) Held(slot int32) *grid.Grid {
	if f := c.footprints[slot]; f.holds {
		return &f.held
	}
	return nil
}

// HolderOf returns the lowest slot whose body holds a pixel, or -1.
func (c *Cover) HolderOf(x, y int) int32 {
	lowest := int32(-1)
	for _, slot := range c.SlotsIn(store.PlaceOf(image.Pt(x, y))) {
		if held := c.Held(slot); held != nil && (lowest < 0 || slot < lowest) && held.Get(x, y) {
			lowest = slot
		}
	}
	return lowest
}

// findHolds works from the bottom up: a gap between two parts of a row is held unless some of it lies over a way out.
func findHolds(held, body *grid.Grid) (found bool) {
	r := body.Rect()
	for y := r.Max.Y - 2; y >= r.Min.Y; y-- {
		if runsIn(body, y-r.Min.Y) < 2 {
			continue
		}
		for from, more := body.Next(r.Min.X, y); more; {
			start := body.NextClear(from, y)
			if from, more = body.Next(start, y); !more {
				break
			}
			closed := true
			for x := start; x < from && closed; x += 64 {
				floor := body.Word(x, y+1)
				if found {
					floor |= held.Word(x, y+1)
				}
				closed = grid.Span(0, from-x)&^floor == 0
			}
			if closed && !found {
				held.Reset(r)
				found = true
			}
			if closed {
				held.SetRun(y, start, from)
			}
		}
	}
	return found
}

func runsIn(g *grid.Grid, row int) (runs int) {
	var carry uint64
	for c := range g.Strips() {
		w := g.Strip(c)[row]
		runs, carry = runs+bits.OnesCount64(w&^(w<<1|carry)), w>>63
	}
	return runs
}
