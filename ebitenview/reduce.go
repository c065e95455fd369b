package ebitenview

import (
	"image"
	"slices"
)

const (
	// At maxLevel the longest map is 256 texels, and a texel's sums just fit 32 bits.
	maxLevel = 12
	// A reducer paints chunk × chunk pixels at a time, which stay in the processor's cache.
	chunk = 128
)

// A reducer makes texels from a picture.
type reducer struct {
	paint  func(*image.RGBA)
	bounds image.Rectangle
	pixels image.RGBA
	sums   []uint32
}

// coarsen returns the texels of a level that hold the pixels r.
func coarsen(r image.Rectangle, level int) image.Rectangle {
	return image.Rect(r.Min.X>>level, r.Min.Y>>level, (r.Max.X-1)>>level+1, (r.Max.Y-1)>>level+1)
}

// texels returns the premultiplied texels r of a level, valid until the next call.
func (d *reducer) texels(r image.Rectangle, level int) []uint8 {
	if level == 0 {
		d.paint(d.resize(r))
		return d.pixels.Pix
	}
	d.sums = resized(d.sums, 4*area(r))
	clear(d.sums)
	source := image.Rectangle{r.Min.Mul(1 << level), r.Max.Mul(1 << level)}.Intersect(d.bounds)
	for y := source.Min.Y &^ (chunk - 1); y < source.Max.Y; y += chunk {
		for x := source.Min.X &^ (chunk - 1); x < source.Max.X; x += chunk {
			d.paint(d.resize(image.Rect(x, y, x+chunk, y+chunk).Intersect(source)))
			d.add(r, level)
		}
	}
	out, half := d.resize(r).Pix, uint32(1)<<(2*level-1)
	for i, sum := range d.sums {
		out[i] = uint8((sum + half) >> (2 * level))
	}
	return out
}

// add adds the painted pixels to the sums of the texels r.
func (d *reducer) add(r image.Rectangle, level int) {
	part := d.pixels.Rect
	for y := part.Min.Y; y < part.Max.Y; y++ {
		row := d.pixels.Pix[d.pixels.PixOffset(part.Min.X, y):][:4*part.Dx()]
		sums := d.sums[4*(y>>level-r.Min.Y)*r.Dx():]
		for x := part.Min.X; len(row) >= 4; x, row = x+1, row[4:] {
			if row[3] != 0 {
				sum := sums[4*(x>>level-r.Min.X):][:4]
				sum[0] += uint32(row[0])
				sum[1] += uint32(row[1])
				sum[2] += uint32(row[2])
				sum[3] += uint32(row[3])
			}
		}
	}
}

func (d *reducer) resize(r image.Rectangle) *image.RGBA {
	d.pixels = image.RGBA{Pix: resized(d.pixels.Pix, 4*area(r)), Stride: 4 * r.Dx(), Rect: r}
	return &d.pixels
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
