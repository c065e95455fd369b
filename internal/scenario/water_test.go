package scenario

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

const (
	rock      = terrain.Rock
	oil, lava = scenes.Oil, scenes.Lava
	gravity   = 0.15
)

func patch(x0, y0, x1, y1 int, m terrain.Material) scenes.Patch {
	return scenes.Patch{X0: x0, Y0: y0, X1: x1, Y1: y1, Material: m}
}

func patchwork(o *crater.Options, width, height int, patches ...scenes.Patch) *crater.Space {
	return crater.NewSpace(scenes.Patchwork(width, height, patches...), o)
}

func amountIn(s *crater.Space, r image.Rectangle, m terrain.Material) int {
	return s.Map().Mask(r, terrain.Only(m)).Count()
}

// depthAt counts a liquid in a column.
func depthAt(s *crater.Space, x int, m terrain.Material) int {
	return amountIn(s, image.Rect(x, 0, x+1, s.Map().Bounds().Dy()), m)
}

// unevenness returns how far apart the highest and the lowest surfaces of a liquid are, over some ranges of columns.
func unevenness(s *crater.Space, m terrain.Material, ranges ...[2]int) int {
	high, low := math.MaxInt, 0
	for _, r := range ranges {
		for x := r[0]; x < r[1]; x++ {
			top := s.Map().Mask(image.Rect(x, 0, x+1, s.Map().Bounds().Dy()), terrain.Only(m)).Extent().Min.Y
			high, low = min(high, top), max(low, top)
		}
	}
	return low - high
}

// rest films a space until it is at rest, and checks that it then costs nothing and stays as it is.
func rest(t *testing.T, s *crater.Space, name string, every, limit int) int {
	t.Helper()
	each, done := filming(t, s, name, every)
	steps := runToRest(t, s, limit, each)
	done()
	hash, revision := s.Hash(), s.Map().Revision()
	if allocations := testing.AllocsPerRun(3, s.Step); allocations != 0 || s.Hash() != hash || s.Map().Revision() != revision {
		t.Errorf("%s: at rest a step allocates %v times, or changes something", name, allocations)
	}
	// A fork looks at all of the map again.
	if fork := s.Snapshot().Space(); !t.Failed() {
		if fork.Step(); fork.Hash() != hash {
			t.Errorf("%s: a fork of it is not at rest", name)
		}
	}
	return steps
}

func TestJoinedVesselsLevel(t *testing.T) {
	skipIfShort(t)
	for _, pipe := range []int{1, 3, 10} {
		for _, width := range []int{4, 30} {
			s := patchwork(falling(), 160, 160, patch(0, 0, 160, 160, rock), patch(10, 0, 40, 150, 0), patch(80, 0, 80+width, 150, 0), patch(10, 150-pipe, 80, 150, 0), patch(10, 20, 40, 150, water))
			steps := rest(t, s, "vessels", 15, 4000)
			if apart := unevenness(s, water, [2]int{10, 40}, [2]int{80, 80 + width}); apart > 1 {
				t.Errorf("through a pipe of %d into a vessel of %d, the levels are %d apart after %d steps", pipe, width, apart, steps)
			}
		}
	}
}

func TestAJetReachesTorricellisDistance(t *testing.T) {
	const hole, drop = 230, 40 // the y of its middle, and how far under that the jet is measured
	for _, head := range []int{25, 100, 200} {
		for _, side := range []int{1, -1} {
			flip := func(x0, x1 int) (int, int) { return 400 + min(side*x0, side*x1), 400 + max(side*x0, side*x1) }
			wall0, wall1 := flip(0, 8)
			lake0, lake1 := flip(-400, 0)
			s := patchwork(falling(), 800, 330, patch(wall0, 0, wall1, 330, rock), patch(lake0, hole-head, lake1, 330, water), patch(wall0, hole-2, wall1, hole+2, 0))
			run(s, 70)
			reach, drops := 0.0, 0.0
			for p := range s.Particles() {
				if math.Abs(p.Position.Y-hole-drop) < 2 && p.Velocity.Y > 2.8 {
					reach, drops = reach+math.Abs(p.Position.X-400)-8, drops+1
				}
			}
			ratio := reach / drops / (2 * math.Sqrt((hole-surfaceAt(s, 400-side*200))*drop))
			if t.Logf("under a head of %d: %.2f", head, ratio); !(ratio >= 0.9 && ratio <= 1.05) {
				t.Errorf("under a head of %d, a jet to side %d reaches %.2f of the theory", head, side, ratio)
			}
		}
	}
}

func TestAPipesFlowFollowsItsWidth(t *testing.T) {
	for _, pipe := range []int{2, 4, 8, 16, 32} {
		s := patchwork(falling(), 420, 140, patch(0, 20, 200, 140, water), patch(200, 100, 420, 140, water), patch(200, 0, 220, 140-pipe, rock))
		steps := 0
		for ; depthAt(s, 100, water) > 100; steps++ {
			s.Step()
		}
		// The difference of the levels falls from 80 to 40, and twice as fast as one of them.
		theory := 200 * (math.Sqrt(80) - math.Sqrt(40)) / (float64(pipe) * math.Sqrt(2*gravity))
		if t.Logf("a pipe of %d: %d steps, and %.0f in theory", pipe, steps, theory); math.Abs(float64(steps)/theory-1) > 0.3 {
			t.Errorf("a pipe of %d takes %d steps, and should take %.0f", pipe, steps, theory)
		}
	}
}

func TestAHoleInAFloorDrainsByTorricellisLaw(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	for _, hole := range []int{2, 5, 12} {
		s := patchwork(falling(), 300, 300, patch(0, 100, 300, 110, rock), patch(150, 100, 150+hole, 110, 0), patch(0, 20, 300, 100, water))
		steps := 0
		for ; amountIn(s, image.Rect(0, 0, 300, 100), water) > 300*40; steps++ {
			s.Step()
		}
		theory := 2 * 300 * (math.Sqrt(80) - math.Sqrt(40)) / (float64(hole) * math.Sqrt(2*gravity))
		if t.Logf("a hole of %d: %d steps, and %.0f in theory", hole, steps, theory); math.Abs(float64(steps)/theory-1) > 0.3 {
			t.Errorf("a hole of %d takes %d steps, and should take %.0f", hole, steps, theory)
		}
	}
}

func TestADamBreakIsRitters(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	for _, depth := range []int{25, 50, 100, 200} {
		for _, side := range []int{1, -1} {
			s := patchwork(falling(), 1400, 220, patch(min(700, 700-side*700), 220-depth, max(700, 700-side*700), 220, water))
			front := func() float64 {
				r := s.Map().Mask(s.Map().Bounds(), terrain.Only(water)).Extent()
				return float64(r.Dx())
			}
			run(s, 20)
			early := front()
			run(s, 40)
			speed, atDam := (front()-early)/40/math.Sqrt(gravity*float64(depth)), float64(depthAt(s, 699, water)+depthAt(s, 700, water))/float64(2*depth)
			if t.Logf("%d deep: %.2f √(gh), and %.3f h", depth, speed, atDam); speed < 1.4 || speed > 2 || math.Abs(atDam-0.44) > 0.03 {
				t.Errorf("a lake %d deep runs to side %d at %.2f √(gh), and is %.3f h deep at the dam", depth, side, speed, atDam)
			}
		}
	}
}

// meanY returns that of a material, in the map and in flight.
func meanY(s *crater.Space, m terrain.Material) float64 {
	sum, count := 0.0, 0.0
	for p := range s.Map().Mask(s.Map().Bounds(), terrain.Only(m)).Points() {
		sum, count = sum+float64(p.Y)+0.5, count+1
	}
	for p := range s.Particles() {
		if p.Material == m {
			sum, count = sum+p.Position.Y, count+1
		}
	}
	return sum / count
}

func TestWaterAndSandFallAsAStoneDoes(t *testing.T) {
	for _, m := range []terrain.Material{water, sand} {
		for _, side := range []int{1, 3, 20, 70} {
			s := patchwork(falling(), 200, 500, patch(20, 10, 20+side, 10+side, m))
			start := meanY(s, m)
			stone := add(t, s, crater.Body{Piece: crateOf(rock), Position: vec(150, start)})
			run(s, 70)
			if fallen, want := meanY(s, m)-start, bodyOf(t, s, stone).Position.Y-start; math.Abs(fallen/want-1) > 0.04 {
				t.Errorf("a square of material %d, %d on a side, has fallen by %.0f, and a stone by %.0f", m, side, fallen, want)
			}
		}
	}
}

func TestAWaveTravelsAndDies(t *testing.T) {
	const depth = 40
	s := patchwork(falling(), 900, 100, patch(0, 100-depth, 900, 100, water), patch(0, 90-depth, 40, 100, water))
	run(s, 200)
	ahead := s.Map().Mask(s.Map().Bounds(), terrain.Only(water))
	ahead = s.Map().Mask(image.Rect(0, 0, 900, ahead.Extent().Min.Y+1), terrain.Only(water))
	crest := 0.0
	for p := range ahead.Points() {
		crest += float64(p.X) / float64(ahead.Count())
	}
	if speed := crest / 200 / math.Sqrt(gravity*depth); math.Abs(speed-1) > 0.15 {
		t.Errorf("the wave runs at %.2f √(gh)", speed)
	}
	if rest(t, s, "wave", 30, 1500); unevenness(s, water, [2]int{0, 900}) > 1 {
		t.Error("it does not end level")
	}
}

func liquids() *crater.Options {
	o := scenes.ShoreOptions()
	o.Matter[oil], o.Matter[water], o.Matter[lava] = crater.Matter{Density: 0.8}, crater.Matter{Density: 1}, crater.Matter{Density: 2.5, Viscosity: 20}
	return o
}

func TestLiquidsLieByDensity(t *testing.T) {
	for name, patches := range map[string][]scenes.Patch{
		"upside-down":  {patch(0, 70, 120, 100, oil), patch(0, 40, 120, 70, water)},
		"side-by-side": {patch(0, 40, 60, 100, oil), patch(60, 40, 120, 100, water)},
		"poured":       {patch(0, 70, 120, 100, oil), patch(20, 0, 80, 60, water)},
	} {
		s := patchwork(liquids(), 120, 100, patches...)
		rest(t, s, name, 10, 3000)
		if over, under := amountIn(s, image.Rect(0, 39, 120, 71), oil), amountIn(s, image.Rect(0, 69, 120, 100), water); over != 3600 || under != 3600 {
			t.Errorf("%s: of 3,600 each, %d of oil lie on top and %d of water below", name, over, under)
		}
	}
}

// Lava lies in a pit under one mouth of the passage, and water under the other.
func TestWhatLiesOnThePassagesFloorDoesNotTiltTheOilOverIt(t *testing.T) {
	o := liquids()
	o.Matter[lava] = crater.Matter{Density: 2.5}
	s := patchwork(o, 100, 100, patch(0, 30, 100, 100, oil), patch(0, 90, 48, 100, water), patch(52, 90, 100, 100, lava), patch(48, 85, 52, 100, rock), patch(30, 0, 70, 70, rock))
	rest(t, s, "passage", 30, 3000)
	if left, right := depthAt(s, 15, oil), depthAt(s, 85, oil); left != 60 || right != 60 {
		t.Errorf("the oil is %d deep on the left, and %d on the right", left, right)
	}
}

func TestOilStandsHigherThanWaterAndStaysInItsArm(t *testing.T) {
	s := patchwork(liquids(), 100, 160, patch(0, 100, 100, 160, water), patch(0, 50, 30, 100, oil), patch(30, 0, 70, 150, rock))
	rest(t, s, "arms", 20, 3000)
	// 50 rows of oil weigh as much as 40 of water.
	if step := depthAt(s, 85, water) - depthAt(s, 15, water); math.Abs(float64(step-40)) > 2 || amountIn(s, image.Rect(0, 0, 30, 160), oil) < 1485 {
		t.Errorf("the water is %d rows higher in one arm, and %d of oil are in the other", step, amountIn(s, image.Rect(0, 0, 30, 160), oil))
	}
}

func TestLavaCreepsAsHuppertFound(t *testing.T) {
	skipIfShort(t)
	const area, viscosity = 40 * 40, 20
	s := patchwork(liquids(), 500, 60, patch(0, 20, 40, 60, lava))
	for _, steps := range []int{200, 800} {
		run(s, steps)
		// Huppert (1982), for a fixed volume on a plane.
		elapsed := map[int]float64{200: 200, 800: 1000}[steps]
		theory := 1.411 * math.Pow(gravity*area*area*area*elapsed/(3*viscosity), 0.2)
		if front := float64(s.Map().Mask(s.Map().Bounds(), terrain.Only(lava)).Extent().Max.X); math.Abs(front/theory-1) > 0.2 {
			t.Errorf("after %v steps the front is at %v, and in theory at %.0f", elapsed, front, theory)
		}
	}
	rest(t, s, "lava", 200, 30000)
}

func TestAPocketThatIsOpenedFromBelowPours(t *testing.T) {
	skipIfShort(t)
	for _, radius := range []int{8, 20, 30} {
		s := crater.NewSpace(scenes.Shore(240, 300, terrain.Edges{}, func(p image.Point) terrain.Material {
			switch {
			case middle(p).Sub(vec(120, 60)).Len() < 50:
				return water
			case p.Y < 120 || p.X < 5 || p.X >= 235:
				return terrain.Ground
			}
			return terrain.Air
		}), falling())
		blast(t, s, terrain.Blast{Center: image.Pt(120, 114), Radius: radius}, 0)
		run(s, 25)
		if dip := unevenness(s, water, [2]int{105, 135}); s.ParticleCount() < 100 || dip > 10 {
			t.Errorf("through a crater of radius %d, %d drops pour, and the surface dips by %d", radius, s.ParticleCount(), dip)
		}
		if rest(t, s, "pocket", 8, 4000); amountIn(s, image.Rect(0, 0, 240, 120), water) > 10 {
			t.Errorf("%d pixels are left in it", amountIn(s, image.Rect(0, 0, 240, 120), water))
		}
	}
}

// randomCave has up to three liquids and sand in its upper half.
func randomCave(random *rand.Rand, kinds int, open terrain.Edges) *terrain.Map {
	a, b, threshold, rough := 9*random.Float64(), 9*random.Float64(), 0.8*random.Float64()-0.3, 0.3*float64(random.IntN(2))
	return scenes.Lagoon(200, 130, open, func(p image.Point) terrain.Material {
		x, y := float64(p.X), float64(p.Y)
		switch {
		case math.Sin(x*0.06+a+2*math.Sin(y*0.07))+math.Sin(y*0.1+b+2*math.Sin(x*0.05))+0.3*math.Sin(x*0.3+y*0.23)+rough*random.Float64() > threshold:
			return []terrain.Material{rock, terrain.Ground}[min(p.Y%40, p.X%50, 1)]
		case p.Y < 60:
			return []terrain.Material{water, oil, sand, lava}[p.X/25%kinds]
		}
		return terrain.Air
	})
}

func TestBlastedCavesKeepTheirWaterAndComeToRest(t *testing.T) {
	// Seed 42 has a beach on an arm that stands lower than the other. In 63 sand shuts a drop in.
	seeds := andMore(3, 42, 63)
	if breadth.Full() {
		seeds = append(seeds, 40, 41, 43)
		// Each has had a fountain: over lava, over a lip, in a passage that forks, or round a loop of layers.
		seeds = append(seeds, 159, 338, 447, 481, 1194, 1689, 2479)
	}
	for _, seed := range seeds {
		random := rand.New(rand.NewPCG(seed, 23))
		o := liquids()
		o.Matter[lava] = crater.Matter{Density: 2.5, Viscosity: 2}
		s := crater.NewSpace(randomCave(random, []int{1, 1, 2, 4}[seed%4], terrain.Edges{}), o)
		before := census(s)
		for step := range 300 {
			if step%30 == 0 {
				// Without bodies, unless the seed is odd.
				hole := terrain.Blast{Center: image.Pt(20+random.IntN(160), 20+random.IntN(90)), Radius: 14}
				for _, id := range blast(t, s, hole, 0).Made {
					if seed%2 == 0 {
						s.Remove(id)
					}
				}
			}
			s.Step()
		}
		steps := rest(t, s, "cave", 40, 20000)
		if after := census(s); steps == 20000 || after[water] != before[water] || after[oil] != before[oil] || after[lava] != before[lava] {
			t.Errorf("seed %d: %v became %v in %d steps", seed, before, after, steps)
		}
	}
}

func TestLiquidLeavesByOpenEdgesAndIsReported(t *testing.T) {
	for _, open := range []terrain.Edges{{Left: true}, {Right: true}, {Bottom: true}} {
		s := crater.NewSpace(scenes.Shore(128, 100, open, func(p image.Point) terrain.Material {
			return []terrain.Material{terrain.Air, water}[min(p.Y/40, 1)]
		}), falling())
		if rest(t, s, "edges", 10, 4000); census(s)[water] > 0 {
			t.Errorf("with %+v open, %d pixels stay", open, census(s)[water])
		}
	}
}

func TestAJetIsDrawnAsAStream(t *testing.T) {
	s := patchwork(falling(), 400, 200, patch(100, 0, 108, 200, rock), patch(0, 10, 100, 200, water), patch(100, 100, 108, 104, 0))
	run(s, 40)
	frame := image.NewRGBA(s.Map().Bounds())
	s.Draw(frame)
	for x := 110; x < 240; x++ {
		wet := 0
		for y := 95; y < 180; y++ {
			wet += int(min(frame.RGBAAt(x, y).A, 1))
		}
		if wet < 2 {
			t.Fatalf("column %d has %d pixels of the jet", x, wet)
		}
	}
}

func TestLiquidHasTheSameFutureInAForkALoadAndARollback(t *testing.T) {
	t.Parallel()
	for seed := range cases(2) {
		random := rand.New(rand.NewPCG(seed, 29))
		s := crater.NewSpace(randomCave(random, 1+int(seed%4), terrain.Edges{Right: seed%2 == 1}), liquids())
		for i := range 5 {
			add(t, s, crater.Body{Piece: madeOf(assortedPiece(random), wood), Position: vec(float64(20+40*i), -20), Rotation: collide.NewRotation(random.Float64())})
		}
		for range 4 {
			hole := terrain.Blast{Center: image.Pt(20+random.IntN(160), 20+random.IntN(90)), Radius: 12}
			scenes.Must(s.Map().Blast(hole))
			from, steps := s.Snapshot(), 1+random.IntN(120)
			fork, loaded := from.Space(), scenes.Must(crater.Load(bytes.NewReader(saved(t, s, nil)), nil))
			run(s, 1+random.IntN(5))
			if err := s.Restore(from); err != nil {
				t.Fatal(err)
			}
			for _, each := range []*crater.Space{s, fork, loaded} {
				run(each, steps)
			}
			if s.Hash() != fork.Hash() || s.Hash() != loaded.Hash() {
				t.Fatalf("seed %d: the hash is %x, that of the fork %x and that of the save %x", seed, s.Hash(), fork.Hash(), loaded.Hash())
			}
		}
	}
}
