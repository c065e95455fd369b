package heatmap

import (
	"image"
	"image/color"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

func TestPatchesShowEachPixelsStress(t *testing.T) {
	m := scenes.Shore(300, 150, terrain.Edges{}, func(p image.Point) terrain.Material {
		if p.X > 40+p.Y%7 && (p.Y < 20+p.X/9 || p.Y > 60 || p.X > 280) {
			return terrain.Air
		}
		return []terrain.Material{terrain.Ground, scenes.Wood, scenes.Iron}[(p.X+p.Y)/50%3]
	})
	s := crater.NewSpace(m, &crater.Options{Gravity: scenes.Gravity, Matter: map[terrain.Material]crater.Matter{terrain.Ground: {Strength: 900}, scenes.Wood: {Strength: 2000}}})
	area, painted := image.Rect(-9, 21, 203, 400), map[image.Point]color.NRGBA{}
	for r, c := range Patches(s, area) {
		for k := range r.Dx() * r.Dy() {
			p := r.Min.Add(image.Pt(k%r.Dx(), k/r.Dx()))
			if _, twice := painted[p]; twice {
				t.Fatalf("%v is in two patches", p)
			}
			painted[p] = c
		}
	}
	for k := range 300 * 150 {
		p, want := image.Pt(k%300, k/300), color.NRGBA{}
		if stress := s.Stress(p.X, p.Y); stress > 0 && p.In(area) {
			want = Color(stress)
		}
		if painted[p] != want || len(painted) < 1000 {
			t.Fatalf("of %d pixels, %v is %v and not %v", len(painted), p, painted[p], want)
		}
	}
	if Color(0) != ramp[0] || Color(0.5) != ramp[2] || Color(7) != ramp[4] {
		t.Error("the ramp does not run from 0 to 1")
	}
}
