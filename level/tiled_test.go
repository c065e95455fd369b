package level_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

// These tests compare levels with tmxrasterizer, which is Tiled's own renderer.

func ok[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readPNG(path string) image.Image {
	return ok(png.Decode(strings.NewReader(string(ok(os.ReadFile(path))))))
}

// runTiled runs one of Tiled's programs, with no screen and no settings of the user's.
func runTiled(t *testing.T, program string, args ...string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(program + ", of Debian's package tiled, is not installed")
	}
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "XDG_CONFIG_HOME="+t.TempDir(), "XDG_DATA_HOME="+t.TempDir())
	if text, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
}

func rasterized(t *testing.T, tmx string) image.Image {
	t.Helper()
	out := filepath.Join(t.TempDir(), "out.png")
	runTiled(t, "tmxrasterizer", "--no-smoothing", "--hide-layer", "Objects", tmx, out)
	return readPNG(out)
}

// expectPicture compares a map with a picture that has a margin round it. The tolerance
// is for each premultiplied channel, and with none the straight colours must be equal.
func expectPicture(t *testing.T, name string, m *terrain.Map, want image.Image, margin, tolerance int) {
	t.Helper()
	got := m.Image(m.Bounds())
	if got.Rect.Size() != want.Bounds().Inset(margin).Size() {
		t.Fatalf("%s: the bounds are %v, want %v", name, got.Rect, want.Bounds().Inset(margin))
	}
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			a, b := got.NRGBAAt(x, y), color.NRGBAModel.Convert(want.At(x+margin, y+margin)).(color.NRGBA)
			if a != b && a.A|b.A != 0 && (tolerance == 0 || distance(a, b) > tolerance) {
				t.Fatalf("%s: %d,%d is %v, want %v", name, x, y, a, b)
			}
		}
	}
}

func distance(a, b color.Color) int {
	p, q := color.RGBAModel.Convert(a).(color.RGBA), color.RGBAModel.Convert(b).(color.RGBA)
	apart := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return max(apart(p.R, q.R), apart(p.G, q.G), apart(p.B, q.B), apart(p.A, q.A))
}

func TestTiledsSampleMaps(t *testing.T) {
	for name, objects := range map[string]int{"desert.tmx": 0, "orthogonal-outside.tmx": 29} {
		tmx, tmj := realdata.Path(t, "tiles", name), filepath.Join(t.TempDir(), "map.tmj")
		if _, err := os.Stat(tmx); err != nil {
			t.Skip(err)
		}
		want := rasterized(t, tmx)
		runTiled(t, "tiled", "--export-map", "json", tmx, tmj)
		fromXML, fromJSON := ok(level.Open(tmx, "", nil)), ok(level.Open(tmj, "", nil))
		expectPicture(t, tmx, fromXML.Map, want, 0, 0)
		expectPicture(t, tmj, fromJSON.Map, want, 0, 0)
		for _, o := range slices.Concat(fromXML.Objects, fromJSON.Objects) {
			delete(o.Properties, "script") // It is a path, which the export makes relative to its own folder.
		}
		if len(fromXML.Objects) != objects || !reflect.DeepEqual(fromXML.Objects, fromJSON.Objects) || len(fromXML.Warnings) > 0 {
			t.Errorf("%s: warnings %v, and objects\n%v in XML but\n%v in JSON", name, fromXML.Warnings, fromXML.Objects, fromJSON.Objects)
		}
	}
}

// The samples have no diagonal flips, second tileset or tiles larger than their cells.
func TestFromTilesDrawsAsTiledDoes(t *testing.T) {
	t.Chdir(t.TempDir())
	for seed := range uint64(3) {
		tiles := randomTiles(seed, 0, 255)
		tmx := fmt.Sprintf(`<map orientation="orthogonal" width="%d" height="%d" tilewidth="%d" tileheight="%d">`,
			tiles.Columns, tiles.Rows, tiles.TileSize.X, tiles.TileSize.Y)
		for _, set := range tiles.Tilesets {
			file := ok(os.Create(fmt.Sprint(set.First, ".png")))
			if err := errors.Join(png.Encode(file, set.Image), file.Close()); err != nil {
				t.Fatal(err)
			}
			tmx += fmt.Sprintf(`<tileset firstgid="%d" tilewidth="%d" tileheight="%d" margin="%d" spacing="%d"><image source="%s"/></tileset>`,
				set.First, set.TileSize.X, set.TileSize.Y, set.Margin, set.Spacing, file.Name())
		}
		for _, layer := range tiles.Layers {
			csv := strings.ReplaceAll(strings.Trim(fmt.Sprint(layer.Tiles), "[]"), " ", ",")
			tmx += fmt.Sprintf(`<layer width="%d" height="%d"><data encoding="csv">%s</data></layer>`, tiles.Columns, tiles.Rows, csv)
		}
		name := fmt.Sprint("seed", seed, ".tmx")
		if err := os.WriteFile(name, []byte(tmx+"</map>"), 0o666); err != nil {
			t.Fatal(err)
		}
		expectPicture(t, name, ok(level.FromTiles(tiles, nil)), rasterized(t, name), 0, 0)
	}
}
