package rigid

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/seeded"
)

// Boxes tremble, jump, come and go. Whatever the broad phase has kept, it must find what a test of all pairs does.
func TestTheBroadPhaseDoesNotDependOnItsPast(t *testing.T) {
	const slots = 48
	kept := 0
	seeded.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1))
		point := func(size float64) collide.Vec {
			return collide.Vec{X: size * (random.Float64() - 0.5), Y: size * (random.Float64() - 0.5)}
		}
		var p broadPhase
		boxes := map[int32]collide.Box{}
		for round := range 12 {
			calm := round > 0 && random.IntN(3) > 0
			for slot := range int32(slots) {
				box, exists := boxes[slot]
				switch {
				case !calm && random.IntN(16) == 0:
					delete(boxes, slot)
					p.remove(slot)
					continue
				case !calm && (!exists || random.IntN(4) == 0):
					box = collide.BoxFromCenter(point(80), point(16).Add(collide.Vec{X: 9, Y: 9}))
				case !exists:
					continue
				}
				boxes[slot] = box.Translate(point(0.4))
				p.set(slot, boxes[slot])
			}
			if p.listed {
				kept++
			}
			awake := len(boxes) - random.IntN(3)*random.IntN(20)
			p.prepare(awake)
			for slot, box := range boxes {
				ignored := func(other int32) bool { return other == slot || awake == len(boxes) && other < slot }
				var want []int32
				for other := range int32(slots) {
					if b, exists := boxes[other]; exists && b.Overlaps(box) && !ignored(other) {
						want = append(want, other)
					}
				}
				if got := slices.DeleteFunc(p.neighbours(slot), ignored); !slices.Equal(got, want) {
					t.Fatalf("in round %d, slot %d has the neighbours %v, not %v", round, slot, got, want)
				}
			}
		}
	})
	if kept == 0 {
		t.Error("the pairs were never kept")
	}
}
