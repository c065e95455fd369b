package collide3

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

// The tests of the conventions in contract_test.go cover these pairs too.
func init() {
	encounters["sphere at rotated"] = func(s source) encounter {
		a, b := s.sphereOrPoint(), s.rotated()
		e := encounter{delta: s.delta(), convex: true}
		e.hit, e.ok = a.SweepRotatedBox(e.delta, b)
		e.overlaps = func(m, _ Vec) bool { return a.Translate(m).OverlapsRotatedBox(b) }
		e.penetration = func() (Vec, bool) { return a.PenetrationRotatedBox(b) }
		e.distances = func(p, m, _ Vec) (float64, float64) { return sphereDistance(a.Translate(m), p), rotatedDistance(b, p) }
		return e
	}
	encounters["sphere at group"] = func(s source) encounter {
		a, b := s.sphereOrPoint(), s.group()
		e := encounter{delta: s.delta()}
		hit, ok := a.SweepGroup(e.delta, b)
		e.hit, e.ok = hit.Hit, ok
		e.overlaps = func(m, _ Vec) bool { return a.Translate(m).OverlapsGroup(b) }
		e.distances = func(p, m, _ Vec) (float64, float64) {
			return sphereDistance(a.Translate(m), p), rotatedDistance(b.Part(hit.OtherPart), p)
		}
		return e
	}
}

func (s source) sphereOrPoint() Sphere {
	if s.IntN(5) == 0 {
		return Sphere{Center: s.point()}
	}
	return s.sphere()
}

// slowGap returns the distance from c to r, or minus the depth, from r's corners alone.
func slowGap(c Sphere, r RotatedBox) float64 {
	corners := r.Corners()
	square, inside := 0.0, math.Inf(-1)
	for _, far := range []int{1, 2, 4} {
		edge := corners[far].Sub(corners[0])
		along := c.Center.Sub(corners[0]).Dot(edge.Unit())
		beyond := max(-along, along-edge.Len())
		square, inside = square+math.Pow(max(beyond, 0), 2), max(inside, beyond)
	}
	return math.Sqrt(square) + min(inside, 0) - c.Radius
}

func TestASphereAgreesWithItsDistanceToEachPart(t *testing.T) {
	forAll(t, 100, func(t *rapid.T, s source) {
		c, g := s.sphereOrPoint(), s.group()
		gapAfter := func(push Vec) float64 {
			least := math.Inf(1)
			for i := range g.Len() {
				least = min(least, slowGap(c.Translate(push), g.Part(i)))
			}
			return least
		}
		gap := gapAfter(Vec{})
		push, ok := c.PenetrationGroup(g)
		switch {
		case ok != c.OverlapsGroup(g) || math.Abs(gap) > s.slack() && ok != (gap < 0):
			t.Fatalf("%v and %v: overlap is %v at a gap of %v", c, g, ok, gap)
		case ok && (c.Translate(push).OverlapsGroup(g) || math.Abs(gapAfter(push)) > s.slack()):
			t.Fatalf("%v and %v: %v does not leave them touching", c, g, push)
		case ok && g.Len() == 1 && math.Abs(push.Len()+gap) > s.slack():
			t.Fatalf("%v and %v: %v at a gap of %v", c, g, push, gap)
		}
	})
}

func TestASphereLeavesARotatedCornerWithoutAllocating(t *testing.T) {
	turn := NewRotation(Vec{1, 2, 3}, 1)
	room := NewGroup(Box{Vec{-50, 0, -50}, Vec{50, 9, 50}}, Box{Vec{0, -50, -50}, Vec{9, 0, 50}}).Rotate(turn)
	ball := Sphere{turn.Apply(Vec{-3, -4, 0}), 5}
	allocations := testing.AllocsPerRun(2, func() {
		push, _ := ball.PenetrationGroup(room)
		_, along := ball.Translate(push).SweepGroup(turn.Apply(Vec{Z: 30}), room)
		hit, into := ball.Translate(push).SweepRotatedBox(turn.Apply(Vec{Y: 1}), room.Part(0))
		if !near(push, turn.Apply(Vec{-2, -1, 0}), 1e-12) || along || !into || hit.Fraction > 1e-12 {
			t.Errorf("push %v; hits along the corner: %v; into the floor: %+v", push, along, hit)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
