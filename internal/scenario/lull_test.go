package scenario

import (
	"bytes"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// touchBalls changes each ball and changes it back, so that the next step cannot skip it.
func touchBalls(s *crater.Space) {
	for id, b := range s.Balls() {
		other := b
		other.Tag++
		scenes.Must(0, s.SetBall(id, other))
		scenes.Must(0, s.SetBall(id, b))
	}
}

// lullScene has balls on the floor, on sand over a cave, on crates and on ropes, and walkers that stand and hang.
func lullScene() *crater.Space {
	s := crater.NewSpace(scenes.Shore(640, 320, terrain.Edges{}, func(p image.Point) terrain.Material {
		switch {
		case p.X >= 560 && p.X < 580 && p.Y >= 200 && p.Y < 300:
			return scenes.Sand
		case p.Y >= 200 && (p.X >= 580 || p.X >= 540 && p.X < 560):
			return terrain.Rock
		case p.Y < 10 || p.Y >= 200 && (p.Y < 302 || p.X < 540):
			return terrain.Ground
		}
		return terrain.Air
	}), falling())
	ball := func(x, y float64) crater.Thing {
		return crater.Thing{Ball: scenes.Must(s.AddBall(crater.Ball{Ball: move.Ball{Position: vec(x, y), Radius: 3, Friction: 0.5}}))}
	}
	hang := func(load crater.Thing) { scenes.Must(s.ShootRope(load, vec(0, -200), terrain.Filter{})) }
	for x := 40.0; x < 500; x += 160 {
		scenes.Must(s.Add(crater.Body{Piece: scenes.Block(16, 16), Position: vec(x, 192)}))
		scenes.Must(s.Add(crater.Body{Piece: scenes.Block(16, 16), Position: vec(x+60, 40), Kinematic: true}))
		ball(x, 181)
		ball(x+75, 197)
		hang(ball(x+60, 100))
		hang(ball(x+20, 100))
		hang(crater.Thing{Walker: scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(-4, 90, 4, 104).Add(vec(x+100, 0).Pixel())}))})
	}
	ball(570, 197)
	for range 80 {
		s.Step()
	}
	return s
}

func TestSkippingWhatRestsChangesNothing(t *testing.T) {
	t.Parallel()
	start := lullScene().Snapshot()
	for seed := range cases(40) {
		var save bytes.Buffer
		scenes.Must(0, start.Space().Save(&save, nil))
		spaces := [...]*crater.Space{start.Space(), scenes.Must(crater.Load(&save, nil))}
		for _, s := range spaces {
			s.Step()
			disturbAtRandom(s, rand.New(rand.NewPCG(seed, 1)), seed)
		}
		spaces[0] = spaces[0].Snapshot().Space()
		for step := range 50 {
			touchBalls(spaces[1])
			spaces[0].Step()
			if spaces[1].Step(); spaces[0].Hash() != spaces[1].Hash() || !slices.Equal(spaces[0].LastStep().BallHits, spaces[1].LastStep().BallHits) {
				t.Fatalf("seed %d: they differ after step %d", seed, step)
			}
		}
	}
}

func disturbAtRandom(s *crater.Space, random *rand.Rand, seed uint64) {
	x := 40 + float64(160*random.IntN(3)+20*random.IntN(6))
	switch seed % 8 {
	case 0:
		fill(s, image.Rect(560, 300, 580, 302), terrain.Air)
	case 1:
		fill(s, image.Rect(0, 200, 500, 202), terrain.Air)
	case 2:
		fill(s, image.Rect(0, 9, 500, 10), terrain.Air)
	case 3:
		scenes.Must(s.Add(crater.Body{Piece: scenes.Block(10, 10), Position: vec(x-90, 60+float64(random.IntN(130))), Velocity: vec(100*random.Float64(), 0)}))
	case 4:
		runner := scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(510, 186, 518, 200), Grounded: true}))
		scenes.Must(0, s.Walk(runner, -20-200*random.Float64()))
	case 5:
		scenes.Must(s.Add(crater.Body{Piece: scenes.Block(10, 10), Position: vec(x+3, 100), Kinematic: true, Asleep: true}))
	default:
		for id := range s.Bodies() {
			if seed%8 == 6 {
				s.Remove(id)
			} else {
				scenes.Must(0, s.SetVelocity(id, vec(random.Float64(), 0), 0))
			}
		}
	}
}

func TestAWalkerThatSleepsOnARopeFeelsWhatHappensToIt(t *testing.T) {
	for name, disturb := range map[string]func(r *rig, beam crater.ID){
		"its beam is removed": func(r *rig, beam crater.ID) { r.Remove(beam) },
		"its beam is pushed":  func(r *rig, beam crater.ID) { scenes.Must(0, r.SetVelocity(beam, vec(2, 0), 0)) },
		"the ledges go":       func(r *rig, _ crater.ID) { fill(r.Space, image.Rect(0, 30, 300, 40), terrain.Air) },
		"a wall cuts it":      func(r *rig, _ crater.ID) { fill(r.Space, image.Rect(100, 80, 200, 84), terrain.Ground) },
		"a body crosses it": func(r *rig, _ crater.ID) {
			scenes.Must(r.Add(crater.Body{Piece: scenes.Block(10, 10), Position: vec(120, 80), Velocity: vec(3, 0), Kinematic: true}))
		},
	} {
		for _, gravity := range [...]float64{0.15, 1} {
			ledges := scenes.Map(300, 400, func(x, y int) bool { return y >= 30 && y < 40 && (x < 130 || x >= 170) })
			r := &rig{Space: crater.NewSpace(ledges, &crater.Options{Gravity: collide.Vec{Y: gravity}}), t: t}
			beam := add(t, r.Space, crater.Body{Piece: scenes.Block(100, 10), Position: vec(150, 25)})
			r.walkerAt(vec(150, 150))
			r.shoot(vec(150, 30))
			r.hold(100)
			k, _ := r.Walker(r.load.Walker)
			k.Velocity, k.Remainder.X = collide.Vec{}, 0 // as a swing does not die down
			scenes.Must(0, r.SetWalker(r.load.Walker, k))
			r.hold(100)
			snapshot := testing.AllocsPerRun(2, func() { r.Snapshot() })
			if testing.AllocsPerRun(2, func() { r.Snapshot(); r.Step() }) > snapshot {
				t.Fatalf("at gravity %v it does not sleep", gravity)
			}
			before := r.position()
			disturb(r, beam)
			for range 30 {
				r.Step()
			}
			if r.position() == before {
				t.Errorf("at gravity %v, %s, and it stays at %v", gravity, name, before)
			}
		}
	}
}
