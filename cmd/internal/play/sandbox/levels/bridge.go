package levels

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
)

// bridge is three loose trusses on piers of loose blocks, with a train on top.
func (s *sketch) bridge() {
	const bank, river, deck = 146, 306, 140
	s.level.Name, s.level.Sky = "Bridge", sky(s.noise, color.NRGBA{0x6a, 0x4c, 0xa8, 0x88}, color.NRGBA{0xff, 0x98, 0x58, 0x80})
	s.land(s.profile(-96, 120, 30, bank, 84, bank, 140, 290, 200, 346, 440, 346, 500, 290, 556, bank, 610, bank, 736, 116), art.Grass(s.noise), level(river-5))
	s.firs(-72, -34, 4, 36, 606, 640, 690)
	stone := s.mottled(0xb9a58e, 0xdcc9ac)
	for _, x := range [...]int{236, 404} {
		s.fixed(rules.Stone, part{polygon(x-24, 352, x-18, 294, x+18, 294, x+24, 352), s.coursed(shaded(stone, 0.8), 12, 8)})
		top := s.column(x-13, 294, 26, 20, 7, rounded(s.coursed(stone, 13, 10), x-13, x+13))
		s.block(x-17, top, 34, top-bank, stone)
	}
	s.flood(rules.Water, image.Rect(120, river, 520, 350))
	for _, left := range [...]int{68, 239, 410} {
		s.truss(left, bank, 162)
	}

	s.engine(426, deck)
	coaches := s.roll(0, 1)
	for i, left := range [...]int{358, 290, 222, 154} {
		top := s.wagon(left, deck)
		if i%2 == coaches {
			s.body(rules.Timber, part{box(left+3, top, 56, 24), windowed(s.coursed(s.mottled(0x2f6f8f, 0x3f8cab), 60, 6), left+14, top-7, left+31, top-7, left+48, top-7)},
				part{box(left, top-24, 62, 4), plain(0xe8dcc4)})
		} else {
			s.crates(left+8, top, 14, 3)
		}
	}

	s.click(30, rules.Blast, rules.Large, 384, 236)
	s.drag(110, rules.Slice, rules.Medium, 170, 124, 130, 196, 20)
	s.drag(110, rules.Build, rules.Medium, 566, 150, 470, 104, 25)
	s.click(30, rules.DropCrate, rules.Large, 490, 40)
	s.click(60, rules.Blast, rules.Large, 240, 300)
}

// truss is a deck that rests on its ends, braced from below.
func (s *sketch) truss(left, foot, length int) {
	const bays, depth, bearing = 5, 22, 23
	paint := s.mottled(0xa8322c, 0xcc4a38)
	joint := func(half int) int { return left + bearing + (length-2*bearing)*half/(2*bays) }
	parts := []part{{line(joint(1), foot+depth, joint(2*bays-1), foot+depth, 2), paint}}
	for i := 0; i < 2*bays; i += 2 {
		parts = append(parts, part{line(joint(i), foot-3, joint(i+1), foot+depth, 2), paint}, part{line(joint(i+2), foot-3, joint(i+1), foot+depth, 2), paint})
	}
	s.body(rules.Stone, append(parts, part{box(left, foot, length, 6), s.coursed(s.mottled(0x4d4750, 0x68606a), 8, 40)})...)
}

// wheels returns one on a rail at each x. They are part of their wagon, and do not turn.
func wheels(rail, radius int, xs ...int) (parts []part) {
	for _, x := range xs {
		y := rail - radius - 1
		parts = append(parts, part{disc(x, y, radius), plain(0x2e2a33)}, part{box(x-2, rail, 5, 2), plain(0x2e2a33)}, part{disc(x, y, radius-3), plain(0xd9573f)})
	}
	return parts
}

// wagon adds a flat wagon, and returns the y of its bed.
func (s *sketch) wagon(left, rail int) int {
	s.body(rules.Timber, append([]part{{box(left, rail-8, 62, 6), shaded(art.Wood(s.noise), 1.1)}}, wheels(rail, 5, left+11, left+50)...)...)
	return rail - 14
}

func (s *sketch) engine(left, rail int) {
	green, iron, brass := s.mottled(0x1f6f4a, 0x2c8a5c), plain(0x3a3640), plain(0xf0bf4c)
	s.body(rules.Stone, append([]part{
		{polygon(left+58, rail-28, left+55, rail-46, left+69, rail-46, left+66, rail-28), iron},
		{disc(left+40, rail-30, 5), brass},
		{line(left+24, rail-21, left+63, rail-21, 9), green},
		{box(left+34, rail-12, 3, 19), brass},
		{box(left+50, rail-12, 3, 19), brass},
		{box(left+2, rail-12, 23, 28), windowed(green, left+13, rail-23)},
		{box(left-1, rail-40, 29, 4), iron},
		{polygon(left, rail-13, left+72, rail-13, left+81, rail-3, left+70, rail-3, left+68, rail-8, left, rail-8), plain(0xb93a32)},
	}, append(wheels(rail, 8, left+14, left+34), wheels(rail, 5, left+51, left+63)...)...)...)
}
