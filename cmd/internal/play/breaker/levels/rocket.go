package levels

import (
	"image/color"
	"math"

	"github.com/crater2d/crater/cmd/internal/art"
)

func rocket(b brush, n art.Noise) {
	planet := b.at(478, 178, 1, -0.3)
	ring := ellipse(0, 0, 204, 58).minus(ellipse(0, -3, 160, 38))
	planet.gold(ring)
	planet.soft(disc(0, 0, 126), 0, func(p vec) color.NRGBA {
		latitude := p.Y - 0.22*math.Sqrt(max(126*126-p.Dot(p), 0)) + 16*n.Fractal(p.X/46+9, p.Y/15+20, 3)
		c := blend(art.Ramp(-130, 130, latitude), 0x3a6fd8, 0x62c8f0, 0xdaf6ff, 0x3f9be0, 0x7a62e0, 0xf0c8f5, 0x4fb8e8, 0xc8f0ff, 0x3a7fdc, 0x6a55d0, 0x3a6fd8)
		c = light(c, 0.07*math.Sin(latitude/2.2))
		return light(c, 0.2-0.85*math.Pow(art.Ramp(0, 205, p.Sub(v(-34, -62)).Len()), 1.6))
	})
	planet.gold(ring.within(box(-210, -70, 210, 70, 0)).minus(box(-140, -80, 140, 4, 0).within(disc(0, 0, 127))))

	ship := b.at(166, 164, 1, 0.42)
	ship.soft(blob(-30, 84, 30, 84, 36, 132, 20, 150, 20, 150, 14, 140, 0, 206, 0, 206, -14, 140, -20, 156, -20, 156, -36, 132), 0, func(p vec) color.NRGBA {
		return blend(art.Ramp(0, 46, v(p.X*1.2, (p.Y-96)/2.4).Len()), 0xffffff, 0xffe0c0, 0xff7a3a, 0xe02a4a)
	})
	red := flat(0xe8404e)
	for _, side := range [...]float64{-1, 1} {
		ship.soft(blob(side*30, 4, side*80, 46, side*78, 116, side*78, 116, side*56, 78, side*24, 70), 9, red)
	}
	ship.gold(polygon(-22, 70, 22, 70, 30, 98, -30, 98))
	hull := blob(0, -148, 0, -148, 46, -88, 54, 10, 32, 80, 32, 80, -32, 80, -32, 80, -54, 10, -46, -88)
	ship.soft(hull, 26, func(p vec) color.NRGBA {
		if y := p.Y + p.X*p.X/220; y < -78 || y > 22 && y < 58 && int(y-22)/18%2 == int(p.X+180)/18%2 {
			return red(p)
		}
		return art.RGB(0xf2f0f7)
	})
	ship.gold(ellipse(0, -92, 80, 24).minus(ellipse(0, -104, 80, 24)).within(hull))
	ship.steel(disc(0, -26, 27), -21, -26, 21, -26, 0, -47, 0, -5)
	ship.mark(disc(0, -26, 16), ink())
	ship.mark(disc(0, -26, 14.5), art.RGB(0x55c8f5))
	ship.mark(ellipse(-5, -31, 5, 4), art.RGB(0xeafaff))

	moon(b.at(650, 308, 1, 0), n, 0xe8b0a0)
	moon(b.at(62, 62, 0.8, 1), n+1, 0x9fe0b0)
	moon(b.at(326, 52, 0.6, 2), n+2, 0xd0c0f0)
	satellite := b.at(276, 326, 1, 0.2)
	satellite.steel(box(-46, -3, 46, 3, 1))
	satellite.steel(box(-52, -10, -20, 10, 2).plus(box(20, -10, 52, 10, 2)), -44, 0, -28, 0, 28, 0, 44, 0)
	satellite.steel(disc(0, 0, 14), 0, 0)
}

func moon(b brush, n art.Noise, hex uint32) {
	b.soft(disc(0, 0, 40), 30, flat(hex))
	for i := range 6 {
		pit, size := b.at(0, 0, 1, float64(i)*1.05), 4+4*n.Cell(i, 0)
		x := 16 + 12*n.Cell(i, 1)
		pit.mark(disc(x, 0, size+1.2), rgba(0xffffff40))
		pit.mark(disc(x, 0, size), rgba(0x30205058))
	}
}
