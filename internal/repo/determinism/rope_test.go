package determinism

import (
	"bytes"
	"image"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// goldenRopes has floats in it. A release may change it, for all platforms alike.
const goldenRopes = 0xfee3915d979ea1d6

func TestBallsRopesAndSensorsHaveOneHashOnEveryPlatform(t *testing.T) {
	sc := newScene(t)
	s := crater.NewSpace(sc.m, &crater.Options{Gravity: collide.Vec{Y: 0.15}, SettleAfter: 60})
	var loads []crater.Thing
	hits, crossings, onBodies := 0, 0, 0
	for step := range 400 {
		at, way := collide.Vec{X: sc.between(40, 200), Y: sc.between(10, 60)}, collide.NewRotation(sc.between(0, 7)).Apply(collide.Vec{X: 1})
		switch {
		case step%100 == 0:
			scenes.Must(s.AddSensor(crater.Sensor{Shape: collide.Circle{Center: at, Radius: 40}.Shape()}))
			loads = append(loads, crater.Thing{Walker: scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(0, 0, 8, 14).Add(at.Pixel())}))})
		case step%20 == 1:
			ball := crater.Ball{Ball: move.Ball{Position: at, Velocity: way.Scale(4), Radius: 3, Bounce: 0.6}, Wind: collide.Vec{X: 0.01}, Fuse: 250}
			loads = append(loads, crater.Thing{Ball: scenes.Must(s.AddBall(ball))})
		case step%20 == 2:
			scenes.Must(s.Add(crater.Body{Piece: scenes.Block(20, 12), Position: at, Spin: sc.between(-1, 1) / 10}))
		case step%50 == 3:
			scenes.Must(s.Blast(terrain.Blast{Center: at.Pixel(), Radius: 14}, 3))
		default:
			load := loads[sc.below(len(loads))]
			if rope := s.Rope(load); rope.Attached() {
				sc.check(s.ReelRope(load, max(rope.Length-2, 10)))
			} else {
				_, _ = s.ShootRope(load, way.Scale(150), terrain.Filter{}) // the ball may be spent
			}
		}
		s.Step()
		hits, crossings = hits+len(s.LastStep().BallHits), crossings+len(s.LastStep().Left)
		for _, load := range loads {
			if rope := s.Rope(load); rope.Body(0)|rope.Body(1) != 0 {
				onBodies++
			}
		}
		if step == 200 {
			var file bytes.Buffer
			sc.check(s.Save(&file, nil))
			s = scenes.Must(crater.Load(&file, nil))
		}
	}
	if hash := s.Hash(); hash != goldenRopes || min(hits, onBodies) < 100 || crossings < 10 {
		t.Errorf("the hash is %#x, after %d hits, %d crossings and %d steps of ropes on bodies", hash, hits, crossings, onBodies)
	}
}
