package levels

import (
	"image"
	"image/color"
	"math"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// mill is a timber frame full of stores, beside a wheel that a stream turns.
func (s *sketch) mill() {
	const yard, race, flume = 296, 326, 178
	s.level.Name, s.level.Sky = "Mill", sky(s.noise, color.NRGBA{0x2a, 0x30, 0x78, 0xa0}, color.NRGBA{0xff, 0xb0, 0x70, 0x70})
	s.land(s.profile(-96, 130, 40, 150, 100, 150, 124, race, 250, race, 270, yard, 560, yard, 736, 250), art.Grass(s.noise), level(race-14))
	s.firs(-66, -24, 20, 650, 696)
	s.oak(590)

	rock, timber := art.Stone(s.noise), shaded(art.Wood(s.noise), 1.15)
	s.fixed(terrain.Rock, part{polygon(84, 146, 116, 150, 122, 200, 134, race+8, 96, race+8), rock}, part{box(130, race+10, 126, 10), rock})
	s.fixed(stock.Wood, part{polygon(118, flume-4, 196, flume+2, 196, flume+8, 118, flume+6), timber}, part{line(122, flume+30, 146, flume+5, 2), timber})
	s.fixed(rules.Spring, part{box(116, flume-6, 5, 5), plain(0x1c2430)})
	s.fixed(rules.Drain, part{box(132, race, 4, 8), plain(0x1c2430)})
	s.waterWheel(196, 252, 54)

	const left, bay, bays, storey, storeys = 300, 64, 2, 54, 2
	const right, eaves = left + bays*bay, yard - 6 - storeys*storey
	s.fixed(stock.Stone, part{box(left-16, yard+12, right-left+36, 18), s.coursed(s.mottled(0x8d93a3, 0xadb3bf), 12, 6)})
	s.behind(part{box(left-4, yard, right-left+12, storey+4), windowed(s.coursed(s.mottled(0x4d5060, 0x626678), 12, 6), left+32, yard-20)})
	var frame []part
	for floor := range storeys {
		foot := yard - 6 - floor*storey
		for x := left; x <= right; x += bay {
			frame = append(frame, part{box(x, foot, 5, storey), timber})
			if x < right {
				frame = append(frame, part{line(x+3, foot-storey+18, x+17, foot-storey+3, 1), timber}, part{line(x+bay+1, foot-storey+18, x+bay-13, foot-storey+3, 1), timber})
			}
		}
		frame = append(frame, part{box(left-6, foot-storey+5, right-left+17, 5), timber})
	}
	s.crates(left+bay+16, yard-6-storey, 14, 2)
	ridge, shingles := (left+right)/2+2, s.coursed(s.mottled(0xa8402f, 0xcc5c3c), 6, 4)
	s.fixed(stock.Wood, append(frame,
		part{box(ridge-2, eaves, 5, 50), timber}, part{line(ridge, eaves-2, ridge-36, eaves-26, 1), timber}, part{line(ridge, eaves-2, ridge+36, eaves-26, 1), timber},
		part{line(left-14, eaves+2, ridge, eaves-52, 4), shingles}, part{line(right+18, eaves+2, ridge, eaves-52, 4), shingles},
		part{box(right, eaves+12, 48, 5), timber}, part{line(right+3, eaves+37, right+30, eaves+10, 1), timber})...)

	millstone := rounded(s.coursed(s.mottled(0xaeb2b4, 0xcfd0cc), 5, 40), left+10, left+54)
	s.column(left+14, yard-6-storey, 36, 8, 2, millstone)
	s.fixed(stock.Wood, part{box(left+80, yard-6, 2, 20), timber}, part{box(left+118, yard-6, 2, 20), timber})
	s.flood(stock.Gunpowder, image.Rect(left+82, yard-22, left+118, yard-6))
	load := s.level.Bodies.Add(rules.Crate(image.Rect(right+34, yard-54, right+52, yard-36).Sub(whole.Min)))
	s.join(crater.Joint{Kind: crater.Link, Rope: true, B: load, AtA: inMap(right+43, eaves+10), AtB: inMap(right+43, yard-53)})

	s.drag(30, rules.Ignite, rules.Medium, left+56, yard-14, left+96, yard-22, 40)
	s.drag(30, rules.Ignite, rules.Medium, left+66, yard-64, left+126, yard-112, 40)
	s.pour(480, stock.Water, left+20, 60, right, 60, 120)
}

// waterWheel has slanting buckets, which fill on the right and empty at the bottom.
func (s *sketch) waterWheel(x, y, radius int) {
	const buckets, spokes, depth = 12, 6, 15
	timber := shaded(art.Wood(s.noise), 0.95)
	at := func(turns float64, r int) (int, int) {
		sin, cos := math.Sincos(2 * math.Pi * turns)
		return x + int(math.Round(cos*float64(r))), y + int(math.Round(sin*float64(r)))
	}
	var parts []part
	stick := func(fromTurns float64, from int, toTurns float64, to, width int) {
		x0, y0 := at(fromTurns, from)
		x1, y1 := at(toTurns, to)
		parts = append(parts, part{line(x0, y0, x1, y1, width), timber})
	}
	for i := range spokes {
		stick(0, 0, float64(i)/spokes, radius-depth, 2)
	}
	for i := range buckets {
		turns := float64(i) / buckets
		stick(turns, radius-depth, turns+1.0/buckets, radius-depth, 2)
		stick(turns, radius-depth, turns-0.045, radius, 2)
	}
	s.behind(part{polygon(x-6, y-6, x+6, y-6, x+22, y+80, x-22, y+80), s.coursed(s.mottled(0x4d5060, 0x626678), 12, 6)})
	wheel := s.body(stock.Wood, append(parts, part{disc(x, y, 7), plain(0x4d4750)})...)
	hub := s.level.Bodies.Pieces[wheel-1].Centroid
	s.join(crater.Joint{Kind: crater.Hinge, B: wheel, AtA: hub, AtB: hub})
}
