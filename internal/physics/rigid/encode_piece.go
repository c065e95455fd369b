package rigid

import (
	"fmt"
	"image"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/terrain"
)

// MaxSide is the most pixels that a body is wide or high.
const MaxSide = 1 << 14

// A run is one word: its row and its first column, from the piece's top left, its
// length and its material.
const (
	runFieldBits = 16
	runFieldMask = 1<<runFieldBits - 1
)

func codeBounds(c *Coder, r *image.Rectangle) {
	size := r.Size()
	Int(c, &r.Min.X, -MaxCoordinate, MaxCoordinate)
	Int(c, &r.Min.Y, -MaxCoordinate, MaxCoordinate)
	Int(c, &size.X, 1, MaxSide)
	Int(c, &size.Y, 1, MaxSide)
	r.Max = r.Min.Add(size)
}

func writePiece(c *Coder, p *terrain.Piece, colors bool) {
	r := p.Mask.Bounds()
	codeBounds(c, &r)
	colors = colors && p.Colors != nil
	c.Flag(&colors)
	runs := 0
	EachRun(p, func(int, int, int, terrain.Material) { runs++ })
	c.Count(runs, MaxSide*MaxSide)
	EachRun(p, func(y, x0, x1 int, m terrain.Material) {
		c.word(uint64(y-r.Min.Y) | uint64(x0-r.Min.X)<<runFieldBits | uint64(x1-x0)<<(2*runFieldBits) | uint64(m)<<(3*runFieldBits))
		if colors {
			c.Data = append(c.Data, p.Colors.Pix[p.Colors.PixOffset(x0, y):][:4*(x1-x0)]...)
		}
	})
}

// readPiece reads a piece of m's materials, and takes its bounds' area from budget.
func readPiece(c *Coder, m *terrain.Map, budget *int64) *terrain.Piece {
	var r image.Rectangle
	var colors bool
	codeBounds(c, &r)
	c.Flag(&colors)
	*budget -= int64(r.Dx()) * int64(r.Dy())
	if c.Err == nil && *budget < 0 {
		c.Err = fmt.Errorf("%w: the bodies' bounds hold more pixels than LoadOptions.MaxPixels", terrain.ErrTooLarge)
	}
	if c.Err != nil {
		return nil
	}
	p := &terrain.Piece{Mask: bitmap.New(r), Materials: make([]terrain.Material, r.Dx()*r.Dy())}
	if colors {
		p.Colors = image.NewNRGBA(r)
	}
	defined := m.Materials()
	for n := c.Count(0, r.Dx()*r.Dy()); n > 0 && c.Err == nil; n-- {
		word := c.word(0)
		field := func(i int) int { return int(word >> (i * runFieldBits) & runFieldMask) }
		y, x, length, material := field(0), field(1), field(2), terrain.Material(field(3))
		if y >= r.Dy() || x+length > r.Dx() || field(3) > 255 || !slices.Contains(defined, material) {
			c.Fail("a body has pixels outside its bounds, or of no material of the map")
			return nil
		}
		if m.Substance(material).Phase != terrain.Static {
			c.Fail("a body has pixels of a loose material")
			return nil
		}
		materials := p.Materials[y*r.Dx()+x:][:length]
		for i := range materials {
			if materials[i] != terrain.Air {
				c.Fail("a body has a pixel twice")
				return nil
			}
			materials[i] = material
		}
		x, y = x+r.Min.X, y+r.Min.Y
		grid.Of(p.Mask).SetRun(y, x, x+length)
		if colors && length > 0 {
			copy(p.Colors.Pix[p.Colors.PixOffset(x, y):], c.take(4*length))
		}
	}
	if p.Mask.Extent() != r {
		c.Fail("a body's pixels do not fill its bounds")
	}
	Tidy(p)
	return p
}
