package determinism

import (
	"bytes"
	"image"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// goldenCollapse has floats in it. A release may change it, for all platforms alike.
const goldenCollapse = 0xfd134e8f17dbf27

func TestACollapseHasOneHashOnEveryPlatform(t *testing.T) {
	m := scenes.Shore(500, 260, terrain.Edges{}, func(p image.Point) terrain.Material {
		dx, dy := p.X%70-35, p.Y%60-30
		switch hollow := dx*dx+dy*dy < 500+p.X/2; {
		case p.Y < 50 || hollow && dy < 15:
			return terrain.Air
		case hollow:
			return []terrain.Material{scenes.Sand, scenes.Water}[p.X/70%2]
		case p.X%170 < 20:
			return scenes.Wood
		}
		return terrain.Ground
	})
	sc, matter := newScene(t), map[terrain.Material]crater.Matter{terrain.Ground: {Strength: 130, Density: 1.3}, scenes.Wood: {Strength: 210, Density: 0.7}}
	s := crater.NewSpace(m, &crater.Options{Gravity: collide.Vec{X: 0.003, Y: 0.15}, Matter: matter})
	car := scenes.AddCar(s, collide.Vec{X: 60, Y: 39})
	car.Drive(s, 1.3)
	sc.check(s.Walk(scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(400, 30, 408, 44), StepUp: 4})), -0.7))
	cracks := 0
	for step := range 150 {
		if at := image.Pt(sc.below(500), 60+sc.below(180)); step%15 == 0 {
			scenes.Must(s.Carve(terrain.Carve{Shape: bitmap.Capsule(at, at.Add(image.Pt(sc.below(160), sc.below(40))), 4)}))
		}
		s.Step()
		if cracks += len(s.LastStep().Cracks); step == 75 {
			var file bytes.Buffer
			sc.check(s.Save(&file, nil))
			s = scenes.Must(crater.Load(&file, nil))
		}
	}
	if hash := s.Hash(); hash != goldenCollapse || cracks < 3 {
		t.Errorf("the hash is %#x, after %d cracks", hash, cracks)
	}
}
