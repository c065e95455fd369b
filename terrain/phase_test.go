package terrain_test

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/terrain"
	"pgregory.net/rapid"
)

const (
	sand terrain.Material = 3 + iota
	water
	oil
	gravel // indestructible
)

// looseSymbols has a character for each material.
const looseSymbols = ".#Rs~og"

func looseOptions(materialAt func(x, y int) terrain.Material) *terrain.Options {
	return &terrain.Options{MaterialAt: materialAt, Materials: map[terrain.Material]terrain.Substance{
		sand:   {Name: "sand", Phase: terrain.Powder},
		water:  {Name: "water", Phase: terrain.Liquid},
		oil:    {Name: "oil", Phase: terrain.Liquid, Indestructible: true},
		gravel: {Name: "gravel", Phase: terrain.Powder, Indestructible: true},
	}}
}

// looseMap reads rows of looseSymbols that are parted by spaces.
func looseMap(t rapid.TB, art string) *terrain.Map {
	rows := strings.Fields(art)
	return must(terrain.New(len(rows[0]), len(rows), looseOptions(func(x, y int) terrain.Material {
		return terrain.Material(strings.IndexByte(looseSymbols, rows[y][x]))
	})))(t)
}

func checkLoose(t *testing.T, m *terrain.Map, want string) {
	t.Helper()
	var got []byte
	for p := range reference.Points(m.Bounds()) {
		if p.X == 0 && p.Y > 0 {
			got = append(got, ' ')
		}
		got = append(got, looseSymbols[m.Material(p.X, p.Y)])
	}
	if string(got) != want {
		t.Errorf("the map is\n%s, want\n%s", got, want)
	}
}

func TestQueriesPassLiquidUnlessAsked(t *testing.T) {
	m := looseMap(t, "o ~ s # R")
	for name, c := range map[string]struct {
		filter terrain.Filter
		rows   []int
	}{
		"zero":          {terrain.Filter{}, []int{2, 3, 4}},
		"except":        {terrain.Except(sand), []int{3, 4}},
		"except oil":    {terrain.Except(oil, 200), []int{2, 3, 4}},
		"only":          {terrain.Only(water, terrain.Rock, 200), []int{1, 4}},
		"all":           {terrain.Only(m.Materials()...), []int{0, 1, 2, 3, 4}},
		"not only":      {terrain.Only(sand).Not(), []int{3, 4}},
		"not except":    {terrain.Except(water).Not(), []int{1}},
		"and":           {terrain.Only(water, sand).And(terrain.Except(sand)), []int{1}},
		"destructible":  {m.Destructible(0), []int{2, 3}},
		"stops a drill": {m.Destructible(1).Not(), []int{4}},
	} {
		f := c.filter
		for y := range 5 {
			box := collide.BoxFromRect(image.Rect(0, y, 1, y+1))
			got := [...]bool{m.OverlapsBox(box, f), m.Mask(m.Bounds(), f).Get(0, y), m.Sees(f, m.Material(0, y))}
			if want := slices.Contains(c.rows, y); got != [...]bool{want, want, want} {
				t.Errorf("%s: row %d is seen as %v, want %v", name, y, got, want)
			}
		}
		hit, _ := m.Raycast(collide.Vec{X: 0.5, Y: -1}, collide.Vec{Y: 9}, f)
		if hit.Pixel.Y != c.rows[0] || m.Count(f) != len(c.rows) || m.Pieces(f)[0].Start.Y != c.rows[0] {
			t.Errorf("%s: the ray hit %v, the count is %d and the pieces are %v", name, hit.Pixel, m.Count(f), m.Pieces(f))
		}
	}
	if m.Solid(0, 1) || !m.Solid(0, 2) || m.MaskImage().ColorIndexAt(0, 0) != 0 {
		t.Error("liquid is solid, or powder is not")
	}
}

func TestOnlySeesLiquidAmongManyMaterials(t *testing.T) {
	for _, count := range []int{200, 254} {
		o := looseOptions(func(int, int) terrain.Material { return water })
		for m := int(gravel) + 1; m <= count; m++ {
			o.Materials[terrain.Material(m)] = terrain.Substance{}
		}
		m := must(terrain.New(1, 1, o))(t)
		if m.Count(terrain.Only(m.Materials()...)) != 1 || m.Count(terrain.Except(m.Materials()[5:]...)) != 0 {
			t.Errorf("with %d materials, Only and Except are mixed up", count)
		}
	}
}

func TestCutsRemovePowderInTheirShapeAndLeaveLiquid(t *testing.T) {
	for _, area := range []bool{false, true} {
		// Neither the sand nor the water holds the scraps, and the lone grain is no crumb.
		m := looseMap(t, "sssss#s#s#~~~~~ ....s.~~o......")
		change := must(m.Blast(terrain.Blast{Center: image.Pt(7, 0), Radius: 1, Outer: 5, Area: area}))(t)
		checkLoose(t, m, "sssss.....~~~~~ ....s.~~o......")
		if change.HitRock || change.RemovedOf(sand) != 2 || len(m.Crumbs(0)) != 0 {
			t.Errorf("HitRock is %v, %d grains went and the crumbs are %v", change.HitRock, change.RemovedOf(sand), m.Crumbs(0))
		}
	}
	m := looseMap(t, "s~gs#s")
	if !must(m.Carve(terrain.Carve{Shape: bitmap.Rect(image.Rect(0, 0, 4, 1))}))(t).HitRock {
		t.Error("indestructible powder was not hit")
	}
	checkLoose(t, m, ".~g..s")
}

func TestLooseMatterHoldsNothingUp(t *testing.T) {
	m := looseMap(t, "####. #s~g. #s~gs #s~g.")
	before := m.Snapshot()
	must(m.Carve(terrain.Carve{Shape: bitmap.Rect(image.Rect(0, 1, 2, 3)), KeepCrumbs: true}))(t)
	a := terrain.Anchors{}
	for _, found := range [][]*terrain.Piece{m.Islands(a), must(m.IslandsSince(before, a))(t), must(m.Unanchored(a))(t)} {
		if len(found) != 1 || found[0].Area != 4 {
			t.Errorf("got %d islands, want just the top row", len(found))
		}
	}
	// A platform does not fall for the loss of the sand under it.
	m = looseMap(t, "######## .s...... .s......")
	must(m.Carve(terrain.Carve{Shape: bitmap.Rect(image.Rect(1, 1, 2, 3)), KeepCrumbs: true}))(t)
	if found := m.Islands(a); len(found) != 0 {
		t.Errorf("got %d islands, want none", len(found))
	}
}

func TestFillsPushLiquidAside(t *testing.T) {
	for _, c := range []struct {
		before, after string
		fill          terrain.Fill
		added         int
	}{
		{"#.# #~# #~#", "#~# #~# ###", terrain.Fill{Shape: bitmap.Rect(image.Rect(1, 2, 2, 3))}, 1},
		{".#. ~#o ~#o", "~#o ~#o s#s", terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 2, 3, 3)), Material: sand}, 2},
		{". . ~", "~ # #", terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 1, 1, 3))}, 2},
		{".# #~", ".# #~", terrain.Fill{Shape: bitmap.Rect(image.Rect(1, 1, 2, 2)), Material: sand, Replace: true}, 0},
		{". ~", ". ~", terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 1, 1, 2)), Material: oil}, 0},
		{". ~", ". ~", terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 1, 1, 2)), Material: water, Replace: true}, 0},
		{". ~", "~ o", terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 1, 1, 2)), Material: oil, Replace: true}, 1},
	} {
		m := looseMap(t, c.before)
		if change := must(m.Fill(c.fill))(t); change.Added != c.added || change.Removed != 0 {
			t.Errorf("%s: %d pixels were added and %d removed", c.before, change.Added, change.Removed)
		}
		checkLoose(t, m, c.after)
	}
}

func TestBuildingKeepsEveryDropOfLiquid(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		level := rapid.IntRange(20, 100).Draw(t, "level")
		m := must(terrain.New(150, 140, looseOptions(func(x, y int) terrain.Material {
			if y < level {
				return terrain.Air
			}
			return [...]terrain.Material{water, oil}[x/100]
		})))(t)
		liquids := func() [2]int { return [...]int{m.Count(terrain.Only(water)), m.Count(terrain.Only(oil))} }
		before := liquids()
		center := image.Pt(rapid.IntRange(0, 149).Draw(t, "x"), rapid.IntRange(0, 139).Draw(t, "y"))
		shape := bitmap.Disc(center, rapid.IntRange(0, 20).Draw(t, "radius"))
		mask := must(bitmap.FromShape(shape))(t)
		if rapid.Bool().Draw(t, "stamp") {
			must(m.Stamp(terrain.Stamp{Piece: &terrain.Piece{Mask: mask}}))(t)
		} else {
			must(m.Fill(terrain.Fill{Shape: shape}))(t)
		}
		if got, want := m.Count(terrain.Filter{}), mask.Crop(m.Bounds()).Count(); got != want || liquids() != before {
			t.Fatalf("%d of %d pixels were built, and the liquids went from %v to %v", got, want, before, liquids())
		}
	})
}

func texturedMap(t rapid.TB, open terrain.Edges) *terrain.Map {
	o := looseOptions(func(x, y int) terrain.Material { return terrain.Material((x + y) % len(looseSymbols)) })
	o.Materials[sand] = terrain.Substance{Phase: terrain.Powder, Texture: gradient(9, 9).SubImage(image.Rect(2, 3, 7, 6)).(*image.NRGBA)}
	o.OpenEdges = open
	return must(terrain.New(70, 20, o))(t)
}

func TestPhasesAndTexturesAreSaved(t *testing.T) {
	m, closed := texturedMap(t, terrain.Edges{Right: true}), texturedMap(t, terrain.Edges{})
	file := save(t, m, nil)
	loaded := must(load(file))(t)
	checkSame(t, m, loaded)
	if loaded.Substance(oil).Phase != terrain.Liquid || closed.Hash() == m.Hash() {
		t.Error("the phases are not in the save, or the open edges not in the hash")
	}
	checkError(t, m.Restore(closed.Snapshot()), "open edges")
}

func TestOpenEdgesChangeNothingWithoutLooseMatter(t *testing.T) {
	plain, open := must(terrain.New(9, 9, nil))(t), must(terrain.New(9, 9, &terrain.Options{OpenEdges: terrain.Edges{Bottom: true}}))(t)
	if file := save(t, open, nil); !bytes.Equal(file, save(t, plain, nil)) || bytes.Contains(file, []byte("FLOW")) || open.Flow(0) != 0 {
		t.Error("the saves differ, or something flowed")
	}
}

func TestBadSubstancesAreRefused(t *testing.T) {
	for cause, s := range map[string]terrain.Substance{
		"phase 4":        {Indestructible: true, Phase: 4},
		"must be Static": {Indestructible: true, Phase: terrain.Powder},
		"empty":          {Indestructible: true, Texture: new(image.NRGBA)},
		"do not fit":     {Indestructible: true, Texture: &image.NRGBA{Rect: image.Rect(0, 0, 2, 2)}},
	} {
		_, err := terrain.New(1, 1, &terrain.Options{Materials: map[terrain.Material]terrain.Substance{terrain.Rock: s}})
		checkError(t, err, cause)
	}
}

func TestLooseMatterIsDrawnFromItsMaterial(t *testing.T) {
	texture, backdrop := gradient(5, 3), color.NRGBA{200, 0, 0, 255}
	o := looseOptions(func(x, _ int) terrain.Material { return [...]terrain.Material{terrain.Ground, sand, water}[x/10] })
	o.Materials[sand] = terrain.Substance{Phase: terrain.Powder, Texture: texture}
	o.Materials[water] = terrain.Substance{Phase: terrain.Liquid, Color: color.NRGBA{0, 0, 200, 51}}
	o.Style = terrain.Style{ScorchWidth: 4, Backdrop: image.NewUniform(backdrop)}
	art := gradient(30, 1)
	m := must(terrain.FromImage(art, o))(t)
	check := func(what string, x int, want color.NRGBA) {
		t.Helper()
		if got := m.Image(m.Bounds()).NRGBAAt(x, 0); got != want {
			t.Errorf("%s is %v, want %v", what, got, want)
		}
	}
	must(m.Carve(terrain.Carve{Shape: bitmap.Rect(image.Rect(10, 0, 12, 1)), KeepCrumbs: true}))(t)
	must(m.Blast(terrain.Blast{}))(t)
	must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 0, 1, 1)), Material: water}))(t)
	check("ground beside lost sand", 9, art.NRGBAAt(9, 0))
	check("water over the backdrop", 0, color.NRGBA{160, 0, 40, 255})
	check("lost sand", 11, color.NRGBA{})
	check("sand beside a hole", 12, texture.NRGBAAt(2, 0))
	check("water", 25, color.NRGBA{0, 0, 200, 51})
}
