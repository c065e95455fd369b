package terrain_test

import (
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/terrain"
)

// These benchmarks are for profiling. The comparisons with peers are in bench/.

func realLevel(b *testing.B, name string, o *terrain.Options) *terrain.Map {
	f := must(os.Open(realdata.Path(b, "levels", name)))(b)
	b.Cleanup(func() { _ = f.Close() })
	return must(terrain.FromImage(must(png.Decode(f))(b), o))(b)
}

// freshSurface returns surface pixels whose blasts do not meet.
func freshSurface(m *terrain.Map, outer int) (points []image.Point) {
	random, trial := rand.New(rand.NewPCG(1, 1)), m.Snapshot().Map()
	for range 400000 {
		p := image.Pt(random.IntN(m.Bounds().Dx()), random.IntN(m.Bounds().Dy()))
		if trial.Solid(p.X, p.Y) && !m.Solid(p.X, p.Y-1) {
			points = append(points, p)
			_, _ = trial.Blast(terrain.Blast{Center: p, Radius: 2 * outer, Area: true})
		}
	}
	return points
}

func BenchmarkBlast(b *testing.B) {
	level := realLevel(b, "warmux-catacombes.png", nil)
	ground := level.Mask(level.Bounds(), terrain.Filter{})
	for _, radius := range []int{10, 30, 100} {
		centers := freshSurface(level, radius+20)
		b.Run(fmt.Sprint(radius), func(b *testing.B) {
			var m *terrain.Map
			removed := 0
			for i := 0; b.Loop(); i++ {
				if i%len(centers) == 0 {
					b.StopTimer()
					m = must(terrain.FromMasks(ground, nil, &terrain.Options{NoPicture: true}))(b)
					must(m.Blast(terrain.Blast{Center: image.Pt(-radius-1, radius), Radius: radius, Outer: 3*radius + 60}))(b)
					b.StartTimer()
				}
				change, _ := m.Blast(terrain.Blast{Center: centers[i%len(centers)], Radius: radius})
				removed += change.Removed
			}
			b.ReportMetric(float64(removed)/float64(b.N), "pixels/op")
		})
	}
}

func BenchmarkPieces(b *testing.B) {
	m := realLevel(b, "hedgewars-blizzard-map.png", nil)
	for b.Loop() {
		m.Pieces(terrain.Filter{})
	}
}

func BenchmarkDrawCrater(b *testing.B) {
	m := realLevel(b, "hedgewars-blizzard-map.png", &terrain.Options{Style: terrain.Style{ScorchWidth: 5}})
	before := m.Revision()
	must(m.Blast(terrain.Blast{Center: freshSurface(m, 50)[0], Radius: 30}))(b)
	dst := image.NewRGBA(m.AppendChanges(nil, before)[0])
	for b.Loop() {
		m.Draw(dst)
	}
}

func BenchmarkMoveAHugePiece(b *testing.B) {
	m := realLevel(b, "warmux-leafs.png", nil)
	start, half := m.Snapshot(), m.Mask(image.Rect(0, 0, 2226, 900), terrain.Filter{})
	piece := m.CopyPiece(half)
	b.Run("lift", func(b *testing.B) {
		for b.Loop() {
			must(m.Detach(m.CopyPiece(half)))(b)
			_ = m.Restore(start)
		}
	})
	b.Run("stamp", func(b *testing.B) {
		for b.Loop() {
			b.ReportMetric(float64(must(m.Stamp(terrain.Stamp{Piece: piece, Offset: image.Pt(0, 9), Replace: true}))(b).Added), "pixels")
			_ = m.Restore(start)
		}
	})
}
