package scenario

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/terrain"
)

// A square is one solid pixel of a space, for the reference implementations.
type square struct {
	shape collide.Shape
	owner crater.ID
}

func squaresOf(s *crater.Space) (squares []square) {
	half := vec(0.5, 0.5)
	for p := range s.Map().Mask(s.Map().Bounds(), terrain.Filter{}).Points() {
		squares = append(squares, square{collide.RotatedBox{Center: middle(p), Half: half}.Shape(), 0})
	}
	for id, b := range s.Bodies() {
		for p := range b.Piece.Mask.Points() {
			squares = append(squares, square{collide.RotatedBox{Center: b.ToMap(middle(p)), Half: half, Rotation: b.Rotation}.Shape(), id})
		}
	}
	return squares
}

func scattered() *crater.Space {
	s := crater.NewSpace(scenes.Floor(100, 100, 97), nil)
	ring := scenes.Piece(30, 30, func(x, y int) bool { return min(x, y, 29-x, 29-y) < 2 })
	for i, p := range []*terrain.Piece{ring, scenes.Block(40, 1), scenes.Disc(12), scenes.Block(7, 7)} {
		scenes.Must(s.Add(crater.Body{Piece: p, Position: vec(25.3+50*float64(i%2), 25.7+45*float64(i/2)), Rotation: collide.NewRotation(0.3 + float64(i)), Layers: 1 << i}))
	}
	return s
}

// fine draws from a lattice that lines up with nothing in the scene.
func fine(t *rapid.T, low, high int, name string) collide.Vec {
	one := rapid.IntRange(low*7, high*7)
	return vec(float64(one.Draw(t, name))/7+0.0131, float64(one.Draw(t, name))/7+0.0217)
}

func TestQueriesAgreeWithEveryPixel(t *testing.T) {
	s := scattered()
	squares := squaresOf(s)
	seeded.Check(t, func(t *rapid.T) {
		from, delta := fine(t, 0, 100, "from"), fine(t, -100, 100, "delta")
		shape := rapid.SampledFrom([]collide.Shape{
			collide.Circle{Radius: 3}.Shape(), collide.Box{Max: vec(5, 9)}.Shape(), collide.Capsule{B: vec(8, 3), Radius: 1}.Shape(),
		}).Draw(t, "shape").Translate(from)

		var overlapped []crater.ID
		ray, swept := crater.Hit{}, crater.Hit{}
		ray.Fraction, swept.Fraction = math.Inf(1), math.Inf(1)
		for _, sq := range squares {
			if shape.Overlaps(sq.shape) {
				overlapped = append(overlapped, sq.owner)
			}
			if hit, ok := sq.shape.Raycast(from, delta); ok && hit.Fraction < ray.Fraction {
				ray.Hit.Hit, ray.Body = hit.Hit, sq.owner
			}
			if hit, ok := shape.Sweep(delta, sq.shape); ok && hit.Fraction < swept.Fraction {
				swept.Hit.Hit, swept.Body = hit.Hit, sq.owner
			}
		}
		if got := s.AppendOverlapping(nil, shape, crater.Filter{}); !slices.Equal(got, slices.Compact(overlapped)) {
			t.Fatalf("it overlaps %x, not %x", got, overlapped)
		}
		agree := func(what string, got crater.Hit, found bool, want crater.Hit) {
			if found != (want.Fraction <= 1) || found && (math.Abs(got.Fraction-want.Fraction) > 1e-6 || got.Body != want.Body ||
				!got.StartedInside && got.Normal.Sub(want.Normal).Len() > 1e-3) {
				t.Fatalf("the %s gives %+v, %v; want %+v", what, got, found, want)
			}
		}
		hit, found := s.Raycast(from, delta, crater.Filter{})
		agree("ray", hit, found, ray)
		if found && middle(hit.Pixel).Sub(hit.Point).Len() > math.Sqrt2 {
			t.Fatalf("the pixel %v is far from the point %v", hit.Pixel, hit.Point)
		}
		hit, found = s.Sweep(shape, delta, crater.Filter{})
		agree("sweep", hit, found, swept)
		if found && !hit.StartedInside && len(s.AppendOverlapping(nil, shape.Translate(delta.Scale(hit.Fraction)), crater.Filter{})) > 0 {
			t.Fatal("the sweep ends inside something")
		}
	})
}

func TestQueriesAreFilteredAndAllocateNothing(t *testing.T) {
	s := scattered()
	from, down := vec(25.3, 0), vec(0, 200)
	for want, f := range map[float64]crater.Filter{10: {}, 65: {Ignore: 1}, 97: {Ignore: 1 | 4}} {
		if hit, _ := s.Raycast(from, down, f); math.Abs(hit.Point.Y-want) > 1.5 || (hit.Body == 0) != (want == 97) {
			t.Errorf("%+v gives %+v", f, hit)
		}
	}
	if hit, found := s.Raycast(from, down, crater.Filter{Materials: terrain.Only(terrain.Rock)}); found {
		t.Errorf("a ray that sees only rock gives %+v", hit)
	}
	if _, found := s.Raycast(vec(math.NaN(), 0), down, crater.Filter{}); found {
		t.Error("a NaN hit something")
	}
	ids, ball := make([]crater.ID, 8), collide.Circle{Center: from, Radius: 4}.Shape()
	if n := testing.AllocsPerRun(10, func() {
		s.Raycast(from, down, crater.Filter{})
		s.Sweep(ball, down, crater.Filter{})
		s.AppendOverlapping(ids[:0], ball.Translate(vec(0, 10)), crater.Filter{})
	}); n != 0 {
		t.Errorf("%g allocations", n)
	}
}
