// Package levels paints the breaker's pictures, and fits a player's own to the field.
// In all of them gold is hard and steel is indestructible.
package levels

import (
	"image"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play/breaker/rules"
	"github.com/crater2d/crater/terrain"
)

// A Level makes a fresh map to play on, and knows what goes behind it.
type Level struct {
	Name     string
	Map      func() (*terrain.Map, error)
	Backdrop art.Texture // opaque, and quiet enough not to be taken for ground
}

// Field returns the bounds of every level.
func Field() image.Rectangle { return image.Rect(0, 0, rules.Width, rules.Height) }

// All returns the game's own levels, in order. The seed varies their details.
func All(seed uint64) []Level {
	n := art.Noise(seed * 100)
	painted := func(paint func(brush, art.Noise)) func() (*terrain.Map, error) {
		return func() (*terrain.Map, error) {
			s := newSheet()
			paint(brush{sheet: s, scale: 1}, n)
			return s.level()
		}
	}
	return []Level{
		{"Balloon race", painted(balloons), dusk(n)},
		{"Octopus king", painted(octopus), sea(n)},
		{"Ring world", painted(rocket), space(n)},
		{"Sky castle", painted(castle), night(n)},
	}
}

// A sheet is a level in the making.
type sheet struct {
	picture   *image.NRGBA
	materials [rules.Skirt][rules.Width]terrain.Material
}

func newSheet() *sheet { return &sheet{picture: image.NewNRGBA(Field())} }

func (s *sheet) level() (*terrain.Map, error) {
	return terrain.FromImage(s.picture, &terrain.Options{
		MaterialAt: func(x, y int) terrain.Material {
			if y >= rules.Skirt {
				return terrain.Air
			}
			return s.materials[y][x]
		},
		Materials: map[terrain.Material]terrain.Substance{rules.Hard: {Name: "gold", Hardness: 2}},
		Style:     terrain.Style{ScorchWidth: 5},
	})
}
