package grid

import (
	"image"
	"math/bits"
)

// batch is the most rows handled at once where a buffer or blank stands in for a strip.
const batch = 256

var blank [batch]uint64

// rows returns n ≤ batch rows of strip c from row y on, or clear rows if g has no such strip.
func (g *Grid) rows(c, y, n int) []uint64 {
	if uint(c) >= uint(g.Strips()) {
		return blank[:n]
	}
	return g.words[c*g.stride+1+y-g.rect.Min.Y:][:n]
}

// Read fills dst with the column of 64 pixels whose top left is (x, y).
// Outside g it reads clear. It returns the union of the words.
func (g *Grid) Read(dst []uint64, x, y int) (all uint64) {
	top, bottom := max(y, g.rect.Min.Y), min(y+len(dst), g.rect.Max.Y)
	if bottom-top != len(dst) {
		clear(dst)
	}
	x -= g.rect.Min.X
	for ; top < bottom; top += batch {
		n := min(batch, bottom-top)
		all |= Funnel(dst[top-y:][:n], g.rows(x>>6, top, n), g.rows(x>>6+1, top, n), uint(x&63), ^uint64(0))
	}
	return all
}

// Word returns the 64 pixels from (x, y) rightwards. Outside g it reads clear.
func (g *Grid) Word(x, y int) uint64 {
	if y < g.rect.Min.Y || y >= g.rect.Max.Y {
		return 0
	}
	x -= g.rect.Min.X
	return funnelWord(g.rows(x>>6, y, 1)[0], g.rows(x>>6+1, y, 1)[0], uint(x&63))
}

// OrColumn sets the pixels of a column whose top left is (x, y), clipped to g.
func (g *Grid) OrColumn(column []uint64, x, y int) {
	x -= g.rect.Min.X
	g.orStrip(x>>6, y, column, x&63, Span(x&63, 64))
	g.orStrip(x>>6+1, y, column, x&63, Span(0, x&63))
}

// orStrip sets, in strip c from row y down, the bits part of a column that is rotated by shift.
func (g *Grid) orStrip(c, y int, column []uint64, shift int, part uint64) {
	top, bottom := max(y, g.rect.Min.Y), min(y+len(column), g.rect.Max.Y)
	if top >= bottom || c < 0 || c >= g.Strips() {
		return
	}
	part &= g.StripBits(c)
	dst := g.rows(c, top, bottom-top)
	for i, w := range column[top-y:][:len(dst)] {
		dst[i] |= bits.RotateLeft64(w, shift) & part
	}
}

// An op is a way to combine two grids.
type op int

const (
	opOr op = iota
	opAnd
	opErase
)

// Or sets the pixels of g that are set in o moved by offset.
func (g *Grid) Or(o *Grid, offset image.Point) { g.combine(opOr, o, offset) }

// Erase clears the pixels of g that are set in o moved by offset.
func (g *Grid) Erase(o *Grid, offset image.Point) { g.combine(opErase, o, offset) }

// And clears the pixels of g that are not set in o moved by offset.
func (g *Grid) And(o *Grid, offset image.Point) { g.combine(opAnd, o, offset) }

func (g *Grid) combine(how op, o *Grid, offset image.Point) {
	if g == o {
		o = o.Clone()
	}
	r := g.rect
	if how != opAnd {
		r = r.Intersect(o.rect.Add(offset))
	}
	if r.Empty() {
		return
	}
	var buffer [64]uint64
	for c := (r.Min.X - g.rect.Min.X) >> 6; g.rect.Min.X+c<<6 < r.Max.X; c++ {
		inside := g.StripBits(c)
		for y := r.Min.Y; y < r.Max.Y; y += len(buffer) {
			src := buffer[:min(len(buffer), r.Max.Y-y)]
			o.Read(src, g.rect.Min.X+c<<6-offset.X, y-offset.Y)
			dst := g.rows(c, y, len(src))
			switch how {
			case opOr:
				for i, w := range src {
					dst[i] |= w & inside
				}
			case opAnd:
				for i, w := range src {
					dst[i] &= w
				}
			case opErase:
				for i, w := range src {
					dst[i] &^= w
				}
			}
		}
	}
}

// SetBoth makes g the pixels that are set in both a and b. All three have one size.
func (g *Grid) SetBoth(a, b *Grid) { andWords(g.words, a.words, b.words, 0) }

// SetOnly makes g the pixels that are set in a and not in b. All three have one size.
func (g *Grid) SetOnly(a, b *Grid) { andWords(g.words, a.words, b.words, ^uint64(0)) }

// Crop returns a new grid over r with g's pixels.
func (g *Grid) Crop(r image.Rectangle) *Grid {
	out := New(r)
	out.Or(g, image.Point{})
	return out
}
