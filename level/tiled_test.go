package level_test

import (
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/level"
)

// These tests compare FromTiles with tmxrasterizer, which is Tiled's own renderer.

func ok[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readPNG(path string) image.Image {
	return ok(png.Decode(strings.NewReader(string(ok(os.ReadFile(path))))))
}

func expectAsTiledDraws(t *testing.T, tmx string, tiles level.TileMap) {
	t.Helper()
	if _, err := exec.LookPath("tmxrasterizer"); err != nil {
		t.Skip("tmxrasterizer, of Debian's package tiled, is not installed")
	}
	out := filepath.Join(t.TempDir(), "out.png")
	cmd := exec.Command("tmxrasterizer", "--no-smoothing", "--hide-layer", "Objects", tmx, out)
	cmd.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen")
	if text, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	m, want := ok(level.FromTiles(tiles, nil)), readPNG(out)
	got := m.Image(m.Bounds())
	if got.Rect != want.Bounds() {
		t.Fatalf("%s: the bounds are %v, want %v", tmx, got.Rect, want.Bounds())
	}
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			if c := color.NRGBAModel.Convert(want.At(x, y)); got.At(x, y) != c {
				t.Fatalf("%s: %d,%d is %v, want %v", tmx, x, y, got.At(x, y), c)
			}
		}
	}
}

// A tmxElement has the fields that the sample files use, of a map or a tileset.
type tmxElement struct {
	Width      int          `xml:"width,attr"`
	Height     int          `xml:"height,attr"`
	TileWidth  int          `xml:"tilewidth,attr"`
	TileHeight int          `xml:"tileheight,attr"`
	Margin     int          `xml:"margin,attr"`
	Spacing    int          `xml:"spacing,attr"`
	First      uint32       `xml:"firstgid,attr"`
	Source     string       `xml:"source,attr"`
	Image      *tmxElement  `xml:"image"`
	Tilesets   []tmxElement `xml:"tileset"`
	Layers     []string     `xml:"layer>data"`
}

func TestTiledsSampleMaps(t *testing.T) {
	dir := realdata.Path(t, "tiles")
	if _, err := os.Stat(dir); err != nil {
		t.Skip(err)
	}
	read := func(name string, into *tmxElement) {
		if err := xml.Unmarshal(ok(os.ReadFile(filepath.Join(dir, name))), into); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"desert.tmx", "orthogonal-outside.tmx"} {
		var file tmxElement
		read(name, &file)
		tiles := level.TileMap{Columns: file.Width, Rows: file.Height, TileSize: image.Pt(file.TileWidth, file.TileHeight)}
		for _, set := range file.Tilesets {
			if set.Source != "" {
				read(set.Source, &set)
			}
			tiles.Tilesets = append(tiles.Tilesets,
				level.Tileset{Image: readPNG(filepath.Join(dir, set.Image.Source)), Margin: set.Margin, Spacing: set.Spacing, First: set.First})
		}
		for _, text := range file.Layers {
			numbers := make([]uint32, file.Width*file.Height)
			data := ok(zlib.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(strings.TrimSpace(text)))))
			if err := binary.Read(data, binary.LittleEndian, numbers); err != nil {
				t.Fatal(err)
			}
			tiles.Layers = append(tiles.Layers, level.TileLayer{Tiles: numbers})
		}
		expectAsTiledDraws(t, filepath.Join(dir, name), tiles)
	}
}

// The samples have no diagonal flips, second tileset or tiles larger than their cells.
func TestGeneratedMapsDrawAsInTiled(t *testing.T) {
	t.Chdir(t.TempDir())
	for seed := range uint64(6) {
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
		expectAsTiledDraws(t, name, tiles)
	}
}
