package scenario

import (
	"image"
	"math"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func TestSandNeverTakesAWalkerThroughAWall(t *testing.T) {
	t.Parallel()
	const sand terrain.Material = 3
	for thickness := 1; thickness <= 8; thickness++ {
		m := scenes.Must(terrain.New(128, 100, &terrain.Options{
			Materials: map[terrain.Material]terrain.Substance{sand: {Phase: terrain.Powder}},
			MaterialAt: func(x, y int) terrain.Material {
				switch room := image.Rect(30, 0, 90, 90); {
				case !image.Pt(x, y).In(room) && image.Pt(x, y).In(room.Inset(-thickness)):
					return terrain.Ground
				case image.Pt(x, y).In(room) && y < 50:
					return sand
				}
				return terrain.Air
			},
		}))
		s := crater.NewSpace(m, &crater.Options{Gravity: collide.Vec{Y: 0.15}})
		var walkers []move.Walker
		for x := 30; x <= 74; x += 2 {
			walkers = append(walkers, move.Walker{Body: image.Rect(x, 74, x+8, 90)}, move.Walker{Body: image.Rect(x+8, 74, x+16, 90)},
				move.Walker{Body: image.Rect(x, 82, x+16, 90)})
		}
		w, stuck := s.World(), 0
		for range 120 {
			s.Step()
			for i := range walkers {
				if walkers[i].Step(&w, 0).Stuck {
					stuck++
				}
				if r := walkers[i].Body; r.Min.X < 30 || r.Max.X > 90 || r.Max.Y > 90 {
					t.Fatalf("with walls of %d, a walker is at %v", thickness, r)
				}
			}
		}
		if stuck == 0 {
			t.Errorf("with walls of %d, the sand buried none", thickness)
		}
	}
}

// crowdedYard has a floor, a roof, a one-way ramp, a moving obstacle and a spinning body.
func crowdedYard() move.World {
	const planks terrain.Material = 3
	m := scenes.Must(terrain.New(200, 120, &terrain.Options{
		Materials: map[terrain.Material]terrain.Substance{planks: {}},
		MaterialAt: func(x, y int) terrain.Material {
			switch {
			case y < 5 || y >= 100:
				return terrain.Ground
			case x+y == 150:
				return planks
			}
			return terrain.Air
		},
	}))
	s := crater.NewSpace(m, &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	scenes.Must(s.Add(crater.Body{Piece: scenes.Block(16, 16), Position: collide.Vec{X: 100, Y: 60}, Spin: 0.1}))
	s.Step()
	w := s.World()
	w.OneWay = []terrain.Material{planks}
	w.Obstacles = []move.Obstacle{{Box: collide.BoxFromRect(image.Rect(20, 40, 40, 60)), Delta: collide.Vec{X: 3}}}
	return w
}

// A step that does not return fails these by the test's time limit.
func TestAWalkerOfAnySizeStepsOrStaysAsItIs(t *testing.T) {
	w := crowdedYard()
	edges := []int{math.MinInt, math.MinInt + 9, -1 << 30, -1 << 20, -9000, 10, 18, 7000, 1 << 20, 1<<30 + 5, math.MaxInt - 7, math.MaxInt}
	var rope move.Rope
	if !rope.Attach(w.Map, collide.Vec{X: 14, Y: 14}, collide.Vec{Y: -20}, terrain.Filter{}) {
		t.Fatal("the rope misses the roof")
	}
	fits := func(low, high int) bool { return low < high && low >= -9000 && high <= 7000 }
	for _, left := range edges {
		for _, right := range edges {
			for _, top := range edges {
				for _, bottom := range edges {
					start := move.Walker{Body: image.Rectangle{Min: image.Pt(left, top), Max: image.Pt(right, bottom)}, StepUp: 3, Sense: true}
					free, tied, r := start, start, rope
					stride, tiedStride := free.Step(&w, 100), r.StepWalker(&w, &tied, 100)
					idle := free == start && tied == start && stride == move.Stride{} && tiedStride == move.Stride{}
					if idle == (fits(left, right) && fits(top, bottom)) || free.Body.Size() != start.Body.Size() {
						t.Fatalf("%v becomes %+v, after %+v", start.Body, free, stride)
					}
				}
			}
		}
	}
}

func TestABallOfAnySizeSteps(t *testing.T) {
	w := crowdedYard()
	for _, radius := range []float64{40, 300, 2000, 1e5, 1e9, 1e18, 1e300} {
		for _, at := range []collide.Vec{{X: 100, Y: 50}, {X: 100, Y: 5 - radius/2}, {X: 100, Y: -radius}, {X: 1e300}} {
			b := move.Ball{Position: at, Radius: radius}
			if b.Step(nil, &w); !b.Circle().Valid() {
				t.Errorf("from %v it becomes %+v", at, b)
			}
		}
	}
}

func TestAPieceBeyondTheRangeOfMovesIsLost(t *testing.T) {
	w := crowdedYard()
	for _, far := range []int{math.MinInt, math.MinInt + 9, -1 << 30, 1 << 30, math.MaxInt - 20, math.MaxInt} {
		for _, offset := range []image.Point{{X: far}, {Y: far}} {
			if p := (move.FallingPiece{Piece: scenes.Block(16, 16), Offset: offset}); p.Step(&w) != move.Lost || p.Offset != offset {
				t.Errorf("from %v it is at %v", offset, p.Offset)
			}
		}
	}
}
