package collide

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// moveAmong moves b among boxes that all get one response.
func moveAmong(b Box, delta Vec, r Response, others ...Box) (Box, []Contact) {
	var x Index[Response]
	for _, o := range others {
		x.Insert(o, r)
	}
	end, contacts, _ := x.Move(nil, x.Insert(b, r), delta, func(_ ID, r Response) Response { return r })
	return end, contacts
}

func TestResponses(t *testing.T) {
	for r, want := range map[Response]Vec{
		Slide: xy(8, 4), Stop: xy(8, 2), Bounce: xy(0, 4), Pass: xy(16, 4), Ignore: xy(16, 4), 99: xy(8, 4),
	} {
		end, contacts := moveAmong(xywh(0, 0, 2, 2), xy(16, 4), r, xywh(10, -20, 1, 40))
		if end != xywh(want.X, want.Y, 2, 2) || len(contacts) != bit(r != Ignore) {
			t.Errorf("%v: ends at %v after %v", r, end, contacts)
		}
		if r < Ignore && contacts[0] != (Contact{Hit{0.5, xy(10, 3), xy(-1, 0), false}, 1, r}) {
			t.Errorf("%v: %+v", r, contacts[0])
		}
	}
}

func TestNoSnagOnASeam(t *testing.T) {
	left, right := xywh(0, 16, 16, 16), xywh(16, 16, 16, 16)
	for _, tiles := range [][]Box{{left, right}, {right, left}} {
		for _, delta := range []Vec{xy(4, 1), xy(4, 4), xy(4, 50)} {
			if end, _ := moveAmong(xywh(8, 8, 8, 8), delta, Slide, tiles...); end != xywh(12, 8, 8, 8) {
				t.Errorf("by %v: ends at %v", delta, end)
			}
		}
	}
	forAll(t, 2, func(t *rapid.T, s source) {
		var x Index[int]
		size, floor := s.number(0.6, 3), s.point().Y
		for _, i := range s.Perm(200) {
			tile := xywh(0, floor, 0, size)
			tile.Min.X, tile.Max.X = float64(i-100)*size, float64(i-99)*size
			x.Insert(tile, i)
		}
		b := xywh(0, floor-s.number(3, 4), s.number(0.6, 2), 2)
		id := x.Insert(b, -1)
		for range 50 {
			delta := xy(s.number(-1, 1), s.number(0.6, 5))
			end, _, _ := x.Move(nil, id, delta, nil)
			if math.Abs(end.Min.X-b.Min.X-delta.X) > 1e-12 || end.Max.Y > floor {
				t.Fatalf("%v by %v ends at %v", b, delta, end)
			}
			b = end
		}
		if b.Max.Y != floor {
			t.Fatalf("rests at %v, not on %v", b.Max.Y, floor)
		}
	})
}

func TestABoxStillFitsATunnelOfItsOwnHeight(t *testing.T) {
	forAll(t, 1, func(t *rapid.T, s source) {
		var x Index[int]
		x.Insert(xywh(-1000, 136, 2000, 16), 0)
		x.Insert(xywh(500, 104, 100, 16), 0)
		id := x.Insert(xywh(0, 0, 16, 16), 0)
		for range 100 {
			x.Move(nil, id, xy(s.number(-4, 4), s.number(-20, 25)), nil)
		}
		x.Move(nil, id, xy(0, 5000), nil)
		if end, contacts, _ := x.Move(nil, id, xy(1000, 1), nil); end.Size() != xywh(0, 0, 16, 16).Size() || len(contacts) != 1 {
			t.Fatalf("ends at %v after %v", end, contacts)
		}
	})
}

func TestStartingInsideIsNoTeleport(t *testing.T) {
	for delta, want := range map[Vec]Vec{{}: {}, xy(1, 0): xy(1, 0), xy(0, -0.5): xy(0, -0.5), xy(1, 100): xy(1, 0)} {
		b := xywh(0, -1, 0.5, 1.5)
		end, contacts := moveAmong(b, delta, Slide, xywh(-10, 0, 20, 4))
		if end != b.Translate(want) || len(contacts) != 1 || !contacts[0].StartedInside || contacts[0].Normal != xy(0, -1) {
			t.Errorf("by %v: ends at %v after %v", delta, end, contacts)
		}
	}
}

func TestContactsSayWhatWasDoneInsideAFloor(t *testing.T) {
	for dy, want := range map[float64][]Response{4: {Bounce, Pass}, -4: {Pass, Pass}} {
		b := xywh(-1, -1.5, 2, 2)
		end, contacts := moveAmong(b, xy(0, dy), Bounce, xywh(-10, 0, 10, 4), xywh(0, 0, 10, 4))
		if end != b.Translate(xy(0, -4)) || !slices.EqualFunc(contacts, want, func(c Contact, r Response) bool { return c.Response == r }) {
			t.Errorf("by %v: ends at %v after %+v", dy, end, contacts)
		}
	}
}

func TestBouncingInATightGapEnds(t *testing.T) {
	for gap, want := range map[float64]int{0: 2, 1e-3: maxBounces + 1} {
		end, contacts := moveAmong(xywh(0, 0, 2, 2), xy(100, 8), Bounce, xywh(-1, -50, 1, 100), xywh(2+gap, -50, 1, 100))
		if end.Min.Y != 8 || len(contacts) != want || contacts[want-1].Response != Slide {
			t.Errorf("gap %v: ends at %v after %d contacts", gap, end, len(contacts))
		}
	}
}

func TestAMoveThatIsNotFiniteGoesNowhere(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(1)} {
		if end, contacts := moveAmong(cube(0, 1), xy(1, bad), Slide, cube(0, 2)); end != cube(0, 1) || contacts != nil {
			t.Errorf("ends at %v after %v", end, contacts)
		}
	}
}

func TestAMoveNeverEndsInsideWhatBlocksIt(t *testing.T) {
	forAllWorlds(t, func(t *rapid.T, w *world) {
		for range 30 {
			id, sparse := w.ids[w.IntN(len(w.ids))], 5+w.IntN(10)
			respond := func(_ ID, value int) Response { return min(Response(value%sparse), Ignore) }
			start, delta := w.boxes[id], w.delta().Scale(float64(1+w.IntN(5)))
			if w.IntN(10) == 0 {
				delta = w.extreme()
			}
			end, contacts, ok := w.index.Move(nil, id, delta, respond)
			if !ok || !start.Valid() {
				continue
			}
			w.boxes[id] = end
			if stored, _, _ := w.index.Get(id); stored != end || !end.Valid() {
				t.Fatalf("returned %v, stored %v", end, stored)
			}
			for value, other := range w.ids {
				if o, ok := w.boxes[other]; ok && other != id && respond(other, value) < Pass && end.Overlaps(o) && !start.Overlaps(o) {
					t.Fatalf("%v by %v ends in %v after %+v", start, delta, o, contacts)
				}
			}
			for i, c := range contacts {
				if i > 0 && c.Fraction < contacts[i-1].Fraction || !(0 <= c.Fraction && c.Fraction <= 1) || !c.Point.Valid() {
					t.Fatalf("out of order or range: %+v", contacts)
				}
			}
		}
	})
}

// The twin takes one Box.Sweep of every box for each leg. It runs off the grid,
// where nothing ties and the last bit decides nothing.
func TestAMoveAgreesWithSweepingEveryBox(t *testing.T) {
	forAll(t, 10, func(t *rapid.T, s source) {
		s.grid = 0
		w := &world{source: s, boxes: map[ID]Box{}}
		b, delta := s.box(), s.delta().Scale(4)
		for range 100 {
			if o := s.box().Translate(s.vec(-side(100), side(100))); !o.Overlaps(b) {
				w.insert(o)
			}
		}
		respond := func(_ ID, value int) Response {
			return [...]Response{Slide, Slide, Bounce, Bounce, Pass, Pass, Ignore, Stop}[value%8]
		}
		end, contacts, _ := w.index.Move(nil, w.index.Insert(b, 0), delta, respond)

		var want []ID
		for delta != (Vec{}) && len(want) < maxBounces {
			first, r := IndexHit{Hit: Hit{Fraction: 1}}, Stop
			for _, e := range w.entries() {
				response := respond(e.id, e.value)
				hit, ok := b.Sweep(delta, e.box)
				if ok && hit.Fraction < first.Fraction && response != Ignore && (response != Pass || !slices.Contains(want, e.id)) {
					first, r = IndexHit{hit, e.id}, response
				}
			}
			if first.ID != 0 {
				want = append(want, first.ID)
			}
			b, delta = b.Translate(delta.Scale(first.Fraction)), delta.Scale(1-first.Fraction)
			delta = map[Response]Vec{Slide: delta.Slide(first.Normal), Bounce: delta.Bounce(first.Normal), Pass: delta}[r]
		}
		same := slices.EqualFunc(contacts, want, func(c Contact, id ID) bool { return c.ID == id })
		if len(want) < maxBounces && (!same || !near(end.Min, b.Min, s.slack())) {
			t.Fatalf("ends at %v after %+v; want %v after %x", end, contacts, b, want)
		}
	})
}

func TestAPointSlipsThroughNeitherAThinWallNorASeam(t *testing.T) {
	thin := xywh(10, 0, 0, 20)
	end, _ := moveAmong(xywh(0, 5, 0, 0), xy(20, 0), Slide, thin)
	if end, _ = moveAmong(end, xy(20, 0), Slide, thin); end.Max.X > 10 || end.Max.X < 9.999 {
		t.Errorf("two moves at a thin wall end at %v", end)
	}
	if end, _ = moveAmong(xywh(10, 10, 0, 0), xy(60, 30), Slide, xywh(0, 16, 100, 16), xywh(32, 0, 16, 16)); end.Max.X > 32 || end.Max.X < 31.999 {
		t.Errorf("a slide along the floor ends at %v", end)
	}
}
