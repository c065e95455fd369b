package scenario

import (
	"bytes"
	"cmp"
	"image"
	"math"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

func fallingWith(matter map[terrain.Material]crater.Matter) *crater.Options {
	return &crater.Options{Gravity: scenes.Gravity, Matter: matter}
}

func TestZeroFrictionIsTheDefaultAndFrictionlessIsNone(t *testing.T) {
	for name, c := range map[string]struct {
		matter   map[terrain.Material]crater.Matter
		friction float64
	}{
		"unlisted":           {nil, 0.6},
		"listed":             {map[terrain.Material]crater.Matter{3: {}, terrain.Ground: {}}, 0.6},
		"only a density":     {map[terrain.Material]crater.Matter{3: {Density: 2}}, 0.6},
		"only a bounce":      {map[terrain.Material]crater.Matter{terrain.Ground: {Bounce: 0.1}}, 0.6},
		"frictionless crate": {map[terrain.Material]crater.Matter{3: {Friction: crater.Frictionless}}, 0},
		"frictionless floor": {map[terrain.Material]crater.Matter{terrain.Ground: {Friction: crater.Frictionless}, 3: {Friction: 100}}, 0},
	} {
		for speed := 1.0; speed < 5; speed += 0.7 {
			s := crater.NewSpace(scenes.Floor(400, 30, 20), fallingWith(c.matter))
			id := add(t, s, crater.Body{Piece: madeOf(scenes.Block(30, 8), 3), Position: vec(30, 16), Velocity: vec(speed, 0)})
			s = scenes.Must(crater.Load(bytes.NewReader(saved(t, s, nil)), nil))
			run(s, 60)
			if slid, want := bodyOf(t, s, id).Position.X-30, min(speed*speed/(2*c.friction*scenes.Gravity.Y), 60*speed); !near(slid, want, 0.03) {
				t.Errorf("%s, at %.1f: it slid %.2f pixels, not %.2f", name, speed, slid, want)
			}
		}
	}
}

func TestASolidWithNoDensitySinksInALiquidWithNoneAndWoodFloats(t *testing.T) {
	for _, matter := range []map[terrain.Material]crater.Matter{
		{wood: {Density: 0.5}},
		{wood: {Density: 0.5}, iron: {Friction: 0.3}, water: {Bounce: 0.1}},
	} {
		for _, size := range []image.Point{{3, 3}, {20, 20}, {40, 6}} {
			s := crater.NewSpace(scenes.Basin(260, 100, water, image.Rect(0, 40, 260, 90)), fallingWith(matter))
			for i, m := range []terrain.Material{terrain.Ground, terrain.Rock, iron, wood} {
				add(t, s, crater.Body{Piece: madeOf(scenes.Block(size.X, size.Y), m), Position: vec(float64(40+60*i), 25)})
			}
			runToSleep(t, s, 1500)
			for _, b := range s.Bodies() {
				want := 90 - float64(size.Y)/2
				if b.Piece.Materials[0] == wood {
					beside := b.Bounds().Rect().Inset(-2)
					want = (surfaceAt(s, beside.Min.X) + surfaceAt(s, beside.Max.X)) / 2
				}
				if math.Abs(b.Position.Y-want) > 1.5 {
					t.Errorf("a block of %v and material %d rests at y = %.1f, not %.1f", size, b.Piece.Materials[0], b.Position.Y, want)
				}
			}
		}
	}
}

// An impact may fall anywhere in a step, and so straddle two.
func TestNoImpactLosesItsBounce(t *testing.T) {
	wall := scenes.Map(100, 60, func(x, _ int) bool { return x >= 90 }).Snapshot()
	for name, piece := range map[string]*terrain.Piece{"disc": scenes.Disc(20), "crate": scenes.Block(20, 20)} {
		for i := range int(cases(400)) {
			bounce, speed, gap := []float64{1, 0.7, 0.3}[i%3], 0.6+math.Mod(float64(i)*0.377, 12), 5+float64(i%400)/31
			s := crater.NewSpace(wall.Map(), &crater.Options{Matter: map[terrain.Material]crater.Matter{terrain.Ground: {Bounce: bounce}}})
			id := add(t, s, crater.Body{Piece: piece, Position: vec(80-gap, 30), Velocity: vec(speed, 0)})
			run(s, int(gap/speed)+4)
			if back := -bodyOf(t, s, id).Velocity.X / speed; !near(back, bounce, 0.02) {
				t.Errorf("a %s at %.3f from %.3f away comes back at %.3f of that, not %g", name, speed, gap, back, bounce)
			}
		}
	}
}

func TestABodyBouncesToItsHeightFromAnyHeight(t *testing.T) {
	floor := scenes.Floor(60, 260, 250).Snapshot()
	for name, piece := range map[string]*terrain.Piece{"disc": scenes.Disc(12), "crate": scenes.Block(12, 12)} {
		for i := range int(cases(200)) {
			bounce, height := []float64{1, 0.8, 0.5}[i%3], 10+math.Mod(float64(i)*1.013, 220)
			s := crater.NewSpace(floor.Map(), withMatter(0.6, bounce))
			id := add(t, s, crater.Body{Piece: piece, Position: vec(30, 244-height)})
			run(s, int(math.Sqrt(2*height/scenes.Gravity.Y))+3)
			b := bodyOf(t, s, id)
			peak := 244 - b.Position.Y + b.Velocity.Y*b.Velocity.Y/(2*scenes.Gravity.Y)
			if want := height * bounce * bounce; b.Velocity.Y >= 0 || math.Abs(peak-want) > 0.03*want+0.5 {
				t.Errorf("a %s of bounce %g from %.2f pixels rises %.2f, not %.2f", name, bounce, height, peak, want)
			}
		}
	}
}

func TestADiscRollsAsFarAsItsResistanceSays(t *testing.T) {
	floor := scenes.Floor(1000, 50, 40).Snapshot()
	for _, diameter := range []int{10, 30} {
		roll := func(matter map[terrain.Material]crater.Matter) float64 {
			s := crater.NewSpace(floor.Map(), fallingWith(matter))
			radius := float64(diameter) / 2
			id := add(t, s, crater.Body{Piece: madeOf(scenes.Disc(diameter), 3), Position: vec(20, 40-radius), Velocity: vec(1, 0), Spin: 1 / radius})
			for step := 0; step < 1800 && !allAsleep(s); step++ {
				s.Step()
				if x := bodyOf(t, s, id).Position.X; x > 950 {
					break
				}
			}
			return bodyOf(t, s, id).Position.X - 20
		}
		for _, rolling := range []float64{0, 0.02, 0.1, 0.3} {
			for _, m := range []terrain.Material{terrain.Ground, 3} {
				if got, want := roll(map[terrain.Material]crater.Matter{m: {Rolling: rolling}}), 0.75/(cmp.Or(rolling, 0.006)*scenes.Gravity.Y); math.Abs(got-want) > 1+0.03*want {
					t.Errorf("a disc of %d, with %g for material %d, rolls %.1f pixels, not %.1f", diameter, rolling, m, got, want)
				}
			}
		}
		if got := roll(map[terrain.Material]crater.Matter{terrain.Ground: {Rolling: crater.Frictionless}, 3: {Rolling: crater.Frictionless}}); got < 930 {
			t.Errorf("a disc of %d with no resistance stops after %.1f pixels", diameter, got)
		}
	}
}

func TestAConveyorCarriesACrateAtItsSpeed(t *testing.T) {
	for _, speed := range []float64{-3, -0.5, 0.01, 0.2, 1, 3} {
		for _, belt := range []string{"the map", "a body", "the crate's own tracks"} {
			s := crater.NewSpace(scenes.Floor(700, 60, 50), fallingWith(map[terrain.Material]crater.Matter{3: {SurfaceSpeed: speed}}))
			crate := crater.Body{Piece: scenes.Block(24, 8), Position: vec(350, 36)}
			switch belt {
			case "the map":
				fill(s, image.Rect(0, 40, 700, 50), 3)
			case "a body":
				add(t, s, crater.Body{Piece: madeOf(scenes.Block(700, 10), 3), Position: vec(350, 45), Kinematic: true})
			default:
				fill(s, image.Rect(0, 40, 700, 50), terrain.Ground)
				madeOf(crate.Piece, 3)
			}
			id := add(t, s, crate)
			run(s, 10)
			early := bodyOf(t, s, id).Velocity.X
			run(s, 90)
			if want := math.Copysign(min(10*0.6*scenes.Gravity.Y, math.Abs(speed)), speed); !near(early, want, 0.03) || !near(bodyOf(t, s, id).Velocity.X, speed, 0.01) {
				t.Errorf("on %s at %g it moves at %.3f, and then at %.3f", belt, speed, early, bodyOf(t, s, id).Velocity.X)
			}
		}
	}
}
