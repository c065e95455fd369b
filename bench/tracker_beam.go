package main

import (
	"image"
	"math"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/outline"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{36, "tracker-beam", "Updating an outline after a beam of radius 3 across solid ground", benchTrackerBeam})
}

func benchTrackerBeam(t *table) error {
	t.header("Beam", "Horizontal, of that length", "Slanting", "Ratio")
	for _, end := range []image.Point{{20480, 4096}, {4096, 4096}} {
		length := int(math.Round(math.Sqrt(float64(end.X*end.X + end.Y*end.Y))))
		m := solidMap(length, end.Y)
		fresh, tracker := m.Snapshot(), outline.NewTracker(m, terrain.Filter{}, retraceTolerance)
		var contenders []contender
		for _, beam := range []bitmap.Shape{bitmap.Capsule(image.Pt(0, 2000), image.Pt(length, 2000), 3), bitmap.Capsule(image.Point{}, end, 3)} {
			contenders = append(contenders, contender{
				prepare: func() {
					must(0, m.Restore(fresh))
					tracker.Update()
					must(m.Carve(terrain.Carve{Shape: beam}))
				},
				round: func() int {
					tracker.Update()
					return 1
				},
			})
		}
		ns := t.race(contenders...)
		t.row("To "+end.String(), duration(ns[0]), duration(ns[1]), times(ns[1], ns[0]))
	}
	return nil
}
