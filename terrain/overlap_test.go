package terrain_test

import (
	"image"
	"math"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/terrain"
	"pgregory.net/rapid"
)

// The sweep tests compare the overlaps of boxes, circles and groups with the reference implementation.

func (s *arena) mask(side int) *bitmap.Mask {
	mask := bitmap.New(image.Rect(0, 0, 1+s.random.IntN(side), 1+s.random.IntN(side)).Add(s.randomPoint(s.random)))
	reference.Scribble(s.random, mask.Bounds(), func(p image.Point, on bool) { mask.Set(p.X, p.Y, on) })
	return mask
}

func (s *arena) slowArea(mask *bitmap.Mask, offset image.Point) (area int) {
	for p := range mask.Points() {
		if s.seen(p.Add(offset)) {
			area++
		}
	}
	return area
}

func TestMaskOverlapsMatchTheReference(t *testing.T) {
	eachArena(t, 2, func(t *rapid.T, s *arena) {
		mask := s.mask(150)
		for range 5 {
			offset := s.randomPoint(s.random).Sub(mask.Bounds().Min).Sub(image.Pt(s.random.IntN(150), s.random.IntN(80)))
			want := s.slowArea(mask, offset)
			if got := s.m.OverlapArea(mask, offset, s.filter); got != want || s.m.OverlapsMask(mask, offset, s.filter) != (want > 0) {
				t.Fatalf("%v by %v: area %d, want %d", mask.Bounds(), offset, got, want)
			}
		}
	})
}

func TestMaskOverlapAtWordBoundaries(t *testing.T) {
	m := mapWhere(t, 64, 1, func(int, int) bool { return true })
	mask := m.Mask(m.Bounds(), everything)
	for x, want := range map[int]int{0: 64, 63: 1, -63: 1, 64: 0, -64: 0, math.MaxInt: 0, math.MinInt: 0} {
		if got := m.OverlapArea(mask, image.Pt(x, 0), everything); got != want {
			t.Errorf("at %d the area is %d, want %d", x, got, want)
		}
	}
	if m.OverlapsMask(nil, image.Point{}, everything) || m.OverlapsMask(new(bitmap.Mask), image.Point{}, everything) {
		t.Error("an empty mask overlaps")
	}
}

func TestRotatedOverlapsMatchTheReference(t *testing.T) {
	eachArena(t, 20, func(t *rapid.T, s *arena) {
		r := s.group().Part(0)
		slow := body{bounds: r.Bounds(), overlapsBox: func(b collide.Box) bool { return r.Overlaps(b.Rotate(collide.Rotation{})) }}
		if got := s.m.OverlapsRotatedBox(r, s.filter); got != s.slowOverlaps(slow) {
			t.Fatalf("%v: got %v", r, got)
		}
	})
}

func TestRotatedLinesDoNotFitInSeams(t *testing.T) {
	m := parseModel("..#.. ..#.. ...#. .....").build(t)
	for _, line := range []collide.RotatedBox{
		{Center: vec(2, 1), Half: vec(0, 2), Rotation: collide.NewRotation(math.Pi / 2)},
		{Center: vec(3, 2), Half: vec(1, 0), Rotation: collide.NewRotation(-math.Pi / 4)},
	} {
		if !m.OverlapsRotatedBox(line, everything) {
			t.Errorf("%v is clear", line)
		}
	}
}

func TestGroundAndSightMatchTheReference(t *testing.T) {
	eachArena(t, 20, func(t *rapid.T, s *arena) {
		from := s.randomPoint(s.random)
		want := from
		for want.Y < s.bounds.Dy() && !s.seen(want) {
			want.Y++
		}
		if got, ok := s.m.GroundBelow(from.X, from.Y, s.filter); ok != s.seen(want) || ok && got != want {
			t.Fatalf("below %v is %v %v, want %v", from, got, ok, want)
		}
		a, delta := s.place(), s.delta()
		_, blocked := s.slowSweep(s.boxBody(collide.Box{Min: a, Max: a}), delta)
		clear := s.m.LineOfSight(a, a.Add(delta), s.filter)
		if clear != s.m.LineOfSight(a.Add(delta), a, s.filter) || clear == blocked && s.grain != 0.1 {
			t.Fatalf("sight from %v by %v is %v", a, delta, clear)
		}
	})
}

func TestALineWhoseTipIsOnAPinchOnlyTouches(t *testing.T) {
	m := parseModel("#. .#").build(t)
	line := collide.Box{Min: collide.Vec{X: 0.5, Y: 1}, Max: collide.Vec{X: 1, Y: 1}}
	rotated := collide.BoxFromCenter(line.Center(), collide.Vec{Y: 0.25}).Rotate(collide.RotationToward(collide.Vec{Y: 1}))
	for _, r := range []collide.RotatedBox{rotated, rotated.Translate(collide.Vec{X: 0.5})} {
		if m.OverlapsBox(r.Bounds(), terrain.Filter{}) || m.OverlapsRotatedBox(r, terrain.Filter{}) {
			t.Errorf("%v overlaps", r.Corners())
		}
	}
}
