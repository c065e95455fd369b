package level

import (
	"errors"
	"fmt"
	"image"

	"github.com/crater2d/crater/terrain"
)

// A TileMap is a level of tiles on a rectangular grid, such as a game generates.
// For Tiled's and LDtk's files, call [Load].
type TileMap struct {
	Columns, Rows int         // the size of the grid, in cells
	TileSize      image.Point // the size of a cell, in pixels
	Tilesets      []Tileset
	Layers        []TileLayer // from the back to the front
}

// A Tileset is an image cut into tiles, which count from 0, row by row.
type Tileset struct {
	Image image.Image

	// TileSize is in pixels, and the zero value means the map's. A tile of another
	// size has its bottom left corner on its cell's, as in Tiled.
	TileSize image.Point

	// Margin is the pixels left of and above the first tile, and Spacing those
	// between two tiles.
	Margin, Spacing int

	// First is the number that layers use for tile 0: Tiled's "firstgid". 0 means 1.
	// A number belongs to the tileset with the highest First that is not above it.
	First uint32

	// Materials gives the material of a tile's opaque pixels, by its place in this
	// tileset. A tile that is not listed is terrain.Ground. One of terrain.Air is
	// scenery: it is drawn, and leaves the physics as the layers behind made it.
	Materials map[int]terrain.Material
}

// A TileLayer has a tile number for each cell of its map.
type TileLayer struct {
	// Tiles goes row by row from the top left. 0 is an empty cell. A number may
	// be combined with FlipX, FlipY and FlipDiagonal, so Tiled's go in unchanged.
	Tiles []uint32

	// Offset moves the layer, in pixels. What leaves the map is cut off.
	Offset image.Point

	// Scenery draws the layer and gives it no physics, whatever its tiles' materials.
	Scenery bool
}

// These bits of a number in [TileLayer.Tiles] flip its tile. FlipDiagonal applies
// first, so FlipDiagonal|FlipX is a quarter turn clockwise.
const (
	FlipX        uint32 = 1 << 31 // swaps left and right
	FlipY        uint32 = 1 << 30 // swaps top and bottom
	FlipDiagonal uint32 = 1 << 29 // swaps x and y
)

// maxTileNumber masks out the flips, and bit 28, which Tiled uses on hexagonal
// maps and may leave set on others.
const maxTileNumber = 1<<28 - 1

// maxOffset is the terrain's own range of coordinates.
const maxOffset = 1 << 24

// FromTiles draws a tile map and returns it as a map of Columns × Rows cells.
// Each pixel has the material of the frontmost tile that is solid there: one that
// is not scenery, and has an alpha of at least o.Terrain.Alpha.
//
// Of the options, Terrain and MaxPixels apply as in [Load], and Transparent applies
// to each tileset's image. Colors and Scale must be unset. A number that no tileset
// has is an error, which names its layer and cell. FromTiles changes nothing in t,
// and keeps no part of it.
func FromTiles(t TileMap, o *Options) (*terrain.Map, error) {
	options, err := o.withDefaults()
	if err != nil {
		return nil, err
	}
	if len(options.Colors) > 0 || options.Scale > 1 {
		return nil, errors.New("level: FromTiles takes neither Options.Colors nor Options.Scale")
	}
	if err := t.check(options.MaxPixels); err != nil {
		return nil, fmt.Errorf("level: %w", err)
	}
	sheets, err := newSheets(t, &options)
	if err != nil {
		return nil, fmt.Errorf("level: %w", err)
	}
	c := newCanvas(image.Pt(t.Columns*t.TileSize.X, t.Rows*t.TileSize.Y), &options.Terrain)
	for i, layer := range t.Layers {
		for cell, number := range layer.Tiles {
			if number&maxTileNumber == 0 {
				continue
			}
			column, row := cell%t.Columns, cell/t.Columns
			tile, err := sheets.tile(number)
			if err != nil {
				return nil, fmt.Errorf("level: layer %d, column %d, row %d: %w", i, column, row, err)
			}
			if layer.Scenery {
				tile.material = terrain.Air
			}
			corner := image.Pt(column*t.TileSize.X, (row+1)*t.TileSize.Y-tile.size.Y)
			c.draw(tile, corner.Add(layer.Offset))
		}
	}
	return c.toMap(options.Terrain)
}

func (t *TileMap) check(maxPixels int64) error {
	if min(t.Columns, t.Rows, t.TileSize.X, t.TileSize.Y) < 1 {
		return fmt.Errorf("a tile map of %d × %d cells, each %d × %d pixels, is empty", t.Columns, t.Rows, t.TileSize.X, t.TileSize.Y)
	}
	if err := checkArea(image.Pt(t.Columns, t.Rows), t.TileSize, maxPixels); err != nil {
		return err
	}
	for i, layer := range t.Layers {
		if len(layer.Tiles) != t.Columns*t.Rows {
			return fmt.Errorf("layer %d has %d tiles, but the map has %d × %d cells", i, len(layer.Tiles), t.Columns, t.Rows)
		}
		if p := layer.Offset; min(p.X, p.Y) < -maxOffset || max(p.X, p.Y) > maxOffset {
			return fmt.Errorf("layer %d has the offset %v, which is beyond ±2^24", i, p)
		}
	}
	return nil
}
