package terrain_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/terrain"
	"pgregory.net/rapid"
)

func (w *model) anchored(piece reference.Set, a terrain.Anchors) bool {
	for p := range piece {
		if !a.NoRock && w.materials[w.at(p)].Indestructible || !a.NoBottom && p.Y == w.bounds.Max.Y-1 ||
			a.Top && p.Y == 0 || a.Left && p.X == 0 || a.Right && p.X == w.bounds.Max.X-1 || slices.Contains(a.Points, p) {
			return true
		}
	}
	return false
}

// islands labels the whole model as it is before removed goes, and again after.
func (w *model) islands(removed reference.Set, a terrain.Anchors) []reference.Set {
	falling := reference.Set{}
	for _, before := range reference.Where(w.bounds, w.solid).Pieces(w.diagonal) {
		rest := reference.Where(before.Bounds(), func(p image.Point) bool { return before[p] && !removed[p] })
		lost, parts := len(before)-len(rest), rest.Pieces(w.diagonal)
		if lost == 0 || len(parts) == 0 {
			continue
		}
		if !w.anchored(before, a) {
			largest := 0
			for i := range parts {
				if len(parts[i]) > len(parts[largest]) {
					largest = i
				}
			}
			if len(parts[largest]) >= lost || !parts[largest].Bounds().In(removed.Bounds()) {
				parts = slices.Delete(parts, largest, largest+1)
			}
		}
		for _, part := range parts {
			if !w.anchored(part, a) {
				for p := range part {
					falling[p] = true
				}
			}
		}
	}
	return falling.Pieces(w.diagonal)
}

func (w *model) randomAnchors(random *rand.Rand) terrain.Anchors {
	seldom := func() bool { return random.IntN(4) == 0 }
	return terrain.Anchors{
		NoRock: seldom(), NoBottom: seldom(), Top: seldom(), Left: seldom(), Right: seldom(),
		Points: []image.Point{w.randomPoint(random), w.randomPoint(random)}[:random.IntN(3)],
	}
}

func TestIslandsMatchTheTwin(t *testing.T) {
	found := 0
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		w := randomModel(random)
		m := w.build(t)
		for range 3 {
			v := terrain.Carve{Shape: w.randomShape(random), KeepCrumbs: true, Power: random.IntN(2)}
			anchors, removed := w.randomAnchors(random), w.carve(t, v).removed
			want := w.islands(removed, anchors)
			w.remove(t, must(m.Carve(v))(t), removed)
			got := m.Islands(anchors)
			if len(got) != len(want) {
				t.Fatalf("%d islands, want %d", len(got), len(want))
			}
			for i, island := range got {
				w.checkPiece(t, island, want[i])
				w.remove(t, must(m.Detach(island))(t), want[i])
			}
			found += len(got)
		}
		w.check(t, m)
	})
	if found < seeded.Cases() {
		t.Errorf("only %d islands came up", found)
	}
}

func TestWhatFalls(t *testing.T) {
	for name, c := range map[string]struct {
		art     string
		at      image.Point
		anchors terrain.Anchors
		want    []int
	}{
		"the top of a pillar":         {art: "### .#. .#. ###", at: image.Pt(1, 2), want: []int{4}},
		"not what hangs from rock":    {art: "R## .#. .#. ###", at: image.Pt(1, 2)},
		"unless rock is no anchor":    {art: "R## .#. .#. ###", at: image.Pt(1, 2), anchors: terrain.Anchors{NoRock: true}, want: []int{4}},
		"not what a point holds":      {art: "### .#. .#. ###", at: image.Pt(1, 2), anchors: terrain.Anchors{Points: []image.Point{{2, 0}}}},
		"a pillar that lost its foot": {art: "### .#. .#.", at: image.Pt(1, 2), want: []int{4}},
		"not a chipped platform":      {art: "##### ..... #####", at: image.Pt(0, 0)},
		"a platform's smaller end":    {art: "###### ...... ######", at: image.Pt(2, 0), want: []int{2}},
	} {
		m := parseModel(c.art).build(t)
		must(m.Blast(terrain.Blast{Center: c.at}))(t)
		var areas []int
		for _, island := range m.Islands(c.anchors) {
			areas = append(areas, island.Area)
		}
		if !slices.Equal(areas, c.want) {
			t.Errorf("%s: islands of %v pixels, want %v", name, areas, c.want)
		}
	}
}

func TestAFreedHardSpeckIsAnIsland(t *testing.T) {
	for _, art := range []string{"##### ##4## ##### #####", "##### ##4## ##### ....."} {
		m := parseModel(art).build(t)
		must(m.Blast(terrain.Blast{Center: image.Pt(2, 1), Radius: 3, Area: true, Power: 1}))(t)
		if islands := m.Islands(terrain.Anchors{}); len(islands) != 1 || islands[0].Material(2, 1) != 4 {
			t.Errorf("%s: islands %v", art, islands)
		}
	}
}

func TestDetachingRockFreesWhatItHeld(t *testing.T) {
	m := parseModel("RR### .....").build(t)
	must(m.Detach(m.CopyPiece(m.Mask(m.Bounds(), terrain.Only(terrain.Rock)))))(t)
	if islands := m.Islands(terrain.Anchors{}); len(islands) != 1 || islands[0].Area != 3 {
		t.Errorf("islands %v", islands)
	}
	if islands := m.Islands(terrain.Anchors{NoRock: true}); len(islands) != 0 {
		t.Errorf("a floating platform fell: %v", islands)
	}
}

func TestAnIslandMovesWithNoPixelLost(t *testing.T) {
	m := must(terrain.FromImage(gradient(200, 100), &terrain.Options{MaterialAt: func(x, y int) terrain.Material {
		return terrain.Material(max(0, min(1, 30-x)) * (1 + y/5%2*2))
	}, Materials: allMaterials()}))(t)
	before, picture := m.Hash(), m.Image(m.Bounds())
	cut := must(m.Carve(terrain.Carve{Shape: bitmap.Rect(image.Rect(0, 70, 30, 72)), Debris: true}))(t)
	island := m.Islands(terrain.Anchors{})[0]
	must(m.Detach(island))(t)
	_, err := m.Detach(island)
	checkError(t, err, "(0,0) is no longer in the map")

	offset := image.Pt(101, 13)
	if got := must(m.Stamp(terrain.Stamp{Piece: island, Offset: offset}))(t).Added; got != 30*70 || island.Area != got {
		t.Fatalf("stamped %d of %d pixels", got, island.Area)
	}
	moved := m.Image(m.Bounds())
	for p := range island.Mask.Points() {
		if q := p.Add(offset); moved.At(q.X, q.Y) != picture.At(p.X, p.Y) {
			t.Fatalf("pixel %v changed colour", p)
		}
	}
	must(m.Carve(terrain.Carve{Shape: bitmap.Stencil(island.Mask, offset), KeepCrumbs: true}))(t)
	must(m.Stamp(terrain.Stamp{Piece: island}))(t)
	must(m.Stamp(terrain.Stamp{Piece: cut.Debris}))(t)
	if m.Hash() != before {
		t.Error("putting everything back gave another map")
	}
}

func TestFindingNoIslandsDoesNotAllocate(t *testing.T) {
	m := must(terrain.New(500, 500, nil))(t)
	must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 100, 500, 500))}))(t)
	must(m.Blast(terrain.Blast{Center: image.Pt(128, 100), Radius: 30}))(t)
	if n := testing.AllocsPerRun(5, func() { m.Islands(terrain.Anchors{}) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
