package level

import (
	"fmt"
	"strconv"
)

func (r *tiledReader) setProperties(into *map[string]string, properties []tiledProperty) error {
	for _, p := range properties {
		if err := r.setTiledProperty(into, p.Name, p); err != nil {
			return err
		}
	}
	return nil
}

func (r *tiledReader) setTiledProperty(into *map[string]string, name string, p tiledProperty) error {
	// Even one with no value has a cost, since each user of a template goes through them all.
	if err := r.objectBytes.spend(8 + int64(len(p.Value))); err != nil {
		return err
	}
	parts := p.Members
	switch {
	case p.Type == "list" && len(p.Value) > 0:
		if err := decodeJSON(p.Value, (*list[tiledProperty])(&parts)); err != nil {
			return err
		}
	case p.Type == "list":
		parts = p.Items
	case len(p.Value) > 0:
		return r.setJSONProperty(into, name, p.Value)
	case p.Type != "class":
		return r.setProperty(into, name, valueOr(p.Short, p.Long))
	}
	for i, part := range parts {
		if p.Type == "list" {
			part.Name = strconv.Itoa(i)
		}
		path, err := r.memberName(name, part.Name)
		if err != nil {
			return err
		}
		if err := r.setTiledProperty(into, path, part); err != nil {
			return err
		}
	}
	return nil
}

// materialIn returns what the properties "scenery" and "material" choose.
func (r *tiledReader) materialIn(properties []tiledProperty) (choice, error) {
	var values map[string]string
	for _, p := range properties {
		if name := fold(p.Name); name == "material" || name == "scenery" {
			if err := r.setTiledProperty(&values, name, p); err != nil {
				return choice{}, err
			}
		}
	}
	if text := fold(values["scenery"]); text != "" {
		isScenery, err := strconv.ParseBool(text)
		if err != nil {
			return choice{}, fmt.Errorf("the property scenery is %.20q, but must be true or false", text)
		}
		if isScenery {
			return scenery, nil
		}
	}
	if name := values["material"]; fold(name) != "" {
		return r.materials.need(name), nil
	}
	return choice{}, nil
}
