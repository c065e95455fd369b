package scenario

import (
	"bytes"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"path"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/matter/grain"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// arena is the room of a brawl. Its walls are rock of one pixel.
var arena = image.Rect(20, 20, 300, 200)

// newBrawl returns a room with a hill, sand, a jointed seesaw and eight walkers.
func newBrawl(t testing.TB, seed uint64) *yard {
	y := newYard(t, scenes.Shore(320, 220, terrain.Edges{}, func(p image.Point) terrain.Material {
		switch {
		case !p.In(arena) && p.In(arena.Inset(-1)):
			return terrain.Rock
		case !p.In(arena) || p.Y < 180-max(0, 25-max(p.X-80, 80-p.X)/2):
			return terrain.Air
		case p.X > 240 && seed%2 == 0:
			return scenes.Sand
		}
		return terrain.Ground
	}), falling())
	y.strip.View, y.every = image.Rectangle{}, 40
	plank := y.block(70, 4, crater.Body{Position: vec(180, 168)})
	scenes.Must(y.Join(crater.Joint{Kind: crater.Hinge, B: plank, AtA: vec(180, 168), AtB: vec(180, 168)}))
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range 8 {
		k := hero(30+33*i, 140)
		k.Body.Max.X += random.IntN(4)
		k.Grip, k.AirControl, k.Skid = 0.3*float64(random.IntN(2)), 0.1*float64(random.IntN(2)), 0.6*float64(random.IntN(2))
		k.MaxSlope, k.Bounce, k.Sense, k.Tag = 1.2*float64(random.IntN(2)), 0.3*float64(random.IntN(2)), i%2 == 0, i
		y.enter(k, 0)
	}
	return y
}

// rig adds a chain with a weight, a flap that is hinged to the wall and a car to a brawl.
func (y *yard) rig() scenes.Car {
	hinge := func(a, b crater.ID, at collide.Vec) crater.ID {
		scenes.Must(y.Join(crater.Joint{Kind: crater.Hinge, A: a, B: b, AtA: at, AtB: at}))
		return b
	}
	var last crater.ID
	for i := range 6 { // it starts level, and swings through the walkers
		at := vec(140-14*float64(i), 80)
		last = hinge(last, y.block(16, 4, crater.Body{Position: at.Add(vec(-7, 0))}), at)
	}
	hinge(last, y.block(14, 14, crater.Body{Position: vec(50, 80)}), vec(56, 80))
	hinge(0, y.block(60, 4, crater.Body{Position: vec(265, 118)}), vec(294, 118))
	return scenes.AddCar(y.Space, vec(190, 110))
}

// meddle does what the players of a brawl do before a step. That follows from the seed, the step and the state.
func (y *yard) meddle(seed uint64, step int) {
	random := rand.New(rand.NewPCG(seed, uint64(step)))
	signed := func(most float64) float64 { return most * (2*random.Float64() - 1) }
	for id := range y.Walkers() {
		switch random.IntN(90) {
		case 0, 1:
			y.must(y.Walk(id, signed(2)))
		case 2:
			y.must(y.Walk(id, 0))
		case 3:
			scenes.Must(y.Jump(id, vec(signed(2), -3)))
		}
	}
	at := image.Pt(45+random.IntN(230), 45)
	switch random.IntN(60) {
	case 0, 1:
		rock := crater.Body{Piece: scenes.Rock(random, 6+random.IntN(22)), Position: middle(at), Velocity: vec(signed(5), signed(5)), Spin: signed(0.1)}
		if y.Len() < 16+y.rigged && len(y.AppendOverlappingWalkers(nil, collide.Circle{Center: rock.Position, Radius: 24}.Shape(), crater.Filter{})) == 0 {
			add(y.t, y.Space, rock)
		}
	case 2:
		scenes.Must(y.Blast(terrain.Blast{Center: image.Pt(at.X, 150+random.IntN(30)), Radius: 4 + random.IntN(8)}, 4))
	case 3:
		y.pour(image.Rect(0, -20, 7, -13).Add(at), scenes.Sand)
	}
}

func TestWalkersInABrawlStayOutOfThingsAndDoNotLeap(t *testing.T) {
	t.Parallel()
	var all brawlTally
	t.Run("rocks", func(t *testing.T) { checkBrawls(t, false, &all) })
	t.Run("rigs", func(t *testing.T) { checkBrawls(t, true, &all) })
	if all.hits < all.steps/60 || all.crushed == 0 || all.crushed > all.steps/10 {
		t.Errorf("the brawls are too tame or too deadly to show much: %+v", all)
	}
}

// A brawlTally counts the walkers' steps, those in which they were crushed, and the blows that they took.
type brawlTally struct{ steps, crushed, hits int }

func checkBrawls(t *testing.T, rigged bool, tally *brawlTally) {
	for seed := range max(cases(4), 1) {
		y := newBrawl(t, seed)
		var car scenes.Car
		if rigged {
			car = y.rig()
			y.rigged = y.Len()
		}
		for step := range 700 {
			if rigged && step%100 == 0 {
				car.Drive(y.Space, float64(int(seed+uint64(step/100))%3-1)*2)
			}
			y.meddle(seed, step)
			before, strides := maps.Collect(y.Walkers()), map[crater.WalkerID]move.Stride{}
			for id := range before {
				strides[id] = y.Stride(id)
			}
			y.play(1)
			for id, k := range y.Walkers() {
				stride, solid := y.Stride(id), grain.Of(y.Map(), nil).Firm(terrain.Filter{})
				if tally.steps++; stride.Crushed {
					tally.crushed++
				}
				others := y.AppendOverlappingWalkers(nil, k.Box().Shape(), crater.Filter{SkipWalker: id})
				switch moved := k.Box().Min.Sub(before[id].Box().Min); {
				case !k.Body.In(arena):
					t.Fatalf("seed %d, step %d: %v is through the wall", seed, step, k.Body)
				case stride.Crushed || stride.Stuck:
				case y.Map().OverlapsBox(k.Box(), solid) || depthOfBodiesIn(y.Space, k) > 1.7:
					t.Errorf("seed %d, step %d: %v is in the map or %v deep in a body, and nothing says so", seed, step, k.Body, depthOfBodiesIn(y.Space, k))
				case len(others) > 0 && !y.Stride(others[0]).Crushed && !y.Stride(others[0]).Stuck:
					t.Errorf("seed %d, step %d: %v is in %v, and nothing says so", seed, step, k.Body, y.walker(others[0]).Body)
				case strides[id].Stuck:
				case math.Abs(moved.X) > y.allowance(before, id, vec(1, 0)),
					math.Abs(moved.Y) > y.allowance(before, id, vec(0, 1))+float64(k.StepUp)*(math.Abs(moved.X)+1):
					t.Errorf("seed %d, step %d: %+v leapt by %v", seed, step, before[id], moved)
				}
			}
		}
		if tally.hits += len(y.hits); seed == 0 {
			y.strip.Write(t, "owned-brawl-"+path.Base(t.Name()), 4)
		}
	}
}

// allowance is how far along an axis a walker may have gone in a step: by its own speed, and that of what is near it.
func (y *yard) allowance(before map[crater.WalkerID]move.Walker, id crater.WalkerID, axis collide.Vec) float64 {
	const pace, rounding = 2, 3
	near, fastest := collide.BoxFromRect(before[id].Body.Inset(-12)), 0.0
	speedOf := func(k move.Walker) float64 {
		return math.Abs(k.Velocity.Dot(axis)) + math.Abs(k.Carried.Dot(axis)) + pace
	}
	for _, other := range y.AppendOverlappingWalkers(nil, near.Shape(), crater.Filter{SkipWalker: id}) {
		fastest = max(fastest, speedOf(before[other]))
	}
	for _, body := range y.AppendOverlapping(nil, near.Shape(), crater.Filter{}) {
		if b, ok := y.Body(body); ok {
			fastest = max(fastest, b.Velocity.Len()+math.Abs(b.Spin)*b.Bounds().Size().Len()/2)
		}
	}
	for _, hit := range y.LastStep().WalkerHits {
		if hit.Walker == id {
			fastest = max(fastest, hit.Speed)
		}
	}
	return speedOf(before[id]) + fastest + rounding
}

func TestWalkersGoOnAlikeAfterARestoreAForkAndALoad(t *testing.T) {
	t.Parallel()
	for seed := range max(cases(2), 1) {
		y := newBrawl(t, seed)
		for from := 0; from < 600; from += 60 {
			if from == 240 {
				for id, k := range y.Walkers() {
					if k.Tag%3 == 0 {
						y.RemoveWalker(id)
					}
				}
				y.enter(hero(100, 60), 1)
			}
			var file bytes.Buffer
			y.must(y.Save(&file, nil))
			snapshot, start := y.Snapshot(), y.Hash()
			finish := func(s *crater.Space) (hashes [60]uint64, walkers map[crater.WalkerID]move.Walker) {
				if s.Hash() != start {
					t.Fatalf("seed %d: a copy at step %d has another hash", seed, from)
				}
				for i := range hashes {
					(&yard{Space: s, t: t}).meddle(seed, from+i)
					s.Step()
					hashes[i] = s.Hash()
				}
				return hashes, maps.Collect(s.Walkers())
			}
			want, walkers := finish(y.Space)
			y.must(y.Restore(snapshot))
			for name, s := range map[string]*crater.Space{"restore": y.Space, "fork": snapshot.Space(), "load": scenes.Must(crater.Load(&file, nil))} {
				if got, ends := finish(s); got != want || !maps.Equal(ends, walkers) {
					t.Fatalf("seed %d: after a %s at step %d, it goes another way", seed, name, from)
				}
			}
		}
	}
}

func TestBadWalkersAndStaleIDsAreErrorsThatChangeNothing(t *testing.T) {
	y := newYard(t, nil, falling())
	stale := y.enter(hero(50, 200), 0)
	y.RemoveWalker(stale)
	id, hash := y.enter(hero(100, 200), 1), y.Hash()
	errorOf := func(_ bool, err error) error { return err }
	var bad []move.Walker
	for _, r := range []image.Rectangle{{}, {image.Pt(9, 9), image.Pt(1, 1)}, image.Rect(0, 0, 1025, 4), hero(1<<24, 0).Body, image.Rect(math.MinInt, 0, math.MaxInt, 1)} {
		bad = append(bad, move.Walker{Body: r})
	}
	for _, number := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		k := hero(100, 100)
		for _, field := range []*float64{&k.Velocity.X, &k.Remainder.Y, &k.Carried.X, &k.Bounce, &k.Skid, &k.MaxSlope, &k.Grip, &k.AirControl, &k.Mass, &k.Buoyancy, &k.Submerged} {
			*field = number
			bad, *field = append(bad, k), 0
		}
		if y.Walk(id, number) == nil || errorOf(y.Jump(id, vec(0, number))) == nil {
			t.Errorf("%v is taken for a speed", number)
		}
	}
	for _, k := range bad {
		if made, err := y.AddWalker(k); made != 0 || err == nil || y.SetWalker(id, k) == nil {
			t.Errorf("%+v is taken for a walker", k)
		}
	}
	for _, none := range []crater.WalkerID{0, stale, id + 1, id + 1<<32, math.MaxUint64} {
		for _, err := range []error{y.Walk(none, 1), y.SetWalker(none, hero(0, 0)), errorOf(y.Jump(none, vec(0, -1)))} {
			if !says(err, "no walker") {
				t.Errorf("ID %x: %v", none, err)
			}
		}
		if _, ok := y.Walker(none); ok || y.RemoveWalker(none) || y.Stride(none) != (move.Stride{}) {
			t.Errorf("ID %x is a walker's", none)
		}
	}
	for guess := range crater.ID(4) { // what the bodies feel of a walker is no body
		if _, ok := y.Body(guess); ok || y.Remove(guess) || y.Len() != 0 {
			t.Errorf("ID %x is a body's", guess)
		}
	}
	if y.must(y.SetWalker(id, y.walker(id))); y.Hash() != hash {
		t.Error("the space has changed")
	}
}

func TestAbsurdWalkersStayFiniteAndCanBeSaved(t *testing.T) {
	t.Parallel()
	for i, size := range []image.Point{{1, 1}, {1, 40}, {1024, 2}, {100, 100}} {
		for _, number := range []float64{-1e300, 1e-300, 1e300} {
			y := newBrawl(t, uint64(i))
			id := y.enter(move.Walker{
				Body: image.Rectangle{Max: size}.Add(image.Pt(150, 100-size.Y)), Velocity: vec(number, -number), Remainder: vec(number, number), Carried: vec(number, number),
				StepUp: math.MaxInt, StepDown: math.MinInt, Bounce: number, Skid: number, MaxSlope: number, Grip: number, AirControl: number, Mass: number, Buoyancy: number,
			}, number)
			for step := range 30 {
				y.meddle(1, step)
				y.Step()
			}
			var file bytes.Buffer
			y.must(y.Save(&file, nil))
			if loaded, err := crater.Load(&file, nil); err != nil || loaded.Hash() != y.Hash() || !y.walker(id).Velocity.Valid() {
				t.Errorf("%v with settings of %v: %v, and %+v", size, number, err, y.walker(id))
			}
		}
	}
}

func TestAWalkerThatFallsOffTheMapStaysUntilItIsPutBack(t *testing.T) {
	y := newYard(t, nil, &crater.Options{Gravity: vec(0, 16)})
	id := y.enter(hero(-50, 1<<24-3000), 0)
	if y.play(100); y.walker(id).Body.Max.Y < 1<<24-256 || len(y.LastStep().Gone) > 0 {
		t.Fatalf("it is at %v", y.walker(id).Body)
	}
	y.must(y.SetWalker(id, hero(50, 100)))
	if y.play(60); y.walker(id).Body != hero(50, 200).Body || !y.isAtRest() {
		t.Errorf("put back, it is %+v", y.walker(id))
	}
}

func TestAStepOfOwnedWalkersAllocatesNothing(t *testing.T) {
	y := newYard(t, scenes.Basin(1000, 210, scenes.Sand, image.Rect(600, 195, 1000, 200)), falling())
	y.block(300, 8, crater.Body{Position: vec(200, 196)})
	y.block(12, 12, crater.Body{Position: vec(110, 186)})
	ids := []crater.WalkerID{y.enter(hero(80, 192), 0.5), y.enter(hero(90, 192), 0), y.enter(hero(80, 178), 0), y.enter(hero(700, 195), 0.1)}
	y.play(100)
	if n := testing.AllocsPerRun(50, y.Step); n != 0 || y.walker(ids[1]).Body.Min.X < 140 {
		t.Errorf("%v allocations, and %+v", n, y.walker(ids[1]))
	}
}

func TestACrowdWithNoBodiesCrushesNobody(t *testing.T) {
	t.Parallel()
	for _, seed := range andMore(5, 5, 29, 148, 388) {
		jostle(t, seed, 24, false)
	}
	for _, seed := range andMore(4, 8, 15, 21, 23) {
		jostle(t, seed, 40, true)
	}
}

// jostle has walkers run and jump in a heap, and fails if one is crushed or in another.
func jostle(t *testing.T, seed uint64, count int, mixedSizes bool) {
	t.Helper()
	y := newYard(t, scenes.Map(200, 200, func(x, y int) bool { return x < 2 || x >= 198 || y >= 190-max(x-120, 60-x, 0)/2 }), falling())
	random := rand.New(rand.NewPCG(seed, 1))
	for i := range count {
		k := hero(10+22*(i%8), 130-20*(i/8))
		k.Grip, k.AirControl, k.Mass = 0.3*float64(i%2), 0.1*float64(i/2%2), 50+200*random.Float64()
		if mixedSizes {
			k.Body.Max.X += random.IntN(12) - 3
			k.Body.Min.Y += random.IntN(10) - 3
		}
		y.enter(k, 0)
	}
	for step := range 500 {
		for id := range y.Walkers() {
			switch random.IntN(60) {
			case 0, 1:
				y.must(y.Walk(id, 4*random.Float64()-2))
			case 2:
				scenes.Must(y.Jump(id, vec(0, -2.5)))
			}
		}
		y.Step()
		for id, k := range y.Walkers() {
			if others := y.AppendOverlappingWalkers(nil, k.Box().Shape(), crater.Filter{SkipWalker: id}); y.Stride(id).Crushed || len(others) > 0 {
				t.Fatalf("seed %d, step %d: %+v overlaps %x, after %+v", seed, step, k, others, y.Stride(id))
			}
		}
	}
}

func TestLightRubbleCrushesNobody(t *testing.T) {
	t.Parallel()
	restless := 0
	for seed := range uint64(24 * *moreCases) {
		y, random := newYard(t, scenes.Basin(320, 210, terrain.Air, image.Rectangle{}), falling()), rand.New(rand.NewPCG(seed, 2))
		for i := range 14 {
			add(t, y.Space, crater.Body{Piece: scenes.Rock(random, 3+random.IntN(9)), Position: vec(float64(110+i%7*16), float64(170-60*(i/7))), Velocity: vec(4*random.Float64()-2, 0)})
		}
		id := y.enter(hero(150, 200), 0)
		for step := range 500 {
			if step%100 == 60 {
				y.must(y.Walk(id, math.Copysign(0.4+random.Float64(), 160-float64(y.walker(id).Body.Min.X))))
			}
			if y.Step(); y.Stride(id).Crushed {
				t.Fatalf("seed %d, step %d: %+v is crushed", seed, step, y.walker(id))
			}
		}
		y.must(y.Walk(id, 0))
		for steps := 0; !y.isAtRest(); steps++ {
			if steps > 1500 {
				restless++ // a round rock may go on rolling
				break
			}
		}
		if y.Len() != 14 {
			t.Errorf("seed %d: %d of 14 rocks are left", seed, y.Len())
		}
	}
	if restless > 2**moreCases {
		t.Errorf("%d scenes never come to rest", restless)
	}
}
