package level

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/crater2d/crater/collide"
)

// A usedTemplate is the object in a template file.
type usedTemplate struct {
	tiledObject
	set  *tilesetFile // nil unless it is a tile
	tile uint32       // within set
}

func (r *tiledReader) objects() ([]Object, error) {
	var objects []Object
	for _, l := range r.layers {
		for _, own := range l.Objects {
			object, err := r.object(l, own)
			if err != nil {
				return nil, inLayer(l.Name, fmt.Errorf("object %d: %w", own.ID, err))
			}
			objects = append(objects, object)
		}
	}
	return objects, nil
}

// object takes what an object does not say itself from its template, and then from its tile.
func (r *tiledReader) object(l *flatLayer, own *tiledObject) (Object, error) {
	base, err := r.template(own.Template)
	if err != nil {
		return Object{}, err
	}
	set, id := base.set, base.tile
	if gid := own.GID & maxTileNumber; gid != 0 {
		if set, id, err = r.find(gid); err != nil {
			return Object{}, err
		}
	}
	o := Object{
		ID:       strconv.FormatInt(own.ID, 10),
		Name:     valueOr(cmp.Or(own.Name, base.Name), ""),
		Layer:    l.Name,
		Shape:    cmp.Or(own.shape(), base.shape(), "rectangle"),
		Position: l.offset.Add(collide.Vec{X: own.X, Y: own.Y}),
		Angle:    valueOr(cmp.Or(own.Rotation, base.Rotation), 0) / 180 * math.Pi,
		Hidden:   l.hidden || !valueOr(cmp.Or(own.Visible, base.Visible), true),
	}
	size := collide.Vec{X: valueOr(cmp.Or(own.Width, base.Width), 0), Y: valueOr(cmp.Or(own.Height, base.Height), 0)}
	var pivot collide.Vec
	var tile tiledTile
	if set != nil {
		o.Shape, pivot, tile = "tile", pivotOf(set.ObjectAlignment), valueOr(set.byID[id], tile)
		if size == (collide.Vec{}) {
			size = collide.Vec{X: float64(cmp.Or(tile.Width, set.TileWidth)), Y: float64(cmp.Or(tile.Height, set.TileHeight))}
		}
	}
	if err := checkRange("it", own.X, own.Y, size.X, size.Y, o.Angle); err != nil {
		return o, err
	}
	o.setBounds(size, pivot)
	o.Class = cmp.Or(own.Type, own.Class, base.Type, base.Class, tile.Type, tile.Class)
	if points := cmp.Or(own.Polygon, own.Polyline, base.Polygon, base.Polyline); points != nil {
		if err := r.setPoints(&o, points); err != nil {
			return o, err
		}
	}
	for _, properties := range [][]tiledProperty{tile.Properties, base.Properties, own.Properties} {
		if err := r.setProperties(&o.Properties, properties); err != nil {
			return o, err
		}
	}
	return o, nil
}

// shape returns "" for an object with no mark of one.
func (o *tiledObject) shape() string {
	switch {
	case bool(o.Point):
		return "point"
	case bool(o.Ellipse):
		return "ellipse"
	case bool(o.Capsule):
		return "capsule"
	case bool(o.Text):
		return "text"
	case o.Polygon != nil:
		return "polygon"
	case o.Polyline != nil:
		return "polyline"
	}
	return ""
}

// pivotOf returns where a tile object's position lies within it, from 0 to 1.
func pivotOf(alignment string) collide.Vec {
	pivot, ok := map[string]collide.Vec{
		"topleft": {X: 0, Y: 0}, "top": {X: 0.5, Y: 0}, "topright": {X: 1, Y: 0},
		"left": {X: 0, Y: 0.5}, "center": {X: 0.5, Y: 0.5}, "right": {X: 1, Y: 0.5},
		"bottom": {X: 0.5, Y: 1}, "bottomright": {X: 1, Y: 1},
	}[alignment]
	if !ok {
		return collide.Vec{X: 0, Y: 1}
	}
	return pivot
}

// setPoints gives an object its vertices, and their bounds.
func (r *tiledReader) setPoints(o *Object, from *tiledPoints) error {
	const pointSize = 16
	if err := r.objectBytes.spend(int64(len(from.Text)) + pointSize*int64(len(from.points)+strings.Count(from.Text, ","))); err != nil {
		return err
	}
	for _, p := range from.points {
		o.Points = append(o.Points, collide.Vec(p))
	}
	for pair := range strings.FieldsSeq(from.Text) {
		first, second, _ := strings.Cut(pair, ",")
		x, errX := strconv.ParseFloat(first, 64)
		y, errY := strconv.ParseFloat(second, 64)
		if errX != nil || errY != nil {
			return fmt.Errorf("%.40q is not a point such as 3,4", pair)
		}
		o.Points = append(o.Points, collide.Vec{X: x, Y: y})
	}
	for i, p := range o.Points {
		if err := checkRange("a point", p.X, p.Y); err != nil {
			return err
		}
		o.Points[i] = p.Add(o.Position)
	}
	if len(o.Points) > 0 {
		o.Bounds = boxRound(o.Points...)
	}
	return nil
}

// template returns an empty one for no path.
func (r *tiledReader) template(ref string) (*usedTemplate, error) {
	if ref == "" {
		return &usedTemplate{}, nil
	}
	name, err := r.locate(r.name, ref)
	if err == nil && r.templates[name] == nil {
		err = r.useText(name, func(text []byte) (err error) {
			r.templates[name], err = r.decodeTemplate(name, text)
			return err
		})
	}
	if err != nil {
		return nil, fmt.Errorf("template %w", err)
	}
	return r.templates[name], nil
}

func (r *tiledReader) decodeTemplate(name string, text []byte) (*usedTemplate, error) {
	var file tiledTemplate
	err := decodeTiled(r.editorFile, text, &file)
	if err != nil {
		return nil, err
	}
	if file.Object == nil {
		return nil, errors.New("not a Tiled template: it has no object")
	}
	t := &usedTemplate{tiledObject: *file.Object}
	if gid := t.GID & maxTileNumber; gid != 0 {
		if file.Tileset == nil || gid < file.Tileset.FirstGID {
			return nil, fmt.Errorf("no tileset has tile number %d", gid)
		}
		t.tile = gid - file.Tileset.FirstGID
		t.set, err = r.readTileset(name, file.Tileset)
	}
	return t, err
}
