package sprite

import (
	"fmt"
	"image"
	"math"

	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/terrain"
)

// A run is one word of four fields: its row and its first column, from the corner of the
// canvas, its length and its material.
const runFieldBits = 16

func codeCanvas(c *coder.Coder, r *image.Rectangle) {
	size := r.Size()
	coder.Int(c, &r.Min.X, -geom.MaxCoordinate, geom.MaxCoordinate)
	coder.Int(c, &r.Min.Y, -geom.MaxCoordinate, geom.MaxCoordinate)
	coder.Int(c, &size.X, 1, MaxSide)
	coder.Int(c, &size.Y, 1, MaxSide)
	r.Max = r.Min.Add(size)
}

// Write codes the sprite, with its colours if it has any and they are wanted.
func (s *Sprite) Write(c *coder.Coder, colors bool) {
	canvas := s.canvas
	codeCanvas(c, &canvas)
	colors = colors && s.colored
	c.Flag(&colors)
	runs, count := coder.NewWriter(), 0
	s.eachTile(func(p *terrain.Piece) {
		EachRun(p, func(y, x0, x1 int, m terrain.Material) {
			count++
			runs.Word(uint64(y-canvas.Min.Y) | uint64(x0-canvas.Min.X)<<runFieldBits | uint64(x1-x0)<<(2*runFieldBits) | uint64(m)<<(3*runFieldBits))
			if colors {
				runs.Bytes(p.Colors.Pix[p.Colors.PixOffset(x0, y):][:4*(x1-x0)])
			}
		})
	})
	c.Count(count, math.MaxInt32)
	c.Bytes(runs.Data)
}

// Read reads a sprite, and takes its canvas's area from a budget. Memory follows its
// runs and not its canvas. It returns nil after a fault.
func Read(c *coder.Coder, rules *store.Rules, budget *int64) *Sprite {
	var canvas, bounds image.Rectangle
	var colored bool
	codeCanvas(c, &canvas)
	c.Flag(&colored)
	if *budget -= int64(canvas.Dx()) * int64(canvas.Dy()); c.Err == nil && *budget < 0 {
		c.Err = ErrTooManyPixels
	}
	if c.Err != nil {
		return nil
	}
	b := newBuilder(rules, canvas, colored)
	pixels := edit.Of(b.pixels).Store()
	for range c.Each(0, canvas.Dx()*canvas.Dy()) {
		word := c.Word(0)
		field := func(i int) int { return int(word >> (i * runFieldBits) & (1<<runFieldBits - 1)) }
		run, m := image.Rect(0, 0, field(2), 1).Add(image.Pt(field(1), field(0))), store.Material(field(3))
		if run.Empty() || !run.In(pixels.Bounds()) || field(3) > math.MaxUint8 || m == store.Air || !rules.Defines(m) || !rules.Static.Sees(m) {
			c.Fail("a body has pixels outside its bounds, or of no static material of the map")
			return nil
		}
		bounds = bounds.Union(run)
		for place, part := range store.TilesOver(run) {
			x, y := part.Min.X&store.TileMask, part.Min.Y&store.TileMask
			row := []uint64{grid.Span(x, x+part.Dx())}
			if pixels.Write(place, y, row, m, nil); colored {
				c.Bytes(pixels.Paint(place, y, row).Row(y)[4*x:][:4*part.Dx()])
			}
		}
	}
	written := pixels.Commit()
	if written.Removed > 0 || written.Added == 0 {
		c.Fail("a body has a pixel twice, or none")
	}
	if c.Err != nil {
		return nil
	}
	if bounds == pixels.Bounds() && !isSparse(bounds, written.Added) {
		return New(copyOut(b.pixels, b.pixels.Mask(bounds, terrain.Filter{}), canvas.Min), rules)
	}
	return b.finish(bounds.Add(canvas.Min))
}

// ErrTooManyPixels is the fault of bodies that pass a reader's budget.
var ErrTooManyPixels = fmt.Errorf("%w: the bodies' bounds hold more pixels than LoadOptions.MaxPixels", terrain.ErrTooLarge)
