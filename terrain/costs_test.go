package terrain_test

import (
	"errors"
	"image"
	"runtime"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/terrain"
)

func filledMap(t *testing.T, width, height int, o *terrain.Options) *terrain.Map {
	m := must(terrain.New(width, height, o))(t)
	must(m.Fill(terrain.Fill{Shape: bitmap.Rect(m.Bounds())}))(t)
	return m
}

// hugeSide makes a map that is past the limit on an edit's area, also on 32-bit systems.
const hugeSide = 32768

func TestASlantingBeamCostsItsLength(t *testing.T) {
	m := filledMap(t, hugeSide, hugeSide, &terrain.Options{NoPicture: true})
	seen := m.Revision()
	var change terrain.Change
	used := allocated(func() {
		change = must(m.Carve(terrain.Carve{Shape: bitmap.Capsule(image.Pt(0, 0), image.Pt(hugeSide, hugeSide), 3)}))(t)
	})
	reported := 0
	for _, r := range m.AppendChanges(nil, seen) {
		reported += r.Dx() * r.Dy()
	}
	// Each row loses the 9 pixels within 3√2 of the diagonal, but for those off the corners.
	if change.Removed != 9*hugeSide-20 || used > 10e6 || reported > 600*hugeSide {
		t.Errorf("removed %d pixels with %d bytes, and reported %d", change.Removed, used, reported)
	}
}

func TestALongCarveReportsDebrisAndIslands(t *testing.T) {
	m := filledMap(t, 1500, 1000, nil)
	must(m.Carve(terrain.Carve{Shape: bitmap.Capsule(image.Pt(-100, 10), image.Pt(1600, 860), 2), KeepCrumbs: true}))(t)
	if got := m.Islands(terrain.Anchors{}); len(got) != 1 || !got[0].Mask.Get(1499, 0) {
		t.Fatalf("%d islands", len(got))
	}
	// A second beam beside the first leaves a strip between them, which is a crumb.
	before, beam := m.Mask(m.Bounds(), terrain.Filter{}), bitmap.Capsule(image.Pt(-100, 20), image.Pt(1600, 870), 2)
	change := must(m.Carve(terrain.Carve{Shape: beam, Debris: true}))(t)
	before.Erase(m.Mask(m.Bounds(), terrain.Filter{}), image.Point{})
	gone := before.Crop(before.Extent())
	if !change.Debris.Mask.Equal(gone) || change.Debris.Area != change.Removed {
		t.Errorf("debris of %d pixels, where %d went", change.Debris.Area, gone.Count())
	}
	gone.Erase(must(bitmap.FromShape(beam))(t), image.Point{})
	if !change.Crumbs.Equal(gone) || gone.Count() < 5*1500 {
		t.Errorf("%d pixels of crumbs, want %d", change.Crumbs.Count(), gone.Count())
	}
}

func TestLargeEditsLeaveLittleScratch(t *testing.T) {
	level := filledMap(t, 4096, 2048, &terrain.Options{NoPicture: true}).Snapshot()
	for name, edit := range map[string]terrain.Edit{
		"a horizontal beam": {Carve: &terrain.Carve{Shape: bitmap.Capsule(image.Pt(0, 900), image.Pt(4096, 900), 3)}},
		"a slanting beam":   {Carve: &terrain.Carve{Shape: bitmap.Capsule(image.Pt(0, 0), image.Pt(4096, 2000), 3)}},
		"a large blast":     {Blast: &terrain.Blast{Center: image.Pt(2000, 1000), Radius: 190}},
		"a huge blast":      {Blast: &terrain.Blast{Center: image.Pt(2000, 1000), Radius: 990}},
		"a huge fill":       {Fill: &terrain.Fill{Shape: bitmap.Disc(image.Pt(2000, 1000), 990), Material: terrain.Rock, Replace: true}},
	} {
		m := level.Map()
		// Ordinary edits first, for the most scratch that is kept.
		must(m.Fill(terrain.Fill{Shape: bitmap.Disc(image.Pt(3900, 400), 9), Material: terrain.Rock, Replace: true}))(t)
		must(m.Blast(terrain.Blast{Center: image.Pt(3900, 300), Radius: 100}))(t)
		must(m.Blast(terrain.Blast{Center: image.Pt(3700, 300), Radius: 10}))(t)
		m.Islands(terrain.Anchors{})
		must(m.Apply(edit))(t)
		m.Islands(terrain.Anchors{})
		pixels := m.Snapshot()
		with := heapInUse()
		runtime.KeepAlive(m)
		if scratch := with - heapInUse(); scratch > 100e3 {
			t.Errorf("after %s, a map holds %d bytes beside its pixels", name, scratch)
		}
		runtime.KeepAlive(pixels)
	}
}

func TestRemovingOneSpeckFromAHugeMapIsCheap(t *testing.T) {
	m := must(terrain.New(hugeSide, hugeSide, nil))(t)
	for _, r := range []image.Rectangle{image.Rect(0, 0, 40, 40), image.Rect(9000, 9000, 9002, 9002), image.Rect(-40, -40, 0, 0).Add(m.Bounds().Max)} {
		must(m.Fill(terrain.Fill{Shape: bitmap.Rect(r)}))(t)
	}
	var change terrain.Change
	if used := allocated(func() { change = must(m.RemoveCrumbs(0))(t) }); change.Removed != 4 || used > 1e6 {
		t.Errorf("removed %d pixels with %d bytes", change.Removed, used)
	}
}

func TestSlitsGiveIslandsOfBoundedMemory(t *testing.T) {
	m := filledMap(t, 4096, 2048, nil)
	corners := []image.Point{{-3000, -9}}
	for i := range 40 { // a comb, whose teeth go from the top to the right edge
		x := 40 * i
		corners = append(corners, image.Pt(x, -5), image.Pt(x+4200, 2000), image.Pt(x+4210, 2000), image.Pt(x+10, -5))
	}
	must(m.Carve(terrain.Carve{Shape: bitmap.Polygon(append(corners, image.Pt(3000, -9))...), KeepCrumbs: true}))(t)
	var islands []*terrain.Piece
	if used := allocated(func() { islands = m.Islands(terrain.Anchors{MaxPixels: 1 << 24}) }); len(islands) == 0 || used > 100e6 {
		t.Errorf("%d islands took %d bytes", len(islands), used)
	}
}

func TestEditsPastTheLimitOnAreaAreRefused(t *testing.T) {
	m := filledMap(t, hugeSide, hugeSide, nil)
	all, corner := bitmap.Rect(m.Bounds()), m.Bounds().Max
	var dots []terrain.Pixel
	for i := range 1<<16 + 1 {
		dots = append(dots, terrain.Pixel{At: image.Pt(i%512*64, i/512*64), Material: terrain.Ground})
	}
	for cause, edit := range map[string]terrain.Edit{
		"the blast covers 1073741824 pixels": {Blast: &terrain.Blast{Radius: 1 << 20}},
		"the carve covers 1073741824 pixels": {Carve: &terrain.Carve{Shape: all}},
		"the carve covers":                   {Carve: &terrain.Carve{Shape: bitmap.Capsule(image.Point{}, corner, 1), Debris: true}},
		"the fill covers 1073741824 pixels":  {Fill: &terrain.Fill{Shape: all, Texture: gradient(3, 3), Replace: true}},
		"the fill covers":                    {Fill: &terrain.Fill{Shape: bitmap.Polygon(image.Point{}, corner, image.Pt(0, hugeSide))}},
		"the paint":                          {Paint: &terrain.Paint{Shape: all}},
		"the plot":                           {Plot: &terrain.Plot{Pixels: dots}},
	} {
		seen := m.Revision()
		var err error
		used := allocated(func() { _, err = m.Apply(edit) })
		if checkError(t, err, cause); !errors.Is(err, terrain.ErrTooLarge) || m.Revision() != seen || used > 10e6 {
			t.Errorf("%v, after allocating %d bytes", err, used)
		}
	}
}

func TestALongCarveTakesPowderAndLeavesLiquid(t *testing.T) {
	const sand, water = 3, 4
	m := must(terrain.New(1200, 900, &terrain.Options{
		Materials:  map[terrain.Material]terrain.Substance{sand: {Phase: terrain.Powder}, water: {Phase: terrain.Liquid}},
		MaterialAt: func(x, _ int) terrain.Material { return [...]terrain.Material{terrain.Ground, sand, water}[x/400] },
	}))(t)
	beam := must(bitmap.FromShape(bitmap.Capsule(image.Pt(0, 0), image.Pt(1200, 900), 3)))(t)
	want := [...]int{m.OverlapArea(beam, image.Point{}, terrain.Only(terrain.Ground)), m.OverlapArea(beam, image.Point{}, terrain.Only(sand)), 0}
	change := must(m.Carve(terrain.Carve{Shape: bitmap.Capsule(image.Pt(0, 0), image.Pt(1200, 900), 3)}))(t)
	if got := [...]int{change.RemovedOf(terrain.Ground), change.RemovedOf(sand), change.RemovedOf(water)}; got != want || change.HitRock {
		t.Errorf("removed %v, want %v; HitRock %v", got, want, change.HitRock)
	}
	change = must(m.Plot(terrain.Plot{Pixels: []terrain.Pixel{{At: image.Pt(500, 9)}, {At: image.Pt(900, 9), Material: sand}}}))(t)
	if change.RemovedOf(sand) != 1 || change.RemovedOf(water) != 1 || change.HitRock {
		t.Errorf("a plot over loose matter removed %d pixels; HitRock %v", change.Removed, change.HitRock)
	}
}

func TestOrdinaryEditsKeepTheirScratchThroughACollection(t *testing.T) {
	m := filledMap(t, 500, 500, &terrain.Options{NoPicture: true})
	must(m.Carve(terrain.Carve{Shape: bitmap.Rect(image.Rect(0, 0, 500, 100))}))(t)
	must(m.Blast(terrain.Blast{Center: image.Pt(128, 100), Radius: 30}))(t)
	m.Islands(terrain.Anchors{})
	runtime.GC()
	if used := allocated(func() { m.Islands(terrain.Anchors{}) }); used > 1000 {
		t.Errorf("allocated %d bytes", used)
	}
}
