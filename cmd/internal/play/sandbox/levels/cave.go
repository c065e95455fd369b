package levels

import (
	"image"
	"image/color"
	"math"

	"github.com/crater2d/crater/stock"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/terrain"
)

// cave is a buried temple, under stalactites and pockets of sand and water.
func (s *sketch) cave() {
	const desert, floor, pool = 52, 326, 331
	s.level.Name, s.level.Sky = "Sand cave", sky(s.noise, color.NRGBA{}, color.NRGBA{0xff, 0xd8, 0x98, 0x90})
	s.earth = terrain.Ground // A roof of dirt this wide would all come down at the first hole.
	s.land(s.profile(-96, 30, 60, 56, 200, 38, 280, desert, 400, desert, 520, 34, 736, 58), art.Sand(s.noise), level(whole.Max.Y))
	for _, x := range [...]int{-30, 96, 236, 452, 590} {
		s.cactus(x)
	}
	roof := s.profile(14, 290, 70, 184, 150, 166, 230, 158, 320, 150, 420, 160, 500, 166, 580, 186, 628, 290)
	bed := s.profile(14, 290, 70, floor, 420, floor, 470, 352, 530, 352, 580, floor, 628, 290)
	s.hollow(14, 628, roof, bed)
	s.flood(stock.Water, image.Rect(420, pool, 580, 356))
	s.pocket(stock.Sand, 142, 116, 76, 40)
	s.pocket(stock.Sand, 322, 103, 84, 37)
	s.pocket(stock.Water, 500, 114, 68, 41)
	for _, x := range [...]int{84, 112, 196, 226, 414, 446, 548, 574} {
		half, top := s.roll(6, 9), roof(x)-9
		s.fixed(stock.Stone, part{polygon(x-half-2, top, x+half+2, top, x+half/2, top+26, x, top+s.roll(44, 66), x-half/2, top+28), rounded(s.mottled(0x9a7350, 0xc39a6c), x-half, x+half)})
	}
	for i, x := range [...]int{48, 92, 418, 596} {
		s.crystals(x, bed(x), [...]uint32{0x5fe6e0, 0xd98bff}[i%2])
	}
	s.temple(320, floor)
	s.crates(128, floor, 16, 3)

	s.click(30, rules.Blast, rules.Medium, 300, 147)
	s.drag(60, rules.Slice, rules.Medium, 180, 176, 244, 168, 16)
	s.click(50, rules.Blast, rules.Medium, 500, 160)
	s.click(130, rules.Blast, rules.Medium, 372, floor-26)
	s.click(70, rules.Blast, rules.Medium, 146, 162)
}

// hollow digs out what lies between two curves, and shades the rim.
func (s *sketch) hollow(left, right int, roof, bed func(x int) int) {
	const rim = 4
	for x := left; x < right; x++ {
		top, bottom := roof(x), bed(x)
		for y := top - rim; y < bottom+rim && top < bottom; y++ {
			if y >= top && y < bottom {
				s.set(x, y, terrain.Air, color.NRGBA{})
			} else {
				s.picture.SetNRGBA(x, y, art.Shade(s.picture.NRGBAAt(x, y), 0.8+0.5*art.Ramp(0, 1, float64(y-top))))
			}
		}
	}
}

// pocket is a sealed hollow, nearly full of loose matter.
func (s *sketch) pocket(m terrain.Material, x, y, halfWidth, halfHeight int) {
	edge := func(side int) func(int) int {
		return func(at int) int {
			across := float64(at-x) / float64(halfWidth)
			rough := art.Lerp(0.8, 1.05, s.noise.At(float64(at)/20, float64(side)))
			return y + side*int(float64(halfHeight)*math.Sqrt(1-across*across)*rough)
		}
	}
	s.hollow(x-halfWidth, x+halfWidth, edge(-1), edge(1))
	s.flood(m, image.Rect(x-halfWidth, y-halfHeight*2/3, x+halfWidth, y+halfHeight+3))
}

func (s *sketch) cactus(x int) {
	foot, green := s.ground(x)+2, s.mottled(0x3f8e4c, 0x62b262)
	for _, side := range [...]int{-7, 7} {
		elbow := foot - s.roll(10, 17)
		s.fixed(stock.Wood, part{line(x, elbow, x+side, elbow, 2), green}, part{line(x+side, elbow, x+side, elbow-7, 2), green})
	}
	s.fixed(stock.Wood, part{line(x, foot, x, foot-s.roll(24, 29), 3), green})
}

// crystals is a cluster that lights the wall behind it.
func (s *sketch) crystals(x, foot int, hex uint32) {
	s.glow(x, foot-10, 46, hex)
	for _, lean := range [...]int{-9, 10, 0} {
		base, height := x+lean/2, s.roll(20, 26)-lean*lean/12
		s.fixed(stock.Glass, part{
			polygon(base-3, foot+8, base+lean-4, foot-height+6, base+lean, foot-height, base+lean+4, foot-height+6, base+3, foot+8),
			rounded(plain(hex), base+lean-5, base+lean+5),
		})
	}
}

func (s *sketch) glow(x, y, radius int, hex uint32) {
	for p := range s.mask(disc(x, y, radius)).Points() {
		near := 1 - math.Sqrt(float64((p.X-x)*(p.X-x)+(p.Y-y)*(p.Y-y)))/float64(radius)
		s.walls.SetNRGBA(p.X, p.Y, art.Mix(s.walls.NRGBAAt(p.X, p.Y), art.RGB(hex), 0.5*near*near))
	}
}

// temple is columns of loose drums under a pediment, round a golden idol.
func (s *sketch) temple(middle, foot int) {
	marble, gold := s.mottled(0xd8d2c4, 0xf4f0e4), s.mottled(0xe0a020, 0xffd84d)
	s.glow(middle, foot-36, 110, 0xffc060)
	s.fixed(stock.Stone, part{box(middle-88, foot+2, 176, 8), s.coursed(marble, 22, 40)}, part{box(middle-80, foot-6, 160, 6), s.coursed(marble, 20, 40)})
	foot -= 12
	var top int
	for _, x := range [...]int{middle - 64, middle - 28, middle + 28, middle + 64} {
		top = s.column(x-7, foot, 14, 17, 4, rounded(s.coursed(marble, 4, 400), x-7, x+7))
		top = s.block(x-10, top, 20, 5, marble)
	}
	top = s.block(middle-78, top, 156, 9, s.coursed(marble, 12, 400))
	s.body(stock.Stone, part{polygon(middle-82, top, middle-82, top-3, middle, top-32, middle+82, top-3, middle+82, top), marble},
		part{polygon(middle-58, top-4, middle, top-25, middle+58, top-4), plain(0x3f6fa8)}, part{disc(middle, top-13, 6), gold})
	s.body(stock.Stone, part{box(middle-10, foot, 20, 5), gold}, part{box(middle-2, foot-5, 5, 10), gold},
		part{polygon(middle-11, foot-32, middle+12, foot-32, middle+9, foot-19, middle+3, foot-14, middle-2, foot-14, middle-8, foot-19), gold})
}
