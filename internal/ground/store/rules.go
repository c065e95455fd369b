package store

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
)

// The limits of a map.
const (
	MaxNumber = 1 << 24 // the largest coordinate, radius, power or hardness
	MaxSide   = 1 << 20
	maxArea   = min(1<<32, math.MaxInt)
	maxName   = 255

	MaxTexture = 1 << 22 // pixels
)

// ErrTooLarge is terrain.ErrTooLarge.
var ErrTooLarge = errors.New("terrain: too large")

// Rules are what never changes about a map. Nothing may write them once they are made.
type Rules struct {
	Width, Height int
	Diagonal      bool        // whether pixels that meet at a corner are connected
	Materials     []Material  // ascending, without Air
	Substances    []Substance // by material, up to the highest
	*Phases
	Destructible   Filter // static, and not indestructible
	Indestructible Filter // static or powder
	Anchoring      Filter // static and indestructible
	defined        Filter
	rulesHash      uint64
}

// BuiltIn returns the default definition of Ground or Rock, and zero for another material.
func BuiltIn(m Material) Substance {
	switch m {
	case Ground:
		return Substance{Name: "ground", Hardness: 1}
	case Rock:
		return Substance{Name: "rock", Indestructible: true}
	}
	return Substance{}
}

// NewRules checks a map's size and materials. Ground and Rock are defined unless custom redefines them.
func NewRules(width, height int, diagonal bool, custom map[Material]Substance) (*Rules, error) {
	table := map[Material]Substance{Ground: BuiltIn(Ground), Rock: BuiltIn(Rock)}
	maps.Copy(table, custom)
	r := &Rules{Diagonal: diagonal, Materials: slices.Sorted(maps.Keys(table))}
	r.Substances = make([]Substance, int(slices.Max(r.Materials))+1)
	r.Substances[Air].Name = "air"
	for _, m := range r.Materials {
		s := table[m]
		if err := checkSubstance(m, s); err != nil {
			return nil, err
		}
		if s.Color == (color.NRGBA{}) {
			s.Color = defaultColor(s)
		}
		r.Substances[m] = s
	}
	r.defined = Only(r.Materials...)
	r.Phases = sortPhases(r)
	r.Destructible = r.DestroyedBy(MaxNumber)
	r.Indestructible = r.Resisting(0)
	r.Anchoring = r.Indestructible.And(r.Static)
	return r.Resized(width, height)
}

func defaultColor(s Substance) color.NRGBA {
	switch {
	case s.Phase == Liquid:
		return color.NRGBA{0x2f, 0x7f, 0xd8, 0xb0}
	case s.Phase == Gas:
		return color.NRGBA{0x90, 0x90, 0x98, 0x90}
	case s.Phase == Powder:
		return color.NRGBA{0xd9, 0xb8, 0x6c, 0xff}
	case s.Indestructible:
		return color.NRGBA{0x6d, 0x72, 0x7c, 0xff}
	}
	return color.NRGBA{0x9a, 0x6b, 0x3f, 0xff}
}

// Resized returns the rules of a map of another size, which share r's materials.
func (r *Rules) Resized(width, height int) (*Rules, error) {
	if width < 1 || height < 1 {
		return nil, fmt.Errorf("terrain: a map of %d×%d pixels is empty", width, height)
	}
	if width > MaxSide || height > MaxSide || int64(width)*int64(height) > maxArea {
		return nil, fmt.Errorf("%w: %d×%d pixels, where the limits are %d a side and %d in all",
			ErrTooLarge, width, height, MaxSide, int64(maxArea))
	}
	resized := *r
	resized.Width, resized.Height = width, height
	resized.rulesHash = resized.hashRules()
	return &resized, nil
}

func checkSubstance(m Material, s Substance) error {
	switch {
	case m == Air:
		return fmt.Errorf("terrain: material %q has the number 0, which is Air: number yours from 3", s.Name)
	case m == Rock && !s.Indestructible:
		return fmt.Errorf("terrain: material %q has the number 2, which is Rock and must be Indestructible", s.Name)
	case s.Phase > Gas:
		return fmt.Errorf("terrain: material %d has phase %d, which is not Static, Powder, Liquid or Gas", m, s.Phase)
	case m == Rock && s.Phase != Static:
		return fmt.Errorf("terrain: material %q has the number 2, which is Rock and must be Static", s.Name)
	case s.IsCloud() && (s.Phase != Gas || s.Texture != nil):
		return fmt.Errorf("terrain: material %d has a Core, which is only for a Gas with no Texture", m)
	case s.Hardness < 0 || s.Hardness > MaxNumber:
		return fmt.Errorf("terrain: material %d has hardness %d, outside 0 to 2^24", m, s.Hardness)
	case len(s.Name) > maxName:
		return fmt.Errorf("terrain: material %d has a name of %d bytes, over %d", m, len(s.Name), maxName)
	}
	return nil
}

// DestroyedBy returns the filter that sees the static materials that an edit of
// this power can destroy. Power 0 destroys all but the indestructible.
func (r *Rules) DestroyedBy(power int) Filter {
	if power == 0 {
		return r.Destructible
	}
	return r.Resisting(power).Not().And(r.Static)
}

// Resisting returns the filter that sees the materials, static or powder, that are
// too hard for an edit of this power.
func (r *Rules) Resisting(power int) Filter {
	var others Filter
	for _, m := range r.Materials {
		if s := &r.Substances[m]; s.Phase < Liquid && (s.Indestructible || power != 0 && s.Hardness > power) {
			others.Hide(m)
		}
	}
	return others.Not()
}

// Defines reports whether m is Air or one of the map's materials.
func (r *Rules) Defines(m Material) bool { return r.defined.Sees(m) }

// CheckDefined fails unless m is Air or one of the map's materials.
func (r *Rules) CheckDefined(m Material) error {
	if !r.Defines(m) {
		return fmt.Errorf("terrain: material %d is not in the map's Options.Materials", m)
	}
	return nil
}

// CheckCompatible fails unless two maps have the same physics but for their pixels.
func (r *Rules) CheckCompatible(o *Rules) error {
	switch {
	case r.Bounds() != o.Bounds():
		return fmt.Errorf("terrain: the maps differ in size: %d×%d and %d×%d", r.Width, r.Height, o.Width, o.Height)
	case r.Diagonal != o.Diagonal:
		return fmt.Errorf("terrain: the maps differ in connectivity: %d and %d", r.Neighbours(), o.Neighbours())
	case r.Powder != o.Powder || r.Liquid != o.Liquid || r.Gas != o.Gas || r.Open != o.Open:
		return errors.New("terrain: the maps differ in their materials' phases or their open edges")
	case r.rulesHash != o.rulesHash:
		return errors.New("terrain: the maps differ in their materials' numbers or hardness")
	}
	return nil
}

// Bounds returns the map's pixels.
func (r *Rules) Bounds() image.Rectangle { return image.Rectangle{Max: image.Pt(r.Width, r.Height)} }

// Neighbours returns the connectivity as files and the hash give it: 4 or 8.
func (r *Rules) Neighbours() int {
	if r.Diagonal {
		return 8
	}
	return 4
}

// InRange reports whether both coordinates of p are within ±MaxNumber.
func InRange(p image.Point) bool {
	return min(p.X, p.Y) >= -MaxNumber && max(p.X, p.Y) <= MaxNumber
}
