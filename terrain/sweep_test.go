package terrain_test

import (
	"image"
	"math"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
	"pgregory.net/rapid"
)

var everything terrain.Filter

// Each body moves three times, so that most sweeps after the first start in contact.
func checkSweeps(t *testing.T, rounds int, place func(*arena) body) {
	eachArena(t, rounds, func(t *rapid.T, s *arena) {
		b := place(s)
		for range 3 {
			b = s.checkSweep(t, b, s.delta())
			halves := b.bounds.Min.Scale(2)
			if off := math.Abs(halves.X-math.Round(halves.X)) + math.Abs(halves.Y-math.Round(halves.Y)); off > 0 && (s.grain != 0 || off < 1e-9) {
				s.grain = 0.1
			}
		}
	})
}

func TestRaysMatchTheirTwin(t *testing.T) {
	checkSweeps(t, 30, func(s *arena) body { return s.boxBody(collide.BoxFromSize(s.place(), collide.Vec{})) })
}

func TestBoxSweepsMatchTheirTwin(t *testing.T) {
	checkSweeps(t, 30, func(s *arena) body { return s.boxBody(s.box()) })
}

func TestCircleSweepsMatchTheirTwin(t *testing.T) {
	checkSweeps(t, 30, func(s *arena) body { return s.circleBody(collide.Circle{Center: s.place(), Radius: s.size()}) })
}

func TestGroupSweepsMatchTheirTwin(t *testing.T) {
	checkSweeps(t, 4, func(s *arena) body { return s.groupBody(s.group()) })
}

// A box's normal is that of a side open to the air, never of one in a seam.
func TestNormalsFaceTheAir(t *testing.T) {
	eachArena(t, 100, func(t *rapid.T, s *arena) {
		b, delta := s.box(), s.delta()
		hit, ok := s.m.SweepBox(b, delta, s.filter)
		if out := image.Pt(int(hit.Normal.X), int(hit.Normal.Y)); ok && !hit.StartedInside && s.seen(hit.Pixel.Add(out)) {
			t.Fatalf("%v by %v: %+v", b, delta, hit)
		}
	})
}

func mapWhere(t testing.TB, width, height int, solid func(x, y int) bool) *terrain.Map {
	return must(terrain.New(width, height, &terrain.Options{MaterialAt: func(x, y int) terrain.Material {
		if solid(x, y) {
			return terrain.Ground
		}
		return terrain.Air
	}}))(t)
}
