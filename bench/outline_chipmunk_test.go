//go:build cgo

package main

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/bench/internal/chipmunk"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/outline"
	"github.com/crater2d/crater/terrain"
)

// advised is what docs/outlines.md advises for bodies 8 pixels wide that fall 400
// pixels, at 0.15 pixels a frame squared, and so land at 11 pixels a frame.
var advised = chipmunk.Options{Gravity: 0.15 * 60 * 60, Friction: 0.7, SegmentRadius: 1, Substeps: 3}

func outlinedSpace(t *testing.T, m *terrain.Map, o chipmunk.Options) (*outline.Tracker, *chipmunk.Space) {
	tracker, s := outline.NewTracker(m, terrain.Filter{}, 1.5), chipmunk.New(o)
	t.Cleanup(s.Close)
	s.Follow(tracker)
	return tracker, s
}

func TestChipmunkBodyRestsThenFalls(t *testing.T) {
	m := drawnMap(t, func(_, y int) bool { return y >= 200 && y < 220 || y >= 400 })
	tracker, s := outlinedSpace(t, m, advised)
	body := s.AddBody(crate, collide.Vec{X: 512, Y: 100}, collide.Vec{})
	restsOn := func(floor float64) {
		t.Helper()
		s.Follow(tracker)
		s.Step(300)
		if state := body.State(); state.Awake || math.Abs(state.Center.Y+8+advised.SegmentRadius-floor) > 0.2 {
			t.Fatalf("the crate should sleep a segment's radius above y = %v, but is %+v", floor, state)
		}
	}
	restsOn(200)
	if _, err := m.Blast(terrain.Blast{Center: image.Pt(512, 205), Radius: 30}); err != nil {
		t.Fatal(err)
	}
	restsOn(400)
}

// The same drops with no radius and no substeps show that the test would find a body that tunnels.
func TestChipmunkDebrisStaysOutOfBlastedHills(t *testing.T) {
	square := []outline.Ring{{{X: -4, Y: -4}, {X: 4, Y: -4}, {X: 4, Y: 4}, {X: -4, Y: 4}}}
	lost := func(radius float64, substeps int) (n int) {
		for seed := range uint64(3) {
			m := drawnMap(t, func(x, y int) bool { return x < 40 || x >= 984 || float64(y) > 420+30*math.Sin(float64(x)/60) })
			o, random := advised, rand.New(rand.NewPCG(seed, 1))
			o.SegmentRadius, o.Substeps = radius, substeps
			tracker, s := outlinedSpace(t, m, o)
			var bodies []chipmunk.Body
			for i := range 50 {
				bodies = append(bodies, s.AddBody(square, collide.Vec{X: 60 + 18*float64(i), Y: 20 + 50*random.Float64()}, collide.Vec{}))
			}
			s.Step(120)
			for range 20 {
				if _, err := m.Blast(terrain.Blast{Center: image.Pt(100+random.IntN(824), 400+random.IntN(70)), Radius: 30, Area: true}); err != nil {
					t.Fatal(err)
				}
				s.Follow(tracker)
				s.Step(15)
			}
			for _, body := range bodies {
				c := body.State().Center
				n += oneIf(m.Solid(int(c.X), int(c.Y)) || c.Y > 512)
			}
		}
		t.Logf("radius %v, %d substeps: %d of 150 bodies pass the outline", radius, substeps, n)
		return n
	}
	if lost(advised.SegmentRadius, advised.Substeps) > 0 || lost(4, 2) > 0 || lost(0, 1) == 0 {
		t.Error("want none with the advised settings, and some with neither radius nor substeps")
	}
}

func TestChipmunkBallSlidesOverJoints(t *testing.T) {
	m := drawnMap(t, func(_, y int) bool { return y >= 200 })
	snags := func(neighbours bool) (n int) {
		for speed := 100.0; speed < 400; speed += 15 {
			o := advised
			o.Friction, o.NoNeighbours = 0, !neighbours
			_, s := outlinedSpace(t, m, o)
			ball := s.AddBall(8, collide.Vec{X: 30, Y: 191}, collide.Vec{X: speed})
			s.Step(int(900 / speed * 60))
			n += oneIf(math.Abs(ball.State().Velocity.X-speed) > 0.01)
		}
		return n
	}
	if with, without := snags(true), snags(false); with > 0 || without == 0 {
		t.Errorf("%d slides snag with neighbours and %d without; want none, and some", with, without)
	}
}

// Chipmunk takes the points as they are, so a wrong winding would give a negative mass.
func TestChipmunkAcceptsThePartsOfRealSprites(t *testing.T) {
	realdata.Path(t)
	sprites, err := spriteMasks()
	if err != nil {
		t.Fatal(err)
	}
	s := chipmunk.New(advised)
	defer s.Close()
	for i, sprite := range sprites {
		body := s.AddBody(outline.ConvexParts(sprite, bitmap.Eight, 0), collide.Vec{}, collide.Vec{})
		if got, want := body.State().Area, float64(sprite.Count()); math.Abs(got-want) > 1e-6 {
			t.Errorf("sprite %d: the body's area is %v, not %v", i, got, want)
		}
	}
}
