package levels

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
)

// dam is a reservoir above a village with a tall chimney. A hole right through the dam parts it in two, and
// the top half then hangs from the steel gantry.
func (s *sketch) dam() {
	const lake, crest, street, face = 142, 118, 318, 236
	s.level.Name, s.level.Sky = "Dam", sky(s.noise, color.NRGBA{}, color.NRGBA{0xff, 0xf0, 0xc8, 0x38})
	s.land(s.profile(-96, 96, 10, 126, 40, 126, 90, 270, face+10, 300, 300, street, 620, street, 736, 230), art.Grass(s.noise), func(x int) int {
		if x < face {
			return lake - 4
		}
		return whole.Max.Y
	})
	s.firs(-70, -38, -10, 668, 706)
	concrete := s.coursed(s.mottled(0xaeb2b4, 0xcfd0cc), 22, 12)
	s.fixed(stock.Stone,
		part{polygon(face, 330, face, crest, face+26, crest, face+28, 200, face+30, 276, face+56, 330), rounded(concrete, face, face+50)},
		part{box(face-4, crest+1, 34, 6), shaded(concrete, 1.1)})
	s.fixed(terrain.Rock, part{polygon(14, crest-8, 44, crest-8, 52, 170, 20, 190), art.Stone(s.noise)})
	s.fixed(stock.Steel, part{box(44, crest+7, face+26-44, 12), s.coursed(s.mottled(0x4a5a6c, 0x74869a), 24, 40)})
	s.flood(stock.Water, image.Rect(whole.Min.X, lake, face, 330))
	s.boat(140, lake)

	s.crates(326, street, 12, 2)
	s.house(388, street, 38, 28, 0xf3e3bd)
	s.house(440, street, 30, 48, 0xe9b9a0)
	s.house(484, street, 38, 26, 0xcfe0e8)
	const chimney = 540
	top := s.block(chimney-2, street, 20, 12, art.Brick(s.noise))
	for i := range s.roll(7, 8) {
		look := art.Brick(s.noise)
		if i%4 == 3 {
			look = s.coursed(plain(0xeee6d6), 16, 8)
		}
		top = s.block(chimney+i/4, top, 16-i/4*2, 17, rounded(look, chimney, chimney+16))
	}
	s.block(chimney, top, 16, 5, plain(0x4d4750))

	s.drag(20, rules.Slice, rules.Medium, face+44, 262, face-10, 262, 12)
	s.click(80, rules.Blast, rules.Medium, face+30, 152)
	s.pour(300, stock.Oil, 330, 120, 440, 120, 60)
	s.drag(60, rules.Ignite, rules.Large, 380, 230, 420, 270, 30)
}

// house is half-timbered walls with a loose roof.
func (s *sketch) house(left, foot, width, height int, plaster uint32) {
	beams, eaves := s.mottled(0x5d3a22, 0x7a4e2c), foot-height
	parts := []part{{box(left, foot, width, height), beams}}
	storeys, bays := max(height/24, 1), max(width/18, 1)
	for i := range storeys * bays {
		w, h := (width-2)/bays, (height-2)/storeys
		x, y := left+2+i%bays*w, foot-2-i/bays*h
		parts = append(parts, part{box(x, y, w-2, h-2), windowed(plain(plaster), x+w/2-1, y-h/5)})
	}
	s.body(stock.Wood, parts...)
	s.body(stock.Wood, part{polygon(left-5, eaves, left+width/2, eaves-width/2, left+width+5, eaves), s.coursed(s.mottled(0xa8402f, 0xcc5c3c), 6, 4)})
}

// boat is a wide hull, which floats upright.
func (s *sketch) boat(x, waterLine int) {
	deck := waterLine - 5
	s.body(stock.Wood, part{polygon(x-30, deck, x+30, deck, x+22, deck+12, x-22, deck+12), s.coursed(s.mottled(0xb93a32, 0xd9573f), 40, 4)})
}
