package level_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

// randomTiles makes a map with two tilesets of six tiles, in any size and with every flip.
func randomTiles(seed uint64, alphas ...uint8) level.TileMap {
	r := rand.New(rand.NewPCG(seed, 0))
	size := func() image.Point { return image.Pt(1+r.IntN(7), 1+r.IntN(7)) }
	t := level.TileMap{Columns: 1 + r.IntN(8), Rows: 1 + r.IntN(8), TileSize: size()}
	for _, first := range []uint32{1, 20} {
		set := level.Tileset{TileSize: size(), Margin: r.IntN(3), Spacing: r.IntN(3), First: first,
			Materials: map[int]terrain.Material{0: terrain.Air, 1: terrain.Rock, 5: terrain.Rock}}
		img := image.NewNRGBA(image.Rect(0, 0, set.Margin+3*set.TileSize.X+2*set.Spacing, set.Margin+2*set.TileSize.Y+set.Spacing).Add(size()))
		for i := range img.Pix {
			if img.Pix[i] = uint8(r.Uint32()); i%4 == 3 {
				img.Pix[i] = alphas[r.IntN(len(alphas))]
			}
		}
		set.Image = img
		t.Tilesets = append(t.Tilesets, set)
	}
	for range 3 {
		layer := level.TileLayer{Tiles: make([]uint32, t.Columns*t.Rows), Scenery: r.IntN(4) == 0}
		for i := range layer.Tiles {
			if r.IntN(3) > 0 {
				layer.Tiles[i] = t.Tilesets[r.IntN(2)].First + r.Uint32N(6) + r.Uint32N(8)<<29
			}
		}
		t.Layers = append(t.Layers, layer)
	}
	return t
}

// referencePixel looks at every tile for one pixel, and blends in floating point.
func referencePixel(t level.TileMap, p image.Point) (material terrain.Material, premultiplied [4]float64) {
	for _, layer := range t.Layers {
		for cell, number := range layer.Tiles {
			if number == 0 {
				continue
			}
			set := t.Tilesets[number<<4>>4/20]
			index, w, h := int(number<<4>>4-set.First), set.TileSize.X, set.TileSize.Y
			if number&level.FlipDiagonal != 0 {
				w, h = h, w
			}
			x, y := p.X-layer.Offset.X-cell%t.Columns*t.TileSize.X, p.Y-layer.Offset.Y-(cell/t.Columns+1)*t.TileSize.Y+h
			if x < 0 || y < 0 || x >= w || y >= h {
				continue
			}
			if number&level.FlipX != 0 {
				x = w - 1 - x
			}
			if number&level.FlipY != 0 {
				y = h - 1 - y
			}
			if number&level.FlipDiagonal != 0 {
				x, y = y, x
			}
			at := set.Image.Bounds().Min.Add(image.Pt(set.Margin+index%3*(set.TileSize.X+set.Spacing)+x, set.Margin+index/3*(set.TileSize.Y+set.Spacing)+y))
			c := set.Image.At(at.X, at.Y).(color.NRGBA)
			for i, channel := range []uint8{c.R, c.G, c.B, 255} {
				premultiplied[i] += (float64(channel) - premultiplied[i]) * float64(c.A) / 255
			}
			if c.A >= 128 && !layer.Scenery && index != 0 {
				if material = terrain.Ground; index == 1 || index == 5 {
					material = terrain.Rock
				}
			}
		}
	}
	return material, premultiplied
}

func TestTilesMatchTheReference(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		tiles := randomTiles(rapid.Uint64().Draw(t, "seed"), 0, 0, 30, 127, 128, 255)
		tiles.Layers[1].Offset = image.Pt(rapid.IntRange(-9, 9).Draw(t, "x"), rapid.IntRange(-9, 9).Draw(t, "y"))
		m, err := level.FromTiles(tiles, nil)
		server, errServer := level.FromTiles(tiles, &level.Options{Terrain: terrain.Options{NoPicture: true}})
		if err := errors.Join(err, errServer); err != nil {
			t.Fatal(err)
		}
		if server.Hash() != m.Hash() || server.HasPicture() {
			t.Fatal("NoPicture changes the physics, or keeps a picture")
		}
		picture := m.Image(m.Bounds())
		for y := range tiles.Rows * tiles.TileSize.Y {
			for x := range tiles.Columns * tiles.TileSize.X {
				material, want := referencePixel(tiles, image.Pt(x, y))
				r, g, b, a := picture.At(x, y).RGBA()
				for i, got := range []uint32{r, g, b, a} {
					if m.Material(x, y) != material || math.Abs(float64(got)/257-want[i]) > 2 {
						t.Fatalf("%d,%d is %v in %v, want %v in %v", x, y, m.Material(x, y), picture.At(x, y), material, want)
					}
				}
			}
		}
	})
}

// twoTiles is a map of two cells, magenta and white, from a paletted tileset.
func twoTiles() level.TileMap {
	img := image.NewPaletted(image.Rect(0, 0, 2, 1), color.Palette{color.NRGBA{255, 0, 255, 255}, color.White})
	img.Pix[1] = 1
	return level.TileMap{Columns: 2, Rows: 1, TileSize: image.Pt(1, 1),
		Tilesets: []level.Tileset{{Image: img}}, Layers: []level.TileLayer{{Tiles: []uint32{1, 2 | 1<<28}}}}
}

func TestTilesTakeAColourKey(t *testing.T) {
	direct := twoTiles()
	direct.Tilesets[0].Image = &image.NRGBA{Pix: []uint8{255, 0, 255, 255, 9, 9, 9, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}
	magenta := level.RGB(255, 0, 255)
	for i, c := range []struct {
		tiles level.TileMap
		key   level.Color
	}{{twoTiles(), magenta}, {twoTiles(), level.Index(0)}, {direct, magenta}} {
		m, err := level.FromTiles(c.tiles, &level.Options{Transparent: []level.Color{c.key}})
		if err != nil || m.Solid(0, 0) || !m.Solid(1, 0) {
			t.Errorf("case %d: the key is not air, or %v", i, err)
		}
		if _, _, _, a := c.tiles.Tilesets[0].Image.At(0, 0).RGBA(); a == 0 {
			t.Errorf("case %d: the caller's image has changed", i)
		}
	}
}

func TestBadTileMapsAreNamed(t *testing.T) {
	type (
		tiles   = *level.TileMap
		options = *level.Options
	)
	for want, spoil := range map[string]func(tiles, options){
		"is empty":                                 func(m tiles, _ options) { m.TileSize.Y = 0 },
		"too large: 2 × 1 cells of 1 × 1":          func(_ tiles, o options) { o.MaxPixels = 1 },
		"the limit is 268435456":                   func(m tiles, _ options) { m.Rows, m.TileSize.X = math.MaxInt, math.MaxInt },
		"layer 0 has 2 tiles":                      func(m tiles, _ options) { m.Rows = 2 },
		"beyond ±2^24":                             func(m tiles, _ options) { m.Layers[0].Offset.X = math.MinInt },
		"column 1, row 0: no tileset has tile num": func(m tiles, _ options) { m.Layers[0].Tiles[1] = 3 | level.FlipX },
		"no tileset has tile number 1":             func(m tiles, _ options) { m.Tilesets[0].First = 2 },
		"both start at number 1":                   func(m tiles, _ options) { m.Tilesets = append(m.Tilesets, m.Tilesets[0]) },
		"tileset 0: it has no image":               func(m tiles, _ options) { m.Tilesets[0].Image = nil },
		"tileset 0: too large":                     func(m tiles, _ options) { m.Tilesets[0].Image = image.White },
		"holds no tile":                            func(m tiles, _ options) { m.Tilesets[0].Margin = 1 },
		"spacing -1":                               func(m tiles, _ options) { m.Tilesets[0].Spacing = -1 },
		"the tiles are 0 to 1":                     func(m tiles, _ options) { m.Tilesets[0].Materials = map[int]terrain.Material{2: 1} },
		"material 7 of tile 1":                     func(m tiles, _ options) { m.Tilesets[0].Materials = map[int]terrain.Material{1: 7} },
		"Options.Scale":                            func(_ tiles, o options) { o.Scale = 2 },
	} {
		m, o := twoTiles(), level.Options{}
		spoil(&m, &o)
		if _, err := level.FromTiles(m, &o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
