package rules

import (
	"image"
	"image/color"
	"maps"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// The materials that a sandbox has besides ground and rock.
const (
	Stone terrain.Material = iota + 3
	Timber
	Sand
	Soil   // what ground crumbles to
	Rubble // what stone and timber crumble to
	Water
)

// A Level is what a sandbox starts from.
type Level struct {
	Name   string
	Own    bool             // it is a player's picture, and not a generated scene
	Map    *terrain.Map     // made with [Materials]
	Bodies []*terrain.Piece // each lies where its own coordinates say
	Focus  image.Rectangle  // the part of the map to show first
	Script []Gesture        // what the computer does to it

	// Sky is stretched over the map. Walls, which may be nil, lies between the two,
	// and shows at the back of caves and craters.
	Sky, Walls *image.NRGBA
}

// Materials returns the definitions for a level's map.
func Materials() map[terrain.Material]terrain.Substance {
	powder := func(name string, dark, light uint32) terrain.Substance {
		grains := art.Texture(func(x, y int) color.NRGBA { return art.Mix(art.RGB(dark), art.RGB(light), art.Noise(5).Cell(x, y)) })
		return terrain.Substance{Name: name, Phase: terrain.Powder, Texture: grains.Image(image.Rect(0, 0, 64, 64))}
	}
	return map[terrain.Material]terrain.Substance{
		Stone:  {Name: "stone", Hardness: 1},
		Timber: {Name: "timber", Hardness: 1},
		Sand:   powder("sand", 0xdcae58, 0xf6dc96),
		Soil:   powder("soil", 0x6d4128, 0x9c6a40),
		Rubble: powder("rubble", 0x857b70, 0xc2b6a2),
		Water:  {Name: "water", Phase: terrain.Liquid, Texture: art.Texture(ripples).Image(image.Rect(0, 0, 128, 128))},
	}
}

// ripples is translucent water with faint streaks. It repeats every 128 pixels.
func ripples(x, y int) color.NRGBA {
	across := float64(max(x-64, 64-x)) // mirrored, to hide the seam
	streak := art.Ramp(0.55, 0.9, art.Noise(9).At(across/11, float64(y)/2))
	return art.Mix(color.NRGBA{0x1c, 0x80, 0xd8, 0xc0}, color.NRGBA{0x58, 0xb4, 0xf0, 0xc8}, 0.6*streak)
}

const gravity = 0.15

// HasStock reports whether a map defines the materials of package stock.
func HasStock(m *terrain.Map) bool {
	if m.Substance(stock.Fire).Phase != terrain.Gas {
		return false
	}
	for material, want := range stock.Terrain().Materials {
		if s := m.Substance(material); s.Name != want.Name || s.Phase != want.Phase {
			return false
		}
	}
	return true
}

// poured returns what the tools put down on a map in place of a material of the sandbox's.
func poured(m *terrain.Map, material terrain.Material) terrain.Material {
	if m.Substance(stock.Fire).Phase != terrain.Gas {
		return material
	}
	return map[terrain.Material]terrain.Material{Timber: stock.Wood, Sand: stock.Sand, Water: stock.Water}[material]
}

// physics returns the options for a map. One with the stock materials gets their matter and reactions too.
func physics(m *terrain.Map) *crater.Options {
	o := ownPhysics()
	if HasStock(m) {
		ready := stock.Options()
		maps.Copy(o.Matter, ready.Matter)
		o.Reactions, o.Decays = ready.Reactions, ready.Decays
	}
	return o
}

func ownPhysics() *crater.Options {
	return &crater.Options{
		Gravity: collide.Vec{Y: gravity},
		Matter: map[terrain.Material]crater.Matter{
			terrain.Ground: {Friction: 0.7, Density: 1.8},
			Stone:          {Friction: 0.55, Density: 2.4},
			Timber:         {Friction: 0.55, Density: 0.5, Bounce: 0.15},
		},
		Debris: crater.Debris{
			Share: 0.25, Splash: 0.5,
			Powder: map[terrain.Material]terrain.Material{terrain.Ground: Soil, Stone: Rubble, Timber: Soil},
		},
		MaxBodies: 400,
	}
}

// Crate returns a wooden crate that fills a square.
func Crate(r image.Rectangle) *terrain.Piece {
	side, frame := r.Dx(), max(2, r.Dx()/7)
	wood := art.Texture(func(x, y int) color.NRGBA {
		x, y = x-r.Min.X, y-r.Min.Y
		c := art.Mix(art.RGB(0xc98a42), art.RGB(0xe3ad60), art.Noise(3).At(float64(x)/6, float64(y)))
		depth, offBrace := min(x, y, side-1-x, side-1-y), max(x+y-side+1, side-1-x-y)
		switch {
		case depth == 0:
			return art.Shade(c, 0.45)
		case depth <= frame, offBrace < frame:
			return c
		case depth == frame+1, offBrace == frame, x%4 == 0:
			return art.Shade(c, 0.58)
		}
		return art.Shade(c, 0.76)
	})
	return terrain.PieceFromImage(wood.Image(r), Timber)
}
