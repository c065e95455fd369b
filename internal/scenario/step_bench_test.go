package scenario

import (
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/testkit/scenes"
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
