package levels

import (
	"image"
	"image/color"
	"math"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play/breaker/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// A paint gives the colour at a point of a shape.
type paint func(p vec) color.NRGBA

// A brush paints shapes on a sheet, in coordinates of its own.
type brush struct {
	*sheet
	origin vec
	turn   collide.Rotation
	scale  float64
}

// at returns a brush whose origin is b's (x, y), scaled and turned clockwise from b.
func (b brush) at(x, y, scale, radians float64) brush {
	return brush{b.sheet, b.toSheet(v(x, y)), b.turn.Then(collide.NewRotation(radians)), b.scale * scale}
}

func (b brush) toSheet(p vec) vec { return b.origin.Add(b.turn.Apply(p.Scale(b.scale))) }

// soft paints ground that is rounded off over a depth from its edge.
func (b brush) soft(s shape, depth float64, with paint) { b.solid(s, terrain.Ground, depth, with) }

func (b brush) gold(s shape) { b.solid(s, rules.Hard, 4, b.tiled(Gold)) }

// steel paints rock, with a bolt at each pair of coordinates.
func (b brush) steel(s shape, bolts ...float64) {
	b.solid(s, terrain.Rock, 5, b.tiled(Steel))
	for _, p := range points(bolts...) {
		b.mark(disc(p.X+0.5/b.scale, p.Y+0.7/b.scale, 2.6/b.scale), art.RGB(0x1d2330))
		b.mark(disc(p.X, p.Y, 1.7/b.scale), art.RGB(0xe3ecf7))
	}
}

// tiled lays a texture square on the sheet, whichever way b is turned.
func (b brush) tiled(t art.Texture) paint {
	return func(p vec) color.NRGBA { p = b.toSheet(p); return t(int(p.X), int(p.Y)) }
}

// solid paints a shape lit from the top left, with an inked edge, and a shadow on what is under it.
func (b brush) solid(s shape, material terrain.Material, depth float64, with paint) {
	toLight := b.turn.Inverse().Apply(v(-0.55, -0.83))
	b.each(s, func(x, y int, p vec, d float64) {
		under := b.picture.NRGBAAt(x, y)
		under = art.Shade(under, 1-0.22*art.Ramp(shadow, 0, d))
		if cover := art.Ramp(0.5, -0.5, d); cover > 0 {
			c := with(p)
			if edge := art.Ramp(-depth*b.scale, 0, d); edge > 0 {
				facing := s.distance(p.Add(toLight)) - d/b.scale
				c = light(c, 0.42*edge*edge*min(max(facing, -1), 1))
			}
			c = art.Shade(c, 0.97+0.06*art.Noise(0).Cell(x, y))
			under = over(art.Mix(c, art.Mix(art.Shade(c, 0.4), ink(), 0.5), art.Ramp(-2, -1, d)), under, cover)
		}
		b.picture.SetNRGBA(x, y, under)
		if d <= 0 {
			b.materials[y][x] = material
		}
	})
}

// mark paints flat colour, which may be translucent, on what is already there.
func (b brush) mark(s shape, c color.NRGBA) {
	b.each(s, func(x, y int, _ vec, d float64) {
		under, top := b.picture.NRGBAAt(x, y), c
		top.A = under.A
		b.picture.SetNRGBA(x, y, art.Mix(under, top, art.Ramp(0.5, -0.5, d)*float64(c.A)/255))
	})
}

// shadow is how many pixels a shape's shadow reaches.
const shadow = 4

// each visits the pixels in and near s, with their place in b's coordinates and their distance in pixels.
func (b brush) each(s shape, visit func(x, y int, p vec, d float64)) {
	lo, hi := s.bounds.Min, s.bounds.Max
	corners := []vec{b.toSheet(lo), b.toSheet(hi), b.toSheet(v(lo.X, hi.Y)), b.toSheet(v(hi.X, lo.Y))}
	r, back := around(corners, shadow).Rect().Intersect(image.Rect(0, 0, rules.Width, rules.Skirt)), b.turn.Inverse()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			p := back.Apply(v(float64(x)+0.5, float64(y)+0.5).Sub(b.origin)).Scale(1 / b.scale)
			if d := s.distance(p) * b.scale; d < shadow {
				visit(x, y, p, d)
			} else {
				x += int(d-shadow) / 2 // Nothing is nearer than that.
			}
		}
	}
}

// Gold is the look of hard ground: cut facets.
func Gold(x, y int) color.NRGBA {
	facet := art.Noise(7).Cell((x+y)/9, (x-y+900)/9*2+y/9%2)
	return blend(facet, 0xd98e12, 0xf7b824, 0xffd84d, 0xfff0a0)
}

// Steel is the look of rock: dark tread plate.
func Steel(x, y int) color.NRGBA {
	return art.Shade(art.RGB(0x66738a), [8]float64{1.22, 1.1, 1, 1, 1, 1, 0.86, 0.74}[(x+y)&7])
}

func flat(hex uint32) paint { return func(vec) color.NRGBA { return art.RGB(hex) } }

// downward runs through colours from one height to another.
func downward(from, to float64, hexes ...uint32) paint {
	return func(p vec) color.NRGBA { return blend(art.Ramp(from, to, p.Y), hexes...) }
}

// blend runs through evenly spaced colours as t goes from 0 to 1.
func blend(t float64, hexes ...uint32) color.NRGBA {
	t *= float64(len(hexes) - 1)
	i := min(int(t), len(hexes)-2)
	return art.Mix(art.RGB(hexes[i]), art.RGB(hexes[i+1]), t-float64(i))
}

// light tints c towards daylight for a positive amount, and towards shade for a negative one.
func light(c color.NRGBA, amount float64) color.NRGBA {
	if amount > 0 {
		return art.Mix(c, art.RGB(0xfffaf0), amount)
	}
	return art.Mix(c, ink(), -amount)
}

// over lays an opaque colour that covers a share of a pixel over another.
func over(top, under color.NRGBA, cover float64) color.NRGBA {
	alpha := cover + (1-cover)*float64(under.A)/255
	c := art.Mix(under, top, cover/alpha)
	c.A = uint8(math.Round(255 * alpha))
	return c
}

func ink() color.NRGBA { return art.RGB(0x1c1238) }

func rgba(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 24), uint8(hex >> 16), uint8(hex >> 8), uint8(hex)}
}
