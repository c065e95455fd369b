package level_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

// ldtk is a project with one level of 4 × 1 pixels, whose first layer is the topmost.
func ldtk(layers ...string) string {
	return `{"defs":{"layers":[{"uid":1,"intGridValuesGroups":[{"uid":1,"identifier":"Ice"}],"intGridValues":[
		{"value":2,"identifier":"Rock","color":"#FF0000"},{"value":1,"identifier":null,"color":"#FFFFFF"},
		{"value":3,"identifier":"ladder","color":"#0000FF"},{"value":4,"identifier":"thin","color":"#000000","groupUid":1}]},
		{"uid":2,"parallaxFactorX":0.5}],
	"tilesets":[{"uid":5,"identifier":"T","relPath":"t.png","tileGridSize":1,"enumTags":[{"enumValueId":"Loud","tileIds":[0,2]},{"enumValueId":"Ice","tileIds":[2]}]},
		{"uid":6,"relPath":"unused.aseprite"}]},
	"levels":[{"identifier":"A","pxWid":4,"pxHei":1,"layerInstances":[` + strings.Join(layers, ",") + `]}]}`
}

func gridLayer(csv string) string {
	return `{"__identifier":"Grid","__type":"IntGrid","__cWid":4,"__cHei":1,"__gridSize":1,"layerDefUid":1,"intGridCsv":[` + csv + `]}`
}

// tilesLayer takes pairs of a column and a tile.
func tilesLayer(name string, pairs ...int) string {
	var tiles []string
	for pair := range slices.Chunk(pairs, 2) {
		tiles = append(tiles, fmt.Sprintf(`{"px":[%d,0],"src":[%d,0],"f":0,"t":%[2]d}`, pair[0], pair[1]))
	}
	return fmt.Sprintf(`{"__identifier":%q,"__type":"Tiles","__gridSize":1,"__tilesetDefUid":5,"layerDefUid":1,"gridTiles":[%s]}`, name, strings.Join(tiles, ","))
}

const entitiesLayer = `{"__identifier":"Things","__type":"Entities","__gridSize":1,"layerDefUid":1,"__pxTotalOffsetX":100,"__pxTotalOffsetY":-1,
	"entityInstances":[{"__identifier":"Bat","iid":"b1","px":[10,21],"__pivot":[0.5,1],"width":8,"height":6,"fieldInstances":[
		{"__identifier":"hp","__value":12345678901234567890},{"__identifier":"loot","__value":null},{"__identifier":"none","__value":[]},
		{"__identifier":"patrol","__value":[{"cx":1,"cy":2},null,{"cx":3,"cy":4}]},{"__identifier":"says","__value":"a \"b\" }"}]}]}`

func TestLDtksEntities(t *testing.T) {
	l := ok(openText(strings.Replace(ldtk(entitiesLayer), `"pxWid"`, `"fieldInstances":[{"__identifier":"dark","__value":true}],"pxWid"`, 1), nil))
	want := []level.Object{{ID: "b1", Name: "Bat", Class: "Bat", Layer: "Things", Shape: "rectangle", Position: vec(110, 20), Bounds: box(106, 14, 114, 20),
		Properties: map[string]string{"hp": "12345678901234567890", "patrol.0.cx": "1", "patrol.0.cy": "2", "patrol.2.cx": "3", "patrol.2.cy": "4", "says": `a "b" }`}}}
	if !reflect.DeepEqual(l.Objects, want) || l.Properties["dark"] != "true" {
		t.Errorf("got %+v and %v", l.Objects, l.Properties)
	}
}

func TestLDtksNamesChooseMaterials(t *testing.T) {
	with := func(field, layer string) string { return "{" + field + "," + layer[1:] }
	all := func(name string) string { return tilesLayer(name, 0, 0, 1, 1, 2, 2, 3, 3) }
	rules := `"__tilesetDefUid":5,"autoLayerTiles":[{"px":[0,0],"src":[2,0]},{"px":[2,0],"src":[2,0]}]`
	type names = map[string]terrain.Material
	for _, c := range []struct {
		name                   string
		layers                 []string
		names                  names
		look, physics, warning string
	}{
		{"values and their groups", []string{gridLayer("1,2,3,4")}, nil, "WRbK", "1213", `ground: "ladder";`},
		{"values in the options", []string{gridLayer("1,2,3,4")}, names{"ladder": terrain.Air, "thin": terrain.Rock}, "WRbK", "1202", ""},
		{"the topmost grid wins", []string{gridLayer("2,0,3,0"), gridLayer("1,1,1,0")}, names{"ladder": terrain.Air}, "RWb.", "2110", ""},
		{"a hidden grid is solid", []string{with(`"visible":false`, gridLayer("2,0,1,0"))}, nil, "....", "2010", ""},
		{"a grid with rules", []string{with(rules, gridLayer("2,1,0,0"))}, nil, "b.b.", "2100", ""},
		{"tiles over a grid", []string{all("Trees"), gridLayer("0,0,0,2")}, nil, "WRbR", "0002", ""},
		{"tiles named as a material", []string{all("Ground"), gridLayer("0,0,0,2")}, nil, "WRbR", "1112", ""},
		{"tiles alone, with tags", []string{all("Trees")}, nil, "WRb.", "1130", ""},
		{"tiles named scenery", []string{tilesLayer("Scenery", 0, 2, 3, 2), all("Rock")}, nil, "bRbb", "2220", ""},
		{"hidden tiles", []string{with(`"visible":false`, all("Rock")), tilesLayer("T", 3, 0)}, nil, "...W", "0001", ""},
		{"parallax", []string{strings.Replace(all("Sky"), `"layerDefUid":1`, `"layerDefUid":2`, 1)}, nil, "WRb.", "0000", "nothing is solid"},
		{"a grid that is not physics", []string{all("Trees"), gridLayer("3,3,3,3")}, names{"grid": terrain.Air}, "WRbb", "1130", ""},
	} {
		l, err := openText(ldtk(c.layers...), &level.Options{Terrain: withIce, Names: c.names})
		must(t, err)
		warnings := fmt.Sprint(l.Warnings)
		if drawn(l.Map) != c.look || materials(l.Map) != c.physics || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "[]" {
			t.Errorf("%s: got %s and %s, with the warnings %s", c.name, drawn(l.Map), materials(l.Map), warnings)
		}
	}
}

func TestLDtksLevelsOpenByName(t *testing.T) {
	one := func(name string, width int) string {
		return fmt.Sprintf(`{"identifier":%q,"iid":"iid%d","pxWid":%[2]d,"pxHei":1,"layerInstances":[]}`, name, width)
	}
	text := `{"defs":{},"levels":[],"worlds":[{"identifier":"Up","levels":[` + one("Start", 1) + "," + one("cave", 2) + "," + one("Cave", 3) +
		`]},{"identifier":"Down","levels":[` + one("Start", 4) + "," + one("End", 5) + `]}]}`
	for name, width := range map[string]int{"Up/Start": 1, "cave": 2, "Cave": 3, "down/start": 4, "END": 5, "iid4": 4, "": 0, "Start": 0, "CAVE": 0, "Nowhere": 0} {
		l, err := openText(text, &level.Options{Level: name})
		if width > 0 {
			if err != nil || l.Map.Bounds().Dx() != width {
				t.Errorf("%q: %v", name, err)
			}
			continue
		}
		expectError(t, name, err, `"Up/Start", "Up/cave", "Up/Cave", "Down/Start", "Down/End"`)
		if several, ok := errors.AsType[*level.NameError](err); !ok || len(several.Levels) != 5 || !strings.Contains(several.Error(), name) {
			t.Errorf("%q: got %#v", name, err)
		}
	}
}

// The sheet has a partial column and row, and the tiles lie anywhere, on each other too.
func TestLDtksTilesMatchAReference(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 2))
		side := 2 + r.IntN(4)
		sheet := image.NewNRGBA(image.Rect(0, 0, 2*side+1+r.IntN(side), side+1+r.IntN(side)))
		for i := range sheet.Pix {
			sheet.Pix[i] = []uint8{0, 255, 255, uint8(r.Uint32())}[r.IntN(4)]
		}
		var want [9][12][4]float64 // premultiplied
		var layers []string
		for range 3 {
			offset, opacity := image.Pt(r.IntN(7)-3, r.IntN(7)-3), []float64{1, 1, 0.6}[r.IntN(3)]
			var tiles []string
			for range r.IntN(8) {
				at, source := image.Pt(r.IntN(14)-2, r.IntN(11)-2), image.Pt(r.IntN(3), r.IntN(2)).Mul(side)
				flips, alpha := r.IntN(4), []float64{1, 1, 0.2}[r.IntN(3)]
				tiles = append(tiles, fmt.Sprintf(`{"px":[%d,%d],"src":[%d,%d],"f":%d,"a":%v}`, at.X, at.Y, source.X, source.Y, flips, alpha))
				for i := range side * side {
					from := image.Pt(i%side, i/side)
					to := at.Add(offset).Add(image.Pt([]int{from.X, side - 1 - from.X}[flips&1], []int{from.Y, side - 1 - from.Y}[flips>>1]))
					if c := sheet.NRGBAAt(source.X+from.X, source.Y+from.Y); to.In(image.Rect(0, 0, 12, 9)) {
						cover := float64(c.A) / 255 * alpha * opacity
						for k, channel := range []uint8{c.R, c.G, c.B, 255} {
							want[to.Y][to.X][k] += cover * (float64(channel) - want[to.Y][to.X][k])
						}
					}
				}
			}
			kind := [][2]string{{"Tiles", "gridTiles"}, {"AutoLayer", "autoLayerTiles"}}[r.IntN(2)]
			layers = slices.Insert(layers, 0, fmt.Sprintf(`{"__type":%q,%q:[%s],"__gridSize":%d,"__opacity":%v,"__pxTotalOffsetX":%d,"__pxTotalOffsetY":%d,"__tilesetDefUid":5,"layerDefUid":1}`,
				kind[0], kind[1], strings.Join(tiles, ","), side, opacity, offset.X, offset.Y))
		}
		text := strings.NewReplacer(`"tileGridSize":1`, fmt.Sprint(`"tileGridSize":`, side), `"pxWid":4,"pxHei":1`, `"pxWid":12,"pxHei":9`).Replace(ldtk(layers...))
		m := ok(openText(text, nil, "t.png", string(ok(io.ReadAll(file(sheet)))))).Map
		got := m.Image(m.Bounds())
		for y, row := range want {
			for x, c := range row {
				if c := (color.RGBA{uint8(c[0] + 0.5), uint8(c[1] + 0.5), uint8(c[2] + 0.5), uint8(c[3] + 0.5)}); distance(got.At(x, y), c) > 3 {
					t.Fatalf("%d,%d is %v, want %v premultiplied", x, y, got.At(x, y), c)
				}
			}
		}
	})
}

func TestATileOfAnotherSizeLiesAtItsLayersPivot(t *testing.T) {
	for pivot, want := range map[string]string{"0": "R...", "0.5": ".R..", "1": "..R."} {
		text := strings.NewReplacer(`"__gridSize":1`, `"__gridSize":3`, `{"uid":1,"intGridValuesGroups"`, `{"uid":1,"tilePivotX":`+pivot+`,"intGridValuesGroups"`).Replace(ldtk(tilesLayer("T", 0, 1)))
		if got := drawn(ok(openText(text, nil)).Map); got != want {
			t.Errorf("pivot %s: got %s, want %s", pivot, got, want)
		}
	}
}

func ldtkSample(t *testing.T, name string) string {
	path := realdata.Path(t, "tiles", "ldtk", name)
	if _, err := os.Stat(path); err != nil {
		t.Skip(err)
	}
	return path
}

func TestLDtksOwnExports(t *testing.T) {
	for i := range 4 {
		name := fmt.Sprint("Level_", i)
		m, warnings, err := level.Load(ldtkSample(t, "levelBgs.ldtk"), "", &level.Options{Level: name})
		must(t, err)
		expectPicture(t, name, m, readPNG(ldtkSample(t, "levelBgs/png/"+name+"__Collisions.png")), 0, 0)
		cells := readPNG(ldtkSample(t, "levelBgs/png/"+name+"__Collisions-int.png"))
		for y := range m.Bounds().Dy() {
			for x := range m.Bounds().Dx() {
				if _, _, _, alpha := cells.At(x/16, y/16).RGBA(); m.Solid(x, y) != (alpha > 0) || len(warnings) > 0 {
					t.Fatalf("%s: %d,%d is not as solid as its cell, or there are warnings: %v", name, x, y, warnings)
				}
			}
		}
	}
}

func TestLDtksPlatformer(t *testing.T) {
	l := ok(level.Open(ldtkSample(t, "Typical_2D_platformer_example.ldtk"), "", &level.Options{
		Level: "Your_typical_2D_platformer", Names: map[string]terrain.Material{"dirt": terrain.Ground, "stone": terrain.Rock, "ladder": terrain.Air},
	}))
	player := l.Objects[slices.IndexFunc(l.Objects, func(o level.Object) bool { return o.Class == "Player" })]
	x, y := int(player.Position.X), int(player.Position.Y)
	if !l.Map.Solid(x, y) || l.Map.Solid(x, y-1) || l.Map.Count(terrain.Only(terrain.Rock)) == 0 || len(l.Warnings) > 0 {
		t.Errorf("the player at %d,%d does not stand on the ground, or there is no rock; the warnings are %v", x, y, l.Warnings)
	}
}
