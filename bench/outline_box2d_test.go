//go:build cgo

package main

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/bench/internal/b2world"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/outline"
	"github.com/crater2d/crater/terrain"
)

// crate is a square of 16 pixels about its centre.
var crate = []outline.Ring{{{X: -8, Y: -8}, {X: 8, Y: -8}, {X: 8, Y: 8}, {X: -8, Y: 8}}}

// drawnMap returns a map of 1024 × 512.
func drawnMap(t *testing.T, solid func(x, y int) bool) *terrain.Map {
	t.Helper()
	m, err := terrain.New(1024, 512, &terrain.Options{MaterialAt: func(x, y int) terrain.Material {
		if solid(x, y) {
			return terrain.Ground
		}
		return terrain.Air
	}})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// outlinedWorld returns a drawn map, and a Box2D world that has its outline.
func outlinedWorld(t *testing.T, tolerance float64, solid func(x, y int) bool) (*terrain.Map, *outline.Tracker, *b2world.World) {
	t.Helper()
	m := drawnMap(t, solid)
	tracker, w := outline.NewTracker(m, terrain.Filter{}, tolerance), b2world.New()
	t.Cleanup(w.Close)
	w.Follow(tracker)
	return m, tracker, w
}

func addBody(t *testing.T, w *b2world.World, parts []outline.Ring, at collide.Vec) b2world.Body {
	t.Helper()
	body, err := w.AddBody(parts, at)
	if err != nil {
		t.Fatal(err)
	}
	return body
}

func TestBox2DBodyRestsThenFalls(t *testing.T) {
	for _, tolerance := range []float64{0, 1.5} {
		m, tracker, w := outlinedWorld(t, tolerance, func(_, y int) bool { return y >= 200 && y < 220 || y >= 400 })
		restsOn := func(body b2world.Body, floor float64) {
			t.Helper()
			w.Follow(tracker)
			w.Step(300)
			if s := body.State(); s.Awake || math.Abs(s.Center.Y+8-floor) > 1 {
				t.Fatalf("tolerance %v: the crate should sleep on y = %v, but is %+v", tolerance, floor, s)
			}
		}
		above := collide.Vec{X: 512, Y: 100} // over a joint of two chains
		body, saved := addBody(t, w, crate, above), m.Snapshot()
		restsOn(body, 200)

		for _, step := range []struct {
			x     int
			floor float64
		}{{100, 200}, {512, 400}} {
			if _, err := m.Blast(terrain.Blast{Center: image.Pt(step.x, 205), Radius: 30}); err != nil {
				t.Fatal(err)
			}
			restsOn(body, step.floor)
		}

		if err := m.Restore(saved); err != nil {
			t.Fatal(err)
		}
		restsOn(addBody(t, w, crate, above), 200)
	}
}

// Without friction, only a snag can slow a ball on a horizontal floor. The same floor
// as lone edges shows that the slides would find one.
func TestBox2DBodySlidesOverJoints(t *testing.T) {
	snags := func(ghosts bool) (n int) {
		for speed := 100.0; speed < 400; speed += 15 {
			_, tracker, w := outlinedWorld(t, 1, func(_, y int) bool { return y >= 200 })
			if !ghosts {
				w = b2world.New()
				t.Cleanup(w.Close)
				for c := range tracker.Chains() {
					for i := 1; i < len(c.Points); i++ {
						w.AddEdge(c.Points[i-1], c.Points[i])
					}
				}
			}
			body := w.AddBall(8, collide.Vec{X: 30, Y: 192}, collide.Vec{X: speed})
			w.Step(int(900 / speed * 60))
			if s := body.State(); math.Abs(s.Velocity.X-speed) > 0.01 {
				n++
			}
		}
		return n
	}
	if chains, edges := snags(true), snags(false); chains > 0 || edges == 0 {
		t.Errorf("%d slides snag on chains and %d on lone edges; want none, and some", chains, edges)
	}
}

func TestBox2DDebrisStaysOutOfBlastedHills(t *testing.T) {
	m, tracker, w := outlinedWorld(t, 1, func(x, y int) bool {
		return x < 40 || x >= 984 || float64(y) > 250+50*math.Sin(float64(x)/60)
	})
	chunk, err := bitmap.FromShape(bitmap.Capsule(image.Pt(-6, 0), image.Pt(6, 3), 6))
	if err != nil {
		t.Fatal(err)
	}
	var bodies []b2world.Body
	for x := 80.0; x < 950; x += 40 {
		bodies = append(bodies, addBody(t, w, outline.ConvexParts(chunk, bitmap.Eight, 1), collide.Vec{X: x, Y: 150}))
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 60 {
		if _, err := m.Blast(terrain.Blast{Center: image.Pt(100+random.IntN(824), 200+random.IntN(200)), Radius: 30, Area: true}); err != nil {
			t.Fatal(err)
		}
		w.Follow(tracker)
		w.Step(30)
		for _, body := range bodies {
			if c := body.State().Center; m.Solid(int(c.X), int(c.Y)) || !image.Pt(int(c.X), int(c.Y)).In(m.Bounds()) {
				t.Fatalf("a body has sunk to %v", c)
			}
		}
	}
}

func TestBox2DAcceptsThePartsOfRealSprites(t *testing.T) {
	realdata.Path(t)
	sprites, err := spriteMasks()
	if err != nil {
		t.Fatal(err)
	}
	w := b2world.New()
	defer w.Close()
	for i, sprite := range sprites {
		for _, tolerance := range []float64{0, 1, 3} {
			var want float64
			for _, p := range outline.Trace(sprite, bitmap.Eight, tolerance) {
				want += p.Area()
			}
			parts := outline.ConvexParts(sprite, bitmap.Eight, tolerance)
			addBody(t, w, outline.Thicken(parts, 0.025*32), collide.Vec{})
			body := addBody(t, w, parts, collide.Vec{})
			if got := body.State().Area; math.Abs(got-want) > want/1000 {
				t.Errorf("sprite %d, tolerance %v: the body's area is %v, not %v", i, tolerance, got, want)
			}
		}
	}
}
