package scenario

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// extentOfPixels returns the bounds in the map of the middles of a body's pixels.
func extentOfPixels(b crater.Body) collide.Box {
	box := collide.Box{Min: b.Position, Max: b.Position}
	for p := range b.Piece.Mask.Points() {
		at := b.ToMap(middle(p))
		box.Min, box.Max = vec(min(box.Min.X, at.X), min(box.Min.Y, at.Y)), vec(max(box.Max.X, at.X), max(box.Max.Y, at.Y))
	}
	return box
}

func TestASlabPushesNoChipThroughTheFloor(t *testing.T) {
	slab := madeOf(scenes.Block(180, 100), 3)
	for seed := range cases(40) {
		random, thickness := rand.New(rand.NewPCG(seed, 11)), 1+int(seed%4)
		s := crater.NewSpace(scenes.Map(300, 200, func(_, y int) bool { return y >= 160 && y < 160+thickness }), fallingWith(map[terrain.Material]crater.Matter{3: {Density: 4}}))
		chip := add(t, s, crater.Body{Piece: scenes.Block(3+random.IntN(10), 2+random.IntN(7)), Position: vec(80+140*random.Float64(), 150), Rotation: collide.NewRotation(3 * random.Float64())})
		add(t, s, crater.Body{Piece: slab, Position: vec(150, 60), Velocity: vec(0, 5+7*random.Float64())})
		for step := range 80 {
			s.Step()
			if b, ok := s.Body(chip); ok && b.Position.Y > 160 && b.Position.X > 0 && b.Position.X < 300 {
				t.Errorf("seed %d: after step %d the chip is at %.1f", seed, step, b.Position)
				break
			}
		}
	}
}

// The sand behind the stick faces the same way as the wall's far side, which must not become a contact.
func TestAStickThatLandsInSandPassesNoWall(t *testing.T) {
	for thickness := 1; thickness <= 3; thickness++ {
		pit := scenes.Shore(200, 120, terrain.Edges{}, func(p image.Point) terrain.Material {
			switch {
			case p.X < 50-thickness:
				return terrain.Air
			case p.X < 50 || p.Y >= 110 || p.X >= 198:
				return terrain.Rock
			case p.Y >= 80:
				return sand
			}
			return terrain.Air
		}).Snapshot()
		for seed := range cases(25) {
			random := rand.New(rand.NewPCG(seed, uint64(thickness)))
			s := crater.NewSpace(pit.Map(), fallingWith(map[terrain.Material]crater.Matter{iron: {Density: 4}}))
			id := add(t, s, crater.Body{
				Piece: madeOf(scenes.Block(15+random.IntN(12), 1+random.IntN(2)), iron), Position: vec(64+20*random.Float64(), 40),
				Rotation: collide.NewRotation(random.Float64()), Velocity: vec(-4-4*random.Float64(), 8+4*random.Float64()),
			})
			for step := range 60 {
				s.Step()
				if left := extentOfPixels(bodyOf(t, s, id)).Min.X; left < max(50-float64(thickness), 48.5) {
					t.Errorf("wall of %d, seed %d: after step %d the stick reaches x = %.1f", thickness, seed, step, left)
					break
				}
			}
		}
	}
}

func TestAPistonCrushesABodyAndLeavesItOnItsOwnSideOfTheWall(t *testing.T) {
	for _, thickness := range []int{1, 3, 8, 60} {
		for _, speed := range []float64{0.25, 0.5, 2, 8} {
			for name, piece := range map[string]*terrain.Piece{"crate": scenes.Block(16, 16), "disc": scenes.Disc(16), "post": scenes.Block(4, 16)} {
				s := crater.NewSpace(scenes.Map(200, 100, func(x, y int) bool { return y >= 90 || y < 5 || x < 5 || x >= 100 && x < 100+thickness }), falling())
				id := add(t, s, crater.Body{Piece: piece, Position: vec(88, 82)})
				piston := add(t, s, crater.Body{Piece: scenes.Block(40, 84), Position: vec(56, 47.5), Velocity: vec(speed, 0), Kinematic: true})
				crushed, furthest := false, 0.0
				follow := func(steps int) {
					for range steps {
						s.Step()
						b := bodyOf(t, s, id)
						furthest = max(furthest, b.Position.X)
						if listed := s.LastStep().Crushed; len(listed) > 0 {
							if crushed = true; !slices.Equal(listed, []crater.ID{id}) || bodyOf(t, s, piston).Position.X < 64 {
								t.Fatalf("wall of %d, speed %g, %s: %x is crushed, with the piston at %.1f", thickness, speed, name, listed, bodyOf(t, s, piston).Position)
							}
						}
					}
				}
				// Its face reaches the wall, waits, and withdraws.
				for _, leg := range []struct {
					speed float64
					steps int
				}{{speed, int(24 / speed)}, {0, 10}, {-1, 24}, {0, 60}} {
					if err := s.SetVelocity(piston, vec(leg.speed, 0), 0); err != nil {
						t.Fatal(err)
					}
					follow(leg.steps)
				}
				if depth := deepestOverlap(s); !crushed || furthest > 100 || depth > 1 || len(s.LastStep().Crushed) > 0 {
					t.Errorf("wall of %d, speed %g, %s: it reached x = %.1f, and ends at %.1f, %.1f deep; crushed: %v", thickness, speed, name, furthest, bodyOf(t, s, id).Position, depth, crushed)
				}
			}
		}
	}
}

func TestOverlapsOfAnyDepthComeApartAndSleep(t *testing.T) {
	floor := scenes.Floor(1000, 300, 290).Snapshot()
	for _, side := range []int{8, 48, 100} {
		for seed := range cases(10) {
			random, s := rand.New(rand.NewPCG(seed, 12)), crater.NewSpace(floor.Map(), falling())
			at := vec(500, 290-float64(side)/2)
			add(t, s, crater.Body{Piece: scenes.Block(side, side), Position: at})
			offset := vec(random.Float64()-0.5, -random.Float64()/2).Scale(float64(side) * float64(seed%4) / 3)
			add(t, s, crater.Body{Piece: scenes.Block(side-int(seed%3)*side/4, side), Position: at.Add(offset), Rotation: collide.NewRotation(float64(seed / 4))})
			runToSleep(t, s, 900)
			if depth := deepestOverlap(s); depth > 1 || s.Len() != 2 {
				t.Errorf("side %d, seed %d: %d bodies overlap by %.1f pixels", side, seed, s.Len(), depth)
			}
		}
	}
}

func TestACrateComesOutOfABeamOrTheGroundTheShortestWay(t *testing.T) {
	// The beam is nearer to one face of the crate, and with no gravity only it can move the crate.
	// Drag stops the slight drift with which that comes out.
	for thickness := 1; thickness <= 9; thickness += 2 {
		for _, offset := range []float64{-6, -3, 3, 6} {
			s := void()
			id := add(t, s, crater.Body{Piece: scenes.Block(20, 20), Position: vec(100, 100+float64(thickness)/2+offset), Asleep: true, Damping: 0.2, SpinDamping: 0.2})
			fill(s, image.Rect(0, 100, 200, 100+thickness), terrain.Rock)
			runToSleep(t, s, 200)
			want := vec(100, 100+float64(thickness)/2+math.Copysign(10+float64(thickness)/2, offset))
			if at := bodyOf(t, s, id).Position; at.Sub(want).Len() > 1.5 {
				t.Errorf("%g from the middle of a beam of %d, it comes to %.1f, not %.1f", offset, thickness, at, want)
			}
		}
	}
	for depth := 5.0; depth < 200; depth *= 1.6 {
		s := crater.NewSpace(scenes.Floor(600, 500, 50), falling())
		id := add(t, s, crater.Body{Piece: scenes.Block(16, 16), Position: vec(300, 42)})
		setBody(t, s, id, crater.Body{Position: vec(300, 42+depth)})
		runToSleep(t, s, 400)
		if at := bodyOf(t, s, id).Position; at.Sub(vec(300, 42)).Len() > 1 {
			t.Errorf("from %.0f deep it comes to %.1f", depth, at)
		}
	}
}

func TestMoreDiscsThanFitInARoomSleep(t *testing.T) {
	const across, inside = 5, 74
	s := crater.NewSpace(scenes.Map(inside+40, inside+40, func(x, y int) bool { return min(x, y) < 20 || max(x, y) >= 20+inside }), nil)
	for i := range across * across {
		add(t, s, crater.Body{Piece: scenes.Disc(16), Position: vec(32, 32).Add(vec(float64(i%across), float64(i/across)).Scale((inside - 24.0) / (across - 1)))})
	}
	runToSleep(t, s, 1500)
	for _, b := range s.Bodies() {
		if !b.Position.Pixel().In(image.Rect(20, 20, 20+inside, 20+inside)) {
			t.Errorf("a disc is at %.1f", b.Position)
		}
	}
}

// Specks that meet end to end must not get contacts on both their faces, which would shoot them off or rock them for ever.
func TestBodiesOfAFewPixelsSleepInRubble(t *testing.T) {
	crumbs := []*terrain.Piece{scenes.Block(2, 1), scenes.Piece(2, 2, func(x, y int) bool { return x == y }), scenes.Block(1, 1), scenes.Block(3, 1)}
	for seed := range cases(20) {
		random := rand.New(rand.NewPCG(seed, 13))
		s := crater.NewSpace(scenes.Map(80, 100, func(x, y int) bool { return min(x, 79-x) < 4 || y >= 90+x*x%5 }), falling())
		for i := range 18 {
			piece := crumbs[i%len(crumbs)]
			if i < 8 {
				piece = scenes.Rock(random, 14)
			}
			add(t, s, crater.Body{Piece: piece, Position: vec(float64(14+i%4*17)+2*random.Float64(), float64(78-i/4*18)), Rotation: collide.NewRotation(6 * random.Float64())})
		}
		fastest := 0.0
		for step := 0; step < 900 && !allAsleep(s); step++ {
			s.Step()
			for _, b := range s.Bodies() {
				fastest = max(fastest, b.Velocity.Len())
			}
		}
		// The longest fall gives a speed of 5.
		if !allAsleep(s) || s.Len() != 18 || fastest > 7 {
			t.Errorf("seed %d: %d bodies are left, and one reached a speed of %.1f; asleep: %v", seed, s.Len(), fastest, allAsleep(s))
		}
	}
}
