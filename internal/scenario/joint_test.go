package scenario

import (
	"fmt"
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

func join(t testing.TB, s *crater.Space, j crater.Joint) crater.JointID {
	t.Helper()
	id, err := s.Join(j)
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func jointOf(t testing.TB, s *crater.Space, id crater.JointID) crater.Joint {
	t.Helper()
	j, ok := s.Joint(id)
	if !ok {
		t.Fatalf("joint %x is gone", id)
	}
	return j
}

// sky is a space with no ground.
func sky(o *crater.Options) *crater.Space { return crater.NewSpace(emptyMap().Map(), o) }

var emptyMap = sync.OnceValue(func() *terrain.Snapshot { return scenes.Floor(800, 800, 800).Snapshot() })

func near(got, want, fraction float64) bool { return math.Abs(got-want) <= fraction*math.Abs(want) }

// periodOf steps a space, and returns the mean time between a number's rises through 0.
func periodOf(s *crater.Space, steps int, value func() float64) float64 {
	var times []float64
	for step, before := 0, value(); step < steps; step++ {
		s.Step()
		now := value()
		if before < 0 && now >= 0 {
			times = append(times, float64(step)+before/(before-now))
		}
		before = now
	}
	if len(times) < 2 {
		return math.NaN()
	}
	return (times[len(times)-1] - times[0]) / float64(len(times)-1)
}

func TestAPendulumHasItsPeriod(t *testing.T) {
	for length := 12.0; length < 300; length *= 1.3 {
		for _, angle := range []float64{0.03, 0.1, 0.3} {
			for _, kind := range []crater.JointKind{crater.Hinge, crater.Link} {
				s, pivot, turn := sky(falling()), vec(400, 100), collide.NewRotation(angle)
				bob := crater.Body{Piece: scenes.Block(4, int(2*length)), Position: pivot.Add(turn.Apply(vec(0, float64(int(2*length))/2))), Rotation: turn}
				at := pivot
				if kind == crater.Link {
					bob.Piece, at = scenes.Block(6, 6), bob.Position
				}
				id := add(t, s, bob)
				join(t, s, crater.Joint{Kind: kind, B: id, AtA: pivot, AtB: at})
				b, arm := bodyOf(t, s, id), bob.Position.Sub(pivot).Len()
				if kind == crater.Hinge {
					arm += inertiaOf(b) / (b.Mass * arm)
				}
				want := 2 * math.Pi * math.Sqrt(arm/0.15) * (1 + angle*angle/16)
				if got := periodOf(s, int(3.5*want), func() float64 { return bodyOf(t, s, id).Position.X - pivot.X }); !near(got, want, 0.02) {
					t.Errorf("kind %d, length %.0f, angle %g: the period is %.2f, not %.2f", kind, length, angle, got, want)
				}
			}
		}
	}
}

func TestAHangingBodyWeighsOnItsJointAndSleeps(t *testing.T) {
	for _, j := range []crater.Joint{
		{Kind: crater.Hinge}, {Kind: crater.Weld}, {Kind: crater.Drag}, {Kind: crater.Wheel}, {Kind: crater.Slider, Axis: vec(1, 0)},
		{Kind: crater.Link}, {Kind: crater.Link, Rope: true}, {Kind: crater.Link, Spring: crater.Spring{Period: 30, Damping: 1}},
		{Kind: crater.Slider, Axis: vec(0, 1), Limits: crater.Limits{Max: 5}}, {Kind: crater.Slider, Axis: vec(0, 1), Motor: crater.Motor{Max: 1e9}},
	} {
		for side := 2; side < 200; side = side*3/2 + 1 {
			s := sky(falling())
			j.B = add(t, s, crater.Body{Piece: scenes.Block(side, side), Position: vec(400, 100+float64(side)/2)})
			if j.AtA, j.AtB = vec(400, 100), vec(400, 100); j.Kind == crater.Link {
				j.AtA.Y = 50
			}
			id := join(t, s, j)
			runToSleep(t, s, 300)
			if got := jointOf(t, s, id).Force; got.Sub(vec(0, -0.15*float64(side*side))).Len() > 0.01*0.15*float64(side*side) {
				t.Errorf("%+v bears %v under a square of %d", j, got, side)
			}
		}
	}
}

func TestAChainThatSwingsALoadStaysClosed(t *testing.T) {
	t.Parallel()
	for _, load := range breadth.First([]int{36, 250, 0, 8, 16, 24, 48, 80}) { // 36 is 20 times a link's mass, and 250 nearly 1,000
		s, widest := scenes.Chain(20, load).Build(falling()), 0.0
		for range 1200 {
			s.Step()
			widest = max(widest, scenes.WidestGap(s))
		}
		t.Logf("under %.0f times a link's mass it opens by %.3f pixels", float64(load*load)/64, widest)
		if widest >= 1 {
			t.Errorf("a load of side %d opens it by %.2f pixels", load, widest)
		}
	}
}

func TestAMotorReachesItsSpeedAndStallsAtItsLimit(t *testing.T) {
	for speed := -0.9; speed < 1; speed += 0.0371 {
		s := sky(nil)
		frame, wheel := add(t, s, crater.Body{Piece: scenes.Block(40, 40), Position: vec(400, 400)}), add(t, s, crater.Body{Piece: scenes.Disc(20), Position: vec(400, 400)})
		join(t, s, crater.Joint{A: frame, B: wheel, AtA: vec(400, 400), Motor: crater.Motor{Speed: speed, Max: 500}})
		run(s, 200)
		a, b := bodyOf(t, s, frame), bodyOf(t, s, wheel)
		if math.Abs(b.Spin-a.Spin-speed) > 1e-9 || math.Abs(a.Inertia*a.Spin+b.Inertia*b.Spin) > 1e-6 {
			t.Errorf("at %.3f the two spin at %g and %g", speed, a.Spin, b.Spin)
		}
	}
	const weight, arm = 100 * 10 * 0.15, 50
	for share := 0.1; share < 0.95; share += 0.05 { // of the torque that would hold the arm level
		s := sky(falling())
		id := add(t, s, crater.Body{Piece: scenes.Block(10, 100), Position: vec(400, 450), SpinDamping: 0.2})
		hinge := join(t, s, crater.Joint{B: id, AtA: vec(400, 400), Motor: crater.Motor{Speed: 0.01, Max: share * weight * arm}})
		runToSleep(t, s, 3000)
		if j := jointOf(t, s, hinge); math.Abs(j.Angle-math.Asin(share)) > 0.03 {
			t.Errorf("with %.2f of the torque it stalls at %.3f, not %.3f", share, j.Angle, math.Asin(share))
		}
	}
}

func TestASlowMotorNeverSleeps(t *testing.T) {
	s := sky(falling())
	id := add(t, s, crater.Body{Piece: scenes.Block(10, 10), Position: vec(400, 400)})
	slider := join(t, s, crater.Joint{Kind: crater.Slider, B: id, AtA: vec(400, 400), Axis: vec(0, -3), Motor: crater.Motor{Speed: 0.002, Max: 100}, Limits: crater.Limits{Max: 3}})
	if run(s, 1000); !near(jointOf(t, s, slider).Travel, 2, 0.01) {
		t.Errorf("it has travelled %g", jointOf(t, s, slider).Travel)
	}
	if runToSleep(t, s, 600); math.Abs(bodyOf(t, s, id).Position.Y-397) > 0.05 {
		t.Errorf("it stops at %v", bodyOf(t, s, id).Position)
	}
}

func TestLimitsHoldAtAnySpeed(t *testing.T) {
	for i := range int(cases(200)) {
		s, limits := sky(nil), crater.Limits{Min: -0.3 - float64(i%5)*0.3, Max: 0.2 + float64(i%7)*0.6}
		id := add(t, s, crater.Body{Piece: scenes.Block(30, 6), Position: vec(415, 400)})
		j, value, slack := crater.Joint{B: id, AtA: vec(400, 400), Limits: limits}, func(j crater.Joint) float64 { return j.Angle }, 0.03
		if i%2 == 1 {
			j.Kind, j.Axis, j.Limits, value, slack = crater.Slider, vec(1, 2), crater.Limits{Min: 40 * limits.Min, Max: 40 * limits.Max}, func(j crater.Joint) float64 { return j.Travel }, 0.1
		}
		joint, reached := join(t, s, j), false
		if err := s.SetVelocity(id, vec(0, float64(i%4/2*2-1)*(1+float64(i)/20)), 0); err != nil {
			t.Fatal(err)
		}
		for range 250 {
			s.Step()
			at := value(jointOf(t, s, joint))
			if reached = reached || min(at-j.Limits.Min, j.Limits.Max-at) < slack; at < j.Limits.Min-slack || at > j.Limits.Max+slack {
				t.Fatalf("case %d: it is at %.3f, outside %v", i, at, j.Limits)
			}
		}
		if !reached {
			t.Errorf("case %d: it never reached a limit", i)
		}
	}
}

func TestASpringHasItsPeriodAtAnyMass(t *testing.T) {
	for _, kind := range []crater.JointKind{crater.Hinge, crater.Weld, crater.Slider, crater.Link, crater.Wheel} {
		for side, period := 4, 20.0; side < 100; side, period = side*2, period*1.5 {
			s := sky(&crater.Options{NoSleep: true})
			id := add(t, s, crater.Body{Piece: scenes.Block(side, side), Position: vec(400, 400+float64(side)/2), Velocity: vec(0.2, 0)})
			j := crater.Joint{Kind: kind, B: id, AtA: vec(400, 400), Axis: vec(1, 0), Spring: crater.Spring{Period: period}}
			if kind == crater.Link || kind == crater.Wheel {
				j.AtB = bodyOf(t, s, id).Position
				j.AtA = j.AtB.Sub(vec(100, 0))
			}
			join(t, s, j)
			if got := periodOf(s, int(4*period), func() float64 { return bodyOf(t, s, id).Position.X - 400 }); !near(got, period, 0.02) {
				t.Errorf("kind %d, side %d: the period is %.2f, not %g", kind, side, got, period)
			}
		}
	}
}

func TestARopeGoesSlackAndARodDoesNot(t *testing.T) {
	for _, rope := range []bool{true, false} {
		s := sky(falling())
		id := add(t, s, crater.Body{Piece: scenes.Block(8, 8), Position: vec(400, 200), Velocity: vec(0, -4)})
		join(t, s, crater.Joint{Kind: crater.Link, B: id, AtA: vec(400, 100), AtB: vec(400, 200), Rope: rope})
		highest, lowest := 200.0, 200.0
		for range 100 {
			s.Step()
			highest, lowest = min(highest, bodyOf(t, s, id).Position.Y), max(lowest, bodyOf(t, s, id).Position.Y)
		}
		if lowest > 200.1 || rope && highest > 148 || !rope && highest < 199.9 {
			t.Errorf("rope %v: it goes from %.1f to %.1f", rope, highest, lowest)
		}
	}
}

func TestARowOfWeldsDoesNotDroop(t *testing.T) {
	s, last := sky(falling()), crater.ID(0)
	for i := range 12 {
		id := add(t, s, crater.Body{Piece: scenes.Block(16, 4), Position: vec(108+16*float64(i), 100)})
		join(t, s, crater.Joint{Kind: crater.Weld, A: last, B: id, AtA: vec(100+16*float64(i), 100)})
		last = id
	}
	if runToSleep(t, s, 100); bodyOf(t, s, last).Position.Y > 100.5 {
		t.Errorf("its tip is at %.2f", bodyOf(t, s, last).Position)
	}
}

func TestADragPullsABodyButNotThroughAWall(t *testing.T) {
	for i := range int(cases(60)) {
		s := crater.NewSpace(scenes.Map(400, 200, func(x, y int) bool { return x == 200 || y >= 190 }), falling())
		id := add(t, s, crater.Body{Piece: assortedPiece(rand.New(rand.NewPCG(uint64(i), 7))), Position: vec(100, 100)})
		drag := join(t, s, crater.Joint{Kind: crater.Drag, B: id, AtA: vec(100, 100), AtB: vec(100, 100)})
		for _, to := range []collide.Vec{vec(60, 60), vec(390, 100), vec(100, 50)} {
			j := jointOf(t, s, drag)
			j.AtA = to
			if err := s.SetJoint(drag, j); err != nil {
				t.Fatal(err)
			}
			if run(s, 80); to.X < 200 && jointOf(t, s, drag).AtB.Sub(to).Len() > 1.5 || bodyOf(t, s, id).Position.X > 200.5 {
				t.Fatalf("case %d: dragged to %v, it is at %.1f", i, to, bodyOf(t, s, id).Position)
			}
		}
	}
}

func TestAFastJointedBodyPassesNoWall(t *testing.T) {
	t.Parallel()
	for name, inside := range pens {
		m := scenes.Map(400, 400, wallOf(inside))
		for seed := range cases(100) {
			random, s, last := rand.New(rand.NewPCG(seed, 8)), crater.NewSpace(m, falling()), crater.ID(0)
			velocity := collide.NewRotation(7 * random.Float64()).Apply(vec(100*random.Float64(), 0))
			for i := range 2 + int(seed%5) {
				x := 160 + 16*float64(i)
				id := add(t, s, crater.Body{Piece: scenes.Block(16, 1+random.IntN(12)), Position: vec(x, 200), Velocity: velocity.Scale(0.5 + random.Float64())})
				if last != 0 {
					join(t, s, crater.Joint{Kind: []crater.JointKind{crater.Hinge, crater.Weld, crater.Link}[seed%3], A: last, B: id, AtA: vec(x-9, 200), AtB: vec(x-7, 200)})
				}
				last = id
			}
			run(s, 120)
			for _, b := range s.Bodies() {
				if at := b.Position.Sub(vec(200, 200)).Scale(0.995).Pixel(); !inside(at.X, at.Y) {
					t.Errorf("%s, seed %d: a body is at %.1f", name, seed, b.Position)
				}
			}
			if s.Len() != 2+int(seed%5) || scenes.WidestGap(s) > 1 {
				t.Errorf("%s, seed %d: %d bodies are left, and a hinge is open by %.1f", name, seed, s.Len(), scenes.WidestGap(s))
			}
		}
	}
}

// A piston that no force can stop pulls a crate against a wall.
func TestAJointPullsNothingThroughAWall(t *testing.T) {
	for i := range int(cases(40)) {
		s := crater.NewSpace(scenes.Map(600, 200, func(x, y int) bool { return x >= 200 && x <= 200+i%3 || y >= 190 }), falling())
		crate := add(t, s, crater.Body{Piece: scenes.Block(8+i%5*4, 16), Position: vec(180, 182)})
		piston := add(t, s, crater.Body{Piece: scenes.Block(8, 8), Position: vec(230, 182), Velocity: vec(0.05+float64(i)/10, 0), Kinematic: true})
		join(t, s, crater.Joint{Kind: []crater.JointKind{crater.Link, crater.Weld}[i%2], A: piston, B: crate, AtA: vec(230, 182), AtB: vec(180, 182)})
		if run(s, 200); bodyOf(t, s, crate).Position.X > 200 {
			t.Errorf("case %d: the crate is at %.1f", i, bodyOf(t, s, crate).Position)
		}
	}
}

func TestRagdollsComeToRest(t *testing.T) {
	for _, count := range []int{1, 2, 3, 5, 10, 30} {
		s := scenes.Ragdolls(count).Build(falling())
		for id, b := range s.Bodies() {
			if err := s.SetVelocity(id, vec(math.Sin(b.Position.Y*float64(count)), 0), 0); err != nil {
				t.Fatal(err)
			}
		}
		var strip scenes.Strip
		strip.Add(s)
		steps := runToSleep(t, s, 2500)
		strip.Add(s)
		strip.Write(t, fmt.Sprint("ragdolls", count), 2)
		t.Logf("%d sleep after %d steps", count, steps)
		if s.Len() != 10*count || scenes.WidestGap(s) > 0.5 {
			t.Errorf("%d parts are left, and a hinge is open by %.2f", s.Len(), scenes.WidestGap(s))
		}
	}
}

func TestASteadyStepWithJointsAllocatesNothing(t *testing.T) {
	for name, rig := range map[string]*scenes.Rig{"chain": scenes.Chain(20, 36), "ragdolls": scenes.Ragdolls(5)} {
		s := rig.Build(&crater.Options{Gravity: scenes.Gravity, NoSleep: true})
		car := scenes.AddCar(s, vec(150, 40))
		run(s, 600)
		if n := testing.AllocsPerRun(100, func() { car.Drive(s, 1); s.Step(); s.Hash() }); n != 0 {
			t.Errorf("%s: %g allocations a step", name, n)
		}
	}
}
