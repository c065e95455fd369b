package rigid

import (
	"slices"

	"github.com/crater2d/crater/collide"
)

// neighbours are the candidate pairs of a step, as a linked list for each slot. When most
// bodies are awake, one pass of the broad phase finds them sooner than a query for each.
type neighbours struct {
	listed bool
	first  []int32 // by slot: its first link, or 0
	links  []link  // the first is unused
}

type link struct{ slot, next int32 }

// listNeighbours fills w.neighbours, if that pays.
func (w *World) listNeighbours() {
	const fewest = 32
	n, slots := &w.neighbours, int(w.bodies.Slots())
	if n.listed = len(w.awake) >= max(fewest, slots/2); !n.listed {
		return
	}
	n.first, n.links = slices.Grow(n.first[:0], slots)[:slots], append(n.links[:0], link{})
	clear(n.first)
	allAwake := len(w.awake) == w.index.Len()
	w.index.AppendPairsFunc(nil, func(a, b int32) bool {
		// Those that are awake take their turns in order, so the later of two need not know of the earlier.
		early, late := min(a, b), max(a, b)
		if n.add(early, late); !allAwake {
			n.add(late, early)
		}
		return false
	})
}

func (n *neighbours) add(slot, other int32) {
	n.links = append(n.links, link{other, n.first[slot]})
	n.first[slot] = int32(len(n.links) - 1)
}

// findUnpaired sets w.near to the slots, in order, whose bounds overlap a body's and
// whose own manifolds have yet to be found.
func (w *World) findUnpaired(slot int32) {
	w.near = w.near[:0]
	add := func(other int32) {
		if !w.sims[w.simOf[other]].paired {
			w.near = append(w.near, other)
		}
	}
	if n := &w.neighbours; n.listed {
		for i := n.first[slot]; i != 0; i = n.links[i].next {
			add(n.links[i].slot)
		}
	} else {
		w.index.AppendOverlapping(nil, w.sims[w.simOf[slot]].bounds, func(_ collide.ID, other int32) bool {
			add(other)
			return false
		})
	}
	w.near = sortedSet(w.near)
}
