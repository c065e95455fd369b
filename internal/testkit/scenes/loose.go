package scenes

import (
	"image"
	"image/color"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/terrain"
)

// The materials of a [Lagoon], besides Ground and Rock.
const (
	Sand terrain.Material = iota + 3
	Water
	Wood
	Iron
	Cork
	Oil
	Lava
)

// Shore returns a map with a picture, whose materials include a powder and a liquid.
func Shore(width, height int, open terrain.Edges, at func(p image.Point) terrain.Material) *terrain.Map {
	return shoreOf(map[terrain.Material]terrain.Substance{}, width, height, open, at)
}

// Lagoon is a [Shore] that also has Oil and Lava.
func Lagoon(width, height int, open terrain.Edges, at func(p image.Point) terrain.Material) *terrain.Map {
	return shoreOf(map[terrain.Material]terrain.Substance{
		Oil:  {Phase: terrain.Liquid, Color: color.NRGBA{90, 70, 20, 255}},
		Lava: {Phase: terrain.Liquid, Color: color.NRGBA{240, 90, 20, 255}},
	}, width, height, open, at)
}

func shoreOf(materials map[terrain.Material]terrain.Substance, width, height int, open terrain.Edges, at func(p image.Point) terrain.Material) *terrain.Map {
	materials[Sand], materials[Water] = terrain.Substance{Phase: terrain.Powder}, terrain.Substance{Phase: terrain.Liquid}
	materials[Wood] = terrain.Substance{Color: color.NRGBA{170, 110, 50, 255}}
	materials[Iron] = terrain.Substance{Color: color.NRGBA{70, 75, 85, 255}}
	materials[Cork] = terrain.Substance{Color: color.NRGBA{220, 180, 130, 255}}
	return Must(terrain.New(width, height, &terrain.Options{
		OpenEdges:  open,
		Materials:  materials,
		MaterialAt: func(x, y int) terrain.Material { return at(image.Pt(x, y)) },
	}))
}

// Basin returns a [Shore] with a floor of 10 rows and walls of 2 columns, and a material in a rectangle.
func Basin(width, height int, filling terrain.Material, r image.Rectangle) *terrain.Map {
	return Shore(width, height, terrain.Edges{}, func(p image.Point) terrain.Material {
		switch {
		case p.Y >= height-10 || p.X < 2 || p.X >= width-2:
			return terrain.Ground
		case p.In(r):
			return filling
		}
		return terrain.Air
	})
}

// ShoreOptions returns options in which wood and cork float, and ground and iron sink.
func ShoreOptions() *crater.Options {
	matter := map[terrain.Material]crater.Matter{}
	for material, density := range map[terrain.Material]float64{terrain.Ground: 2, Sand: 1.6, Wood: 0.5, Iron: 7, Cork: 0.02} {
		matter[material] = crater.Matter{Friction: 0.6, Density: density}
	}
	return &crater.Options{Gravity: Gravity, Matter: matter}
}
