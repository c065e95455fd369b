package terrain_test

import (
	"image"
	"math"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/reference"
	"pgregory.net/rapid"
)

// slowFree tries every move within reach on a lattice, in reading order.
func slowFree(reach, spacing float64, blocked func(collide.Vec) bool) (best collide.Vec, ok bool) {
	n := int(reach / spacing)
	for p := range reference.Points(image.Rect(-n, -n, n+1, n+1)) {
		push := collide.VecFromPoint(p).Scale(spacing)
		if square := push.Dot(push); square <= reach*reach && (!ok || square < best.Dot(best)) && !blocked(push) {
			best, ok = push, true
		}
	}
	return best, ok
}

func TestFreeBoxAndMaskMatchTheReference(t *testing.T) {
	eachArena(t, 10, func(t *rapid.T, s *arena) {
		b, reach := s.box(), s.number(0, 9)
		push, ok := s.m.FreeBox(b, reach, s.filter)
		if ok && s.m.OverlapsBox(b.Translate(push), s.filter) {
			t.Fatalf("%v is not freed by %v", b, push)
		}
		if s.grain >= 0.5 && b.Size().X*b.Size().Y > 0 {
			want, found := slowFree(reach, 0.5, func(push collide.Vec) bool { return s.m.OverlapsBox(b.Translate(push), s.filter) })
			if push != want || ok != found {
				t.Fatalf("%v within %v: got %v %v, want %v %v", b, reach, push, ok, want, found)
			}
		}

		mask, offset := s.mask(8), image.Pt(s.random.IntN(9)-4, s.random.IntN(9)-4)
		want, found := slowFree(reach, 1, func(push collide.Vec) bool {
			return s.slowArea(mask, offset.Add(image.Pt(int(push.X), int(push.Y)))) > 0
		})
		if got, ok := s.m.FreeMask(mask, offset, reach, s.filter); collide.VecFromPoint(got) != want || ok != found {
			t.Fatalf("the mask within %v: got %v %v, want %v %v", reach, got, ok, want, found)
		}
	})
}

// Wherever there is a pixel to spare, the answer is at most √2 further.
func TestFreeCircleAndGroupAreNearlyShortest(t *testing.T) {
	eachArena(t, 4, func(t *rapid.T, s *arena) {
		c := collide.Circle{Center: s.place(), Radius: s.size()}
		roomy := collide.Circle{Center: c.Center, Radius: c.Radius + 1}
		want, found := slowFree(6, 0.5, func(push collide.Vec) bool { return s.m.OverlapsCircle(roomy.Translate(push), s.filter) })
		push, ok := s.m.FreeCircle(c, 8, s.filter)
		if ok && (push.Len() > 8 || s.m.OverlapsCircle(c.Translate(push), s.filter)) || found && (!ok || push.Len() > want.Len()+math.Sqrt2) {
			t.Fatalf("%v: got %v %v, want about %v %v", c, push, ok, want, found)
		}
		g := s.group()
		if push, ok := s.m.FreeGroup(g, math.Inf(1), s.filter); !ok || s.slowOverlaps(s.groupBody(g.Translate(push))) {
			t.Fatalf("%v is not freed by %v %v", g, push, ok)
		}
	})
}

// The push ends at the very limit of the tolerance, which must be a single pixel's and not a whole row's.
func TestFreeGroupClearsEachPixel(t *testing.T) {
	m := mapWhere(t, 64, 20, func(_, y int) bool { return y == 10 })
	g := xywh(-2, -2, 4, 4).Group().Rotate(collide.NewRotation(1)).Translate(vec(5.5, 8))
	push, ok := m.FreeGroup(g, 5, everything)
	for x := range 64 {
		if !ok || g.Translate(push).Overlaps(boxOfPixel(image.Pt(x, 10)).Group()) {
			t.Fatalf("after %v %v it overlaps pixel %d", push, ok, x)
		}
	}
}

func TestFreeCircleEndsTouching(t *testing.T) {
	m := mapWhere(t, 100, 100, func(_, y int) bool { return y >= 50 })
	c := collide.Circle{Center: vec(40.3, 48.25), Radius: 3}
	if push, ok := m.FreeCircle(c, 2, everything); !ok || push != vec(0, -1.25) {
		t.Errorf("got %v %v", push, ok)
	}
	for _, reach := range []float64{1.2, -1, math.NaN()} {
		if push, ok := m.FreeCircle(c, reach, everything); ok {
			t.Errorf("within %v: got %v", reach, push)
		}
	}
}

// A part that is far away must not leave the search without digits for the part in the map.
func TestFreeGroupWithAFarPart(t *testing.T) {
	m := parseModel("#### #### ####").build(t)
	for _, far := range []collide.Vec{{X: -1e160}, {X: 1e160}, {X: -1e160, Y: -1e160}, {X: 1e160, Y: -1e160}} {
		for _, angle := range []float64{0, 1e-200, 0.3} {
			g := collide.NewGroup(xywh(1, 1, 1, 1), collide.BoxFromCenter(far, vec(1, 1))).Rotate(collide.NewRotation(angle))
			for _, reach := range []float64{1e12, math.Inf(1)} {
				if push, ok := m.FreeGroup(g, reach, everything); !ok || push.Len() > 3 || m.OverlapsGroup(g.Translate(push), everything) {
					t.Errorf("a part at %v, angle %v, reach %v: %v, %v", far, angle, reach, push, ok)
				}
			}
		}
	}
	endless := collide.NewGroup(collide.BoxFromCenter(vec(0, 0), vec(1e100, 1e100))).Rotate(collide.NewRotation(0.3))
	if push, ok := m.FreeGroup(endless, 1e12, everything); ok {
		t.Errorf("a group that covers everything in reach got out by %v", push)
	}
}
