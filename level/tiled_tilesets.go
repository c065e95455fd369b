package level

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"sort"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/pixel/pixels"
)

// A usedTileset is a map's entry for a tileset. Its files are read when a tile needs
// them, so one that the level does not use costs nothing and cannot stop it from opening.
type usedTileset struct {
	*tiledTileset
	file   *tilesetFile // nil until it is needed
	warned bool
}

// A tilesetFile is a tileset's definition.
type tilesetFile struct {
	*tiledTileset
	name     string // of the file that its paths start from
	byID     map[uint32]*tiledTile
	sheet    *image.NRGBA // nil until it is needed, and in a collection of images
	material choice       // set with the first tile that is drawn
	drawn    bool
}

// A placedTile is a tile as a layer draws it.
type placedTile struct {
	flippedTile
	box    image.Point // its bottom left corner is the cell's, and the tile is centred in it
	offset image.Point
}

func (r *tiledReader) listTilesets() error {
	for _, set := range r.Tilesets {
		r.tilesets = append(r.tilesets, &usedTileset{tiledTileset: set})
	}
	slices.SortStableFunc(r.tilesets, func(a, b *usedTileset) int { return cmp.Compare(a.FirstGID, b.FirstGID) })
	for i, set := range r.tilesets {
		if set.FirstGID == 0 || i > 0 && set.FirstGID == r.tilesets[i-1].FirstGID {
			return fmt.Errorf("tileset %.80q has no firstgid of its own", cmp.Or(set.Source, set.Name))
		}
	}
	return nil
}

// find returns the tileset of a global ID that has no flips, and the tile's ID within it.
func (r *tiledReader) find(gid uint32) (*tilesetFile, uint32, error) {
	i := sort.Search(len(r.tilesets), func(i int) bool { return r.tilesets[i].FirstGID > gid }) - 1
	if i < 0 {
		return nil, 0, fmt.Errorf("no tileset has tile number %d", gid)
	}
	set := r.tilesets[i]
	if set.file == nil {
		var err error
		if set.file, err = r.readTileset(r.name, set.tiledTileset); err != nil {
			return nil, 0, err
		}
	}
	return set.file, gid - set.FirstGID, nil
}

// readTileset returns the tileset that an entry in the file from holds or refers to.
func (r *tiledReader) readTileset(from string, entry *tiledTileset) (*tilesetFile, error) {
	if entry.Source == "" {
		return newTilesetFile(from, entry), nil
	}
	name, err := r.locate(from, entry.Source)
	if err == nil && r.external[name] == nil {
		err = r.useText(name, func(text []byte) error {
			var set tiledTileset
			if err := decodeTiled(r.editorFile, text, &set); err != nil {
				return err
			}
			if isXML(text) && set.XMLName.Local != "tileset" || !set.Image.exists() && len(set.Tiles) == 0 {
				return errors.New("not a Tiled tileset, or one with no tiles")
			}
			r.external[name] = newTilesetFile(name, &set)
			return nil
		})
	}
	if err != nil {
		return nil, fmt.Errorf("tileset %w", err)
	}
	return r.external[name], nil
}

func newTilesetFile(name string, set *tiledTileset) *tilesetFile {
	f := &tilesetFile{tiledTileset: set, name: name, byID: map[uint32]*tiledTile{}}
	for _, tile := range set.Tiles {
		f.byID[tile.ID] = tile
	}
	return f
}

// warnOfUnusedTilesets tells, once, of a file that is missing but was not needed.
func (r *tiledReader) warnOfUnusedTilesets() {
	const most = 10
	for _, set := range r.tilesets {
		ref := set.Source
		if ref == "" && set.Image != nil {
			ref = set.Image.Source
		}
		if set.file != nil || set.warned || ref == "" || len(r.warnings) >= most {
			continue
		}
		set.warned = true
		if _, err := r.locate(r.name, ref); err != nil {
			r.warn("", "a tileset that no visible tile uses cannot be read (%v)", err)
		}
	}
}

func (i *tiledImage) exists() bool { return i != nil && (i.Source != "" || i.Data != nil) }

// readImage reads an image that the file from names or embeds. JSON gives the colour key apart.
func (r *tiledReader) readImage(from string, img *tiledImage, transparent string) (*image.NRGBA, error) {
	transparent = cmp.Or(img.Transparent, transparent)
	if img.Source != "" {
		return r.image(from, img.Source, transparent)
	}
	if img.Data.image == nil {
		data, err := decodeBase64(img.Data.Text)
		if err == nil {
			img.Data.image, err = r.decodeImage(from, bytes.NewReader(data), transparent)
		}
		if err != nil {
			return nil, fmt.Errorf("embedded image: %w", err)
		}
	}
	return img.Data.image, nil
}

// tile returns the tile with a global ID that has no flips.
func (r *tiledReader) tile(gid uint32) (*placedTile, error) {
	if tile := r.tiles[gid]; tile != nil {
		return tile, nil
	}
	if err := r.elements.spend(1); err != nil {
		return nil, err
	}
	set, id, err := r.find(gid)
	if err != nil {
		return nil, err
	}
	if r.tiles[gid], err = r.placeTile(set, id); err != nil {
		return nil, fmt.Errorf("tileset %.80q: %w", set.Name, err)
	}
	return r.tiles[gid], nil
}

func (r *tiledReader) placeTile(set *tilesetFile, id uint32) (*placedTile, error) {
	if !set.drawn {
		err := checkRange("it", set.TileWidth, set.TileHeight, set.Margin, set.Spacing, set.TileOffset.X, set.TileOffset.Y)
		if err != nil {
			return nil, err
		}
		if set.material, err = r.materialIn(set.Properties); err != nil {
			return nil, err
		}
		set.drawn = true
	}
	own, shown := valueOr(set.byID[id], tiledTile{}), id
	if len(own.Animation) > 0 {
		shown = own.Animation[0].TileID
	}
	material, err := r.materialIn(own.Properties)
	if err != nil {
		return nil, fmt.Errorf("tile %d: %w", id, err)
	}
	img, part, err := r.pixelsOf(set, shown)
	if err != nil {
		return nil, err
	}
	t := &placedTile{cutTile(img, part), part.Size(), image.Pt(set.TileOffset.X, set.TileOffset.Y)}
	if cell := image.Pt(r.TileWidth, r.TileHeight); set.TileRenderSize == "grid" && cell != t.size {
		if err := r.imagePixels.spend(area(image.Rectangle{Max: cell})); err != nil {
			return nil, err
		}
		if err := t.fit(cell, set.FillMode == "preserve-aspect-fit"); err != nil {
			return nil, err
		}
	}
	t.flippedTile = t.madeOf(cmp.Or(material, set.material))
	return t, nil
}

// pixelsOf returns the image that holds a tile, and the tile's part of it.
func (r *tiledReader) pixelsOf(set *tilesetFile, id uint32) (img *image.NRGBA, part image.Rectangle, err error) {
	if !set.Image.exists() {
		return r.pixelsInCollection(set, id)
	}
	if set.sheet == nil {
		if set.sheet, err = r.readImage(set.name, set.Image, set.TransparentColor); err != nil {
			return nil, part, err
		}
	}
	grid, err := newTileGrid(set.sheet.Rect.Size(), image.Pt(set.TileWidth, set.TileHeight), set.Margin, set.Spacing)
	if err != nil {
		return nil, part, err
	}
	if int64(id) >= int64(grid.count) {
		return nil, part, fmt.Errorf("it has no tile %d: its image holds %d", id, grid.count)
	}
	return set.sheet, grid.rect(int(id)), nil
}

func (r *tiledReader) pixelsInCollection(set *tilesetFile, id uint32) (img *image.NRGBA, part image.Rectangle, err error) {
	tile := set.byID[id]
	if tile == nil || !tile.Image.exists() {
		return nil, part, fmt.Errorf("it has no tile %d", id)
	}
	if err := checkRange("a tile's rectangle", tile.X, tile.Y, tile.Width, tile.Height); err != nil {
		return nil, part, err
	}
	if img, err = r.readImage(set.name, tile.Image, ""); err != nil {
		return nil, part, err
	}
	part = image.Rect(0, 0, cmp.Or(tile.Width, img.Rect.Dx()), cmp.Or(tile.Height, img.Rect.Dy())).Add(image.Pt(tile.X, tile.Y))
	if !part.In(img.Rect) {
		return nil, part, fmt.Errorf("tile %d is at %v, beyond its image of %d × %d", id, part, img.Rect.Dx(), img.Rect.Dy())
	}
	return img, part, nil
}

// fit resamples the tile to a cell, by the nearest pixel, and scales its offset alike.
func (t *placedTile) fit(cell image.Point, keepAspect bool) error {
	scale := collide.Vec{X: float64(cell.X) / float64(t.size.X), Y: float64(cell.Y) / float64(t.size.Y)}
	if keepAspect {
		scale.X = math.Min(scale.X, scale.Y)
		scale.Y = scale.X
	}
	scaled := func(p image.Point) collide.Vec {
		return collide.Vec{X: float64(float64(p.X) * scale.X), Y: float64(float64(p.Y) * scale.Y)}
	}
	offset, size := scaled(t.offset), rounded(scaled(t.size))
	if err := checkRange("its scaled offset", offset.X, offset.Y); err != nil {
		return err
	}
	nearest := func(i, from, to int) int { return int((2*int64(i) + 1) * int64(from) / (2 * int64(to))) }
	img := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			from := t.start + nearest(x, t.size.X, size.X)*t.stepX + nearest(y, t.size.Y, size.Y)*t.stepY
			img.SetNRGBA(x, y, pixels.At(t.pix[from:], 0))
		}
	}
	*t = placedTile{cutTile(img, img.Rect), cell, rounded(offset)}
	return nil
}

// inCell applies a global ID's flips, and returns the tile with its top left corner.
func (t *placedTile) inCell(gid uint32, bottomLeft image.Point) (flippedTile, image.Point) {
	tile, box := t.flipped(gid), t.box
	if gid&FlipDiagonal != 0 {
		box.X, box.Y = box.Y, box.X
	}
	return tile, bottomLeft.Sub(image.Pt(0, box.Y)).Add(box.Sub(tile.size).Div(2)).Add(t.offset)
}
