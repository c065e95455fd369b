package scenario

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

const steam = lava + 1

// swamp is blocks of every phase, over a floor with gaps.
func swamp(random *rand.Rand) *terrain.Map {
	var blocks [8][12]terrain.Material
	kinds := []terrain.Material{0, 0, water, water, water, oil, lava, sand, steam, terrain.Ground, rock}
	for i := range 6 * 12 {
		blocks[2+i/12][i%12] = kinds[random.IntN(len(kinds))]
	}
	return scenes.Must(terrain.New(130, 88, &terrain.Options{
		OpenEdges: terrain.Edges{Left: random.IntN(4) == 0, Bottom: random.IntN(6) == 0},
		Materials: map[terrain.Material]terrain.Substance{
			sand: {Phase: terrain.Powder}, water: {Phase: terrain.Liquid}, oil: {Phase: terrain.Liquid}, lava: {Phase: terrain.Liquid},
			steam: {Phase: terrain.Gas}, wood: {}, iron: {}, cork: {},
		},
		MaterialAt: func(x, y int) terrain.Material { return blocks[y/11][x/11] },
	}))
}

// A fork has no caches and looks at the whole map, so it is the slow reference for a space that only follows its changes.
func TestPlayInASwampBalancesAndAgreesWithAFork(t *testing.T) {
	t.Parallel()
	for seed := range cases(5) {
		random, o := rand.New(rand.NewPCG(seed, 43)), liquids()
		o.Debris, o.Gravity.Y = crater.Debris{Share: 0.5, Splash: 0.5}, []float64{0.15, 0.15, 0.02, 1, 0}[seed%5]
		s := crater.NewSpace(swamp(random), o)
		somewhere := func() image.Point { return image.Pt(random.IntN(130), random.IntN(88)) }
		for step := range 120 {
			switch random.IntN(25) {
			case 0:
				blast(t, s, terrain.Blast{Center: somewhere(), Radius: 3 + random.IntN(12)}, 4)
			case 1:
				scenes.Must(s.Map().Fill(terrain.Fill{Shape: bitmap.Disc(somewhere(), random.IntN(9)), Material: []terrain.Material{water, oil, sand, steam}[random.IntN(4)]}))
			case 2, 3:
				piece := madeOf([]*terrain.Piece{assortedPiece(random), casket(16, 2, wood)}[random.IntN(2)], []terrain.Material{wood, iron, cork}[random.IntN(3)])
				add(t, s, crater.Body{Piece: piece, Position: vec(130*random.Float64(), 5), Velocity: vec(0, 8*random.Float64()), Rotation: collide.NewRotation(random.Float64())})
			}
			ledger, fork := newLedger(s), s.Snapshot().Space()
			s.Step()
			ledger.note(s.LastStep())
			if fork.Step(); fork.Hash() != s.Hash() {
				t.Fatalf("seed %d: a fork differs at step %d", seed, step)
			}
			if err := ledger.check(s); err != nil {
				t.Fatalf("seed %d, step %d: %v", seed, step, err)
			}
		}
	}
}

func TestPastItsBudgetLiquidFlowsSimplyAndStillFloatsBodies(t *testing.T) {
	s := patchwork(scenes.ShoreOptions(), 15000, 64, patch(0, 60, 15000, 64, rock), patch(0, 35, 15000, 60, water), patch(7000, 5, 7020, 25, water))
	crate := add(t, s, crater.Body{Piece: crateOf(wood), Position: vec(300, 10)})
	run(s, 20)
	from := s.Snapshot()
	loaded := scenes.Must(crater.Load(bytes.NewReader(saved(t, s, nil)), nil))
	steps := rest(t, s, "ocean", 1000, 1500)
	if y := bodyOf(t, s, crate).Position.Y; math.Abs(y-35) > 1.5 || amountIn(s, image.Rect(0, 0, 15000, 34), water) > 0 {
		t.Errorf("the crate is at %v, or the sea is not level", y)
	}
	want := s.Hash()
	if err := s.Restore(from); err != nil {
		t.Fatal(err)
	}
	run(s, steps+5)
	if run(loaded, steps+5); s.Hash() != want || loaded.Hash() != want {
		t.Error("a rollback or a save ends otherwise")
	}
}

func TestABubbleRisesAPixelAStep(t *testing.T) {
	s := crater.NewSpace(scenes.Must(terrain.New(60, 120, &terrain.Options{
		Materials:  map[terrain.Material]terrain.Substance{water: {Phase: terrain.Liquid}, steam: {Phase: terrain.Gas}},
		MaterialAt: func(_, y int) terrain.Material { return []terrain.Material{0, water}[min(y/30, 1)] },
	})), falling())
	fill(s, image.Rect(20, 114, 26, 120), steam)
	start := meanY(s, steam)
	if run(s, 50); math.Abs(start-meanY(s, steam)-50) > 6 || unevenness(s, water, [2]int{0, 60}) > 1 {
		t.Errorf("it has risen by %v, or has stirred the surface", start-meanY(s, steam))
	}
}
