// Package stock is a ready-made world: materials with textures, matter and reactions that
// work together. Wood and oil burn, water puts fire out and boils, lava and water make stone,
// and acid eats all but glass.
//
//	m, err := terrain.New(640, 360, stock.Terrain())
//	space := crater.NewSpace(m, stock.Options())
//
// It is all plain data, and each call returns a new copy, so change it or add to it as you like.
// Its materials have the numbers from 224, which leaves those from 3 for yours. docs/reactions.md has pictures.
//
// The figures suit a gravity of 0.15, 60 steps a second, and people about 14 pixels tall.
package stock

import (
	"image/color"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// The materials to build with. A later release may add more, up to 255.
const (
	Dirt terrain.Material = iota + 224
	Stone
	Wood
	Glass
	Steel
	Ice
	Sand
	Gunpowder
	Water
	Oil
	Lava
	Acid
	Fire
	Smoke
	Steam

	// The rest are what reactions make. Heat turns fuel into its hot form, which burns only where it meets air.
	hotWood
	BurningWood
	hotOil
	BurningOil
	BurningGunpowder
	wetCharcoal // wood that has just been put out, and puts out what is behind it
	Charcoal
	Slag // lava that water has cooled, which sinks and sets as stone
)

// Terrain returns options for a map with the stock materials, whose top is open to gas.
//
// The Color of each is the one to paint it with: see level.Options.MatchColors.
func Terrain() *terrain.Options {
	type substance = terrain.Substance
	const powder, liquid, gas = terrain.Powder, terrain.Liquid, terrain.Gas
	return &terrain.Options{OpenEdges: terrain.Edges{Top: true}, Materials: map[terrain.Material]substance{
		Dirt:  {Name: "dirt", Hardness: 1, Color: rgb(0x804000), Texture: clods(0x5c3a22, 0x8c5e38)},
		Stone: {Name: "stone", Hardness: 3, Color: rgb(0x808080), Texture: cobbles(0x55565e, 0x92949a)},
		Wood:  {Name: "wood", Hardness: 2, Color: rgb(0xc08040), Texture: grain(0x8a5528, 0xc48c4c)},
		Glass: {Name: "glass", Hardness: 1, Color: rgb(0xc0ffff), Texture: glints(rgba(0xa8dce8, 0x70), rgba(0xf0ffff, 0xb0))},
		Steel: {Name: "steel", Hardness: 6, Color: rgb(0x406080), Texture: plates(0x4a5a6c, 0x8496a8)},
		Ice:   {Name: "ice", Hardness: 1, Color: rgb(0x80c0ff), Texture: glints(rgba(0x9ccff2, 0xf0), rgb(0xe6f6ff))},

		Sand:      {Name: "sand", Phase: powder, Color: rgb(0xffe080), Texture: grains(0xd8ac58, 0xf6dc96)},
		Gunpowder: {Name: "gunpowder", Phase: powder, Color: rgb(0x404040), Texture: grains(0x26262c, 0x62626c)},

		Water: {Name: "water", Phase: liquid, Color: rgb(0x0000ff), Texture: ripples(rgba(0x1c78d4, 0xc0), rgba(0x48a4ec, 0xc8))},
		Oil:   {Name: "oil", Phase: liquid, Color: rgb(0x404000), Texture: ripples(rgba(0x2c2210, 0xf0), rgba(0x564420, 0xf0))},
		Lava:  {Name: "lava", Phase: liquid, Color: rgb(0xff4000), Texture: embers(0xd83008, 0xffb428)},
		Acid:  {Name: "acid", Phase: liquid, Color: rgb(0x00ff00), Texture: ripples(rgba(0x58d018, 0xd0), rgba(0xb4f840, 0xd8))},

		Fire:  {Name: "fire", Phase: gas, Color: rgba(0xff6010, 0xe8), Core: rgb(0xfff8a0)},
		Smoke: {Name: "smoke", Phase: gas, Color: rgba(0x606060, 0xa0), Core: rgba(0x282828, 0xe8)},
		Steam: {Name: "steam", Phase: gas, Color: rgba(0xe0e0e0, 0xa0), Core: rgba(0xffffff, 0xe0)},

		hotWood:          {Name: "hot wood", Hardness: 1, Color: rgb(0x601000), Texture: embers(0x30140c, 0x902408)},
		BurningWood:      {Name: "burning wood", Hardness: 1, Color: rgb(0xffa000), Texture: embers(0xe84808, 0xffd048)},
		Charcoal:         {Name: "charcoal", Hardness: 1, Color: rgb(0x201818), Texture: grain(0x181414, 0x3a302c)},
		wetCharcoal:      {Name: "wet charcoal", Hardness: 1, Color: rgb(0x101018)},
		Slag:             {Name: "slag", Phase: powder, Color: rgb(0x604040), Texture: grains(0x3c3434, 0x885444)},
		hotOil:           {Name: "hot oil", Phase: liquid, Color: rgba(0x604000, 0xf0)},
		BurningOil:       {Name: "burning oil", Phase: liquid, Color: rgb(0xffc000)},
		BurningGunpowder: {Name: "burning gunpowder", Phase: powder, Color: rgb(0xffffc0)},
	}}
}

// Options returns options for a space on a map from [Terrain]: gravity, and the stock matter, reactions and decays.
func Options() *crater.Options {
	return &crater.Options{Gravity: collide.Vec{Y: 0.15}, Matter: matter(), Reactions: reactions(), Decays: decays()}
}

func matter() map[terrain.Material]crater.Matter {
	oil := crater.Matter{Density: 0.8, Viscosity: 0.3}
	charcoal := crater.Matter{Density: 0.6, Friction: 0.55, Strength: 500, Toughness: 200}
	return map[terrain.Material]crater.Matter{
		Dirt:  {Density: 1.5, Friction: 0.8, Strength: 400},
		Stone: {Density: 2.5, Friction: 0.7, Strength: 1200, Toughness: 800},
		Wood:  {Density: 0.6, Friction: 0.55, Bounce: 0.15, Strength: 1500, Toughness: 600},
		Glass: {Density: 2.5, Friction: 0.4, Strength: 800, Toughness: 100},
		Steel: {Density: 7.8, Friction: 0.45, Bounce: 0.2, Strength: 60000, Toughness: 50000},
		Ice:   {Density: 0.9, Friction: 0.03, Strength: 500, Toughness: 60},

		Sand: {Density: 1.6}, Gunpowder: {Density: 1.2}, BurningGunpowder: {Density: 1.2}, Slag: {Density: 2.7},

		Water: {Density: 1}, Acid: {Density: 1.2}, Lava: {Density: 2.6, Viscosity: 20},
		Oil: oil, hotOil: oil, BurningOil: oil,

		hotWood:     {Density: 0.6, Friction: 0.55, Strength: 750, Toughness: 300},
		BurningWood: {Density: 0.6, Friction: 0.55, Strength: 300, Toughness: 150},
		Charcoal:    charcoal, wetCharcoal: charcoal,
	}
}

func rgb(v uint32) color.NRGBA { return rgba(v, 0xff) }

func rgba(v uint32, alpha uint8) color.NRGBA {
	return color.NRGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), alpha}
}
