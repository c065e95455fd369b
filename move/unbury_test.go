package move

import (
	"image"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/terrain"
)

// drawQuarry returns sand with some hollows and some plates of rock.
func drawQuarry(t *rapid.T) *World {
	type patch struct {
		area     image.Rectangle
		material terrain.Material
	}
	patches := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) patch {
		corner := image.Pt(rapid.IntRange(10, 60).Draw(t, "x"), rapid.IntRange(10, 60).Draw(t, "y"))
		size := rapid.SampledFrom([]image.Point{{1, 40}, {40, 1}, {3, 3}, {25, 25}, {14, 20}, {30, 12}}).Draw(t, "size")
		p := patch{image.Rectangle{corner, corner.Add(size)}, terrain.Air}
		if min(size.X, size.Y) < 4 {
			p.material = terrain.Rock
		}
		return p
	}), 4, 10).Draw(t, "patches")
	const sand terrain.Material = 3
	materials := map[terrain.Material]terrain.Substance{sand: {Phase: terrain.Powder}}
	m, err := terrain.New(100, 100, &terrain.Options{Materials: materials, MaterialAt: func(x, y int) terrain.Material {
		for _, p := range patches {
			if image.Pt(x, y).In(p.area) {
				return p.material
			}
		}
		return sand
	}})
	if err != nil {
		t.Fatal(err)
	}
	return &World{Map: m}
}

// unburyWalker returns the way out for a walker, at any reach.
func unburyWalker(w *World, r image.Rectangle, reach int) (push image.Point, ok bool) {
	s := stepper{Walker: &Walker{Body: r}, vicinity: vicinity{world: w}}
	s.begin(r, 0)
	s.hasLoose = false // so that the sand over a hollow is solid too
	ok = s.escape(reach, true)
	return s.Body.Min.Sub(r.Min), ok
}

// unburyCircle returns the way out for a ball, at any reach.
func unburyCircle(w *World, c collide.Circle, reach float64) (push collide.Vec, ok bool) {
	f := flight{ball: &Ball{Position: c.Center, Radius: c.Radius}, world: w}
	return f.unbury(reach)
}

// slowExit tries every move, in reading order.
func slowExit(reach int, allowed func(move collide.Vec) bool) (best collide.Vec, found bool) {
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			move := collide.VecFromPoint(image.Pt(x, y))
			if x*x+y*y <= reach*reach && (!found || move.Dot(move) < best.Dot(best)) && allowed(move) {
				best, found = move, true
			}
		}
	}
	return best, found
}

func TestUnburyingFindsTheShortestWayThatCrossesNoRock(t *testing.T) {
	rock := terrain.Only(terrain.Rock)
	seeded.Check(t, func(t *rapid.T) {
		w := drawQuarry(t)
		for i := range 10 {
			at := image.Pt(rapid.IntRange(25, 65).Draw(t, "x"), rapid.IntRange(25, 65).Draw(t, "y"))
			r := image.Rect(0, 0, 1+i, 12-i).Add(at)
			if box := collide.BoxFromRect(r); !w.Map.OverlapsBox(box, rock) {
				want, found := slowExit(15, func(move collide.Vec) bool {
					_, crosses := w.Map.SweepBox(box, move, rock)
					return !crosses && !w.Map.OverlapsBox(box.Translate(move), w.Filter)
				})
				if got, ok := unburyWalker(w, r, 15); ok != found || collide.VecFromPoint(got) != want {
					t.Fatalf("%v: got %v, %v; want %v, %v", r, got, ok, want, found)
				}
			}
			c := collide.Circle{Center: collide.VecFromPoint(at).Add(collide.Vec{X: 0.3, Y: 0.6}), Radius: 0.7 * float64(i)}
			if w.Map.OverlapsCircle(c, rock) {
				continue
			}
			allowed := func(move collide.Vec) bool {
				_, crosses := w.Map.SweepCircle(c, move, rock)
				return !crosses && !w.bed().OverlapsCircle(w.Map, c.Translate(move), &w.Filter)
			}
			// A place among falling grains will do, but it need not be found.
			want, found := slowExit(15, func(move collide.Vec) bool {
				return !w.Map.OverlapsCircle(c.Translate(move), w.Filter) && allowed(move)
			})
			if got, ok := unburyCircle(w, c, 15); ok && !allowed(got) || found && (!ok || got.Len() > want.Len()) {
				t.Fatalf("%v: got %v, %v; want %v, %v", c, got, ok, want, found)
			}
		}
	})
}

func TestUnburyingLeavesTheRockThatItStartsInAndEntersNoOther(t *testing.T) {
	// A plate of rock runs through the box. Ground and a second plate lie to its right.
	m, err := terrain.New(100, 100, &terrain.Options{MaterialAt: func(x, _ int) terrain.Material {
		switch {
		case x >= 47 && x < 52 || x == 54:
			return terrain.Rock
		case x >= 42 && x < 54:
			return terrain.Ground
		}
		return terrain.Air
	}})
	if err != nil {
		t.Fatal(err)
	}
	w := &World{Map: m}
	if got, ok := unburyWalker(w, image.Rect(49, 50, 53, 54), 12); !ok || got != image.Pt(-11, 0) {
		t.Errorf("the box moves by %v, %v", got, ok)
	}
	if got, ok := unburyCircle(w, collide.Circle{Center: collide.Vec{X: 51, Y: 50}, Radius: 2}, 12); !ok || got != (collide.Vec{X: -11}) {
		t.Errorf("the circle moves by %v, %v", got, ok)
	}
}
