package move_test

import (
	"image"
	"math"
	"testing"

	"github.com/crater2d/crater/move"
)

func walkerAt(x, y int) move.Walker {
	return move.Walker{Body: image.Rect(x, y, x+4, y+8), StepUp: 4, StepDown: 4}
}

func TestWalkerTakesSteps(t *testing.T) {
	step := func(height int) func(x, y int) bool {
		return func(x, y int) bool { return y >= 20 || x >= 10 && y >= 20-height }
	}
	for _, c := range []struct {
		name              string
		solid             func(x, y int) bool
		from, to          image.Point
		walk              float64
		blocked, grounded bool
	}{
		{"up", step(3), image.Pt(6, 12), image.Pt(7, 9), 1, false, true},
		{"up at the limit", step(4), image.Pt(6, 12), image.Pt(7, 8), 1, false, true},
		{"too high", step(5), image.Pt(6, 12), image.Pt(6, 12), 1, true, true},
		{"no headroom", func(x, y int) bool { return y < 10 || step(3)(x, y) }, image.Pt(6, 12), image.Pt(6, 12), 1, true, true},
		{"a thin roof over its back", func(x, y int) bool { return x == 6 && y == 11 || step(3)(x, y) }, image.Pt(6, 12), image.Pt(6, 12), 1, true, true},
		{"down at the limit", step(4), image.Pt(7, 8), image.Pt(6, 12), -1, false, true},
		{"off a ledge", step(5), image.Pt(7, 7), image.Pt(6, 7), -3, false, false},
		{"up a slope", func(x, y int) bool { return y >= 100-2*x }, image.Pt(0, 86), image.Pt(20, 46), 20, false, true},
		{"into a thin wall", func(x, y int) bool { return y == 20 || x == 300 }, image.Pt(6, 12), image.Pt(296, 12), 1000, true, true},
		{"not a number", step(0), image.Pt(6, 12), image.Pt(6, 12), math.NaN(), false, true},
	} {
		k := walkerAt(c.from.X, c.from.Y)
		if s := k.Step(worldWhere(t, 0.2, c.solid), c.walk); k.Body.Min != c.to || s != (move.Stride{Blocked: c.blocked}) || k.Grounded != c.grounded {
			t.Errorf("%s: %+v after %+v", c.name, k, s)
		}
	}
}

func TestWalkerAddsUpFractionsBothWays(t *testing.T) {
	w := worldWhere(t, 0.2, thinFloor)
	for _, walk := range []float64{0.25, -0.25} {
		k := walkerAt(100, 92)
		for range 42 {
			k.Step(w, walk)
		}
		if k.Body.Min != image.Pt(100+int(walk*40), 92) {
			t.Errorf("at %v a step: %+v", walk, k)
		}
	}
}

// land steps k until it lands, and returns the highest that it got and the last stride.
func land(t *testing.T, k *move.Walker, w *move.World) (top int, s move.Stride) {
	t.Helper()
	top = k.Body.Min.Y
	for range 500 {
		s = k.Step(w, 0)
		if top = min(top, k.Body.Min.Y); s.Landed {
			return top, s
		}
	}
	t.Fatalf("%+v never lands", k)
	return top, s
}

func TestWalkerJumpsAndLands(t *testing.T) {
	w, k := worldWhere(t, 0.25, thinFloor), walkerAt(100, 92)
	if k.Step(w, 0); !k.Jump(vec(1, -4)) || k.Jump(vec(0, -9)) {
		t.Fatal("it must jump from the ground, and only from there")
	}
	if top, s := land(t, &k, w); 92-top < 31 || 92-top > 32 || s.Speed != 4 || k.Body.Min != image.Pt(132, 92) || !k.Grounded || k.Velocity != vec(0, 0) {
		t.Errorf("%+v after %+v, from a height of %d", k, s, 92-top)
	}
	fill(t, w, image.Rect(0, 85, 400, 86))
	k.Jump(vec(0, -1000))
	if top, s := land(t, &k, w); top != 86 || s.Speed > 2 {
		t.Errorf("under a roof it got to %d, and landed with %+v", top, s)
	}
}

func TestWalkerFallsWhenItsGroundGoes(t *testing.T) {
	w, k := worldWhere(t, 0.25, func(_, y int) bool { return y == 100 || y == 150 }), walkerAt(100, 92)
	k.Step(w, 0)
	crater(t, w.Map, image.Pt(102, 100), 5)
	if _, s := land(t, &k, w); k.Body.Max.Y != 150 || s.Speed != 5 {
		t.Errorf("%+v after %+v", k, s)
	}
}

func TestThrownWalkerBouncesAndSkids(t *testing.T) {
	w, k := worldWhere(t, 0.25, func(x, y int) bool { return y == 100 || x == 120 }), walkerAt(100, 92)
	k.Bounce, k.Skid = 0.5, 0.5
	k.Velocity = k.Velocity.Add(move.Knockback(vec(94, 102), k.Box().Center(), 20, 10)) // (4, −3)
	land(t, &k, w)
	landed := k.Body.Min.X
	for range 10 {
		k.Step(w, 0)
	}
	if landed > 80 || landed < 70 || k.Body.Min.X >= landed || k.Velocity != vec(0, 0) {
		t.Errorf("it landed at %d, and is now %+v", landed, k)
	}
}

func TestWalkerGetsOutOfNewGround(t *testing.T) {
	w, k := worldWhere(t, 0.25, thinFloor), walkerAt(100, 92)
	fill(t, w, image.Rect(0, 98, 400, 100))
	if s := k.Step(w, 1); s.Stuck || k.Body.Min != image.Pt(101, 90) {
		t.Errorf("%+v after %+v", k, s)
	}
	fill(t, w, w.Map.Bounds())
	if s := k.Step(w, 1); !s.Stuck || k.Body.Min != image.Pt(101, 90) {
		t.Errorf("%+v after %+v", k, s)
	}
}

func TestAnEndlessFallDoesNotOverflow(t *testing.T) {
	w, k := worldWhere(t, 1e9, thinFloor), walkerAt(100, 150)
	for range 200_000 {
		k.Step(w, 0)
	}
	if k.Body.Min.Y < 1<<29 || k.Body.Min.Y > 1<<30 {
		t.Errorf("got %+v", k)
	}
}

func TestZeroValuesDoNothing(t *testing.T) {
	var w move.World
	var b move.Ball
	var k move.Walker
	var p move.FallingPiece
	if len(b.Step(nil, &w)) != 0 || b != (move.Ball{Resting: true}) || k.Step(&w, 1) != (move.Stride{}) || k != (move.Walker{}) || p.Step(&w) != move.Lost {
		t.Errorf("%+v %+v %+v", b, k, p)
	}
}

func TestWalkerJumpsOntoAStepThatItStandsAgainst(t *testing.T) {
	w, k := worldWhere(t, 0.15, func(x, y int) bool { return y >= 60 || x >= 20 && y >= 50 }), walkerAt(16, 52)
	if !k.Step(w, 1).Blocked || !k.Jump(vec(1, -3)) {
		t.Fatalf("it is not against the step: %+v", k)
	}
	for range 100 {
		k.Step(w, 0)
	}
	if k.Body.Max.Y != 50 || !k.Grounded {
		t.Errorf("it ends at %v", k.Body)
	}
}

func TestWalkerFollowsGroundThatIsDugAway(t *testing.T) {
	k := walkerAt(16, 52)
	for _, c := range []struct {
		floor    int
		grounded bool
	}{{60, true}, {61, true}, {65, true}, {70, false}} {
		stride := k.Step(worldWhere(t, 0.15, func(_, y int) bool { return y >= c.floor }), 0)
		if k.Grounded != c.grounded || (k.Body.Max.Y == c.floor) != c.grounded || stride.Landed {
			t.Errorf("floor at %d: %+v after %+v", c.floor, k, stride)
		}
	}
}
