package determinism

import (
	"image"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// goldenCharacters has floats in it. A release may change it, for all platforms alike.
const goldenCharacters = 0x8b2665e4be9d830b

// The bodies are kinematic, so that the hash does not depend on their solver.
func TestCharactersHaveOneHashOnEveryPlatform(t *testing.T) {
	s := newScene(t)
	space := crater.NewSpace(s.m, &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	w := space.World()
	w.Surfaces = map[terrain.Material]move.Surface{terrain.Ground: {BounceScale: move.None, FrictionScale: 0.7}}
	var walkers []move.Walker
	for i := range 12 {
		x := 20 + 50*i
		walkers = append(walkers, move.Walker{
			Body: image.Rect(x, 0, x+6, 10), StepUp: 4, StepDown: 4, Sense: true,
			MaxSlope: s.between(1, 4) / 2, EvenSpeed: i%3 > 0, Grip: s.between(-2, 5) / 10, AirControl: s.between(0, 1) / 5,
		})
		under := collide.Vec{X: float64(x), Y: s.between(20, 30)}
		if i%2 == 0 {
			scenes.Must(space.Add(crater.Body{Piece: scenes.Block(60, 5), Position: under, Velocity: s.vec(-1, 1).Scale(0.3), Spin: s.between(-1, 1) / 50, Kinematic: true}))
		} else {
			w.Obstacles = append(w.Obstacles, move.Obstacle{Box: collide.BoxFromCenter(under, s.vec(20, 30)), Delta: s.vec(-1, 2).Scale(0.4), OneWay: i%4 == 1})
		}
	}
	for range 300 {
		space.Step()
		for i := range walkers {
			k := &walkers[i]
			stride := k.Step(&w, s.between(-1, 1))
			switch {
			case stride.Blocked:
				k.Throw(s.vec(-3, 1))
			case stride.Ground.Body != 0:
				s.events["body"]++
			case stride.Ground.Met && stride.Ground.Obstacle >= 0:
				s.events["obstacle"]++
			case stride.Ground.Met:
				s.events["terrain"]++
			}
			s.noteVecs(k.Box().Min, k.Velocity, k.Remainder, k.Carried, stride.Ground.Normal)
		}
		for i, o := range w.Obstacles {
			w.Obstacles[i].Box = o.Box.Translate(o.Delta)
		}
	}
	if got := s.sum.Sum64(); got != goldenCharacters || min(s.events["body"], s.events["obstacle"], s.events["terrain"]) < 100 {
		t.Errorf("the hash is %#x, after standing on %v", got, s.events)
	}
}
