package solver

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/testkit/seeded"
)

func vec(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }

// addPair adds the contacts of two bodies, which are upright unless they have frames.
func addPair(s *Solver, a, b int32, points ...contact.Point) *Pair {
	for _, body := range [...]int32{a, b} {
		if frame := &s.Bodies[body].Frame; *frame == (Frame{}) {
			frame.Axis = vec(1, 0)
		}
	}
	s.Points = append(s.Points, points...)
	return s.AddPair(a, b, int32(len(s.Points)-len(points)), int32(len(points)))
}

// One frictionless impact has a closed form, while the bodies turn little.
func TestAnImpactFollowsNewtonsRule(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		between := func(low, high float64, name string) float64 { return rapid.Float64Range(low, high).Draw(t, name) }
		a := Body{Velocity: vec(between(-3, 3, "vx"), between(1, 3, "vy")), InvMass: between(0.1, 1, "1/mass"), InvInertia: between(1e-7, 1e-5, "1/inertia")}
		var b Body // the ground, which has neither
		if rapid.Bool().Draw(t, "B moves") {
			b = Body{InvMass: between(0.01, 1, "B's 1/mass"), InvInertia: between(1e-7, 1e-5, "B's 1/inertia")}
		}
		armA, armB, bounce := vec(between(-9, 9, "arm"), 4), vec(between(-9, 9, "B's arm"), -4), between(0, 1, "bounce")
		a.Position = armB.Sub(armA).Sub(vec(0, between(0, 0.9, "gap")))
		s := New(DefaultSubsteps)
		s.Bodies = []Body{a, b}
		addPair(&s, 0, 1, contact.Point{OnA: armA, OnB: armB, Normal: vec(0, -1), Surface: contact.Surface{Bounce: bounce}})
		s.Step()

		impulse := (1 + bounce) * a.Velocity.Y / (a.InvMass + b.InvMass + a.InvInertia*armA.X*armA.X + b.InvInertia*armB.X*armB.X)
		want := [2]Body{
			{Velocity: a.Velocity.Add(vec(0, -impulse*a.InvMass)), Spin: -impulse * armA.X * a.InvInertia},
			{Velocity: vec(0, impulse*b.InvMass), Spin: impulse * armB.X * b.InvInertia},
		}
		for i, got := range s.Bodies {
			if got.Velocity.Sub(want[i].Velocity).Len() > 1e-9 || math.Abs(got.Spin-want[i].Spin) > 1e-9 {
				t.Fatalf("body %d is %+v, not %+v", i, got, want[i])
			}
		}
	})
}

func TestACrateThatLandsFlatStaysFlat(t *testing.T) {
	for gap := 0.0; gap < 7; gap += 0.37 {
		s := New(DefaultSubsteps)
		s.Bodies = []Body{{Position: vec(0, -8-gap), Velocity: vec(0, 7.5), InvMass: 1.0 / 256, InvInertia: 6.0 / 256 / 256}, {}}
		var corners []contact.Point
		for _, x := range []float64{-8, 8} {
			corners = append(corners, contact.Point{OnA: vec(x, 8), OnB: vec(x, 0), Normal: vec(0, -1), Surface: contact.Surface{Friction: 0.6}})
		}
		addPair(&s, 0, 1, corners...)
		s.Step()
		if b := s.Bodies[0]; b.Velocity.Len() > 1e-3 || math.Abs(b.Spin) > 1e-4 || math.Abs(b.Delta.Y-gap) > 0.1 {
			t.Errorf("from a gap of %.2f it is %+v", gap, b)
		}
	}
}

// A joint that does nothing makes every substep take the true warm start.
func TestRepeatingAChangeIsAWarmStart(t *testing.T) {
	const crates = 40
	seeded.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		var solvers [2]Solver
		for k := range solvers {
			s, random := &solvers[k], rand.New(rand.NewPCG(seed, 1))
			around := func(size float64) float64 { return size * (2*random.Float64() - 1) }
			*s = New(DefaultSubsteps)
			s.Bodies = []Body{{}}
			for i := range int32(crates) {
				s.Bodies = append(s.Bodies, Body{Velocity: vec(around(0.02), around(0.02)), InvMass: 1, InvInertia: 0.001, Acceleration: vec(0, 0.15)})
				for _, below := range []int32{0, i / 2 * (i % 2)} {
					at := vec(around(4), around(4))
					point := contact.Point{OnA: at, OnB: at, Normal: vec(around(1), -1).Unit(), NormalImpulse: 0.02 * random.Float64()}
					point.Friction, point.Allowance = 0.6, -0.07 // at a gap of just 0, rounding would choose between two laws
					addPair(s, i+1, below, point)
				}
			}
			if k == 1 {
				s.AddJoint(Link{A: 1}).Weak = true
			}
			s.Step()
		}
		for i, want := range solvers[1].Bodies {
			if got := solvers[0].Bodies[i]; got.Velocity.Sub(want.Velocity).Len()+got.Delta.Sub(want.Delta).Len()+math.Abs(got.Spin-want.Spin) > 1e-12 {
				t.Fatalf("body %d is %+v, not %+v", i, got, want)
			}
		}
	})
}
