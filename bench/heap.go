package main

import (
	"fmt"

	"github.com/crater2d/crater/internal/testkit/scenes"
)

func init() {
	register(section{45, "heap", "Crates of two densities dropped in a heap: the first 200 steps, in pile steps", benchHeap})
}

func benchHeap(t *table) error {
	t.header("Crates", "Ratio of densities", "Mean step", "Worst step")
	for _, heap := range []struct {
		crates int
		ratio  float64
	}{{500, 1}, {500, 8}, {500, 1000}, {2000, 8}} {
		start := scenes.Heap(heap.crates, heap.ratio, 1).Snapshot()
		cost := t.timeSteps(200, func() func() { return start.Space().Step })
		t.row(fmt.Sprint(heap.crates), fmt.Sprint(heap.ratio), times(cost.mean, cost.pile), times(cost.worst, cost.pile))
	}
	return nil
}
