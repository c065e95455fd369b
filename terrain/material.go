package terrain

import (
	"fmt"
	"image/color"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/store"
)

// A Material says what a pixel is made of. Every map has the three below, and
// Options.Materials defines the numbers from 3 to 255.
type Material uint8

// The materials that need no set-up.
const (
	Air    Material = iota // not solid
	Ground                 // hardness 1
	Rock                   // indestructible
)

// A Substance defines a material. The zero value is as soft as Ground.
type Substance struct {
	Name string // a label of at most 255 bytes, which need not be unique

	// Hardness is the least positive Power that destroys it, from 0 to 2^24.
	Hardness int

	// Indestructible makes it rock to every edit, whatever its hardness.
	Indestructible bool

	// Color draws the pixels that neither the picture nor an edit has coloured.
	// The zero value means grey if it is indestructible, and brown if not.
	Color color.NRGBA
}

func newRules(width, height int, o *Options) (*store.Rules, error) {
	if c := o.Connectivity; c != bitmap.Eight && c != bitmap.Four {
		return nil, fmt.Errorf("terrain: connectivity %d is neither bitmap.Eight nor bitmap.Four", c)
	}
	custom := make(map[store.Material]store.Substance, len(o.Materials))
	for material, s := range o.Materials {
		custom[store.Material(material)] = store.Substance(s)
	}
	return store.NewRules(width, height, o.Connectivity == bitmap.Eight, custom)
}

func (m *Map) checkDefined(material Material) error {
	return m.store().CheckDefined(store.Material(material))
}
