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

// bridge is two steel spans and one of timber, which will not bear the train that waits on the bank.
func (s *sketch) bridge() {
	const rail, river = 140, 316
	s.level.Name, s.level.Sky = "Bridge", sky(s.noise, color.NRGBA{0x6a, 0x4c, 0xa8, 0x88}, color.NRGBA{0xff, 0x98, 0x58, 0x80})
	s.land(s.profile(-96, rail, 190, rail, 226, 290, 262, 346, 538, 346, 574, 290, 610, rail, 736, rail), art.Grass(s.noise), level(river-5))
	s.firs(668, 706)
	stone, steel := s.mottled(0xb9a58e, 0xdcc9ac), s.coursed(s.mottled(0x4a5a6c, 0x74869a), 16, 40)
	for _, x := range [...]int{300, 500} {
		// The footing is rock, which needs nothing under it, so the river passes by a culvert and keeps one level.
		s.behind(part{box(x-24, 350, 48, 20), s.coursed(shaded(stone, 0.4), 12, 8)})
		s.fixed(terrain.Rock, part{polygon(x-24, 334, x-20, 294, x+20, 294, x+24, 334), s.coursed(shaded(stone, 0.8), 12, 8)})
		s.fixed(stock.Stone, part{polygon(x-15, 294, x-11, rail+10, x+11, rail+10, x+15, 294), rounded(s.coursed(stone, 13, 10), x-15, x+15)})
	}
	s.fixed(stock.Stone, part{box(-96, rail+10, 280, 10), s.coursed(shaded(stone, 0.8), 14, 5)}, part{box(160, rail+40, 44, 30), s.coursed(stone, 12, 8)},
		part{box(596, rail+40, 44, 30), s.coursed(stone, 12, 8)})
	s.flood(stock.Water, image.Rect(200, river, 600, 350))
	s.truss(306, rail, 188)
	s.fixed(stock.Steel, part{box(170, rail+10, 136, 10), steel}, part{box(494, rail+10, 136, 10), steel})

	ahead, coach := s.engine(138, rail), s.roll(0, 1)
	for i, left := range [...]int{70, 2} {
		wagon := s.wagon(left, rail, i == coach)
		s.join(crater.Joint{Kind: crater.Link, Collide: true, BreakAt: 2500, A: wagon, B: ahead, AtA: inMap(left+60, rail-12), AtB: inMap(left+70, rail-12)})
		ahead = wagon
	}

	s.drive(20, 200)
	s.click(60, rules.DropCar, rules.Medium, 100, 110)
	s.drive(40, 140)
}

// truss is a timber deck, braced from below.
func (s *sketch) truss(left, rail, length int) {
	const bays, depth = 4, 28
	timber := shaded(art.Wood(s.noise), 1.15)
	joint := func(half int) int { return left + 8 + (length-16)*half/(2*bays) }
	parts := []part{{line(joint(1), rail+depth, joint(2*bays-1), rail+depth, 2), timber}}
	for i := 0; i < 2*bays; i += 2 {
		parts = append(parts, part{line(joint(i), rail+4, joint(i+1), rail+depth, 2), timber}, part{line(joint(i+2), rail+4, joint(i+1), rail+depth, 2), timber})
	}
	s.fixed(stock.Wood, append(parts, part{box(left, rail+10, length, 10), s.coursed(timber, 8, 40)})...)
}

// wheels puts one on a rail at each x. With a torque, the throttle drives them. A crash tears them off.
func (s *sketch) wheels(chassis crater.ID, rail, radius int, torque float64, xs ...int) {
	vehicle, breakAt := uint64(0), 1200.0
	if torque > 0 {
		vehicle, breakAt = 1, 5000
	}
	for _, x := range xs {
		s.level.Bodies.AddWheel(chassis, image.Pt(x, rail-radius).Sub(whole.Min), radius, stock.Steel, art.RGB(0xe8644a), vehicle, torque)
		s.level.Bodies.Joints[len(s.level.Bodies.Joints)-1].BreakAt = breakAt
	}
}

// wagon adds a coach, or a flat wagon with crates.
func (s *sketch) wagon(left, rail int, coach bool) crater.ID {
	bed := rail - 16
	parts := []part{{box(left, bed+8, 62, 8), shaded(art.Wood(s.noise), 1.1)}}
	if coach {
		parts = append(parts, part{box(left+3, bed, 56, 24), windowed(s.coursed(s.mottled(0x2f6f8f, 0x3f8cab), 60, 6), left+14, bed-7, left+31, bed-7, left+48, bed-7)},
			part{box(left, bed-24, 62, 4), plain(0xe8dcc4)})
	} else {
		parts = append(parts, part{box(left+2, bed, 4, 10), plain(0x5d3a22)}, part{box(left+56, bed, 4, 10), plain(0x5d3a22)})
		s.crates(left+8, bed, 14, 3)
	}
	wagon := s.body(stock.Wood, parts...)
	s.wheels(wagon, rail, 6, 0, left+12, left+50)
	return wagon
}

func (s *sketch) engine(left, rail int) crater.ID {
	green, iron, brass := s.mottled(0x1f6f4a, 0x2c8a5c), plain(0x3a3640), plain(0xf0bf4c)
	engine := s.body(stock.Steel, []part{
		{polygon(left+58, rail-28, left+55, rail-46, left+69, rail-46, left+66, rail-28), iron},
		{disc(left+40, rail-30, 5), brass},
		{line(left+24, rail-21, left+63, rail-21, 9), green},
		{box(left+34, rail-12, 3, 19), brass},
		{box(left+50, rail-12, 3, 19), brass},
		{box(left+2, rail-12, 23, 28), windowed(green, left+13, rail-23)},
		{box(left-1, rail-40, 29, 4), iron},
		{polygon(left, rail-13, left+72, rail-13, left+79, rail-6, left+70, rail-6, left+68, rail-8, left, rail-8), plain(0xb93a32)},
	}...)
	s.wheels(engine, rail, 8, 3000, left+12, left+35, left+58)
	return engine
}
