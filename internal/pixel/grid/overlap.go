package grid

import (
	"image"
	"math/bits"
)

// Overlap counts the pixels that are set both in g and in o moved by offset,
// which may be any distance. With justOne it stops at the first and returns 1.
//
// Calls and slices cost as much as comparing two sprites does, so the usual case,
// where o is one strip, goes straight to the SIMD kernels.
func (g *Grid) Overlap(o *Grid, offset image.Point, justOne bool) int {
	// From g's corner to o's. An unsigned comparison tests both ends of a range,
	// and also rejects a sum that has overflowed.
	x, y := o.rect.Min.X+offset.X-g.rect.Min.X, o.rect.Min.Y+offset.Y-g.rect.Min.Y
	if uint(x+o.rect.Dx()) >= uint(g.rect.Dx()+o.rect.Dx()) || uint(y+o.rect.Dy()) >= uint(g.rect.Dy()+o.rect.Dy()) {
		return 0
	}
	top := max(y, 0)
	n := min(y+o.rect.Dy(), g.rect.Dy()) - top
	if !hasAVX2() || o.stride != len(o.words) || n < vector || n > batch {
		return g.overlapStrips(o, offset, justOne)
	}

	// o lies on the strips at a and b, either of which may be outside g.
	i, j, shift := x>>6*g.stride+1+top, 1+top-y, uint(x&63)
	a, b := &blank[0], &blank[0]
	var middleA, middleB uint64
	if uint(i) < uint(len(g.words)) {
		a, middleA = &g.words[i], g.words[i+n>>1]
	}
	if i += g.stride; uint(i) < uint(len(g.words)) {
		b, middleB = &g.words[i], g.words[i+n>>1]
	}
	if !justOne {
		return countSharedAVX2(&o.words[j], a, b, n, shift)
	}
	// The middle row settles most overlaps for less than the call costs.
	if o.words[j+n>>1]&funnelWord(middleA, middleB, shift) != 0 || meetsAVX2(&o.words[j], a, b, n, shift) {
		return 1
	}
	return 0
}

// overlapStrips is Overlap for any grids, at an offset that does not overflow.
func (g *Grid) overlapStrips(o *Grid, offset image.Point, justOne bool) (total int) {
	left, right := max(g.rect.Min.X, o.rect.Min.X+offset.X), min(g.rect.Max.X, o.rect.Max.X+offset.X)
	top, bottom := max(g.rect.Min.Y, o.rect.Min.Y+offset.Y), min(g.rect.Max.Y, o.rect.Max.Y+offset.Y)
	if left >= right {
		return 0
	}
	// Strip c of o starts at column x+64·c of g.
	x := o.rect.Min.X + offset.X - g.rect.Min.X
	shift := uint(x & 63)
	for c := (left - g.rect.Min.X - x) >> 6; g.rect.Min.X+x+c<<6 < right; c++ {
		for y := top; y < bottom; y += batch {
			n := min(batch, bottom-y)
			m, a, b := o.rows(c, y-offset.Y, n), g.rows(x>>6+c, y, n), g.rows(x>>6+c+1, y, n)
			if !justOne {
				total += CountShared(m, a, b, shift)
			} else if MeetsAt(m, a, b, shift, n/2) || Meets(m, a, b, shift) {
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
