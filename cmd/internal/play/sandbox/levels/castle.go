package levels

import (
	"image"
	"image/color"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
)

// castle is a keep of loose blocks between two towers, behind a moat with a drawbridge.
func (s *sketch) castle() {
	const yard, moat = 304, 313
	s.level.Name, s.level.Sky = "Castle", sky(s.noise, color.NRGBA{}, color.NRGBA{})
	s.focus = focus.Add(image.Pt(50, 0))
	s.land(s.profile(-96, 262, 30, yard, 62, yard, 92, 346, 118, 346, 148, yard, 476, yard, 520, 344, 736, 344), art.Grass(s.noise), func(x int) int {
		if x < 148 {
			return moat - 3
		}
		return whole.Max.Y
	})
	s.flood(stock.Water, image.Rect(62, moat, 148, 350))
	s.oak(8)
	s.oak(-58)
	s.fixed(terrain.Rock, part{polygon(540, 350, 556, 312, 574, 316, 590, 350), art.Stone(s.noise)}, part{polygon(620, 350, 630, 326, 652, 330, 664, 350), art.Stone(s.noise)})

	stone := s.mottled(0xc4b69c, 0xe2d7bf)
	tiles := [...]art.Texture{s.mottled(0xb93a32, 0xd9573f), s.mottled(0x2f5fb0, 0x4a80cf), s.mottled(0x6b3fa0, 0x8a5cc0)}[s.roll(0, 2)]
	s.behind(part{box(200, yard, 216, 52), s.coursed(shaded(stone, 0.55), 16, 8)})
	for x := 222; x < 410; x += 16 {
		s.behind(part{box(x, yard-52, 9, 7), shaded(stone, 0.55)})
	}
	s.tower(184, yard, 4, stone, tiles)
	s.tower(430, yard, 5, stone, tiles)
	s.keep(320, yard, stone, tiles)
	s.crates(305, yard, 14, 2)

	// The drawbridge is half raised, on a rope from the gate tower.
	deck := s.body(stock.Wood, part{line(150, yard-6, 72, yard-50, 3), s.coursed(shaded(art.Wood(s.noise), 1.2), 9, 40)})
	s.join(crater.Joint{Kind: crater.Hinge, B: deck, AtA: inMap(150, yard-6), AtB: inMap(150, yard-6)})
	s.join(crater.Joint{Kind: crater.Link, Rope: true, B: deck, AtA: inMap(168, yard-110), AtB: inMap(76, yard-48)})

	s.click(30, rules.Blast, rules.Medium, 452, yard-22)
	s.drag(150, rules.Slice, rules.Medium, 100, 190, 140, 250, 20)
	s.click(50, rules.Blast, rules.Large, 356, yard-30)
	s.click(150, rules.DropCar, rules.Medium, 110, 276)
	s.drive(40, 40)
}

// tower is storeys of stone under a glazed lookout and a timber spire. It is part of the map, so it stands by its strength.
func (s *sketch) tower(middle, foot, storeys int, stone, tiles art.Texture) {
	const storey = 36
	top, masonry := foot-storeys*storey, rounded(s.coursed(stone, 12, 7), middle-26, middle+26)
	s.fixed(stock.Stone,
		part{box(middle-30, foot+22, 60, 24), shaded(masonry, 0.8)},
		part{box(middle-21, foot, 42, foot-top), masonry},
		part{polygon(middle-21, top+6, middle-26, top, middle-26, top-24, middle+26, top-24, middle+26, top, middle+21, top+6), masonry})
	for floor := foot - 4; floor > top; floor -= storey {
		room := []part{{box(middle-11, floor, 23, 16), masonry}, {disc(middle, floor-16, 11), masonry}}
		s.paint(room, func(x, y int, _ color.NRGBA) { s.set(x, y, terrain.Air, color.NRGBA{}) })
	}
	for _, x := range [...]int{-17, -3, 11} {
		s.fixed(stock.Glass, part{box(middle+x, top-6, 7, 12), s.mottled(0x8fd0e8, 0xd8f4ff)})
	}
	s.fixed(stock.Wood, s.spire(middle, top-24, 31, 44, tiles)...)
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
	s.body(stock.Wood, s.spire(middle, top, 24, 48, tiles)...)
}
