package collide

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

// An encounter is a sweep of one kind of shape at another, in terms that the
// conventions can be checked in.
type encounter struct {
	delta, oDelta Vec
	hit           Hit
	ok            bool
	overlaps      func(moved, oMoved Vec) bool
	penetration   func() (Vec, bool)
	distances     func(p, moved, oMoved Vec) (mine, theirs float64)
	convex        bool
	flat          bool // two parts with no thickness may meet, which can hit but never overlap
}

func boxDistance(b Box, p Vec) float64       { return p.Sub(b.nearest(p)).Len() }
func circleDistance(c Circle, p Vec) float64 { return p.Sub(c.Center).Len() - c.Radius }
func rotatedDistance(r RotatedBox, p Vec) float64 {
	return boxDistance(BoxFromCenter(Vec{}, r.Half), r.local(p))
}

func (s source) maybeDelta() Vec {
	if s.IntN(2) == 0 {
		return Vec{}
	}
	return s.delta()
}

func boxes(s source, a, b Box) encounter {
	e := encounter{delta: s.delta(), oDelta: s.maybeDelta(), convex: true}
	e.hit, e.ok = a.SweepMoving(e.delta, b, e.oDelta)
	e.overlaps = func(m, n Vec) bool { return a.Translate(m).Overlaps(b.Translate(n)) }
	e.penetration = func() (Vec, bool) { return a.Penetration(b) }
	e.distances = func(p, m, n Vec) (float64, float64) {
		return boxDistance(a.Translate(m), p), boxDistance(b.Translate(n), p)
	}
	return e
}

func circles(s source, a, b Circle) encounter {
	e := encounter{delta: s.delta(), oDelta: s.maybeDelta(), convex: true}
	e.hit, e.ok = a.SweepMoving(e.delta, b, e.oDelta)
	e.overlaps = func(m, n Vec) bool { return a.Translate(m).Overlaps(b.Translate(n)) }
	e.penetration = func() (Vec, bool) { return a.Penetration(b) }
	e.distances = func(p, m, n Vec) (float64, float64) {
		return circleDistance(a.Translate(m), p), circleDistance(b.Translate(n), p)
	}
	return e
}

func rotatedBoxes(s source, a, b RotatedBox) encounter {
	e := encounter{delta: s.delta(), convex: true}
	e.hit, e.ok = a.Sweep(e.delta, b)
	e.overlaps = func(m, _ Vec) bool { return a.Translate(m).Overlaps(b) }
	e.penetration = func() (Vec, bool) { return a.Penetration(b) }
	e.distances = func(p, m, _ Vec) (float64, float64) {
		return rotatedDistance(a.Translate(m), p), rotatedDistance(b, p)
	}
	return e
}

var encounters = map[string]func(source) encounter{
	"boxes":         func(s source) encounter { return boxes(s, s.box(), s.box()) },
	"ray at box":    func(s source) encounter { return boxes(s, BoxFromSize(s.point(), Vec{}), s.box()) },
	"circles":       func(s source) encounter { return circles(s, s.circle(), s.circle()) },
	"ray at circle": func(s source) encounter { return circles(s, Circle{Center: s.point()}, s.circle()) },
	"rotated":       func(s source) encounter { return rotatedBoxes(s, s.rotated(), s.rotated()) },
	"ray at rotated": func(s source) encounter {
		b := s.rotated()
		return rotatedBoxes(s, RotatedBox{Center: s.point(), Rotation: b.Rotation}, b)
	},
	"circle at box": func(s source) encounter {
		a, b := s.circle(), s.box()
		e := encounter{delta: s.delta(), oDelta: s.maybeDelta(), convex: true}
		e.hit, e.ok = a.SweepMovingBox(e.delta, b, e.oDelta)
		e.overlaps = func(m, n Vec) bool { return a.Translate(m).OverlapsBox(b.Translate(n)) }
		e.penetration = func() (Vec, bool) { return a.PenetrationBox(b) }
		e.distances = func(p, m, n Vec) (float64, float64) {
			return circleDistance(a.Translate(m), p), boxDistance(b.Translate(n), p)
		}
		return e
	},
	"box at circle": func(s source) encounter {
		a, b := s.box(), s.circle()
		e := encounter{delta: s.delta(), convex: true}
		e.hit, e.ok = a.SweepCircle(e.delta, b)
		e.overlaps = func(m, _ Vec) bool { return b.OverlapsBox(a.Translate(m)) }
		e.distances = func(p, m, _ Vec) (float64, float64) { return boxDistance(a.Translate(m), p), circleDistance(b, p) }
		return e
	},
	"groups": func(s source) encounter {
		a, b := s.group(), s.group()
		e := encounter{delta: s.delta()}
		hit, ok := a.Sweep(e.delta, b)
		e.hit, e.ok = hit.Hit, ok
		e.overlaps = func(m, _ Vec) bool { return a.Translate(m).Overlaps(b) }
		e.penetration = func() (Vec, bool) { return a.Penetration(b) }
		e.distances = func(p, m, _ Vec) (float64, float64) {
			return rotatedDistance(a.Translate(m).Part(hit.Part), p), rotatedDistance(b.Part(hit.OtherPart), p)
		}
		return e
	},
}

func forAllEncounters(t *testing.T, times int, property func(*rapid.T, source, encounter)) {
	for name, next := range encounters {
		t.Run(name, func(t *testing.T) {
			forAll(t, times, func(t *rapid.T, s source) { property(t, s, next(s)) })
		})
	}
}

func (e encounter) overlapsAt(f float64) bool { return e.overlaps(e.delta.Scale(f), e.oDelta.Scale(f)) }

// deepAt reports an overlap that survives a nudge in every direction.
func (e encounter) deepAt(f, nudge float64) bool {
	for corner := range 1 << dims {
		moved := e.delta.Scale(f)
		for axis := range dims {
			moved = moved.with(axis, moved.at(axis)+nudge*float64(corner>>axis&1*2-1))
		}
		if !e.overlaps(moved, e.oDelta.Scale(f)) {
			return false
		}
	}
	return e.overlapsAt(f)
}

func TestASweptShapeNeverEndsOverlapping(t *testing.T) {
	forAllEncounters(t, 600/(dims-1), func(t *rapid.T, _ source, e encounter) {
		switch {
		case e.hit.StartedInside != e.overlapsAt(0):
			t.Fatalf("StartedInside is wrong: %+v", e)
		case e.hit.StartedInside && (!e.ok || e.hit.Fraction != 0):
			t.Fatalf("started inside, but no hit at 0: %+v", e)
		case !e.ok && (e.overlapsAt(1) || e.hit != Hit{}):
			t.Fatalf("a miss ends overlapping, or says more: %+v", e)
		case e.ok && !e.hit.StartedInside && e.overlapsAt(e.hit.Fraction):
			t.Fatalf("overlaps at the fraction: %+v", e)
		}
	})
}

func TestAHitIsTheFirstContact(t *testing.T) {
	forAllEncounters(t, 100, func(t *rapid.T, s source, e encounter) {
		free := 1.0
		if e.ok {
			free = e.hit.Fraction
		}
		for i := range 32 {
			if f := free * float64(i) / 32; !e.hit.StartedInside && e.deepAt(f, s.slack()) {
				t.Fatalf("passed through at %v: %+v", f, e)
			}
		}
		if !e.ok {
			return
		}
		moved, oMoved := e.delta.Scale(free), e.oDelta.Scale(free)
		mine, theirs := e.distances(e.hit.Point, moved, oMoved)
		switch {
		case !(0 <= free && free <= 1) || !(math.Abs(e.hit.Normal.Len()-1) < 1e-12):
			t.Fatalf("fraction or normal out of range: %+v", e)
		case !(max(mine, theirs) <= s.slack()):
			t.Fatalf("the point is %v and %v from the shapes: %+v", mine, theirs, e)
		case !e.hit.StartedInside && e.hit.Normal.Dot(e.delta.Sub(e.oDelta)) > 1e-6:
			t.Fatalf("the normal does not oppose the move: %+v", e)
		case !e.hit.StartedInside && e.convex && e.overlaps(moved.Add(e.hit.Normal.Scale(1e-3)), oMoved):
			t.Fatalf("the normal does not point out: %+v", e)
		}
	})
}

// On a grid of whole numbers nothing comes close without touching, so every hit
// must go on to a true overlap: sliding, leaving, brushing and arriving are misses.
func TestTouchingIsNoHit(t *testing.T) {
	forAllEncounters(t, 300, func(t *rapid.T, s source, e encounter) {
		if s.grid != 1 || s.origin != (Vec{}) || !e.ok || e.hit.StartedInside || e.flat {
			return
		}
		for more := 1e-2; more > 1e-9; more /= 10 {
			if e.deepAt(min(e.hit.Fraction+more, 1), 1e-12) {
				return
			}
		}
		t.Fatalf("a hit that only touches: %+v", e)
	})
}

func TestPenetrationIsTheShortestWayOut(t *testing.T) {
	forAllEncounters(t, 200, func(t *rapid.T, s source, e encounter) {
		if e.penetration == nil {
			return
		}
		push, ok := e.penetration()
		switch {
		case ok != e.overlapsAt(0) || e.overlaps(push, Vec{}):
			t.Fatalf("push %v, %v does not free the shape: %+v", push, ok, e)
		case ok && !near(push.Unit(), e.hit.Normal, 1e-9):
			t.Fatalf("push %v is not along the normal: %+v", push, e)
		}
		shorter := push.Len() - 100*s.slack()
		for i := 0; i < 20 && shorter > 0; i++ {
			direction := e.hit.Normal
			if i > 0 && e.convex {
				direction = direction.Add(s.vec(-1, 1)).Unit()
			}
			if !e.overlaps(direction.Scale(shorter), Vec{}) {
				t.Fatalf("%v is a shorter way out than %v: %+v", direction, push, e)
			}
		}
	})
}

// A user's p + delta*f is one instruction, rounded once, on some processors.
func TestAFusedMoveNeverEndsOverlapping(t *testing.T) {
	fused := func(p, delta Vec, f float64) Vec {
		for axis := range dims {
			p = p.with(axis, math.FMA(delta.at(axis), f, p.at(axis)))
		}
		return p
	}
	forAll(t, 1000, func(t *rapid.T, s source) {
		b, c, o, delta := s.box(), s.circle(), s.box(), s.delta()
		hit, ok := b.Sweep(delta, o)
		if ok && !hit.StartedInside && (Box{fused(b.Min, delta, hit.Fraction), fused(b.Max, delta, hit.Fraction)}).Overlaps(o) {
			t.Fatalf("%v by %v ends in %v", b, delta, o)
		}
		hit, ok = c.SweepBox(delta, o)
		if ok && !hit.StartedInside && (Circle{fused(c.Center, delta, hit.Fraction), c.Radius}).OverlapsBox(o) {
			t.Fatalf("%v by %v ends in %v", c, delta, o)
		}
	})
}
