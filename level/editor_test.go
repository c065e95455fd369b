package level_test

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

func pngOf(art string) string { return string(ok(io.ReadAll(file(indexed(art))))) }

// folder has pairs of name and content, and "t.png", whose pixels are white, red, blue and clear.
func folder(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{"t.png": {Data: []byte(pngOf("WRb."))}}
	for pair := range slices.Chunk(pairs, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

// openText opens text as a level, in a folder with the other files.
func openText(text string, o *level.Options, others ...string) (*level.Level, error) {
	return level.OpenFS(folder(append(others, "level", text)...), "level", "", o)
}

const pixelTiles = `<tileset firstgid="1" name="t" tilewidth="1" tileheight="1"><image source="t.png"/></tileset>`

// tmx is a map of 4 × 1 cells of one pixel each.
func tmx(parts ...string) string {
	return `<map orientation="orthogonal" width="4" height="1" tilewidth="1" tileheight="1">` + strings.Join(parts, "\n") + `</map>`
}

// props takes pairs of name and value.
func props(pairs ...string) string {
	text := "<properties>"
	for pair := range slices.Chunk(pairs, 2) {
		text += fmt.Sprintf(`<property name="%s" value="%s"/>`, pair[0], pair[1])
	}
	return text + "</properties>"
}

func tileLayer(attributes, csv string, properties ...string) string {
	return fmt.Sprintf(`<layer %s>%s<data encoding="csv">%s</data></layer>`, attributes, props(properties...), csv)
}

// drawn writes a map's picture in the letters of the test palette.
func drawn(m *terrain.Map) string {
	img := m.Image(m.Bounds())
	var rows []string
	for y := range img.Rect.Dy() {
		row := ""
		for x := range img.Rect.Dx() {
			row += string(("?" + letters)[1+slices.Index(palette, img.At(x, y))])
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, " ")
}

func expectError(t *testing.T, name string, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("%.200s: got the error %v, want one with %q", name, err, word)
		}
	}
}

func TestWhatCannotBeReadIsRefusedByName(t *testing.T) {
	layer, aseprite := tileLayer(`name="L"`, "1,1,1,1"), "\x00\x00\x00\x00\xe0\xa5\x01\x00"
	data := func(attributes, text string) string {
		return tmx(pixelTiles, fmt.Sprintf(`<layer name="L"><data %s>%s</data></layer>`, attributes, text))
	}
	grid := ldtk(gridLayer("1,0,0,0"))
	tiles := ldtk(tilesLayer("Tiles", 0, 0))
	for text, words := range map[string][]string{
		strings.Replace(tmx(), "orthogonal", "isometric", 1):                     {"isometric", "Export As Image"},
		`{"orientation":"hexagonal","layers":[],"tilewidth":1}`:                  {"hexagonal"},
		strings.Replace(tmx(), "<map", `<map renderorder="up"`, 1):               {`"up"`, "render order"},
		strings.Replace(tmx(), `"4"`, `"0"`, 1):                                  {"0 × 1 cells"},
		strings.Replace(tmx(), `"4"`, `"four"`, 1):                               {"line 1", `"four"`},
		data(`encoding="base64" compression="zstd"`, "AAAA"):                     {`layer "L"`, "zstd", "Tile Layer Format"},
		data(`encoding="hex"`, "00"):                                             {"hex", "Tile Layer Format"},
		data(`encoding="base64" compression="zlib"`, "AAAA"):                     {"damaged zlib"},
		data(`encoding="base64"`, "!"):                                           {"damaged base64"},
		data(`encoding="base64"`, encodeCells(make([]uint32, 3), "base64")):      {"3 cells", "needs 4"},
		data(`encoding="base64"`, encodeCells(make([]uint32, 5), "base64")):      {"more than the 4"},
		data(`encoding="csv"`, "1,1,1"):                                          {"3 cells", "needs 4"},
		data(`encoding="csv"`, "1,1,-1,1"):                                       {"cell 2", `"-1"`},
		data(`encoding="csv"`, "1,1,5,1"):                                        {"column 2, row 0", "no tile 4"},
		data(``, `<tile gid="1"/>`):                                              {"1 cells"},
		tmx(layer):                                                               {"no tileset has tile number 1"},
		tmx(pixelTiles, pixelTiles):                                              {"firstgid"},
		tmx(pixelTiles, tileLayer(`mode="multiply"`, "1,1,1,1")):                 {"multiply", "hide the layer"},
		tmx(pixelTiles, tileLayer(`offsetx="NaN"`, "1,1,1,1")):                   {"offset", "NaN"},
		tmx(pixelTiles, tileLayer(`tintcolor="red"`, "1,1,1,1")):                 {`"red" is not a colour`},
		tmx(pixelTiles, tileLayer(``, "1,1,1,1", "scenery", "maybe")):            {"scenery", `"maybe"`},
		tmx(`<tileset firstgid="1" source="art/gone.tsx"/>`, layer):              {"tileset art/gone.tsx", "not exist"},
		tmx(`<tileset firstgid="1" source="level"/>`, layer):                     {"not a Tiled tileset"},
		tmx(strings.Replace(pixelTiles, "t.png", "art/gone.png", 1), layer):      {`tileset "t"`, "art/gone.png", "not exist"},
		tmx(strings.Replace(pixelTiles, "t.png", "t.aseprite", 1), layer):        {"t.aseprite", "Aseprite", "export it as a PNG"},
		tmx(strings.Replace(pixelTiles, "t.png", ".", 1), layer):                 {"not an ordinary file"},
		tmx(`<objectgroup><object id="7" template="gone.tx"/></objectgroup>`):    {"object 7", "template gone.tx"},
		tmx(`<objectgroup><object><polygon points="1"/></object></objectgroup>`): {`"1" is not a point`},
		tmx(pixelTiles, layer)[:200]:                                             {"damaged XML at line 2"},
		`<!DOCTYPE map [<!ENTITY x SYSTEM "t.png">]>` + tmx("&x;"):               {"damaged XML", "entity"},
		pixelTiles:                                                                  {"a Tiled tileset", "open a map"},
		`{"tilewidth":1,"image":"t.png"}`:                                           {"a Tiled tileset"},
		`<template><object/></template>`:                                            {"a Tiled template"},
		`{"maps":[],"type":"world"}`:                                                {"a Tiled world"},
		`{"layers":[],"tilewidth":1,"properties":{}}`:                               {"properties", "save it again"},
		`{"layers":[null],"tilewidth":1}`:                                           {"layers", "save it again"},
		`<svg width="10cm"/>`:                                                       {"SVG", "PNG"},
		"{\"name\":\"\xe9\"}":                                                       {"UTF-8"},
		"// A comment\n" + `{"layers":[],"tilewidth":1}`:                            {"other text before it"},
		`{"layers":[],"tilewidth":1.05}`:                                            {"tilewidth", "1.05"},
		tmx(`<tileset firstgid="1" source="empty"/>`, layer):                        {"tileset empty: the file is empty"},
		`{"name":"x"}`:                                                              {"neither a Tiled map nor an LDtk project"},
		"{\n\"defs\":{},\n}":                                                        {"damaged JSON at line 3"},
		`{"defs":{},"levels":[]}`:                                                   {"no levels"},
		`{"identifier":"A","layerInstances":[]}`:                                    {"open the .ldtk file"},
		ldtk(gridLayer("1,0,0")):                                                    {`level "A"`, `layer "Grid"`, "3 cells"},
		ldtk(gridLayer("0,9,0,0")):                                                  {"column 1", "no value 9"},
		ldtk(tilesLayer("Tiles", 0, 4)):                                             {"beyond its tileset's image"},
		strings.Replace(grid, "intGridCsv", "intGrid", 1):                           {"LDtk 0.8", "save it again"},
		strings.Replace(tiles, "t.png", "t.aseprite", 1):                            {`tileset "T"`, "t.aseprite", "Aseprite", "export it as a PNG"},
		strings.Replace(tiles, "t.png", "a/gone.png", 1):                            {`tileset "T"`, "a/gone.png", "not exist"},
		strings.Replace(tiles, `"relPath":"t.png"`, `"embedAtlas":"LdtkIcons"`, 1):  {"built-in icons"},
		strings.Replace(tiles, `"pxWid"`, `"externalRelPath":"A.ldtkl","pxWid"`, 1): {"A.ldtkl", "not exist"},
	} {
		_, err := openText(text, nil, "t.aseprite", aseprite, "empty", "")
		expectError(t, text, err, append(words, "level: ")...)
		if slices.Contains(words, "not exist") && !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%v does not wrap fs.ErrNotExist", err)
		}
	}
}

func TestAMissingTilesetThatIsNotUsedIsAWarning(t *testing.T) {
	l := ok(openText(tmx(pixelTiles, `<tileset firstgid="9" source="gone.tsx"/>`, tileLayer("", "1,0,0,0"), tileLayer(`visible="0"`, "9,9,9,9")), nil))
	if len(l.Warnings) != 1 || !strings.Contains(l.Warnings[0].Problem, "gone.tsx") || materials(l.Map) != "1000" {
		t.Errorf("got %s, with the warnings %v", materials(l.Map), l.Warnings)
	}
}

// project is a map, a tileset and an image in three folders, with awkward names.
func project(tileset string) fstest.MapFS {
	return folder(
		"jeu/mes niveaux/été.tmx", tmx(fmt.Sprintf(`<tileset firstgid="1" source="%s"/>`, tileset), tileLayer("", "3,\n2,\n1,\n0")),
		"jeu/décor/a b.tsj", "{\n\"tilewidth\":1,\n\"tileheight\":1,\n\"image\":\"../../t.png\"}")
}

const projectMap = "jeu/mes niveaux/été.tmx"

func TestPathsStartFromTheFileThatHasThem(t *testing.T) {
	dir := t.TempDir()
	for i, ref := range []string{"../décor/a b.tsj", `..\décor\a b.tsj`, "./x/../../décor//a b.tsj", filepath.Join(dir, "3", "jeu/décor/a b.tsj"), "../de\u0301cor/a b.tsj"} {
		root := filepath.Join(dir, fmt.Sprint(i))
		must(t, os.CopyFS(root, project(ref)))
		t.Chdir(filepath.Join(root, "jeu", "mes niveaux"))
		for _, path := range []string{"été.tmx", filepath.Join(root, projectMap)} {
			if m, _, err := level.Load(path, "", nil); err != nil || drawn(m) != "bRW." {
				t.Errorf("%s with %s: %v", path, ref, err)
			}
		}
	}

	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	must(t, errors.Join(w.AddFS(project("../décor/a b.tsj")), w.Close()))
	l := ok(level.OpenFS(ok(zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))), projectMap, "", nil))
	if want := []string{"jeu/décor/a b.tsj", "t.png"}; drawn(l.Map) != "bRW." || !slices.Equal(l.Files, want) {
		t.Errorf("from a ZIP archive: got %s from %q", drawn(l.Map), l.Files)
	}
}

// watchedFS checks no names itself, as a careless fs.FS would not.
type watchedFS struct {
	root  string
	asked *[]string
}

func (w watchedFS) Open(name string) (fs.File, error) {
	*w.asked = append(*w.asked, name)
	return os.Open(filepath.Join(w.root, name))
}

func TestALevelReachesOnlyItsOwnFileSystem(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, folder("inner/keep", "")))
	inner := filepath.Join(dir, "inner")
	t.Chdir(dir)
	for _, ref := range []string{"../t.png", `..\t.png`, "a/../../t.png", filepath.ToSlash(filepath.Join(dir, "t.png")), "C:/t.png"} {
		escaped := strings.ReplaceAll(ref, `\`, `\\`)
		for _, text := range []string{
			tmx(strings.Replace(pixelTiles, "t.png", ref, 1), tileLayer("", "1,1,1,1")),
			tmx(`<tileset firstgid="1" source="`+ref+`"/>`, tileLayer("", "1,1,1,1")),
			tmx(`<imagelayer><image source="` + ref + `"/></imagelayer>`),
			tmx(`<objectgroup><object template="` + ref + `"/></objectgroup>`),
			strings.Replace(ldtk(tilesLayer("Tiles", 0, 0)), "t.png", escaped, 1),
			strings.Replace(ldtk(), `"pxWid"`, `"externalRelPath":"`+escaped+`","pxWid"`, 1),
		} {
			must(t, os.WriteFile(filepath.Join(inner, "level"), []byte(text), 0o666))
			var asked []string
			_, err := level.OpenFS(watchedFS{inner, &asked}, "level", "", nil)
			if expectError(t, text, err, ref, "outside the level's file system"); len(asked) != 1 {
				t.Errorf("%s: asked for %q", text, asked)
			}
		}
	}

	// A stream reaches nothing, even if it has a name and the file is beside it.
	text := tmx(pixelTiles, tileLayer("", "1,1,1,1"))
	must(t, errors.Join(os.WriteFile("level", []byte(text), 0o666), os.WriteFile("inner/level", []byte(text), 0o666)))
	stream := ok(os.Open("level"))
	_, _, err := level.Read(stream, nil, nil)
	expectError(t, "a stream", err, "t.png", "open it by its path")
	must(t, stream.Close())

	if os.Symlink(filepath.Join(dir, "t.png"), "inner/t.png") == nil {
		root := ok(os.OpenRoot(inner))
		_, err = level.OpenFS(root.FS(), "level", "", nil)
		expectError(t, "a link out of an os.Root", err, "t.png", "escapes")
		must(t, root.Close())
	}

	// Two slashes start a network path on Windows. Elsewhere this one is the test's own file.
	must(t, os.WriteFile("level", []byte(strings.Replace(text, "t.png", "/"+filepath.ToSlash(filepath.Join(dir, "t.png")), 1)), 0o666))
	if runtime.GOOS != "windows" {
		_, err = level.Open("level", "", nil)
		expectError(t, "a network path", err, "network")
	}
}

func TestReadTakesALevelThatNeedsNoOtherFile(t *testing.T) {
	embedded := `<image format="png"><data encoding="base64">` + base64.StdEncoding.EncodeToString([]byte(pngOf("Rb"))) + `</data></image>`
	for text, want := range map[string]string{
		tmx(strings.Replace(pixelTiles, `<image source="t.png"/>`, embedded, 1), tileLayer("", "2,1,0,2")): "bR.b",
		ldtk(gridLayer("1,2,0,1")): "WR.W",
	} {
		if m, _, err := level.Read(strings.NewReader(text), nil, nil); err != nil || drawn(m) != want {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestTextOpensHoweverItWasSaved(t *testing.T) {
	inUTF16 := func(high, low int) func(string) string {
		return func(text string) string {
			var data []byte
			for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
				data = append(data, byte(unit>>high), byte(unit>>low))
			}
			return string(data)
		}
	}
	clean := project("../décor/a b.tsj")
	clean["a.ldtk"] = &fstest.MapFile{Data: []byte(strings.Replace(ldtk(), `"pxWid"`, "\"externalRelPath\":\"à b/A.ldtkl\",\n\"pxWid\"", 1))}
	clean["à b/A.ldtkl"] = &fstest.MapFile{Data: []byte("{\"pxWid\":4,\n\"pxHei\":1,\"layerInstances\":[" + tilesLayer("Tiles", 0, 2, 1, 1, 2, 0) + "]}")}
	for form, change := range map[string]func(string) string{
		"clean":                      func(s string) string { return s },
		"byte order mark":            func(s string) string { return "\ufeff" + s },
		"CRLF":                       func(s string) string { return "\r\n" + strings.ReplaceAll(s, "\n", "\r\n") + "\r\n" },
		"whole numbers with a point": strings.NewReplacer(":1,", ":1.0,", "[2,0]", "[2.00,0.0]").Replace,
		"UTF-16LE":                   inUTF16(0, 8),
		"UTF-16BE":                   inUTF16(8, 0),
	} {
		files := fstest.MapFS{}
		for name, f := range clean {
			if files[name] = f; name != "t.png" {
				files[name] = &fstest.MapFile{Data: []byte(change(string(f.Data)))}
			}
		}
		for _, name := range []string{projectMap, "a.ldtk"} {
			if l, err := level.OpenFS(files, name, "", nil); err != nil || drawn(l.Map) != "bRW." {
				t.Errorf("%s, %s: %v", name, form, err)
			}
		}
	}
}

func TestLimitsHoldBeforeMemoryIsSpent(t *testing.T) {
	infinite := func(parts ...string) string { return strings.Replace(tmx(parts...), "<map", `<map infinite="1"`, 1) }
	chunk := func(x, y int) string { return fmt.Sprintf(`<chunk x="%d" y="%d" width="1" height="1">1</chunk>`, x, y) }
	sized := func(side int, parts ...string) string {
		return strings.Replace(tmx(parts...), `width="4" height="1"`, fmt.Sprintf(`width="%d" height="%[1]d"`, side), 1)
	}
	huge := strings.Repeat("x", 1<<20)
	for _, c := range []struct{ text, cause string }{
		{sized(20_000), "20000 × 20000"},
		{sized(2_000_000_000), "2000000000"},
		{sized(16_000, tileLayer("", "1")), "cells in its layers"},
		{infinite(pixelTiles, `<layer><data encoding="csv">`, chunk(0, 0), chunk(1e6, 1e6), `</data></layer>`), "1000016 × 1000016"},
		{tmx(strings.Repeat("<group>", 10_000)), "nested"},
		{`{"layers":` + strings.Repeat(`[{"layers":`, 10_000), "nested"},
		{`{"tilewidth":1,"layers":[` + strings.Repeat("{},", 1<<19) + `{}]}`, "elements"},
		{`{"defs":{},"levels":[` + strings.Repeat("{},", 1<<19) + `{}]}`, "one list"},
		{tmx(`<layer ` + strings.Repeat(`=`, 1<<22)), "attributes"},
		{sized(8192, strings.Repeat(`<imagelayer><image source="big.png"/></imagelayer>`, 10_000)), "pixels to draw"},
		{tmx(`<objectgroup>`, strings.Repeat(`<object template="big.tx"/>`, 200), `</objectgroup>`), "properties"},
		{strings.Replace(ldtk(), `"pxWid":4,"pxHei":1`, `"pxWid":99999,"pxHei":99999`, 1), "99999 × 99999"},
		{strings.Replace(ldtk(gridLayer("1")), `"__cWid":4,"__cHei":1`, `"__cWid":99999,"__cHei":99999`, 1), "cells in its layers"},
	} {
		files := folder("level", c.text, "big.tx", `<template><object>`+props("a", huge)+`</object></template>`,
			"big.png", string(ok(io.ReadAll(file(image.NewPaletted(image.Rect(0, 0, 512, 512), palette))))))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := level.OpenFS(files, "level", "", nil)
		runtime.ReadMemStats(&after)
		expectError(t, c.text, err, c.cause)
		if spent := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, terrain.ErrTooLarge) || spent > 32<<20 {
			t.Errorf("%s: %d MB were spent, and the error is %v", c.cause, spent>>20, err)
		}
	}
}

type spaces struct{}

func (spaces) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = ' '
	}
	return len(p), nil
}

func TestEndlessInputIsCutShort(t *testing.T) {
	breadth.OnlyFull(t)
	if testing.Short() {
		t.Skip("it reads up to the limits")
	}
	_, _, err := level.Read(io.MultiReader(strings.NewReader("{"), spaces{}), nil, nil)
	expectError(t, "endless text", err, "bytes of XML and JSON")
	_, err = openText(tmx(strings.Repeat("<properties/>", 1<<19)), nil)
	expectError(t, "very many elements", err, "elements")
	_, err = openText(tmx(`<tileset firstgid="1"><data>`, strings.Repeat("<tile/>", 1<<19), "</data></tileset>"), nil)
	expectError(t, "cells outside a layer", err, "elements")
}

func TestOptionsApplyToAnEditorsFile(t *testing.T) {
	text := tmx(pixelTiles, tileLayer("", "1,2,0,0"), tileLayer("", "0,0,2,3", "scenery", "true"), `<objectgroup><object x="1" width="2" height="1"/></objectgroup>`)
	for _, c := range []struct {
		options            level.Options
		mask, look, physic string
	}{
		{level.Options{Colors: colors{level.RGB(255, 0, 0): terrain.Rock}}, "", "WRRb", "1200"},
		{level.Options{Transparent: []level.Color{level.RGB(255, 0, 0)}}, "", "W..b", "1000"},
		{level.Options{Transparent: []level.Color{level.Index(1)}}, "", ".RRb", "0100"},
		{level.Options{Scale: 2}, "", "WWRRRRbb WWRRRRbb", "11110000 11110000"},
		{level.Options{}, ".RWR", "WRRb", "0212"},
		{level.Options{}, "R", "WRRb", "2100"},
	} {
		files, mask := folder("level", text), ""
		if c.mask != "" {
			files, mask = folder("level", text, "mask", pngOf(c.mask)), "mask"
		}
		l := ok(level.OpenFS(files, "level", mask, &c.options))
		if drawn(l.Map) != c.look || materials(l.Map) != c.physic {
			t.Errorf("%+v: got %s and %s", c, drawn(l.Map), materials(l.Map))
		}
		if scale := float64(max(c.options.Scale, 1)); l.Objects[0].Position.X != scale || l.Objects[0].Bounds.Max.X != 3*scale {
			t.Errorf("%+v: got %+v", c, l.Objects[0])
		}
	}
	bare := ok(openText(text, &level.Options{Terrain: terrain.Options{NoPicture: true}})).Map
	if bare.HasPicture() || bare.Hash() != ok(openText(text, nil)).Map.Hash() {
		t.Error("NoPicture keeps the picture, or changes the physics")
	}
	_, err := openText(text, &level.Options{Names: map[string]terrain.Material{"a": ice}})
	expectError(t, "an undefined material", err, "material 3 of Options.Names")
	_, err = openText(text, &level.Options{Scale: 3, MaxPixels: 35})
	expectError(t, "a scale", err, "too large")
}
