package liquid

import (
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/cover"
	"github.com/crater2d/crater/internal/testkit/seeded"
)

const water, oil store.Material = 3, 4

// patchwork returns the liquid of a map of random rectangles, some of which fill tiles.
func patchwork(t *rapid.T) *System {
	rules, err := store.NewRules(140, 150, true, map[store.Material]store.Substance{water: {Phase: store.Liquid}, oil: {Phase: store.Liquid}})
	if err != nil {
		t.Fatal(err)
	}
	s, number := store.New(rules), func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "n") }
	for i := range 14 {
		size, m := 140/(1+i), store.Material(number(0, 4))
		r := image.Rect(0, 0, number(1, size), number(1, size)).Add(image.Pt(number(-20, 139), number(-20, 149))).Intersect(s.Bounds())
		for p := range r.Dx() * r.Dy() {
			if x, y := r.Min.X+p%r.Dx(), r.Min.Y+p/r.Dx(); m == store.Air {
				s.Take(x, y)
			} else {
				s.Put(x, y, m)
			}
		}
	}
	s.Commit()
	l := New(&s, cover.New(rules), Rules{Density: &[256]float64{water: 1, oil: 0.8}, Viscosity: new([256]float64)}, nil)
	l.gravity = 0.15
	return l
}

func TestTheGapsSpellOutThePixels(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		l := patchwork(t)
		for x := range int32(140) {
			got := slices.Repeat([]store.Material{store.Ground}, 150)
			for _, g := range l.columnAt(x).gaps {
				clear(got[g.floor:g.ceiling])
				for _, r := range slices.Concat(g.runs, g.falls) {
					for z := r.bottom; z < r.top; z++ {
						got[z] = r.material
					}
				}
				if end := slices.Index(got[g.floor:g.ceiling], store.Air); end != int(g.depth) && (end >= 0 || !g.full()) {
					t.Fatalf("column %d has a gap of depth %d over %v", x, g.depth, got[g.floor:g.ceiling])
				}
			}
			for z, m := range got {
				if want := l.store.At(int(x), 149-z); m != want && (m != store.Ground || want != store.Rock) {
					t.Fatalf("(%d, %d) is %d, and by the gaps %d", x, 149-z, want, m)
				}
			}
		}
	})
}

// The reference is the matrix itself: the heads must satisfy each of its rows.
func TestTheHeadsSolveTheSystem(t *testing.T) {
	junctions := 0
	seeded.Check(t, func(t *rapid.T) {
		l := patchwork(t)
		for x := range int32(140) {
			for _, g := range l.columnAt(x).gaps {
				l.seed(g)
			}
		}
		l.spread()
		l.buildNetwork()
		for i := range l.basins {
			b, p := &l.basins[i], &l.pressure
			nodes, edges := l.nodesOf(b), l.edgesOf(b)
			p.plan(nodes, edges, b.nodes.from)
			junctions += len(p.junctions)
			storage, residual := make([]float64, len(nodes)), make([]float64, len(nodes))
			for k := range nodes {
				storage[k], residual[k] = []float64{1, 1e-4}[k%7/4], float64(k*k%13)
				p.rows[k].diagonal, p.rows[k].value = storage[k], residual[k]
			}
			weight := func(k int) float64 { return float64(k * k % 11) }
			for k, e := range edges {
				p.links[k].weight = weight(k)
				p.rows[e.left-b.nodes.from].diagonal += weight(k)
				p.rows[e.right-b.nodes.from].diagonal += weight(k)
			}
			p.solve(nodes)
			for k, e := range edges {
				left, right := e.left-b.nodes.from, e.right-b.nodes.from
				flux := weight(k) * (p.rows[left].value - p.rows[right].value)
				residual[left], residual[right] = residual[left]-flux, residual[right]+flux
			}
			for k := range nodes {
				if off := residual[k] - storage[k]*p.rows[k].value; !(math.Abs(off) < 1e-6) {
					t.Fatalf("row %d is off by %v", k, off)
				}
			}
		}
	})
	if junctions < seeded.Cases() {
		t.Errorf("the cases had only %d junctions", junctions)
	}
}
