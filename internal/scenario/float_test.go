package scenario

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// lake has water from row 100 down to its bed at 190.
func lake(o *crater.Options) *crater.Space {
	return crater.NewSpace(scenes.Basin(300, 200, water, image.Rect(0, 100, 300, 190)), o)
}

// surfaceAt returns the first row of water in a column.
func surfaceAt(s *crater.Space, x int) float64 {
	return float64(s.Map().Mask(image.Rect(x, 0, x+1, s.Map().Bounds().Dy()), terrain.Only(water)).Extent().Min.Y)
}

func TestABodyFloatsAsDeepAsItIsDense(t *testing.T) {
	for _, density := range []float64{0.001, 0.1, 0.3, 0.5, 0.8, 0.95} {
		o := scenes.ShoreOptions()
		o.Matter[wood] = crater.Matter{Density: density}
		s := lake(o)
		raft := add(t, s, crater.Body{Piece: madeOf(scenes.Block(80, 12), wood), Position: vec(150, 60), Rotation: collide.NewRotation(0.5)})
		highest := 200.0
		runToRest(t, s, 900, func(step int) {
			if step > 30 {
				highest = min(highest, bodyOf(t, s, raft).Position.Y)
			}
		})
		b, left, right := bodyOf(t, s, raft), surfaceAt(s, 5), surfaceAt(s, 295)
		draught := b.Position.Y + 6 - (left+right)/2
		if math.Abs(draught-12*density) > 1 || math.Abs(b.Rotation.Axes()[0].Y) > 0.02 || math.Abs(left-right) > 3 || highest < 70 {
			t.Errorf("at density %v the draught is %v between levels %v and %v, it rose to %v, and it is %+v", density, draught, left, right, highest, b)
		}
	}
}

func TestDenseBodiesSinkSlowlyAndNeutralOnesHover(t *testing.T) {
	o := scenes.ShoreOptions()
	o.Matter[cork] = crater.Matter{Density: 1}
	s := lake(o)
	stone := add(t, s, crater.Body{Piece: crateOf(terrain.Ground), Position: vec(80, 90)})
	neutral := add(t, s, crater.Body{Piece: crateOf(cork), Position: vec(200, 150)})
	fastest := 0.0
	runToRest(t, s, 600, func(int) { fastest = max(fastest, bodyOf(t, s, stone).Velocity.Y) })
	if a, b := bodyOf(t, s, stone).Position, bodyOf(t, s, neutral).Position; math.Abs(a.Y-182) > 0.5 || fastest > 2 || b.Sub(vec(200, 150)).Len() > 3 {
		t.Errorf("the stone is at %v after sinking at %v, and the neutral crate at %v", a, fastest, b)
	}
}

func TestAFilterMakesLiquidBear(t *testing.T) {
	o := scenes.ShoreOptions()
	o.Filter = terrain.Only(terrain.Ground, water)
	s := lake(o)
	id := add(t, s, crater.Body{Piece: crateOf(iron), Position: vec(80, 92)})
	if runToRest(t, s, 100, nil); math.Abs(bodyOf(t, s, id).Position.Y-92) > 0.3 {
		t.Errorf("it is at %v", bodyOf(t, s, id).Position)
	}
}

func boat() *terrain.Piece {
	return madeOf(scenes.Piece(60, 24, func(x, y int) bool { return x < 2 || x >= 58 || y >= 22 }), terrain.Ground)
}

func TestRaftsAndBoatsCarryLoadsAndFollowTheLevel(t *testing.T) {
	o := scenes.ShoreOptions()
	o.Debris.Splash = 0.5
	s := lake(o)
	raft := add(t, s, crater.Body{Piece: madeOf(scenes.Block(90, 12), wood), Position: vec(70, 92)})
	cargo := add(t, s, crater.Body{Piece: crateOf(wood), Position: vec(76, 70)})
	hull := add(t, s, crater.Body{Piece: boat(), Position: vec(250, 92)})
	add(t, s, crater.Body{Piece: scenes.Rock(rand.New(rand.NewPCG(1, 1)), 24), Position: vec(165, 0), Velocity: vec(0, 2)})
	each, done := filming(t, s, "raft", 8)
	runToRest(t, s, 1500, each)
	done()
	before := bodyOf(t, s, raft).Position.Y
	if y := bodyOf(t, s, cargo).Position.Y; math.Abs(before-y-14) > 1 || bodyOf(t, s, hull).Position.Y > 105 {
		t.Errorf("the raft is at %v, its cargo at %v and the boat at %v", before, y, bodyOf(t, s, hull).Position.Y)
	}
	fill(s, image.Rect(150, 0, 180, 80), water) // 8 rows of the lake
	each, done = filming(t, s, "rising", 20)
	runToRest(t, s, 2500, each)
	done()
	if rise := before - bodyOf(t, s, raft).Position.Y; math.Abs(rise-8) > 2.5 {
		t.Errorf("the raft rose by %v", rise)
	}
	fill(s, bodyOf(t, s, hull).Bounds().Rect(), water)
	if runToRest(t, s, 2500, nil); bodyOf(t, s, hull).Position.Y < 160 {
		t.Errorf("the swamped boat is at %v", bodyOf(t, s, hull).Position)
	}
}

func TestFlotsamComesToRest(t *testing.T) {
	t.Parallel()
	for seed := range cases(4) {
		random, s := rand.New(rand.NewPCG(seed, 3)), lake(scenes.ShoreOptions())
		for i := range 8 {
			piece := madeOf(assortedPiece(random), []terrain.Material{wood, wood, cork, iron}[random.IntN(4)])
			add(t, s, crater.Body{Piece: piece, Position: vec(float64(45+30*i), float64(20+30*random.IntN(5))), Rotation: collide.NewRotation(random.Float64())})
		}
		runToRest(t, s, 2000, nil)
	}
}

func TestABurstDamSweepsCratesAway(t *testing.T) {
	s := crater.NewSpace(scenes.Basin(400, 160, water, image.Rect(0, 30, 110, 150)), scenes.ShoreOptions())
	var crates []crater.ID
	for _, at := range []collide.Vec{vec(170, 142), vec(187, 142), vec(204, 142), vec(178, 126), vec(195, 126), vec(187, 110)} {
		crates = append(crates, add(t, s, crater.Body{Piece: crateOf(wood), Position: at}))
	}
	each, done := filming(t, s, "dam", 25)
	runToRest(t, s, 4000, each)
	done()
	carried := 0.0
	for _, id := range crates {
		b := bodyOf(t, s, id)
		if carried += (b.Position.X - 187) / 6; b.Position.Y > 130 {
			t.Errorf("a crate has stayed down at %v", b.Position)
		}
	}
	// Liquid does not rise in a U-tube, so a floating crate can hold back as much as it draws.
	if left, right := surfaceAt(s, 2), surfaceAt(s, 397); carried < 20 || math.Abs(left-right) > 0.75*scenes.Crate {
		t.Errorf("the crates went %v downstream, and the levels are %v and %v", carried, left, right)
	}
}

func TestAWaterfallLiftsNothing(t *testing.T) {
	s := crater.NewSpace(scenes.Shore(120, 200, terrain.Edges{Left: true, Right: true, Bottom: true}, func(p image.Point) terrain.Material {
		if p.In(image.Rect(40, 150, 80, 160)) {
			return terrain.Ground
		}
		return terrain.Air
	}), scenes.ShoreOptions())
	id := add(t, s, crater.Body{Piece: crateOf(wood), Position: vec(60, 142)})
	for step := range 300 {
		fill(s, image.Rect(56, 80, 64, 81), water)
		if s.Step(); bodyOf(t, s, id).Position.Y < 141 {
			t.Fatalf("at step %d the crate is at %v", step, bodyOf(t, s, id).Position)
		}
	}
}

func TestBodiesAwakeInSandAndWaterAllocateNothing(t *testing.T) {
	for _, filling := range []terrain.Material{sand, water} {
		o := scenes.ShoreOptions()
		o.NoSleep = true
		s := crater.NewSpace(scenes.Basin(200, 150, filling, image.Rect(0, 80, 200, 140)), o)
		add(t, s, crater.Body{Piece: crateOf(wood), Position: vec(60, 60), Spin: 0.1})
		blade := add(t, s, crater.Body{Piece: crateOf(iron), Position: vec(150, 100), Spin: 0.05, Kinematic: true})
		run(s, 600)
		if allocations := testing.AllocsPerRun(100, s.Step); allocations != 0 || bodyOf(t, s, blade).Asleep {
			t.Errorf("in material %d a step allocates %v times", filling, allocations)
		}
	}
}

func TestSettlingPushesLiquidAside(t *testing.T) {
	s := lake(scenes.ShoreOptions())
	id := add(t, s, crater.Body{Piece: crateOf(iron), Position: vec(80, 150), Rotation: collide.NewRotation(0.4)})
	add(t, s, crater.Body{Piece: crateOf(iron), Position: vec(100, 150), Asleep: true})
	ledger := newLedger(s)
	report := scenes.Must(s.Settle(id))
	if err := ledger.check(s); err != nil || report.Removed != 0 || s.Map().Count(terrain.Only(iron)) != 256 || looseInBodies(s) > 0 {
		t.Errorf("%d pixels were removed, and %d are in a body: %v", report.Removed, looseInBodies(s), err)
	}
}
