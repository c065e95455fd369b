package art

import (
	"image"
	"image/color"
)

// A Texture gives the colour of every pixel of an endless surface.
type Texture func(x, y int) color.NRGBA

// Image returns the part of t inside r.
func (t Texture) Image(r image.Rectangle) *image.NRGBA {
	img := image.NewNRGBA(r)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			img.SetNRGBA(x, y, t(x, y))
		}
	}
	return img
}

// Earth is brown soil in wavy layers, with pebbles.
func Earth(n Noise) Texture {
	return func(x, y int) color.NRGBA {
		wave := mul(3, n.At(per(x, 110), per(y, 90))) + mul(0.3, (n+1).At(per(x, 14), per(y, 14)))
		layer := (n + 2).At(0, per(y, 15)+wave)
		c := Mix(RGB(0x7c4a2d), RGB(0xa86c3e), Ramp(0.3, 0.7, layer))
		near, _, id, above := (n + 3).cells(per(x, 15), per(y, 11))
		if size := mul(id, 0.9) - 0.55; near < size {
			c = Mix(c, Shade(RGB(0xc49a6c), 0.95-above), Ramp(size, size-0.08, near))
		}
		return Shade(c, Lerp(0.95, 1.05, (n+6).Cell(x, y)))
	}
}

// Sand is pale and finely layered.
func Sand(n Noise) Texture {
	return func(x, y int) color.NRGBA {
		layer := n.At(per(x, 70), per(y, 4)+mul(4, (n+1).At(per(x, 60), per(y, 40))))
		return Shade(Mix(RGB(0xd9b268), RGB(0xefd395), layer), Lerp(0.95, 1.04, (n+2).Cell(x, y)))
	}
}

// Stone is blue-grey rock, cracked into blocks.
func Stone(n Noise) Texture {
	return func(x, y int) color.NRGBA {
		first, second, id, above := n.cells(per(x, 26), per(y, 18))
		c := Shade(Mix(RGB(0x596273), RGB(0x7d8798), id), 1-mul(0.25, above))
		c = Mix(RGB(0x363c4a), c, Ramp(0.02, 0.12, second-first))
		return Shade(c, Lerp(0.96, 1.04, (n+3).Cell(x, y)))
	}
}

// Brick is a wall of 16 × 8 bricks.
func Brick(n Noise) Texture {
	return func(x, y int) color.NRGBA {
		x += y >> 3 & 1 * 8
		if y&7 == 7 || x&15 == 15 {
			return RGB(0xcdbba3)
		}
		c := Mix(RGB(0x9e4430), RGB(0xc4663f), n.Cell(x>>4, y>>3))
		return Shade(c, Lerp(1.04, 1.12, (n+1).Cell(x, y))-per(y&7, 40))
	}
}

// Wood has a grain that runs along x.
func Wood(n Noise) Texture {
	return func(x, y int) color.NRGBA {
		return Mix(RGB(0x6b4226), RGB(0xa06d3c), n.Fractal(per(x, 22), per(y, 2), 2))
	}
}

// Grass is green, with blades that run along y.
func Grass(n Noise) Texture {
	return func(x, y int) color.NRGBA {
		return Mix(RGB(0x4c9a34), RGB(0x8fd14f), n.Fractal(per(x, 2.5), per(y, 9), 2))
	}
}

// Mix blends from a at t = 0 to b at t = 1, for t between them.
func Mix(a, b color.NRGBA, t float64) color.NRGBA {
	channel := func(a, b uint8) uint8 { return toByte(Lerp(float64(a), float64(b), t)) }
	return color.NRGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), channel(a.A, b.A)}
}

// Shade multiplies the brightness of c by light, and keeps its alpha.
func Shade(c color.NRGBA, light float64) color.NRGBA {
	channel := func(v uint8) uint8 { return toByte(mul(float64(v), light)) }
	return color.NRGBA{channel(c.R), channel(c.G), channel(c.B), c.A}
}

func toByte(v float64) uint8 { return uint8(max(0, min(255, int(v+0.5)))) }

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}
