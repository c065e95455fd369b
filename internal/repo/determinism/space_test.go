package determinism

import (
	"bytes"
	"image"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// goldenSpace has floats in it. A release may change it, for all platforms alike.
const goldenSpace = 0x41f2541979428bdb

func TestASpaceHasOneHashOnEveryPlatform(t *testing.T) {
	sc := newScene(t)
	s := crater.NewSpace(sc.m, &crater.Options{
		Gravity: collide.Vec{X: 0.003, Y: 0.15}, SettleAfter: 40,
		Matter: map[terrain.Material]crater.Matter{steel: {Friction: 0.2, Bounce: 0.6, Density: 7.3}},
	})
	pieces := []*terrain.Piece{scenes.Disc(14), scenes.Block(70, 3), scenes.Block(9, 9)}
	pieces[0].Materials = []terrain.Material{steel}
	made, settled := 0, 0
	for step := range 400 {
		at := image.Pt(sc.below(width), 60+sc.below(120))
		switch {
		case step > 240:
		case step%4 == 0:
			made += len(scenes.Must(s.Blast(terrain.Blast{Center: at, Radius: 4 + sc.below(16), Area: true}, sc.between(0, 9))).Made)
		case step%16 == 1:
			made += len(scenes.Must(s.Carve(terrain.Carve{Shape: bitmap.Capsule(at, image.Pt(sc.below(width), 100), 1), Margin: 2})).Made)
		case step%8 == 2:
			scenes.Must(s.Add(crater.Body{
				Piece: pieces[step%3], Position: collide.Vec{X: float64(at.X), Y: 20}, Rotation: collide.NewRotation(sc.between(0, 6)),
				Velocity: collide.Vec{X: sc.between(-9, 9), Y: sc.between(0, 40)}, Spin: sc.between(-1, 1),
			}))
		}
		s.Step()
		settled += len(s.LastStep().Settled)
		if step == 150 {
			var file bytes.Buffer
			sc.check(s.Save(&file, nil))
			s = scenes.Must(crater.Load(&file, nil))
		}
	}
	if hash := s.Hash() ^ hashOfOwnedWalkers(t); hash != goldenSpace || made < 10 || settled < 3 {
		t.Errorf("the hash is %#x, after making %d bodies and settling %d", hash, made, settled)
	}
}
