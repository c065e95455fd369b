package rigid

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/testkit/seeded"
)

// Manifolds come, go and get new points. The list must hold what a map of them does, in order, and waste little.
func TestManifoldsChangeInPlace(t *testing.T) {
	const bodies = 9
	seeded.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1))
		somePoints := func() (points []contact.Point) {
			for range random.IntN(4) {
				points = append(points, contact.Point{Separation: random.Float64()})
			}
			return points
		}
		somePair := func() (a, b ID) {
			return 1 + ID(random.IntN(bodies)), ID(random.IntN(2) * (bodies + 1 + random.IntN(bodies)))
		}
		var w World
		ms, want := &w.manifolds, map[[2]ID][]contact.Point{}
		for range 20 {
			for range random.IntN(12) {
				a, b := somePair()
				if _, known := want[[2]ID{a, b}]; !known {
					want[[2]ID{a, b}] = somePoints()
					ms.add(&manifold{A: a, B: b}, want[[2]ID{a, b}])
				}
			}
			ms.keep(func(m *manifold) bool {
				kept := random.IntN(6) > 0
				if !kept {
					delete(want, [2]ID{m.A, m.B})
				}
				return kept
			})
			ms.sort(&w.spareManifolds)
			for hint, tries := 0, 0; tries < 30; tries++ {
				a, b := somePair()
				at, found := ms.find(keyOf(b, a), &hint)
				if _, known := want[[2]ID{a, b}]; found != known || found && (ms.list[at].A != a || ms.list[at].B != b) {
					t.Fatalf("the pair %d, %d was found at %d: %v", a, b, at, found)
				}
				if first := len(ms.points); found {
					want[[2]ID{a, b}] = somePoints()
					ms.points = append(ms.points, want[[2]ID{a, b}]...)
					ms.giveLast(&ms.list[at], first)
				}
			}
			used := len(slices.Concat(slices.Collect(maps.Values(want))...))
			if ms.compactPoints(used, &w.sparePoints); len(ms.points) > 2*used || len(ms.list) != len(want) {
				t.Fatalf("%d manifolds have %d points, for %d with %d", len(ms.list), len(ms.points), len(want), used)
			}
			for i, pair := range slices.SortedFunc(maps.Keys(want), func(p, q [2]ID) int { return slices.Compare(p[:], q[:]) }) {
				if m := &ms.list[i]; [2]ID{m.A, m.B} != pair || !slices.Equal(ms.pointsOf(m), want[pair]) {
					t.Fatalf("manifold %d is of %d, %d with %v, not of %v with %v", i, m.A, m.B, ms.pointsOf(m), pair, want[pair])
				}
			}
		}
	})
}
