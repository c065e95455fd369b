package immerse

import (
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/cover"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/testkit/seeded"
)

const (
	sand, water   store.Material = 3, 4
	width, height                = 100, 150
)

func drawRect(t *rapid.T, side int) image.Rectangle {
	at := image.Pt(rapid.IntRange(0, width-1).Draw(t, "x"), rapid.IntRange(0, height-1).Draw(t, "y"))
	return image.Rect(0, 0, rapid.IntRange(1, side).Draw(t, "w"), rapid.IntRange(1, side).Draw(t, "h")).Add(at).Intersect(image.Rect(0, 0, width, height))
}

func (m *Medium) paint(r image.Rectangle, material store.Material) {
	for place, part := range store.TilesOver(r) {
		rows := slices.Repeat([]uint64{grid.Span(part.Min.X%64, part.Min.X%64+part.Dx())}, part.Dy())
		if m.store.Write(place, part.Min.Y%64, rows, max(material, store.Ground), nil); material == store.Air {
			m.store.Erase(place, part.Min.Y%64, rows, nil)
		}
	}
}

// drawMedium returns a bed of sand with a few holes, walls and pools in it, and a body.
func drawMedium(t *rapid.T) (m *Medium, asleep bool) {
	rules, err := store.NewRules(width, height, true, map[store.Material]store.Substance{sand: {Phase: store.Powder}, water: {Phase: store.Liquid}})
	if err != nil {
		t.Fatal(err)
	}
	rules = rules.WithOpenEdges(store.Edges{Bottom: rapid.IntRange(0, 3).Draw(t, "open") == 3})
	m = New(edit.New(rules), cover.New(rules), rules.Solid)
	m.paint(image.Rect(0, 10, width, height), sand)
	for range 4 {
		m.paint(drawRect(t, 25), rapid.SampledFrom([]store.Material{store.Air, store.Ground, water}).Draw(t, "material"))
	}
	body := grid.New(drawRect(t, 25))
	for y := body.Rect().Min.Y; y < body.Rect().Max.Y; y++ {
		body.SetRun(y, body.Rect().Min.X, body.Rect().Max.X)
	}
	asleep = rapid.Bool().Draw(t, "asleep")
	m.cover.Place(0, body, geom.Pose{Axis: collide.Vec{X: 1}}, asleep)
	m.cover.Flush(func(image.Rectangle) {})
	return m, asleep
}

// slowFirm is the reference implementation of AddFirm, for the whole map.
func slowFirm(m *Medium, asleep bool) (firm [height][width]bool) {
	var cells [height + 1][width]store.Material
	for i := range width * height {
		if cells[i/width][i%width] = m.store.At(i%width, i/width); m.cover.Covers(i%width, i/width) {
			cells[i/width][i%width] = store.Ground
		}
	}
	wall := func(x, y int) bool { return cells[y][x] == store.Ground }
	grain := func(x, y int) bool { return cells[y][x] == sand }
	var toHole [height][width]int // in falls and slides
	for y := height - 1; y >= 0; y-- {
		for x := range width {
			if wall(x, y) || grain(x, y) {
				toHole[y][x] = 1000
			}
			if !grain(x, y) {
				continue
			}
			for to := max(x-1, 0); to <= min(x+1, width-1) && y+1 < height; to++ {
				if !wall(to, y) {
					toHole[y][x] = min(toHole[y][x], toHole[y+1][to]+1)
				}
			}
			foot := y
			for grain(x, foot) {
				foot++
			}
			held := wall(x, foot) || foot == height && !m.store.Open.Bottom
			firm[y][x] = held && toHole[y][x] > slideDepth && (!m.cover.Covers(x, foot) || asleep && foot-y > cushion)
		}
	}
	return firm
}

func TestFirmPowderIsAsTheReferenceHasItAndChangesOnlyWhereItIsSaidTo(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		m, asleep := drawMedium(t)
		before, corner := slowFirm(m, asleep), drawRect(t, 1).Min.Sub(image.Pt(32, 32))
		var window store.Plane
		m.AddFirm(window[:], corner)
		for i := range 64 * 64 {
			p := corner.Add(image.Pt(i%64, i/64))
			if got := window[i/64]>>(i%64)&1 != 0; got != (p.In(m.store.Bounds()) && before[p.Y][p.X]) {
				t.Fatalf("%v is firm: %v", p, got)
			}
		}
		edited := drawRect(t, 8)
		m.paint(edited, rapid.SampledFrom([]store.Material{store.Air, store.Ground, sand}).Draw(t, "edit"))
		reach, after := m.Unsettled(edited).Union(edited), slowFirm(m, asleep)
		for i := range width * height {
			if p := image.Pt(i%width, i/width); before[p.Y][p.X] != after[p.Y][p.X] && !p.In(reach) {
				t.Fatalf("an edit of %v changed %v, outside %v", edited, p, reach)
			}
		}
	})
}

func TestDisplacementIsTheAreaUnderTheWaterline(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		pixels := grid.New(image.Rect(0, 0, 30, 10))
		for y := range 10 {
			pixels.SetRun(y, y, 30-y%3)
		}
		angle, waterline := float64(rapid.IntRange(-40, 40).Draw(t, "angle"))*math.Pi/40, rapid.Float64Range(-20, 20).Draw(t, "waterline")
		center, pose := collide.Vec{X: 16, Y: 4}, geom.Pose{Axis: collide.Vec{X: math.Cos(angle), Y: math.Sin(angle)}}
		var hull Hull
		slope := rapid.Float64Range(-0.5, 0.5).Draw(t, "slope")
		hull.Fit(pixels, center)
		area, moment := hull.Displacement(&pose, Waterline{waterline, slope}, 1, nil)
		const samples = 20
		for p := range pixels.Points() {
			for i := range samples {
				at := pose.Apply(collide.Vec{X: float64(p.X) + (float64(i)+0.5)/samples, Y: float64(p.Y) + 0.5}.Sub(center))
				wet := min(max(at.Y-waterline-slope*at.X+0.5, 0), 1) / samples
				area, moment = area-wet, moment.Sub(at.Scale(wet))
			}
		}
		if math.Abs(area) > 0.01 || moment.Len() > 0.1 {
			t.Fatalf("the area is off by %v, and the moment by %v", area, moment)
		}
	})
}
