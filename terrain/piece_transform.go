package terrain

import (
	"fmt"
	"image"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/transform"
)

// Rotate returns a new piece of p rotated about pivot, such as its Centroid, and
// moved so that pivot lands on the point to. Every pixel is kept, with its material
// and colour, and no hole opens; [bitmap.Mask.Rotate] has the details and the limits.
//
// It is also an error if p is malformed, or if its Colors cover only some of its
// pixels: the rest take a map's colours, and could no longer be told apart.
func (p *Piece) Rotate(r collide.Rotation, pivot, to collide.Vec) (*Piece, error) {
	return p.transformed("rotate", func(g *grid.Grid) (transform.Result, error) { return transform.Rotate(g, r, pivot, to) })
}

// FlipX returns a new piece of p mirrored left to right, within its mask's bounds.
// It refuses the pieces that [Piece.Rotate] does.
func (p *Piece) FlipX() (*Piece, error) {
	return p.transformed("flip", func(g *grid.Grid) (transform.Result, error) { return transform.FlipX(g), nil })
}

// FlipY is [Piece.FlipX] from top to bottom.
func (p *Piece) FlipY() (*Piece, error) {
	return p.transformed("flip", func(g *grid.Grid) (transform.Result, error) { return transform.FlipY(g), nil })
}

// Scale returns a new piece of p with its mask's bounds stretched to the given
// ones, as by [bitmap.Mask.Scale]. It refuses the pieces that [Piece.Rotate] does,
// and bounds that reach beyond ±2^24 or hold over 2^28 pixels.
func (p *Piece) Scale(bounds image.Rectangle) (*Piece, error) {
	return p.transformed("scale", func(g *grid.Grid) (transform.Result, error) {
		if !store.InRange(bounds.Min) || !store.InRange(bounds.Max) {
			return transform.Result{}, fmt.Errorf("the bounds %v reach beyond ±2^24", bounds)
		}
		if err := transform.CheckSize(float64(max(bounds.Dx(), 0)), float64(max(bounds.Dy(), 0))); err != nil {
			return transform.Result{}, err
		}
		return transform.Scale(g, bounds), nil
	})
}

// transformed applies a transformation to p's mask, and carries its materials and colours along.
func (p *Piece) transformed(verb string, apply func(*grid.Grid) (transform.Result, error)) (*Piece, error) {
	if err := p.checkSizes(); err != nil {
		return nil, err
	}
	colors, err := p.packedColors()
	var result transform.Result
	if err == nil {
		result, err = apply(grid.Of(p.Mask))
	}
	if err != nil {
		return nil, fmt.Errorf("terrain: cannot %s the piece: %w", verb, err)
	}

	layers := transform.Layers[Material]{Colors: colors}
	if len(p.Materials) > 1 {
		layers.Values = p.Materials
	}
	layers = transform.Gather(result, layers)
	out, bounds := &Piece{Mask: maskOf(result.Mask), Materials: layers.Values}, result.Mask.Rect()
	out.Area, out.Centroid.X, out.Centroid.Y = result.Mask.Centroid()
	if layers.Values == nil {
		out.Materials = slices.Clone(p.Materials)
	}
	if layers.Colors != nil {
		out.Colors = &image.NRGBA{Pix: layers.Colors, Stride: 4 * bounds.Dx(), Rect: bounds}
	}
	return out, nil
}

// packedColors returns four bytes for each pixel of the mask's bounds, row by row,
// or nil if no pixel of the piece has a colour.
func (p *Piece) packedColors() ([]uint8, error) {
	bounds := p.Mask.Bounds()
	if p.Colors == nil {
		return nil, nil
	}
	if p.Colors.Rect == bounds && p.Colors.Stride == 4*bounds.Dx() {
		return p.Colors.Pix, nil
	}
	extent := p.Mask.Extent()
	if p.Mask.Crop(extent.Intersect(p.Colors.Rect)).Count() == 0 {
		return nil, nil
	}
	if !extent.In(p.Colors.Rect) {
		return nil, fmt.Errorf("its Colors %v cover only some of its pixels, which are in %v", p.Colors.Rect, extent)
	}
	if err := transform.CheckSize(float64(bounds.Dx()), float64(bounds.Dy())); err != nil {
		return nil, err
	}
	packed := image.NewNRGBA(bounds)
	for y := extent.Min.Y; y < extent.Max.Y; y++ {
		copy(packed.Pix[packed.PixOffset(extent.Min.X, y):][:4*extent.Dx()], p.Colors.Pix[p.Colors.PixOffset(extent.Min.X, y):])
	}
	return packed.Pix, nil
}
