package levels

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
)

// dam is a reservoir above a village with a tall chimney.
func (s *sketch) dam() {
	const lake, crest, street, face = 140, 124, 318, 236
	s.level.Name, s.level.Sky = "Dam", sky(s.noise, color.NRGBA{}, color.NRGBA{0xff, 0xf0, 0xc8, 0x38})
	s.land(s.profile(-96, 96, 10, 126, 130, 280, face+10, 300, 300, street, 600, street, 736, 230), art.Grass(s.noise), func(x int) int {
		if x < face {
			return lake - 4
		}
		return whole.Max.Y
	})
	s.firs(-70, -38, -8, 634, 668, 706)
	concrete := s.coursed(s.mottled(0xaeb2b4, 0xcfd0cc), 22, 12)
	s.fixed(rules.Stone,
		part{polygon(face, 330, face, crest, face+15, crest, face+20, 200, face+32, 268, face+56, 330), rounded(concrete, face, face+50)},
		part{box(face-4, crest+1, 23, 6), shaded(concrete, 1.1)})
	s.flood(rules.Water, image.Rect(whole.Min.X, lake, face, 330))
	s.house(face-3, crest-5, 21, 16, 0xe9e2cf)
	s.boat(110, lake)

	s.crates(306, street, 14, 3)
	s.house(366, street, 46, 34, 0xf3e3bd)
	s.house(424, street, 38, 50, 0xe9b9a0)
	s.house(548, street, 44, 32, 0xcfe0e8)
	const chimney = 488
	top := s.block(chimney-5, street, 36, 22, art.Brick(s.noise))
	for i := range s.roll(9, 10) {
		look := art.Brick(s.noise)
		if i%4 == 3 {
			look = s.coursed(plain(0xeee6d6), 16, 8)
		}
		top = s.block(chimney+i/3, top, 26-i/3*2, 21, rounded(look, chimney, chimney+26))
	}
	s.block(chimney, top, 26, 6, plain(0x4d4750))

	s.click(30, rules.Blast, rules.Medium, face+16, 246)
	s.click(50, rules.Blast, rules.Medium, chimney-8, street-36)
	s.drag(80, rules.PourSand, rules.Large, 190, 50, 250, 50, 70)
	s.click(20, rules.DropCrate, rules.Large, 320, 50)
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
	s.body(rules.Timber, parts...)
	s.body(rules.Timber, part{polygon(left-5, eaves, left+width/2, eaves-width/2, left+width+5, eaves), s.coursed(s.mottled(0xa8402f, 0xcc5c3c), 6, 4)})
}

// boat is a wide hull, which floats upright, under a small sail.
func (s *sketch) boat(x, waterLine int) {
	deck := waterLine - 5
	s.body(rules.Timber,
		part{box(x-1, deck, 2, 34), plain(0x7a4e2c)},
		part{polygon(x+1, deck-4, x+1, deck-33, x+17, deck-4), plain(0xfaf5e8)},
		part{polygon(x-1, deck-4, x-1, deck-27, x-15, deck-4), plain(0xffc93c)},
		part{polygon(x-38, deck, x+38, deck, x+30, deck+14, x-30, deck+14), s.coursed(s.mottled(0xb93a32, 0xd9573f), 40, 4)})
}
