package art

import (
	"image"
	"image/color"
)

// Landscape generates a level: grassy hills riddled with caves, on bedrock, with
// boulders, trees and a timber bridge over a gorge. The picture has soft edges
// and is solid from alpha 128. The mask agrees with it, and is transparent,
// white for ground and red for rock. Sizes from about 400 × 250 look right.
func Landscape(n Noise, width, height int) (picture *image.NRGBA, mask *image.Paletted) {
	r := image.Rect(0, 0, width, height)
	s := scene{
		noise:   n * 1000,
		width:   width,
		height:  height,
		picture: image.NewNRGBA(r),
		mask:    image.NewPaletted(r, color.Palette{color.NRGBA{}, RGB(0xffffff), RGB(0xff0000)}),
		surface: make([]float64, width),
	}
	s.shapeHills()
	// Each layer hides the roots of the one before.
	s.plantTrees()
	s.buildBridge()
	s.layGround()
	return s.picture, s.mask
}

// The palette indices of the mask.
const (
	ground uint8 = 1
	rock   uint8 = 2
)

type scene struct {
	noise         Noise
	width, height int
	picture       *image.NRGBA
	mask          *image.Paletted
	surface       []float64 // the y at which each column's ground starts
	gorge, span   float64   // the gorge's middle and half its width
	deck          float64   // the bridge's y
}

func (s *scene) shapeHills() {
	w, h := float64(s.width), float64(s.height)
	s.gorge = mul(w, Lerp(0.42, 0.58, s.noise.Cell(0, 0)))
	s.span = min(mul(w, 0.16), 150)
	s.deck = float64(int(mul(h, 0.47)))
	for x := range s.surface {
		hill := mul(h, Lerp(0.24, 0.66, (s.noise+1).Fractal(float64(x)/max(mul(h, 0.45), 1), 0, 3)))
		away := max(float64(x)-s.gorge, s.gorge-float64(x)) / s.span
		bank := Lerp(s.deck, hill, ease(Ramp(1.05, 1.9, away)))
		floor := mul(h, Lerp(0.7, 0.8, (s.noise+2).Fractal(per(x, 40), 0, 2)))
		s.surface[x] = Lerp(floor, bank, ease(Ramp(0.35, 1, away)))
	}
}

// layGround paints earth, grass and rock from fields that tell roughly how many
// pixels inside each a point lies.
func (s *scene) layGround() {
	n := s.noise
	earth, grass := Earth(n+10), Grass(n+20)
	inRock := make([]float64, s.width*s.height)
	for x, top := range s.surface {
		slope := mul(s.surface[min(x+1, s.width-1)]-s.surface[max(x-1, 0)], 0.5)
		steepness := length(1, slope)
		turf := Lerp(4, 10, (n+3).At(per(x, 4), 0))
		blade := mul(3.5, Ramp(0.5, 1, (n+4).Cell(x, 0))) / mul(steepness, steepness)
		bedrock := mul(float64(s.height), Lerp(0.86, 1, (n+5).Fractal(per(x, 70), 0, 3)))
		for y := range s.height {
			if y < int(top)-12 {
				inRock[y*s.width+x] = -1
				continue
			}
			depth := (float64(y) - top) / steepness
			hollow := (n + 6).Fractal(per(x, 75), per(y, 42), 3)
			cave := mul(0.6-hollow, 90) + mul(40, Ramp(34, 6, depth))
			if inside := min(depth+blade, cave); inside > -0.5 {
				c := Shade(earth(x, y), Lerp(1.08, 0.8, Ramp(0, float64(s.height), mul(depth, 2))))
				c = Shade(c, Lerp(0.6, 1, Ramp(0, 5, min(cave, depth-turf+1))))
				lit := Shade(grass(x, y), Lerp(1.12, 0.8, Ramp(0, turf, depth)))
				s.paint(x, y, Mix(lit, c, Ramp(turf-0.7, turf+0.7, depth)), inside, ground)
			}
			boulder := mul((n+7).Fractal(per(x, 60), per(y, 45), 2)-0.76, 90) - mul(30, Ramp(50, 15, depth))
			inRock[y*s.width+x] = max(boulder, float64(y)-bedrock)
		}
	}
	s.layRock(func(x, y int) float64 { return inRock[y*s.width+x] })
}

// layRock paints the rock that is large enough to keep, with its soft edge.
func (s *scene) layRock(inside func(x, y int) float64) {
	stone := Stone(s.noise + 30)
	kept := Boulders(s.picture.Rect, func(x, y int) bool { return inside(x, y) >= 0 })
	for y := range s.height {
		for x := range s.width {
			if d := inside(x, y); kept.Get(x, y) || d > -0.5 && (kept.Get(x-1, y) || kept.Get(x+1, y) || kept.Get(x, y-1) || kept.Get(x, y+1)) {
				s.paint(x, y, Shade(stone(x, y), Lerp(0.6, 1, Ramp(0, 3, d))), d, rock)
			}
		}
	}
}

// paint lays c over a pixel whose centre is the given distance inside a shape.
func (s *scene) paint(x, y int, c color.NRGBA, inside float64, material uint8) {
	cover := Ramp(-0.5, 0.5, inside)
	if cover == 0 || !image.Pt(x, y).In(s.picture.Rect) {
		return
	}
	under := s.picture.NRGBAAt(x, y)
	alpha := Lerp(float64(under.A), 255, cover)
	c = Mix(under, c, cover*255/alpha)
	c.A = toByte(alpha)
	s.picture.SetNRGBA(x, y, c)
	if c.A >= 128 && (cover >= 0.5 || under.A < 128) {
		s.mask.SetColorIndex(x, y, material)
	}
}

type point struct{ x, y float64 }

// stroke paints a round-ended line of ground that tapers from radius ra to rb.
func (s *scene) stroke(a, b point, ra, rb float64, t Texture) {
	reach := max(ra, rb) + 2
	dx, dy := b.x-a.x, b.y-a.y
	for y := int(min(a.y, b.y) - reach); y <= int(max(a.y, b.y)+reach); y++ {
		for x := int(min(a.x, b.x) - reach); x <= int(max(a.x, b.x)+reach); x++ {
			px, py := float64(x)-a.x, float64(y)-a.y
			along := Ramp(0, mul(dx, dx)+mul(dy, dy)+1e-9, mul(px, dx)+mul(py, dy))
			px, py = px-mul(along, dx), py-mul(along, dy)
			radius := Lerp(ra, rb, along)
			if inside := radius - length(px, py); inside > -0.5 {
				light := 1 - mul(0.16, (px+py)/radius) // from the top left
				s.paint(x, y, Shade(t(x, y), light), inside, ground)
			}
		}
	}
}
