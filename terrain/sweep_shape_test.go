package terrain_test

import (
	"math"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
	"pgregory.net/rapid"
)

func (s *arena) shapeBody(shape collide.Shape) body {
	return body{
		shape.Bounds(),
		func(b collide.Box) bool { return shape.Overlaps(b.Shape()) },
		func(d collide.Vec, b collide.Box) (collide.Hit, bool) {
			hit, ok := shape.Sweep(d, b.Shape())
			return hit.Hit, ok
		},
		func() bool { return s.m.Overlaps(shape, s.filter) },
		func(d collide.Vec) (terrain.Hit, bool) {
			hit, ok := s.m.Sweep(shape, d, s.filter)
			part := shape.Translate(d.Scale(hit.Fraction)).Part(hit.Part)
			if ok && !hit.StartedInside && part.Distance(collide.Circle{Center: hit.Point}.Shape()) > 1e-5 {
				hit.Material = terrain.Air // the point is not on that part: fail the check of the material
			}
			return hit.Hit, ok
		},
		func(d collide.Vec) body { return s.shapeBody(shape.Translate(d)) },
	}
}

// convexShape returns a shape near the origin that has some thickness.
func (s *arena) convexShape() collide.Shape {
	point := func() collide.Vec { return vec(s.number(-6, 6), s.number(-6, 6)) }
	switch s.random.IntN(6) {
	case 0:
		return collide.BoxFromSize(point(), vec(0.5+s.size(), 0.5+s.size())).Shape()
	case 1:
		return collide.Circle{Center: point(), Radius: 0.5 + s.size()}.Shape()
	case 2, 3:
		return collide.Capsule{A: point(), B: point(), Radius: 0.5 + s.number(0, 2)}.Shape()
	}
	for {
		corners := []collide.Vec{point(), point(), point(), point()}
		if polygon, err := collide.NewPolygon(corners[s.random.IntN(2):]...); err == nil {
			return polygon.Shape()
		}
	}
}

func (s *arena) shape() collide.Shape {
	shape := s.convexShape()
	switch s.random.IntN(6) {
	case 0:
		return s.group().Shape()
	case 1:
		shape, _ = collide.NewCompound(shape, s.convexShape(), s.convexShape())
	}
	angle := []float64{0, 0, math.Pi / 2, s.random.Float64() * 7}[s.random.IntN(4)]
	return shape.Rotate(collide.NewRotation(angle), collide.Vec{}).Translate(s.place())
}

func TestShapeSweepsMatchTheReference(t *testing.T) {
	checkSweeps(t, 6, func(s *arena) body { return s.shapeBody(s.shape()) })
}

// A segment overlaps just where a ray along it is stopped, and that holds all through a sweep.
func TestSegmentsMeetWhatRaysDo(t *testing.T) {
	eachArena(t, 20, func(t *rapid.T, s *arena) {
		a, along, delta := s.place(), s.delta().Scale(0.25), s.delta()
		segment := collide.Capsule{A: a, B: a.Add(along)}.Shape()
		stopped := func(move collide.Vec) bool {
			_, hit := s.slowSweep(s.boxBody(collide.BoxFromSize(a.Add(move).Add(along.Scale(1e-4)), collide.Vec{})), along.Scale(1-2e-4))
			return hit
		}
		overlaps := s.m.Overlaps(segment, s.filter)
		hit, ok := s.m.Sweep(segment, delta, s.filter)
		if ok {
			delta = delta.Scale(hit.Fraction)
		}
		switch {
		case s.grain == 0 && overlaps != stopped(collide.Vec{}), overlaps != hit.StartedInside:
			t.Fatalf("%v: overlaps is %v, and the hit %+v", segment, overlaps, hit)
		case overlaps:
			return
		case s.m.Overlaps(segment.Translate(delta), s.filter):
			t.Fatalf("%v ends inside after %v", segment, delta)
		case ok && segment.Translate(delta).Distance(boxOfPixel(hit.Pixel).Shape()) > 1e-5:
			t.Fatalf("%v does not reach %+v", segment, hit)
		}
		for i := range 4 {
			if move := delta.Scale(s.random.Float64()); s.grain == 0 && move.Len() > 1e-3 && stopped(move) {
				t.Fatalf("%v passes through ground at %v of %v (try %d)", segment, move, delta, i)
			}
		}
	})
}

func TestSegmentsDoNotFitInSeamsOrPinches(t *testing.T) {
	m := parseModel("..#.. ..#.. ...#. .....").build(t)
	for c, want := range map[collide.Capsule]bool{
		{A: vec(0, 1), B: vec(4, 1)}:         true,
		{A: vec(0, 1), B: vec(4, 1+1e-15)}:   true,
		{A: vec(2.5, 2.5), B: vec(3.5, 1.5)}: true,
		{A: vec(2.5, 2.5), B: vec(3, 2)}:     false,
		{A: vec(2, 0), B: vec(2, 3)}:         false,
		{A: vec(1, 1), B: vec(3, 3)}:         false,
	} {
		if m.Overlaps(c.Shape(), everything) != want {
			t.Errorf("%v: want %v", c, want)
		}
	}
}

func TestFreeShapesEndTouchingAndCanSlide(t *testing.T) {
	floor := mapWhere(t, 400, 64, func(_, y int) bool { return y >= 32 })
	eachArena(t, 2, func(t *rapid.T, s *arena) {
		shape := s.shape()
		if push, ok := s.m.Free(shape, math.Inf(1), s.filter); !ok || s.slowOverlaps(s.shapeBody(shape.Translate(push))) {
			t.Fatalf("%v is not freed by %v %v", shape, push, ok)
		}
		shape = s.convexShape().Rotate(collide.NewRotation(s.random.Float64()), collide.Vec{})
		shape = shape.Translate(vec(350, 32.3-shape.Bounds().Max.Y))
		push, ok := floor.Free(shape, 2, everything)
		if hit, snags := floor.Sweep(shape.Translate(push), vec(-320, 0), everything); !ok || push.Sub(vec(0, -0.3)).Len() > 1e-8 || snags {
			t.Fatalf("%v: pushed by %v %v, and then %+v", shape, push, ok, hit)
		}
	})
}
