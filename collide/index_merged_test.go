package collide

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestMergedRaysAtSeams(t *testing.T) {
	var x Index[string]
	left, right := x.Insert(xywh(0, 16, 16, 16), "floor"), x.Insert(xywh(16, 16, 16, 16), "floor")
	step := x.Insert(xywh(32, 0, 16, 16), "step") // meets the floor at a corner
	pane := x.Insert(xywh(-50, 0, 0, 16), "pane")
	x.Insert(xywh(-50, 16, 0, 16), "pane")
	for name, c := range map[string]struct {
		from, delta Vec
		want        IndexHit
	}{
		"down the seam":          {xy(16, 0), xy(0, 64), IndexHit{Hit{0.25, xy(16, 16), xy(0, -1), false}, left}},
		"from the seam's mouth":  {xy(16, 16), xy(0, 1), IndexHit{Hit{0, xy(16, 16), xy(0, -1), false}, left}},
		"steeply into the seam":  {xy(12, 0), xy(8, 32), IndexHit{Hit{0.5, xy(16, 16), xy(0, -1), false}, left}},
		"from inside the seam":   {xy(16, 20), xy(5, 0), IndexHit{Hit{0, xy(16, 20), xy(1, 0), true}, left}},
		"at rest in the seam":    {xy(16, 20), Vec{}, IndexHit{Hit{0, xy(16, 20), xy(1, 0), true}, left}},
		"into the corner":        {xy(0, 16), xy(64, 0), IndexHit{Hit{0.5, xy(32, 16), xy(-1, 0), false}, step}},
		"at a thin wall's joint": {xy(-60, 16), xy(20, 0), IndexHit{Hit{0.5, xy(-50, 16), xy(-1, 0), false}, pane}},
		"to the seam's mouth":    {from: xy(16, 0), delta: xy(0, 16)},
		"out of the seam":        {from: xy(16, 16), delta: xy(0, -9)},
		"along the floor":        {from: xy(-5, 16), delta: xy(30, 0)},
		"away from the corner":   {from: xy(32, 16), delta: xy(-5, -5)},
		"not finite":             {from: xy(16, 0), delta: xy(0, math.Inf(1))},
	} {
		got, ok := x.Raycast(c.from, c.delta, nil)
		if math.Abs(got.Fraction-c.want.Fraction) < 1e-12 {
			got.Fraction = c.want.Fraction
		}
		if got != c.want || ok != (c.want.ID != 0) {
			t.Errorf("%s: %+v, want %+v", name, got, c.want)
		}
	}
	if hit, ok := x.Raycast(xy(16, 0), xy(0, 64), func(id ID, _ string) bool { return id != right }); ok {
		t.Errorf("a box that is left out made a seam: %+v", hit)
	}
}

// A tileGrid is the reference implementation: a set of unit cells.
type tileGrid map[Vec]bool

// around returns the empty cells that touch p.
func (g tileGrid) around(p Vec) map[Vec]bool {
	cells := map[Vec]bool{}
	for corner := range 1 << dims {
		var cell Vec
		for axis := range dims {
			cell = cell.with(axis, math.Floor(p.at(axis)+float64((corner>>axis)&1)*2e-6-1e-6))
		}
		if !g[cell] {
			cells[cell] = true
		}
	}
	return cells
}

// walk steps along a ray whose coordinates are halves, and whose move has none beyond 4, so
// that it can only cross a cell's side at a multiple of 1/24.
func (g tileGrid) walk(from, delta Vec) (time float64, hit, inside bool) {
	around := func(step float64) map[Vec]bool { return g.around(from.Add(delta.Scale(step / 24))) }
	if len(around(0)) == 0 {
		return 0, true, true
	}
	for step := 0.0; step <= 24; step++ {
		ahead := around(step + 0.5)
		if len(ahead) == 0 {
			return step / 24, step < 24, false
		}
		reached, through := around(step-0.5), step == 0
		for range 1 << dims {
			for cell := range around(step) {
				for other := range reached {
					if cell.Sub(other).Len() <= 1 {
						reached[cell], through = true, through || ahead[cell]
					}
				}
			}
			if through {
				break
			}
		}
		if !through {
			return step / 24, true, false
		}
	}
	return 0, false, false
}

func TestMergedRaysAreThoseOfAGridOfTiles(t *testing.T) {
	forAll(t, 1, func(t *rapid.T, s source) {
		s.grid = 1
		var x Index[int]
		grid := tileGrid{}
		for range s.IntN(int(math.Pow(6, dims))) {
			cell := s.origin.Add(s.vec(0, 6))
			long := Vec{}.with(s.IntN(dims), float64(s.IntN(2)))
			grid[cell], grid[cell.Add(long)] = true, true
			x.Insert(BoxFromSize(cell, splat(1).Add(long)), 0)
		}
		for range 30 {
			from, delta := s.origin.Add(s.vec(0, 6)).Add(s.vec(0, 0.7).Scale(0.5)), s.vec(-4, 4)
			delta = delta.times(s.vec(0, 1.4))
			time, hit, inside := grid.walk(from, delta)
			got, ok := x.Raycast(from, delta, nil)
			if ok != hit || ok && (math.Abs(got.Fraction-time) > 1e-9 || got.StartedInside != inside) {
				t.Fatalf("%v by %v: %+v, %v; want %v at %v, inside %v", from, delta, got, ok, hit, time, inside)
			}
			if again, _ := x.Raycast(from.Add(delta.Scale(got.Fraction)), Vec{}, nil); ok && !inside && (again.StartedInside || got.Normal.Dot(delta) >= 0) {
				t.Fatalf("%v by %v: %+v ends inside, or faces away", from, delta, got)
			}
		}
	})
}

func TestMergedRaysStopNoLaterThanASweptPoint(t *testing.T) {
	forAllWorlds(t, func(t *rapid.T, w *world) {
		for range 20 {
			from := w.next().Min
			delta := w.next().Max.Sub(from).times(w.vec(0, 1))
			plain, hit := w.index.Sweep(Box{from, from}, delta, nil)
			if got, ok := w.index.Raycast(from, delta, nil); hit && (!ok || got.Fraction > plain.Fraction+1e-15) {
				t.Fatalf("%v by %v: %+v, but a swept point has %+v", from, delta, got, plain)
			}
		}
	})
}

func TestTheShortCutsOfARayChangeNoHit(t *testing.T) {
	forAllWorlds(t, func(t *rapid.T, w *world) {
		x := &w.index
		for range 40 {
			from := [...]Vec{w.next().Min, w.next().Max, w.next().Center()}[w.IntN(3)]
			delta := w.next().Max.Sub(from).times(w.vec(-1, 1))
			if !from.Valid() || !delta.Valid() {
				continue
			}
			skip := int32(w.IntN(6))
			keep := func(slot int32) bool { return slot%4 != skip }

			var want IndexHit
			r := mergedRay{tree: &x.tree, coveredAt: -1}
			r.begin(Box{from, from}, Box{from, from}.Translate(delta), delta)
			x.tree.cast(&r.ray, func(slot int32) { r.examine(slot, keep) })
			hits := r.result(&x.tree, &want)
			if got, ok := x.Raycast(from, delta, func(id ID, _ int) bool { return keep(id.slot()) }); ok != hits || got != want {
				t.Fatalf("%v by %v: %+v, %v; want %+v, %v", from, delta, got, ok, want, hits)
			}
		}
	})
}

func TestMergedRaysDoNotAllocate(t *testing.T) {
	var x Index[int]
	first := x.Insert(xywh(0, 0, 1, 1), 0)
	x.Insert(xywh(1, 0, 1, 1), 0)
	if n := testing.AllocsPerRun(10, func() { x.Raycast(xy(1, -1), xy(0, 3), func(id ID, _ int) bool { return id >= first }) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
