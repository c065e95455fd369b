package scenario

import (
	"cmp"
	"flag"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

func vec(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }

func says(err error, words string) bool { return err != nil && strings.Contains(err.Error(), words) }

func falling() *crater.Options { return &crater.Options{Gravity: scenes.Gravity} }

// withMatter gives Ground, in the map and in bodies, a friction, which may be none, and a bounce.
func withMatter(friction, bounce float64) *crater.Options {
	return &crater.Options{Gravity: scenes.Gravity, Matter: map[terrain.Material]crater.Matter{terrain.Ground: {Friction: cmp.Or(friction, crater.Frictionless), Bounce: bounce}}}
}

func madeOf(p *terrain.Piece, m terrain.Material) *terrain.Piece {
	p.Materials = []terrain.Material{m}
	return p
}

func add(t testing.TB, s *crater.Space, b crater.Body) crater.ID {
	t.Helper()
	id, err := s.Add(b)
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func bodyOf(t testing.TB, s *crater.Space, id crater.ID) crater.Body {
	t.Helper()
	b, ok := s.Body(id)
	if !ok {
		t.Fatalf("body %x is gone", id)
	}
	return b
}

func run(s *crater.Space, steps int) {
	for range steps {
		s.Step()
	}
}

func allAsleep(s *crater.Space) bool {
	for _, b := range s.Bodies() {
		if !b.Asleep {
			return false
		}
	}
	return true
}

// runToSleep returns the steps that it took, and fails past a limit.
func runToSleep(t testing.TB, s *crater.Space, limit int) int {
	t.Helper()
	for step := 1; step <= limit; step++ {
		if s.Step(); allAsleep(s) {
			return step
		}
	}
	t.Errorf("still awake after %d steps", limit)
	return limit
}

func middle(p image.Point) collide.Vec { return vec(float64(p.X)+0.5, float64(p.Y)+0.5) }

// inertiaOf sums over the pixels of a body of one density.
func inertiaOf(b crater.Body) (inertia float64) {
	for p := range b.Piece.Mask.Points() {
		arm := middle(p).Sub(b.Center)
		inertia += arm.Dot(arm) + 1.0/6
	}
	return inertia * b.Mass / float64(b.Piece.Area)
}

// depthIn returns how far a point is from the nearest pixel that is not solid, up to 4.
func depthIn(p collide.Vec, solid func(x, y int) bool) float64 {
	depth, at := 4.0, p.Pixel()
	if !solid(at.X, at.Y) {
		return 0
	}
	for y := at.Y - 4; y <= at.Y+4; y++ {
		for x := at.X - 4; x <= at.X+4; x++ {
			if !solid(x, y) {
				away := p.Sub(middle(image.Pt(x, y)))
				depth = min(depth, math.Hypot(max(math.Abs(away.X)-0.5, 0), max(math.Abs(away.Y)-0.5, 0)))
			}
		}
	}
	return depth
}

// deepestOverlap returns how far the middle of any body's pixel is inside the map or another body.
func deepestOverlap(s *crater.Space) (deepest float64) {
	var bodies []crater.Body
	for _, b := range s.Bodies() {
		bodies = append(bodies, b)
	}
	radius := func(b crater.Body) float64 { return collide.VecFromPoint(b.Piece.Mask.Bounds().Size()).Len() }
	for i, a := range bodies {
		var near []crater.Body
		for j, b := range bodies {
			if i != j && a.Position.Sub(b.Position).Len() < radius(a)+radius(b) {
				near = append(near, b)
			}
		}
		for p := range a.Piece.Mask.Points() {
			at := a.ToMap(middle(p))
			deepest = max(deepest, depthIn(at, s.Map().Solid))
			for _, b := range near {
				deepest = max(deepest, depthIn(b.ToPiece(at), b.Piece.Mask.Get))
			}
		}
	}
	return deepest
}

var moreCases = flag.Int("cases", 1, "run this many times the usual number of random scenes")

// pillar is a floor from y = 180, with a pillar on it.
func pillar() *terrain.Map {
	return scenes.Map(400, 200, func(x, y int) bool { return y >= 180 || x >= 190 && x < 210 && y >= 40 })
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it takes thousands of steps")
	}
}
