package store

import (
	"image"
	"image/color"
	"iter"

	"github.com/crater2d/crater/internal/base/coder"
)

// A Material is the number of what a pixel is made of.
type Material uint8

// The materials that every map has.
const (
	Air Material = iota
	Ground
	Rock
)

// A Substance defines a material. terrain.Substance documents the fields.
type Substance struct {
	Name           string
	Hardness       int
	Indestructible bool
	Color          color.NRGBA
	Phase          Phase
	Texture        *image.NRGBA
	Core           color.NRGBA
}

// IsCloud reports whether the substance is drawn by its thickness.
func (s *Substance) IsCloud() bool { return s.Core != color.NRGBA{} }

// ColorAt returns how the substance looks at a pixel of the map.
func (s *Substance) ColorAt(x, y int) color.NRGBA {
	if s.Texture == nil {
		return s.Color
	}
	p := image.Pt(x, y).Mod(s.Texture.Rect)
	return s.Texture.NRGBAAt(p.X, p.Y)
}

// A Filter is a set of materials that a read sees. The zero value sees them all,
// liquids too: one that comes from a user goes through [Rules.Resolve] first.
type Filter struct {
	hidden [4]uint64 // a bit for each material; Air's stays clear
}

// Only returns the filter that sees just the given materials.
func Only(materials ...Material) Filter {
	var f Filter
	for _, m := range materials {
		f.Hide(m)
	}
	return f.Not()
}

// Not returns the filter that sees just the materials that f hides.
func (f Filter) Not() Filter {
	return Filter{[4]uint64{^f.hidden[0] &^ 1, ^f.hidden[1], ^f.hidden[2], ^f.hidden[3]}}
}

// And returns the filter that sees just the materials that both f and o see.
func (f Filter) And(o Filter) Filter {
	for i, hidden := range o.hidden {
		f.hidden[i] |= hidden
	}
	return f
}

// Sees reports whether f sees m. It is true of Air, which callers rule out first.
func (f *Filter) Sees(m Material) bool { return f.hidden[m>>6]>>(m&63)&1 == 0 }

// SeesAll reports whether f is the zero Filter.
func (f *Filter) SeesAll() bool { return f.hidden[0]|f.hidden[1]|f.hidden[2]|f.hidden[3] == 0 }

// Hide makes f pass through m.
func (f *Filter) Hide(m Material) {
	if m != Air {
		f.hidden[m>>6] |= 1 << (m & 63)
	}
}

// Counts is a number of pixels for each material. The zero value is none.
type Counts struct {
	low [256]uint32 // modulo 2^32, as a report is copied and should be small

	// Only one count can reach 2^32: that of every pixel of the largest map.
	overflowed Material
}

// Add counts n more pixels of m, which is not Air. It does nothing to a nil Counts.
func (c *Counts) Add(m Material, n int) {
	if c == nil {
		return
	}
	sum := uint64(c.low[m]) + uint64(n)
	c.low[m] = uint32(sum)
	if sum>>32 != 0 {
		c.overflowed = m
	}
}

// Of returns the count of m.
func (c *Counts) Of(m Material) int {
	n := uint64(c.low[m])
	if m != Air && m == c.overflowed {
		n += 1 << 32
	}
	return int(n)
}

// All yields the counts that are not zero, by ascending material.
func (c *Counts) All() iter.Seq2[Material, int] {
	return func(yield func(Material, int) bool) {
		for m := range len(c.low) {
			if n := c.Of(Material(m)); n != 0 && !yield(Material(m), n) {
				return
			}
		}
	}
}

// Code hashes, writes or reads f.
func (f *Filter) Code(c *coder.Coder) {
	for i := range f.hidden {
		coder.Bits(c, &f.hidden[i])
	}
	if !f.Sees(Air) {
		c.Fail("a filter hides the air")
	}
}
