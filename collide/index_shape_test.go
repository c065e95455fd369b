package collide

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestShapeQueriesAreThoseOfTestingEveryBox(t *testing.T) {
	forAllWorlds(t, func(t *rapid.T, w *world) {
		keep := func(id ID, value int) bool { return value%4 != 0 && w.boxes[id].magnitude() < 1e75 } // or tests overflow
		all := slices.DeleteFunc(w.entries(), func(e entry) bool { return !keep(e.id, e.value) })
		for range 4 {
			s, delta := w.model().Translate(w.vec(0, side(len(all)))), w.delta()
			var overlapping []ID
			hits, earliest := map[ID]GroupHit{}, 1.0
			for _, e := range all {
				if s.Overlaps(e.box.Shape()) {
					overlapping = append(overlapping, e.id)
				}
				if hit, ok := s.Sweep(delta, e.box.Shape()); ok {
					hits[e.id], earliest = hit, min(earliest, hit.Fraction)
				}
			}
			if got := w.index.AppendOverlappingShape([]ID{0}, s, keep); !slices.Equal(got[1:], overlapping) {
				t.Fatalf("overlapping %v: %x, want %x", s, got, overlapping)
			}

			got, part, ok := w.index.SweepShape(s, delta, keep)
			want, isHit := hits[got.ID]
			if ok != (len(hits) > 0) || ok != isHit || got.Normal != want.Normal || part != want.Part || got.StartedInside != (overlapping != nil) {
				t.Fatalf("%v by %v: %+v, want one of %+v", s, delta, got, hits)
			}
			if ok && (got.Fraction > earliest || (want.Fraction-got.Fraction)*delta.Len() > w.slack()) {
				t.Fatalf("%v by %v: %+v, but the earliest is at %v", s, delta, got, earliest)
			}
			if ok && !got.StartedInside && w.index.AppendOverlappingShape(nil, s.Translate(delta.Scale(got.Fraction)), keep) != nil {
				t.Fatalf("%v by %v ends inside a box", s, delta)
			}
		}
	})
}

func TestShapesDoNotCatchOnTheSeamsOfAFloor(t *testing.T) {
	var x Index[int]
	for i := range 200 {
		x.Insert(flatBox(float64(199-i)*16, 100, 16, 16), i)
	}
	for i, s := range sampleOfEachKind(t) {
		for tile := range 150 {
			// Its lowest corner lands on a seam, at a slant.
			s, lowest := s.Rotate(NewRotation(float64(tile)), Vec{}), Vec{Y: math.Inf(-1)}
			for part := range s.Len() {
				for corner := range s.Part(part).Corners() {
					if corner.Y += s.Part(part).Radius(); corner.Y > lowest.Y {
						lowest = corner
					}
				}
			}
			delta := Vec{float64(tile%7 - 3), 30}
			s = s.Translate(Vec{float64(tile+9) * 16, 100}.Sub(lowest).Sub(delta.Scale(0.5)))
			hit, _, ok := x.SweepShape(s, delta, nil)
			if !ok || !near(hit.Normal, Vec{Y: -1}, 1e-9) || math.Abs(hit.Fraction-0.5) > 1e-9 {
				t.Fatalf("shape %d on tile %d: %+v", i, tile, hit)
			}
			if hit, _, ok := x.SweepShape(s.Translate(delta.Scale(hit.Fraction)), Vec{X: 500}, nil); ok {
				t.Fatalf("shape %d, sliding from tile %d: %+v", i, tile, hit)
			}
		}
	}
}

func TestShapeQueriesOfTheIndexDoNotAllocate(t *testing.T) {
	c := newCrowd(200)
	ids := make([]ID, 0, 200)
	keep := func(_ ID, v int) bool { return v != len(ids) }
	for i, s := range append(sampleOfEachKind(t), Shape{}) {
		s = s.Translate(c.boxes[0].Center())
		var ok bool
		n := testing.AllocsPerRun(5, func() {
			ids = c.index.AppendOverlappingShape(ids[:0], s, nil)
			_, _, ok = c.index.SweepShape(s.Translate(Vec{X: -900}), Vec{X: 1800}, keep)
		})
		if n != 0 || ok != s.Valid() || (len(ids) > 0) != s.Valid() {
			t.Errorf("shape %d: %v allocations, %d overlaps, hit %v", i, n, len(ids), ok)
		}
	}
}
