package scenes

import (
	"image"
	"math/rand/v2"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// StockMap returns a map with the materials of package stock.
func StockMap(width, height int, at func(p image.Point) terrain.Material) *terrain.Map {
	o := stock.Terrain()
	o.MaterialAt = func(x, y int) terrain.Material { return at(image.Pt(x, y)) }
	return Must(terrain.New(width, height, o))
}

// Forest returns a [StockMap] with a tree every 80 pixels, on some terraces of rock of which
// the last is the bottom. The foot of every fourth is on fire.
func Forest(width, height, terraces int) *terrain.Map {
	const spacing, floor = 80, 16
	terrace := height / terraces
	m := StockMap(width, height, func(p image.Point) terrain.Material {
		if p.Y%terrace >= terrace-floor && (p.Y >= height-floor || p.X%(4*spacing) >= spacing/4) { // with gaps for the smoke
			return terrain.Rock
		}
		return terrain.Air
	})
	random := rand.New(rand.NewPCG(7, 7))
	var grow func(from, way collide.Vec, radius int)
	grow = func(from, way collide.Vec, radius int) {
		to := from.Add(way)
		Must(m.Fill(terrain.Fill{Shape: bitmap.Capsule(from.Pixel(), to.Pixel(), radius), Material: stock.Wood}))
		for side := -1.0; side <= 1 && radius > 1; side += 2 {
			grow(to, way.Scale(0.7).Add(collide.Vec{X: -way.Y, Y: way.X}.Scale(side*(0.2+random.Float64()/5))), radius-1)
		}
	}
	for y := terrace - floor; y < height; y += terrace {
		for x := spacing * 5 / 8; x < width; x += spacing {
			grow(collide.VecFromPoint(image.Pt(x, y)), collide.Vec{Y: -40 - float64(20*random.Float64())}, 4)
			if (x/spacing+y/terrace)%4 == 0 {
				Must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(x-5, y-4, x+6, y)), Material: stock.BurningWood, Replace: true}))
			}
		}
	}
	return m
}

// Bonfire returns a space with wooden crates of 20 pixels, in stacks of four, each alight all round.
func Bonfire(crates int, o *crater.Options) *crater.Space {
	const side, pitch, floor = 20, 32, 240
	s := crater.NewSpace(StockMap(pitch*(crates/4+2), floor+16, func(p image.Point) terrain.Material { return stock.Stone * terrain.Material(p.Y/floor) }), o)
	piece := Block(side, side)
	piece.Materials, piece.Colors = nil, image.NewNRGBA(piece.Mask.Bounds())
	for p := range piece.Mask.Points() {
		m := stock.BurningWood
		if p.In(piece.Mask.Bounds().Inset(1)) {
			m = stock.Wood
		}
		piece.Materials = append(piece.Materials, m)
		piece.Colors.SetNRGBA(p.X, p.Y, s.Map().Substance(m).Texture.NRGBAAt(p.X, p.Y))
	}
	for i := range crates {
		Must(s.Add(crater.Body{Piece: piece, Position: collide.VecFromPoint(image.Pt(pitch*(1+i/4)+i%3, floor-side/2-i%4*side))}))
	}
	return s
}
