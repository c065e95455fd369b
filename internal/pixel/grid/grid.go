// Package grid stores 1-bit images as column strips, 64 pixels wide with a word
// for each row, and holds the word-parallel algorithms on them. Bit 0 of a word
// is its leftmost pixel.
//
// A *bitmap.Mask converts to a *Grid, which is how Crater's packages reach a
// mask's words while the public API does not.
package grid

import (
	"image"
	"iter"
	"math/bits"
	"slices"
)

// A Grid is a rectangle of bits. The zero value is empty.
//
// Each strip has a clear word above and below it, so a flood needs no bounds
// tests. Those words, and the bits right of the rectangle, always stay clear.
type Grid struct {
	rect   image.Rectangle
	stride int
	words  []uint64
}

// New returns a clear grid.
func New(r image.Rectangle) *Grid {
	g := new(Grid)
	g.Reshape(r)
	return g
}

// empty stands in for a nil grid. It has no pixels, so nothing is ever written to it.
var empty Grid

// OrEmpty returns g, or for nil a shared grid of no pixels that must not be reshaped.
func OrEmpty(g *Grid) *Grid {
	if g == nil {
		return &empty
	}
	return g
}

// Over returns a clear grid that uses the caller's words: for each strip, two more than its height.
func Over(words []uint64, r image.Rectangle) Grid {
	stride := r.Dy() + 2
	words = words[:(r.Dx()+63)>>6*stride]
	clear(words)
	return Grid{r, stride, words}
}

// Reset makes g a clear grid over r, reusing its storage.
func (g *Grid) Reset(r image.Rectangle) {
	g.Reshape(r)
	clear(g.words)
}

// Reshape is Reset for a caller that goes on to write every row of every strip.
func (g *Grid) Reshape(r image.Rectangle) {
	if r.Empty() {
		r = image.Rectangle{}
	}
	sameLayout := r.Size() == g.rect.Size()
	g.rect = r
	if sameLayout {
		return
	}
	g.stride = r.Dy() + 2
	n := g.Strips() * g.stride
	if n > cap(g.words) {
		g.words = make([]uint64, n)
		return
	}
	g.words = g.words[:n]
	for i := 0; i < n; i += g.stride {
		g.words[i], g.words[i+g.stride-1] = 0, 0
	}
}

// Clone returns a copy that shares nothing with g.
func (g *Grid) Clone() *Grid {
	return &Grid{g.rect, g.stride, slices.Clone(g.words)}
}

// Rect returns the pixels that g covers.
func (g *Grid) Rect() image.Rectangle { return g.rect }

// Translate moves g by p.
func (g *Grid) Translate(p image.Point) {
	if !g.rect.Empty() {
		g.rect = g.rect.Add(p)
	}
}

// Strips returns the number of strips.
func (g *Grid) Strips() int { return (g.rect.Dx() + 63) >> 6 }

// Strip returns the rows of strip c, whose left edge is 64·c right of g's.
func (g *Grid) Strip(c int) []uint64 {
	return g.words[c*g.stride+1 : (c+1)*g.stride-1]
}

// StripBits returns the bits of strip c that lie inside g.
func (g *Grid) StripBits(c int) uint64 { return Span(0, g.rect.Dx()-c<<6) }

// Words returns all of g's words, padding included, for passes that combine
// grids of one size word by word.
func (g *Grid) Words() []uint64 { return g.words }

// Span returns a word with the bits from lo up to hi set, clipped to the word.
func Span(lo, hi int) uint64 {
	lo, hi = max(lo, 0), min(hi, 64)
	if lo >= hi {
		return 0
	}
	return ^uint64(0) >> (uint(64-(hi-lo)) & 63) << (uint(lo) & 63)
}

// locate returns the word and the bit of a pixel that is inside g.
func (g *Grid) locate(x, y int) (int, uint64) {
	x -= g.rect.Min.X
	return x>>6*g.stride + y - g.rect.Min.Y + 1, 1 << (x & 63)
}

// Get reports whether a pixel is set. Outside g none is.
func (g *Grid) Get(x, y int) bool {
	if !image.Pt(x, y).In(g.rect) {
		return false
	}
	i, bit := g.locate(x, y)
	return g.words[i]&bit != 0
}

// Set sets or clears a pixel, if it is inside g.
func (g *Grid) Set(x, y int, on bool) {
	if !image.Pt(x, y).In(g.rect) {
		return
	}
	if i, bit := g.locate(x, y); on {
		g.words[i] |= bit
	} else {
		g.words[i] &^= bit
	}
}

// SetRun sets the pixels of row y from x0 up to x1, clipped to g.
func (g *Grid) SetRun(y, x0, x1 int) {
	if y < g.rect.Min.Y || y >= g.rect.Max.Y {
		return
	}
	x0, x1 = max(x0, g.rect.Min.X)-g.rect.Min.X, min(x1, g.rect.Max.X)-g.rect.Min.X
	for c := x0 >> 6; c<<6 < x1; c++ {
		g.words[c*g.stride+y-g.rect.Min.Y+1] |= Span(x0-c<<6, x1-c<<6)
	}
}

// Count returns the number of set pixels.
func (g *Grid) Count() int { return Count(g.words) }

// Empty reports whether no pixel is set.
func (g *Grid) Empty() bool { return Blank(g.words) }

// Extent returns the smallest rectangle that holds every set pixel.
func (g *Grid) Extent() image.Rectangle {
	var extent image.Rectangle
	for c := range g.Strips() {
		extent = extent.Union(Extent(g.Strip(c), g.rect.Min.X+c<<6, g.rect.Min.Y))
	}
	return extent
}

// Extent returns the smallest rectangle that holds the set bits of a column
// whose top left pixel is (x, y).
func Extent(column []uint64, x, y int) image.Rectangle {
	top, bottom := Trim(column)
	if top == bottom {
		return image.Rectangle{}
	}
	var all uint64
	for _, w := range column[top:bottom] {
		all |= w
	}
	return image.Rect(x+bits.TrailingZeros64(all), y+top, x+bits.Len64(all), y+bottom)
}

// Trim returns the rows of a column that remain without the clear ones at its ends.
func Trim(column []uint64) (top, bottom int) {
	bottom = len(column)
	for bottom > 0 && column[bottom-1] == 0 {
		bottom--
	}
	for top < bottom && column[top] == 0 {
		top++
	}
	return top, bottom
}

// Next returns the first set pixel of row y at or right of x.
func (g *Grid) Next(x, y int) (int, bool) {
	x = max(x, g.rect.Min.X) - g.rect.Min.X
	for c := x >> 6; c < g.Strips(); c++ {
		if w := g.Strip(c)[y-g.rect.Min.Y] & Span(x-c<<6, 64); w != 0 {
			return g.rect.Min.X + c<<6 + bits.TrailingZeros64(w), true
		}
	}
	return 0, false
}

// NextClear returns the first clear pixel of row y at or right of x, which may be just outside g.
func (g *Grid) NextClear(x, y int) int {
	for {
		set := bits.TrailingZeros64(^g.Word(x, y))
		if x += set; set < 64 {
			return x
		}
	}
}

// Previous returns the last set pixel of row y at or left of x.
func (g *Grid) Previous(x, y int) (int, bool) {
	x = min(x, g.rect.Max.X-1) - g.rect.Min.X
	for c := x >> 6; c >= 0; c-- {
		if w := g.Strip(c)[y-g.rect.Min.Y] & Span(0, x+1-c<<6); w != 0 {
			return g.rect.Min.X + c<<6 + bits.Len64(w) - 1, true
		}
	}
	return 0, false
}

// Points yields the set pixels, row by row from the top left.
func (g *Grid) Points() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := range g.rect.Dy() {
			for c := range g.Strips() {
				for w := g.words[c*g.stride+y+1]; w != 0; w &= w - 1 {
					if !yield(g.rect.Min.Add(image.Pt(c<<6+bits.TrailingZeros64(w), y))) {
						return
					}
				}
			}
		}
	}
}

// Bits yields the places of a word's set bits, from the left.
func Bits(w uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; w != 0 && yield(bits.TrailingZeros64(w)); w &= w - 1 {
		}
	}
}

// Runs yields where each run of set bits in a word starts and ends, from the left.
func Runs(w uint64) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for edges := w ^ w<<1; edges != 0; edges &= edges - 1 {
			from := bits.TrailingZeros64(edges)
			edges &= edges - 1
			if !yield(from, bits.TrailingZeros64(edges)) {
				return
			}
		}
	}
}

// Centroid returns the number of set pixels and the mean of their centres, which is zero if there are none.
func (g *Grid) Centroid() (area int, x, y float64) {
	var t tally
	for c := range g.Strips() {
		for row, w := range g.Strip(c) {
			for from, to := range Runs(w) {
				t.add(int32(row), int32(c<<6+from), int32(c<<6+to))
			}
		}
	}
	if t.area > 0 {
		x, y = t.centroid(g.rect.Min)
	}
	return int(t.area), x, y
}
