package terrain

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/pixels"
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
	// The zero value means translucent blue for a liquid, translucent grey for a gas, yellow
	// for a powder, and otherwise grey if it is indestructible and brown if not.
	Color color.NRGBA

	// Phase says whether [Map.Flow] moves it. Loose pixels, those of a powder, a
	// liquid or a gas, have no colours of their own: they are always drawn in Color or Texture.
	Phase Phase `json:",omitzero"`

	// Texture, unless it is nil, is used in place of Color. It repeats in the map's
	// coordinates from its own bounds, and has at most 2^22 pixels. A map keeps a
	// copy, which [Map.Substance] returns and which must not be changed.
	Texture *image.NRGBA `json:",omitzero"`

	// Core, unless it is zero, draws a gas as a soft cloud and not as single pixels. That fades in to
	// Color at its edges, and turns to Core where it is thick, so red and yellow make flames. It
	// shows up to 3 pixels beyond the gas. It is an error with another phase, or with a Texture.
	Core color.NRGBA `json:",omitzero"`
}

// A Phase says how a material moves. docs/loose-matter.md has the details. The zero
// value is Static.
type Phase uint8

const (
	// Static never moves. Only static pixels hold each other up, and only they are
	// ever islands or crumbs.
	Static Phase = iota

	// Powder falls, slides into heaps and sinks through liquid. Queries meet it and
	// blasts remove it, as they do static ground of its hardness.
	Powder

	// Liquid falls, spreads and levels. Queries pass through it unless their [Filter]
	// asks for it. Blasts and carves leave it, whatever its hardness, and fills and
	// stamps push it aside.
	Liquid

	// Gas rises, spreads under ceilings and bubbles through liquid. Queries, blasts and carves
	// treat it as they do liquid. Fills and stamps push it aside, and replace what has no room.
	Gas
)

// String returns "static", "powder", "liquid" or "gas".
func (p Phase) String() string {
	if p > Gas {
		return fmt.Sprintf("Phase(%d)", uint8(p))
	}
	return [...]string{Static: "static", Powder: "powder", Liquid: "liquid", Gas: "gas"}[p]
}

// Edges is a choice among the edges of a map that loose matter can reach. The zero
// value is none. See Options.OpenEdges.
type Edges struct {
	Left, Right, Bottom bool
	Top                 bool `json:",omitzero"` // only gas leaves by it
}

func newRules(width, height int, o *Options) (*store.Rules, error) {
	if c := o.Connectivity; c != bitmap.Eight && c != bitmap.Four {
		return nil, fmt.Errorf("terrain: connectivity %d is neither bitmap.Eight nor bitmap.Four", c)
	}
	custom := make(map[store.Material]store.Substance, len(o.Materials))
	for _, material := range slices.Sorted(maps.Keys(o.Materials)) {
		s := o.Materials[material]
		if onlyLooks := s != (Substance{}) && s == (Substance{Color: s.Color, Texture: s.Texture}); onlyLooks {
			d := store.BuiltIn(store.Material(material))
			s.Name, s.Hardness, s.Indestructible = d.Name, d.Hardness, d.Indestructible
		}
		texture, err := copyTexture(material, s.Texture)
		if err != nil {
			return nil, err
		}
		custom[store.Material(material)] = store.Substance{
			Name: s.Name, Hardness: s.Hardness, Indestructible: s.Indestructible,
			Color: s.Color, Phase: store.Phase(s.Phase), Texture: texture, Core: s.Core,
		}
	}
	rules, err := store.NewRules(width, height, o.Connectivity == bitmap.Eight, custom)
	if err != nil {
		return nil, err
	}
	return rules.WithOpenEdges(store.Edges(o.OpenEdges)), nil
}

func copyTexture(material Material, texture *image.NRGBA) (*image.NRGBA, error) {
	if texture == nil {
		return nil, nil
	}
	if err := checkImage(fmt.Sprint("texture of material ", material), texture); err != nil {
		return nil, err
	}
	if r := texture.Rect; r.Empty() || int64(r.Dx())*int64(r.Dy()) > store.MaxTexture {
		return nil, fmt.Errorf("terrain: the texture of material %d has bounds %v, which are empty or over 2^22 pixels", material, r)
	}
	return pixels.Copy(texture), nil
}

func (m *Map) checkDefined(material Material) error {
	return m.store().CheckDefined(store.Material(material))
}
