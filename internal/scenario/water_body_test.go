package scenario

import (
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

// heldBy counts a loose material within the rectangle of a body's piece.
func heldBy(s *crater.Space, b crater.Body, m terrain.Material) (n int) {
	for p := range s.Map().Mask(b.Bounds().Rect(), terrain.Only(m)).Points() {
		if b.ToPiece(middle(p)).Pixel().In(b.Piece.Mask.Bounds().Inset(1)) {
			n++
		}
	}
	return n
}

func casket(side, wall int, m terrain.Material) *terrain.Piece {
	return madeOf(scenes.Piece(side, side, func(x, y int) bool { return min(x, y, side-1-x, side-1-y) < wall }), m)
}

func TestAFloodKnocksALooseWallOver(t *testing.T) {
	skipIfShort(t)
	for _, depth := range []int{10, 70} {
		s := patchwork(scenes.ShoreOptions(), 400, 120, patch(0, 110, 400, 120, rock), patch(0, 110-depth, 100, 110, water))
		wall := add(t, s, crater.Body{Piece: madeOf(scenes.Block(12, 60), terrain.Ground), Position: vec(160, 80)})
		rest(t, s, "wall", 12, 4000)
		if upright := bodyOf(t, s, wall).Rotation.Axes()[0].X > 0.99; upright != (depth == 10) {
			t.Errorf("after a flood %d deep the wall is %+v", depth, bodyOf(t, s, wall))
		}
	}
}

func TestAChimneyOfBricksHoldsNoLakeBack(t *testing.T) {
	skipIfShort(t)
	s := patchwork(scenes.ShoreOptions(), 300, 120, patch(0, 110, 300, 120, rock), patch(0, 70, 100, 110, water))
	for i := range 18 {
		add(t, s, crater.Body{Piece: madeOf(scenes.Block(16, 10), iron), Position: vec(float64(108+16*(i%3)), float64(105-10*(i/3)))})
	}
	if rest(t, s, "chimney", 40, 6000); math.Abs(surfaceAt(s, 5)-surfaceAt(s, 295)) > 3 {
		t.Errorf("the levels are %v and %v", surfaceAt(s, 5), surfaceAt(s, 295))
	}
}

func TestWaterSeepsUnderALeaningSlab(t *testing.T) {
	s := patchwork(scenes.ShoreOptions(), 200, 200, patch(0, 190, 200, 200, rock), patch(0, 0, 20, 190, rock))
	slab := add(t, s, crater.Body{Piece: madeOf(scenes.Block(8, 80), iron), Position: vec(41, 152), Rotation: collide.NewRotation(-0.45)})
	runToRest(t, s, 500, nil)
	fill(s, image.Rect(80, 0, 200, 190), water)
	rest(t, s, "slab", 30, 4000)
	if air := 180*90 - amountIn(s, image.Rect(20, 100, 200, 190), water) - bodyOf(t, s, slab).Piece.Area; air > 10 {
		t.Errorf("%d pixels of air stay under water", air)
	}
}

func TestAStreamTurnsAPaddleWheel(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	for _, side := range []int{1, -1} {
		s := crater.NewSpace(scenes.Shore(300, 120, terrain.Edges{Left: side < 0, Right: side > 0}, func(p image.Point) terrain.Material {
			return []terrain.Material{terrain.Air, rock}[p.Y/110]
		}), scenes.ShoreOptions())
		paddles := madeOf(scenes.Piece(61, 61, func(x, y int) bool {
			dx, dy := math.Abs(float64(x-30)), math.Abs(float64(y-30))
			return math.Hypot(dx, dy) <= 30 && (min(dx, dy) <= 1 || math.Abs(dx-dy) <= 2)
		}), wood)
		wheel := add(t, s, crater.Body{Piece: paddles, Position: vec(150, 74)})
		scenes.Must(s.Join(crater.Joint{Kind: crater.Hinge, B: wheel, AtA: vec(150, 74), AtB: vec(150, 74)}))
		each, done := filming(t, s, "wheel", 50)
		turned := 0.0
		for step := range 800 {
			fill(s, image.Rect(145-side*145, 85, 155-side*145, 110), water)
			each(step)
			s.Step()
			turned += bodyOf(t, s, wheel).Spin
		}
		// Its lower paddles go with the stream.
		if done(); turned*float64(-side) < 2*math.Pi {
			t.Errorf("a stream to side %d has turned it by %.1f", side, turned)
		}
	}
}

func TestAFallingSlabMakesAWave(t *testing.T) {
	s := patchwork(scenes.ShoreOptions(), 600, 210, patch(0, 140, 600, 200, water), patch(0, 200, 600, 210, rock))
	add(t, s, crater.Body{Piece: madeOf(scenes.Block(80, 20), iron), Position: vec(100, 40)})
	each, done := filming(t, s, "splash", 10)
	highest, when := 140.0, 0
	runToRest(t, s, 3000, func(step int) {
		if each(step); surfaceAt(s, 450) < highest && step < 200 {
			highest, when = surfaceAt(s, 450), step
		}
	})
	// It lands at step 35, and a wave runs at 3 pixels a step.
	if done(); highest > 136 || highest > surfaceAt(s, 450)-2 || when < 100 {
		t.Errorf("the crest passed at step %d at %v, and the lake ends at %v", when, highest, surfaceAt(s, 450))
	}
}

func TestFiftyCratesOnABurstLakeComeToRest(t *testing.T) {
	breadth.OnlyFull(t)
	skipIfShort(t)
	s := patchwork(scenes.ShoreOptions(), 800, 160, patch(0, 70, 450, 160, water))
	for i := range 50 {
		add(t, s, crater.Body{Piece: crateOf(wood), Position: vec(float64(10+i%25*17), float64(62-i/25*17))})
	}
	t.Log(rest(t, s, "fifty", 60, 6000), "steps")
}

func TestASealedBodyKeepsItsContentsAtAnySpeed(t *testing.T) {
	for seed := range cases(6) {
		random, m := rand.New(rand.NewPCG(seed, 31)), []terrain.Material{water, sand}[seed%2]
		s := patchwork(scenes.ShoreOptions(), 300, 300, patch(0, 0, 300, 4, rock), patch(0, 0, 4, 300, rock), patch(296, 0, 300, 300, rock), patch(0, 290, 300, 300, rock))
		wall := 1 + random.IntN(4)
		id := add(t, s, crater.Body{Piece: casket(40, wall, iron), Position: vec(150, 270)})
		fill(s, image.Rect(130+wall, 250+wall+[]int{0, 10, 25}[seed/2%3], 170-wall, 290-wall), m)
		run(s, 5)
		want := census(s)[m]
		if err := s.SetVelocity(id, vec(40*random.Float64()-20, -20*random.Float64()), 0.4*random.Float64()-0.2); err != nil {
			t.Fatal(err)
		}
		each, done := filming(t, s, "casket", 4)
		for step := range 300 {
			each(step)
			s.Step()
		}
		if done(); heldBy(s, bodyOf(t, s, id), m) != want {
			t.Errorf("seed %d: %d of %d pixels are still in it", seed, heldBy(s, bodyOf(t, s, id), m), want)
		}
	}
}

func TestASealedBodyStaysDryUnderWater(t *testing.T) {
	for seed := range cases(4) {
		random, s := rand.New(rand.NewPCG(seed, 37)), lake(scenes.ShoreOptions())
		id := add(t, s, crater.Body{
			Piece: casket(30, 1+random.IntN(4), iron), Position: vec(150, 50), Rotation: collide.NewRotation(random.Float64()),
			Velocity: vec(4*random.Float64()-2, 15*random.Float64()), Spin: 0.3 * random.Float64(),
		})
		if rest(t, s, "dry", 5, 3000); heldBy(s, bodyOf(t, s, id), water) > 0 {
			t.Errorf("seed %d: %d pixels have got in", seed, heldBy(s, bodyOf(t, s, id), water))
		}
	}
}

func TestABucketTakesItsContentsAlongUntilItIsTipped(t *testing.T) {
	bucket := madeOf(scenes.Piece(44, 44, func(x, y int) bool { return x < 2 || x >= 42 || y >= 42 }), wood)
	for _, m := range []terrain.Material{water, sand} {
		for _, velocity := range []collide.Vec{vec(0.3, -0.5), vec(7, 0), vec(-3, -9), vec(0, 6)} {
			s := patchwork(scenes.ShoreOptions(), 400, 500)
			id := add(t, s, crater.Body{Piece: bucket, Position: vec(150, 250), Kinematic: true})
			corner := bodyOf(t, s, id).ToMap(vec(0, 0)).Add(vec(0.5, 0.5)).Pixel()
			fill(s, image.Rect(2, 22, 42, 42).Add(corner), m)
			_ = s.SetVelocity(id, velocity, 0)
			if run(s, 20); heldBy(s, bodyOf(t, s, id), m) != 800 {
				t.Errorf("at %v it has %d of 800 pixels of material %d", velocity, heldBy(s, bodyOf(t, s, id), m), m)
			}
			if velocity.X != 7 {
				continue
			}
			_ = s.SetVelocity(id, vec(0, 0), math.Pi/100)
			each, done := filming(t, s, "tipping", 10)
			runToRest(t, s, 3000, func(step int) {
				if each(step); step == 100 {
					_ = s.SetVelocity(id, vec(0, 0), 0)
				}
			})
			if done(); heldBy(s, bodyOf(t, s, id), m) > 0 {
				t.Errorf("upside down it has %d pixels of material %d", heldBy(s, bodyOf(t, s, id), m), m)
			}
		}
	}
}

func TestAThinPistonPushesWaterAhead(t *testing.T) {
	for _, speed := range []float64{0.5, 3, 9} {
		s := patchwork(scenes.ShoreOptions(), 600, 200, patch(20, 180, 600, 200, water))
		add(t, s, crater.Body{Piece: madeOf(scenes.Block(2, 300), iron), Position: vec(10, 100), Velocity: vec(speed, 0), Kinematic: true})
		steps := int(200 / speed)
		run(s, steps)
		// Only the seam at the floor lets any through.
		if behind := amountIn(s, image.Rect(0, 0, 200, 200), water); behind > 2*steps {
			t.Errorf("at %v, %d pixels are behind it after %d steps", speed, behind, steps)
		}
	}
}

func TestSandFallsWithTheRoofThatItLiesIn(t *testing.T) {
	s := patchwork(scenes.ShoreOptions(), 200, 400, patch(0, 390, 200, 400, rock), patch(90, 0, 110, 10, rock), patch(95, 10, 105, 20, terrain.Ground),
		patch(40, 20, 160, 70, terrain.Ground), patch(60, 35, 90, 55, sand), patch(120, 20, 150, 40, sand))
	roof := blast(t, s, terrain.Blast{Center: image.Pt(100, 14), Radius: 7}, 0).Made[0]
	run(s, 50)
	if b := bodyOf(t, s, roof); heldBy(s, b, sand) < 1160 || math.Abs(b.Velocity.Y-50*gravity) > 0.1 {
		t.Errorf("it falls at %v, with %d of 1,200 grains", b.Velocity, heldBy(s, b, sand))
	}
}

func TestPowderAndLiquidWeighOnWhatBearsThem(t *testing.T) {
	tray := madeOf(scenes.Piece(44, 12, func(x, y int) bool { return x < 2 || x >= 42 || y >= 10 }), wood)
	for name, c := range map[string]struct {
		piece   *terrain.Piece
		m       terrain.Material
		density float64
	}{"a heap on a plank": {madeOf(scenes.Block(64, 4), wood), sand, 1.6}, "sand in a tray": {tray, sand, 1.6}, "water in a tray": {tray, water, 1}} {
		s := patchwork(scenes.ShoreOptions(), 200, 200)
		id := add(t, s, crater.Body{Piece: c.piece, Position: vec(100, 100)})
		scale := scenes.Must(s.Join(crater.Joint{Kind: crater.Weld, B: id, AtA: vec(100, 100), AtB: vec(100, 100)}))
		runToRest(t, s, 100, nil)
		fill(s, image.Rect(94, 60, 106, 80), c.m)
		rest(t, s, "scale", 8, 1000)
		kept := amountIn(s, image.Rect(0, 0, 200, 110), c.m)
		want := gravity * (bodyOf(t, s, id).Mass + c.density*float64(kept))
		if got := jointOf(t, s, scale).Force.Len(); kept < 150 || math.Abs(got/want-1) > 0.05 {
			t.Errorf("%s of %d pixels weighs %v, and should weigh %v", name, kept, got, want)
		}
	}
}

func TestAFloodCarriesWalkersOffAndAPuddleDoesNot(t *testing.T) {
	for _, buoyancy := range []float64{0, 1.25} {
		for _, depth := range []int{3, 60} {
			y := newYard(t, scenes.Patchwork(600, 120, patch(0, 110, 600, 120, rock), patch(0, 110-depth, 150, 110, water)), scenes.ShoreOptions())
			k := hero(200, 110)
			k.Buoyancy = buoyancy
			id := y.enter(k, 0)
			y.play(120)
			if carried := y.walker(id).Body.Min.X - k.Body.Min.X; depth == 3 && carried != 0 || depth == 60 && carried < 40 {
				t.Errorf("a flood %d deep has carried a walker of buoyancy %v by %d", depth, buoyancy, carried)
			}
		}
	}
}

// A new fork looks at all of its liquid, and the original only at what has changed. A
// crowd in another lake makes the plug drift, which joins the water over it to that under it.
func TestAForkAgreesWhenAStillBodyStartsToDrift(t *testing.T) {
	for width := 2; width <= 6; width++ {
		o := liquids()
		o.NoSleep = true
		s := patchwork(o, 500, 100, patch(0, 0, 500, 100, rock), patch(20, 10, 20+width, 90, water), patch(18, 50, 22+width, 54, terrain.Air), patch(130, 10, 495, 95, water))
		add(t, s, crater.Body{Piece: madeOf(scenes.Block(width+4, 4), iron), Position: vec(20+float64(width)/2, 52)})
		run(s, 100)
		for i := range 70 {
			add(t, s, crater.Body{Piece: madeOf(scenes.Block(4, 4), iron), Position: vec(float64(140+5*i), 30)})
		}
		for step := range 5 {
			fork := s.Snapshot().Space()
			s.Step()
			if fork.Step(); fork.Hash() != s.Hash() {
				t.Errorf("a shaft of %d: a fork differs in step %d", width, step)
			}
		}
	}
}

func TestACrowdInALakeLosesNothingAndHasNoWaterInIt(t *testing.T) {
	breadth.OnlyFull(t)
	skipIfShort(t)
	s, random := patchwork(liquids(), 400, 300, patch(0, 290, 400, 300, rock), patch(0, 130, 400, 290, water), patch(0, 126, 400, 130, oil)), rand.New(rand.NewPCG(1, 41))
	for i := range 100 {
		piece := madeOf(scenes.Block(10, 10), []terrain.Material{wood, iron, iron}[i%3])
		add(t, s, crater.Body{Piece: piece, Position: vec(float64(40+i%20*16), float64(110-i/20*16)), Rotation: collide.NewRotation(random.Float64())})
	}
	before := census(s)
	run(s, 60)
	fork := s.Snapshot().Space()
	run(s, 60)
	if run(fork, 60); fork.Hash() != s.Hash() {
		t.Error("a fork differs")
	}
	if rest(t, s, "crowd", 30, 4000); census(s)[water] != before[water] || census(s)[oil] != before[oil] {
		t.Errorf("%v became %v", before, census(s))
	}
}
