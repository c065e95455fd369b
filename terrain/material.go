package terrain

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/crater2d/crater/bitmap"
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

const (
	maxNumber = 1 << 24 // the largest coordinate, radius, power or hardness
	maxSide   = 1 << 20
	maxArea   = min(1<<32, math.MaxInt)
	maxName   = 255
)

// rules is what never changes about a map.
type rules struct {
	width, height int
	connectivity  bitmap.Connectivity
	materials     []Material  // ascending, without Air
	substances    []Substance // by material, up to the highest
	defined       Filter
	destructible  Filter
	rulesHash     uint64
}

func newRules(width, height int, c bitmap.Connectivity, custom map[Material]Substance) (*rules, error) {
	if width < 1 || height < 1 {
		return nil, fmt.Errorf("terrain: a map of %d×%d pixels is empty", width, height)
	}
	if width > maxSide || height > maxSide || int64(width)*int64(height) > maxArea {
		return nil, fmt.Errorf("%w: %d×%d pixels, where the limits are %d a side and %d in all",
			ErrTooLarge, width, height, maxSide, int64(maxArea))
	}
	if c != bitmap.Eight && c != bitmap.Four {
		return nil, fmt.Errorf("terrain: connectivity %d is neither bitmap.Eight nor bitmap.Four", c)
	}
	table := map[Material]Substance{Ground: {Name: "ground", Hardness: 1}, Rock: {Name: "rock", Indestructible: true}}
	maps.Copy(table, custom)
	r := &rules{width: width, height: height, connectivity: c, materials: slices.Sorted(maps.Keys(table))}
	r.substances = make([]Substance, int(slices.Max(r.materials))+1)
	r.substances[Air].Name = "air"
	for _, m := range r.materials {
		s := table[m]
		if err := checkSubstance(m, s); err != nil {
			return nil, err
		}
		if s.Color == (color.NRGBA{}) {
			s.Color = color.NRGBA{0x9a, 0x6b, 0x3f, 0xff}
			if s.Indestructible {
				s.Color = color.NRGBA{0x6d, 0x72, 0x7c, 0xff}
			}
		}
		r.substances[m] = s
	}
	r.defined = Only(r.materials...)
	r.destructible = r.destroyedBy(maxNumber)
	r.rulesHash = r.hashRules()
	return r, nil
}

func checkSubstance(m Material, s Substance) error {
	switch {
	case m == Air:
		return fmt.Errorf("terrain: material %q has the number 0, which is Air: number yours from 3", s.Name)
	case m == Rock && !s.Indestructible:
		return fmt.Errorf("terrain: material %q has the number 2, which is Rock and must be Indestructible", s.Name)
	case s.Hardness < 0 || s.Hardness > maxNumber:
		return fmt.Errorf("terrain: material %d has hardness %d, outside 0 to 2^24", m, s.Hardness)
	case len(s.Name) > maxName:
		return fmt.Errorf("terrain: material %d has a name of %d bytes, over %d", m, len(s.Name), maxName)
	}
	return nil
}

// destroyedBy returns the filter that sees what an edit of this power can destroy.
func (r *rules) destroyedBy(power int) Filter {
	if power == 0 {
		return r.destructible
	}
	var f Filter
	for _, m := range r.materials {
		if s := &r.substances[m]; s.Indestructible || s.Hardness > power {
			f.pass(m)
		}
	}
	return f
}

func (r *rules) checkDefined(m Material) error {
	if m != Air && !r.defined.sees(m) {
		return fmt.Errorf("terrain: material %d is not in the map's Options.Materials", m)
	}
	return nil
}

func (r *rules) bounds() image.Rectangle {
	return image.Rectangle{Max: image.Pt(r.width, r.height)}
}

func (r *rules) diagonal() bool { return r.connectivity == bitmap.Eight }
