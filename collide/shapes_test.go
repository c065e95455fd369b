package collide

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestBoxSweepCases(t *testing.T) {
	wall := xywh(10, 0, 4, 10)
	for _, c := range []struct {
		name  string
		box   Box
		delta Vec
		want  Hit // zero for a miss
	}{
		{"head on", xywh(0, 2, 2, 2), xy(16, 0), Hit{0.5, xy(10, 3), xy(-1, 0), false}},
		{"right through", xywh(0, 2, 2, 2), xy(1024, 0), Hit{1.0 / 128, xy(10, 3), xy(-1, 0), false}},
		{"from behind", xywh(18, 9, 2, 2), xy(-8, 0), Hit{0.5, xy(14, 9.5), xy(1, 0), false}},
		{"touching, heads in", xywh(8, 2, 2, 2), xy(1, 5), Hit{0, xy(10, 3), xy(-1, 0), false}},
		{"corner to corner", xywh(4, -3, 2, 2), xy(8, 2), Hit{0.5, xy(10, 0), xy(0, -1), false}},
		{"inside", xywh(9, 2, 2, 2), xy(5, 0), Hit{0, xy(10.5, 3), xy(-1, 0), true}},
		{"inside and still", xywh(13, 2, 2, 2), Vec{}, Hit{0, xy(13.5, 3), xy(1, 0), true}},
		{"ends touching", xywh(0, 2, 2, 2), xy(8, 0), Hit{}},
		{"slides along", xywh(8, -5, 2, 2), xy(0, 30), Hit{}},
		{"leaves", xywh(8, 2, 2, 2), xy(-1, 1), Hit{}},
		{"brushes a corner", xywh(6, 0, 2, 2), xy(4, -4), Hit{}},
		{"touching and still", xywh(8, 2, 2, 2), Vec{}, Hit{}},
	} {
		if hit, ok := c.box.Sweep(c.delta, wall); hit != c.want || ok != (c.want != Hit{}) {
			t.Errorf("%s: %+v, %v; want %+v", c.name, hit, ok, c.want)
		}
		if hit, ok := c.box.Group().Sweep(c.delta, wall.Group()); hit.Hit != c.want || ok != (c.want != Hit{}) {
			t.Errorf("%s, as groups: %+v, %v; want %+v", c.name, hit, ok, c.want)
		}
	}
}

func TestARayHitsTheThinnestWall(t *testing.T) {
	for _, width := range []float64{1, 1e-14, 0} {
		wall := xywh(50, 0, width, 10)
		want := Hit{0.495, xy(50, 5.5), xy(-1, 0), false}
		if hit, _ := wall.Raycast(xy(0.5, 5.5), xy(100, 0)); hit != want {
			t.Errorf("width %v: %+v", width, hit)
		}
		if hit, _ := wall.Rotate(Rotation{}).Raycast(xy(0.5, 5.5), xy(100, 0)); math.Abs(hit.Fraction-0.495) > 1e-12 {
			t.Errorf("width %v, as a rotated box: %+v", width, hit)
		}
	}
}

func TestAZeroComponentMakesNoNaN(t *testing.T) {
	unit := cube(0, 1)
	if hit, ok := unit.Raycast(splat(0.5).with(0, -1).with(1, 0), xy(4, 0)); ok {
		t.Errorf("along a side: %+v", hit)
	}
	want := Hit{0.25, splat(0.5).with(0, 0), xy(-1, 0), false}
	if hit, _ := unit.Raycast(splat(0.5).with(0, -1), xy(4, 0)); hit != want {
		t.Errorf("through the middle: %+v", hit)
	}
}

func TestAMovingPaddlePushesAStillBall(t *testing.T) {
	paddle, want := xywh(0, 100, 40, 8), Hit{0.4, xy(44, 104), xy(1, 0), false}
	if hit, _ := xywh(44, 102, 4, 4).SweepMoving(Vec{}, paddle, xy(10, 0)); hit != want {
		t.Errorf("a box: %+v", hit)
	}
	if hit, _ := (Circle{xy(46, 104), 2}).SweepMovingBox(Vec{}, paddle, xy(10, 0)); hit != want {
		t.Errorf("a circle: %+v", hit)
	}
}

func TestABallBouncesOffAThinFloor(t *testing.T) {
	hit, _ := Circle{xy(0, -4), 2}.SweepBox(xy(3, 4), xywh(-10, 0, 20, 1))
	if want := (Hit{0.5, xy(1.5, 0), xy(0, -1), false}); hit != want || xy(3, 4).Bounce(hit.Normal) != xy(3, -4) {
		t.Errorf("%+v", hit)
	}
}

func TestACircleMeetsACornerAtItsAngle(t *testing.T) {
	hit, _ := Circle{xy(-13, -4), 5}.SweepBox(xy(20, 0), xywh(0, 0, 9, 9))
	if want := (Hit{0.5, xy(0, 0), xy(-0.6, -0.8), false}); hit != want {
		t.Errorf("%+v", hit)
	}
}

func TestATinyCircleDoesNotTunnel(t *testing.T) {
	forAll(t, 100, func(t *rapid.T, s source) {
		b, delta := s.box(), s.vec(10, 20).Scale(1e3)
		c := Circle{b.Center().Sub(delta.Scale(0.5)), math.Ldexp(1, -s.IntN(700))}
		if _, ok := c.SweepBox(delta, b); !ok {
			t.Fatalf("%v by %v passes through %v", c, delta, b)
		}
	})
}

func TestBoxAlgebra(t *testing.T) {
	a, b := cube(0, 4), cube(2, 6)
	if both, ok := a.Intersection(b); !ok || both != cube(2, 4) || a.Union(b) != cube(0, 6) {
		t.Errorf("intersection %v, union %v", both, a.Union(b))
	}
	if _, ok := a.Intersection(cube(4, 6)); ok {
		t.Error("boxes that touch intersect")
	}
	if BoxFromCorners(splat(4), splat(0)) != a || BoxFromSize(splat(2), splat(4)) != b || BoxFromCenter(splat(4), splat(2)) != b {
		t.Error("the constructors disagree")
	}
	if !a.Contains(a.Min) || a.Contains(a.Max) || !a.ContainsBox(a) || a.ContainsBox(b) || b.Size() != splat(4) {
		t.Error("containment or size is wrong")
	}
	if !cube(1, 1).Overlaps(a) || cube(0, 0).Overlaps(a) || cube(1, 1).Overlaps(cube(1, 1)) {
		t.Error("a point must overlap only what it is strictly inside")
	}
	if push, _ := a.Penetration(a); push != (Vec{}).with(dims-1, -4) {
		t.Errorf("equal ways out: %v", push)
	}
}

func TestVectorsOfAnyLength(t *testing.T) {
	for _, scale := range []float64{0x1p-1070, 1, 0x1p1000} {
		if v := xy(3, -4).Scale(scale); v.Len() != 5*scale || v.Unit() != xy(0.6, -0.8) {
			t.Errorf("%v has length %v and direction %v", v, v.Len(), v.Unit())
		}
	}
	if (Vec{}).Unit() != (Vec{}) || xy(3, 4).Slide(xy(0, -1)) != xy(3, 0) {
		t.Error("Unit or Slide is wrong")
	}
}

// Two convex shapes overlap just when an edge of one runs through the other.
func TestRotatedOverlapAgreesWithClippedEdges(t *testing.T) {
	edgeInside := func(a, b RotatedBox, margin float64) bool {
		_, count := a.edgesIn(b, margin)
		return count > 0
	}
	forAll(t, 300, func(t *rapid.T, s source) {
		a, b := s.rotated(), s.rotated()
		surely := edgeInside(a, b, -s.slack()) || edgeInside(b, a, -s.slack())
		maybe := edgeInside(a, b, s.slack()) || edgeInside(b, a, s.slack())
		axis, gap := a.Separation(b)
		got := a.Overlaps(b)
		if surely && !got || got && !maybe || got != (gap < 0) {
			t.Fatalf("%v and %v: overlap %v, gap %v", a, b, got, gap)
		}
		low, high := math.Inf(1), math.Inf(-1)
		for i, corner := range a.Corners() {
			low, high = min(low, corner.Dot(axis)), max(high, b.Corners()[i].Dot(axis))
			if !a.Contains(corner) || boxDistance(a.Bounds(), corner) > s.slack() {
				t.Fatalf("corner %v is outside %v or its bounds", corner, a)
			}
		}
		if math.Abs(low-high-gap) > s.slack() {
			t.Fatalf("%v and %v: the corners are %v apart, not %v", a, b, low-high, gap)
		}
	})
}

func TestARotatedBoxSlidesAlongASlope(t *testing.T) {
	forAll(t, 20, func(t *rapid.T, s source) {
		slope := RotatedBox{s.origin, splat(100), s.rotation()}
		up := slope.Rotation.Axes()[1]
		r := s.rotated().Translate(up.Scale(120))
		hit, ok := r.Sweep(up.Scale(-50), slope)
		if !ok || !near(hit.Normal, up, 1e-9) {
			t.Fatalf("landed with %+v", hit)
		}
		r = r.Translate(up.Scale(-50).Scale(hit.Fraction))
		for range 20 {
			delta := s.vec(-2, 2).Slide(hit.Normal)
			if snag, ok := r.Sweep(delta, slope); ok {
				t.Fatalf("snagged on %+v", snag)
			}
			r = r.Translate(delta)
		}
	})
}

func TestGroupsAgreeWithTheirParts(t *testing.T) {
	forAll(t, 100, func(t *rapid.T, s source) {
		g, o, from, delta := s.group(), s.group(), s.point(), s.delta()
		var want [][2]int
		first, inside := 2.0, false
		for i := range g.Len() {
			for j := range o.Len() {
				if g.isRotated() || o.isRotated() {
					if g.Part(i).Overlaps(o.Part(j)) {
						want = append(want, [2]int{i, j})
					}
				} else if g.PartBounds(i).Overlaps(o.PartBounds(j)) {
					want = append(want, [2]int{i, j})
				}
			}
			hit, ok := g.PartBounds(i).Raycast(from, delta)
			contains := g.PartBounds(i).Contains(from)
			if g.isRotated() {
				hit, ok = g.Part(i).Raycast(from, delta)
				contains = g.Part(i).Contains(from)
			}
			if inside = inside || contains; ok {
				first = min(first, hit.Fraction)
			}
			if !g.Bounds().ContainsBox(g.PartBounds(i)) {
				t.Fatalf("part %d is outside the bounds of %+v", i, g)
			}
		}
		if got := g.AppendPairs(nil, o); !slices.Equal(got, want) || g.Overlaps(o) != (want != nil) || g.Contains(from) != inside {
			t.Fatalf("pairs %v, want %v; or Overlaps or Contains is wrong", got, want)
		}
		if hit, ok := g.castAtParts(from, delta); ok != (first < 2) || ok && math.Abs(hit.Fraction-first) > s.slack() {
			t.Fatalf("ray: %+v, %v; want %v", hit, ok, first)
		}
		// A ray stops sooner only at a seam, which two parts touch.
		hit, ok := g.Raycast(from, delta)
		if !ok && first < 2 || ok && hit.Fraction > first+s.slack() {
			t.Fatalf("ray: %+v, %v; want %v or sooner", hit, ok, first)
		}
		if ok && hit.Fraction < first-s.slack() {
			if near := (Box{hit.Point.Sub(splat(1e-3)), hit.Point.Add(splat(1e-3))}); len(g.AppendPairs(nil, near.Group())) < 2 {
				t.Fatalf("ray: %+v is at no seam", hit)
			}
		}
	})
}

func TestGroupTransforms(t *testing.T) {
	parts := []Box{xywh(1, -2, 3, 1), {Max: splat(-1)}}
	g := NewGroup(parts...).Translate(xy(10, 20))
	parts[0] = Box{}
	if got := g.Mirror().Scale(splat(1).with(0, 2)).Bounds(); got != xywh(2, 18, 6, 1) {
		t.Errorf("mirrored and scaled: %v", got)
	}
	if g.Len() != 2 || g.Part(1).Valid() || g.Mirror().PartBounds(1).Valid() || g.Part(2).Valid() || g.PartBounds(-1).Valid() {
		t.Error("an inverted or missing part came out valid")
	}
	if (Group{}).Overlaps(cube(-1, 1).Group()) || (Group{}).Bounds().Valid() {
		t.Error("the zero group is not empty")
	}
	forAll(t, 20, func(t *rapid.T, s source) {
		g, r := s.group().Rotate(s.rotation()), s.rotation()
		offset := g.Part(0).Center.Sub(g.Origin())
		if got := g.Mirror().Part(0).Center.Sub(g.Origin()); !near(got, offset.with(0, -offset.X), s.slack()) {
			t.Fatalf("%v mirrors to %v", offset, got)
		}
		if got := g.Rotate(r).Part(0).Center.Sub(g.Origin()); !near(got, r.Apply(offset), s.slack()) {
			t.Fatalf("%v turns to %v", offset, got)
		}
	})
}

func TestAGroupDoesNotSnagOnASeam(t *testing.T) {
	floor := NewGroup(xywh(16, 16, 16, 16), xywh(0, 16, 16, 16))
	if hit, _ := xywh(8, 8, 8, 8).Group().Sweep(xy(1, 4), floor); hit.Normal != xy(0, -1) || hit.OtherPart != 1 {
		t.Errorf("%+v", hit)
	}
}

// queries calls every test between shapes made of a, b and delta.
func queries(a, b Box, delta Vec, r Rotation, report func(hit Hit, ok bool)) {
	yes := func(ok bool) { report(Hit{}, ok) }
	push := func(v Vec, ok bool) { report(Hit{Point: v}, ok) }
	group := func(hit GroupHit, ok bool) { report(hit.Hit, ok) }
	round := func(b Box) Circle { return Circle{b.Center(), b.half().Y} }
	report(a.Sweep(delta, b))
	report(a.SweepMoving(xy(1, 0), b, delta))
	report(a.SweepCircle(delta, round(b)))
	report(round(a).Sweep(delta, round(b)))
	report(round(a).SweepMoving(xy(1, 0), round(b), delta))
	report(round(a).SweepBox(delta, b))
	report(a.Rotate(r).Sweep(delta, b.Rotate(Rotation{})))
	group(a.Group().Sweep(delta, b.Group()))
	group(a.Rotate(r).Group().Sweep(delta, b.Group()))
	if !delta.Valid() {
		return
	}
	yes(a.Overlaps(b) || a.ContainsBox(b) || round(a).Overlaps(round(b)) || round(a).OverlapsBox(b))
	yes(a.Rotate(r).Overlaps(b.Rotate(r)) || a.Group().Overlaps(b.Group()))
	push(a.Penetration(b))
	push(round(a).Penetration(round(b)))
	push(round(a).PenetrationBox(b))
	push(a.Rotate(r).Penetration(b.Rotate(r)))
	push(a.Group().Rotate(r).Penetration(b.Group()))
}

func invalidBoxes() []Box {
	b, nan, inf := cube(0, 2), math.NaN(), math.Inf(1)
	return []Box{
		{b.Min.with(1, nan), b.Max}, {b.Min, b.Max.with(0, nan)}, cube(nan, nan),
		{b.Min.with(0, -inf), b.Max}, {b.Min, b.Max.with(dims-1, inf)}, cube(-inf, inf), cube(inf, inf),
		{b.Min.with(1, 3), b.Max}, cube(2, 0),
	}
}

func TestWhatIsNotValidMeetsNothing(t *testing.T) {
	forAll(t, 1, func(t *rapid.T, s source) {
		miss := func(hit Hit, ok bool) {
			if ok || hit != (Hit{}) {
				t.Fatalf("hit %+v", hit)
			}
		}
		good := cube(-s.number(0, 6), 5).Translate(s.vec(-5, 5))
		for _, bad := range invalidBoxes() {
			queries(bad, good, s.delta(), s.rotation(), miss)
			queries(good, bad, s.delta(), s.rotation(), miss)
			if bad.Valid() || bad.Contains(splat(1)) || bad.Union(good) != good || good.Union(bad) != good {
				t.Fatalf("%v passes for valid", bad)
			}
		}
		for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
			queries(cube(0, 1), good, xy(bad, 1), s.rotation(), miss)
		}
	})
}

func (s source) extreme() (v Vec) {
	values := []float64{0, 1, 3, 5e-324, 1e-200, 1e17, 1e160, 1e300, math.MaxFloat64}
	for axis := range dims {
		v = v.with(axis, values[s.IntN(len(values))]*float64(s.IntN(2)*2-1))
	}
	return v
}

func TestExtremeValuesGiveSaneHits(t *testing.T) {
	forAll(t, 10, func(t *rapid.T, s source) {
		a, b, delta := BoxFromCorners(s.extreme(), s.extreme()), BoxFromCorners(s.extreme(), s.extreme()), s.extreme()
		n := 0
		queries(a, b, delta, s.rotation(), func(hit Hit, _ bool) {
			if n++; !(0 <= hit.Fraction && hit.Fraction <= 1) || !hit.Normal.Valid() || !hit.Point.Valid() {
				t.Fatalf("query %d of %v, %v, %v: %+v", n, a, b, delta, hit)
			}
		})
	})
}

func TestShapesDoNotAllocate(t *testing.T) {
	r := NewGroup(cube(0, 1)).Rotation()
	if n := testing.AllocsPerRun(10, func() {
		queries(cube(0, 2), cube(1, 4), splat(1), r, func(Hit, bool) {})
		queries(cube(0, 2), cube(3, 5), splat(9), r, func(Hit, bool) {})
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestChainedRotationsStayRigid(t *testing.T) {
	forAll(t, 1, func(t *rapid.T, s source) {
		step, next, v := s.rotation(), s.rotation(), s.vec(1, 5)
		if !near(step.Then(next).Apply(v), next.Apply(step.Apply(v)), 1e-13) || !near(step.Inverse().Apply(step.Apply(v)), v, 1e-13) {
			t.Fatalf("%v then %v", step, next)
		}
		for range 2000 {
			next = next.Then(step)
		}
		if stretch := next.Apply(v).Len() / v.Len(); math.Abs(stretch-1) > 2e-15 {
			t.Fatalf("stretches by %v", stretch)
		}
	})
}
