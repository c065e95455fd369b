package scenario

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// These are small scenes for faults that the free play has shown.

func TestAWheelThatSpinsInTheAirStops(t *testing.T) {
	s := crater.NewSpace(pillar(), falling())
	wheel := add(t, s, crater.Body{Piece: scenes.Disc(12), Position: vec(100, 100), Spin: 0.2})
	scenes.Must(s.Join(crater.Joint{Kind: crater.Wheel, B: wheel, AtA: vec(100, 100)}))
	if steps := runToSleep(t, s, 1500); steps < 300 {
		t.Errorf("it has stopped after only %d steps", steps)
	}
}

// shelf is a floor of rock at y = 50, one pixel thick, with nothing under it.
func shelf(over terrain.Material) *crater.Space {
	return crater.NewSpace(scenes.StockMap(100, 70, func(p image.Point) terrain.Material {
		switch {
		case p.Y == 50:
			return terrain.Rock
		case p.Y >= 35 && p.Y < 50:
			return over
		}
		return terrain.Air
	}), stock.Options())
}

func TestABodyThatLiesInAThinFloorPassesNothingThrough(t *testing.T) {
	for _, c := range [][2]terrain.Material{{stock.Steel, stock.Water}, {stock.BurningWood, terrain.Air}} {
		s := shelf(c[1])
		add(t, s, crater.Body{Piece: madeOf(scenes.Block(20, 10), c[0]), Position: vec(50, 46), Velocity: vec(0.1, 0), Kinematic: true})
		for step := range 60 {
			if s.Step(); s.Map().Mask(image.Rect(0, 51, 100, 70), terrain.Only(s.Map().Materials()...)).Count() > 0 {
				t.Fatalf("material %d: something is under the floor at step %d", c[0], step)
			}
		}
	}
}

func TestABodyPushesNoParticleThroughAThinFloor(t *testing.T) {
	s := shelf(terrain.Air)
	add(t, s, crater.Body{Piece: madeOf(scenes.Block(20, 10), stock.Steel), Position: vec(50, 39), Velocity: vec(0, 6)})
	scenes.Must(0, s.AddParticle(crater.Particle{Position: vec(50, 48.5), Material: stock.Sand}))
	if run(s, 60); amountIn(s, image.Rect(0, 0, 100, 50), stock.Sand) != 1 {
		t.Error("the grain is not over the floor")
	}
}

func TestABucketThatShattersLosesNoneOfItsWater(t *testing.T) {
	cracks := 0
	for seed := range cases(10) {
		s, random := shelf(terrain.Air), rand.New(rand.NewPCG(seed, 1))
		bucket := madeOf(scenes.Piece(24, 20, func(x, y int) bool { return x < 3 || x >= 21 || y >= 17 }), stock.Glass)
		b := bodyOf(t, s, add(t, s, crater.Body{Piece: bucket, Position: vec(50, 20), Velocity: vec(0, 4+6*random.Float64()), Spin: random.Float64() / 20}))
		fill(s, image.Rect(4, 8, 20, 16).Add(b.ToMap(vec(0, 0)).Pixel()), stock.Water)
		for range 30 {
			s.Step()
			cracks += len(s.LastStep().Cracks)
		}
		if left := census(s)[stock.Water]; left != 16*8 {
			t.Errorf("seed %d: %d pixels are left", seed, left)
		}
	}
	if cracks == 0 {
		t.Error("none has broken")
	}
}

func TestABuriedBodyDoesNotLeaveThroughRock(t *testing.T) {
	for slope := range 2 {
		for x := 30; x < 50; x++ {
			floor := func(x int) int { return 50 + slope*(x-40) }
			s := crater.NewSpace(scenes.StockMap(80, 120, func(p image.Point) terrain.Material {
				switch depth := p.Y - floor(p.X); {
				case depth == 0:
					return terrain.Rock
				case depth < 0 && depth > -25:
					return stock.Dirt
				}
				return terrain.Air
			}), falling())
			chip := add(t, s, crater.Body{Piece: scenes.Block(3, 3), Position: vec(float64(x), float64(floor(x)-4))})
			run(s, 30)
			if at := bodyOf(t, s, chip).Position.Pixel(); at.Y > floor(at.X)-20 {
				t.Errorf("slope %d, from x = %d: it is at %v, and not on top", slope, x, at)
			}
		}
	}
}

func TestASwimmerRestsUnderACeilingUntilThatGoes(t *testing.T) {
	for _, buoyancy := range []float64{1.05, 1.2, 2, 4} {
		s := shelf(terrain.Air)
		ceiling := image.Rect(0, 20, 70, 22)
		build(s.Map(), terrain.Rock, image.Rect(0, 0, 4, 50))
		build(s.Map(), terrain.Ground, ceiling)
		fill(s, image.Rect(0, 4, 100, 50), stock.Water)
		id := scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(30, 30, 38, 44), Buoyancy: buoyancy}))
		run(s, 600)
		rested, _ := s.Walker(id)
		for range 30 {
			s.Step()
			if w, _ := s.Walker(id); w != rested || w.Body.Min.Y != ceiling.Max.Y {
				t.Fatalf("with a buoyancy of %g it goes from %+v to %+v", buoyancy, rested, w)
			}
		}
		cutOut(s, ceiling)
		run(s, 200)
		if w, _ := s.Walker(id); w.Body.Min.Y > 15 {
			t.Errorf("with a buoyancy of %g it has only risen to %v", buoyancy, w.Body)
		}
	}
}

// The body is a cup with a lip over half of it, and the sand lies under the lip.
func TestSandRestsUnderTheLipOfASunkenBody(t *testing.T) {
	cup := scenes.Block(20, 14)
	for y := range 11 {
		for x := 3; x < 17; x++ {
			cup.Mask.Set(x, y, y < 3 && x < 10)
		}
	}
	s := shelf(terrain.Air)
	id := add(t, s, crater.Body{Piece: madeOf(cup, stock.Steel), Position: vec(50, 43)})
	runToSleep(t, s, 200)
	grain := bodyOf(t, s, id).ToMap(vec(6.5, 10.5)).Pixel()
	fill(s, image.Rectangle{Min: grain, Max: grain.Add(image.Pt(1, 1))}, stock.Sand)
	fill(s, image.Rect(0, 20, 100, 50), stock.Water)
	runToRest(t, s, 3000, nil)
	if s.Map().Material(grain.X, grain.Y) != stock.Sand {
		t.Errorf("the grain has left %v", grain)
	}
}

func TestAWideSwingKeepsItsSpeedAtFirstAndThenDies(t *testing.T) {
	for _, kind := range []crater.JointKind{crater.Hinge, crater.Link} {
		const arm = 50
		s, pivot := sky(falling()), vec(400, 100)
		bob, at := crater.Body{Piece: scenes.Block(2*arm, 4), Position: pivot.Add(vec(arm, 0))}, pivot
		if kind == crater.Link {
			bob.Piece, at = scenes.Block(6, 6), bob.Position
		}
		id := add(t, s, bob)
		join(t, s, crater.Joint{Kind: kind, B: id, AtA: pivot, AtB: at})
		for bodyOf(t, s, id).Position.X > pivot.X {
			s.Step()
		}
		b := bodyOf(t, s, id)
		if kept := (b.Velocity.Dot(b.Velocity) + b.Spin*b.Spin*b.Inertia/b.Mass) / (2 * scenes.Gravity.Y * arm); kept < 0.96 {
			t.Errorf("kind %d keeps %.3f of its energy on the way down", kind, kept)
		}
		runToSleep(t, s, 10000)
	}
}

// iceOver returns a narrow tank of one liquid on a little water, and chips that fall into it. Ice has almost no friction.
func iceOver(t *testing.T, liquid terrain.Material, seed uint64, chips, size int) *crater.Space {
	s, random := crater.NewSpace(scenes.StockMap(60, 115, func(p image.Point) terrain.Material {
		switch {
		case p.X == 0 || p.X == 59 || p.Y == 114:
			return terrain.Rock
		case p.Y >= 112-3*int(seed%2):
			return stock.Water
		case p.Y >= 80:
			return liquid
		}
		return terrain.Air
	}), stock.Options()), rand.New(rand.NewPCG(seed, 1))
	for i := range chips {
		add(t, s, crater.Body{Piece: madeOf(scenes.Rock(random, size+random.IntN(4)), stock.Ice), Position: vec(float64(7+i%5*11), float64(72-i/5*11))})
	}
	return s
}

func TestIceRestsBetweenOilAndWater(t *testing.T) {
	t.Parallel()
	for seed := range cases(2) {
		for _, chips := range []int{3, 10, 30} {
			runToSleep(t, iceOver(t, stock.Oil, seed, chips, 7), 1000+150*chips)
		}
	}
}

func TestIceThatClogsATankComesToRest(t *testing.T) {
	t.Parallel()
	for seed := range cases(2) {
		runToSleep(t, iceOver(t, stock.Water, seed, 30, 5), 6000)
	}
}

func TestCrowdsInTwoLakesPassNoWaterBetweenThem(t *testing.T) {
	t.Parallel()
	const wall = 120
	for seed := range cases(2) {
		s, random := crater.NewSpace(scenes.StockMap(400, 300, func(p image.Point) terrain.Material {
			switch {
			case p.X == 0 || p.X == wall || p.X == 399 || p.Y == 299:
				return terrain.Rock
			case p.Y >= 220:
				return stock.Water
			}
			return terrain.Air
		}), stock.Options()), rand.New(rand.NewPCG(seed, 1))
		for i := range 120 {
			at := vec(float64(12+i%8*13+i/90*200), float64(205-i%90/8*13))
			add(t, s, crater.Body{Piece: madeOf(scenes.Rock(random, 11), [...]terrain.Material{stock.Steel, stock.Wood}[i%5/4]), Position: at})
		}
		onTheLeft := func() int {
			water := amountIn(s, image.Rect(0, 0, wall, 300), stock.Water)
			for p := range s.Particles() {
				if p.Material == stock.Water && p.Position.X < wall {
					water++
				}
			}
			return water
		}
		for step, water := 0, onTheLeft(); step < 100; step++ {
			if s.Step(); onTheLeft() != water {
				t.Fatalf("seed %d, step %d: the left lake has %d pixels, and had %d", seed, step, onTheLeft(), water)
			}
		}
	}
}

// The body is an arch on sand, and the level has a speck of ground and one of rock in the air under it.
func TestASettledBodyFallsWithNothingOfTheLevel(t *testing.T) {
	s := shelf(stock.Sand)
	platform, rock := image.Rect(40, 24, 44, 26), image.Rect(54, 24, 58, 26)
	build(build(s.Map(), terrain.Ground, platform), terrain.Rock, rock)
	arch := madeOf(scenes.Piece(40, 20, func(x, y int) bool { return x < 4 || x >= 36 || y < 4 }), terrain.Rock)
	id := add(t, s, crater.Body{Piece: arch, Position: vec(50, 22)})
	runToSleep(t, s, 300)
	scenes.Must(s.Settle(id))
	s = copyBySave(t, s, nil)
	cutOut(s, image.Rect(0, 36, 100, 50))
	if run(s, 2); s.Len() != 1 || amountIn(s, platform, terrain.Ground)+amountIn(s, rock, terrain.Rock) != 16 {
		t.Errorf("there are %d bodies, and not just the arch", s.Len())
	}
}

func TestASwimmerRestsJustClearOfTheBottom(t *testing.T) {
	for buoyancy := 1.1; buoyancy < 1.5; buoyancy += 0.03 {
		s := shelf(terrain.Air)
		fill(s, image.Rect(0, 50-int(13/buoyancy), 100, 50), stock.Water)
		id := scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(30, 36, 38, 50), Buoyancy: buoyancy}))
		run(s, 3000)
		rested, _ := s.Walker(id)
		for range 60 {
			s.Step()
			if w, _ := s.Walker(id); w != rested {
				t.Fatalf("with a buoyancy of %g it goes from %+v to %+v", buoyancy, rested, w)
			}
		}
	}
}

// The body is a hook. Its tip lies in a closed pocket of rock, with a grain on it.
func TestAGrainRestsOnATipThatGroundPartsFromItsBody(t *testing.T) {
	s := shelf(terrain.Air)
	build(s.Map(), terrain.Rock, image.Rect(60, 46, 61, 50), image.Rect(62, 46, 63, 50), image.Rect(60, 46, 63, 47))
	hook := scenes.Piece(12, 6, func(x, y int) bool { return x < 8 || y == 5 })
	id := add(t, s, crater.Body{Piece: hook, Kinematic: true})
	b := bodyOf(t, s, id)
	b.Position = b.Position.Add(vec(50, 44).Sub(b.ToMap(vec(0, 0))))
	scenes.Must(0, s.Set(id, b))
	fill(s, image.Rect(61, 48, 62, 49), stock.Sand)
	for step := range 20 {
		scenes.Must(0, s.SetVelocity(id, vec(1e-6, 0), 0))
		if s.Step(); s.ParticleCount() > 0 {
			t.Fatalf("the grain is thrown at step %d", step)
		}
	}
}

func TestASwimmerRestsWithAChipUnderItsFeet(t *testing.T) {
	for side := 3; side < 7; side++ {
		s := shelf(terrain.Air)
		fill(s, image.Rect(0, 20, 100, 50), stock.Water)
		scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(30, 17, 38, 31), Buoyancy: 1.2}))
		add(t, s, crater.Body{Piece: madeOf(scenes.Block(side, 3), stock.Ice), Position: vec(34, 38)})
		runToSleep(t, s, 2000)
	}
}

// diagonalWall is a wall of rock along x = y − 10, one pixel thick. What is over it is in bounds.
func diagonalWall() (s *crater.Space, isBeyond func(image.Point) bool) {
	s = crater.NewSpace(scenes.StockMap(80, 90, func(p image.Point) terrain.Material {
		if p.Y == p.X+10 {
			return terrain.Rock
		}
		return terrain.Air
	}), falling())
	return s, func(p image.Point) bool { return p.Y > p.X+10 }
}

func TestAChipThatIsBuiltOverStaysOnItsSideOfAThinWall(t *testing.T) {
	seeds := []uint64{119, 610, 917, 1207} // about one in 300 finds a way through
	for seed := range cases(40) {
		seeds = append(seeds, seed)
	}
chips:
	for _, seed := range seeds {
		s, _ := diagonalWall()
		random := rand.New(rand.NewPCG(seed, 1))
		at := vec(42+random.Float64(), 48)
		chip := add(t, s, crater.Body{Piece: scenes.Rock(random, 5), Position: at, Rotation: collide.NewRotation(6 * random.Float64())})
		for gap := 8; gap > 2; gap-- { // ground grows towards the wall, and over the chip
			for x := 25; x < 60; x++ {
				if y := x + 10 - gap - random.IntN(2); x < 38 || x > 45 {
					fill(s, image.Rect(x, y-6, x+1, x+10), terrain.Ground)
				} else {
					fill(s, image.Rect(x, y-6, x+1, y), terrain.Ground)
				}
			}
			for range 30 {
				s.Step()
				if b, ok := s.Body(chip); ok && b.Position.X < 60 && b.Position.Y-b.Position.X > 11 {
					t.Errorf("seed %d: the chip is at %.2f", seed, b.Position)
					continue chips
				}
			}
		}
	}
}

func TestAWheelThatIsBuiltOverIsNotPushedIntoAThinWall(t *testing.T) {
	for depth := 1; depth <= 3; depth++ {
		s, _ := diagonalWall()
		at := vec(44.5, 45)
		wheel := add(t, s, crater.Body{Piece: scenes.Disc(12), Position: at})
		weight := add(t, s, crater.Body{Piece: scenes.Block(8, 8), Position: at.Sub(vec(0, 20))})
		scenes.Must(s.Join(crater.Joint{Kind: crater.Link, A: weight, B: wheel, AtA: at.Sub(vec(0, 20)), AtB: at}))
		for y := 30; y < 62; y++ {
			fill(s, image.Rect(max(y+8-depth, 50-depth), y, 70, y+1), terrain.Ground)
			fill(s, image.Rect(max(y-10, 51-depth), y, 70, y+1), terrain.Ground)
		}
		run(s, 60)
		if b := bodyOf(t, s, wheel); b.Position.Y-b.Position.X > 2 {
			t.Errorf("built over by %d, it is at %.2f", depth, b.Position)
		}
	}
}

func TestASpikeThatPokesThroughAThinWallDoesNotSettleBeyondIt(t *testing.T) {
	t.Parallel()
	poked := 0
	for seed := range cases(400) {
		s, isBeyond := diagonalWall()
		random := rand.New(rand.NewPCG(seed, 1))
		spiked := scenes.Piece(9, 5, func(x, y int) bool { return x < 5 || y == 2 })
		body := crater.Body{Piece: spiked, Position: vec(42+2*random.Float64(), 46+2*random.Float64()), Rotation: collide.NewRotation(1.9 + random.Float64())}
		report := scenes.Must(s.Settle(add(t, s, body)))
		settled := s.Map().Mask(s.Map().Bounds(), terrain.Only(terrain.Ground))
		if poked += min(report.Removed, 1); settled.Count()+report.Removed != spiked.Mask.Count() || settled.Count() < 25 {
			t.Fatalf("seed %d: %d pixels have settled, and %d were removed", seed, settled.Count(), report.Removed)
		}
		for p := range settled.Points() {
			if isBeyond(p) {
				t.Fatalf("seed %d: %v has settled beyond the wall", seed, p)
			}
		}
	}
	if poked < int(cases(100)) {
		t.Errorf("only %d spikes met the wall", poked)
	}
}

func TestAPlankThatLiesAcrossAWallSettlesOnBothSides(t *testing.T) {
	s := shelf(terrain.Air)
	if report := scenes.Must(s.Settle(add(t, s, crater.Body{Piece: scenes.Block(2, 20), Position: vec(50, 45)}))); report.Removed != 2 {
		t.Errorf("%d pixels were removed", report.Removed)
	}
}
