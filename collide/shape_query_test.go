package collide

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// The tests of the conventions in contract_test.go cover Shape too.
func init() {
	encounters["any two shapes"] = func(s source) encounter {
		a, b := s.model(), s.model()
		e := encounter{delta: s.delta(), convex: a.Len() == 1 && b.Len() == 1}
		hit, ok := a.Sweep(e.delta, b.Shape)
		e.hit, e.ok = hit.Hit, ok
		e.overlaps = func(m, _ Vec) bool { return a.Translate(m).Overlaps(b.Shape) }
		e.penetration = func() (Vec, bool) { return a.Penetration(b.Shape) }
		e.distances = func(p, m, _ Vec) (float64, float64) {
			return a.distanceTo(hit.Part, p.Sub(m)), b.distanceTo(hit.OtherPart, p)
		}
		e.flat = a.hasFlatPart() && b.hasFlatPart()
		return e
	}
}

func (m model) hasFlatPart() bool {
	return slices.ContainsFunc(m.parts, func(p modelPart) bool { return p.radius == 0 && len(p.points) < 3 })
}

func TestShapesAgreeWithTheirMinkowskiDifference(t *testing.T) {
	forAll(t, 60, func(t *rapid.T, s source) {
		a, b, delta := s.model(), s.model(), s.delta()
		r := regionOf(a, b)
		gap, slack := r.gap(Vec{}), s.slack()
		overlaps := a.Overlaps(b.Shape)
		if overlaps && gap > slack || !overlaps && gap < -slack || overlaps != b.Overlaps(a.Shape) && math.Abs(gap) > slack {
			t.Fatalf("%v and %v: overlap is %v at a gap of %v", a, b, overlaps, gap)
		}
		if got := a.Distance(b.Shape); !(math.Abs(got-max(gap, 0)) <= slack) {
			t.Fatalf("%v and %v: distance %v, want %v", a, b, got, gap)
		}
		if push, _ := a.Penetration(b.Shape); len(r) == 1 && !(math.Abs(push.Len()-max(-gap, 0)) <= slack) {
			t.Fatalf("%v and %v: push %v at a gap of %v", a, b, push, gap)
		}
		hit, ok := a.Sweep(delta, b.Shape)
		if ok {
			delta = delta.Scale(hit.Fraction)
		}
		if !overlaps && r.leastGap(delta) < -slack || ok && r.gap(delta) > slack {
			t.Fatalf("%v and %v: %+v, %v after %v", a, b, hit, ok, delta)
		}
	})
}

func TestNoShorterMoveFreesAShapeOfSeveralParts(t *testing.T) {
	forAll(t, 10, func(t *rapid.T, s source) {
		a, b := s.model(), s.modelAt([]string{"group", "compound"}[s.IntN(2)], s.point())
		push, ok := a.Penetration(b.Shape)
		if !ok || kinds(&a.Shape, &b.Shape) == twoGroups {
			return
		}
		r := regionOf(a, b)
		for range 150 {
			shorter := NewRotation(s.Float64() * 7).Apply(push).Scale(1 - s.Float64()*s.Float64())
			if r.gap(shorter) > s.slack() {
				t.Fatalf("%v and %v: %v is shorter than %v", a, b, shorter, push)
			}
		}
	})
}

func TestAShapeKnowsItsOutline(t *testing.T) {
	forAll(t, 30, func(t *rapid.T, s source) {
		m, p, delta := s.model(), s.point(), s.delta()
		bounds, nearest := nowhere(), math.Inf(1)
		for i, part := range m.parts {
			corners := slices.Collect(m.Part(i).Corners())
			for k, c := range corners {
				next, after := corners[(k+1)%len(corners)], corners[(k+2)%len(corners)]
				if math.Abs(m.distanceTo(i, c)+part.radius) > s.slack() || next.Sub(c).Cross(after.Sub(next)) < -s.slack() {
					t.Fatalf("%v: corners %v", m, corners)
				}
			}
			if !near(boundsOf(corners).Size(), boundsOf(part.points).Size(), s.slack()) || m.Part(i).Radius() != part.radius {
				t.Fatalf("%v: corners %v and radius %v", m, corners, m.Part(i).Radius())
			}
			bounds, nearest = bounds.Union(boundsOf(part.points).grown(part.radius)), min(nearest, m.distanceTo(i, p))
		}
		if got := m.Bounds(); !got.grown(s.slack()).holds(bounds) || m.kind != groupKind && !bounds.grown(s.slack()).holds(got) {
			t.Fatalf("%v: bounds %v, want %v", m, got, bounds)
		}
		if math.Abs(nearest) > s.slack() && m.Contains(p) != (nearest < 0) {
			t.Fatalf("%v: Contains(%v) at a distance of %v", m, p, nearest)
		}
		r := regionOf(s.modelAt("point", p), m)
		hit, ok := m.Raycast(p, delta)
		if ok && (m.distanceTo(hit.Part, hit.Point) > s.slack() || hit.OtherPart != 0) || !ok && r.leastGap(delta) < -s.slack() {
			t.Fatalf("%v: a ray from %v by %v gives %+v", m, p, delta, hit)
		}
	})
}

func polygonShape(t testing.TB, points ...Vec) Shape {
	t.Helper()
	p, err := NewPolygon(points...)
	if err != nil {
		t.Fatal(err)
	}
	return p.Shape()
}

func compoundShape(t testing.TB, parts ...Shape) Shape {
	t.Helper()
	s, err := NewCompound(parts...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func flatBox(x, y, w, h float64) Box { return BoxFromSize(Vec{x, y}, Vec{w, h}) }

func TestPushesOutOfCornersAndSlots(t *testing.T) {
	room := NewGroup(flatBox(-100, 0, 200, 50), flatBox(0, -100, 50, 100), flatBox(-66, -100, 50, 80)).Shape()
	for s, want := range map[Shape]Vec{
		Circle{Vec{-3, -4}, 5}.Shape():                 {-2, -1},
		flatBox(-7, -6, 8, 8).Shape():                  {-1, -2},
		flatBox(-15.5, -60, 16, 16).Shape():            {-0.5, 0},
		Capsule{Vec{-7, -60}, Vec{-7, -40}, 8}.Shape(): {-1, 0},
	} {
		if got, ok := s.Penetration(room); !ok || !near(got, want, 1e-12) {
			t.Errorf("%v: %v, want %v", s, got, want)
		}
	}
}

func TestShapesDeepInManyPartsAreStillFreed(t *testing.T) {
	var parts []Shape
	for i := range 900 {
		parts = append(parts, Circle{Vec{float64(i % 30), float64(i / 30)}, 1}.Shape())
	}
	heap := compoundShape(t, parts...)
	for _, s := range []Shape{Circle{Vec{12, 14.2}, 3}.Shape(), heap.Translate(Vec{3.5, 0.5})} {
		push, ok := s.Penetration(heap)
		if !ok || s.Translate(push).Overlaps(heap) || s.Translate(push).Distance(heap) > 1e-9 || push.Len() > 28 {
			t.Errorf("push %v, %v", push, ok)
		}
	}
}

func TestAWallOfNoThicknessStopsAPointAgainAndAgain(t *testing.T) {
	forAll(t, 20, func(t *rapid.T, s source) {
		wall := Capsule{A: s.origin.Add(Vec{s.number(-3, 3), -50}), B: s.origin.Add(Vec{s.number(-3, 3), 50})}.Shape()
		point, delta := Circle{Center: s.origin.Add(Vec{X: -5})}.Shape(), Vec{20, s.number(-9, 9)}
		for range 3 {
			hit, ok := point.Sweep(delta, wall)
			if !ok || hit.Normal.X > -0.9 {
				t.Fatalf("%v passes %v: %+v", point, wall, hit)
			}
			point = point.Translate(delta.Scale(hit.Fraction))
		}
	})
}

func TestShapesSlideOverTheSeamsOfASlope(t *testing.T) {
	forAll(t, 5, func(t *rapid.T, s source) {
		var tiles []Shape
		for x := -40.0; x < 60; x += 5 {
			p, _ := NewPolygon(Vec{x, 20}, Vec{x + 5, 20}, Vec{x + 5, 25}, Vec{x, 25})
			tiles = append(tiles, p.Shape())
		}
		floor, _ := NewCompound(tiles...)
		r := s.rotation()
		floor, mover := floor.Rotate(r, Vec{}).Translate(s.origin), s.modelAt(modelKinds[s.IntN(4)], s.origin).Shape
		down := r.Apply(Vec{Y: 30})
		hit, ok := mover.Sweep(down, floor)
		if !ok || !near(hit.Normal, down.Unit().Neg(), 1e-4) {
			t.Fatalf("%v lands with %+v", mover, hit)
		}
		mover = mover.Translate(down.Scale(hit.Fraction))
		for along := r.Apply(Vec{X: 1.7}); mover.Bounds().Center().Sub(s.origin).Len() < 45; mover = mover.Translate(along) {
			if hit, ok := mover.Sweep(along, floor); ok {
				t.Fatalf("%v snags: %+v", mover, hit)
			}
		}
	})
}

func sampleOfEachKind(t testing.TB) []Shape {
	box, triangle := flatBox(0, 0, 4, 3), polygonShape(t, Vec{0, 0}, Vec{4.1, 1}, Vec{1, 1.0 / 3 * 10})
	capsule, turn := Capsule{Vec{0.1, 0}, Vec{3, 2}, 0.7}.Shape(), NewRotation(0.3)
	return []Shape{
		box.Shape(), Circle{Vec{1, 1}, 2}.Shape(), box.Rotate(turn).Shape(), capsule, triangle.Mirror(2).Rotate(turn, Vec{2, 2}),
		NewGroup(box, nowhere(), flatBox(3, 1, 4, 1)).Scale(Vec{1.1, 0.9}).Rotate(turn).Shape(),
		compoundShape(t, triangle, capsule, box.Shape()).Rotate(turn, Vec{1, 1}).Mirror(2),
	}
}

func TestNoPairOfShapesAllocates(t *testing.T) {
	shapes, group, turn := sampleOfEachKind(t), NewGroup(cube(0, 1), cube(1, 2)), NewRotation(1)
	hits := 0
	allocations := testing.AllocsPerRun(2, func() {
		for _, a := range shapes {
			for _, b := range shapes {
				far := a.Rotate(turn, Vec{1, 1}).Mirror(1).Translate(Vec{X: -20})
				_, pushed := a.Penetration(b)
				_, inside := a.Sweep(Vec{X: 1}, b)
				_, swept := far.Sweep(Vec{X: 40}, b)
				hits += bit(a.Overlaps(b) && pushed && inside && swept && far.Distance(b) > 0)
			}
			a.Raycast(Vec{-9, 1}, Vec{X: 20})
			for p := range a.Part(0).Corners() {
				_ = a.Contains(p) && a.Bounds().Valid() && group.Shape().Valid() && cube(0, 1).Group().Shape().Valid()
			}
		}
	})
	if allocations != 0 || hits != 3*len(shapes)*len(shapes) {
		t.Errorf("%v allocations and %d hits", allocations, hits)
	}
}

func TestShapesThatAreNotValidMeetNothing(t *testing.T) {
	good := sampleOfEachKind(t)
	bad := []Shape{
		{}, Polygon{}.Shape(), Group{}.Shape(), NewGroup(nowhere(), nowhere()).Shape(), cube(2, 1).Shape(), cube(2, 1).Shape().Mirror(0),
		cube(2, 1).Shape().Rotate(NewRotation(1), Vec{}), Capsule{B: Vec{3, 3}, Radius: -1}.Shape(), Capsule{Radius: math.Inf(1)}.Shape(),
	}
	for _, s := range good {
		bad = append(bad, s.Translate(Vec{Y: math.NaN()}), s.Mirror(math.Inf(1)), s.Rotate(NewRotation(math.NaN()), Vec{}))
	}
	for _, s := range bad {
		_, rayHits := s.Raycast(Vec{-9, 1}, Vec{X: 20})
		if s.Valid() || s.Bounds().Valid() || s.Contains(Vec{1, 1}) || rayHits || len(slices.Collect(s.Corners())) > 0 {
			t.Errorf("%v passes for valid", s)
		}
		for _, o := range good {
			for _, pair := range [][2]Shape{{s, o}, {o, s}} {
				_, pushed := pair[0].Penetration(pair[1])
				_, hit := pair[0].Sweep(Vec{1, 1}, pair[1])
				if pair[0].Overlaps(pair[1]) || pushed || hit || !math.IsInf(pair[0].Distance(pair[1]), 1) {
					t.Errorf("%v meets %v", pair[0], pair[1])
				}
			}
		}
	}
}

func TestHugeShapesAndMovesGiveFiniteResults(t *testing.T) {
	shapes := sampleOfEachKind(t)
	for _, size := range []float64{1e-300, 1e160, 1e299, math.MaxFloat64} {
		shapes = append(shapes, cube(-size, size).Shape(), Capsule{splat(-size), Vec{size, 0}, size}.Shape(), shapes[6].Translate(splat(size)))
	}
	for _, a := range shapes {
		for _, b := range shapes {
			push, _ := a.Penetration(b)
			for _, delta := range []Vec{{}, {1e-320, 0}, {1e300, 1}, splat(-math.MaxFloat64), {math.NaN(), 0}} {
				hit, _ := a.Sweep(delta, b)
				if !push.Valid() || !hit.Point.Valid() || !hit.Normal.Valid() || !(0 <= hit.Fraction && hit.Fraction <= 1) || !(a.Distance(b) >= 0) {
					t.Fatalf("%v by %v and %v: push %v, hit %+v", a, delta, b, push, hit)
				}
			}
		}
	}
}

func TestALongRayStillHitsASmallShape(t *testing.T) {
	for _, s := range sampleOfEachKind(t) {
		if s.kind == rotatedKind || s.kind == groupKind {
			s = compoundShape(t, s.Part(0)) // their own methods place the point only to within the rounding of the whole ray
		}
		short, _ := s.Raycast(Vec{-10, 1}, Vec{20, 1})
		if long, ok := s.Raycast(Vec{-10, 1}, Vec{20e15, 1e15}); !ok || !near(long.Point, short.Point, 1e-9) {
			t.Errorf("%v: %+v, want %+v", s, long, short)
		}
	}
}

func TestCornersThatMeetAtEqualSpeedsGiveTheLaterAxis(t *testing.T) {
	square := polygonShape(t, Vec{2, 2}, Vec{3, 2}, Vec{3, 3}, Vec{2, 3})
	for _, o := range []Shape{cube(2, 3).Shape(), square, NewGroup(cube(2, 3), cube(8, 9)).Shape()} {
		if hit, _ := cube(0, 1).Shape().Sweep(Vec{2, 2}, o); hit.Normal != (Vec{0, -1}) || hit.Fraction != 0.5 {
			t.Errorf("%v: %+v", o, hit)
		}
	}
}

func TestARayAlongASlantedSeamHits(t *testing.T) {
	upper, errUpper := NewPolygon(Vec{0, 0}, Vec{8, 0}, Vec{8, 8})
	lower, errLower := NewPolygon(Vec{0, 0}, Vec{8, 8}, Vec{0, 8})
	square, err := NewCompound(upper.Shape(), lower.Shape())
	if errUpper != nil || errLower != nil || err != nil {
		t.Fatal(errUpper, errLower, err)
	}
	halves := NewGroup(Box{Vec{0, -4}, Vec{8, 0}}, Box{Vec{0, 0}, Vec{8, 4}}).Shape()
	for i := range 40 {
		r := NewRotation(float64(i) * 0.37)
		for s, along := range map[*Shape]Vec{&square: {8, 8}, &halves: {8, 0}} {
			if hit, ok := s.Rotate(r, Vec{}).Raycast(r.Apply(along.Neg()), r.Apply(along.Scale(4))); !ok || math.Abs(hit.Fraction-0.25) > 1e-9 {
				t.Errorf("turn %d, along %v: %+v, %v", i, along, hit, ok)
			}
		}
	}
}
