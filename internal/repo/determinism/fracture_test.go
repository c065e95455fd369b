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

// goldenFracture has floats in it. A release may change it, for all platforms alike.
const goldenFracture = 0x23dde94adf6f5622

func TestFractureHasOneHashOnEveryPlatform(t *testing.T) {
	sc, o := newScene(t), scenes.BrittleOptions()
	o.Matter[scenes.Timber] = crater.Matter{Density: 0.6, Strength: 150, Toughness: 600}
	s := crater.NewSpace(scenes.Glassworks(400, 200, scenes.Glass, image.Rect(0, 160, 400, 180), image.Rect(200, 90, 205, 160)), o)
	cracks := map[terrain.Material]int{}
	note := func(r crater.Report) {
		for _, c := range r.Cracks {
			cracks[c.Material]++
		}
	}
	for step := range 120 {
		at, velocity := collide.Vec{X: sc.between(60, 340), Y: sc.between(20, 60)}, collide.Vec{X: sc.between(-4, 4), Y: sc.between(3, 9)}
		switch piece := scenes.Block(20+sc.below(12), 20+sc.below(12)); step % 40 {
		case 0, 10:
			piece.Materials = []terrain.Material{scenes.Glass + terrain.Material(step%40/10)}
			scenes.Must(s.Add(crater.Body{Piece: piece, Position: at, Velocity: velocity, Spin: sc.between(-1, 1) / 9}))
		case 15:
			piece = scenes.Block(90, 3)
			piece.Materials = []terrain.Material{scenes.Timber}
			scenes.Must(s.Join(crater.Joint{Kind: crater.Weld, B: scenes.Must(s.Add(crater.Body{Piece: piece, Position: at})), AtA: at, AtB: at}))
		case 20:
			scenes.Must(s.AddBall(crater.Ball{Ball: move.Ball{Position: collide.Vec{X: 160, Y: sc.between(90, 130)}, Velocity: collide.Vec{X: 13.3}, Radius: 2.2, Mass: 90}}))
		case 30:
			note(scenes.Must(s.Blast(terrain.Blast{Center: image.Pt(int(at.X), 160), Radius: 7}, 2.7)))
		}
		s.Step()
		if note(s.LastStep()); step == 57 {
			var file bytes.Buffer
			sc.check(s.Save(&file, nil))
			s = scenes.Must(crater.Load(&file, nil))
		}
	}
	if hash := s.Hash(); hash != goldenFracture || cracks[scenes.Glass] == 0 || cracks[scenes.Timber] == 0 {
		t.Errorf("the hash is %#x, after the cracks %v", hash, cracks)
	}
}
