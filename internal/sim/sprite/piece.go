package sprite

import (
	"bytes"
	"image"
	"image/color"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/terrain"
)

// EachRun visits a piece's horizontal runs of one material, from x0 up to x1. A
// long run comes in parts of up to 64 pixels.
func EachRun(p *terrain.Piece, visit func(y, x0, x1 int, m terrain.Material)) {
	eachRunIn(p, p.Mask.Bounds(), visit)
}

// eachRunIn is EachRun for the pixels in a part of the piece's bounds.
func eachRunIn(p *terrain.Piece, part image.Rectangle, visit func(y, x0, x1 int, m terrain.Material)) {
	g := grid.Of(p.Mask)
	r := g.Rect()
	sole := terrain.Ground
	if len(p.Materials) == 1 {
		sole = max(p.Materials[0], terrain.Ground)
	}
	for strip := (part.Min.X - r.Min.X) / 64; r.Min.X+strip*64 < part.Max.X; strip++ {
		left := r.Min.X + strip*64
		columns, words := grid.Span(part.Min.X-left, part.Max.X-left), g.Strip(strip)
		for y := part.Min.Y; y < part.Max.Y; y++ {
			for from, to := range grid.Runs(words[y-r.Min.Y] & columns) {
				if len(p.Materials) <= 1 {
					visit(y, left+from, left+to, sole)
					continue
				}
				materials := p.Materials[(y-r.Min.Y)*r.Dx()+strip*64:]
				for from < to {
					end := from + 1
					for end < to && materials[end] == materials[from] {
						end++
					}
					visit(y, left+from, left+end, max(materials[from], terrain.Ground))
					from = end
				}
			}
		}
	}
}

// Part returns a new piece with the pixels of p that are in mask, which it keeps.
// The mask must lie within p's, and its bounds must be its extent. Where p has
// colours but they do not reach, the materials' colours stand in.
func Part(p *terrain.Piece, mask *bitmap.Mask, rules *store.Rules) *terrain.Piece {
	r, whole := mask.Bounds(), p.Mask.Bounds()
	part := &terrain.Piece{Mask: mask, Materials: []terrain.Material{terrain.Ground}}
	if len(p.Materials) > 1 {
		part.Materials = make([]terrain.Material, r.Dx()*r.Dy())
		EachRun(&terrain.Piece{Mask: mask}, func(y, x0, x1 int, _ terrain.Material) {
			from := p.Materials[(y-whole.Min.Y)*whole.Dx()+x0-whole.Min.X:][:x1-x0]
			to := part.Materials[(y-r.Min.Y)*r.Dx()+x0-r.Min.X:]
			for i, material := range from {
				to[i] = max(material, terrain.Ground)
			}
		})
	} else if len(p.Materials) == 1 {
		part.Materials[0] = max(p.Materials[0], terrain.Ground)
	}
	tidy(part)
	if p.Colors == nil {
		return part
	}
	part.Colors = image.NewNRGBA(r)
	EachRun(part, func(y, x0, x1 int, _ terrain.Material) {
		if image.Rect(x0, y, x1, y+1).In(p.Colors.Rect) {
			copy(part.Colors.Pix[part.Colors.PixOffset(x0, y):][:4*(x1-x0)], p.Colors.Pix[p.Colors.PixOffset(x0, y):])
			return
		}
		for x := x0; x < x1; x++ {
			part.Colors.SetNRGBA(x, y, ColorAt(p, image.Pt(x, y), rules))
		}
	})
	return part
}

// ColorAt returns how a pixel of a piece would look if it were stamped where it is.
func ColorAt(p *terrain.Piece, at image.Point, rules *store.Rules) color.NRGBA {
	if p.Colors != nil && at.In(p.Colors.Rect) {
		return p.Colors.NRGBAAt(at.X, at.Y)
	}
	return rules.Substances[p.Material(at.X, at.Y)].ColorAt(at.X, at.Y)
}

// tidy sets a piece's area and centroid, and lists its material once if it has just one.
func tidy(p *terrain.Piece) {
	p.Area, p.Centroid.X, p.Centroid.Y = grid.Of(p.Mask).Centroid()
	sole, mixed := terrain.Air, false
	EachRun(p, func(_, _, _ int, m terrain.Material) {
		mixed = mixed || sole != terrain.Air && m != sole
		sole = m
	})
	if !mixed {
		p.Materials = []terrain.Material{sole}
	}
}

// SamePixels reports whether two pieces from Part have the same pixels, materials and colours.
func SamePixels(a, b *terrain.Piece) bool {
	if !a.Mask.Equal(b.Mask) || !slices.Equal(a.Materials, b.Materials) || (a.Colors == nil) != (b.Colors == nil) {
		return false
	}
	return a.Colors == nil || bytes.Equal(a.Colors.Pix, b.Colors.Pix)
}

// Recolor gives the look of its new material to each pixel of p that had another
// material in an old piece, and still has that one's colour.
func Recolor(p, old *terrain.Piece, rules *store.Rules) {
	if p.Colors == nil || old.Colors == nil || len(p.Materials) == 1 && slices.Equal(p.Materials, old.Materials) {
		return
	}
	EachRun(p, func(y, x0, x1 int, m terrain.Material) {
		for x := x0; x < x1; x++ {
			if was := old.Material(x, y); was != terrain.Air && was != m && p.Colors.NRGBAAt(x, y) == old.Colors.NRGBAAt(x, y) {
				p.Colors.SetNRGBA(x, y, rules.Substances[m].ColorAt(x, y))
			}
		}
	})
}
