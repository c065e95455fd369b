package move_test

import (
	"fmt"
	"hash/fnv"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// The hash comes from running this test on the first release. The level has no rock,
// as getting unburied through rock was a fault of that release.
func TestWalkersAndPiecesWithNoNewSettingMoveAsInTheFirstRelease(t *testing.T) {
	random, sum := rand.New(rand.NewPCG(7, 8)), fnv.New64a()
	place := func() image.Point { return image.Pt(random.IntN(400), random.IntN(200)) }
	w := worldWhere(t, 0.15, func(x, y int) bool { return y > 90+x%70/2 })
	w.Obstacles = []move.Obstacle{{Box: xywh(0, 80, 400, 9), Delta: vec(1, 1)}}
	w.Surfaces = map[terrain.Material]move.Surface{terrain.Ground: {}}
	for range 300 {
		crater(t, w.Map, place(), random.IntN(20))
		fill(t, w, image.Rect(0, 0, random.IntN(30), random.IntN(30)).Add(place()))
		k := move.Walker{
			Body:   image.Rect(0, 0, 1+random.IntN(9), 1+random.IntN(14)).Add(place()),
			StepUp: random.IntN(8) - 1, StepDown: random.IntN(8) - 1, Bounce: pick(random, 0, 0.5, 1), Skid: pick(random, 0, 0.8),
		}
		mask, err := bitmap.FromShape(bitmap.Disc(place().Div(2), random.IntN(6)))
		if err != nil {
			t.Fatal(err)
		}
		p, pace := move.FallingPiece{Piece: &terrain.Piece{Mask: mask}}, 0.0
		for i := range 100 {
			if i%25 == 0 {
				pace = pick(random, 0, 0.3, -1, 2.5, -40)
				if push := vec(pick(random, 0, -1.5, 9), pick(random, 0, 0, -3, 20)); i == 50 {
					k.Jump(push)
				} else {
					k.Velocity, p.Velocity = k.Velocity.Add(push), push
				}
			}
			s := k.Step(w, pace)
			if s != (move.Stride{Blocked: s.Blocked, Landed: s.Landed, Speed: s.Speed, Stuck: s.Stuck}) {
				t.Fatalf("a new field is set in %+v", s)
			}
			_, _ = fmt.Fprintln(sum, k.Body, k.Velocity, k.Remainder, k.Grounded, s.Blocked, s.Landed, s.Speed, s.Stuck, p.Step(w), p.Offset)
		}
	}
	if got, want := sum.Sum64(), uint64(0xe615d3f0b5386649); got != want {
		t.Errorf("hash %#x, want %#x", got, want)
	}
}
