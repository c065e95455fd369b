package solver

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/contact"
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
	s.Points = nil
	for i := range 60 {
		b := Body{Velocity: point(1), Spin: around(0.05), Radius: float64(5 * (random.IntN(8) / 7))}
		b.Position, b.Frame = point(0.1), Frame{Axis: vec(1, around(0.1)).Unit(), Center: point(0.1)}
		if i >= fixed {
			b.InvMass, b.InvInertia, b.Acceleration = 0.01+random.Float64(), 0.001+math.Abs(around(0.01)), point(0.2)
		}
		s.Bodies = append(s.Bodies, b)
	}
	if random.IntN(4) == 0 {
		s.Bodies[30].Velocity = vec(around(2*MaxSpeed), MaxSpeed/2)
	}
	pairs, hub := 70, random.IntN(4) == 0 // which has more pairs than there are shared colours
	if hub {
		pairs = 300
	}
	for i := range pairs {
		a, b := fixed+random.Int32N(60-fixed), random.Int32N(60)
		if hub && i%4 == 0 {
			a = fixed
		}
		if a == b {
			continue
		}
		points := make([]contact.Point, 1+random.IntN(6))
		for k := range points {
			p, normal, arm := &points[k], vec(around(1), 0.1+random.Float64()).Unit(), point(5)
			p.OnA, p.OnB, p.Normal, p.EdgeOfA = arm.Add(normal.Scale(around(1))), arm, normal, random.IntN(2) == 0
			p.Friction, p.Bounce, p.NormalImpulse, p.TangentImpulse = math.Abs(around(1)), math.Abs(around(1)), math.Abs(around(0.1)), around(0.05)
			p.Speed, p.Allowance = around(1), math.Abs(around(0.2))
		}
		addPair(s, a, b, points...).Force = math.Abs(around(9))
	}
	for a := range random.Int32N(3) { // taut joints change their bodies' inertias within the step
		j := s.AddJoint(Link{A: 10 + a, B: 20 + a})
		j.Pinned, j.Stiff, j.ArmA, j.ArmB, j.Impulse = true, true, point(5), point(5), point(2000)
	}
}

func outcome(s *Solver) (lines []string) {
	for _, b := range s.Bodies {
		lines = append(lines, fmt.Sprintf("%x", []float64{b.Velocity.X, b.Velocity.Y, b.Spin, b.Delta.X, b.Delta.Y, b.Turn}))
	}
	for _, c := range s.Contacts {
		lines = append(lines, fmt.Sprintf("%x", []float64{c.NormalImpulse, c.TangentImpulse, c.Total, c.Speed, c.start}))
	}
	return lines
}

func TestBatchesGiveTheBitsOfThePlainLoops(t *testing.T) {
	for _, lanes := range []int32{4, mostLanes} {
		t.Run(fmt.Sprint(lanes, " lanes"), func(t *testing.T) {
			if simdLanes() < lanes {
				t.Skip("this processor has too few")
			}
			compareWithPlainLoops(t, lanes)
		})
	}
}

func compareWithPlainLoops(t *testing.T, lanes int32) {
	fast := New(DefaultSubsteps)
	batched := 0
	seeded.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		// The second time, it may keep its batches. The third, one detail of the graph is different.
		changes := []func(*Solver){func(*Solver) {}, func(*Solver) {}, rapid.SampledFrom([]func(*Solver){
			func(s *Solver) { s.Bodies[0].InvMass = 1 },
			func(s *Solver) { s.Pairs[5].A, s.Pairs[5].B = s.Pairs[5].B, s.Pairs[5].A },
			func(s *Solver) { s.Bodies[s.Pairs[5].A].Velocity.Y -= 3 },
			func(s *Solver) { s.Bodies = slices.Clone(s.Bodies) },
		}).Draw(t, "change")}
		for _, change := range changes {
			plain := New(DefaultSubsteps)
			fast.Reset()
			for _, s := range [...]*Solver{&fast, &plain} {
				jumble(s, seed)
				change(s)
			}
			fast.step(lanes)
			plain.step(0)
			if fast.batched {
				batched++
			}
			want := outcome(&plain)
			for i, got := range outcome(&fast) {
				if got != want[i] {
					t.Fatalf("line %d is %s, not %s", i, got, want[i])
				}
			}
		}
	})
	if batched == 0 {
		t.Error("no scene was batched")
	}
}
