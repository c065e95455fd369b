package art

import "image/color"

// Sky is an opaque backdrop for a level of the given height: a gradient, clouds
// and three ranges of far hills.
func Sky(n Noise, height int) Texture {
	h := float64(max(height, 1))
	hills := [...]color.NRGBA{RGB(0xaac8e0), RGB(0x93b8d2), RGB(0x7fa9bf)}
	return func(x, y int) color.NRGBA {
		u, v := per(x, h), per(y, h)
		c := Mix(RGB(0x5aa2e6), RGB(0xe2f1f7), Ramp(0, 0.7, v))
		if v < 0.5 {
			cloud := n.Fractal(mul(u, 2.6), mul(v, 8), 4)
			c = Mix(c, RGB(0xffffff), mul(ease(Ramp(0.54, 0.72, cloud)), 0.85*Ramp(0.5, 0.25, v)))
		}
		for i, hill := range hills {
			top := 0.3 + mul(0.13, float64(i))
			if v < top {
				break
			}
			ridge := top + mul(0.3, (n+1+Noise(i)).Fractal(mul(u, 3.5), 0, 4))
			hazy := Mix(hill, RGB(0xd3e6f0), mul(0.6, Ramp(ridge, ridge+0.3, v)))
			c = Mix(c, hazy, Ramp(-0.5, 0.5, mul(v-ridge, h)))
		}
		return c
	}
}
