package terrain_test

import (
	"errors"
	"image"
	"slices"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/terrain"
	"pgregory.net/rapid"
)

func areasOf(pieces []*terrain.Piece) (areas []int) {
	for _, p := range pieces {
		areas = append(areas, p.Area)
	}
	return areas
}

func TestIslandsSinceMatchesTheReference(t *testing.T) {
	found := 0
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		w := randomModel(random)
		m := w.build(t)
		before := m.Snapshot()
		for range 1 + random.IntN(4) {
			switch shape := w.randomShape(random); random.IntN(5) {
			case 0:
				must(m.Blast(w.randomBlast(random)))(t)
			case 1:
				must(m.Fill(terrain.Fill{Shape: shape}))(t)
			case 2: // takes rock too
				if piece := m.CopyPiece(m.Mask(shape.Bounds().Intersect(w.bounds), terrain.Filter{})); piece != nil {
					must(m.Detach(piece))(t)
				}
			default:
				must(m.Carve(terrain.Carve{Shape: shape, KeepCrumbs: true}))(t)
			}
		}
		// The map that one edit would have cut: as it is now, with what has gone put back.
		removed := reference.Where(w.bounds, func(p image.Point) bool { return w.solid(p) && !m.Solid(p.X, p.Y) })
		for p := range reference.Points(w.bounds) {
			if !removed[p] {
				w.set(p, m.Material(p.X, p.Y))
			}
		}
		anchors := w.randomAnchors(random)
		got, want := must(m.IslandsSince(before, anchors))(t), w.islands(removed, anchors)
		if len(got) != len(want) {
			t.Fatalf("%d islands, want %d", len(got), len(want))
		}
		for i := range got {
			w.checkPiece(t, got[i], want[i])
		}
		found += len(got)
	})
	if found == 0 {
		t.Error("no islands came up")
	}
}

const twoPillars = "###.## .#..#. .#..#. ######"

func TestALaterEditLosesNoIslandSince(t *testing.T) {
	m := parseModel(twoPillars).build(t)
	before := m.Snapshot()
	for _, center := range []image.Point{{1, 2}, {4, 2}, {-50, -50}} {
		must(m.Blast(terrain.Blast{Center: center}))(t)
	}
	if got := areasOf(must(m.IslandsSince(before, terrain.Anchors{}))(t)); !slices.Equal(got, []int{4, 3}) {
		t.Errorf("islands of %v pixels", got)
	}
	if got := must(m.IslandsSince(m.Snapshot(), terrain.Anchors{}))(t); len(got) != 0 {
		t.Errorf("%d islands since now", len(got))
	}
	if got := areasOf(must(m.Unanchored(terrain.Anchors{}))(t)); !slices.Equal(got, []int{4, 3}) {
		t.Errorf("unanchored pieces of %v pixels", got)
	}
	_, err := m.IslandsSince(nil, terrain.Anchors{})
	checkError(t, err, "nil")
	_, err = m.IslandsSince(parseModel("#").build(t).Snapshot(), terrain.Anchors{})
	checkError(t, err, "differ in size")
}

func TestThereAreNoIslandsAfterARestoreOrADelta(t *testing.T) {
	for name, c := range map[string]struct {
		then func(m *terrain.Map) error
		want int
	}{
		// Each leaves the island where it is, so a search from a stale cut would find it.
		"a restore": {func(m *terrain.Map) error { return m.Restore(m.Snapshot()) }, 0},
		"a delta": {func(m *terrain.Map) error {
			return m.ApplyDelta(must(terrain.Delta(m.Snapshot(), m.Snapshot(), nil))(t), nil)
		}, 0},
		"a new style": {func(m *terrain.Map) error { return m.SetStyle(terrain.Style{}) }, 1},
		"a listing": {func(m *terrain.Map) error {
			_, err := m.Unanchored(terrain.Anchors{})
			return err
		}, 1},
	} {
		m := parseModel(twoPillars).build(t)
		must(m.Blast(terrain.Blast{Center: image.Pt(1, 2)}))(t)
		if err := c.then(m); err != nil || len(m.Islands(terrain.Anchors{})) != c.want {
			t.Errorf("after %s: %d islands, want %d (%v)", name, len(m.Islands(terrain.Anchors{})), c.want, err)
		}
	}
}

func TestIslandsPastALimitAreLeftInTheMap(t *testing.T) {
	const side = 300 // the slits leave 150×149 specks above the bottom row
	m, slits := must(terrain.New(side, side, nil))(t), bitmap.New(image.Rect(0, 0, side, side-1))
	must(m.Fill(terrain.Fill{Shape: bitmap.Rect(m.Bounds())}))(t)
	for p := range reference.Points(slits.Bounds()) {
		slits.Set(p.X, p.Y, p.X%2 == 0 || p.Y%2 == 0)
	}
	before := m.Snapshot()
	must(m.Carve(terrain.Carve{Shape: bitmap.Stencil(slits, image.Point{}), KeepCrumbs: true}))(t)
	for _, c := range []struct {
		anchors      terrain.Anchors
		want, latest int
		cause        string
	}{
		{terrain.Anchors{}, 16384, 22350, "5966 of 22350 islands are left out, as the limit is 16384 (Anchors.MaxIslands)"},
		{terrain.Anchors{MaxPixels: 7}, 7, 7, "Anchors.MaxPixels"},
		{terrain.Anchors{MaxIslands: -1, MaxPixels: -1}, 22350, 22350, ""},
	} {
		since, err := m.IslandsSince(before, c.anchors)
		if latest := m.Islands(c.anchors); len(since) != c.want || len(latest) != c.latest || errors.Is(err, terrain.ErrTooLarge) != (c.cause != "") {
			t.Errorf("%+v: %d and %d islands, want %d and %d: %v", c.anchors, len(since), len(latest), c.want, c.latest, err)
		}
		if c.cause != "" {
			checkError(t, err, c.cause)
		}
	}
}
