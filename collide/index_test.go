package collide

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// A world is an index beside its reference implementation.
type world struct {
	source
	index Index[int]
	boxes map[ID]Box
	ids   []ID // stale ones too
	next  func() Box
}

// layouts make boxes for a world of about n of them.
var layouts = map[string]func(s source, n int) Box{
	"even": func(s source, n int) Box { return s.box().Translate(s.vec(0, side(n))) },
	"huge": func(s source, n int) Box {
		return BoxFromSize(s.point().Add(s.vec(0, side(n))), s.vec(0, 4).Add(s.vec(0, 100).Scale(float64(bit(s.IntN(20) == 0)))))
	},
	"clusters": func(s source, n int) Box {
		return s.box().Translate(s.vec(0, side(n)/2)).Translate(xy(float64(s.IntN(3)), float64(s.IntN(2))).Scale(1e8))
	},
	"identical":   func(s source, _ int) Box { return cube(0, float64(s.IntN(2))).Translate(xy(float64(s.IntN(3)), 0)) },
	"exponential": func(s source, _ int) Box { return cube(2, 5).scaled(math.Ldexp(1, s.IntN(400)-200)) },
	"odd": func(s source, n int) Box {
		switch bad := invalidBoxes(); s.IntN(8) {
		case 0:
			return bad[s.IntN(len(bad))]
		case 1:
			return BoxFromCorners(s.extreme(), s.extreme())
		}
		return s.box().Translate(s.vec(0, side(n)))
	},
}

func side(n int) float64 { return 4 * math.Pow(float64(n), 1.0/dims) }

func (b Box) scaled(s float64) Box { return Box{b.Min.Scale(s), b.Max.Scale(s)} }

func forAllWorlds(t *testing.T, property func(*rapid.T, *world)) {
	names := slices.Sorted(maps.Keys(layouts))
	forAll(t, 1, func(t *rapid.T, s source) {
		layout, n := layouts[names[s.IntN(len(names))]], 1+s.IntN(400)
		w := &world{source: s, boxes: map[ID]Box{}, next: func() Box { return layout(s, n) }}
		for range n {
			w.insert(w.next())
		}
		for range 3 {
			property(t, w)
			w.edit(t, 2*n)
			checkTree(t, &w.index.tree)
		}
	})
}

func (w *world) insert(b Box) ID {
	id := w.index.Insert(b, len(w.ids))
	w.boxes[id], w.ids = b, append(w.ids, id)
	return id
}

func (w *world) edit(t *rapid.T, times int) {
	removals := w.IntN(6)
	for range times {
		id := w.ids[w.IntN(len(w.ids))]
		b, live := w.boxes[id]
		var ok bool
		switch kind := w.IntN(10); {
		case kind < removals:
			ok = w.index.Remove(id)
			delete(w.boxes, id)
		case kind == 9:
			w.insert(w.next())
			continue
		default:
			if b = b.Translate(w.vec(-2, 2)); kind == 8 {
				b = w.next()
			}
			if ok = w.index.Update(id, b); live {
				w.boxes[id] = b
			}
		}
		if ok != live || w.index.Len() != len(w.boxes) {
			t.Fatalf("ID %x: got %v, live %v; %d boxes, want %d", id, ok, live, w.index.Len(), len(w.boxes))
		}
	}
}

type entry struct {
	id    ID
	box   Box
	value int
}

// entries lists the reference's boxes in order.
func (w *world) entries() (all []entry) {
	for value, id := range w.ids {
		if b, ok := w.boxes[id]; ok {
			all = append(all, entry{id, b, value})
		}
	}
	slices.SortFunc(all, func(a, b entry) int { return cmp.Compare(a.id, b.id) })
	return all
}

func TestPairsAreThoseOfTestingEveryBox(t *testing.T) {
	forAllWorlds(t, func(t *rapid.T, w *world) {
		keep := func(a, b int) bool { return (a+2*b)%3 == 0 }
		all := w.entries()
		want, kept := [][2]ID{{1, 2}}, [][2]ID(nil)
		for i, a := range all {
			for _, b := range all[i+1:] {
				if a.box.Overlaps(b.box) {
					if want = append(want, [2]ID{a.id, b.id}); keep(a.value, b.value) {
						kept = append(kept, [2]ID{a.id, b.id})
					}
				}
			}
		}
		if got := w.index.AppendPairs([][2]ID{{1, 2}}); !slices.Equal(got, want) {
			t.Fatalf("%d pairs, want %d, or the order differs", len(got), len(want))
		}
		w.index.pairs.portable = !w.index.pairs.portable // so each way runs in its turn
		w.index.tree.changes.stop()
		if got := w.index.AppendPairsFunc(nil, keep); !slices.Equal(got, kept) {
			t.Fatalf("%d pairs kept, want %d", len(got), len(kept))
		}
	})
}

func TestQueriesAreThoseOfTestingEveryBox(t *testing.T) {
	keep := func(_ ID, value int) bool { return value%4 != 0 }
	forAllWorlds(t, func(t *rapid.T, w *world) {
		all := w.entries()
		for range 20 {
			b, p := w.next(), w.next().Min
			var overlapping, containing []ID
			for _, e := range all {
				if e.box.Overlaps(b) && keep(e.id, e.value) {
					overlapping = append(overlapping, e.id)
				}
				if e.box.Contains(p) {
					containing = append(containing, e.id)
				}
			}
			if got := w.index.AppendOverlapping(nil, b, keep); !slices.Equal(got, overlapping) {
				t.Fatalf("overlapping %v: %x, want %x", b, got, overlapping)
			}
			if got := w.index.AppendContaining(nil, p, nil); !slices.Equal(got, containing) {
				t.Fatalf("containing %v: %x, want %x", p, got, containing)
			}
		}
	})
}

func TestSweepsAreThoseOfTestingEveryBox(t *testing.T) {
	forAllWorlds(t, func(t *rapid.T, w *world) {
		all := w.entries()
		for range 30 {
			b, delta, sparse := w.next(), w.delta(), 1+w.IntN(8)
			keep := func(_ ID, value int) bool { return value%sparse == 0 }
			if w.IntN(2) == 0 {
				b.Max = b.Min
			}
			if w.IntN(2) == 0 {
				delta = w.next().Max.Sub(b.Min)
			}
			want, first, fraction := IndexHit{}, arrival{time: 2}, 1.0
			for _, e := range all {
				hit, ok := b.Sweep(delta, e.box)
				if !ok || !keep(e.id, e.value) {
					continue
				}
				a := arrival{time: startedInside}
				if !hit.StartedInside {
					a, _ = b.arrive(b.Translate(delta), e.box, e.box, delta)
				}
				if fraction = min(fraction, hit.Fraction); a.before(first) {
					want, first = IndexHit{hit, e.id}, a
				}
			}
			got, ok := w.index.Sweep(b, delta, keep)
			if ok && fraction != want.Fraction {
				want.Fraction, want.Point = fraction, got.Point
			}
			if got != want || ok != (want.ID != 0) {
				t.Fatalf("%v by %v: %+v, want %+v", b, delta, got, want)
			}
		}
	})
}

func TestACopyGoesOnAsTheOriginalWould(t *testing.T) {
	var saved Index[int]
	forAllWorlds(t, func(t *rapid.T, w *world) {
		saved.CopyFrom(&w.index)
		boxes, ids := maps.Clone(w.boxes), slices.Clone(w.ids)
		b := w.next()
		id, pairs := w.insert(b), w.index.AppendPairs(nil)
		w.edit(t, 200)
		w.index.CopyFrom(&saved)
		w.index.CopyFrom(&w.index)
		w.boxes, w.ids = boxes, ids
		if w.insert(b) != id || !slices.Equal(w.index.AppendPairs(nil), pairs) {
			t.Fatal("the copy differs")
		}
		want := w.entries()
		for id, value := range w.index.All() {
			if b, v, ok := w.index.Get(id); !ok || id != want[0].id || v != value || v != want[0].value || b.Valid() && b != want[0].box {
				t.Fatalf("ID %x has %v, %v; want %+v", id, b, v, want[0])
			}
			want = want[1:]
		}
		if len(want) > 0 {
			t.Fatalf("All left out %v", want)
		}
	})
}

func TestStaleIDsAreHarmless(t *testing.T) {
	var x Index[string]
	if _, ok := x.Raycast(Vec{}, splat(1), nil); ok || x.AppendPairs(nil) != nil || x.AppendContaining(nil, Vec{}, nil) != nil {
		t.Error("the empty index found something")
	}
	old := x.Insert(cube(0, 1), "old")
	x.Remove(old)
	if x.Update(old+1, cube(0, 1)) {
		t.Error("a free slot was updated")
	}
	// Wear the slot out: its last ID must not be followed by its first.
	x.tree.versions[0] = math.MaxUint32 - 1
	last := x.Insert(cube(0, 1), "last")
	x.Remove(last)
	id := x.Insert(cube(0, 2), "new")
	for _, stale := range []ID{0, old, last, id + 2, math.MaxUint64, 1<<63 | 1} {
		_, _, got := x.Get(stale)
		_, _, moved := x.Move(nil, stale, splat(1), nil)
		if got || moved || x.Update(stale, cube(5, 6)) || x.Remove(stale) {
			t.Errorf("ID %x is live", stale)
		}
	}
	if b, v, _ := x.Get(id); b != cube(0, 2) || v != "new" || x.Len() != 1 {
		t.Errorf("%v, %q", b, v)
	}
}

// This one is for the race detector.
func TestQueriesMayRunTogether(t *testing.T) {
	c := newCrowd(2000)
	query := func() (ids []ID) {
		for _, b := range c.boxes[:200] {
			hit, _ := c.index.Raycast(b.Max, splat(300), nil)
			ids = c.index.AppendContaining(c.index.AppendOverlapping(append(ids, hit.ID), b, nil), b.Min, nil)
		}
		return ids
	}
	var results [4][]ID
	var running sync.WaitGroup
	for i := range results {
		running.Go(func() { results[i] = query() })
	}
	running.Wait()
	for _, got := range results {
		if !slices.Equal(got, query()) {
			t.Error("results differ")
		}
	}
}

func TestAnIndexInSteadyStateDoesNotAllocate(t *testing.T) {
	c := newCrowd(2000)
	var saved Index[int]
	var pairs [][2]ID
	var ids []ID
	var contacts []Contact
	frame := func() {
		saved.CopyFrom(&c.index)
		c.step(func(ID, Box) {})
		pairs = c.index.AppendPairs(pairs[:0])
		b, self := c.boxes[0], c.ids[0]
		ids = c.index.AppendContaining(c.index.AppendOverlapping(ids[:0], b, nil), b.Min, nil)
		c.index.Sweep(b, splat(50), func(id ID, _ int) bool { return id != self })
		_, contacts, _ = c.index.Move(contacts[:0], self, splat(50), func(_ ID, v int) Response { return Response((v + len(ids)) % 5) })
		c.index.Remove(c.index.Insert(b, 0))
	}
	for range 300 {
		frame()
	}
	if n := testing.AllocsPerRun(100, frame); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}
