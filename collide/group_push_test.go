package collide

import (
	"slices"
	"testing"
)

func TestLargeGroupsAreFreed(t *testing.T) {
	coincident := NewGroup(slices.Repeat([]Box{cube(0, 1)}, 800)...)
	if push, ok := coincident.Penetration(coincident); !ok || push.Len() != 1 {
		t.Errorf("coincident parts: %v, %v", push, ok)
	}

	// The way out of a lattice is short, but to be sure of it takes too many tests.
	var cells []Box
	for i := range 900 {
		cells = append(cells, xywh(float64(i%30*3), float64(i/30*3), 1, 1))
	}
	lattice := NewGroup(cells...)
	push, ok := lattice.Penetration(lattice)
	if _, depth := lattice.Bounds().exit(lattice.Bounds()); !ok || push.Len() != depth || lattice.Translate(push).Overlaps(lattice) {
		t.Errorf("two lattices: %v, %v", push, ok)
	}

	// A small group in a large one stays within the limit, whichever of them moves.
	small := NewGroup(cells[:90]...).Translate(xy(30.25, 30))
	for _, pair := range [][2]Group{{small, lattice}, {lattice, small}} {
		if push, ok := pair[0].Penetration(pair[1]); !ok || push.Len() != 0.75 {
			t.Errorf("%d parts in %d: %v, %v", pair[0].Len(), pair[1].Len(), push, ok)
		}
	}
}
