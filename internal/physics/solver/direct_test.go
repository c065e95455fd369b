package solver

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/internal/testkit/seeded"
)

// The reference is the matrix in full, times the answer.
func TestASkylineSolvesItsMatrix(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(1, 12).Draw(t, "size")
		var m skyline
		var full [12][12]float64
		for i := range size {
			m.addRow(int32(rapid.IntRange(0, i).Draw(t, "first")))
		}
		least, wanted := make([]float64, size), make([]float64, size)
		for i := range size {
			for j := int(m.firsts[i]); j < i; j++ {
				full[i][j] = rapid.Float64Range(-1, 1).Draw(t, "entry")
				full[j][i], *m.at(int32(i), int32(j)) = full[i][j], full[i][j]
			}
			full[i][i], wanted[i] = float64(size), rapid.Float64Range(-9, 9).Draw(t, "product")
			*m.at(int32(i), int32(i)) = full[i][i]
		}
		x := append([]float64(nil), wanted...)
		m.factor(least)
		m.solve(x)
		for i := range size {
			var got float64
			for j := range size {
				got += full[i][j] * x[j]
			}
			if math.Abs(got-wanted[i]) > 1e-9 {
				t.Fatalf("row %d gives %g, not %g", i, got, wanted[i])
			}
		}
	})
}

// Both ways to solve a cluster must meet the conditions of its minimum: each impulse is what its
// equation's law gives for the new velocities, and the momenta have changed by just those impulses.
func TestAClusterIsSolvedToItsMinimum(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		between := func(low, high float64) float64 { return rapid.Float64Range(low, high).Draw(t, "number") }
		bodies := rapid.Int32Range(1, 4).Draw(t, "bodies")
		var n newton
		c := cluster{credit: math.MaxInt64}
		for range freedoms * bodies {
			n.masses = append(n.masses, between(1, 4))
			c.matrix.addRow(0)
		}
		n.change, n.direction = make([]float64, len(n.masses)), make([]float64, len(n.masses))
		equations := make([]equation, rapid.IntRange(1, 8).Draw(t, "equations"))
		for i := range equations {
			a := rapid.Int32Range(0, bodies-1).Draw(t, "A")
			equations[i] = equation{
				a: freedoms * a, b: max(freedoms*rapid.Int32Range(-1, a-1).Draw(t, "B"), -1),
				onA: [freedoms]float64{between(-1, 1), between(-1, 1), between(-1, 1)}, onB: [freedoms]float64{between(-1, 1), between(-1, 1), between(-1, 1)},
				still: between(-3, 3), gain: between(0.1, 2), low: between(-1, 0), high: between(0.1, 2), applied: new(float64), tolerance: 1e-12,
			}
		}
		check := func(way string) {
			momenta := make([]float64, len(n.masses))
			for _, e := range equations {
				var u float64
				for k := range int32(freedoms) {
					if u += e.onA[k] * n.change[e.a+k]; e.b >= 0 {
						u += e.onB[k] * n.change[e.b+k]
					}
				}
				impulse := min(max(e.still-e.gain*u, e.low), e.high)
				for k := range int32(freedoms) {
					if momenta[e.a+k] += e.onA[k] * impulse; e.b >= 0 {
						momenta[e.b+k] += e.onB[k] * impulse
					}
				}
			}
			for i, want := range momenta {
				if got := n.masses[i] * n.change[i]; math.Abs(got-want) > 1e-6 {
					t.Fatalf("%s: freedom %d gains %g, and its impulses give %g", way, i, got, want)
				}
			}
		}
		if !n.minimize(&c, equations) {
			t.Fatal("Newton's method did not converge")
		}
		check("Newton's method")
		n.iterate(equations, 2000)
		check("sequential impulses")
	})
}
