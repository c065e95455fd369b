package terrain_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/terrain"
	"pgregory.net/rapid"
)

func TestABoxUnderGravityEntersATunnelOfItsOwnHeight(t *testing.T) {
	m := mapWhere(t, 400, 160, func(x, y int) bool { return y >= 130 || x >= 300 && y < 114 })
	random := rand.New(rand.NewPCG(1, 1))
	var contacts []terrain.Contact
	for run := range 1000 {
		// Adding and taking away makes a corner that gives a size of exactly 16.
		corner := vec(100*random.Float64(), 100*random.Float64()).Add(vec(16, 16))
		box, pace := collide.Box{Min: corner.Sub(vec(16, 16)), Max: corner}, 2+2*random.Float64()
		var velocity collide.Vec
		for step := 0; step < 200 && box.Min.X < 310; step++ {
			velocity = vec(pace, velocity.Y+0.15)
			box, contacts = m.MoveBox(contacts[:0], box, velocity, everything, nil)
			for _, c := range contacts {
				velocity = velocity.Slide(c.Normal)
			}
		}
		if box.Min.X < 310 || box.Size() != vec(16, 16) || box.Max.Y != 130 {
			t.Fatalf("run %d ends at %v", run, box)
		}
	}
}

// The reference is an index that holds every pixel as a box.
func TestMoveBoxMatchesAnIndexOfPixels(t *testing.T) {
	eachArena(t, 1, func(t *rapid.T, s *arena) {
		var pixels collide.Index[terrain.Material]
		for p := range reference.Points(s.bounds) {
			if s.seen(p) {
				pixels.Insert(boxOfPixel(p), s.at(p))
			}
		}
		for range 30 {
			// One response blocks, since the two settle ties between pixels differently.
			block, others := collide.Response(s.random.IntN(3)), s.random.Uint64()&s.random.Uint64()
			respond := func(m terrain.Material) collide.Response {
				if others>>(m%64)&1 == 0 {
					return block
				}
				return collide.Pass + collide.Response(m%2)
			}
			s.grain = 0
			b, delta := collide.BoxFromSize(s.place(), vec(0.1+s.size(), 0.1+s.size())), vec(s.number(-20, 20), s.number(-20, 20))
			if s.m.OverlapsBox(b, s.filter) {
				continue
			}
			id := pixels.Insert(b, terrain.Air)
			want, all, _ := pixels.Move(nil, id, delta, func(_ collide.ID, m terrain.Material) collide.Response { return respond(m) })
			pixels.Remove(id)
			var wantContacts []collide.Contact
			passed := map[terrain.Material]bool{}
			for _, c := range all {
				if _, m, _ := pixels.Get(c.ID); c.Response != collide.Pass || !passed[m] {
					wantContacts, passed[m] = append(wantContacts, c), true
				}
			}
			got, contacts := s.m.MoveBox(nil, b, delta, s.filter, respond)
			same := got.Min.Sub(want.Min).Len() < 1e-9 && len(contacts) == len(wantContacts)
			for i := 0; same && i < len(contacts); i++ {
				g, w := contacts[i], wantContacts[i]
				same = g.Response == w.Response && g.Normal == w.Normal && math.Abs(g.Fraction-w.Fraction) < 1e-9
			}
			if !same {
				t.Fatalf("%v by %v:\ngot  %v %+v\nwant %v %+v", b, delta, got, contacts, want, wantContacts)
			}
		}
	})
}

func TestAMovedBoxKeepsItsSizeAndEntersNoGround(t *testing.T) {
	eachArena(t, 20, func(t *rapid.T, s *arena) {
		b, response := s.box(), collide.Response(s.random.IntN(3))
		if s.random.IntN(2) == 0 {
			b = collide.BoxFromRect(b.Rect())
		}
		size := b.Size()
		for range 5 {
			start, delta := b, s.delta()
			var contacts []terrain.Contact
			b, contacts = s.m.MoveBox(nil, b, delta, s.filter, func(terrain.Material) collide.Response { return response })
			inside := s.m.OverlapsBox(start, s.filter)
			if !inside && s.m.OverlapsBox(b, s.filter) || inside != (len(contacts) > 0 && contacts[0].StartedInside) {
				t.Fatalf("%v by %v ends at %v: %+v", start, delta, b, contacts)
			}
			if b.Size().Sub(size).Len() > 1e-9 || collide.BoxFromRect(collide.Box{Max: size}.Rect()).Max == size && start.Min.Add(size) == start.Max && b.Size() != size {
				t.Fatalf("%v by %v ends at %v, of size %v", start, delta, b, b.Size())
			}
			for p := range reference.Points(b.Rect()) {
				if deep := collide.BoxFromCenter(boxOfPixel(p).Center(), vec(0.4999, 0.4999)); s.seen(p) && b.Overlaps(deep) && !start.Overlaps(boxOfPixel(p)) {
					t.Fatalf("%v by %v ends at %v, in %v", start, delta, b, p)
				}
			}
		}
	})
}

func TestMoveBoxCases(t *testing.T) {
	floor := mapWhere(t, 200, 32, func(x, y int) bool { return y >= 16 || x == 100 })
	for _, c := range []struct {
		name     string
		b        collide.Box
		delta    collide.Vec
		want     collide.Box
		contacts int
	}{
		{"into a corner", xywh(80, 0, 8, 8), vec(30, 30), xywh(92, 8, 8, 8), 2},
		{"at any speed", xywh(80, 0, 8, 8), vec(1e300, 1e300), xywh(92, 8, 8, 8), 2},
		{"a point", xywh(80, 0, 0, 0), vec(30, 30), xywh(100, 16, 0, 0), 2},
		{"sunken, and leaving", xywh(8, 8.5, 8, 8), vec(0, -4), xywh(8, 4.5, 8, 8), 1},
		{"sunken, and heading in", xywh(8, 8.5, 8, 8), vec(3, 1), xywh(8, 8.5, 8, 8), 3},
		{"in a wall, and leaving", xywh(93, 2, 8, 8), vec(-20, 0), xywh(73, 2, 8, 8), 1},
		{"not finite", xywh(8, 0, 8, 8), vec(math.NaN(), 1), xywh(8, 0, 8, 8), 0},
		{"not valid", xywh(8, 0, -8, 8), vec(1, 1), xywh(8, 0, -8, 8), 0},
	} {
		if got, contacts := floor.MoveBox(nil, c.b, c.delta, everything, nil); got != c.want || len(contacts) != c.contacts {
			t.Errorf("%s: %v after %+v", c.name, got, contacts)
		}
	}
}

func ExampleMap_MoveBox() {
	m := hillside()
	box := collide.BoxFromRect(image.Rect(10, 50, 18, 60))
	velocity := collide.Vec{X: 10, Y: 40}
	box, contacts := m.MoveBox(nil, box, velocity, terrain.Filter{}, func(material terrain.Material) collide.Response {
		if material == pond {
			return collide.Pass
		}
		return collide.Slide
	})
	for _, c := range contacts {
		if c.Response == collide.Slide {
			velocity = velocity.Slide(c.Normal)
		}
		fmt.Println(c.Fraction, c.Response, m.Substance(c.Material).Name)
	}
	fmt.Println(box, velocity)
	// Output:
	// 0.25 Pass water
	// 0.5 Slide ground
	// {{20 70} {28 80}} {10 0}
}

// A drill looks for what it can dig, and leaves the sand alone.
func ExampleFilter_And() {
	const sand terrain.Material = 7
	diggable := hillside().Destructible(0).And(terrain.Except(sand))
	fmt.Println(diggable.Sees(terrain.Ground), diggable.Sees(terrain.Rock), diggable.Sees(sand))
	// Output: true false false
}

func ExampleMap_Free() {
	m := hillside()
	sunk := collide.Capsule{A: collide.Vec{X: 60, Y: 63}, B: collide.Vec{X: 60, Y: 79}, Radius: 4}.Shape()
	push, ok := m.Free(sunk, 16, terrain.Filter{})
	fmt.Printf("%.0f %t\n", push.Y, ok)
	// Output: -3 true
}

func ExampleMap_Sweep() {
	m := hillside()
	player := collide.Capsule{A: collide.Vec{X: 60, Y: 40}, B: collide.Vec{X: 60, Y: 56}, Radius: 4}.Shape()
	delta := collide.Vec{Y: 40}
	if hit, ok := m.Sweep(player, delta, terrain.Filter{}); ok {
		delta = delta.Scale(hit.Fraction)
	}
	player = player.Translate(delta)
	fmt.Println(player, m.Overlaps(player, terrain.Filter{}))
	// Output: capsule 60 60 60 76 4 false
}
