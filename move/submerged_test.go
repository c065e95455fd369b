package move_test

import (
	"fmt"
	"image"
	"log"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

const poolWater, poolLava = terrain.Material(3), terrain.Material(200)

// pool has a ceiling down to y = 10, liquid from y = 100, and a bed that slopes down to
// y = 180. The liquid is water up to x = 250, and lava from there.
func pool() *move.World {
	m, err := terrain.New(400, 200, &terrain.Options{
		Materials: map[terrain.Material]terrain.Substance{poolWater: {Phase: terrain.Liquid}, poolLava: {Phase: terrain.Liquid}},
		MaterialAt: func(x, y int) terrain.Material {
			switch {
			case y < 10 || y >= min(180, 130+x):
				return terrain.Ground
			case y < 100:
				return terrain.Air
			case x < 250:
				return poolWater
			}
			return poolLava
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	return &move.World{Map: m, Gravity: vec(0, 0.15)}
}

func ExampleWorld_Submerged() {
	world := pool() // its surface is at y = 100
	cork := move.Ball{Position: collide.Vec{X: 150, Y: 50}, Radius: 4}
	for range 600 {
		depth, _ := world.Submerged(cork.Circle().Bounds())
		buoyancy := world.Gravity.Scale(-2 * depth) // it is half as dense as the water
		cork.Velocity = cork.Velocity.Add(buoyancy).Scale(1 - 0.1*depth)
		cork.Step(nil, world)
	}
	fmt.Printf("floats at %.0f\n", cork.Position)
	// Output: floats at {150 100}
}

func TestSubmerged(t *testing.T) {
	w := pool()
	for _, c := range []struct {
		box      collide.Box
		fraction float64
		liquid   terrain.Material
	}{
		{xywh(100, 90, 6, 10), 0, terrain.Air},
		{xywh(100.3, 92.5, 6, 10), 0.25, poolWater},
		{xywh(20.1, 145.2, 8.3, 8.3), 1, poolWater}, // partly in the bed
		{xywh(246, 120, 8, 8), 1, poolWater},
		{xywh(247, 120, 8, 8), 1, poolLava},
		{xywh(398, 120, 8, 8), 0.25, poolLava},
		{xywh(100, 185, 8, 8), 0, terrain.Air},
		{xywh(100, 100, 0, 0), 1, poolWater},
		{xywh(100, 99.9, 0, 0), 0, terrain.Air},
		{xywh(100, 96, 0, 8), 0.5, poolWater},
		{xywh(-50, 120, 0, 0), 0, terrain.Air},
		{xywh(100, 120, -1, 1), 0, terrain.Air},
		{xywh(100, math.NaN(), 1, 1), 0, terrain.Air},
		{xywh(-1e300, -1e300, 2e300, 2e300), 0, terrain.Air},
	} {
		if fraction, liquid := w.Submerged(c.box); !(math.Abs(fraction-c.fraction) < 1e-12) || c.fraction == 1 && fraction != 1 || liquid != c.liquid {
			t.Errorf("%v: got %v of %v, want %v of %v", c.box, fraction, liquid, c.fraction, c.liquid)
		}
	}
	if fraction, _ := new(move.World).Submerged(xywh(0, 0, 1, 1)); fraction != 0 {
		t.Errorf("%v in empty space", fraction)
	}
	if n := testing.AllocsPerRun(3, func() { w.Submerged(xywh(0, 90, 300, 20)) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestSubmergedAgreesWithCountingQuarterPixels(t *testing.T) {
	w := pool()
	seeded.Check(t, func(t *rapid.T) {
		x, y := rapid.IntRange(-20, 810).Draw(t, "x"), rapid.IntRange(150, 400).Draw(t, "y")
		width, height := rapid.IntRange(1, 600).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height")
		wet, open := 0.0, 0.0
		for i := range width * height {
			if m := w.Map.Material((x+i%width)>>1, (y+i/width)>>1); m != terrain.Ground {
				open++
				wet += float64(min(m, 1))
			}
		}
		box := xywh(float64(x)/2, float64(y)/2, float64(width)/2, float64(height)/2)
		if got, _ := w.Submerged(box); !(math.Abs(got-wet/max(open, 1)) < 1e-9) {
			t.Fatalf("%v: got %v, want %v of %v", box, got, wet, open)
		}
	})
}

func TestBallsPassThroughLiquidUnlessTheFilterNamesIt(t *testing.T) {
	for filter, floor := range map[terrain.Filter]float64{{}: 180, terrain.Except(7): 180, terrain.Only(terrain.Ground, poolWater): 100} {
		for _, oneWay := range [][]terrain.Material{nil, {9}} {
			w := pool()
			w.Filter, w.OneWay = filter, oneWay
			b := move.Ball{Position: vec(150, 50), Radius: 3, Bounce: 0.5}
			for range 300 {
				b.Step(nil, w)
			}
			if !b.Resting || !near(b.Position, vec(150, floor-3)) {
				t.Errorf("%v: %+v", filter, b)
			}
		}
	}
}

func TestABallBuriedUnderWaterGetsOutIntoIt(t *testing.T) {
	w, b := pool(), move.Ball{Position: vec(150, 177), Radius: 3}
	if _, err := w.Map.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(100, 175, 200, 180))}); err != nil {
		t.Fatal(err)
	}
	if b.Step(nil, w); !near(b.Position, vec(150, 172)) {
		t.Errorf("got %+v", b)
	}
}

func TestARopeSwingsThroughWaterAndIsNotHeldByIt(t *testing.T) {
	w, b := pool(), move.Ball{Position: vec(290, 130), Radius: 3}
	r := ropeTo(t, w, b.Position)
	for range 100 {
		r.StepBall(nil, w, &b)
	}
	if len(r.AppendPoints(nil)) != 2 || b.Position.X > 120 {
		t.Errorf("got %v", r.AppendPoints(nil))
	}

	// Water runs into where its anchor was.
	if !r.Attach(w.Map, b.Position, vec(0, 100), terrain.Filter{}) {
		t.Fatal("it missed the bed")
	}
	anchor := r.AppendPoints(nil)[0].Pixel()
	crater(t, w.Map, anchor, 5)
	if _, err := w.Map.Fill(terrain.Fill{Shape: bitmap.Disc(anchor, 5), Material: poolWater}); err != nil {
		t.Fatal(err)
	}
	if r.StepBall(nil, w, &b); r.Attached() || w.Map.Material(anchor.X, anchor.Y) != poolWater {
		t.Errorf("it holds on to material %v", w.Map.Material(anchor.X, anchor.Y))
	}
}
