package terrain_test

import (
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/testlevel"
	"github.com/crater2d/crater/terrain"
)

func BenchmarkQueries(b *testing.B) {
	picture, _ := testlevel.Hills(1, 2048, 1024)
	m := must(terrain.FromImage(picture, &terrain.Options{NoPicture: true}))(b)
	random := rand.New(rand.NewPCG(1, 1))
	type shot struct {
		from, delta collide.Vec
		hit         terrain.Hit
	}
	var shots []shot // each hits half way
	for len(shots) < 1024 {
		from, delta := vec(random.Float64()*2048, random.Float64()*1024), direction(random.Float64()*360).Scale(1000)
		if hit, ok := m.SweepCircle(collide.Circle{Center: from, Radius: 4}, delta, everything); ok && hit.Fraction > 0.01 {
			shots = append(shots, shot{from.Add(delta.Scale(hit.Fraction - 0.004)), delta.Scale(0.008), hit})
		}
	}
	g := collide.NewGroup(xywh(-3, -1, 6, 2), xywh(-1, -3, 2, 6)).Rotate(collide.NewRotation(1))
	for _, c := range []struct {
		name  string
		query func(*shot)
	}{
		{"RayInTheSky", func(s *shot) { m.Raycast(vec(s.from.X/2, 0.5), vec(990, s.from.Y/8), everything) }},
		{"Ray", func(s *shot) { m.Raycast(s.from, s.delta.Scale(2), everything) }},
		{"Box", func(s *shot) { m.SweepBox(collide.BoxFromCenter(s.from, vec(3, 3)), s.delta, everything) }},
		{"CircleInTheSky", func(s *shot) {
			m.SweepCircle(collide.Circle{Center: vec(s.from.X, 30), Radius: 4}, s.delta, everything)
		}},
		{"Circle", func(s *shot) { m.SweepCircle(collide.Circle{Center: s.from, Radius: 4}, s.delta, everything) }},
		{"TurnedGroup", func(s *shot) { m.SweepGroup(g.Translate(s.from), s.delta, everything) }},
		{"SmoothNormal", func(s *shot) { m.SmoothNormal(s.hit, everything) }},
		{"FreeCircle", func(s *shot) { m.FreeCircle(collide.Circle{Center: s.hit.Point, Radius: 4}, 20, everything) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				c.query(&shots[i&1023])
			}
		})
	}
}
