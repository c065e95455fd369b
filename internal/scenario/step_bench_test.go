package scenario

import (
	"image"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// These are for profiling. The figures that are quoted come from bench/.

func BenchmarkPile(b *testing.B) {
	m, rocks := scenes.Pile(300, 0)
	s := scenes.Fill(m, rocks, &crater.Options{Gravity: scenes.Gravity, NoSleep: true})
	start := s.Snapshot()
	for b.Loop() {
		if err := s.Restore(start); err != nil {
			b.Fatal(err)
		}
		run(s, 300)
	}
}

func BenchmarkPyramid(b *testing.B) {
	s, _ := scenes.Pyramid(20, &crater.Options{Gravity: scenes.Gravity, NoSleep: true})
	for b.Loop() {
		s.Step()
	}
}

func BenchmarkRig(b *testing.B) {
	for name, rig := range map[string]*scenes.Rig{"chain": scenes.Chain(20, 0), "load": scenes.Chain(20, 36), "net": scenes.Net(), "ragdolls": scenes.Ragdolls(30)} {
		b.Run(name, func(b *testing.B) {
			s := rig.Build(&crater.Options{Gravity: scenes.Gravity, NoSleep: true})
			start := s.Snapshot()
			for b.Loop() {
				if err := s.Restore(start); err != nil {
					b.Fatal(err)
				}
				run(s, 300)
			}
		})
	}
}

func BenchmarkSmallBlastOnALargeBody(b *testing.B) {
	s := crater.NewSpace(scenes.Map(1000, 600, func(_, y int) bool { return y >= 590 }), nil)
	scenes.Must(s.Add(crater.Body{Piece: scenes.Block(800, 400), Position: vec(500, 300)}))
	start := s.Snapshot()
	for i := 0; b.Loop(); i++ {
		if i%50 == 0 {
			if err := s.Restore(start); err != nil {
				b.Fatal(err)
			}
		}
		if report := scenes.Must(s.Blast(terrain.Blast{Center: image.Pt(120+i%50*15, 100), Radius: 4, Area: true}, 0)); report.Removed == 0 {
			b.Fatal("the blast missed")
		}
	}
}
