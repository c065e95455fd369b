package scenario

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

var stacks = map[string]func(*crater.Options) (*crater.Space, crater.ID){
	"tower":      func(o *crater.Options) (*crater.Space, crater.ID) { return scenes.Tower(10, o) },
	"tall tower": func(o *crater.Options) (*crater.Space, crater.ID) { return scenes.Tower(16, o) },
	"pyramid":    func(o *crater.Options) (*crater.Space, crater.ID) { return scenes.Pyramid(20, o) },
}

func TestStacksSleepWhereTheyStand(t *testing.T) {
	for name, build := range stacks {
		s, top := build(falling())
		start := bodyOf(t, s, top).Position
		steps := runToSleep(t, s, 300)
		moved := bodyOf(t, s, top).Position.Sub(start).Len()
		t.Logf("the %s sleeps after %d steps, with its top %.2f pixels off", name, steps, moved)
		if moved >= 2 {
			t.Errorf("the top of the %s moved %.2f pixels", name, moved)
		}
	}
}

func TestStacksStandForTenMinutesAwake(t *testing.T) {
	t.Parallel()
	for name, build := range stacks {
		s, top := build(&crater.Options{Gravity: scenes.Gravity, NoSleep: true})
		start := bodyOf(t, s, top).Position
		steps := breadth.Of(10 * 60 * 60)
		if testing.Short() || name == "pyramid" && *stressScale < 100 {
			steps /= 30 // the pyramid's ten minutes are left to scripts/stress.sh
		}
		run(s, steps)
		b := bodyOf(t, s, top)
		t.Logf("the top of the %s is %.2f pixels off", name, b.Position.Sub(start).Len())
		if moved := b.Position.Sub(start).Len(); moved >= 2 || b.Asleep {
			t.Errorf("the top of the %s moved %.2f pixels; asleep: %v", name, moved, b.Asleep)
		}
	}
}

func TestACarelessTowerStands(t *testing.T) {
	s := crater.NewSpace(scenes.Floor(200, 300, 280), falling())
	var top crater.ID
	for row := range 10 {
		top = add(t, s, crater.Body{Piece: scenes.Block(16, 16), Position: vec(100+math.Sin(float64(row*row)), 271.3-16.7*float64(row))})
	}
	runToSleep(t, s, 300)
	if y := bodyOf(t, s, top).Position.Y; math.Abs(y-(280-152)) > 2 {
		t.Errorf("its top is at y = %.2f", y)
	}
}

func TestALightBodyBearsAHeavyOne(t *testing.T) {
	for _, c := range []struct{ density, drop float64 }{{25, 0}, {25, 30}, {25, 101}, {25, 143}, {1000, 0}, {1000, 3}, {1000, 37}, {1000, 100}, {1000, 102}, {1000, 160}} {
		t.Run(fmt.Sprintf("%g times, dropped %g", 4*c.density, c.drop), func(t *testing.T) {
			o := falling()
			o.Matter = map[terrain.Material]crater.Matter{3: {Friction: 0.6, Density: c.density}}
			s := crater.NewSpace(scenes.Floor(200, 220, 200), o)
			crate := add(t, s, crater.Body{Piece: scenes.Block(16, 16), Position: vec(100, 192)})
			slab := add(t, s, crater.Body{Piece: madeOf(scenes.Block(64, 16), 3), Position: vec(100, 176-c.drop)})
			runToSleep(t, s, 300)
			below, above := bodyOf(t, s, crate).Position, bodyOf(t, s, slab).Position
			sideways := 0.5 + c.drop/40 // a hard blow may shift them
			if math.Abs(below.Y-192) > 0.5 || math.Abs(above.Y-176) > 1 || max(math.Abs(below.X-100), math.Abs(above.X-100)) > sideways {
				t.Errorf("the crate is at %.2f and the slab at %.2f", below, above)
			}
		})
	}
}

func TestAPileOfRocksSleeps(t *testing.T) {
	t.Parallel()
	seeds := uint64(3)
	if testing.Short() {
		seeds = 1
	}
	for seed := range seeds {
		m, rocks := scenes.Pile(300, seed)
		s := scenes.Fill(m, rocks, falling())
		var strip scenes.Strip
		for range 2 {
			run(s, 60)
			strip.Add(s)
		}
		steps := 120 + runToSleep(t, s, 15*60-120)
		strip.Add(s)
		strip.Write(t, fmt.Sprint("pile", seed), 3)
		depth := deepestOverlap(s)
		t.Logf("seed %d: asleep after %d steps, %.2f pixels deep at most", seed, steps, depth)
		if s.Len() != 300 || depth > 1.5 {
			t.Errorf("seed %d: %d rocks are left, and one is %.2f pixels deep", seed, s.Len(), depth)
		}
	}
}

func TestASlabDoesNotSpringBackFromCrates(t *testing.T) {
	for seed := range cases(200) {
		random := rand.New(rand.NewPCG(seed, 11))
		crates, height, speed := 1+random.IntN(2), 8+random.IntN(250), 2+20*random.Float64()
		s := crater.NewSpace(scenes.Map(200, 600, func(_, y int) bool { return y >= 580 }), falling())
		for i := range crates {
			add(t, s, crater.Body{Piece: scenes.Block(40, 16), Position: vec(100, 572-16*float64(i))})
		}
		run(s, 10)
		above := 580 - 16*float64(crates) - float64(height)/2 - speed*(1+random.Float64())
		slab := add(t, s, crater.Body{Piece: scenes.Block(40, height), Position: vec(100, above), Velocity: vec(0, speed)})
		for range 10 {
			if s.Step(); -bodyOf(t, s, slab).Velocity.Y > 0.2*speed {
				t.Fatalf("seed %d: it came at %.2f, and leaves at %.2f", seed, speed, -bodyOf(t, s, slab).Velocity.Y)
			}
		}
	}
}
