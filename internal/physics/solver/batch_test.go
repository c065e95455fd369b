package solver

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/seeded"
)

// jumble fills a solver with bodies and contacts of every kind, with many exact zeros.
func jumble(s *Solver, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 1))
	around := func(size float64) float64 {
		return size * (2*random.Float64() - 1) * float64(min(random.IntN(4), 1))
	}
	point := func(size float64) collide.Vec { return vec(around(size), around(size)) }
	const fixed = 4
	for i := range 60 {
		b := Body{Velocity: point(1), Spin: around(0.05), Radius: float64(5 * (random.IntN(8) / 7))}
		if i >= fixed {
			b.InvMass, b.InvInertia, b.Acceleration = 0.01+random.Float64(), 0.001+math.Abs(around(0.01)), point(0.2)
		}
		s.Bodies = append(s.Bodies, b)
	}
	for range 70 {
		a, b := fixed+random.Int32N(60-fixed), random.Int32N(60)
		if a == b {
			continue
		}
		s.AddPair(Link{A: a, B: b, Load: Load{Force: math.Abs(around(9))}})
		for range 1 + random.IntN(6) {
			normal, arm := vec(around(1), 0.1+random.Float64()).Unit(), point(5)
			c := s.AddContact(&Geometry{ArmA: arm.Add(normal.Scale(around(1))), ArmB: arm, Normal: normal, EdgeOfA: random.IntN(2) == 0})
			c.Friction, c.Bounce, c.NormalImpulse, c.TangentImpulse = math.Abs(around(1)), math.Abs(around(1)), math.Abs(around(0.1)), around(0.05)
			c.SurfaceSpeed = around(1)
		}
	}
}

func outcome(s *Solver) (lines []string) {
	for _, b := range s.Bodies {
		lines = append(lines, fmt.Sprintf("%x", []float64{b.Velocity.X, b.Velocity.Y, b.Spin, b.Delta.X, b.Delta.Y, b.Turn}))
	}
	for _, c := range s.Contacts {
		lines = append(lines, fmt.Sprintf("%x", []float64{c.NormalImpulse, c.TangentImpulse, c.Total}))
	}
	return lines
}

func TestBatchesGiveTheBitsOfThePlainLoops(t *testing.T) {
	if !hasSIMD() {
		t.Skip("no SIMD")
	}
	fast := New(DefaultSubsteps)
	batched := 0
	seeded.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		plain := New(DefaultSubsteps)
		fast.Reset()
		jumble(&fast, seed)
		jumble(&plain, seed)
		fast.Step()
		plain.step(false)
		if fast.batched {
			batched++
		}
		want := outcome(&plain)
		for i, got := range outcome(&fast) {
			if got != want[i] {
				t.Fatalf("line %d is %s, not %s", i, got, want[i])
			}
		}
	})
	if batched == 0 {
		t.Error("no scene was batched")
	}
}
