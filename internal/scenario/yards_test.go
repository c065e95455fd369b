package scenario

import (
	"bytes"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// stirYard does to a yard what needs each of a space's indexes, and returns the hashes of the steps that follow.
func stirYard(s *crater.Space, yard int) (hashes []uint64) {
	at := func(x, y float64) collide.Vec { return collide.Vec{X: float64(yard*scenes.YardSide) + x, Y: y} }
	hashes = append(hashes, s.Hash())
	for _, blast := range [...]collide.Vec{at(90, 228), at(140, 70), at(190, 236)} {
		scenes.Must(s.Blast(terrain.Blast{Center: blast.Pixel(), Radius: 12, Area: true}, 3))
	}
	for range 8 {
		s.Step()
		hashes = append(hashes, s.Hash())
	}
	return hashes
}

// Forks borrow from earlier ones, whose state may be older, newer or on another course.
func TestForksOnGoroutinesPlayAsLoadedSavesDo(t *testing.T) {
	const yards = 5
	s := scenes.Yards(yards)
	var past []*crater.Snapshot
	var want [][]uint64
	for yard := range yards {
		var save bytes.Buffer
		if err := s.Save(&save, nil); err != nil {
			t.Fatal(err)
		}
		past, want = append(past, s.Snapshot()), append(want, stirYard(scenes.Must(crater.Load(&save, nil)), yards-yard))
		stirYard(s, yard)
		for id, w := range s.Walkers() {
			if w.Body.Min.X/scenes.YardSide == yard {
				s.RemoveWalker(id)
			}
		}
		for id, b := range s.Bodies() {
			if int(b.Position.X)/scenes.YardSide == yard {
				s.Remove(id)
			}
		}
	}
	var group sync.WaitGroup
	for _, order := range [...][]int{{0, 4, 1, 0}, {3, 0, 2, 4}} {
		group.Go(func() {
			for _, i := range order {
				if got := stirYard(past[i].Space(), yards-i); !slices.Equal(got, want[i]) {
					t.Errorf("a fork of snapshot %d has the hashes %x, want %x", i, got, want[i])
				}
			}
		})
	}
	group.Wait()
}

func TestAForkAllocatesNothingForEachSleepingYard(t *testing.T) {
	allocations := func(yards int) float64 {
		s := scenes.Yards(yards)
		s.Snapshot().Space()
		s.Step()
		now := s.Snapshot()
		return testing.AllocsPerRun(3, func() { now.Space().Hash() })
	}
	if few, many := allocations(4), allocations(24); many >= few+20 {
		t.Errorf("%v allocations beside 4 sleeping yards, and %v beside 24", few, many)
	}
}

// What is left is the walkers, and a pointer for each footprint. With the broad phase, a yard would take over 2,300 bytes.
func TestAForkCopiesLittleOfEachSleepingYard(t *testing.T) {
	const few, many, mostForEach = 8, 40, 1200
	bytesOf := func(yards int) int {
		s := scenes.Yards(yards)
		s.Snapshot().Space()
		s.Step()
		now := s.Snapshot()
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		now.Space()
		runtime.ReadMemStats(&after)
		return int(after.TotalAlloc - before.TotalAlloc)
	}
	if each := (bytesOf(many) - bytesOf(few)) / (many - few); each > mostForEach {
		t.Errorf("%d bytes for each sleeping yard", each)
	}
}
