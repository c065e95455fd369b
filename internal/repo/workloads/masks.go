package workloads

import (
	"image"
	"math/rand/v2"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/terrain"
)

// maskWorkloads test a disc of 64 × 64 pixels against another, and against a level near its surface.
func maskWorkloads() []Workload {
	disc := must(bitmap.FromShape(bitmap.Disc(image.Point{}, 31)))
	count := func(overlaps bool) int {
		if overlaps {
			return 1
		}
		return 0
	}
	onLevel := func(test func(m *terrain.Map, ground *bitmap.Mask, at image.Point) int) func(image.Image) Job {
		return func(level image.Image) Job {
			m := newMap(level)
			ground := m.Mask(m.Bounds(), terrain.Filter{})
			return scattered(surface(m, 500), func(at image.Point) int { return test(m, ground, at) })
		}
	}
	onDisc := func(test func(at image.Point) int) func(image.Image) Job {
		return func(image.Image) Job { return scattered(make([]image.Point, 500), test) }
	}
	return []Workload{
		{"mask overlaps a sprite", onDisc(func(at image.Point) int { return count(disc.Overlaps(disc, at)) })},
		{"mask area on a sprite", onDisc(func(at image.Point) int { return disc.OverlapArea(disc, at) })},
		{"mask overlaps a level's mask", onLevel(func(_ *terrain.Map, ground *bitmap.Mask, at image.Point) int { return count(ground.Overlaps(disc, at)) })},
		{"mask area on a level's mask", onLevel(func(_ *terrain.Map, ground *bitmap.Mask, at image.Point) int { return ground.OverlapArea(disc, at) })},
		{"mask overlaps a map", onLevel(func(m *terrain.Map, _ *bitmap.Mask, at image.Point) int {
			return count(m.OverlapsMask(disc, at, terrain.Filter{}))
		})},
		{"mask area on a map", onLevel(func(m *terrain.Map, _ *bitmap.Mask, at image.Point) int {
			return m.OverlapArea(disc, at, terrain.Filter{})
		})},
	}
}

// scattered makes a test within 62 pixels of each point.
func scattered(points []image.Point, test func(image.Point) int) Job {
	random := rand.New(rand.NewPCG(4, 4))
	for i, p := range points {
		points[i] = p.Add(image.Pt(random.IntN(125)-62, random.IntN(125)-62))
	}
	return Job{len(points), func() {}, func() (digest int) {
		for _, p := range points {
			digest += test(p)
		}
		return digest
	}}
}
