package level

import (
	"image/color"

	"github.com/crater2d/crater/internal/pixel/pixels"
	"github.com/crater2d/crater/terrain"
)

// A legend reads a layer's pixels as materials by Options.Colors, and notes
// which of those it needed.
type legend struct {
	layer *layer
	alpha uint8
	rules map[Color]*rule

	maybe       [1 << 12]bool // by hash of each rule's colour: it spares most pixels the map
	byIndex     [256]*rule
	air, ground rule
}

type rule struct {
	material terrain.Material
	used     bool
}

func newLegend(l *layer, isMask bool, alpha uint8, colors map[Color]terrain.Material) *legend {
	g := &legend{layer: l, alpha: pixels.Threshold(alpha), rules: map[Color]*rule{}}
	g.ground.material = terrain.Ground
	add := func(c Color, material terrain.Material) {
		g.rules[c] = &rule{material: material}
		g.maybe[hash(c.r, c.g, c.b)] = true
	}
	if isMask {
		add(rgbOf(red), terrain.Rock)
	}
	for c, material := range colors {
		add(c, material)
	}
	for i, c := range l.palette {
		if g.byIndex[i] = g.rules[Index(uint8(i))]; g.byIndex[i] == nil {
			g.byIndex[i] = g.ruleFor(c)
		}
	}
	return g
}

func hash(r, g, b uint8) uint32 {
	return (uint32(r) | uint32(g)<<8 | uint32(b)<<16) * 0x9e3779b1 >> 20
}

func (g *legend) ruleFor(c color.NRGBA) *rule {
	if c.A < g.alpha {
		return &g.air
	}
	if g.maybe[hash(c.R, c.G, c.B)] {
		if r := g.rules[rgbOf(c)]; r != nil {
			return r
		}
	}
	return &g.ground
}

// reader returns the material of each pixel within the layer.
func (g *legend) reader() func(x, y int) terrain.Material {
	if img := g.layer.indexed; img != nil {
		return func(x, y int) terrain.Material {
			r := g.byIndex[img.Pix[y*img.Stride+x]]
			r.used = true
			return r.material
		}
	}
	img := g.layer.direct
	var last color.NRGBA
	material := terrain.Air
	return func(x, y int) terrain.Material {
		if c := pixels.At(img.Pix[y*img.Stride:], x); c != last {
			r := g.ruleFor(c)
			last, material, r.used = c, r.material, true
		}
		return material
	}
}
