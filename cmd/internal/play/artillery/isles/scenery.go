package isles

import (
	"image/color"
	"math"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

func (s *sketch) addScenery() {
	lit := int(s.roll(0, 2))
	for i, isle := range s.isles {
		outward := float64(2*i - 1)
		if i == lit {
			aside := math.Copysign(1, isle.x-s.knolls[i])
			s.lighthouse(s.surface(s.knolls[i]))
			s.palm(s.surface(isle.x+aside*isle.half*s.roll(0.45, 0.65)), aside)
			continue
		}
		s.palm(s.surface(isle.x+outward*isle.half*s.roll(0.55, 0.7)), outward)
		s.palm(s.surface(isle.x+outward*isle.half*s.roll(0, 0.25)), -outward)
		s.bridge(s.surface(isle.x-outward*isle.half*0.62), s.surface(s.stack.x+outward*s.stack.half*0.55))
	}
	s.palm(s.surface(s.stack.x+float64(2*lit-1)*s.stack.half*0.4), float64(2*lit-1))
}

// curve paints discs along a path, for t from 0 to 1.
func (s *sketch) curve(length float64, path func(t float64) (at collide.Vec, radius float64, c color.NRGBA)) {
	for step := 0.0; step <= length; step += 0.7 {
		at, radius, c := path(step / length)
		for y := int(at.Y - radius - 1); y <= int(at.Y+radius+1); y++ {
			for x := int(at.X - radius - 1); x <= int(at.X+radius+1); x++ {
				off := collide.Vec{X: float64(x), Y: float64(y)}.Sub(at)
				s.paint(x, y, art.Shade(c, 1+0.16*(off.X-off.Y)/radius), radius-off.Len(), terrain.Ground)
			}
		}
	}
}

func (s *sketch) line(from, to collide.Vec, radius float64, c color.NRGBA) {
	s.curve(to.Sub(from).Len()+1, func(t float64) (collide.Vec, float64, color.NRGBA) {
		return from.Add(to.Sub(from).Scale(t)), radius, c
	})
}

func (s *sketch) palm(root collide.Vec, side float64) {
	height, lean := s.roll(70, 100), side*s.roll(12, 32)
	crown := root.Add(collide.Vec{X: lean, Y: -height})
	s.curve(height+10, func(t float64) (collide.Vec, float64, color.NRGBA) {
		ring := art.Lerp(0.75, 1.1, math.Mod(t*height/8, 1))
		return root.Add(collide.Vec{X: lean * t * t, Y: art.Lerp(10, -height, t)}), art.Lerp(5, 2.6, t), art.Shade(art.RGB(0x9a6a45), ring)
	})
	for i := range 9 {
		out := collide.NewRotation(art.Lerp(-3.45, 0.3, float64(i*4%9)/8) + s.roll(-0.1, 0.1)).Apply(collide.Vec{X: s.roll(36, 47)})
		tint := art.Mix(art.RGB(0x1f6243), art.RGB(0x6fb544), float64(i)/8)
		rib := func(t float64) collide.Vec { return crown.Add(out.Scale(t)).Add(collide.Vec{Y: 20 * t * t}) }
		for t := 0.12; t < 1; t += 0.075 {
			leaflet := out.Unit().Scale(0.5).Add(collide.Vec{Y: 1}).Scale(2 + 22*t*(1-t))
			s.line(rib(t), rib(t).Add(leaflet), 1.1, art.Shade(tint, 0.82))
		}
		s.curve(60, func(t float64) (collide.Vec, float64, color.NRGBA) { return rib(t), art.Lerp(2.2, 1, t), tint })
	}
	for _, nut := range [...]collide.Vec{{X: -3, Y: 4}, {X: 3, Y: 5}} {
		s.line(crown.Add(nut), crown.Add(nut), 3, art.RGB(0x5b3a28))
	}
}

// bridge hangs planks between two points, with nothing above them to block a walk.
func (s *sketch) bridge(from, to collide.Vec) {
	span := to.Sub(from)
	deck := func(t, sag float64) collide.Vec {
		return from.Add(span.Scale(t)).Add(collide.Vec{Y: 3 + 4*sag*t*(1-t)})
	}
	rope, wood := art.RGB(0xd8b47c), art.RGB(0x96603a)
	s.curve(span.Len(), func(t float64) (collide.Vec, float64, color.NRGBA) { return deck(t, 32), 1.1, rope })
	for t := 0.1; t < 0.95; t += 0.1 {
		s.line(deck(t, 10), deck(t, 32), 1, art.Shade(wood, 0.8))
	}
	s.curve(span.Len(), func(t float64) (collide.Vec, float64, color.NRGBA) {
		return deck(t, 10), 3, art.Shade(wood, art.Lerp(1.25, 0.7, math.Mod(t*span.Len()/9, 1)))
	})
}

func (s *sketch) lighthouse(foot collide.Vec) {
	const tower, lantern, roof = 84, 102, 118 // the heights at which each ends
	iron, grain := art.RGB(0x39304a), s.noise+60
	for rise := -30; rise < roof; rise++ {
		h := float64(rise)
		half, c := art.Lerp(19, 12, h/tower), art.RGB(0xf3e7d8)
		switch {
		case rise >= lantern:
			half, c = art.Lerp(14, 0.5, art.Ramp(lantern, roof, h)), art.RGB(0xc8403c)
		case rise >= tower+4:
			half, c = 9, art.RGB(0xffe27a)
		case rise >= tower:
			half, c = 17, iron
		case (rise+42)/21%2 == 1:
			c = art.RGB(0xd2473f)
		}
		for dx := -24; dx <= 24; dx++ {
			x, y, across := int(foot.X)+dx, int(foot.Y)-rise, float64(dx)
			pixel := art.Shade(c, art.Lerp(0.68, 1.04, art.Ramp(-half, half/2, across))*art.Lerp(0.95, 1.03, grain.Cell((x+y/4*3)/6, y/4)))
			bar := rise >= tower && rise < lantern && (dx+24)%8 == 0
			if bar || oval(across, h-52, 3.5, 6) > 0 || oval(across, h-4, 6, 15) > 0 {
				pixel = iron
			}
			s.paint(x, y, pixel, half-math.Abs(across), terrain.Ground)
		}
	}
}
