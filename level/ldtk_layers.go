package level

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// An ldtkReader draws one level of an LDtk project.
type ldtkReader struct {
	*editorFile
	layers     []*ldtkLayer // from the back to the front
	defs       map[int]*ldtkLayerDef
	tilesets   map[int]*ldtkTileset
	sheets     map[int]*ldtkSheet // the tilesets that have been read
	grids      map[*ldtkLayer][]uint32
	values     map[*ldtkLayerDef]map[uint32]*gridValue
	hasIntGrid bool // if so it gives the physics, and tiles only the look
}

type ldtkSheet struct {
	*image.NRGBA
	side   int
	tagged map[int32]choice // by tile ID
}

// A gridValue is one of an IntGrid layer's values.
type gridValue struct {
	name, group, color string
	tile               *flippedTile // nil until a cell needs it
}

func newLDtkReader(e *editorFile, project *ldtkProject, layers []*ldtkLayer) (*ldtkReader, error) {
	r := &ldtkReader{
		editorFile: e, layers: layers,
		defs: map[int]*ldtkLayerDef{}, tilesets: map[int]*ldtkTileset{}, sheets: map[int]*ldtkSheet{},
		grids: map[*ldtkLayer][]uint32{}, values: map[*ldtkLayerDef]map[uint32]*gridValue{},
	}
	for _, def := range project.Defs.Layers {
		r.defs[def.UID] = def
	}
	for _, set := range project.Defs.Tilesets {
		r.tilesets[set.UID] = set
	}
	for _, l := range layers {
		if err := r.readLayer(l); err != nil {
			return nil, inLayer(l.Identifier, err)
		}
	}
	return r, nil
}

func (r *ldtkReader) readLayer(l *ldtkLayer) (err error) {
	def := r.defs[l.LayerDefUID]
	switch {
	case !slices.Contains([]string{"IntGrid", "Tiles", "AutoLayer", "Entities"}, l.Type):
		return fmt.Errorf("%.20q is not one of LDtk's types of layer", l.Type)
	case def == nil:
		return fmt.Errorf("the project has no definition %d for it", l.LayerDefUID)
	case l.GridSize < 1 || min(l.Columns, l.Rows) < 0:
		return fmt.Errorf("a grid of %d × %d cells, each %d pixels, is not possible", l.Columns, l.Rows, l.GridSize)
	}
	side := int64(l.GridSize)
	err = cmp.Or(checkRange("it", l.OffsetX, l.OffsetY, l.GridSize, l.Columns, l.Rows), checkRange("its size in pixels", side*int64(l.Columns), side*int64(l.Rows)))
	if err != nil || l.Type != "IntGrid" {
		return err
	}
	if len(l.IntGridCSV) == 0 {
		return errors.New("it has no intGridCsv, as before LDtk 0.8: open the project in a current LDtk, and save it again")
	}
	if err := r.cells.spend(int64(l.Columns) * int64(l.Rows)); err != nil {
		return err
	}
	r.hasIntGrid = r.hasIntGrid || r.materials.ofLayer(l.Identifier) != scenery
	if r.values[def] == nil {
		r.values[def] = def.values()
	}
	r.grids[l], err = parseJSONCells(l.IntGridCSV, l.Columns*l.Rows)
	return err
}

func (def *ldtkLayerDef) values() map[uint32]*gridValue {
	groups := map[int]string{}
	for _, group := range def.IntGridValuesGroups {
		groups[group.UID] = group.Identifier
	}
	values := map[uint32]*gridValue{}
	for i, v := range def.IntGridValues {
		// Old projects number their values by their places.
		values[cmp.Or(v.Value, uint32(i+1))] = &gridValue{name: v.Identifier, group: groups[v.GroupUID], color: v.Color}
	}
	return values
}

func (r *ldtkReader) stamps(stamp stamper) error {
	for _, l := range r.layers {
		err := r.stampGrid(l, stamp)
		if err == nil && valueOr(l.Visible, true) {
			err = r.stampTiles(l, stamp)
		}
		if err != nil {
			return inLayer(l.Identifier, err)
		}
	}
	return nil
}

// stampGrid gives each cell of an IntGrid its material. As in the editor, the values'
// colours show only in a layer that has no tileset.
func (r *ldtkReader) stampGrid(l *ldtkLayer, stamp stamper) error {
	tint, material := faded(white, valueOr(l.Opacity, 1)), r.materials.ofLayer(l.Identifier)
	if l.TilesetUID != nil || !valueOr(l.Visible, true) {
		tint.A = 0
	}
	values := r.values[r.defs[l.LayerDefUID]]
	for i, number := range r.grids[l] {
		if number == 0 {
			continue
		}
		column, row := i%l.Columns, i/l.Columns
		v := values[number]
		if v == nil {
			return fmt.Errorf("column %d, row %d: the layer's definition has no value %d", column, row, number)
		}
		if v.tile == nil {
			c, err := parseColor(v.color)
			if err != nil {
				return err
			}
			v.tile = new(plainTile(c))
			if !material.made {
				*v.tile = v.tile.madeOf(r.materialOf(v))
			}
		}
		tile := v.tile.madeOf(material)
		tile.size, tile.tint = image.Pt(l.GridSize, l.GridSize), tint
		if err := stamp(tile, image.Pt(l.OffsetX+column*l.GridSize, l.OffsetY+row*l.GridSize)); err != nil {
			return err
		}
	}
	return nil
}

func (r *ldtkReader) materialOf(v *gridValue) choice {
	if c := cmp.Or(r.materials.find(v.name), r.materials.find(v.group)); c.made {
		return c
	}
	if v.name == "" || fold(v.name) == "walls" { // as LDtk's own samples name plain ground
		return choice{terrain.Ground, true}
	}
	return r.materials.need(v.name)
}

func (r *ldtkReader) stampTiles(l *ldtkLayer, stamp stamper) error {
	tiles := l.AutoLayerTiles
	if l.Type == "Tiles" {
		tiles = l.GridTiles
	}
	if len(tiles) == 0 || l.TilesetUID == nil { // A layer keeps its old tiles when its tileset is taken away.
		return nil
	}
	sheet, err := r.sheet(*l.TilesetUID)
	if err != nil {
		return err
	}
	def := r.defs[l.LayerDefUID]
	var material choice
	if l.Type != "IntGrid" {
		material = r.materials.find(l.Identifier)
	}
	if r.hasIntGrid || l.Type == "IntGrid" || def.ParallaxFactorX != 0 || def.ParallaxFactorY != 0 {
		material = cmp.Or(material, scenery)
	}
	// A tile of another size than its cell is placed in it by the layer's pivot.
	room := l.GridSize - sheet.side
	inset := rounded(collide.Vec{X: min(max(def.TilePivotX, 0), 1), Y: min(max(def.TilePivotY, 0), 1)}.Scale(float64(room)))
	for _, t := range tiles {
		if err := checkRange("a tile", int(t.At[0]), int(t.At[1]), int(t.Source[0]), int(t.Source[1])); err != nil {
			return err
		}
		// LDtk counts a sheet's partial column and row, so a tile may have less than its full size.
		source := image.Pt(int(t.Source[0]), int(t.Source[1]))
		if !source.In(sheet.Rect) {
			return fmt.Errorf("tile %d is at %v, beyond its tileset's image of %d × %d: open the project in LDtk, and save it again",
				t.ID, source, sheet.Rect.Dx(), sheet.Rect.Dy())
		}
		tile := cutTile(sheet.NRGBA, image.Rect(0, 0, sheet.side, sheet.side).Add(source).Intersect(sheet.Rect))
		inCell := inset
		if t.Flips&1 != 0 {
			tile, inCell.X = tile.flipped(FlipX), l.GridSize-inset.X-tile.size.X
		}
		if t.Flips&2 != 0 {
			tile, inCell.Y = tile.flipped(FlipY), l.GridSize-inset.Y-tile.size.Y
		}
		tile.tint = faded(faded(white, valueOr(l.Opacity, 1)), valueOr(t.Alpha, 1))
		corner := image.Pt(l.OffsetX+int(t.At[0]), l.OffsetY+int(t.At[1])).Add(inCell)
		if err := stamp(tile.madeOf(cmp.Or(material, sheet.tagged[t.ID])), corner); err != nil {
			return err
		}
	}
	return nil
}

// sheet reads a tileset when a layer first needs it. Those of entities are never read.
func (r *ldtkReader) sheet(uid int) (*ldtkSheet, error) {
	if sheet := r.sheets[uid]; sheet != nil {
		return sheet, nil
	}
	set := r.tilesets[uid]
	if set == nil {
		return nil, fmt.Errorf("the project has no tileset %d", uid)
	}
	sheet := &ldtkSheet{side: set.TileGridSize, tagged: map[int32]choice{}}
	var err error
	switch {
	case set.EmbedAtlas != "":
		err = errors.New("it is LDtk's built-in icons, which are not in the project: use a tileset with its own image, or hide the layer")
	case set.RelPath == "":
		err = errors.New("it has no image")
	case sheet.side < 1 || sheet.side > maxOffset:
		err = fmt.Errorf("tiles of %d pixels are not possible", sheet.side)
	default:
		sheet.NRGBA, err = r.image(r.name, set.RelPath, "")
	}
	if err != nil {
		return nil, fmt.Errorf("tileset %.80q: %w", set.Identifier, err)
	}
	for _, tag := range set.EnumTags {
		if material := r.materials.find(tag.EnumValueID); material.made {
			if err := r.elements.spend(int64(len(tag.TileIDs))); err != nil {
				return nil, err
			}
			for _, id := range tag.TileIDs {
				sheet.tagged[id] = cmp.Or(sheet.tagged[id], material)
			}
		}
	}
	r.sheets[uid] = sheet
	return sheet, nil
}
