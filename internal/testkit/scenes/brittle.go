package scenes

import (
	"image"
	"image/color"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/terrain"
)

// The materials of a [Glassworks], besides Ground and Rock, which never break.
const (
	Glass terrain.Material = iota + 3
	Granite
	Timber
	Steel
)

// Glassworks returns a map with a floor of Ground 20 rows deep, and on that some rectangles of a material.
func Glassworks(width, height int, material terrain.Material, walls ...image.Rectangle) *terrain.Map {
	return Must(terrain.New(width, height, &terrain.Options{
		Materials: map[terrain.Material]terrain.Substance{
			Glass:   {Color: color.NRGBA{90, 190, 210, 255}},
			Granite: {Color: color.NRGBA{140, 140, 150, 255}, Hardness: 5},
			Timber:  {Color: color.NRGBA{170, 110, 50, 255}},
			Steel:   {Color: color.NRGBA{70, 75, 85, 255}},
		},
		MaterialAt: func(x, y int) terrain.Material {
			for _, r := range walls {
				if image.Pt(x, y).In(r) {
					return material
				}
			}
			if y >= height-20 {
				return terrain.Ground
			}
			return terrain.Air
		},
	}))
}

// BrittleOptions returns options in which the materials of a [Glassworks] have a toughness, and no strength.
func BrittleOptions() *crater.Options {
	return &crater.Options{Gravity: Gravity, Matter: map[terrain.Material]crater.Matter{
		Glass:   {Density: 2.5, Toughness: 100},
		Granite: {Density: 2.5, Toughness: 800},
		Timber:  {Density: 0.6, Toughness: 600},
		Steel:   {Density: 7.8, Toughness: 50000},
	}}
}
