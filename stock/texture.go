package stock

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/internal/base/mix"
)

// Each texture blends two colours by a pattern from 0 to 255, in whole numbers so that it is the
// same on every platform. The patterns repeat without a seam.
const side = 64

func texture(dark, light color.NRGBA, pattern func(x, y int) int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			share := min(max(pattern(x, y), 0), 255)
			blend := func(a, b uint8) uint8 { return uint8(int(a) + (int(b)-int(a))*share/255) }
			img.SetNRGBA(x, y, color.NRGBA{blend(dark.R, light.R), blend(dark.G, light.G), blend(dark.B, light.B), blend(dark.A, light.A)})
		}
	}
	return img
}

// speckle is white noise.
func speckle(x, y int) int { return int(mix.In(uint64(x&(side-1))<<8, uint64(y&(side-1))) >> 56) }

// blotches is value noise, with features of a width and a height that are powers of two.
func blotches(x, y, width, height int) int {
	left, top, u, v := x&^(width-1), y&^(height-1), x&(width-1), y&(height-1)
	row := func(y int) int { return speckle(left, y)*(width-u) + speckle(left+width, y)*u }
	return (row(top)*(height-v) + row(top+height)*v) / (width * height)
}

func grains(dark, light uint32) *image.NRGBA { return texture(rgb(dark), rgb(light), speckle) }

func clods(dark, light uint32) *image.NRGBA {
	return texture(rgb(dark), rgb(light), func(x, y int) int { return (blotches(x, y, 16, 8) + blotches(x, y, 4, 2) + speckle(y, x)) / 3 })
}

func grain(dark, light uint32) *image.NRGBA {
	return texture(rgb(dark), rgb(light), func(x, y int) int {
		return (3*blotches(x, y+blotches(x, y, 16, 16)/64, 32, 1) + speckle(y, x)) / 4
	})
}

func embers(dark, light uint32) *image.NRGBA {
	return texture(rgb(dark), rgb(light), func(x, y int) int { return blotches(x, y, 8, 4) + blotches(y, x, 2, 2)/2 - 80 })
}

func ripples(dark, light color.NRGBA) *image.NRGBA {
	return texture(dark, light, func(x, y int) int { return 2*blotches(x, y, 16, 2) - 220 })
}

func glints(dark, light color.NRGBA) *image.NRGBA {
	return texture(dark, light, func(x, y int) int { return 3*blotches(x+y, 0, 2, 1) - 400 + blotches(x, y, 8, 8)/3 })
}

// plates are brushed, with seams and rivets.
func plates(dark, light uint32) *image.NRGBA {
	return texture(rgb(dark), rgb(light), func(x, y int) int {
		switch u, v := x%32, y%16; {
		case u == 0 || v == 0:
			return 0
		case (u == 3 || u == 29) && (v == 3 || v == 13):
			return 255
		}
		return 90 + blotches(x, y, 16, 1)/3
	})
}

// cobbles are the cells of a Voronoi diagram, each of its own shade, and dark at their borders.
func cobbles(dark, light uint32) *image.NRGBA {
	const size = 16
	return texture(rgb(dark), rgb(light), func(x, y int) int {
		nearest, second, shade := 1<<20, 1<<20, 0
		for i := range 9 {
			left, top := x&^(size-1)+(i%3-1)*size, y&^(size-1)+(i/3-1)*size
			dx, dy := left+speckle(left, top)%size-x, top+speckle(left+1, top)%size-y
			if distance := dx*dx + 2*dy*dy; distance < nearest {
				nearest, second, shade = distance, nearest, speckle(left+2, top)
			} else {
				second = min(second, distance)
			}
		}
		return min(6*(second-nearest), 110+shade/3) + speckle(y, x)/5
	})
}
