package level

import (
	"bytes"
	"encoding/json"
	"strconv"

	"github.com/crater2d/crater/collide"
)

// An Object is one of Tiled's objects or LDtk's entities, such as a spawn point.
// Its coordinates are the map's, in pixels, and include its layer's offset.
type Object struct {
	ID    string // Tiled's ID or LDtk's IID, by which a property refers to it
	Name  string // Tiled's name. In LDtk it is the entity's identifier, as Class is.
	Class string // Tiled's class, once called type, or LDtk's identifier
	Layer string // the name of its layer

	// Shape is "rectangle", "point", "ellipse", "capsule", "polygon", "polyline",
	// "text" or "tile". An entity is a rectangle.
	Shape string

	// Position is the point by which the editor places it: in Tiled a shape's top left
	// corner or a tile's alignment point, and in LDtk the pivot.
	Position collide.Vec

	// Bounds is the box round it, and Points has the vertices of a polygon or a
	// polyline. Both are as before it is turned by Angle.
	Bounds collide.Box
	Points []collide.Vec

	Angle  float64 // in radians, clockwise on the screen about Position
	Hidden bool    // it, or its layer, is hidden in the editor

	// Properties has its custom properties or fields as text, such as "12", "true" or
	// "#ff0000", with those of its template and its tile. Parts of a value are joined by
	// dots, as in "stats.speed" or "patrol.0.cx". A null is left out. It is nil if empty.
	Properties map[string]string
}

// setBounds puts a box round Position, which lies in it at pivot, from 0 to 1.
func (o *Object) setBounds(size, pivot collide.Vec) {
	corner := o.Position.Sub(collide.Vec{X: float64(size.X * pivot.X), Y: float64(size.Y * pivot.Y)})
	o.Bounds = boxRound(corner, corner.Add(size))
}

func boxRound(points ...collide.Vec) collide.Box {
	b := collide.Box{Min: points[0], Max: points[0]}
	for _, p := range points {
		b.Min, b.Max = collide.Vec{X: min(b.Min.X, p.X), Y: min(b.Min.Y, p.Y)}, collide.Vec{X: max(b.Max.X, p.X), Y: max(b.Max.Y, p.Y)}
	}
	return b
}

// place moves the object from the editor's coordinates to the map's.
func (o *Object) place(origin collide.Vec, scale float64) {
	move := func(p *collide.Vec) { *p = p.Add(origin).Scale(scale) }
	move(&o.Position)
	move(&o.Bounds.Min)
	move(&o.Bounds.Max)
	for i := range o.Points {
		move(&o.Points[i])
	}
}

// setProperty makes the map if it is nil.
func (e *editorFile) setProperty(properties *map[string]string, name, value string) error {
	const entrySize = 64
	if err := e.objectBytes.spend(entrySize + int64(len(name)+len(value))); err != nil {
		return err
	}
	if *properties == nil {
		*properties = map[string]string{}
	}
	(*properties)[name] = value
	return nil
}

// setJSONProperty sets a property for each text, number and boolean within a value.
func (e *editorFile) setJSONProperty(properties *map[string]string, name string, value json.RawMessage) error {
	if len(value) == 0 {
		return nil
	}
	d := json.NewDecoder(bytes.NewReader(value))
	d.UseNumber()
	return e.flatten(properties, name, d)
}

func (e *editorFile) flatten(properties *map[string]string, name string, d *json.Decoder) error {
	token, err := d.Token()
	if err != nil {
		return err
	}
	switch token := token.(type) {
	case string:
		return e.setProperty(properties, name, token)
	case json.Number:
		return e.setProperty(properties, name, token.String())
	case bool:
		return e.setProperty(properties, name, strconv.FormatBool(token))
	case json.Delim:
		for i := 0; d.More(); i++ {
			member := strconv.Itoa(i)
			if token == '{' {
				key, err := d.Token()
				if err != nil {
					return err
				}
				member, _ = key.(string)
			}
			path, err := e.memberName(name, member)
			if err != nil {
				return err
			}
			if err := e.flatten(properties, path, d); err != nil {
				return err
			}
		}
		_, err = d.Token()
	}
	return err
}

// memberName names a part of a property. It has a cost, as it copies the whole's name.
func (e *editorFile) memberName(whole, member string) (string, error) {
	return whole + "." + member, e.objectBytes.spend(int64(len(whole) + 1 + len(member)))
}
