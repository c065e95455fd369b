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

// Overlap counts the pixels that are set both in g and in o moved by offset.
// With justOne it stops at the first and returns 1.
func (g *Grid) Overlap(o *Grid, offset image.Point, justOne bool) int {
	left, right := max(g.rect.Min.X, o.rect.Min.X+offset.X), min(g.rect.Max.X, o.rect.Max.X+offset.X)
	top, bottom := max(g.rect.Min.Y, o.rect.Min.Y+offset.Y), min(g.rect.Max.Y, o.rect.Max.Y+offset.Y)
	if left >= right || top >= bottom {
		return 0
	}
	// Strip c of o starts at column x+64·c of g.
	x := o.rect.Min.X + offset.X - g.rect.Min.X
	shift, total := uint(x&63), 0
	if i := x>>6*g.stride + 1 + top - g.rect.Min.Y; o.stride == len(o.words) && x >= 0 && i+g.stride < len(g.words) {
		// The usual case: o is one strip, and lies on two of g's.
		m, a, b := o.words[1+top-offset.Y-o.rect.Min.Y:][:bottom-top], g.words[i:], g.words[i+g.stride:]
		if !justOne {
			return CountShared(m, a, b, shift)
		}
		if MeetsAt(m, a, b, shift, len(m)/2) || Meets(m, a, b, shift) {
			return 1
		}
		return 0
	}
	for c := (left - g.rect.Min.X - x) >> 6; g.rect.Min.X+x+c<<6 < right; c++ {
		for y := top; y < bottom; y += batch {
			n := min(batch, bottom-y)
			m, a, b := o.rows(c, y-offset.Y, n), g.rows(x>>6+c, y, n), g.rows(x>>6+c+1, y, n)
			if !justOne {
				total += CountShared(m, a, b, shift)
			} else if Meets(m, a, b, shift) {
				return 1
			}
		}
	}
	return total
}

// FirstOverlap returns the topmost, then leftmost, pixel that Overlap counts.
func (g *Grid) FirstOverlap(o *Grid, offset image.Point) (first image.Point, found bool) {
	r := g.rect.Intersect(o.rect.Add(offset))
	var ours, theirs [64]uint64
	for y := r.Min.Y; y < r.Max.Y && !found; y += len(ours) {
		n := min(len(ours), r.Max.Y-y)
		for x := r.Min.X; x < r.Max.X; x += 64 {
			g.Read(ours[:n], x, y)
			o.Read(theirs[:n], x-offset.X, y-offset.Y)
			for i := range n {
				if w := ours[i] & theirs[i]; w != 0 {
					// Strips further right can only win with a higher row.
					first, found, n = image.Pt(x+bits.TrailingZeros64(w), y+i), true, i
					break
				}
			}
		}
	}
	return first, found
}
