package scenario

import (
	"image"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// Whatever pumps energy into a scene does so in about one of a hundred. So these try many
// small ones, beginning with seeds that have shown such a pump.

// trough is a space of stock materials with a floor and sides of rock, and water of a depth.
func trough(width, height, water int) *crater.Space {
	const wall = 5
	return crater.NewSpace(scenes.StockMap(width, height, func(p image.Point) terrain.Material {
		switch {
		case p.Y >= height-wall || p.X < wall || p.X >= width-wall:
			return terrain.Rock
		case p.Y >= height-wall-water:
			return stock.Water
		}
		return terrain.Air
	}), stock.Options())
}

// comesToRest reports whether all of a space stops within some steps, and stays so. It removes the walkers that are crushed.
func comesToRest(s *crater.Space, limit int) bool {
	const quiet = 30
	still := 0
	for ; limit > 0 && still < quiet; limit-- {
		walkers := maps.Collect(s.Walkers())
		s.Step()
		for id := range s.Walkers() {
			if s.Stride(id).Crushed {
				s.RemoveWalker(id)
			}
		}
		if still++; !atRest(s) || !maps.Equal(walkers, maps.Collect(s.Walkers())) {
			still = 0
		}
	}
	return still == quiet
}

// andMore returns some seeds, and then those of some cases.
func andMore(more int, seeds ...uint64) []uint64 {
	for seed := range cases(more) {
		seeds = append(seeds, seed)
	}
	return seeds
}

// chipsInCraters drops a dozen chips on pitted ground. Then sand may fall on them, and ground be built over them.
// None may be shot off meanwhile.
func chipsInCraters(t *testing.T, seed uint64, sand, builtOver bool) *crater.Space {
	s, random := trough(200, 90, 0), rand.New(rand.NewPCG(seed, 1))
	pour := func(m terrain.Material, at image.Point, radius int) {
		scenes.Must(s.Map().Fill(terrain.Fill{Shape: bitmap.Disc(at, radius), Material: m}))
	}
	fill(s, image.Rect(5, 60, 195, 85), terrain.Ground)
	for range 40 {
		scenes.Must(s.Map().Carve(terrain.Carve{Shape: bitmap.Disc(image.Pt(5+random.IntN(190), 55+random.IntN(10)), 2+random.IntN(8))}))
	}
	s.Step()
	for id := range s.Bodies() {
		s.Remove(id)
	}
	for i := range 12 {
		chip := scenes.Rock(random, 4+random.IntN(9))
		if random.IntN(4) == 0 {
			chip = scenes.Block(3+random.IntN(12), 1+random.IntN(4))
		}
		chip = madeOf(chip, [...]terrain.Material{stock.Ice, stock.Stone, stock.Wood}[random.IntN(3)])
		add(t, s, crater.Body{Piece: chip, Position: vec(float64(15+15*i), 38), Rotation: collide.NewRotation(6 * random.Float64()), Velocity: vec(2*random.Float64()-1, 0)})
	}
	for step := range 120 {
		if stepGently(t, s, seed); sand && step%12 == 0 {
			pour(stock.Sand, image.Pt(10+random.IntN(180), 45), 2+random.IntN(4))
		}
		if builtOver && step > 80 && step%4 == 0 {
			pour(terrain.Ground, image.Pt(10+random.IntN(180), 62+random.IntN(10)), 2+random.IntN(6))
		}
	}
	return s
}

// stepGently fails if a body is faster than a fall down all of a small map could make it.
func stepGently(t *testing.T, s *crater.Space, seed uint64) {
	t.Helper()
	const fastest = 6
	s.Step()
	for _, b := range s.Bodies() {
		if b.Velocity.Len() > fastest && b.Position.Pixel().Y < s.Map().Bounds().Max.Y {
			t.Fatalf("seed %d: a chip at %.0f has a velocity of %.1f", seed, b.Position, b.Velocity)
		}
	}
	for _, w := range s.Walkers() {
		if w.Velocity.Len() > fastest {
			t.Fatalf("seed %d: a walker at %v has a velocity of %.1f", seed, w.Body.Min, w.Velocity)
		}
	}
}

func TestChipsRestOnPittedGround(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		sand, builtOver bool
		seeds           []uint64
	}{
		{false, false, andMore(100, 177, 193, 271, 813, 820, 3365, 9696, 11484, 14589, 25287, 27555, 28296, 29965)},
		{true, false, andMore(20, 74, 200)},
		{false, true, andMore(60, 141, 217, 272, 342, 481, 557, 691, 711, 750, 893, 906)},
		{true, true, andMore(20, 41, 180, 314)},
	} {
		for _, seed := range c.seeds {
			if !comesToRest(chipsInCraters(t, seed, c.sand, c.builtOver), 1500) {
				t.Errorf("seed %d, with sand %v and built over %v, is not at rest", seed, c.sand, c.builtOver)
			}
		}
	}
}

func TestWalkersRestOnChipsThatAreBuiltOverAndNoneIsShotOff(t *testing.T) {
	t.Parallel()
	for _, seed := range andMore(10, 12, 21, 22, 27, 41, 47, 151, 245, 339, 363, 369, 381, 387, 426, 488, 540, 596, 658, 732, 978, 1346, 1398,
		2141, 2213, 2668, 2693, 3072, 3137, 3503, 5025, 5721, 5730, 5820, 6061, 6480, 6633,
		2648, 3809, 8738, 9585, 9909, 10009, 11890, 14807, 15001, 16312, 16423, 18261, 2458, 4118, 6538, 8089, 8892, 10123) {
		s, random := chipsInCraters(t, seed, false, true), rand.New(rand.NewPCG(seed, 2))
		for i := range 12 {
			scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(0, 0, 8, 14).Add(image.Pt(8+15*i+random.IntN(6), 25))}))
		}
		for range 60 {
			stepGently(t, s, seed)
		}
		if !comesToRest(s, 1500) {
			t.Errorf("seed %d is not at rest", seed)
		}
		for _, w := range s.Walkers() {
			if !w.Grounded {
				t.Errorf("seed %d: a walker rests at %v, and cannot jump", seed, w.Body.Min)
			}
		}
	}
}

// A jam that is left to build up presses with 100,000 or more, where a chip weighs about 10. Dug out, the chips part.
func TestJammedChipsEaseAndPartWhenFreed(t *testing.T) {
	t.Parallel()
	for _, seed := range andMore(40, 381, 658, 5820, 6633) {
		s := chipsInCraters(t, seed, false, true)
		run(s, 9)
		var hardest [2]float64 // a jam is found by the force of one step
		for i := range hardest {
			s.Step()
			for c := range s.Contacts() {
				hardest[i] = max(hardest[i], c.Impulse)
			}
		}
		if min(hardest[0], hardest[1]) > 20000 {
			t.Errorf("seed %d: a chip goes on pressing, with %.0f", seed, hardest)
		}
		comesToRest(s, 1500)
		scenes.Must(s.Map().Carve(terrain.Carve{Shape: bitmap.Rect(image.Rect(5, 0, 195, 85))}))
		if !comesToRest(s, 5000) || deepestOverlap(s) > 1.5 {
			t.Errorf("seed %d: dug out, the chips do not rest, or stay %.1f deep in something", seed, deepestOverlap(s))
		}
	}
}

// walkersOnRocks drops up to three walkers, of any buoyancy, on a few rocks and on each other.
func walkersOnRocks(t *testing.T, seed uint64, water int) *crater.Space {
	s, random := trough(80, 160, water), rand.New(rand.NewPCG(seed, 1))
	for i := range 1 + random.IntN(5) {
		rock := scenes.Rock(random, 8+random.IntN(14))
		if random.IntN(3) == 0 {
			rock = scenes.Block(6+random.IntN(14), 3+random.IntN(10))
		}
		add(t, s, crater.Body{Piece: madeOf(rock, stock.Stone), Position: vec(float64(18+i%3*22), float64(140-i/3*24)), Rotation: collide.NewRotation(6 * random.Float64())})
	}
	run(s, 100)
	for i := range 1 + random.IntN(3) {
		body := image.Rect(0, 0, 8, 14).Add(image.Pt(8+random.IntN(54), 85-20*i))
		scenes.Must(s.AddWalker(move.Walker{Body: body, StepUp: 4, StepDown: 4, AirControl: 0.1, Buoyancy: 0.6 * float64(random.IntN(3))}))
	}
	return s
}

func TestWalkersRestOnRocksAndOnSwimmers(t *testing.T) {
	t.Parallel()
	for water, seeds := range map[int][]uint64{0: andMore(60, 890, 3362, 4174), 25: andMore(20, 14, 44, 53, 65, 71, 88, 91, 196, 648), 45: andMore(8, 41)} {
		for _, seed := range seeds {
			if !comesToRest(walkersOnRocks(t, seed, water), 2500) {
				t.Errorf("seed %d, in %d pixels of water, is not at rest", seed, water)
			}
		}
	}
}

// The wall ends a little under the surface, so all that is open on that side of the swimmer is wet.
func TestASwimmerFloatsAsDeepBesideAWallAsInTheOpen(t *testing.T) {
	var depths [2]int
	for i, x := range [...]int{20, 52} {
		s := trough(80, 80, 30)
		scenes.Must(s.Map().Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(60, 10, 75, 50)), Material: terrain.Rock, Replace: true}))
		id := scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(x, 30, x+8, 44), Buoyancy: 1.2}))
		if !comesToRest(s, 1500) {
			t.Errorf("at x = %d it is not at rest", x)
		}
		w, _ := s.Walker(id)
		depths[i] = w.Body.Max.Y
	}
	if difference := depths[0] - depths[1]; max(difference, -difference) > 1 {
		t.Errorf("its feet are at %d in the open, and %d by the wall", depths[0], depths[1])
	}
}

// A turned vessel may have less room than it had upright, and keeps the rest of its contents in its wall.
func TestABrimFullVesselRestsWithAnyMixture(t *testing.T) {
	t.Parallel()
	for _, seed := range andMore(24) {
		random := rand.New(rand.NewPCG(seed, 47))
		s, v := trough(160, 100, 30*random.IntN(2)), randomVessel(random)
		add(t, s, crater.Body{Piece: madeOf(v.piece(), stock.Steel), Position: vec(80.5, 30.5), Velocity: vec(random.Float64()-0.5, 0), Spin: random.Float64() / 20})
		mixture := []terrain.Material{stock.Water, []terrain.Material{stock.Sand, stock.Oil}[random.IntN(2)]}
		for _, p := range v.interior(image.Pt(80, 30)) {
			fill(s, image.Rect(0, 0, 1, 1).Add(p), mixture[random.IntN(2)])
		}
		if !comesToRest(s, 3000) {
			t.Errorf("seed %d does not come to rest", seed)
		}
	}
}

func TestARaftOfOverAHundredChipsOfIceRests(t *testing.T) {
	breadth.OnlyFull(t)
	t.Parallel()
	for seed := range cases(2) {
		s, random := trough(190, 150, 32), rand.New(rand.NewPCG(seed, 3))
		for i := range 110 {
			chip := madeOf(scenes.Rock(random, 5+random.IntN(6)), stock.Ice)
			add(t, s, crater.Body{Piece: chip, Position: vec(float64(14+i%14*12), float64(104-i/14*12)), Velocity: vec(random.Float64()-0.5, 0)})
		}
		if !comesToRest(s, 8000) {
			t.Errorf("seed %d is not at rest", seed)
		}
	}
}

func TestAWalkerThatPlugsALeakDoesNotHop(t *testing.T) {
	t.Parallel()
	for opening := 5; opening < 11; opening++ {
		s := trough(120, 80, 0)
		fill(s, image.Rect(68, 0, 115, 75-opening), terrain.Rock)
		fill(s, image.Rect(5, 69, 60, 75), terrain.Rock)
		fill(s, image.Rect(5, 40, 60, 69), stock.Water)
		fill(s, image.Rect(60, 40, 68, 61), stock.Water)
		id := scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(60, 61, 68, 75), StepUp: 4, AirControl: 0.1, Buoyancy: 0.6}))
		for step := range 200 {
			s.Step()
			if w, _ := s.Walker(id); step > 30 && !w.Grounded {
				t.Fatalf("before an opening of %d, in step %d, it is %+v", opening, step, w)
			}
		}
	}
}

func TestAFrameThatHangsOnASpikeStopsSwinging(t *testing.T) {
	t.Parallel()
	for _, seed := range andMore(20) {
		s, random := trough(100, 100, 0), rand.New(rand.NewPCG(seed, 4))
		for y := range 7 {
			fill(s, image.Rect(50-y/3, 30+y, 51+y/3, 31+y), terrain.Rock)
		}
		frame := scenes.Piece(31, 40, func(x, y int) bool { return min(x, 30-x, y) < 3 || y > 30 })
		id := add(t, s, crater.Body{Piece: madeOf(frame, stock.Steel), Position: vec(50.5, 50), Spin: 0.005 + random.Float64()/50})
		if !comesToRest(s, 4000) {
			t.Errorf("seed %d is not at rest", seed)
		}
		if b, _ := s.Body(id); b.Position.Y > 60 {
			t.Errorf("seed %d has fallen off, to %.0f", seed, b.Position)
		}
	}
}

func TestASwimmerRestsBesideASteepBody(t *testing.T) {
	t.Parallel()
	for _, seed := range andMore(40, 20, 616, 1594, 3656, 4477, 8467) {
		s, random := trough(80, 80, 30), rand.New(rand.NewPCG(seed, 5))
		tilt := collide.NewRotation(-0.03 - random.Float64()/4)
		add(t, s, crater.Body{Piece: scenes.Block(12, 36), Position: vec(30+random.Float64(), 52), Rotation: tilt, Kinematic: true})
		scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(0, 0, 8, 14).Add(image.Pt(35+random.IntN(3), 32+random.IntN(6))), Buoyancy: 1.1 + random.Float64()/2}))
		if !comesToRest(s, 1500) {
			t.Errorf("seed %d is not at rest", seed)
		}
	}
}

// Settling moves a little water, which must not pass for a loss of support.
func TestWhatSettlesOnSandInShallowWaterStaysSettled(t *testing.T) {
	t.Parallel()
	for _, seed := range andMore(12, 1151, 1171) {
		o, random := stock.Options(), rand.New(rand.NewPCG(seed, 6))
		o.SettleAfter = 20
		s := crater.NewSpace(trough(100, 70, 8+random.IntN(12)).Map(), o)
		for range 6 {
			scenes.Must(s.Map().Fill(terrain.Fill{Shape: bitmap.Disc(image.Pt(12+random.IntN(76), 56), 5+random.IntN(3)), Material: stock.Sand, Replace: true}))
		}
		run(s, 100)
		rock := madeOf(scenes.Rock(random, 12+random.IntN(16)), [...]terrain.Material{stock.Stone, stock.Wood}[seed%2])
		add(t, s, crater.Body{Piece: rock, Position: vec(30+40*random.Float64(), 28), Rotation: collide.NewRotation(6 * random.Float64())})
		settled := 0
		for range 900 {
			s.Step()
			settled += len(s.LastStep().Settled)
		}
		if settled > 3 {
			t.Errorf("seed %d has settled %d times", seed, settled)
		}
	}
}

// The drop has nowhere to go, so it stays under the chip, where it is too little to be sounded.
func TestAChipRestsOnADropInASealedPocket(t *testing.T) {
	t.Parallel()
	for _, seed := range andMore(20) {
		s, random := trough(40, 40, 0), rand.New(rand.NewPCG(seed, 7))
		chip, at := scenes.Block(2+random.IntN(3), 2+random.IntN(3)), image.Pt(10, 10)
		pocket := chip.Mask.Bounds().Add(at)
		fill(s, image.Rect(5, 5, 35, 35), terrain.Ground)
		cutOut(s, pocket)
		add(t, s, crater.Body{Piece: madeOf(chip, stock.Wood), Position: collide.BoxFromRect(pocket).Center()})
		fill(s, image.Rect(0, 0, 1, 1).Add(collide.BoxFromRect(pocket).Center().Pixel()), stock.Water)
		if !comesToRest(s, 500) {
			t.Errorf("seed %d is not at rest", seed)
		}
	}
}

// Each pixel that it sinks raises the water by several, so it floats at neither of two depths.
func TestASwimmerRestsInANarrowWell(t *testing.T) {
	t.Parallel()
	for _, seed := range andMore(24) {
		random := rand.New(rand.NewPCG(seed, 10))
		gap := 1 + random.IntN(12)
		s, body := trough(18+gap, 70, 25), image.Rect(5, 20, 13, 34).Add(image.Pt(random.IntN(gap+1), random.IntN(6)))
		scenes.Must(s.AddWalker(move.Walker{Body: body, Buoyancy: 1.05 + random.Float64()}))
		if !comesToRest(s, 2000) {
			t.Errorf("seed %d is not at rest", seed)
		}
	}
}

func TestWhatCreepsOrSwingsWidelyDoesNotPassForRattling(t *testing.T) {
	t.Parallel()
	s := crater.NewSpace(scenes.Floor(300, 200, 180), withMatter(0, 0))
	add(t, s, crater.Body{Piece: scenes.Block(10, 10), Position: vec(20, 175), Velocity: vec(0.008, 0)})
	bob := add(t, s, crater.Body{Piece: scenes.Block(6, 6), Position: vec(200, 100), Velocity: vec(0.5, 0), GravityScale: 1e-9})
	join(t, s, crater.Joint{Kind: crater.Slider, B: bob, AtA: vec(200, 100), Axis: vec(1, 0), Spring: crater.Spring{Period: 60}})
	for step := range 1300 {
		s.Step()
		for id, b := range s.Bodies() {
			if b.Asleep {
				t.Fatalf("body %x sleeps after %d steps", id, step)
			}
		}
	}
}

func TestACrateRestsInANarrowWell(t *testing.T) {
	t.Parallel()
	for _, seed := range andMore(24) {
		random := rand.New(rand.NewPCG(seed, 9))
		crate, gap := image.Pt(6+random.IntN(30), 6+random.IntN(30)), 1+random.IntN(8)
		s := trough(10+crate.X+gap, 120, 50)
		material := [...]terrain.Material{stock.Wood, stock.Ice}[seed%2]
		add(t, s, crater.Body{Piece: madeOf(scenes.Block(crate.X, crate.Y), material), Position: vec(5+float64(crate.X+gap)/2, 63-float64(crate.Y)/2)})
		if !comesToRest(s, 3000) {
			t.Errorf("seed %d, of %v with a gap of %d, is not at rest", seed, crate, gap)
		}
	}
}

// As a chip settles, the grains on it shift. So they must not lift it, but the loss of its own heap must, even among many others.
func TestOnlyTheSandUnderASettledChipLiftsIt(t *testing.T) {
	t.Parallel()
	for chosen := range 8 {
		s := trough(120, 70, 0)
		fill(s, image.Rect(5, 55, 115, 65), stock.Sand)
		for i := range 8 {
			id := add(t, s, crater.Body{Piece: madeOf(scenes.Block(8, 4), stock.Stone), Position: vec(float64(24+9*i), 53)})
			run(s, 40)
			scenes.Must(s.Settle(id))
		}
		left := 20 + 9*chosen
		fill(s, image.Rect(left, 45, left+8, 47), stock.Sand)
		for step := range 60 {
			if s.Step(); s.Len() > 0 {
				t.Fatalf("chip %d: sand on top has lifted it in step %d", chosen, step)
			}
		}
		cutOut(s, image.Rect(left, 55, left+8, 60))
		if s.Step(); s.Len() == 0 {
			t.Errorf("chip %d stays with no sand under it", chosen)
		}
	}
}
