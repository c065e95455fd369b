package rules

import (
	"image"
	"image/color"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// The materials that a sandbox adds to those of package stock. Saves hold their numbers.
const (
	Soil   terrain.Material = 6  // what earth crumbles to
	Rubble terrain.Material = 7  // what stone crumbles to
	Tyre   terrain.Material = 9  // grips
	Spring terrain.Material = 10 // rock that wells water
	Drain  terrain.Material = 11 // rock that swallows it
)

// Terrain returns the options for a level's map.
func Terrain() *terrain.Options {
	powder := func(name string, dark, light uint32) terrain.Substance {
		grains := art.Texture(func(x, y int) color.NRGBA { return art.Mix(art.RGB(dark), art.RGB(light), art.Noise(5).Cell(x, y)) })
		return terrain.Substance{Name: name, Phase: terrain.Powder, Texture: grains.Image(image.Rect(0, 0, 64, 64))}
	}
	o := stock.Terrain()
	o.Style = terrain.Style{ScorchWidth: 2, Scorch: color.NRGBA{0x24, 0x18, 0x14, 0x90}}
	o.Materials[Soil] = powder("soil", 0x6d4128, 0x9c6a40)
	o.Materials[Rubble] = powder("rubble", 0x857b70, 0xc2b6a2)
	o.Materials[Tyre] = terrain.Substance{Name: "tyre", Hardness: 1, Color: art.RGB(0x2e2a33)}
	o.Materials[Spring] = terrain.Substance{Name: "spring", Indestructible: true}
	o.Materials[Drain] = terrain.Substance{Name: "drain", Indestructible: true}
	return o
}

// Physics returns the options for a space on a map from [Terrain].
func Physics() *crater.Options {
	o := stock.Options()
	o.Matter[terrain.Ground] = crater.Matter{Density: 1.8, Friction: 0.7}
	o.Matter[Soil], o.Matter[Rubble] = crater.Matter{Density: 1.5}, crater.Matter{Density: 2}
	o.Matter[Tyre] = crater.Matter{Density: 1.5, Friction: 2}
	o.Reactions = append(o.Reactions,
		crater.Reaction{Of: terrain.Air, Beside: Spring, Into: stock.Water, BesideInto: Spring, Chance: 0.6},
		crater.Reaction{Of: stock.Water, Beside: Drain, Into: terrain.Air, BesideInto: Drain, Chance: 1},
	)
	o.Debris = crater.Debris{
		Share: 0.25, Splash: 0.5,
		Powder: map[terrain.Material]terrain.Material{
			terrain.Ground: Soil, stock.Dirt: Soil, stock.Wood: Soil, stock.Stone: Rubble, stock.Steel: Rubble, stock.Glass: stock.Sand,
		},
	}
	o.MaxBodies = 400
	return o
}
