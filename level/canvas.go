package level

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/internal/pixel/pixels"
	"github.com/crater2d/crater/terrain"
)

// A canvas gathers the colours and materials of a tile map's pixels.
type canvas struct {
	bounds    image.Rectangle
	picture   *image.NRGBA // nil if the map keeps none
	materials []terrain.Material
	alpha     uint8 // from which a pixel is solid
}

func newCanvas(size image.Point, o *terrain.Options) *canvas {
	c := &canvas{bounds: image.Rectangle{Max: size}, materials: make([]terrain.Material, size.X*size.Y), alpha: pixels.Threshold(o.Alpha)}
	if !o.NoPicture {
		c.picture = image.NewNRGBA(c.bounds)
	}
	return c
}

// draw puts a tile in front of what the canvas has.
func (c *canvas) draw(t flippedTile, corner image.Point) {
	r := image.Rectangle{corner, corner.Add(t.size)}.Intersect(c.bounds)
	tinted := t.tint != white
	for y := r.Min.Y; y < r.Max.Y; y++ {
		from := t.start + (y-corner.Y)*t.stepY + (r.Min.X-corner.X)*t.stepX
		for x := r.Min.X; x < r.Max.X; x, from = x+1, from+t.stepX {
			front, to := pixels.At(t.pix[from:], 0), y*c.bounds.Max.X+x
			alpha := front.A
			if tinted {
				if front = multiply(front, t.tint); !t.chosen {
					alpha = front.A
				}
			}
			if alpha >= c.alpha && t.material != terrain.Air {
				c.materials[to] = t.material
			}
			if front.A != 0 && c.picture != nil {
				pixels.Put(c.picture.Pix, to, over(front, pixels.At(c.picture.Pix, to)))
			}
		}
	}
}

// multiply tints a colour, and its alpha too.
func multiply(c, tint color.NRGBA) color.NRGBA {
	times := func(a, b uint8) uint8 { return uint8((uint32(a)*uint32(b) + 127) / 255) }
	return color.NRGBA{times(c.R, tint.R), times(c.G, tint.G), times(c.B, tint.B), times(c.A, tint.A)}
}

// over is Porter and Duff's "over" for straight alpha, rounded to nearest.
// Package image/draw premultiplies, which would change the colour of a faint pixel.
func over(front, back color.NRGBA) color.NRGBA {
	if front.A == 255 || back.A == 0 {
		return front
	}
	frontWeight, backWeight := uint32(front.A)*255, uint32(back.A)*uint32(255-front.A)
	total := frontWeight + backWeight
	mix := func(f, b uint8) uint8 { return uint8((uint32(f)*frontWeight + uint32(b)*backWeight + total/2) / total) }
	return color.NRGBA{mix(front.R, back.R), mix(front.G, back.G), mix(front.B, back.B), uint8((total + 127) / 255)}
}

func (c *canvas) toMap(o terrain.Options) (*terrain.Map, error) {
	width := c.bounds.Dx()
	o.MaterialAt = func(x, y int) terrain.Material { return c.materials[y*width+x] }
	if c.picture == nil {
		return terrain.New(width, c.bounds.Dy(), &o)
	}
	return terrain.FromImage(c.picture, &o)
}
