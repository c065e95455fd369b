package level_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"log"
	"os"

	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

func ExampleLoad() {
	m, warnings, err := level.Load("testdata/map.png", "testdata/mask.png", nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, w := range warnings {
		log.Print(w)
	}
	fmt.Println(m.Bounds(), m.Solid(80, 0), m.Material(80, 99) == terrain.Rock)
	// Output: (0,0)-(160,100) false true
}

// The mask's white becomes a material of our own, which a weak blast cannot break.
func ExampleOptions() {
	const Brick terrain.Material = 3
	options := &level.Options{
		Colors: map[level.Color]terrain.Material{level.RGB(255, 255, 255): Brick},
		Terrain: terrain.Options{
			Materials: map[terrain.Material]terrain.Substance{Brick: {Name: "brick", Hardness: 5}},
		},
	}
	m, _, err := level.Load("testdata/map.png", "testdata/mask.png", options)
	if err != nil {
		log.Fatal(err)
	}
	for _, power := range []int{4, 5} {
		change, err := m.Blast(terrain.Blast{Center: image.Pt(20, 60), Radius: 10, Power: power})
		fmt.Println(change.RemovedOf(Brick), err)
	}
	// Output:
	// 0 <nil>
	// 317 <nil>
}

// An embed.FS serves as well as this folder.
func ExampleRead() {
	assets := os.DirFS("testdata")
	file, err := assets.Open("map.png")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	m, warnings, err := level.Read(file, nil, nil)
	fmt.Println(m.Bounds(), warnings, err)
	// Output: (0,0)-(160,100) [] <nil>
}

// The tile numbers would come from a game's own generator.
func ExampleFromTiles() {
	tileset := image.NewNRGBA(image.Rect(0, 0, 35, 18))
	draw.Draw(tileset, tileset.Rect, image.White, image.Point{}, draw.Src)

	m, err := level.FromTiles(level.TileMap{
		Columns: 3, Rows: 2, TileSize: image.Pt(16, 16),
		Tilesets: []level.Tileset{{
			Image: tileset, Margin: 1, Spacing: 1,
			Materials: map[int]terrain.Material{1: terrain.Rock}, // the second tile, number 2 below
		}},
		Layers: []level.TileLayer{{Tiles: []uint32{
			0, 1, 1 | level.FlipX,
			2, 2, 2,
		}}},
	}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Bounds(), m.Solid(8, 8), m.Solid(24, 8), m.Material(8, 24) == terrain.Rock)
	// Output: (0,0)-(48,32) false true true
}

// A second tileset has tall tiles, for trees that are only drawn.
func ExampleFromTiles_scenery() {
	white := func(width, height int) image.Image {
		return image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{color.White})
	}
	m, err := level.FromTiles(level.TileMap{
		Columns: 2, Rows: 3, TileSize: image.Pt(16, 16),
		Tilesets: []level.Tileset{{Image: white(16, 16)}, {Image: white(8, 32), TileSize: image.Pt(8, 32), First: 2}},
		Layers: []level.TileLayer{
			{Tiles: []uint32{0, 0, 2, 0, 0, 0}, Offset: image.Pt(4, 0), Scenery: true},
			{Tiles: []uint32{0, 0, 0, 0, 1 | level.FlipY, 1 | level.FlipDiagonal}},
		},
	}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("tree:", m.Image(m.Bounds()).At(10, 2), m.Solid(10, 2), "floor:", m.Solid(10, 40))
	// Output: tree: {255 255 255 255} false floor: true
}
