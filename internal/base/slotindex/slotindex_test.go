package slotindex_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/slotindex"
)

// A twin is an index, and what it should hold.
type twin struct {
	index *slotindex.Index
	boxes map[int32]collide.Box
}

func (w twin) fork() twin {
	copied := twin{new(slotindex.Index), maps.Clone(w.boxes)}
	copied.index.Inherit(w.index)
	return copied
}

func (w twin) check(t *testing.T, area collide.Box, delta collide.Vec) {
	t.Helper()
	var near, met []int32
	w.index.Each(area, func(slot int32) { near = append(near, slot) })
	w.index.Along(area, delta, func(slot int32) { met = append(met, slot) })
	var wantNear, wantMet []int32
	for _, slot := range slices.Sorted(maps.Keys(w.boxes)) {
		if w.boxes[slot].Overlaps(area) {
			wantNear = append(wantNear, slot)
		}
		if _, hit := area.Sweep(delta, w.boxes[slot]); hit {
			wantMet = append(wantMet, slot)
		}
	}
	slices.Sort(near)
	slices.Sort(met)
	if !slices.Equal(near, wantNear) || !slices.Equal(met, wantMet) || w.index.Len() != len(w.boxes) {
		t.Fatalf("of %d boxes it finds %v and %v; want %d, %v and %v", w.index.Len(), near, met, len(w.boxes), wantNear, wantMet)
	}
}

func (w twin) checkPairs(t *testing.T) {
	t.Helper()
	got, want := map[[2]int32]int{}, map[[2]int32]int{}
	w.index.EachPair(func(a, b int32) { got[[2]int32{min(a, b), max(a, b)}]++ })
	for a, first := range w.boxes {
		for b, second := range w.boxes {
			if a < b && first.Overlaps(second) {
				want[[2]int32{a, b}] = 1
			}
		}
	}
	if !maps.Equal(got, want) {
		t.Fatalf("the pairs are %v, not %v", got, want)
	}
}

func TestCopiesOfCopiesChangeApart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	point := func(size float64) collide.Vec {
		return collide.Vec{X: random.Float64(), Y: random.Float64()}.Scale(size)
	}
	box := func() collide.Box { return collide.BoxFromSize(point(100), point(20)) }
	twins := slices.Repeat([]twin{{new(slotindex.Index), map[int32]collide.Box{}}}, 4)
	for range 6000 {
		w, slot := twins[random.IntN(len(twins))], random.Int32N(150)
		switch choice := random.IntN(200); {
		case choice < 3:
			twins[random.IntN(len(twins))] = w.fork().fork()
		case choice < 4:
			w.checkPairs(t)
		case choice < 50:
			delete(w.boxes, slot)
			w.index.Remove(slot)
		default:
			w.boxes[slot] = box()
			w.index.Put(slot, w.boxes[slot])
		}
		twins[random.IntN(len(twins))].check(t, box(), point(40))
	}
}
