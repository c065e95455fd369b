package cut_test

import (
	"image"
	"maps"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/cut"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/testkit/bytemap"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"pgregory.net/rapid"
)

// Package terrain checks the Cutter against the reference implementation, with every option.
func TestALongCutterRemovesWhatACutterDoes(t *testing.T) {
	var long cut.LongCutter
	crumbs := 0
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		m := bytemap.Random(random)
		s := m.Store()
		point := func() image.Point { return image.Pt(random.IntN(m.Width+60)-30, random.IntN(m.Height+200)-100) }
		for range 8 {
			a, b := point(), point()
			v := cut.Carve{Shape: bitmap.Capsule(a, b, random.IntN(5)), Margin: random.IntN(1 + random.IntN(70)), Power: random.IntN(2) * 4}
			if random.IntN(4) == 0 {
				v.Shape = bitmap.Polygon(a, b, point(), a.Add(image.Pt(3, 1)))
			}
			if v.Margin > 0 {
				v.Thickness = random.IntN(2) * random.IntN(6)
			}
			var plain cut.Cutter
			plain.Carve(&s.State, &v, v.Window(&s.State))
			long.Carve(&s.State, &v)
			got, want := bytemap.SetOf(long.CopyRemoved()), bytemap.SetOf(plain.Removed())
			if !maps.Equal(got, want) || long.HitRock() != plain.HitRock() {
				t.Fatalf("%+v removed %d pixels in %v, want %d in %v", v, len(got), got.Bounds(), len(want), want.Bounds())
			}
			crumbs += min(1, len(want)-plain.Removed().Overlap(plain.Inner(), image.Point{}, false))
			s.EraseGrid(plain.Removed(), want.Bounds(), nil, new(store.Plane))
		}
	})
	if crumbs < seeded.Cases() {
		t.Errorf("only %d carves took crumbs", crumbs)
	}
}

// A strip beside the cut, through five bands, is loose unless one far pixel holds it.
func TestALongScrapIsHeldFromAnyBand(t *testing.T) {
	for _, anchor := range []int{-1, 3, 150, 298} {
		m := bytemap.New(330, 300, true)
		for y := range 300 {
			m.Set(image.Pt(y, y), store.Ground)
			m.Set(image.Pt(y+1, y), store.Ground)
			for x := y + 2; x < y+12 && y == anchor; x++ {
				m.Set(image.Pt(x, y), store.Ground)
			}
		}
		var c cut.LongCutter
		c.Carve(&m.Store().State, &cut.Carve{Shape: bitmap.Capsule(image.Pt(0, 0), image.Pt(299, 299), 0), Margin: 5})
		if got, want := c.CopyRemoved().Count(), map[bool]int{false: 600, true: 300}[anchor >= 0]; got != want {
			t.Errorf("held in row %d: removed %d pixels, want %d", anchor, got, want)
		}
	}
}
