package level

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"

	"github.com/crater2d/crater/internal/pixel/pixels"
	"github.com/crater2d/crater/internal/tool/imagefile"
	"github.com/crater2d/crater/terrain"
)

// A sheet is a checked Tileset, with its defaults filled in.
type sheet struct {
	Tileset
	tileGrid
	pixels *image.NRGBA // a copy of Image, with the colour keys cleared
}

// A tileGrid says where the tiles of an image lie.
type tileGrid struct {
	tile            image.Point
	margin, spacing int
	columns, count  int
}

func newTileGrid(size, tile image.Point, margin, spacing int) (tileGrid, error) {
	g := tileGrid{tile: tile, margin: margin, spacing: spacing}
	switch {
	case min(tile.X, tile.Y) < 1 || min(margin, spacing) < 0 || max(margin, spacing) > maxOffset:
		return g, fmt.Errorf("tiles of %d × %d with margin %d and spacing %d are not possible", tile.X, tile.Y, margin, spacing)
	case tile.X > size.X-margin || tile.Y > size.Y-margin:
		return g, fmt.Errorf("its image of %d × %d holds no tile of %d × %d with margin %d", size.X, size.Y, tile.X, tile.Y, margin)
	}
	// As in Tiled, the last tile needs no margin or spacing after it.
	fit := func(length, tileLength int) int { return (length - margin + spacing) / (tileLength + spacing) }
	g.columns = fit(size.X, tile.X)
	g.count = g.columns * fit(size.Y, tile.Y)
	return g, nil
}

func (g tileGrid) rect(index int) image.Rectangle {
	corner := image.Pt(g.margin+index%g.columns*(g.tile.X+g.spacing), g.margin+index/g.columns*(g.tile.Y+g.spacing))
	return image.Rectangle{corner, corner.Add(g.tile)}
}

// sheets are in descending order of First.
type sheets []*sheet

func newSheets(t TileMap, o *Options) (sheets, error) {
	var all sheets
	for i, set := range t.Tilesets {
		set.TileSize, set.First = cmp.Or(set.TileSize, t.TileSize), cmp.Or(set.First, 1)
		if j := slices.IndexFunc(all, func(s *sheet) bool { return s.First == set.First }); j >= 0 {
			return nil, fmt.Errorf("tilesets %d and %d both start at number %d: set Tileset.First", j, i, set.First)
		}
		s, err := newSheet(set, o)
		if err != nil {
			return nil, fmt.Errorf("tileset %d: %w", i, err)
		}
		all = append(all, s)
	}
	slices.SortFunc(all, func(a, b *sheet) int { return cmp.Compare(b.First, a.First) })
	return all, nil
}

func newSheet(set Tileset, o *Options) (*sheet, error) {
	if set.Image == nil {
		return nil, errors.New("it has no image")
	}
	size := set.Image.Bounds().Size()
	grid, err := newTileGrid(size, set.TileSize, set.Margin, set.Spacing)
	if err != nil {
		return nil, err
	}
	if err := checkArea(image.Pt(1, 1), size, max(o.MaxPixels, defaultMaxPixels)); err != nil {
		return nil, err
	}
	s := &sheet{Tileset: set, tileGrid: grid}
	for _, index := range slices.Sorted(maps.Keys(set.Materials)) {
		if index < 0 || index >= s.count {
			return nil, fmt.Errorf("tile %d has a material, but the tiles are 0 to %d", index, s.count-1)
		}
		if material := set.Materials[index]; !o.defines(material) {
			return nil, fmt.Errorf("material %d of tile %d is not in Options.Terrain.Materials", material, index)
		}
	}
	return s, s.copyPixels(o.Transparent)
}

func (s *sheet) copyPixels(keys []Color) error {
	source := s.Image
	if indexed, ok := source.(*image.Paletted); ok {
		keyed := *indexed
		keyed.Palette = slices.Clone(indexed.Palette)
		file := newLayer("", imagefile.Image{Image: &keyed})
		for _, key := range keys {
			file.clear(key)
		}
		source, keys = &keyed, nil
	}
	s.pixels = pixels.Copy(source)
	file := newLayer("", imagefile.Image{Image: s.pixels})
	for _, key := range keys {
		if key.indexed {
			return fmt.Errorf("%v means nothing, as its image has no palette", key)
		}
		file.clear(key)
	}
	return nil
}

// A flippedTile walks a tile's pixels in the order in which they are drawn.
type flippedTile struct {
	pix          []uint8
	start        int         // the offset in pix of the pixel that is drawn at the top left
	stepX, stepY int         // the offsets from a pixel to those drawn right of it and below it
	size         image.Point // as drawn
	material     terrain.Material
	tint         color.NRGBA // multiplies each pixel, so white changes nothing

	// chosen is set if the level's author gave it its material. Then it is solid however
	// faintly the tint draws it, as a translucent layer of water should be.
	chosen bool
}

// tile finds a layer's number, which is not 0, and applies its flips.
func (all sheets) tile(number uint32) (flippedTile, error) {
	id := number & maxTileNumber
	i := slices.IndexFunc(all, func(s *sheet) bool { return s.First <= id })
	if i < 0 {
		return flippedTile{}, fmt.Errorf("no tileset has tile number %d", id)
	}
	s := all[i]
	index := int(id - s.First)
	if index >= s.count {
		return flippedTile{}, fmt.Errorf("no tileset has tile number %d: the one from %d has %d tiles", id, s.First, s.count)
	}
	t := cutTile(s.pixels, s.rect(index).Add(s.pixels.Rect.Min))
	if material, listed := s.Materials[index]; listed {
		t.material = material
	}
	return t.flipped(number), nil
}

// flipped applies the flips that a layer's number has.
func (t flippedTile) flipped(number uint32) flippedTile {
	if number&FlipDiagonal != 0 {
		t.stepX, t.stepY = t.stepY, t.stepX
		t.size.X, t.size.Y = t.size.Y, t.size.X
	}
	if number&FlipX != 0 {
		t.start += (t.size.X - 1) * t.stepX
		t.stepX = -t.stepX
	}
	if number&FlipY != 0 {
		t.start += (t.size.Y - 1) * t.stepY
		t.stepY = -t.stepY
	}
	return t
}
