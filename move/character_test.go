package move_test

import (
	"image"
	"math"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

const planks, glaze terrain.Material = 3, 4

// worldOf returns a world in which planks are one-way and glaze is slippery.
func worldOf(t testing.TB, material func(x, y int) terrain.Material) *move.World {
	m, err := terrain.New(400, 400, &terrain.Options{
		NoPicture: true, MaterialAt: material,
		Materials: map[terrain.Material]terrain.Substance{planks: {}, glaze: {}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return &move.World{
		Map: m, Gravity: vec(0, 0.15), OneWay: []terrain.Material{planks},
		Surfaces: map[terrain.Material]move.Surface{glaze: {BounceScale: 1, FrictionScale: 0.05}},
	}
}

func where(ok bool, m terrain.Material) terrain.Material {
	if ok {
		return m
	}
	return terrain.Air
}

// ramp is flat at y = 380 as far as x = 50, and then rises at a slope to y = 60.
func ramp(t testing.TB, slope float64) *move.World {
	return worldOf(t, func(x, y int) terrain.Material {
		return where(float64(y) >= max(60, 380-slope*float64(max(x-50, 0))), terrain.Ground)
	})
}

func walkFor(k *move.Walker, w *move.World, pace float64, steps int) (last move.Stride) {
	for range steps {
		last = tick(k, w, pace)
	}
	return last
}

func TestOneWayPlatforms(t *testing.T) {
	floor := func(_, y int) terrain.Material { return where(y >= 100, terrain.Ground) }
	boxed := worldOf(t, floor)
	boxed.Obstacles = []move.Obstacle{{Box: xywh(50, 80, 40, 15), OneWay: true}}
	painted := worldOf(t, func(x, y int) terrain.Material {
		return max(floor(x, y), where(image.Pt(x, y).In(image.Rect(50, 80, 90, 95)), planks))
	})
	for name, w := range map[string]*move.World{"box": boxed, "terrain": painted} {
		k := walkerAt(30, 92)
		if walkFor(&k, w, 1, 30); k.Body.Min != image.Pt(60, 92) {
			t.Fatalf("%s: walking through its side: %v", name, k.Body)
		}
		k.Jump(vec(0, -2)) // 13 pixels
		if land(t, &k, w); k.Body.Max.Y != 100 {
			t.Fatalf("%s: a jump that falls short ends at %v", name, k.Body)
		}
		k.Jump(vec(0, -3))
		if land(t, &k, w); k.Body.Max.Y != 80 || walkFor(&k, w, 1, 10).Blocked || k.Body.Min != image.Pt(70, 72) {
			t.Fatalf("%s: a high jump and a walk end at %v", name, k.Body)
		}
		k.DropThrough = true
		k.Step(w, 0)
		k.DropThrough = false
		if land(t, &k, w); k.Body.Max.Y != 100 {
			t.Fatalf("%s: dropping through ends at %v", name, k.Body)
		}
		k.DropThrough = true
		if walkFor(&k, w, 0, 5); k.Body.Max.Y != 100 || !k.Grounded {
			t.Fatalf("%s: it drops through solid ground, to %v", name, k.Body)
		}
		p := move.FallingPiece{Piece: block(t, image.Rect(60, 96, 64, 100)), Velocity: vec(0, -4)}
		for p.Step(w) == move.Falling {
		}
		if p.Bounds().Max.Y != 80 {
			t.Errorf("%s: a piece thrown up through it lands at %v", name, p.Bounds())
		}
	}
}

func TestAWalkerFollowsAOneWayRampAndPassesAPost(t *testing.T) {
	w := worldOf(t, func(x, y int) terrain.Material {
		top := max(60, 150-x)
		return max(where(y >= 100, terrain.Ground), where(y < 100 && y >= top && y < top+2 || x == 120 && y >= 40 && y < 60, planks))
	})
	k := walkerAt(20, 92)
	for _, leg := range []struct {
		pace float64
		end  image.Point
	}{{1, image.Pt(140, 52)}, {-1, image.Pt(20, 92)}} {
		for range 120 {
			if s := k.Step(w, leg.pace); s.Blocked || !k.Grounded {
				t.Fatalf("%+v after %+v", k, s)
			}
		}
		if k.Body.Min != leg.end {
			t.Errorf("it ends at %v, not %v", k.Body.Min, leg.end)
		}
	}
}

func TestAOneWayLiftNeverCrushes(t *testing.T) {
	w, k := worldWhere(t, 0.15, func(_, y int) bool { return y == 60 || y == 100 }), walkerAt(100, 92)
	w.Obstacles = []move.Obstacle{{Box: xywh(90, 120, 30, 4), Delta: vec(0, -7), OneWay: true}}
	top := 92
	for range 60 {
		if tick(&k, w, 0).Crushed {
			t.Fatal("crushed")
		}
		top = min(top, k.Body.Min.Y)
	}
	if top != 61 || k.Body.Max.Y != 100 {
		t.Errorf("it got to %d, and is at %v", top, k.Body)
	}
}

func TestAOneWayLiftPlacedByTheClockKeepsItsRider(t *testing.T) {
	w, k := openAir(move.Obstacle{OneWay: true, Delta: vec(0, -0.1)}), walkerAt(0, 92)
	for i := range 1000 {
		w.Obstacles[0].Box = xywh(0, 100-float64(i)*0.1-1e-12*float64(i%7), 9, 2)
		k.Step(w, 0)
	}
	if k.Body.Max.Y > 0 {
		t.Errorf("it is at %v", k.Body)
	}
}

func TestMaxSlope(t *testing.T) {
	for _, limit := range []float64{0.3, 0.6, 1, 2} {
		for _, ratio := range []float64{0.3, 0.9, 1, 1.4, 2, 4, 10} {
			w, k := ramp(t, limit*ratio), walkerAt(30, 372)
			k.MaxSlope = limit
			s := walkFor(&k, w, 1, 130)
			still := k
			if walkFor(&k, w, 1, 1); ratio > 1 && (k != still || !s.Blocked || !k.Grounded || k.Body.Max.Y < 376) || ratio <= 1 && k.Body.Min.X != 161 {
				t.Errorf("limit %v, slope %v: %+v after %+v", limit, limit*ratio, k, s)
			}

			// Dropped onto the slope, it stands or slides to the foot.
			x := 50 + int(min(100, 200/(limit*ratio)))
			k = walkerAt(x, 20)
			k.MaxSlope = limit
			land(t, &k, w)
			if walkFor(&k, w, 0, 5); !k.Grounded || ratio > 1 && k.Body.Max.Y < 370 || ratio <= 1 && k.Body.Min.X != x {
				t.Errorf("limit %v, slope %v: dropped at %d, it ends as %+v", limit, limit*ratio, x, k)
			}
		}
	}
}

func TestMaxSlopeAllowsStairsAndTheEdgeOfACliff(t *testing.T) {
	w := worldOf(t, func(x, y int) terrain.Material { return where(y >= 300-x/8*4 && x < 200, terrain.Ground) })
	k := walkerAt(0, 292)
	k.MaxSlope = 0.6
	if walkFor(&k, w, 1, 199); walkFor(&k, w, 0, 9).Landed || k.Body.Min != image.Pt(199, 196) || !k.Grounded {
		t.Errorf("got %+v", k)
	}
}

func TestAWalkerCannotHopUpASteepSlope(t *testing.T) {
	w, k := ramp(t, 2), walkerAt(30, 372)
	k.MaxSlope, k.AirControl = 1, 0.2
	for range 1000 {
		k.Jump(vec(1, -3))
		if k.Step(w, 1); k.Body.Max.Y < 340 {
			t.Fatalf("it got to %v", k.Body)
		}
	}
}

func TestEvenSpeed(t *testing.T) {
	for _, slope := range []float64{0, 0.1, 0.4, 0.7, 1, 1.5, 4} {
		for _, pace := range []float64{0.3, 1, 7} {
			w, k := ramp(t, slope), walkerAt(55, 0)
			k.EvenSpeed = true
			land(t, &k, w)
			for _, leg := range []float64{210, -168} {
				from := k.Box().Min
				walkFor(&k, w, math.Copysign(pace, leg), int(math.Round(math.Abs(leg)/pace)))
				if got := k.Box().Min.Sub(from).Len(); math.Abs(got-math.Abs(leg)) > 0.02*math.Abs(leg)+slope+1 {
					t.Errorf("slope %v, pace %v: it covers %v of %v", slope, pace, got, leg)
				}
			}
		}
	}
}

func TestSense(t *testing.T) {
	flat := move.Touch{Met: true, Material: terrain.Ground, Obstacle: -1, Normal: vec(0, -1)}
	w := worldOf(t, func(x, y int) terrain.Material {
		return max(where(y >= 100, terrain.Ground), where(x == 9, terrain.Rock), where(y == 91 && x < 12, glaze), where(y == 50, planks))
	})
	w.Obstacles = []move.Obstacle{{Box: xywh(14, 90, 5, 9), Stops: move.BallsOnly}, {Box: xywh(14.5, 80, 5, 20), Material: 9}}
	for at, want := range map[image.Point]move.Stride{
		{10, 92}: {
			Ground:  flat,
			Ceiling: move.Touch{Met: true, Material: glaze, Obstacle: -1, Normal: vec(0, 1)},
			Left:    move.Touch{Met: true, Material: terrain.Rock, Obstacle: -1, Normal: vec(1, 0)},
			Right:   move.Touch{Met: true, Material: 9, Obstacle: 1, Normal: vec(-1, 0)},
		},
		{50, 92}: {Ground: flat},
		{16, 72}: {Ground: move.Touch{Met: true, Material: 9, Obstacle: 1, Normal: vec(0, -1)}},
		{50, 42}: {Ground: move.Touch{Met: true, Material: planks, Obstacle: -1, Normal: vec(0, -1)}},
		{50, 51}: {},
		{10, 20}: {Left: move.Touch{Met: true, Material: terrain.Rock, Obstacle: -1, Normal: vec(1, 0)}},
	} {
		k := walkerAt(at.X, at.Y)
		k.Sense = true
		if got := k.Step(w, 0); got != want {
			t.Errorf("at %v: got %+v, want %+v", at, got, want)
		}
	}
	for _, slope := range []float64{0.2, 0.5, 1, 3} {
		w, k := ramp(t, slope), walkerAt(90, 0)
		k.Sense = true
		_, s := land(t, &k, w)
		if off := math.Atan(s.Ground.Normal.X/s.Ground.Normal.Y) - math.Atan(slope); !(math.Abs(off) < 5*math.Pi/180) || s.Right.Met {
			t.Errorf("slope %v: %+v", slope, s)
		}
	}
}

func TestAirControl(t *testing.T) {
	w, k := openAir(), walkerAt(0, 0)
	k.AirControl = 0.25
	for i, want := range []float64{0.25, 0.5, 0.75, 0.8, 0.8} {
		if k.Step(w, 0.8); k.Velocity.X != want {
			t.Errorf("step %d: %v", i, k.Velocity)
		}
	}
	w.Obstacles, k = []move.Obstacle{solidBox(0, 8, 4, 4, vec(0, 0))}, walkerAt(2, 0)
	k.AirControl = 0.01
	if k.Step(w, 2); k.Grounded || k.Velocity.X != 2 {
		t.Errorf("off a ledge it loses its pace: %+v", k)
	}
}

func TestGripDependsOnTheMaterial(t *testing.T) {
	for material, want := range map[terrain.Material]int{terrain.Ground: 3, glaze: 80} {
		painted := worldOf(t, func(_, y int) terrain.Material { return where(y == 100, material) })
		boxed := &move.World{Surfaces: painted.Surfaces, Obstacles: []move.Obstacle{{Box: xywh(0, 100, 400, 1), Material: material}}}
		for _, w := range []*move.World{painted, boxed} {
			k := walkerAt(0, 92)
			k.Grip = 0.5
			walkFor(&k, w, 2, 100)
			from, speed := k.Body.Min.X, k.Velocity.X
			if walkFor(&k, w, 0, 100); speed != 2 || k.Body.Min.X-from != want || k.Velocity.X != 0 {
				t.Errorf("on %d it stops from %v in %d pixels", material, speed, k.Body.Min.X-from)
			}
		}
	}
}

func TestKnockbackFromTheSideThrowsAWalker(t *testing.T) {
	for _, blast := range []collide.Vec{vec(92, 96), vec(94, 90)} {
		w, k := worldWhere(t, 0.15, thinFloor), walkerAt(100, 92)
		k.Step(w, 0)
		k.Throw(vec(0, 0))
		if !k.Grounded {
			t.Fatal("a blast out of range lifts it")
		}
		k.Throw(move.Knockback(blast, k.Box().Center(), 40, 5))
		if top, _ := land(t, &k, w); top > 86 || k.Body.Min.X < 150 {
			t.Errorf("from %v it rises to %d and lands at %v", blast, top, k.Body)
		}
	}
}

func TestGettingUnburiedCrossesNoRock(t *testing.T) {
	w := worldOf(t, func(x, y int) terrain.Material { return where(x >= 100 && x < 103, terrain.Rock) })
	fill(t, w, image.Rect(70, 60, 100, 80))
	k := move.Walker{Body: image.Rect(94, 70, 100, 80)}
	if s := k.Step(w, 0); s.Stuck || k.Body.Min != image.Pt(94, 80) {
		t.Errorf("%+v after %+v", k, s)
	}
	fill(t, w, image.Rect(0, 0, 100, 400))
	if s := k.Step(w, 0); !s.Stuck || k.Body.Min != image.Pt(94, 80) {
		t.Errorf("%+v after %+v", k, s)
	}
	for left, want := range map[int]move.FallState{94: move.Buried, 10: move.Falling} {
		p := move.FallingPiece{Piece: block(t, image.Rect(left, 170, left+6, 180))}
		if got := p.Step(w); got != want || p.Bounds().Max.X > 100 {
			t.Errorf("a piece at %d is %v at %v", left, got, p.Bounds())
		}
	}
}

func TestAPieceCaughtOnOnePixelIsNotBuried(t *testing.T) {
	w := worldOf(t, func(x, y int) terrain.Material { return where(x == 170 && y == 170, terrain.Ground) })
	p := move.FallingPiece{Piece: block(t, image.Rect(100, 100, 240, 240))}
	if got := p.Step(w); got != move.Landed || p.Offset != (image.Point{}) {
		t.Fatalf("%v at %v", got, p.Offset)
	}
	if _, err := w.Map.Stamp(p.Stamp()); err != nil || w.Map.Count(terrain.Filter{}) != 140*140 {
		t.Errorf("stamping it leaves %d pixels: %v", w.Map.Count(terrain.Filter{}), err)
	}
	if got := p.Step(w); got != move.Buried {
		t.Errorf("inside its own stamp it is %v", got)
	}
}

func TestWalkersSinkInWaterAndGetOutOfSandAndGroundThroughBoth(t *testing.T) {
	const sand, water terrain.Material = 5, 6
	m, err := terrain.New(100, 100, &terrain.Options{
		Materials: map[terrain.Material]terrain.Substance{planks: {}, sand: {Phase: terrain.Powder}, water: {Phase: terrain.Liquid}},
		MaterialAt: func(_, y int) terrain.Material {
			return max(where(y >= 53, terrain.Ground), where(y >= 50 && y < 53, sand), where(y < 50, water))
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, oneWay := range [][]terrain.Material{nil, {planks}} {
		for _, top := range []int{10, 45, 53} {
			w, k := &move.World{Map: m, Gravity: vec(0, 0.15), OneWay: oneWay}, move.Walker{Body: image.Rect(40, top, 56, top+8), Sense: true}
			if s := walkFor(&k, w, 0, 40); k.Body.Min != image.Pt(40, 42) || s.Ground.Material != sand || s.Ceiling.Met {
				t.Errorf("from %d it is at %v, after %+v", top, k.Body, s)
			}
		}
	}
}
