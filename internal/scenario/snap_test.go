package scenario

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// timberOf returns options in which only timber has a strength, and nothing a toughness.
func timberOf(strength float64) *crater.Options {
	return fallingWith(map[terrain.Material]crater.Matter{scenes.Timber: {Density: 1, Strength: strength}, scenes.Steel: {Density: 8}})
}

var piers = []image.Rectangle{image.Rect(100, 200, 120, worksFloor), image.Rect(280, 200, 300, worksFloor)}

// Each case has the greatest stress that beam theory gives it, and where that is.
func TestABodySnapsAtItsStrength(t *testing.T) {
	const g, span = 0.15, 160.0
	bridge := func(s *crater.Space, thickness int) {
		throw(t, s, scenes.Block(span+4, thickness), scenes.Timber, vec(200, 200-float64(thickness)/2), collide.Vec{})
	}
	bending := func(moment, thickness float64) float64 { return 6 * moment / (thickness * thickness) }
	ownWeight := func(thickness float64) float64 { return g * thickness * span * span / 8 }
	for _, c := range []struct {
		name   string
		stress float64
		at     collide.Vec
		within float64
		build  func(*crater.Space)
	}{
		{"a span of 2", bending(ownWeight(2), 2), vec(200, 199), 12, func(s *crater.Space) { bridge(s, 2) }},
		{"a span of 24", bending(ownWeight(24), 24), vec(200, 188), 12, func(s *crater.Space) { bridge(s, 24) }},
		{"a crate on a span", bending(ownWeight(6)+g*8*100*(span-10)/4, 6), vec(200, 197), 8, func(s *crater.Space) {
			bridge(s, 6)
			throw(t, s, scenes.Block(10, 10), scenes.Steel, vec(200, 189), collide.Vec{})
		}},
		{"a crate on a span that lies well on its piers", bending(ownWeight(6)+g*8*400*(span-20)/4, 6), vec(200, 197), 13, func(s *crater.Space) {
			throw(t, s, scenes.Block(span+30, 6), scenes.Timber, vec(200, 197), collide.Vec{})
			throw(t, s, scenes.Block(20, 20), scenes.Steel, vec(200, 184), collide.Vec{})
		}},
		{"a walker on a span", bending(ownWeight(3)+g*1000*(span-8)/4, 3), vec(200, 198), 8, func(s *crater.Space) {
			bridge(s, 3)
			heavy := hero(196, 197)
			heavy.Mass = 1000
			scenes.Must(s.AddWalker(heavy))
		}},
		{"a welded cantilever", bending(g*8*116*116/2, 8), vec(144, 100), 3, func(s *crater.Space) {
			beam := throw(t, s, scenes.Block(120, 8), scenes.Timber, vec(200, 100), collide.Vec{})
			join(t, s, crater.Joint{Kind: crater.Weld, B: beam, AtA: vec(141, 100), AtB: vec(141, 100)})
		}},
		{"a cantilever that is joined as A", bending(g*8*116*116/2, 8), vec(144, 100), 3, func(s *crater.Space) {
			beam := throw(t, s, scenes.Block(120, 8), scenes.Timber, vec(200, 100), collide.Vec{})
			join(t, s, crater.Joint{Kind: crater.Weld, A: beam, AtA: vec(141, 100), AtB: vec(141, 100)})
		}},
		{"a cantilever whose pixels lie on a slant", bending(g*8.5*114*114/2, 8.5), vec(146, 100), 6, func(s *crater.Space) {
			slant := scenes.Piece(92, 92, func(x, y int) bool { return x-y >= -6 && x-y < 6 && x+y >= 6 && x+y < 176 })
			beam := add(t, s, crater.Body{Piece: madeOf(slant, scenes.Timber), Position: vec(200, 100), Rotation: collide.NewRotation(-math.Pi / 4)})
			join(t, s, crater.Joint{Kind: crater.Weld, B: beam, AtA: vec(141, 100), AtB: vec(141, 100)})
		}},
		{"a weight on a rod", g * (8*900 + 4*56) / 4, vec(200, 54), 3, func(s *crater.Space) {
			rod := throw(t, s, scenes.Block(4, 60), scenes.Timber, vec(200, 80), collide.Vec{})
			weight := throw(t, s, scenes.Block(30, 30), scenes.Steel, vec(200, 125), collide.Vec{})
			join(t, s, crater.Joint{Kind: crater.Hinge, B: rod, AtA: vec(200, 51), AtB: vec(200, 51)})
			join(t, s, crater.Joint{Kind: crater.Hinge, A: rod, B: weight, AtA: vec(200, 110), AtB: vec(200, 110)})
		}},
		{"a weight on a post", g * (8*900 + 4*56) / 4 / 4, vec(200, 166), 3, func(s *crater.Space) {
			post := throw(t, s, scenes.Block(4, 60), scenes.Timber, vec(200, 140), collide.Vec{})
			weight := throw(t, s, scenes.Block(30, 30), scenes.Steel, vec(200, 95), collide.Vec{})
			join(t, s, crater.Joint{Kind: crater.Hinge, B: post, AtA: vec(200, 169), AtB: vec(200, 169)})
			join(t, s, crater.Joint{Kind: crater.Hinge, A: post, B: weight, AtA: vec(200, 110), AtB: vec(200, 110)})
		}},
	} {
		for _, margin := range []float64{0.88, 1.12} {
			s := glassworks(timberOf(c.stress*margin), terrain.Ground, piers...)
			c.build(s)
			cracks := cracksIn(t, s, 40)
			if (len(cracks) > 0) != (margin < 1) || margin < 1 && (cracks[0].At.Sub(c.at).Len() > c.within || cracks[0].Material != scenes.Timber || cracks[0].Energy <= 0) {
				t.Errorf("%s, with %g of the strength that it needs: the cracks are %+v", c.name, margin, cracks)
			}
		}
	}
}

func TestFrictionIsALoad(t *testing.T) {
	const wind, height = 0.05, 60.0
	stress := 6*(wind*3*height*height/2)/(3*3) - 0.15*height
	for _, margin := range []float64{0.88, 1.12} {
		o := timberOf(stress * margin)
		o.Gravity.X = wind
		s := glassworks(o, 0)
		mast := madeOf(scenes.Piece(61, height+20, func(x, y int) bool { return y >= height || x >= 29 && x < 32 }), scenes.Timber)
		id := add(t, s, crater.Body{Piece: mast})
		b := bodyOf(t, s, id)
		b.Position = b.Center.Add(vec(170, worksFloor-height-20))
		setBody(t, s, id, b)
		if cracks := cracksIn(t, s, 40); (len(cracks) > 0) != (margin < 1) {
			t.Errorf("a mast with %g of the strength that it needs has the cracks %+v", margin, cracks)
		}
	}
}

func TestABridgeThatIsHeldAtBothEndsFallsWhenItSnaps(t *testing.T) {
	for thickness := 3; thickness <= 18; thickness += 5 {
		s, y := glassworks(timberOf(2000/float64(thickness)), 0), 100.0
		id := throw(t, s, scenes.Block(160, thickness), scenes.Timber, vec(200, y), collide.Vec{})
		for _, x := range []float64{122, 278} {
			join(t, s, crater.Joint{Kind: crater.Hinge, B: id, AtA: vec(x, y), AtB: vec(x, y)})
		}
		cracksIn(t, s, 45)
		lowest := 0.0
		for _, b := range s.Bodies() {
			lowest = max(lowest, b.Position.Y)
		}
		if lowest < y+20 || countJoints(s) != 2 {
			t.Errorf("thickness %d: its parts are down to %g, with %d joints", thickness, lowest, countJoints(s))
		}
	}
}

// The solver holds a flat face only at its ends, and a fall is far more than a weight for one step.
func TestWhatLiesFlatOrFallsGentlyDoesNotSnap(t *testing.T) {
	plank := func(s *crater.Space, thickness int, bottom float64) {
		throw(t, s, scenes.Block(300, thickness), scenes.Timber, vec(200, bottom-float64(thickness)/2), collide.Vec{})
	}
	for name, build := range map[string]func(*crater.Space){
		"on the floor": func(s *crater.Space) { plank(s, 3, worksFloor) },
		"dropped":      func(s *crater.Space) { plank(s, 3, worksFloor-30) },
		"under a crate": func(s *crater.Space) {
			plank(s, 3, worksFloor)
			throw(t, s, scenes.Block(20, 20), scenes.Steel, vec(180, worksFloor-20), collide.Vec{})
		},
		"in a stack": func(s *crater.Space) {
			for i := range 4 {
				plank(s, 3, float64(worksFloor-3*i))
			}
		},
		"on a slab": func(s *crater.Space) {
			throw(t, s, scenes.Block(320, 10), scenes.Steel, vec(200, worksFloor-5), collide.Vec{})
			plank(s, 2, worksFloor-10)
		},
		"over a crack": func(s *crater.Space) {
			scenes.Must(s.Map().Apply(erasing(image.Rect(190, worksFloor, 210, worksFloor+9))))
			plank(s, 3, worksFloor)
		},
	} {
		s := glassworks(timberOf(300), 0)
		build(s)
		if cracks := cracksIn(t, s, 120); len(cracks) > 0 || !allAsleep(s) {
			t.Errorf("%s: the cracks are %+v, and asleep is %t", name, cracks, allAsleep(s))
		}
	}

	// But a second plank over a gap does not save the first.
	s := glassworks(timberOf(300), terrain.Ground, piers...)
	for _, y := range []float64{198, 194} {
		throw(t, s, scenes.Block(170, 4), scenes.Timber, vec(200, y), collide.Vec{})
	}
	if cracks := cracksIn(t, s, 30); len(cracks) < 2 {
		t.Errorf("two weak planks over a gap have the cracks %+v", cracks)
	}
}

// wreck adds something to a yard of brittle things.
func wreck(s *crater.Space, seed uint64, tick int, pixels ledger) {
	random := rand.New(rand.NewPCG(seed, uint64(tick)))
	at, velocity := vec(40+320*random.Float64(), 20+60*random.Float64()), vec(10*random.Float64()-5, 12*random.Float64())
	material := scenes.Glass + terrain.Material(random.IntN(4))
	switch {
	case tick%12 != 0:
	case tick%60 == 24:
		pixels.note(scenes.Must(s.Blast(terrain.Blast{Center: image.Pt(int(at.X), 200+random.IntN(60)), Radius: 4 + random.IntN(12), Area: true}, 3)))
	case tick%60 == 48:
		scenes.Must(s.AddBall(crater.Ball{Ball: move.Ball{Position: at, Velocity: velocity.Scale(2), Radius: 4 * random.Float64(), Mass: 200, Bounce: 0.4}, Fuse: 90}))
	default:
		piece := []*terrain.Piece{scenes.Block(120, 3), scenes.Rock(random, 26), scenes.Disc(15), scenes.Block(8, 50)}[random.IntN(4)]
		id := scenes.Must(s.Add(crater.Body{Piece: madeOf(piece, material), Position: at, Velocity: velocity, Spin: 0.1 * random.Float64()}))
		if pixels[material] += piece.Mask.Count(); random.IntN(4) == 0 {
			_, _ = s.Join(crater.Joint{Kind: crater.Weld, B: id, AtA: at, AtB: at}) // a rock may be hollow there
		}
	}
}

func TestAWreckHasOneFutureAndLosesNoPixel(t *testing.T) {
	t.Parallel()
	const ticks = 200
	for seed := range max(cases(4), 1) {
		o := scenes.BrittleOptions()
		o.Debris.Share, o.SettleAfter = 0.3*float64(seed%2), 40*int(seed%3)
		for _, m := range []terrain.Material{scenes.Glass, scenes.Timber} {
			matter := o.Matter[m]
			matter.Strength = 400
			o.Matter[m] = matter
		}
		s := glassworks(o, scenes.Glass+terrain.Material(seed%2), image.Rect(0, 250, worksWidth, worksFloor), image.Rect(150, 170, 156, 250), image.Rect(120, 166, 186, 170))
		scenes.Must(s.AddWalker(hero(250, 250)))
		var hashes [ticks]uint64
		var snapshots [ticks]*crater.Snapshot
		var breaks []int
		pixels := newLedger(s)
		for tick := range ticks {
			snapshots[tick] = s.Snapshot()
			wreck(s, seed, tick, pixels)
			s.Step()
			if pixels.note(s.LastStep()); len(s.LastStep().Cracks) > 0 {
				breaks = append(breaks, tick)
			}
			hashes[tick] = s.Hash()
		}
		if err := pixels.check(s); err != nil || len(breaks) < 5 {
			t.Fatalf("seed %d: %v, after %d breaks", seed, err, len(breaks))
		}
		// It goes back to just before, and just after, a break.
		for i, tick := range breaks[:min(len(breaks), 12)] {
			tick = min(max(tick+1-i%4, 0), ticks-1)
			if err := s.Restore(snapshots[tick]); err != nil {
				t.Fatal(err)
			}
			again := s
			if i%3 == 0 {
				again = scenes.Must(crater.Load(bytes.NewReader(saved(t, s, nil)), nil))
			}
			for end := min(tick+8, ticks); tick < end; tick++ {
				wreck(again, seed, tick, pixels)
				if again.Step(); again.Hash() != hashes[tick] {
					t.Fatalf("seed %d: the hash differs at tick %d", seed, tick)
				}
			}
		}
	}
}

func TestASaveKeepsHowLongABodyHasBeenOverloaded(t *testing.T) {
	s := glassworks(timberOf(100), terrain.Ground, piers...)
	throw(t, s, scenes.Block(170, 4), scenes.Timber, vec(200, 198), collide.Vec{})
	loaded := s.Snapshot().Space()
	for step := range 12 {
		loaded = scenes.Must(crater.Load(bytes.NewReader(saved(t, loaded, nil)), nil)).Snapshot().Space()
		s.Step()
		if loaded.Step(); loaded.Hash() != s.Hash() {
			t.Fatalf("the hash differs at step %d", step)
		}
	}
	if s.Len() < 2 {
		t.Error("it has not snapped")
	}
}

func TestJudgingWhatDoesNotBreakAllocatesNothing(t *testing.T) {
	o := timberOf(4000)
	o.NoSleep, o.Matter[scenes.Granite] = true, crater.Matter{Toughness: 2000, Bounce: 1}
	s := glassworks(o, terrain.Ground, piers...)
	throw(t, s, scenes.Block(170, 4), scenes.Timber, vec(200, 198), collide.Vec{})
	throw(t, s, scenes.Block(90, 1), scenes.Timber, vec(200, worksFloor-0.5), collide.Vec{})
	throw(t, s, scenes.Disc(20), scenes.Granite, vec(50, 240), collide.Vec{})
	scenes.Must(s.AddBall(crater.Ball{Ball: move.Ball{Position: vec(350, 200), Radius: 2, Bounce: 1}}))
	run(s, 100)
	if n := testing.AllocsPerRun(1, func() { run(s, 100) }); n > 0 || s.Len() != 3 {
		t.Errorf("100 steps allocate %g times, and leave %d bodies", n, s.Len())
	}
}
