package isles

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/terrain"
)

// The powders. A level starts with no soil: that is what its ground crumbles to.
const (
	Soil terrain.Material = 3 + iota
	Sand
)

func powders(n art.Noise) map[terrain.Material]terrain.Substance {
	grains := func(dark, light color.NRGBA) *image.NRGBA {
		return art.Texture(func(x, y int) color.NRGBA { return art.Mix(dark, light, (n+70).Cell(x, y)) }).Image(image.Rect(0, 0, 64, 64))
	}
	return map[terrain.Material]terrain.Substance{
		Soil: {Name: "soil", Phase: terrain.Powder, Texture: grains(art.RGB(0x5e3c2a), art.RGB(0x96643e))},
		Sand: {Name: "sand", Phase: terrain.Powder, Texture: grains(art.RGB(0xd6aa62), art.RGB(0xf6dc9c))},
	}
}

// pockets returns where to bury sand in each isle, to run out when a shot opens it.
func (s *sketch) pockets() *bitmap.Mask {
	const halfWidth, halfHeight, wall = 70, 30, 16
	sand := bitmap.New(s.picture.Rect)
	for i, isle := range s.isles {
		inward := float64(1 - 2*i)
		center := s.surface(isle.x + inward*isle.half*s.roll(0.3, 0.55))
		center.Y += halfHeight + wall
		for y := int(center.Y) - 2*halfHeight; y < min(int(center.Y)+2*halfHeight, shore); y++ {
			for x := int(center.X) - 2*halfWidth; x < int(center.X)+2*halfWidth; x++ {
				rough := 30 * ((s.noise+71).Fractal(float64(x)/40, float64(y)/24, 2) - 0.5)
				inside, _ := s.depth(x, y)
				if inside > wall && oval(float64(x)-center.X, float64(y)-center.Y, halfWidth, halfHeight)+rough > 0 {
					sand.Set(x, y, true)
				}
			}
		}
	}
	return sand
}

// settleSand lets any sand that can move come to rest.
func settleSand(level *terrain.Map) {
	for step := 0; level.Flow(step) > 0; {
		step++
	}
}
