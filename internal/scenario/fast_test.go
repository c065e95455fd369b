package scenario

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/solver"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

func assortedPiece(random *rand.Rand) *terrain.Piece {
	switch random.IntN(7) {
	case 0:
		return scenes.Block(1+random.IntN(3), 1+random.IntN(3))
	case 1:
		return scenes.Block(10+random.IntN(70), 1)
	case 2:
		return scenes.Block(20+random.IntN(60), 2+random.IntN(4))
	case 3:
		return scenes.Disc(9 + random.IntN(20))
	case 4:
		return scenes.Block(16, 16)
	}
	return scenes.Rock(random, 8+random.IntN(30))
}

func cases(n int) uint64 {
	if testing.Short() {
		return uint64(n / 10)
	}
	return uint64(breadth.Of(n) * *moreCases)
}

// Each pen is a closed wall 1 pixel thick, round (200, 200).
var pens = map[string]func(dx, dy int) bool{
	"square":  func(dx, dy int) bool { return max(dx, -dx) < 150 && max(dy, -dy) < 150 },
	"diamond": func(dx, dy int) bool { return max(dx, -dx)+max(dy, -dy) < 190 },
	"circle":  func(dx, dy int) bool { return dx*dx+dy*dy < 170*170 },
}

func wallOf(inside func(dx, dy int) bool) func(x, y int) bool {
	return func(x, y int) bool {
		x, y = x-200, y-200
		return !inside(x, y) && (inside(x-1, y) || inside(x+1, y) || inside(x, y-1) || inside(x, y+1))
	}
}

func TestNothingPassesAThinWall(t *testing.T) {
	t.Parallel()
	for name, inside := range pens {
		m, empty, wall := scenes.Map(400, 400, wallOf(inside)), scenes.Floor(400, 400, 400), scenes.Piece(400, 400, wallOf(inside))
		for seed := range cases(200) {
			random := rand.New(rand.NewPCG(seed, 2))
			o := withMatter(random.Float64(), float64(seed%3)/2)
			s := crater.NewSpace(m, o)
			if seed%4 == 0 { // the wall is a body
				s = crater.NewSpace(empty, o)
				id := add(t, s, crater.Body{Piece: wall})
				if err := s.Set(id, crater.Body{Position: bodyOf(t, s, id).Center, Kinematic: true}); err != nil {
					t.Fatal(err)
				}
			}
			var ids []crater.ID
			for i := range 1 + seed%2 {
				ids = append(ids, add(t, s, crater.Body{
					Piece: assortedPiece(random), Position: vec(200, 155+90*float64(i)), Rotation: collide.NewRotation(7 * random.Float64()),
					Velocity: collide.NewRotation(7 * random.Float64()).Apply(vec(100*math.Sqrt(random.Float64()), 0)),
					Spin:     float64(random.IntN(3)-1) * solver.MaxSpin * random.Float64(),
				}))
			}
			run(s, 60)
			for _, id := range ids {
				b, ok := s.Body(id)
				if !ok {
					t.Errorf("%s, seed %d: a body got out", name, seed)
					continue
				}
				for p := range b.Piece.Mask.Points() {
					if at := b.ToMap(middle(p)).Sub(vec(200, 200)).Scale(0.988).Pixel(); !inside(at.X, at.Y) {
						t.Errorf("%s, seed %d: a body of %v is through the wall", name, seed, b.Piece.Mask.Bounds().Size())
						break
					}
				}
			}
		}
	}
}

func TestFastBodiesMeetEachOther(t *testing.T) {
	for seed := range cases(200) {
		random := rand.New(rand.NewPCG(seed, 3))
		s := crater.NewSpace(scenes.Floor(1, 1, 1), &crater.Options{Gravity: vec(1e-9, 1e-9)})
		speed := 100 * random.Float64()
		plank := add(t, s, crater.Body{Piece: scenes.Block(1, 200), Position: vec(-5000, -5000), Velocity: vec(-speed/2, 0)})
		shot := add(t, s, crater.Body{Piece: assortedPiece(random), Position: vec(-5100-50*random.Float64(), -5000), Velocity: vec(10+speed/2, 0)})
		hit := false
		for range 20 {
			s.Step()
			for range s.Contacts() {
				hit = true
			}
		}
		if a, b := bodyOf(t, s, plank), bodyOf(t, s, shot); !hit || a.Velocity.X <= -speed/2 {
			t.Errorf("seed %d: a body of %v passed the plank", seed, b.Piece.Mask.Bounds().Size())
		}
	}
}

// A hangWatch catches a body that has speed, and yet stays where it is. One that rattles, and so turns back at each step, does not hang.
type hangWatch map[crater.ID]struct {
	at, velocity collide.Vec
	steps        int
}

func (w hangWatch) check(t *testing.T, s *crater.Space) {
	t.Helper()
	for id, b := range s.Bodies() {
		seen := w[id]
		if seen.steps++; b.Velocity.Len() < 2 || b.Velocity.Dot(seen.velocity) < 0 || b.Position.Sub(seen.at).Len() > 0.1*b.Velocity.Len() {
			seen.steps = 0
		}
		if seen.steps == 8 {
			t.Errorf("a body of %v hangs at %.2f", b.Piece.Mask.Bounds().Size(), b.Position)
		}
		seen.at, seen.velocity = b.Position, b.Velocity
		w[id] = seen
	}
}

func TestEnergyNeverGrows(t *testing.T) {
	m := scenes.Map(400, 400, func(x, y int) bool { return !pens["circle"](x-200, y-200) })
	worst := 0.0
	for _, seed := range andMore(30, 161, 268, 746, 950, 1448) { // in which a whirling body jams another
		random := rand.New(rand.NewPCG(seed, 4))
		s := crater.NewSpace(m, withMatter(float64(seed%2)*0.6, float64(seed%3)/2))
		inertia, weight := map[crater.ID]float64{}, 0.0
		for i := range 1 + int(seed)%9 {
			id := add(t, s, crater.Body{
				Piece: assortedPiece(random), Position: vec(118+82*float64(i%3), 118+82*float64(i/3)),
				Velocity: vec(random.NormFloat64(), random.NormFloat64()).Scale(3), Spin: 0.1 * random.NormFloat64(),
			})
			inertia[id], weight = inertiaOf(bodyOf(t, s, id)), weight+bodyOf(t, s, id).Mass*scenes.Gravity.Y
		}
		// In pixels: how high it would lift all the bodies.
		energy := func() (sum float64) {
			for id, b := range s.Bodies() {
				sum += b.Mass*(b.Velocity.Dot(b.Velocity)/2-scenes.Gravity.Dot(b.Position)) + inertia[id]*b.Spin*b.Spin/2
			}
			return sum / weight
		}
		lowest, watch := energy(), hangWatch{}
		for step := range 900 {
			s.Step()
			watch.check(t, s)
			now := energy()
			worst = max(worst, now-lowest)
			// Easing out of an overlap lifts a body by up to a pixel.
			if now > lowest+1 {
				t.Errorf("seed %d, step %d: the energy rose by that of %.2f pixels' height", seed, step, now-lowest)
				break
			}
			lowest = min(lowest, now)
		}
	}
	t.Logf("the greatest rise is that of %.3f pixels' height", worst)
}

func TestABodyBouncesAsItsMaterialSays(t *testing.T) {
	for _, bounce := range []float64{0, 0.5, 0.9} {
		for _, piece := range []*terrain.Piece{scenes.Disc(12), scenes.Block(12, 12)} {
			s := crater.NewSpace(scenes.Floor(100, 300, 256), withMatter(0.6, bounce))
			id := add(t, s, crater.Body{Piece: piece, Position: vec(50, 50)})
			run(s, 53)
			highest := 0.0
			for range 60 {
				s.Step()
				highest = max(highest, 250-bodyOf(t, s, id).Position.Y)
			}
			if want := 200 * bounce * bounce; math.Abs(highest-want) > 0.06*want+0.5 {
				t.Errorf("bounce %g: it rose %.1f pixels, not %.1f", bounce, highest, want)
			}
			runToSleep(t, s, 3000)
		}
	}
}
