package scenario

import (
	"image"
	"math"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func (y *yard) pour(r image.Rectangle, m terrain.Material) {
	scenes.Must(y.Map().Fill(terrain.Fill{Shape: bitmap.Rect(r), Material: m}))
}

func (y *yard) pixelsIn(r image.Rectangle, of terrain.Material) (count int) {
	for _, m := range y.Map().AppendMaterials(nil, r) {
		if m == of {
			count++
		}
	}
	return count
}

func TestSandHeapsRoundAWalker(t *testing.T) {
	t.Parallel()
	for x := 138; x <= 160; x += 2 {
		for _, width := range []int{1, 3} {
			y := newYard(t, scenes.Basin(300, 210, terrain.Air, image.Rectangle{}), falling())
			y.every = 100
			id, grains := y.enter(hero(146, 200), 0), 750
			for step := range grains/width + 250 {
				if step < grains/width {
					y.pour(image.Rect(x, 120, x+width, 121), scenes.Sand)
				}
				y.play(1)
				if k := y.walker(id); k.Body != hero(146, 200).Body || y.Stride(id).Stuck || y.pixelsIn(k.Body, scenes.Sand) > 0 {
					t.Fatalf("%d wide at %d, step %d: %v holds %d grains, after %+v", width, x, step, k.Body, y.pixelsIn(k.Body, scenes.Sand), y.Stride(id))
				}
			}
			if beside := y.pixelsIn(image.Rect(145, 186, 155, 200), scenes.Sand); beside < 14 || !y.isAtRest() {
				t.Errorf("%d wide at %d: %d grains lie against it, or it is not at rest", width, x, beside)
			}
			y.must(y.Walk(id, 0.5))
			if y.play(250); y.walker(id).Body.Min.X < 200 || y.pixelsIn(y.Map().Bounds(), scenes.Sand) != grains {
				t.Errorf("%d wide at %d: it waded to %v, and %d grains are left", width, x, y.walker(id).Body, y.pixelsIn(y.Map().Bounds(), scenes.Sand))
			}
			if x == 150 && width == 1 {
				y.strip.Write(t, "owned-sand", 4)
			}
		}
	}
}

// eitherWalker returns a function that steps a space and a walker, owned or plain, and returns the walker.
func (y *yard) eitherWalker(k move.Walker, pace float64, owned bool) func() move.Walker {
	if owned {
		id := y.enter(k, pace)
		return func() move.Walker { y.play(1); return y.walker(id) }
	}
	world := y.World()
	return func() move.Walker { y.play(1); k.Step(&world, pace); return k }
}

func TestFallingGrainsAreNotGroundAndShoveNothing(t *testing.T) {
	ledge := scenes.Shore(200, 300, terrain.Edges{}, func(p image.Point) terrain.Material {
		if p.Y >= 290 || p.Y >= 150 && p.X < 100 {
			return terrain.Ground
		}
		return terrain.Air
	}).Snapshot()
	for _, owned := range []bool{false, true} {
		for x := 92; x < 108; x++ {
			for size := 1; size <= 3; size++ {
				y := newYard(t, ledge.Map(), falling())
				step := y.eitherWalker(hero(96, 150), 0, owned)
				y.pour(image.Rect(x, 100, x+size, 100+size), scenes.Sand)
				for range 120 {
					if k := step(); k.Body.Max.Y > 150 || k.Body.Min.X != 96 {
						t.Fatalf("owned %v: %d grains at %d shoved it to %v", owned, size*size, x, k.Body)
					}
				}

				y = newYard(t, ledge.Map(), falling())
				step = y.eitherWalker(hero(146, 26), 0, owned)
				y.pour(image.Rect(x+48, 28, x+48+size, 28+10*size), scenes.Sand)
				for k := step(); k.Body.Max.Y < 280; k = step() {
					if k.Grounded || k.Body.Min.X != 146 || y.ticks > 60 {
						t.Fatalf("owned %v: over falling sand at %d it is %+v", owned, x+48, k)
					}
				}
			}
		}

		y := newYard(t, ledge.Map(), falling())
		step := y.eitherWalker(hero(10, 150), 1, owned)
		for y.ticks < 60 {
			y.pour(image.Rect(50, 110, 51, 111), scenes.Sand)
			if k := step(); k.Body.Min.X != 10+y.ticks {
				t.Fatalf("owned %v: a trickle held it up at %v", owned, k.Body)
			}
		}
	}
}

func TestSandThatLiesIsGroundEvenOnABody(t *testing.T) {
	for _, owned := range []bool{false, true} {
		y := newYard(t, scenes.Basin(64, 210, scenes.Sand, image.Rect(0, 20, 64, 170)), falling())
		y.block(30, 20, crater.Body{Position: vec(32, 190)})
		y.play(300)
		top, _ := y.Map().GroundBelow(32, 0, terrain.Filter{})
		step := y.eitherWalker(hero(28, 20), 0, owned)
		for range 100 {
			step()
		}
		if k := step(); !k.Grounded || math.Abs(float64(k.Body.Max.Y-top.Y)) > 4 {
			t.Errorf("owned %v: on sand at %v it is %+v", owned, top, k)
		}
	}
}

func pool() *terrain.Map { return scenes.Basin(300, 210, scenes.Water, image.Rect(0, 140, 300, 200)) }

func TestASwimmerFloatsAtItsDepthAndComesToRest(t *testing.T) {
	t.Parallel()
	for _, owned := range []bool{false, true} {
		for _, buoyancy := range []float64{0, 0.7, 1.1, 1.25, 1.5, 2, 3} {
			for _, feet := range []int{100, 170, 200} {
				y, k := newYard(t, pool(), falling()), hero(146, feet)
				k.Buoyancy = buoyancy
				step := y.eitherWalker(k, 0, owned)
				for range 700 {
					k = step()
				}
				world := y.World()
				depth, liquid := world.Submerged(k.Box())
				if want := min(1/buoyancy, 1); math.Abs(depth-want) > 0.1 || liquid != scenes.Water || k.Grounded != (buoyancy < 1) || step() != k || !y.isAtRest() {
					t.Errorf("owned %v, buoyancy %v from %d: %v under, %+v", owned, buoyancy, feet, depth, k)
				}
				if water := y.pixelsIn(y.Map().Bounds(), scenes.Water); water != 296*60 {
					t.Errorf("owned %v: %d pixels of water are left", owned, water)
				}
			}
		}
	}
}

func TestASwimmerSteersDivesAndLeaps(t *testing.T) {
	y, k := newYard(t, pool(), falling()), hero(70, 150)
	defer y.strip.Write(t, "owned-swim", 5)
	k.Buoyancy, y.every = 1.25, 20
	id := y.enter(k, 0.8)
	if y.play(150); math.Abs(y.walker(id).Velocity.X-0.8) > 0.01 || y.walker(id).Body.Min.X < 175 {
		t.Fatalf("it swam to %+v", y.walker(id))
	}
	y.must(y.Walk(id, 0))
	for _, c := range []struct {
		stroke      float64
		least, most int // where its feet are, 12 steps on
	}{{3, 165, 180}, {-4, 110, 135}} {
		y.play(150)
		if !scenes.Must(y.Jump(id, vec(0, c.stroke))) {
			t.Fatalf("it cannot make a stroke: %+v", y.walker(id))
		}
		if y.play(12); y.walker(id).Body.Max.Y < c.least || y.walker(id).Body.Max.Y > c.most {
			t.Errorf("a stroke of %v took it to %v", c.stroke, y.walker(id).Body)
		}
	}
	if scenes.Must(y.Jump(id, vec(0, -4))) {
		t.Error("it jumps from the air")
	}
}

func TestAWalkerSinksARaftByItsWeight(t *testing.T) {
	y := newYard(t, pool(), scenes.ShoreOptions())
	raft := add(t, y.Space, crater.Body{Piece: madeOf(scenes.Block(56, 14), scenes.Wood), Position: vec(150, 140)})
	y.play(400)
	empty, id := y.body(raft).Position.Y, y.enter(hero(146, 128), 0)
	y.play(600)
	if sunk := y.body(raft).Position.Y - empty; math.Abs(sunk-heroMass/56.0) > 1 || !y.walker(id).Grounded || !y.isAtRest() {
		t.Errorf("it sank by %v under %+v", sunk, y.walker(id))
	}
}
