package levels

import (
	"image/color"
	"math"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/collide"
)

func octopus(b brush, n art.Noise) {
	skin := func(shade float64) paint {
		return func(p vec) color.NRGBA {
			c := blend(art.Ramp(-110, 190, p.Y), 0xff8a70, 0xf0506e, 0xc93a86)
			return light(c, shade+0.16*art.Ramp(0.68, 0.72, n.At(p.X/8+99, p.Y/8+99)))
		}
	}
	king := b.at(360, 160, 1, 0)
	for i, arm := range [...]struct{ x, y, angle, length, bend, curl float64 }{
		{52, 30, 0.75, 330, -2.1, -6.5},
		{44, 44, 0.55, 320, -0.7, 8.2},
		{28, 50, 1.05, 250, 0.1, -8},
		{10, 52, 1.55, 180, 0.2, -7},
	} {
		for _, side := range [...]float64{-1, 1} {
			const joints = 36
			path, bend := []vec{v(side*arm.x, arm.y)}, arm.bend+0.24*(n.Cell(i, int(side))-0.5)
			for j := range joints {
				t := float64(j) / joints
				step := collide.NewRotation(arm.angle + bend*t + arm.curl*math.Pow(t, 5)).Apply(v(arm.length/joints*(1.2-0.7*t), 0))
				path = append(path, path[j].Add(v(side*step.X, step.Y)))
			}
			king.soft(limb(path, 21, 3.5), 13, skin(0.05*float64(i-3)))
			for j := 6; j < joints-5; j += 2 {
				along, size := path[j+1].Sub(path[j]).Unit(), 6.2-4.4*float64(j)/joints
				at := path[j].Add(v(-along.Y, along.X).Scale(side * size * 1.3))
				king.mark(disc(at.X, at.Y, size), art.RGB(0xffdfd6))
				king.mark(disc(at.X, at.Y, size*0.45), art.RGB(0xd9728a))
			}
		}
	}
	king.soft(blob(-50, -108, 50, -108, 104, -52, 84, 14, 66, 40, 66, 70, 0, 80, -66, 70, -66, 40, -84, 14, -104, -52), 26, skin(0))
	king.mark(disc(0, 32, 22).minus(disc(0, 18, 28)), art.RGB(0x5c1436))
	king.gold(polygon(-44, -88, -56, -134, -26, -114, 0, -144, 26, -114, 56, -134, 44, -88, 0, -83))
	king.gold(box(-90, -17, 90, -1, 5))
	king.steel(box(-12, -14, 12, -4, 3))
	for _, side := range [...]float64{-1, 1} {
		eye := king.at(side*35, -8, 1, 0)
		eye.steel(disc(0, 0, 29), -23, 0, 23, 0, 0, -23, 0, 23)
		eye.mark(disc(0, 0, 18.5), ink())
		eye.mark(disc(0, 0, 17), art.RGB(0xe9f7ff))
		eye.mark(disc(-side*3, 4, 10), ink())
		eye.mark(disc(-side*3-3, 0, 3.5), art.RGB(0xffffff))
	}
	fish(b.at(84, 60, 1.15, 0.15), 0x35d0c0)
	fish(b.at(196, 44, 0.75, -0.1), 0x8fe06a)
	fish(b.at(76, 322, 1, -0.2), 0x58a8ff)
	jellyfish(b.at(640, 56, 1, 0.2))
	jellyfish(b.at(664, 286, 0.8, -0.15))
	mine(b.at(530, 48, 1, 0.3))
	mine(b.at(52, 200, 1, 0))
}

func fish(b brush, hex uint32) {
	fins := func(p vec) color.NRGBA { return light(art.RGB(hex), 0.12*math.Sin(p.Y*1.2)-0.2) }
	b.soft(blob(-20, 0, -50, -24, -50, -24, -40, 0, -50, 24, -50, 24).plus(ellipse(-4, -18, 16, 11)), 3, fins)
	b.soft(ellipse(0, 0, 34, 21), 9, func(p vec) color.NRGBA {
		return light(art.RGB(hex), 0.7*art.Ramp(0.4, 0.6, math.Sin((p.X+p.Y*p.Y/60)/3.2))*art.Ramp(14, 12, p.X))
	})
	b.mark(disc(20, -4, 5.5), art.RGB(0xffffff))
	b.mark(disc(21, -4, 3), ink())
}

func jellyfish(b brush) {
	for x := -24.0; x <= 24; x += 12 {
		var path []vec
		for y := 0.0; y < 78-math.Abs(x); y += 6 {
			path = append(path, v(x+3.5*math.Sin(y/8+x/20), y))
		}
		b.soft(limb(path, 4, 2.5), 2, flat(0xe4c4ff))
	}
	b.soft(blob(-42, 14, -36, -34, 36, -34, 42, 14, 0, 8), 12, downward(-30, 12, 0xe9a8ff, 0x9a6cf0))
	b.mark(disc(-14, -14, 5).plus(disc(6, -19, 3.5), disc(16, -8, 4.5)), rgba(0xffffff70))
}

func mine(b brush) {
	for i := range 4 {
		b.at(0, 0, 1, float64(i)*math.Pi/4).steel(box(-27, -4, 27, 4, 2))
	}
	b.steel(disc(0, 0, 20), -10, 0, 10, 0, 0, -10, 0, 10)
}
