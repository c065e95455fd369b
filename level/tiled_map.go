package level

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
)

// A tiledReader turns a Tiled map into a drawing.
type tiledReader struct {
	*editorFile
	tiledMap
	bounds    image.Rectangle
	layers    []*flatLayer
	tilesets  []*usedTileset           // in ascending order of first
	external  map[string]*tilesetFile  // by name
	templates map[string]*usedTemplate // by name
	tiles     map[uint32]*placedTile   // by global ID, without flips
}

// A flatLayer is a layer that is not a group, with what it inherits from its groups.
type flatLayer struct {
	*tiledLayer
	offset   collide.Vec
	opacity  float64
	tint     color.NRGBA
	hidden   bool
	parallax bool
	material choice

	rows  []cellRow    // of a tile layer, in the order of drawing
	image *image.NRGBA // of an image layer that is drawn
}

func notATiledMap(kind string) error {
	return fmt.Errorf("a Tiled %s, not a map: open a map that uses it", kind)
}

// decodeTiled reads either of Tiled's formats. A map in one may use a tileset or a template in the other.
func decodeTiled[T any](e *editorFile, text []byte, into *T) error {
	if isXML(text) {
		return decodeXML(text, into, &e.elements)
	}
	if err := scanJSON(text, &e.elements); err != nil {
		return err
	}
	return decodeJSON(text, into)
}

func (e *editorFile) readTiled(text []byte) (*drawing, error) {
	r := &tiledReader{editorFile: e, external: map[string]*tilesetFile{}, templates: map[string]*usedTemplate{}, tiles: map[uint32]*placedTile{}}
	err := decodeTiled(e, text, &r.tiledMap)
	switch root := r.XMLName.Local; {
	case root == "tileset" || root == "template":
		return nil, notATiledMap(root)
	case root != "" && root != "map":
		return nil, errors.New("SVG, XML or HTML text, not a Tiled map: if it is a drawing, export it as a PNG from an image editor")
	case err != nil:
		return nil, err
	}
	for _, step := range []func() error{r.checkGrid, r.listTilesets, r.listLayers, r.readLayers} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	d := &drawing{bounds: r.bounds, stamps: r.stamps}
	if err := r.setProperties(&d.properties, r.Properties); err != nil {
		return nil, err
	}
	d.objects, err = r.objects()
	return d, err
}

// checkGrid also sets the bounds of a map that is not infinite.
func (r *tiledReader) checkGrid() error {
	if r.Orientation != "orthogonal" && r.Orientation != "" {
		return fmt.Errorf("the map is %.20q, and only orthogonal maps are read: export a PNG with File > Export As Image in Tiled", r.Orientation)
	}
	if !slices.Contains([]string{"", "right-down", "right-up", "left-down", "left-up"}, r.RenderOrder) {
		return fmt.Errorf("%.20q is not one of Tiled's render orders", r.RenderOrder)
	}
	cells, cell := image.Pt(r.Width, r.Height), image.Pt(r.TileWidth, r.TileHeight)
	if r.Infinite {
		cells = image.Pt(1, 1)
	}
	if min(cells.X, cells.Y, cell.X, cell.Y) < 1 {
		return fmt.Errorf("a map of %d × %d cells, each %d × %d pixels, is empty", r.Width, r.Height, cell.X, cell.Y)
	}
	if err := checkArea(cells, cell, r.MaxPixels); err != nil {
		return err
	}
	r.bounds = image.Rect(0, 0, cells.X*cell.X, cells.Y*cell.Y)
	return checkRange("the map's size", r.bounds.Dx(), r.bounds.Dy())
}

func (r *tiledReader) listLayers() error {
	return r.flattenGroup(r.Layers, flatLayer{opacity: 1, tint: white})
}

func (r *tiledReader) flattenGroup(layers []*tiledLayer, group flatLayer) error {
	for _, layer := range layers {
		if layer.XMLName.Local == "layer" {
			layer.Type = "tilelayer"
		}
		layer.Type = cmp.Or(layer.Type, layer.XMLName.Local)
		if !slices.Contains([]string{"tilelayer", "imagelayer", "objectgroup", "group"}, layer.Type) {
			if layer.XMLName.Local == "" {
				return inLayer(layer.Name, fmt.Errorf("%.20q is not one of Tiled's types of layer", layer.Type))
			}
			continue // The format's advice for an unknown element.
		}
		flat, err := r.inherit(layer, group)
		if err != nil {
			return inLayer(layer.Name, err)
		}
		if layer.Type != "group" {
			r.layers = append(r.layers, &flat)
		} else if err := r.flattenGroup(layer.Layers, flat); err != nil {
			return err
		}
	}
	return nil
}

func inLayer(name string, err error) error { return fmt.Errorf("layer %.80q: %w", name, err) }

func (r *tiledReader) inherit(layer *tiledLayer, group flatLayer) (flatLayer, error) {
	l := group
	l.tiledLayer = layer
	l.offset = l.offset.Add(collide.Vec{X: layer.OffsetX, Y: layer.OffsetY})
	if layer.Type == "imagelayer" && layer.OffsetX == 0 && layer.OffsetY == 0 {
		l.offset = l.offset.Add(collide.Vec{X: float64(layer.X), Y: float64(layer.Y)})
	}
	l.opacity *= valueOr(layer.Opacity, 1)
	l.hidden = l.hidden || !valueOr(layer.Visible, true)
	l.parallax = l.parallax || valueOr(layer.ParallaxX, 1) != 1 || valueOr(layer.ParallaxY, 1) != 1
	if layer.TintColor != "" {
		tint, err := parseColor(layer.TintColor)
		if err != nil {
			return l, err
		}
		l.tint = multiply(l.tint, tint)
	}
	if !l.hidden && layer.Type != "objectgroup" {
		if layer.Mode != "" && layer.Mode != "normal" {
			return l, fmt.Errorf("the blend mode %.20q is not supported: make it normal, or hide the layer", layer.Mode)
		}
		own := r.materials.ofLayer(layer.Name)
		if !own.made {
			var err error
			if own, err = r.materialIn(layer.Properties); err != nil {
				return l, err
			}
		}
		l.material = cmp.Or(own, l.material)
	}
	return l, cmp.Or(checkRange("its offset", l.offset.X, l.offset.Y), checkRange("its opacity", l.opacity))
}

// readLayers decodes the layers' cells and images, and finds the bounds of an infinite map.
func (r *tiledReader) readLayers() error {
	for _, l := range r.layers {
		var err error
		switch {
		case l.Type == "tilelayer" && (!l.hidden || r.Infinite):
			l.rows, err = r.readRows(l.tiledLayer)
		case l.Type == "imagelayer" && !l.hidden && l.Image.exists():
			l.image, err = r.readImage(r.name, l.Image, l.TransparentColor)
		}
		if err != nil {
			return inLayer(l.Name, err)
		}
	}
	if r.Infinite {
		r.bounds = r.infiniteBounds()
	}
	return nil
}

// infiniteBounds are those of Tiled's own export: the blocks of 16 × 16 cells that have a
// tile, even in a hidden layer, and the images, with room for the layers' offsets.
func (r *tiledReader) infiniteBounds() image.Rectangle {
	const block = 16
	var cells, offsets image.Rectangle
	for _, l := range r.layers {
		for _, row := range l.rows {
			for i, gid := range row.cells {
				if corner := image.Pt((row.x+i)&-block, row.y&-block); gid&maxTileNumber != 0 {
					cells = cells.Union(image.Rectangle{corner, corner.Add(image.Pt(block, block))})
				}
			}
		}
		if l.Type == "tilelayer" {
			offsets.Min = image.Pt(min(offsets.Min.X, int(math.Floor(l.offset.X))), min(offsets.Min.Y, int(math.Floor(l.offset.Y))))
			offsets.Max = image.Pt(max(offsets.Max.X, int(math.Ceil(l.offset.X))), max(offsets.Max.Y, int(math.Ceil(l.offset.Y))))
		}
	}
	cells = cmp.Or(cells, image.Rect(0, 0, 1, 1))
	bounds := image.Rect(cells.Min.X*r.TileWidth, cells.Min.Y*r.TileHeight, cells.Max.X*r.TileWidth, cells.Max.Y*r.TileHeight)
	for _, l := range r.layers {
		if l.image != nil {
			covered := l.image.Rect.Add(rounded(l.offset))
			if l.RepeatX {
				covered.Min.X, covered.Max.X = bounds.Min.X, bounds.Max.X
			}
			if l.RepeatY {
				covered.Min.Y, covered.Max.Y = bounds.Min.Y, bounds.Max.Y
			}
			bounds = bounds.Union(covered)
		}
	}
	return image.Rectangle{bounds.Min.Add(offsets.Min), bounds.Max.Add(offsets.Max)}
}

// rounded takes a half right and down, wherever it is.
func rounded(v collide.Vec) image.Point {
	return image.Pt(int(math.Floor(v.X+0.5)), int(math.Floor(v.Y+0.5)))
}

func (r *tiledReader) stamps(stamp stamper) error {
	for _, l := range r.layers {
		var err error
		if l.image != nil {
			err = r.stampImage(l, stamp)
		} else if !l.hidden {
			err = r.stampTiles(l, stamp)
		}
		if err != nil {
			return inLayer(l.Name, err)
		}
	}
	r.warnOfUnusedTilesets()
	return nil
}

func (r *tiledReader) stampTiles(l *flatLayer, stamp stamper) error {
	offset, tint, material := rounded(l.offset), faded(l.tint, l.opacity), l.material
	if l.parallax {
		material = cmp.Or(material, scenery)
	}
	for _, row := range l.rows {
		for i := range row.cells {
			if r.drawsLeftward() {
				i = len(row.cells) - 1 - i
			}
			gid := row.cells[i]
			if gid&maxTileNumber == 0 {
				continue
			}
			placed, err := r.tile(gid & maxTileNumber)
			if err != nil {
				return fmt.Errorf("column %d, row %d: %w", row.x+i, row.y, err)
			}
			tile, corner := placed.inCell(gid, image.Pt((row.x+i)*r.TileWidth, (row.y+1)*r.TileHeight))
			tile.tint = tint
			if err := stamp(tile.madeOf(material), corner.Add(offset)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *tiledReader) stampImage(l *flatLayer, stamp stamper) error {
	tile := cutTile(l.image, l.image.Rect).madeOf(cmp.Or(l.material, scenery))
	tile.tint = faded(l.tint, l.opacity)
	covered := l.image.Rect.Add(rounded(l.offset))
	// The corner of the copy that covers the map's top left.
	first := r.bounds.Min.Sub(r.bounds.Min.Sub(covered.Min).Mod(l.image.Rect))
	if l.RepeatX {
		covered.Min.X, covered.Max.X = first.X, r.bounds.Max.X
	}
	if l.RepeatY {
		covered.Min.Y, covered.Max.Y = first.Y, r.bounds.Max.Y
	}
	for y := covered.Min.Y; y < covered.Max.Y; y += tile.size.Y {
		for x := covered.Min.X; x < covered.Max.X; x += tile.size.X {
			if err := stamp(tile, image.Pt(x, y)); err != nil {
				return err
			}
		}
	}
	return nil
}
