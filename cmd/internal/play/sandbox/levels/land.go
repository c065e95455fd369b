package levels

import (
	"image"
	"image/color"
	"math"

	"github.com/crater2d/crater/stock"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/terrain"
)

// profile returns a curve through points, given from left to right. It is level
// between two of the same height, so that things can be built there, and rough elsewhere.
func (s *sketch) profile(xy ...int) func(x int) int {
	knots := points(xy)
	return func(x int) int {
		for i, to := range knots[1:] {
			from := knots[i]
			if x > to.X {
				continue
			}
			t := art.Ramp(float64(from.X), float64(to.X), float64(x))
			rise := float64(to.Y - from.Y)
			bumps := min(math.Abs(rise), 40) * t * (1 - t) * (s.noise.Fractal(float64(x)/16, float64(from.Y), 2) - 0.5)
			return from.Y + int(math.Round(rise*t*t*(3-2*t)+bumps))
		}
		return knots[len(knots)-1].Y
	}
}

// land lays earth on bedrock below a surface, with turf where it is above a water line.
func (s *sketch) land(surface func(x int) int, turf art.Texture, waterLine func(x int) int) {
	earth, stone := art.Earth(s.noise+10), art.Stone(s.noise+20)
	for x := whole.Min.X; x < whole.Max.X; x++ {
		top := surface(x)
		s.surface = append(s.surface, top)
		cover, thickness := turf, 4+int(5*s.noise.At(float64(x)/4, 0))
		if top > waterLine(x) {
			cover = art.Sand(s.noise)
		}
		bedrock := whole.Max.Y - 12 - int(50*s.noise.Fractal(float64(x)/70, 9, 3))
		for y := top; y < whole.Max.Y; y++ {
			depth := float64(y - top)
			c := art.Shade(earth(x, y), art.Lerp(1.08, 0.78, art.Ramp(90, 400, float64(y))))
			s.walls.SetNRGBA(x, y, art.Mix(art.Shade(c, 0.5), art.RGB(0x2a2030), 0.35))
			switch {
			case y >= bedrock:
				s.set(x, y, terrain.Rock, stone(x, y))
			case y < top+thickness:
				s.set(x, y, s.earth, art.Shade(cover(x, y), 1.12-0.04*depth))
			default:
				s.set(x, y, s.earth, art.Shade(c, art.Lerp(0.65, 1, art.Ramp(0, 5, depth-float64(thickness)))))
			}
		}
	}
}

// ground returns the y of the land's surface.
func (s *sketch) ground(x int) int { return s.surface[x-whole.Min.X] }

// level returns a water line that is the same everywhere.
func level(y int) func(int) int { return func(int) int { return y } }

// oak plants a broad tree.
func (s *sketch) oak(x int) {
	foot, height := s.ground(x)+3, s.roll(34, 46)
	top, bark := foot-height, s.mottled(0x5d3a22, 0x7a4e2c)
	s.fixed(stock.Wood, part{polygon(x-5, foot, x-2, foot-9, x-2, top, x+3, top, x+3, foot-9, x+6, foot), bark})
	for layer, leaves := range [...]art.Texture{s.mottled(0x27682f, 0x37843a), s.mottled(0x3f8e38, 0x58a943), s.mottled(0x62b244, 0x8bcf55)} {
		for i := -1; i <= 1; i++ {
			s.fixed(stock.Wood, part{disc(x+i*(12-3*layer)-layer+s.roll(-1, 1), top+6*i*i-5*layer, 12-2*layer), leaves})
		}
	}
}

// firs plants a conifer at each x.
func (s *sketch) firs(xs ...int) {
	for _, x := range xs {
		foot := s.ground(x)
		s.fixed(stock.Wood, part{box(x-2, foot+5, 5, 18), s.mottled(0x5d3a22, 0x7a4e2c)})
		for tier, tiers := 0, s.roll(3, 5); tier < tiers; tier++ {
			y, half := foot-10-9*tier, 5+3*(tiers-tier)
			s.fixed(stock.Wood, part{polygon(x-half, y, x, y-17, x+1, y-17, x+1+half, y), s.mottled(0x1f5f43, 0x35875a)})
		}
	}
}

// mottled is blotches between two colours.
func (s *sketch) mottled(dark, light uint32) art.Texture {
	return func(x, y int) color.NRGBA {
		return art.Mix(art.RGB(dark), art.RGB(light), s.noise.Fractal(float64(x)/4, float64(y)/3, 2))
	}
}

func plain(hex uint32) art.Texture { return func(int, int) color.NRGBA { return art.RGB(hex) } }

func shaded(t art.Texture, light float64) art.Texture {
	return func(x, y int) color.NRGBA { return art.Shade(t(x, y), light) }
}

// rounded lights a texture as an upright cylinder between two x.
func rounded(t art.Texture, left, right int) art.Texture {
	return func(x, y int) color.NRGBA {
		across := art.Ramp(float64(left), float64(right), float64(x)) - 0.3
		return art.Shade(t(x, y), 1.06-0.6*across*across)
	}
}

// coursed draws the joints of blocks or tiles of a size on a texture.
func (s *sketch) coursed(t art.Texture, width, height int) art.Texture {
	return func(x, y int) color.NRGBA {
		row := (y - whole.Min.Y) / height
		along := x - whole.Min.X + row%2*width/2
		if (y-whole.Min.Y)%height == 0 || along%width == 0 {
			return art.Shade(t(x, y), 0.8)
		}
		return art.Shade(t(x, y), art.Lerp(0.93, 1.07, s.noise.Cell(along/width, row)))
	}
}

// windowed draws arched windows on a texture, each given by the middle of its sill.
func windowed(t art.Texture, xy ...int) art.Texture {
	sills := points(xy)
	return func(x, y int) color.NRGBA {
		for _, sill := range sills {
			d := image.Pt(2*(x-sill.X)+1, 2*min(y-sill.Y+9, 0)) // in half pixels, from the arch's axis
			switch distance := d.X*d.X + d.Y*d.Y; {
			case y > sill.Y || distance > 90:
			case y == sill.Y || distance > 50:
				return art.RGB(0x4a3f44)
			default:
				return art.Mix(art.RGB(0xffe9a0), art.RGB(0xe8902f), art.Ramp(0, 13, float64(sill.Y-y)))
			}
		}
		return t(x, y)
	}
}
