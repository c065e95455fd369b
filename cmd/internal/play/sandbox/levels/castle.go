package levels

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
)

// castle is towers of loose blocks behind a moat, and a watchtower all of one piece.
func (s *sketch) castle() {
	const yard, moat = 304, 313
	s.level.Name, s.level.Sky = "Castle", sky(s.noise, color.NRGBA{}, color.NRGBA{})
	s.land(s.profile(-96, 262, 30, yard, 62, yard, 92, 346, 118, 346, 148, yard, 500, yard, 548, 280, 610, 280, 736, 240), art.Grass(s.noise), level(moat-3))
	s.flood(rules.Water, image.Rect(62, moat, 148, 350))
	s.body(rules.Timber, part{box(52, yard, 106, 5), s.coursed(shaded(art.Wood(s.noise), 1.2), 9, 40)})
	s.oak(8)
	s.oak(-58)
	s.firs(630, 668, 706)

	stone := s.mottled(0xc4b69c, 0xe2d7bf)
	tiles := [...]art.Texture{s.mottled(0xb93a32, 0xd9573f), s.mottled(0x2f5fb0, 0x4a80cf), s.mottled(0x6b3fa0, 0x8a5cc0)}[s.roll(0, 2)]
	s.behind(part{box(210, yard, 220, 52), s.coursed(shaded(stone, 0.55), 16, 8)})
	for x := 222; x < 420; x += 16 {
		s.behind(part{box(x, yard-52, 9, 7), shaded(stone, 0.55)})
	}
	s.tower(170, yard, s.roll(9, 10), stone, tiles)
	s.tower(422, yard, s.roll(7, 9), stone, tiles)
	s.keep(320, yard, stone, tiles)
	s.crates(305, yard, 14, 2)

	const x, foot = 578, 284
	top := foot - s.roll(150, 170)
	masonry := rounded(s.coursed(s.mottled(0x8d93a3, 0xadb3bf), 10, 6), x-18, x+18)
	s.fixed(rules.Stone,
		part{polygon(x-15, foot, x-11, top, x+11, top, x+15, foot), windowed(masonry, x, foot-45, x, foot-100)},
		part{polygon(x-11, top+8, x-19, top, x-19, top-24, x+19, top-24, x+19, top, x+11, top+8), windowed(masonry, x-8, top-5, x+8, top-5)})
	s.fixed(rules.Timber, s.spire(x, top-24, 24, 40, tiles)...)

	s.click(30, rules.Blast, rules.Medium, 218, yard-22)
	s.drag(70, rules.Slice, rules.Medium, 552, 166, 604, 232, 20)
	s.click(70, rules.Blast, rules.Large, 362, yard-30)
	s.drag(90, rules.PourSand, rules.Medium, 250, 90, 400, 90, 110)
	s.click(30, rules.DropCrate, rules.Large, 320, 60)
}

func (s *sketch) tower(left, foot, courses int, stone, tiles art.Texture) {
	middle := left + blockWidth
	look := windowed(rounded(stone, left, left+2*blockWidth), middle, foot-3*blockHeight-1, middle, foot-7*blockHeight-1)
	top := s.wall(left, foot, 2, courses, look)
	top = s.block(left-5, top, 2*blockWidth+10, 7, stone)
	s.body(rules.Timber, s.spire(middle, top, blockWidth+8, 50, tiles)...)
}

// keep is a hall on two piers, with battlements and a turret.
func (s *sketch) keep(middle, foot int, stone, tiles art.Texture) {
	s.column(middle-54, foot, 26, blockHeight, 4, stone)
	top := s.column(middle+28, foot, 26, blockHeight, 4, stone)
	top = s.block(middle-60, top, 120, 10, shaded(stone, 0.88))
	top = s.wall(middle-48, top, 4, 4, windowed(stone, middle-24, top-blockHeight-1, middle+24, top-blockHeight-1, middle, top-3*blockHeight-1))
	top = s.block(middle-56, top, 112, 8, shaded(stone, 0.88))
	for _, x := range [...]int{-56, -38, 27, 45} {
		s.block(middle+x, top, 11, 11, stone)
	}
	top = s.column(middle-17, top, 34, 22, 3, windowed(rounded(s.coursed(stone, 12, 11), middle-17, middle+17), middle, top-48))
	s.body(rules.Timber, s.spire(middle, top, 24, 48, tiles)...)
}
