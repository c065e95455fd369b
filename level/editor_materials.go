package level

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/crater2d/crater/terrain"
)

// A choice is the material that a level's author or the options have chosen, if they have.
type choice struct {
	material terrain.Material
	made     bool
}

var scenery = choice{terrain.Air, true}

// materialNames turns the names in an editor's file into materials. Its keys are folded.
type materialNames struct {
	given   map[string]choice // Options.Names
	known   map[string]choice // those, and the materials' own names and numbers
	unknown map[string]bool   // as the file spells them
}

func fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

func newMaterialNames(o *Options) materialNames {
	n := materialNames{given: map[string]choice{}, unknown: map[string]bool{}, known: map[string]choice{
		"air": scenery, "scenery": scenery, "ground": {terrain.Ground, true}, "rock": {terrain.Rock, true},
	}}
	for i := 255; i >= 0; i-- { // Of two with one name, the lower number wins.
		if material := terrain.Material(i); o.defines(material) {
			n.known[strconv.Itoa(i)] = choice{material, true}
			n.known[fold(o.Terrain.Materials[material].Name)] = choice{material, true}
		}
	}
	delete(n.known, "")
	for _, name := range slices.Sorted(maps.Keys(o.Names)) {
		n.given[fold(name)] = choice{o.Names[name], true}
	}
	maps.Copy(n.known, n.given)
	return n
}

// ofLayer returns what Options.Names says of a layer.
func (n *materialNames) ofLayer(name string) choice { return n.given[fold(name)] }

// find is for a name that need not be a material's.
func (n *materialNames) find(name string) choice { return n.known[fold(name)] }

// need is for a name that should be a material's. If it is not, it is ground, and is noted for a warning.
func (n *materialNames) need(name string) choice {
	c := n.find(name)
	if !c.made {
		n.unknown[name] = true
		return choice{terrain.Ground, true}
	}
	return c
}

func (e *editorFile) warnOfUnknownMaterials() {
	if names := slices.Sorted(maps.Keys(e.materials.unknown)); len(names) > 0 {
		e.warn(remedyNames, "what has no material of its name is ground: %s", quoted(names, 10))
	}
}
