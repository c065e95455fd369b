package isles

import (
	"flag"
	"testing"

	"github.com/crater2d/crater/terrain"
)

var cases = flag.Uint64("cases", 1, "generate this many times the usual number of levels")

func TestLevelsDifferAndStandInTheSea(t *testing.T) {
	seeds, seen := 3**cases, map[uint64]bool{}
	for i := range seeds {
		seed := 11 + i // The first has a boulder in the way of its sand.
		m, _, err := Generate(seed)
		if err != nil {
			t.Fatal(err)
		}
		seen[m.Hash()] = true
		if sand := m.Count(terrain.Only(Sand)); sand < 2000 || m.Flow(0) != 0 {
			t.Errorf("seed %d has %d pixels of sand, which should be at rest", seed, sand)
		}
		for _, p := range m.Pieces(m.Destructible(0).Not()) {
			if p.Area < 100 {
				t.Errorf("seed %d has a tiny rock: %v", seed, p.Bounds)
			}
		}
		for _, p := range m.Pieces(terrain.Except(Sand)) {
			if p.Bounds.Max.Y != Height || p.Bounds.Min.Y == 0 {
				t.Errorf("seed %d has a piece that floats or is cut off: %v", seed, p.Bounds)
			}
		}
	}
	if uint64(len(seen)) != seeds {
		t.Errorf("%d seeds made %d levels", seeds, len(seen))
	}
}
