// Package testlevel generates pictures for the library's tests to build maps from.
package testlevel

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
)

// Speckles returns an opaque picture in which no pixel is like its neighbours.
func Speckles(width, height int) *image.NRGBA {
	random := rand.New(rand.NewPCG(1, 1))
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			v := random.Uint32()
			picture.SetNRGBA(x, y, color.NRGBA{uint8(v), uint8(v >> 8), uint8(v >> 16), 255})
		}
	}
	return picture
}

// Hills returns speckled hills with caves and boulders, on bedrock. The picture
// has a soft edge and is solid from alpha 128. The mask agrees with it, and its
// palette indices are the materials: 0 for air, 1 for ground and 2 for rock.
func Hills(seed uint64, width, height int) (picture *image.NRGBA, mask *image.Paletted) {
	picture = Speckles(width, height)
	mask = image.NewPaletted(picture.Rect, color.Palette{color.NRGBA{}, color.NRGBA{255, 255, 255, 255}, color.NRGBA{255, 0, 0, 255}})
	random := rand.New(rand.NewPCG(seed, 2))
	hills, caves, boulders := newWaves(random, float64(height)/2), newWaves(random, 90), newWaves(random, 70)
	for x := range width {
		surface := float64(height) * (0.45 + 0.25*hills.at(x, 0))
		bedrock := float64(height) * (0.93 + 0.06*boulders.at(x, 0))
		for y := range height {
			// Roughly how many pixels inside the ground this one lies.
			depth := min(float64(y)-surface, 60*(0.35-caves.at(x, y)))
			isRock := float64(y) > bedrock || depth > 10 && boulders.at(x, y) > 0.6
			alpha := uint8(255 * min(max(depth+0.5, 0), 1))
			switch {
			case isRock:
				alpha = 255
				mask.SetColorIndex(x, y, 2)
			case alpha >= 128:
				mask.SetColorIndex(x, y, 1)
			}
			picture.Pix[picture.PixOffset(x, y)+3] = alpha
		}
	}
	return picture, mask
}

// waves is a smooth random field from -1 to 1: a sum of sine waves.
type waves [5]struct{ perX, perY, phase float64 }

func newWaves(random *rand.Rand, featureSize float64) (w waves) {
	for i := range w {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		frequency := math.Pi * (0.5 + 1.5*random.Float64()) / featureSize
		w[i].perX, w[i].perY, w[i].phase = frequency*cos, frequency*sin, 2*math.Pi*random.Float64()
	}
	return w
}

func (w *waves) at(x, y int) (sum float64) {
	for _, wave := range w {
		sum += math.Sin(wave.perX*float64(x) + wave.perY*float64(y) + wave.phase)
	}
	return sum / float64(len(w))
}
