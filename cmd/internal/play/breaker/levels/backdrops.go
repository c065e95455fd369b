package levels

import (
	"image/color"
	"math"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play/breaker/rules"
)

func dusk(n art.Noise) art.Texture {
	hills := ridges(n, 400, 0x9a5a8c, 0x63407a, 0x352a5c, 0x1c1a3c)
	return func(x, y int) color.NRGBA {
		p := v(float64(x), float64(y))
		c := blend(art.Ramp(0, 450, p.Y), 0x1f2a66, 0x3f3f8c, 0x84549e, 0xdc7c8c, 0xffb889)
		c = art.Mix(c, art.RGB(0xffc0b0), 0.3*art.Ramp(0.5, 0.8, n.Fractal(p.X/190, p.Y/22, 3))*art.Ramp(60, 360, p.Y))
		return hills(star(n, x, y, shine(c, p.Sub(v(590, 418)).Len(), 30, 0xffe6c0), art.Ramp(170, 0, p.Y)), x, y)
	}
}

func sea(n art.Noise) art.Texture {
	reefs := ridges(n, 440, 0x0b3558, 0x082846, 0x061a32)
	return func(x, y int) color.NRGBA {
		p := v(float64(x), float64(y))
		c := blend(art.Ramp(0, rules.Height, p.Y), 0x1782a8, 0x105a8a, 0x0d4070, 0x0c3a62)
		rays := n.Fractal((p.X-200)/(p.Y+420)*16+50, 0, 2)
		c = art.Mix(c, art.RGB(0xa0f0f0), 0.22*art.Ramp(0.42, 0.8, rays)*art.Ramp(480, 0, p.Y))
		if size := 9*n.Cell(x/40, y/40) - 4; size > 1.5 {
			center := v(8+24*(n+1).Cell(x/40, y/40), 8+24*(n+2).Cell(x/40, y/40))
			c = light(c, 0.16*art.Ramp(1.2, 0, math.Abs(v(float64(x%40), float64(y%40)).Sub(center).Len()-size)))
		}
		return reefs(c, x, y)
	}
}

func space(n art.Noise) art.Texture {
	return func(x, y int) color.NRGBA {
		p := v(float64(x), float64(y))
		gas := n.Fractal(p.X/170, p.Y/130, 4) * art.Ramp(420, 0, math.Abs(p.Y-430+p.X*0.4))
		c := star(n, x, y, blend(art.Ramp(0.1, 0.8, gas), 0x0a0c22, 0x1a1644, 0x3c2066, 0x74307c), 1)
		above := p.Sub(v(rules.Width/2, 1700)).Len() - 1240
		c = art.Mix(c, art.RGB(0x3f8fe0), 0.55*math.Pow(art.Ramp(46, 0, above), 3))
		return art.Mix(c, blend(art.Ramp(0, -60, above), 0x2a66b0, 0x12285a, 0x0c1838), art.Ramp(0.5, -0.5, above))
	}
}

func night(n art.Noise) art.Texture {
	hills := ridges(n+9, 430, 0x2c4c78, 0x1e355c, 0x111e3c)
	return func(x, y int) color.NRGBA {
		p := v(float64(x), float64(y))
		c := blend(art.Ramp(0, 470, p.Y), 0x0b1030, 0x16265a, 0x24488a, 0x4a82a8)
		aurora := p.Y - 60 - 190*n.At(p.X/210, 3)
		c = art.Mix(c, art.RGB(0x48e0b0), 0.3*art.Ramp(-130, 0, aurora)*art.Ramp(26, 0, aurora)*(0.4+0.6*n.At(p.X/11, p.Y/160)))
		return hills(star(n, x, y, c, art.Ramp(440, 100, p.Y)), x, y)
	}
}

// shine adds a sun of a radius, and its halo, to a colour at a distance from it.
func shine(c color.NRGBA, distance, radius float64, hex uint32) color.NRGBA {
	halo := art.Ramp(7*radius, 0, distance)
	return art.Mix(c, art.RGB(hex), max(0.6*halo*halo*halo, art.Ramp(radius+1, radius-1, distance)))
}

func star(n art.Noise, x, y int, sky color.NRGBA, brightness float64) color.NRGBA {
	return light(sky, 0.8*brightness*art.Ramp(0.997, 1, (n+5).Cell(x, y)))
}

// ridges returns what lays ranges of hills over a sky, from the farthest at about a height.
func ridges(n art.Noise, top float64, hexes ...uint32) func(sky color.NRGBA, x, y int) color.NRGBA {
	heights := make([][rules.Width]float64, len(hexes))
	for i := range heights {
		for x := range heights[i] {
			heights[i][x] = top + 27*float64(i) + (110-18*float64(i))*((n+art.Noise(i)).Fractal(float64(x)/120, 0, 4)-0.35)
		}
	}
	return func(c color.NRGBA, x, y int) color.NRGBA {
		for i, hex := range hexes {
			if depth := float64(y) - heights[i][x]; depth > 0 {
				c = art.Mix(c, light(art.RGB(hex), 0.05*art.Ramp(0, 50, depth)), min(depth, 1))
			}
		}
		return c
	}
}
