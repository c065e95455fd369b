package terrain_test

import (
	"encoding/json"
	"image"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/terrain"
)

// trimCases counts the ways in which trims have ended, to show that the tests reach each.
type trimCases struct{ trimmed, loose, spared int }

// trim follows "Trimming thin ground" in docs/blast.md to the letter, over the whole map, and adds to c.
func (w *model) trim(c *cut, outer func(image.Point) bool, margin, power, thickness int, cases *trimCases) {
	beside := func(set reference.Set) reference.Set {
		near := reference.Set{}
		for p := range set {
			for _, d := range reference.Neighbours(w.diagonal) {
				near[p.Add(d)] = true
			}
		}
		return near
	}
	covered := func(p image.Point) bool {
	squares:
		for offset := range reference.Points(image.Rect(0, 0, thickness, thickness)) {
			for q := range reference.Points(image.Rect(0, 0, thickness, thickness).Add(p.Sub(offset))) {
				if !w.solid(q) || c.removed[q] {
					continue squares
				}
			}
			return true
		}
		return false
	}
	ground := func(p image.Point) bool { return w.destroys(power, p) && !c.removed[p] }
	trimmed := reference.Flood(beside(c.removed), w.diagonal, func(p image.Point) bool { return ground(p) && outer(p) && !covered(p) })
	cases.trimmed += len(trimmed)

	crumbs := reference.Set{}
	for _, piece := range reference.Flood(beside(trimmed), w.diagonal, func(p image.Point) bool { return ground(p) && !trimmed[p] }).Pieces(w.diagonal) {
		if !slices.ContainsFunc(slices.Collect(maps.Keys(piece)), func(p image.Point) bool { return !outer(p) }) {
			maps.Copy(trimmed, piece)
			cases.loose++
		} else if !spansMoreThan(piece, float64(margin-1)) {
			maps.Copy(crumbs, piece)
			cases.spared++
		}
	}
	spared := reference.Flood(beside(crumbs), w.diagonal, func(p image.Point) bool { return trimmed[p] })
	for p := range trimmed {
		if !spared[p] {
			c.removed[p] = true
			delete(c.kept, p)
		}
	}
}

func TestThicknessMatchesTheReference(t *testing.T) {
	var cases trimCases
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		w := randomModel(random)
		m := w.build(t)
		for range 2 {
			b := w.randomBlast(random)
			b.Thickness = 2 + random.IntN(1+random.IntN(7))
			want := w.blast(b)
			w.trim(&want, within(b.Center, outerRadius(b)), outerRadius(b)-b.Radius, b.Power, b.Thickness, &cases)
			stages := must(m.Stages(b))(t)
			checkMask(t, "connected", stages.Connected, want.connected)
			checkMask(t, "kept", stages.Kept, want.kept)
			w.applyCut(t, must(m.Blast(b))(t), want, b.Debris)
		}

		corner := w.randomPoint(random)
		r := image.Rect(0, 0, 1+random.IntN(90), 1+random.IntN(9)).Add(corner)
		v := terrain.Carve{Shape: bitmap.Rect(r), Margin: 1 + random.IntN(20), Power: random.IntN(3), Thickness: 2 + random.IntN(3)}
		outer := func(p image.Point) bool {
			return within(image.Pt(max(r.Min.X, min(p.X, r.Max.X-1)), max(r.Min.Y, min(p.Y, r.Max.Y-1))), v.Margin)(p)
		}
		want := w.cut(w.bounds, func(p image.Point) bool { return p.In(r) }, outer, v.Power, nil)
		w.trim(&want, outer, v.Margin, v.Power, v.Thickness, &cases)
		w.applyCut(t, must(m.Carve(v))(t), want, false)
		w.check(t, m)
	})
	if least := seeded.Cases() / 30; min(cases.trimmed, cases.loose, cases.spared) < least {
		t.Errorf("too few of some case: %+v", cases)
	}
}

func TestWorkedTrims(t *testing.T) {
	// Each blast is at the first pixel of the second row, with radius 1 and outer radius 6.
	for _, c := range []struct {
		name          string
		thickness     int
		before, after string
	}{
		{"1 trims nothing", 1, "......... ######### .........", "......... ..####### ........."},
		{"a hair goes up to thick ground", 2, "....##### ######### .........", "....##### ....##### ........."},
		{"a larger thickness takes more", 3, "..############ ############## .....#########", ".....######### .....######### .....#########"},
		{"a long hair goes as far as outer", 2, ".............. ############## ..............", ".............. .......####### .............."},
		{"it stays if a crumb would be left", 2, "......... ######### .........", "......... ..####### ........."},
		{"a lump that it held goes too", 2, ".............. ############## ...#.......... ...##......... ...##.........",
			".............. .......####### .............. .............. .............."},
		{"ground on rock is not thin", 2, "......... ######### RRRRRRRRR", "......... ..####### RRRRRRRRR"},
		{"a hair away from the cut stays", 2, "......... ##.###### .........", "......... ...###### ........."},
		{"nothing is as thick as 2^24", 1 << 24, "############## ############## ##############", "......######## .......####### ......########"},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := parseModel(c.before).build(t)
			must(m.Blast(terrain.Blast{Center: image.Pt(0, 1), Radius: 1, Outer: 6, Thickness: c.thickness}))(t)
			parseModel(c.after).check(t, m)
		})
	}
}

func TestThicknessOnCarves(t *testing.T) {
	w := parseModel("##############################")
	m, v := w.build(t), terrain.Carve{Shape: bitmap.Rect(image.Rect(0, 0, 2, 1)), Margin: 5, KeepCrumbs: true, Thickness: -1}
	_, err := m.Carve(v)
	checkError(t, err, "thickness -1")
	v.Thickness = 2
	if got := must(m.Carve(v))(t).Removed; got != 2 {
		t.Errorf("with KeepCrumbs, %d pixels went", got)
	}
}

func TestThicknessIsInJSONOnlyWhenSet(t *testing.T) {
	for _, thickness := range []int{0, 3} {
		for _, e := range []terrain.Edit{{Blast: &terrain.Blast{Thickness: thickness}}, {Carve: &terrain.Carve{Thickness: thickness}}} {
			if text := string(must(json.Marshal(e))(t)); strings.Contains(text, `"Thickness":`) != (thickness > 0) {
				t.Errorf("got %s", text)
			}
		}
	}
}

func TestTrimmingLargeGroundDoesNotAllocate(t *testing.T) {
	w := newModel(1000, 128)
	for p := range reference.Points(w.bounds) {
		if p.Y%64 != 0 {
			w.set(p, terrain.Ground)
		}
	}
	m, x := w.build(t), 60
	if b := (terrain.Blast{Center: image.Pt(x, 45), Radius: 30, Thickness: 3}); must(m.Stages(b))(t).Crumbs.Count() == 0 {
		t.Fatal("the blast trims nothing")
	}
	n := testing.AllocsPerRun(10, func() {
		x += 70
		b := terrain.Blast{Center: image.Pt(x, 45), Radius: 30, Thickness: 3}
		if change, _ := m.Blast(b); change.Bounds.Empty() {
			t.Fatal("removed nothing")
		}
	})
	if n != 0 {
		t.Errorf("%v allocations", n)
	}
}
