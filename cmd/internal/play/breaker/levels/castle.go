package levels

import (
	"image/color"
	"math"

	"github.com/crater2d/crater/cmd/internal/art"
)

func castle(b brush, n art.Noise) {
	b = b.at(360, 244, 1, 0)
	bricks := art.Brick(n)
	wall := func(shade float64) paint {
		return b.tiled(func(x, y int) color.NRGBA {
			return light(art.Mix(bricks(x, y), art.RGB(0xf2e2e0), 0.62), shade)
		})
	}
	tower(b.at(-62, -128, 0.8, 0), 160, wall(-0.25))
	tower(b.at(62, -128, 0.8, 0), 160, wall(-0.25))
	tower(b.at(0, -142, 1.1, 0), 130, wall(-0.08))
	b.soft(battlements(-132, -74, 132, 6), 3, wall(-0.12))
	tower(b.at(-138, -100, 1, 0), 106, wall(0))
	tower(b.at(138, -100, 1, 0), 106, wall(0))
	b.soft(battlements(-48, -92, 48, 6), 5, wall(0.05))
	for _, side := range [...]float64{-1, 1} {
		window(b.at(side*80, -34, 0.9, 0))
		tree(b.at(side*212, 2, 0.9+0.25*n.Cell(int(side), 0), 0), n)
	}
	island(b, n)
	b.gold(box(-31, -66, 31, 40, 31).within(box(-40, -70, 40, 0, 0)))
	b.steel(box(-22, -57, 22, 40, 22).within(box(-40, -70, 40, 0, 0)), -11, -36, 11, -36, -11, -10, 11, -10)
	b.mark(line(0.8, 0, -55, 0, -2), ink())
	for _, p := range points(-120, 46, 22, 78, 134, 40) {
		b.gold(polygon(p.X-20, p.Y, p.X-8, p.Y-13, p.X+13, p.Y-11, p.X+21, p.Y+4, p.X, p.Y+16))
	}
	b.steel(blob(-78, 34, -44, 28, -30, 52, -64, 66), -55, 45)
	for i, p := range points(-292, -140, 292, -116) {
		islet := b.at(p.X, p.Y, 1, 0)
		tree(islet.at(0, 2, 0.75, 0), n)
		islet.soft(blob(-46, -4, -46, -4, 46, -4, 46, -4, 30, 28, 4, 52, 4, 52, -26, 30), 8, turf(islet, n+art.Noise(i)))
	}
}

func island(b brush, n art.Noise) {
	underside := points(-252, -2, 252, -2)
	for i := 11; i >= -11; i-- {
		x := float64(i) * 22
		underside = append(underside, v(x, 24+(1-math.Abs(x)/250)*(64+26*float64(i&1)+22*n.Cell(i, 5))))
	}
	b.soft(outlined(underside), 12, turf(b, n))
}

// turf is earth under grass that starts at a height of 0.
func turf(b brush, n art.Noise) paint {
	earth, grass := b.tiled(art.Earth(n)), b.tiled(art.Grass(n))
	return func(p vec) color.NRGBA {
		depth := p.Y - 8 - 9*n.At(p.X/5+99, 0)
		return art.Mix(grass(p), light(earth(p), -0.4*art.Ramp(7, 0, depth)), art.Ramp(0, 1, depth))
	}
}

func battlements(left, top, right, bottom float64) shape {
	s := box(left, top+11, right, bottom, 0)
	for x := left; x < right; x += 20.5 {
		s = s.plus(box(x, top, x+14, top+30, 1))
	}
	return s
}

// tower paints one with its eaves at the origin.
func tower(b brush, height float64, wall paint) {
	b.soft(box(-25, 0, 25, height, 0), 16, wall)
	window(b.at(0, 30, 1, 0))
	b.soft(blob(0, -82, 0, -82, 14, -84, 30, -74, 30, -74, 14, -70, 0, -67, 0, -67).plus(line(1.8, 0, -82, 0, -50)), 0, flat(0xf2405a))
	b.soft(polygon(-34, 0, 0, -60, 34, 0), 14, func(p vec) color.NRGBA {
		_, tile := math.Modf((p.Y + 99 - 2.5*math.Abs(math.Sin(p.X/2.6))) / 8)
		return light(art.RGB(0x4a78e8), 0.16-0.4*tile)
	})
	b.gold(box(-36, -4, 36, 8, 3))
}

func window(b brush) {
	b.mark(box(-8, -13, 8, 20, 8).within(box(-9, -14, 9, 11, 0)), ink())
	b.mark(box(-6, -11, 6, 20, 6).within(box(-9, -14, 9, 9, 0)), art.RGB(0xff9d5c))
	b.mark(line(0.7, 0, -11, 0, 9).plus(line(0.7, -6, -1, 6, -1)), ink())
}

func tree(b brush, n art.Noise) {
	b.soft(limb(points(0, 0, 1, -34), 6, 4), 4, flat(0x7a4a2c))
	for i, p := range points(0, -62, -15, -44, 15, -42) {
		b.soft(disc(p.X, p.Y, 19), 12, func(q vec) color.NRGBA {
			return blend(0.2*float64(i)+0.6*n.At(q.X/3+50, q.Y/3+50), 0x2f8a44, 0x74c850)
		})
	}
}
