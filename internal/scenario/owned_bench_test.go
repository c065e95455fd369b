package scenario

import (
	"fmt"
	"image"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
)

// A plain value is stepped by the game, so it cannot sleep.
func BenchmarkPlainWalkerAtRest(b *testing.B) {
	for _, ground := range []string{"map", "body"} {
		b.Run(ground, func(b *testing.B) {
			y, k := newYard(b, nil, falling()), hero(0, 0)
			k.Body, k.Mass = image.Rect(142, 140, 158, 172), 512
			if ground == "body" {
				y.block(24, 24, crater.Body{Position: vec(150, 188)})
			}
			world := y.World()
			if ground == "map" {
				world = move.World{Map: y.Map(), Gravity: scenes.Gravity}
			}
			for range 100 {
				y.Step()
				k.Step(&world, 0)
			}
			for b.Loop() {
				k.Step(&world, 0)
			}
		})
	}
}

// newCrowd returns walkers that have come to rest, each on a crate or on the floor, 30 pixels apart.
func newCrowd(b *testing.B, walkers int, crates bool) (*yard, []crater.WalkerID) {
	const perFloor = 100
	y := newYard(b, scenes.Map(30*perFloor+200, 50*(walkers/perFloor+1), func(_, y int) bool { return y%50 >= 45 }), falling())
	var ids []crater.WalkerID
	for i := range walkers {
		x, floor := 100+30*(i%perFloor), 45+50*(i/perFloor)
		if crates {
			y.block(16, 16, crater.Body{Position: vec(float64(x+4), float64(floor-8))})
		}
		ids = append(ids, y.enter(hero(x, floor-17), 0))
	}
	if run(y.Space, 100); !y.isAtRest() {
		b.Fatal("the crowd is not at rest")
	}
	return y, ids
}

func BenchmarkOwnedWalkersAtRest(b *testing.B) {
	for _, ground := range []string{"map", "body"} {
		y, _ := newCrowd(b, 1000, ground == "body")
		for _, c := range []struct {
			name string
			call func()
		}{{"step", y.Step}, {"hash", func() { y.Hash() }}, {"snapshot", func() { y.Snapshot() }}} {
			b.Run(ground+"/"+c.name, func(b *testing.B) {
				for b.Loop() {
					c.call()
				}
			})
		}
	}
}

func BenchmarkOwnedWalkersWalking(b *testing.B) {
	for _, walkers := range []int{100, 1000} {
		b.Run(fmt.Sprint(walkers), func(b *testing.B) {
			y, ids := newCrowd(b, walkers, false)
			b.ReportAllocs()
			for step := 0; b.Loop(); step++ {
				if step%80 == 0 {
					for _, id := range ids {
						y.must(y.Walk(id, float64(1-2*(step/80%2))))
					}
				}
				y.Step()
			}
		})
	}
}
