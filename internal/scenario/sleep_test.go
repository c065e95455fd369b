package scenario

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// wedged puts a piece low in a narrow pit, which it may well be too large for.
func wedged(t *testing.T, filling terrain.Material, seed uint64) *crater.Space {
	s := crater.NewSpace(scenes.Shore(120, 100, terrain.Edges{}, func(p image.Point) terrain.Material {
		switch {
		case p.Y > 90 || p.Y > 30 && max(p.X-60, 60-p.X) > 4+(90-p.Y)/3:
			return terrain.Ground
		case p.Y > 70:
			return filling
		}
		return terrain.Air
	}), scenes.ShoreOptions())
	random := rand.New(rand.NewPCG(seed, 5))
	add(t, s, crater.Body{Piece: madeOf(assortedPiece(random), wood), Position: vec(50+20*random.Float64(), 75), Rotation: collide.NewRotation(6 * random.Float64())})
	return s
}

// A copy is loaded on the way, as how long a body has rested is part of the state.
func TestAWedgedBodySleeps(t *testing.T) {
	for _, filling := range []terrain.Material{terrain.Air, water} {
		for seed := range uint64(14) {
			s := wedged(t, filling, seed)
			for range 60 {
				s.Step()
			}
			loaded := scenes.Must(crater.Load(bytes.NewReader(saved(t, s, nil)), nil))
			if runToSleep(t, s, 900) != runToSleep(t, loaded, 900) || s.Hash() != loaded.Hash() {
				t.Errorf("with filling %d and seed %d, the copy sleeps differently", filling, seed)
			}
		}
	}
}

func TestABodyThatIsShakenStaysAwake(t *testing.T) {
	s := crater.NewSpace(scenes.Map(100, 60, func(_, y int) bool { return y >= 50 }), falling())
	id := add(t, s, crater.Body{Piece: crateOf(terrain.Ground), Position: vec(50, 42)})
	for step := range 1000 {
		b, goal := bodyOf(t, s, id), float64(50+step%2)
		if err := s.Push(id, b.Position, vec(b.Mass*(goal-b.Position.X-b.Velocity.X), 0)); err != nil {
			t.Fatal(err)
		}
		if s.Step(); allAsleep(s) {
			t.Fatalf("it sleeps at step %d", step)
		}
	}
}
