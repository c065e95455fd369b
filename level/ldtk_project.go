package level

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/crater2d/crater/collide"
)

// A NameError is wrapped by the error for an LDtk project in which [Options.Level]
// does not pick out one level.
type NameError struct {
	Levels []string // the names that would open, in the project's order

	name string // what Options.Level was
}

// Error lists the levels, up to 200 of them.
func (e *NameError) Error() string {
	if e.name == "" {
		return fmt.Sprintf("the project has %d levels, so choose one by name: %s", len(e.Levels), quoted(e.Levels, 200))
	}
	return fmt.Sprintf("%.80q is not the name of one level, so choose from: %s", e.name, quoted(e.Levels, 200))
}

func (e *editorFile) readLDtk(text []byte) (*drawing, error) {
	var project ldtkProject
	if err := decodeJSON(text, &project); err != nil {
		return nil, err
	}
	for _, world := range project.Worlds {
		if err := e.elements.spend(int64(len(world.Levels))); err != nil {
			return nil, err
		}
	}
	level, err := project.choose(e.Level)
	if err != nil {
		return nil, err
	}
	d, err := e.readLDtkLevel(&project, level)
	if err != nil {
		return nil, fmt.Errorf("level %.80q: %w", level.Identifier, err)
	}
	return d, nil
}

// choose finds a level by its identifier, by "world/identifier" or by its IID, or the only one.
func (p *ldtkProject) choose(name string) (*ldtkLevel, error) {
	var names []string
	var exact, folded []*ldtkLevel
	search := func(world string, levels []*ldtkLevel) {
		for _, level := range levels {
			full := fmt.Sprintf("%.255s/%s", world, level.Identifier)
			if len(p.Worlds) > 1 {
				names = append(names, full)
			} else {
				names = append(names, level.Identifier)
			}
			known := []string{level.Identifier, full, level.IID}
			if name == "" || slices.Contains(known, name) {
				exact = append(exact, level)
			} else if slices.ContainsFunc(known, func(s string) bool { return strings.EqualFold(s, name) }) {
				folded = append(folded, level)
			}
		}
	}
	search("", p.Levels)
	for _, world := range p.Worlds {
		search(world.Identifier, world.Levels)
	}
	switch {
	case len(names) == 0:
		return nil, errors.New("the project has no levels")
	case len(exact) == 1:
		return exact[0], nil
	case len(exact) == 0 && len(folded) == 1:
		return folded[0], nil
	}
	return nil, &NameError{names, name}
}

func (e *editorFile) readLDtkLevel(project *ldtkProject, level *ldtkLevel) (*drawing, error) {
	if level.ExternalRelPath != "" {
		var err error
		if level, err = e.readExternalLevel(level.ExternalRelPath); err != nil {
			return nil, err
		}
	}
	if min(level.PxWid, level.PxHei) < 1 {
		return nil, fmt.Errorf("a level of %d × %d pixels is empty", level.PxWid, level.PxHei)
	}
	if err := checkSize(image.Pt(level.PxWid, level.PxHei), e.MaxPixels); err != nil {
		return nil, err
	}
	if len(level.LayerInstances) == 0 || string(level.LayerInstances) == "null" {
		return nil, errors.New("it has no layerInstances, and names no file that has them")
	}
	var layers list[*ldtkLayer]
	var fields list[ldtkField]
	if err := decodeJSON(level.LayerInstances, &layers); err != nil {
		return nil, err
	}
	if len(level.FieldInstances) > 0 {
		if err := decodeJSON(level.FieldInstances, &fields); err != nil {
			return nil, err
		}
	}
	slices.Reverse(layers) // LDtk lists the topmost first.

	r, err := newLDtkReader(e, project, layers)
	if err != nil {
		return nil, err
	}
	d := &drawing{bounds: image.Rect(0, 0, level.PxWid, level.PxHei), stamps: r.stamps}
	for _, layer := range layers {
		for _, entity := range layer.EntityInstances {
			object, err := e.entity(layer, entity)
			if err != nil {
				return nil, inLayer(layer.Identifier, err)
			}
			d.objects = append(d.objects, object)
		}
	}
	return d, e.setFields(&d.properties, fields)
}

func (e *editorFile) readExternalLevel(ref string) (*ldtkLevel, error) {
	name, err := e.locate(e.name, ref)
	if err != nil {
		return nil, err
	}
	var level ldtkLevel
	return &level, e.useText(name, func(text []byte) error {
		if err := scanJSON(text, &e.smallItems); err != nil {
			return err
		}
		return decodeJSON(text, &level)
	})
}

func (e *editorFile) entity(layer *ldtkLayer, entity *ldtkEntity) (Object, error) {
	o := Object{
		ID: entity.IID, Name: entity.Identifier, Class: entity.Identifier, Layer: layer.Identifier, Shape: "rectangle",
		Position: collide.Vec{X: entity.At[0] + float64(layer.OffsetX), Y: entity.At[1] + float64(layer.OffsetY)},
		Hidden:   !valueOr(layer.Visible, true),
	}
	if err := e.elements.spend(1); err != nil {
		return o, err
	}
	if err := checkRange("an entity", entity.At[0], entity.At[1], entity.Width, entity.Height, entity.Pivot[0], entity.Pivot[1]); err != nil {
		return o, err
	}
	o.setBounds(collide.Vec{X: entity.Width, Y: entity.Height}, collide.Vec{X: entity.Pivot[0], Y: entity.Pivot[1]})
	return o, e.setFields(&o.Properties, entity.FieldInstances)
}

func (e *editorFile) setFields(into *map[string]string, fields []ldtkField) error {
	for _, field := range fields {
		if err := e.setJSONProperty(into, field.Identifier, field.Value); err != nil {
			return err
		}
	}
	return nil
}
