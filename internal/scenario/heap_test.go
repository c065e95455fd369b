package scenario

import (
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// wantAllInTheBin fails unless all are above a heap's floor, and hardly inside anything.
func wantAllInTheBin(t *testing.T, s *crater.Space, bodies int) {
	t.Helper()
	if depth := deepestOverlap(s); s.Len() != bodies || depth > 1 {
		t.Errorf("%d of %d bodies are left, and one is %.2f pixels deep", s.Len(), bodies, depth)
	}
}

func TestAHeapOfAnyDensitiesSleepsAndBearsASlab(t *testing.T) {
	t.Parallel()
	const crates = 100
	ratios := breadth.First([]float64{1000, 2, 8, 50})
	if testing.Short() {
		ratios = ratios[:1]
	}
	for _, ratio := range ratios {
		for seed := range uint64(*moreCases) {
			s := scenes.Heap(crates, ratio, seed)
			runToSleep(t, s, 900)
			wantAllInTheBin(t, s, crates)
			add(t, s, crater.Body{Piece: scenes.Block(300, 300), Position: vec(230, scenes.HeapFloor-400), Velocity: vec(0, 5)})
			runToSleep(t, s, 2500) // it may rock on a narrow base, which dies down slowly
			wantAllInTheBin(t, s, crates+1)
		}
	}
}

// There are far more of them than the direct solve has a budget for.
func TestEachOfManyCratesBearsItsSlab(t *testing.T) {
	const stacks, pitch = 80, 80
	for _, density := range []float64{4, 1000} {
		for _, drop := range []float64{0, 37, 160} {
			o := fallingWith(map[terrain.Material]crater.Matter{3: {Density: density}})
			o.NoSleep = true
			s := crater.NewSpace(scenes.Floor(stacks*pitch, 201, 200), o)
			var slabs []crater.ID
			for i := range stacks {
				x := float64(i*pitch + pitch/2)
				add(t, s, crater.Body{Piece: scenes.Block(16, 16), Position: vec(x, 192)})
				slabs = append(slabs, add(t, s, crater.Body{Piece: madeOf(scenes.Block(64, 16), 3), Position: vec(x, 176-drop)}))
			}
			run(s, 120)
			for i, id := range slabs {
				if off := bodyOf(t, s, id).Position.Sub(vec(float64(i*pitch+pitch/2), 176)); off.Y > 1 || off.Len() > 1+drop/40 {
					t.Fatalf("density %g, dropped %g: slab %d is off by %.2f", density, drop, i, off)
				}
			}
			borne := 0.0
			for _, c := range s.LastStep().Contacts {
				if c.B == 0 {
					borne -= c.Impulse * c.Normal.Y
				}
			}
			if weight := stacks * scenes.Gravity.Y * 256 * (1 + 4*density); !near(borne, weight, 0.01) {
				t.Errorf("density %g, dropped %g: the floor bears %.4f of the weight", density, drop, borne/weight)
			}
		}
	}
}

// The ball weighs 15 times as much as the whole wall, so by momentum it keeps most of its speed.
func TestAWallOfLightCratesDoesNotStopAWreckingBall(t *testing.T) {
	const throws = 10
	speed := 0.0
	for throw := range throws {
		s := crater.NewSpace(scenes.Floor(900, 320, 300), fallingWith(map[terrain.Material]crater.Matter{3: {Density: 200}}))
		for row := range 12 {
			for i := range 8 - row%2 {
				add(t, s, crater.Body{Piece: scenes.Block(16, 16), Position: vec(float64(300+16*i+8*(row%2)), float64(292-16*row))})
			}
		}
		run(s, 20)
		ball := add(t, s, crater.Body{Piece: madeOf(scenes.Disc(48), 3), Position: vec(250, float64(130+12*throw)), Velocity: vec(8, 0)})
		run(s, 20)
		speed += bodyOf(t, s, ball).Velocity.X / throws
	}
	if speed < 6 {
		t.Errorf("its speed of 8 falls to a mean of %.1f", speed)
	}
}

func TestAPistonPushesNoneOfAHeapThroughAWall(t *testing.T) {
	const crates = 30
	s := scenes.Heap(crates, 1000, 0)
	piston := add(t, s, crater.Body{Piece: scenes.Block(20, 690), Position: vec(12, scenes.HeapFloor-345.5), Kinematic: true})
	run(s, 120)
	width := float64(s.Map().Bounds().Dx())
	if err := s.SetVelocity(piston, vec(4, 0), 0); err != nil {
		t.Fatal(err)
	}
	for bodyOf(t, s, piston).Position.X < width-40 {
		s.Step()
		for _, b := range s.Bodies() {
			if b.Position.Y > 0 && (b.Position.X > width-1 || b.Position.Y > scenes.HeapFloor) {
				t.Fatalf("a crate is at %.1f", b.Position)
			}
		}
	}
}

func TestManyTallColumnsStandAtOnce(t *testing.T) {
	const columns, height = 6, 60
	s := crater.NewSpace(scenes.Floor(600, 1010, 1000), falling())
	tops := make([]crater.ID, columns)
	for i := range tops {
		for row := range height {
			tops[i] = add(t, s, crater.Body{Piece: scenes.Block(16, 16), Position: vec(float64(100+80*i), float64(992-16*row))})
		}
		if err := s.SetVelocity(tops[i], vec(0.004*float64(i), 0), 0); err != nil {
			t.Fatal(err)
		}
	}
	runToSleep(t, s, 600)
	for i, top := range tops {
		if moved := bodyOf(t, s, top).Position.Sub(vec(float64(100+80*i), 1008-16*height)); moved.Len() > 4 {
			t.Errorf("the top of column %d moved by %.2f", i, moved)
		}
	}
}

func TestAStepOfAMixedHeapAllocatesNothing(t *testing.T) {
	s := scenes.Heap(60, 1000, 0)
	run(s, 70)
	landing := s.Snapshot()
	replay := func(steps int) float64 {
		return testing.AllocsPerRun(2, func() {
			if err := s.Restore(landing); err != nil {
				t.Fatal(err)
			}
			run(s, steps)
		})
	}
	if long, short := replay(30), replay(2); long > short {
		t.Errorf("30 steps after a restore allocate %g times, and 2 steps %g", long, short)
	}
}
