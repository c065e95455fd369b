package determinism

import (
	"bytes"
	"image"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// goldenDebris has floats in it. A release may change it, for all platforms alike.
const goldenDebris = 0x9c94ca2f3ddaa565

func TestBodiesInSandAndWaterHaveOneHashOnEveryPlatform(t *testing.T) {
	o := scenes.ShoreOptions()
	o.Debris = crater.Debris{Share: 0.4, Splash: 0.5, Loosen: 3, Powder: map[terrain.Material]terrain.Material{terrain.Ground: scenes.Sand}}
	s := crater.NewSpace(scenes.Shore(260, 160, terrain.Edges{Left: true}, func(p image.Point) terrain.Material {
		if p.Y < 70 || p.Y >= 130 {
			return terrain.Material(p.Y / 130)
		}
		return []terrain.Material{scenes.Sand, terrain.Ground, scenes.Water, scenes.Water}[p.X/65]
	}), o)
	flown, flowed := 0, 0
	for step := range 240 {
		if step%10 == 0 && step < 120 {
			piece := []*terrain.Piece{scenes.Disc(14), scenes.Block(40, 6), scenes.Block(9, 9)}[step/10%3]
			piece.Materials = []terrain.Material{scenes.Wood + terrain.Material(step/10%4%3)}
			scenes.Must(s.Add(crater.Body{
				Piece: piece, Position: collide.Vec{X: float64(20 + step*37%220), Y: 20}, Velocity: collide.Vec{X: 0.3, Y: 3}, Spin: 0.07,
			}))
		}
		if step%25 == 24 && step < 160 {
			scenes.Must(s.Blast(terrain.Blast{Center: image.Pt(30+step*53%200, 75), Radius: 14, Area: true}, 4))
		}
		s.Step()
		flown, flowed = flown+s.ParticleCount(), flowed+s.Flowing()
		if step == 110 {
			var file bytes.Buffer
			if err := s.Save(&file, nil); err != nil {
				t.Fatal(err)
			}
			s = scenes.Must(crater.Load(&file, nil))
		}
	}
	if hash := s.Hash(); hash != goldenDebris || flown < 10_000 || flowed < 10_000 {
		t.Errorf("the hash is %#x, after %d steps of particles and %d of loose pixels", hash, flown, flowed)
	}
}
