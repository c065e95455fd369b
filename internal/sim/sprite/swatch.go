package sprite

import (
	"image"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/picture"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/terrain"
)

// A Swatch is a rectangle of pixels at a byte each, to compare a sprite with what it was cut from.
type Swatch struct {
	Bounds    image.Rectangle
	Materials []terrain.Material
	Colors    *image.NRGBA // may be nil, or have other bounds; it is never written

	// Kept, unless it is nil, marks the pixels that are still where the swatch was taken.
	Kept []bool
}

// NewSwatch returns one of air.
func NewSwatch(r image.Rectangle) Swatch {
	return Swatch{Bounds: r, Materials: make([]terrain.Material, r.Dx()*r.Dy())}
}

// SwatchOf returns the pixels of a piece in a rectangle.
func SwatchOf(p *terrain.Piece, r image.Rectangle) Swatch {
	s := NewSwatch(r)
	if part := r.Intersect(p.Mask.Bounds()); !part.Empty() {
		eachRunIn(p, part, func(y, x0, x1 int, m terrain.Material) {
			run := s.Materials[s.Index(x0, y):][:x1-x0]
			for i := range run {
				run[i] = m
			}
		})
	}
	s.Colors = p.Colors
	return s
}

// Index returns where a pixel is in Materials.
func (s *Swatch) Index(x, y int) int { return (y-s.Bounds.Min.Y)*s.Bounds.Dx() + x - s.Bounds.Min.X }

// ReadCells copies a part, of at most a tile's size, to the corner of a tile of air.
func (s *Swatch) ReadCells(cells *store.Cells, part image.Rectangle) {
	clear(cells[:])
	for y := range part.Dy() {
		row := cells.Row(y)
		for x, m := range s.Materials[s.Index(part.Min.X, part.Min.Y+y):][:part.Dx()] {
			row[x] = uint8(m)
		}
	}
}

// WriteCells undoes [Swatch.ReadCells].
func (s *Swatch) WriteCells(cells *store.Cells, part image.Rectangle) {
	for y := range part.Dy() {
		row := s.Materials[s.Index(part.Min.X, part.Min.Y+y):]
		for x, m := range cells.Row(y)[:part.Dx()] {
			row[x] = terrain.Material(m)
		}
	}
}

// IsStatic reports whether all its pixels are of static materials that the rules define.
func (s *Swatch) IsStatic(rules *store.Rules) bool {
	return !slices.ContainsFunc(s.Materials, func(m terrain.Material) bool {
		return m != terrain.Air && (!rules.Defines(store.Material(m)) || !rules.Static.Sees(store.Material(m)))
	})
}

// where returns the pixels that pass a test of their index.
func (s *Swatch) where(test func(i int) bool) *bitmap.Mask {
	mask, i := bitmap.New(s.Bounds), 0
	for y := range s.Bounds.Dy() {
		for x := range s.Bounds.Dx() {
			if test(i) {
				grid.Of(mask).Strip(x / 64)[y] |= 1 << (x % 64)
			}
			i++
		}
	}
	return mask
}

// Piece returns the swatch as a piece with no colours, which may share its memory.
func (s *Swatch) Piece() *terrain.Piece {
	p := &terrain.Piece{Mask: s.where(func(i int) bool { return s.Materials[i] != terrain.Air }), Materials: s.Materials}
	tidy(p)
	return p
}

// Inherit returns colours for a piece within the swatch: the swatch's where the two have the same material, and else the material's.
func (s *Swatch) Inherit(p *terrain.Piece, rules *store.Rules) *image.NRGBA {
	colors := image.NewNRGBA(p.Mask.Bounds())
	EachRun(p, func(y, x0, x1 int, m terrain.Material) {
		for x := x0; x < x1; x++ {
			if s.Colors != nil && s.Materials[s.Index(x, y)] == m {
				copy(colors.Pix[colors.PixOffset(x, y):][:4], s.Colors.Pix[s.Colors.PixOffset(x, y):])
			} else {
				colors.SetNRGBA(x, y, rules.Substances[m].ColorAt(x, y))
			}
		}
	})
	return colors
}

// Scorch returns a copy of the colours of a piece within the swatch, burnt near those of the swatch's pixels that have gone.
func (s *Swatch) Scorch(p *terrain.Piece, style *picture.Style, rules *store.Rules) *image.NRGBA {
	if style == nil || style.ScorchWidth == 0 {
		return p.Colors
	}
	colors := &image.NRGBA{Pix: slices.Clone(p.Colors.Pix), Stride: p.Colors.Stride, Rect: p.Colors.Rect}
	gone := s.where(func(i int) bool { return s.Materials[i] != terrain.Air && (s.Kept == nil || !s.Kept[i]) })
	gone.Erase(p.Mask, image.Point{})
	ground := s.where(func(i int) bool { return rules.Destructible.Sees(store.Material(s.Materials[i])) }).Crop(p.Mask.Bounds())
	ground.And(p.Mask, image.Point{})
	style.Burn(colors, grid.Of(ground), grid.Of(gone))
	return colors
}

// CountMisses returns how many of a piece's pixels have different colours in two images that hold it.
func CountMisses(p *terrain.Piece, a, b *image.NRGBA) (misses int) {
	EachRun(p, func(y, x0, x1 int, _ terrain.Material) {
		if length := 4 * (x1 - x0); string(a.Pix[a.PixOffset(x0, y):][:length]) != string(b.Pix[b.PixOffset(x0, y):][:length]) {
			for x := x0; x < x1; x++ {
				if a.NRGBAAt(x, y) != b.NRGBAAt(x, y) {
					misses++
				}
			}
		}
	})
	return misses
}

// Matches returns how many of a sprite's pixels the swatch has, in the same material. Its bounds are the sprite's, or empty.
func (s *Swatch) Matches(pixels *Sprite) (matches int) {
	pixels.EachRunIn(s.Bounds, func(y, x0, x1 int, m terrain.Material) {
		for _, own := range s.Materials[s.Index(x0, y):][:x1-x0] {
			if own == m {
				matches++
			}
		}
	})
	return matches
}

// Colored reports whether the sprite has colours of its own.
func (s *Sprite) Colored() bool { return s.colored }

// WithColors returns the same sprite, to a simulation, in colours that have its bounds. It keeps them.
func (s *Sprite) WithColors(colors *image.NRGBA) *Sprite {
	piece := *s.Piece()
	piece.Colors = colors
	if colored := New(&piece, s.rules); s.flat == nil {
		return colored.onCanvas(s.canvas, true)
	}
	return &Sprite{rules: s.rules, bounds: s.bounds, canvas: s.canvas, moments: s.moments, colored: true, flat: &piece}
}
