package game

import (
	"image"
	"image/color"
	"math"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// The size of the map.
const (
	Width  = 640
	Height = 360
)

// newSpace builds two towers with a bridge between them, over a valley with a pond and dunes.
func newSpace() (*crater.Space, error) {
	level := stock.Terrain()
	level.MaterialAt, level.Style = materialAt, terrain.Style{ScorchWidth: 3}
	level.Materials[turf] = terrain.Substance{Name: "turf", Hardness: 1, Color: color.NRGBA{86, 160, 62, 255}}
	m, err := terrain.New(Width, Height, level)
	if err != nil {
		return nil, err
	}
	o := stock.Options()
	o.Matter[turf], o.SettleAfter, o.MaxBodies, o.Debris = o.Matter[stock.Dirt], 120, 150, crater.Debris{Share: 0.12, Splash: 0.2}
	return crater.New(m, o)
}

const turf terrain.Material = 3

func materialAt(x, y int) terrain.Material {
	const deck, shore = 190, 288
	// The two halves are alike.
	p := image.Pt(min(x, Width-1-x), y)
	in := func(left, top, right, bottom int) bool { return p.In(image.Rect(left, top, right, bottom)) }
	ground := 268 + int(36*math.Cos(float64(p.X-Width/2)/62))
	switch {
	case y >= Height-10:
		return terrain.Rock
	case in(160, deck-44, 196, deck-36) || in(160, deck-36, 166, deck-20) || in(190, deck-36, 196, deck-20):
		return stock.Wood // a roof
	case in(174, deck-36, 182, deck) || in(110, deck, Width, deck+7):
		return stock.Wood
	case in(164, deck, 192, 270) || in(262, deck, 272, 310):
		return stock.Stone
	case y >= ground+4 || y >= ground && y >= shore:
		return stock.Dirt
	case y >= ground:
		return turf
	case y >= shore:
		return stock.Water
	case p.X < 80 && y >= 252:
		return stock.Sand
	}
	return terrain.Air
}
