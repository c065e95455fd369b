package move_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func TestWalkersStayOutOfWalls(t *testing.T) {
	eachTrip(t, func(w *move.World, random *rand.Rand) {
		k := move.Walker{StepUp: random.IntN(8), StepDown: random.IntN(8), Bounce: pick(random, 0, 0.5, 1), Skid: pick(random, 0, 0.8)}
		k.Body = image.Rect(0, 0, int(pick(random, 1, 4, 9)), int(pick(random, 1, 8, 14))).Add(freePlace(w.Map, random, 14))
		walk := 0.0
		for i := range perTrip {
			if i%50 == 0 {
				k.Velocity, walk = randomVelocity(random), randomVelocity(random).X
			}
			before := k
			s := k.Step(w, walk)
			if s.Stuck || !inPen(k.Body.Min) || anySolid(w.Map, k.Body, nil) || k.Body.Size() != before.Body.Size() {
				t.Fatalf("%+v walked %v and became %+v", before, walk, k)
			}
			if k.Grounded && !anySolid(w.Map, k.Body.Add(image.Pt(0, 1)), nil) {
				t.Fatalf("%+v stands on air", k)
			}
		}
	})
}

func TestPiecesStayOutOfWallsAndLoseNoPixel(t *testing.T) {
	eachTrip(t, func(w *move.World, random *rand.Rand) {
		mask, err := bitmap.FromShape(bitmap.Capsule(image.Pt(3, 3), image.Pt(3+random.IntN(9), 3+random.IntN(9)), random.IntN(4)))
		if err != nil {
			t.Fatal(err)
		}
		p := move.FallingPiece{Piece: &terrain.Piece{Mask: mask}, Offset: freePlace(w.Map, random, 15)}
		for i := range perTrip {
			if i%10 == 0 {
				p.Velocity = randomVelocity(random)
			}
			before := p
			state := p.Step(w)
			for q := range mask.Points() {
				if q = q.Add(p.Offset); state == move.Lost || !inPen(q) || w.Map.Solid(q.X, q.Y) {
					t.Fatalf("%+v became %+v", before, p)
				}
			}
		}
		if change, err := w.Map.Snapshot().Map().Stamp(p.Stamp()); err != nil || change.Added != mask.Count() || change.Removed != 0 {
			t.Fatalf("stamping %d pixels added %d and removed %d: %v", mask.Count(), change.Added, change.Removed, err)
		}
	})
}
