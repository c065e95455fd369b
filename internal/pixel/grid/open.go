package grid

import "image"

// Copy makes g a copy of o, reusing its storage.
func (g *Grid) Copy(o *Grid) {
	g.Reshape(o.rect)
	copy(g.words, o.words)
}

// Open clears the pixels that no size × size square of set pixels covers: the
// morphological opening. It overwrites scratch.
//
// Erosion leaves the top left pixel of each square, and dilation grows those back
// into squares. Each step combines g with a shifted copy, and doubles the length
// that a pixel stands for, so the cost grows with the logarithm of size.
func (g *Grid) Open(size int, scratch *Grid) {
	if size > min(g.rect.Dx(), g.rect.Dy()) {
		clear(g.words)
		return
	}
	pass := func(how op, direction image.Point) {
		for length := 1; length < size; length *= 2 {
			scratch.Copy(g)
			g.combine(how, scratch, direction.Mul(min(length, size-length)))
		}
	}
	pass(opAnd, image.Pt(-1, 0))
	pass(opAnd, image.Pt(0, -1))
	pass(opOr, image.Pt(1, 0))
	pass(opOr, image.Pt(0, 1))
}
