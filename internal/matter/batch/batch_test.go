package batch

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/testkit/seeded"
)

const sand, water, smoke store.Material = 3, 4, 5

func newStore(t rapid.TB) *store.Store {
	rules, err := store.NewRules(100, 140, true, map[store.Material]store.Substance{sand: {Phase: store.Powder}, water: {Phase: store.Liquid}, smoke: {Phase: store.Gas}})
	if err != nil {
		t.Fatal(err)
	}
	s := store.New(rules)
	return &s
}

func TestABatchIsItsWritesInOrder(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		got, want, number := newStore(t), newStore(t), func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "n") }
		b := New(got)
		for range 3 {
			for range 10 {
				x, top, bottom, m := number(62, 65), number(0, 139), number(0, 140), []store.Material{store.Air, sand, water}[number(0, 2)]
				b.Column(x, top, bottom, m)
				for y := top; y < bottom; y++ {
					if want.Take(x, y); m != store.Air {
						want.Put(x, y, m)
					}
				}
			}
			if b.Commit(nil); got.Hash() != want.Hash() {
				t.Fatal("the pixels differ")
			}
		}
	})
}

func TestGasMakesWay(t *testing.T) {
	s, lost := newStore(t), 0
	s.Put(0, 0, water)
	s.Put(3, 9, store.Ground)
	b := New(s)
	b.Column(0, 0, 1, store.Air)
	for x := 1; x <= 3; x++ {
		s.Put(x, 10, smoke)
		b.Column(x, 10, 11, water)
	}
	if b.Commit(func(store.Material) { lost++ }); s.At(0, 0) != smoke || s.At(2, 9) != smoke || lost != 1 {
		t.Errorf("the place that was cleared has %d and that over the second %d, and %d are lost", s.At(0, 0), s.At(2, 9), lost)
	}
}
