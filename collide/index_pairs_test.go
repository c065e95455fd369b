package collide

import (
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// pairs tests every box against every other.
func (w *world) pairs(keep func(a, b int) bool) (pairs [][2]ID) {
	all := w.entries()
	for i, a := range all {
		for _, b := range all[i+1:] {
			if a.box.Overlaps(b.box) && (keep == nil || keep(a.value, b.value)) {
				pairs = append(pairs, [2]ID{a.id, b.id})
			}
		}
	}
	return pairs
}

func TestPairsAreRightAfterAFewChanges(t *testing.T) {
	var saved Index[int]
	forAllWorlds(t, func(t *rapid.T, w *world) {
		for range 4 {
			keep := []func(a, b int) bool{nil, seldom, func(a, b int) bool { return a < b }}[w.IntN(3)]
			if got, want := w.index.AppendPairsFunc(nil, keep), w.pairs(keep); !slices.Equal(got, want) {
				t.Fatalf("%d pairs, want %d, or the order differs", len(got), len(want))
			}
			if w.IntN(8) == 0 { // pairs that are cached and then rolled back
				saved.CopyFrom(&w.index)
				w.index.Insert(w.next(), 0)
				w.index.AppendPairs(nil)
				w.index.CopyFrom(&saved)
			}
			w.edit(t, w.IntN(2+len(w.boxes)/lookupCost))
		}
	})
}

func TestStillBoxesNeedNoPass(t *testing.T) {
	c := newCrowd(2000)
	var pairs [][2]ID
	var began, ended [][2]ID
	frame := func() {
		for i, id := range c.ids { // updating a box to where it is does not count
			if i < 20 {
				c.speeds[i] = c.speeds[i].Neg()
				c.boxes[i] = c.boxes[i].Translate(c.speeds[i])
			}
			c.index.Update(id, c.boxes[i])
		}
		pairs = c.index.AppendPairs(pairs[:0])
		began, ended = c.index.AppendPairChanges(began[:0], ended[:0], func(a, b int) bool { return a+b != len(pairs) })
	}
	for range 5 {
		frame()
	}
	c.index.pairs.leaves = nil // a full pass would fill it
	if n := testing.AllocsPerRun(20, frame); n != 0 || c.index.pairs.leaves != nil {
		t.Errorf("%v allocations a frame; a pass over %d leaves", n, len(c.index.pairs.leaves))
	}
}

func TestPairChangesAreTheDifferenceBetweenFrames(t *testing.T) {
	missing := func(from, in [][2]ID) [][2]ID {
		set := map[[2]ID]bool{}
		for _, pair := range in {
			set[pair] = true
		}
		return slices.DeleteFunc(append([][2]ID{{1, 2}}, from...), func(pair [2]ID) bool { return set[pair] })
	}
	var last *world
	var before [][2]ID
	forAllWorlds(t, func(t *rapid.T, w *world) {
		if w != last {
			last, before = w, nil
		}
		for range 2 {
			now := w.pairs(seldom)
			began, ended := w.index.AppendPairChanges([][2]ID{{1, 2}}, [][2]ID{{1, 2}}, seldom)
			if !slices.Equal(began, missing(now, before)) || !slices.Equal(ended, missing(before, now)) {
				t.Fatalf("from %x to %x: began %x, ended %x", before, now, began, ended)
			}
			before = now
			w.edit(t, 5)
			w.index.AppendPairs(nil) // does not count as a frame
		}
	})
}

func TestATriggerSeesValuesChangeAndRollsBack(t *testing.T) {
	var x, saved Index[bool]
	armed := func(a, b bool) bool { return a && b }
	plate, player := x.Insert(cube(0, 2), false), x.Insert(cube(1, 3), true)
	expect := func(when string, wantBegan, wantEnded int) {
		t.Helper()
		began, ended := x.AppendPairChanges(nil, nil, armed)
		if len(began) != wantBegan || len(ended) != wantEnded || wantEnded > 0 && ended[0] != [2]ID{plate, player} {
			t.Errorf("%s: began %x, ended %x", when, began, ended)
		}
	}
	expect("unarmed", 0, 0)
	if !x.SetValue(plate, true) {
		t.Error("a live ID was refused")
	}
	expect("armed", 1, 0)
	saved.CopyFrom(&x)
	x.Remove(player)
	other := x.Insert(cube(1, 3), true)
	if x.SetValue(player, false) || x.SetValue(0, false) {
		t.Error("a stale ID was accepted")
	}
	expect("replaced", 1, 1)
	x.Remove(other)
	x.CopyFrom(&saved)
	expect("rolled back", 0, 0)
}

func TestRejectedPairsTakeNoMemory(t *testing.T) {
	const n = 3000 // 4.5 million pairs, or 36 MB
	var x Index[int]
	for i := range n {
		x.Insert(cube(0, 1), i)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	pairs := x.AppendPairsFunc(nil, func(a, b int) bool { return a == 0 && b < 10 })
	runtime.ReadMemStats(&after)
	if spent := after.TotalAlloc - before.TotalAlloc; len(pairs) != 9 || spent > 3<<20 {
		t.Errorf("%d pairs for %d bytes", len(pairs), spent)
	}
}

func TestOneCrowdedFrameLeavesNoMemoryBehind(t *testing.T) {
	var x Index[int]
	for i := range 1600 {
		x.Insert(cube(0, 1), i)
	}
	x.AppendPairs(nil)
	for id, i := range x.All() {
		x.Update(id, xywh(float64(i), 0, 1.5, 1))
	}
	pairs := x.AppendPairs(nil)
	if room := cap(x.pairs.found) + cap(x.pairs.sorter.spare); len(pairs) != 1599 || room > 100_000 {
		t.Errorf("%d pairs, and room for %d", len(pairs), room)
	}
}

func TestAPanicInKeepLeavesTheIndexSound(t *testing.T) {
	c := newCrowd(2000)
	want := c.index.AppendPairs(nil)
	for range 2 { // with the pairs cached, and then without
		func() {
			defer func() { _ = recover() }()
			c.index.AppendPairsFunc(nil, func(int, int) bool { panic("in keep") })
		}()
	}
	if !slices.Equal(c.index.AppendPairs(nil), want) {
		t.Error("the pairs differ")
	}
}
