package rules

import (
	"image"
	"math"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
)

func body(t *testing.T, shapes ...bitmap.Shape) *Body {
	mask := bitmap.New(image.Rect(-50, -50, 50, 50))
	for _, s := range shapes {
		if err := mask.Fill(s); err != nil {
			t.Fatal(err)
		}
	}
	return NewBody(mask, image.Point{})
}

func TestEachMethodIsFinerThanTheLast(t *testing.T) {
	// An L, and a bar that leans as the L's open side does.
	p := Pair{
		Fixed:  body(t, bitmap.Rect(image.Rect(-50, -50, -40, 50)), bitmap.Rect(image.Rect(-50, 40, 50, 50))),
		Moving: body(t, bitmap.Rect(image.Rect(-30, -3, 30, 3))),
		Boxes:  2,
	}
	p.Moving.Turn(math.Pi / 4)
	for at, want := range map[image.Point][Methods]Verdict{
		{200, 0}:  {Apart, Apart, Apart, Apart},
		{65, -65}: {FalseHit, Apart, Apart, Apart},
		{0, 0}:    {FalseHit, FalseHit, Apart, Apart},
		{-45, 0}:  {Hit, Hit, Hit, Hit},
	} {
		p.Moving.At = at
		for m := range Methods {
			if got := p.Test(m); got != want[m] {
				t.Errorf("at %v, method %d says %d, want %d", at, m, got, want[m])
			}
		}
		if shared := p.Shared().Count(); shared > 0 != (want[Pixels] == Hit) {
			t.Errorf("at %v they share %d pixels", at, shared)
		}
	}
}

func TestAQuarterTurnKeepsEveryPixel(t *testing.T) {
	b := body(t, bitmap.Rect(image.Rect(0, 0, 30, 4)))
	for _, want := range []struct {
		angle  float64
		extent image.Rectangle
	}{{math.Pi / 2, image.Rect(-4, 0, 0, 30)}, {0, image.Rect(0, 0, 30, 4)}} {
		if b.Turn(want.angle); b.Mask.Count() != 120 || b.Box().Rect() != want.extent || b.RotatedBox().Bounds() != b.Box() {
			t.Errorf("at %v: %d pixels in %v", want.angle, b.Mask.Count(), b.Box())
		}
	}
}

func TestSwarmMarksWhatOverlaps(t *testing.T) {
	room, probe := collide.BoxFromRect(image.Rect(0, 0, 80, 60)), collide.BoxFromRect(image.Rect(10, 10, 20, 20))
	s := NewSwarm(300, room, 1)
	for range 100 {
		probeHit, wantHit := s.Step(probe), false
		for i, m := range s.Motes {
			want := m.Box.Overlaps(probe)
			wantHit = wantHit || want
			for j, other := range s.Motes {
				want = want || i != j && m.Box.Overlaps(other.Box)
			}
			if m.Overlaps != want || !room.ContainsBox(m.Box) {
				t.Fatalf("mote %d at %v has Overlaps %v", i, m.Box, m.Overlaps)
			}
		}
		if probeHit != wantHit {
			t.Fatalf("the probe's hit is %v", probeHit)
		}
	}
}

func TestSolidsMeetOnlyNearTheMiddle(t *testing.T) {
	for ticks := 0; ticks < 2000; ticks += 50 {
		for x, want := range map[float64]bool{80: true, 210: false} {
			if fixed, moving := Solids(ticks, collide.Vec{X: x}, float64(ticks)); moving.Overlaps(fixed) != want {
				t.Errorf("at tick %d and x %v, overlap is not %v", ticks, x, want)
			}
		}
	}
}

func BenchmarkSwarmTick(b *testing.B) {
	s := NewSwarm(10_000, collide.BoxFromRect(image.Rect(0, 0, 700, 540)), 1)
	for b.Loop() {
		s.Step(collide.BoxFromRect(image.Rect(100, 100, 220, 180)))
	}
}
