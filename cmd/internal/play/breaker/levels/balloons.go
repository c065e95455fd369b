package levels

import (
	"image/color"
	"math"

	"github.com/crater2d/crater/cmd/internal/art"
)

func balloons(b brush, n art.Noise) {
	lean := func(i int) float64 { return 0.2 * (n.Cell(i, 0) - 0.5) }
	cloud(b.at(196, 318, 0.95, 0))
	cloud(b.at(530, 52, 0.72, 0))
	cloud(b.at(74, 52, 0.6, 0))
	cloud(b.at(492, 332, 0.62, 0))
	balloon(b.at(128, 152, 0.66, lean(1)-0.05), 0, 0x19b5a5, 0xf3f7ee)
	balloon(b.at(606, 176, 0.74, lean(2)+0.05), 9, 0x7d55e0, 0xf58ad0, 0xf3f0ff)
	balloon(b.at(360, 146, 1.1, lean(3)/2), 13, 0xe63950, 0xfff3e6, 0x2d8fe8, 0xfff3e6)
}

// balloon paints one of radius 100, in gores of some colours or, given a zigzag, in chevrons.
func balloon(b brush, zigzag float64, colors ...uint32) {
	for _, x := range [...]float64{-1, -0.35, 0.35, 1} {
		b.soft(line(1.6/b.scale, 24*x, 128, 17*x, 166), 0, flat(0xd9b98a))
	}
	b.soft(blob(0, 128, 0, 128, 9, 148, 0, 158, -9, 148), 0, downward(130, 156, 0xff5a2b, 0xffe9b0))
	b.soft(blob(-23, 162, -23, 162, 23, 162, 23, 162, 20, 194, -20, 194), 6, func(p vec) color.NRGBA {
		return art.Shade(art.RGB(0xb0703a), 1+0.2*math.Sin(p.X*0.9)*math.Sin(p.Y*0.9))
	})
	b.soft(box(-25, 158, 25, 167, 4), 3, flat(0x8a4f2a))

	// The envelope is a sphere that runs into a cone.
	halfWidth := func(y float64) float64 {
		if y < 58 {
			return math.Sqrt(max(100*100-y*y, 1))
		}
		return 81.5 - (y-58)*0.78
	}
	envelope := disc(0, 0, 100).plus(polygon(-81.5, 58, 0, -50, 81.5, 58, 27, 128, -27, 128))
	b.soft(envelope, 0, func(p vec) color.NRGBA {
		across := min(max(p.X/halfWidth(p.Y), -1), 1)
		gore, part := math.Modf(math.Asin(across)/math.Pi*10 + 5)
		bulge := 1 - math.Abs(2*part-1)
		c := art.RGB(colors[int(gore)%len(colors)])
		if zigzag > 0 {
			band, into := math.Modf((p.Y + 330 + zigzag*bulge + 10*across*across) / 26)
			c = art.Mix(art.RGB(colors[int(band-1)%len(colors)]), art.RGB(colors[int(band)%len(colors)]), art.Ramp(0, 0.05, into))
		}
		c = light(c, 0.26*(math.Sqrt(bulge)-0.8))
		return light(c, 0.3-0.72*art.Ramp(0, 185, p.Sub(v(-42, -42)).Len()))
	})
	b.gold(ellipse(0, -6, 130, 44).minus(ellipse(0, -24, 130, 44)).within(disc(0, 0, 102)))
	b.gold(box(-30, 121, 30, 134, 4))
	b.steel(disc(0, 0, 104).within(ellipse(0, -108, 52, 28)), -22, -92, 0, -92, 22, -92)
}

func cloud(b brush) {
	puffs := box(-78, 0, 78, 28, 14).plus(disc(-40, 0, 23), disc(-4, -10, 31), disc(36, 0, 23))
	b.soft(puffs, 12, downward(-30, 28, 0xffffff, 0xfdeef0, 0xe3b9d6))
}
