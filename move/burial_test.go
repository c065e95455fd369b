package move_test

import (
	"image"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/matter/grain"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

const grit terrain.Material = 5 // a powder

type patch struct {
	area     image.Rectangle
	material terrain.Material
}

// patchwork returns a weightless world in which each patch lies over those after it.
func patchwork(t testing.TB, patches ...patch) *move.World {
	m, err := terrain.New(128, 128, &terrain.Options{
		NoPicture: true, Materials: map[terrain.Material]terrain.Substance{planks: {}, glaze: {}, grit: {Phase: terrain.Powder}},
		MaterialAt: func(x, y int) terrain.Material {
			for _, p := range patches {
				if image.Pt(x, y).In(p.area) {
					return p.material
				}
			}
			return terrain.Air
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	return &move.World{Map: m, OneWay: []terrain.Material{planks}}
}

// inGround reports whether r overlaps what is solid to a walker, which falling grains are not.
func inGround(w *move.World, r image.Rectangle) bool {
	solid := terrain.Except(planks)
	return grain.Of(w.Map, nil).Overlaps(w.Map, r, &solid)
}

// unburied returns where a walker, a piece and a ball that start in r are after a step.
func unburied(t *testing.T, w *move.World, r image.Rectangle) map[string]collide.Box {
	k, p := move.Walker{Body: r}, move.FallingPiece{Piece: block(t, r)}
	b := move.Ball{Position: k.Box().Center(), Radius: float64(min(r.Dx(), r.Dy())) / 2}
	if stuck := k.Step(w, 0).Stuck; stuck != inGround(w, k.Body) {
		t.Errorf("at %v, Stuck is %v", k.Body, stuck)
	}
	p.Step(w)
	b.Step(nil, w)
	return map[string]collide.Box{"walker": k.Box(), "piece": collide.BoxFromRect(p.Bounds()), "ball": b.Circle().Bounds()}
}

func TestNothingBuriedCrossesAWall(t *testing.T) {
	// Each thing lies against one side of a room, in a heap that is deep the other way.
	room := image.Rect(24, 24, 104, 104)
	for side, c := range map[string]struct{ thing, heap image.Rectangle }{
		"right":   {image.Rect(96, 88, 104, 104), image.Rect(50, 50, 104, 104)},
		"left":    {image.Rect(24, 88, 32, 104), image.Rect(24, 50, 80, 104)},
		"floor":   {image.Rect(56, 96, 72, 104), image.Rect(30, 50, 98, 104)},
		"ceiling": {image.Rect(56, 24, 72, 32), image.Rect(30, 24, 98, 80)},
	} {
		for thickness := 1; thickness <= breadth.Of(8); thickness++ {
			for _, heap := range []terrain.Material{grit, glaze, terrain.Ground} {
				for gap := range 3 {
					inner := room.Inset(-gap)
					w := patchwork(t, patch{c.heap, heap}, patch{inner, terrain.Air}, patch{inner.Inset(-thickness), terrain.Ground})
					for name, end := range unburied(t, w, c.thing) {
						if name == "piece" && side == "ceiling" && heap == terrain.Ground && gap == 0 {
							continue // it rises through any one heap
						}
						if !end.Center().Pixel().In(inner) {
							t.Errorf("%s %d thick, %d from a heap of %d: the %s is at %v", side, thickness, gap, heap, name, end)
						}
					}
				}
			}
		}
	}
}

func TestAWalkerStaysInARoomThatIsFilledWithItsOwnWalls(t *testing.T) {
	for thickness := 1; thickness <= 8; thickness++ {
		w := patchwork(t, patch{image.Rect(24, 80, 104, 104).Inset(-thickness), terrain.Ground})
		for x := 24; x <= 96; x++ {
			if k := (move.Walker{Body: image.Rect(x, 88, x+8, 104)}); !k.Step(w, 0).Stuck {
				t.Errorf("with walls of %d, it goes from x = %d to %v", thickness, x, k.Body)
			}
		}
	}
}

func TestAWalkerWithAFootInTheGroundCrossesNoWallOfIt(t *testing.T) {
	for thickness := 1; thickness <= 8; thickness++ {
		r := image.Rect(92, 88, 100, 104)
		w := patchwork(t, patch{image.Rect(93, 103, 95, 104), terrain.Ground}, patch{image.Rect(20, 20, 100, 104), grit},
			patch{image.Rect(0, 0, 100+thickness, 128), terrain.Ground})
		for name, end := range unburied(t, w, r) {
			if end.Max.X > 100 {
				t.Errorf("the %s crosses a wall of %d, to %v", name, thickness, end)
			}
		}
	}
}

func TestNothingBuriedCrossesAPlatformOrAnObstacle(t *testing.T) {
	thing, heap := image.Rect(56, 96, 72, 104), patch{image.Rect(0, 0, 128, 104), grit}
	for thickness := 1; thickness <= 3; thickness++ {
		floor := image.Rect(0, 104, 128, 104+thickness)
		painted, solid, oneWay := patchwork(t, heap, patch{floor, planks}), patchwork(t, heap), patchwork(t, heap)
		solid.Obstacles = []move.Obstacle{{Box: collide.BoxFromRect(floor)}}
		oneWay.Obstacles = []move.Obstacle{{Box: collide.BoxFromRect(floor), OneWay: true}}
		for kind, w := range map[string]*move.World{"planks": painted, "an obstacle": solid, "a one-way obstacle": oneWay} {
			for name, end := range unburied(t, w, thing) {
				if end.Max.Y > 104 {
					t.Errorf("the %s sinks through %s %d thick, to %v", name, kind, thickness, end)
				}
			}
		}
	}
}

func TestThingsGetOutOfACornerThatClosesOnThem(t *testing.T) {
	room := image.Rect(24, 24, 104, 104)
	w := patchwork(t, patch{room, terrain.Air}, patch{image.Rect(0, 0, 128, 128), terrain.Ground})
	for x := 1; x <= 3; x++ {
		for y := 1; y <= 3; y++ {
			for _, at := range []image.Point{{24 - x, 24 - y}, {96 + x, 24 - y}, {24 - x, 96 + y}, {96 + x, 96 + y}} {
				for name, end := range unburied(t, w, image.Rect(0, 0, 8, 8).Add(at)) {
					if end.Union(collide.BoxFromRect(room)) != collide.BoxFromRect(room) {
						t.Errorf("from %v the %s ends at %v", at, name, end)
					}
				}
			}
		}
	}
}

func TestThingsGetOutThroughWhatBuriesThem(t *testing.T) {
	floor := patch{image.Rect(0, 104, 128, 128), terrain.Ground}
	for _, thing := range []image.Rectangle{image.Rect(60, 88, 68, 104), image.Rect(56, 96, 72, 104)} {
		for _, material := range []terrain.Material{grit, glaze, terrain.Ground} {
			for depth := 1; depth <= 3; depth++ {
				for shape, heap := range map[string]image.Rectangle{
					"a lump":   thing.Inset(-depth),
					"a layer":  image.Rect(0, 104-2*depth, 128, 104),
					"a pillar": image.Rect(60-depth, 0, 68+depth, 104),
					"a shelf":  image.Rect(0, 96+depth, 128, 97+depth),
				} {
					w := patchwork(t, floor, patch{heap, material})
					for name, end := range unburied(t, w, thing) {
						inside := w.Map.OverlapsCircle(collide.Circle{Center: end.Center(), Radius: 3.9}, w.Filter)
						switch name {
						case "walker":
							inside = inGround(w, end.Rect())
						case "ball":
							inside = grain.Of(w.Map, nil).OverlapsCircle(w.Map, collide.Circle{Center: end.Center(), Radius: 3.9}, &w.Filter)
						}
						if end.Max.Y > 104 || inside {
							t.Errorf("in %s of %d at %v, the %s at %v ends at %v", shape, material, heap, name, thing, end)
						}
					}
				}
			}
		}
	}
}
