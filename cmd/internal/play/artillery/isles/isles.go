// Package isles generates the artillery game's levels: islands in a sea, with a
// stack on a thin stem between them, palms, a tower, a bridge and sand.
package isles

import (
	"image"
	"image/color"
	"math"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// The size of a level.
const (
	Width  = 1280
	Height = 600
)

const (
	shore = Height - 60 // where the game puts the water
	cell  = 4           // pixels between the samples of the land's shape
)

// Generate returns the level for a seed, and the back walls of its craters.
func Generate(seed uint64) (level *terrain.Map, backdrop image.Image, err error) {
	r := image.Rect(0, 0, Width, Height)
	s := &sketch{noise: art.Noise(seed * 1000), picture: image.NewNRGBA(r), backdrop: image.NewNRGBA(r), materials: make([]terrain.Material, Width*Height)}
	s.shapeLand()
	s.addScenery() // first, so that the ground hides its roots
	pockets := s.pockets()
	s.paintLand(pockets)
	level, err = terrain.FromImage(s.picture, &terrain.Options{
		MaterialAt: func(x, y int) terrain.Material { return s.materials[y*Width+x] },
		Materials:  powders(s.noise),
	})
	if err != nil {
		return nil, nil, err
	}
	// The sand replaces ground, as a map shows its backdrop only where it first had that.
	if _, err := level.Fill(terrain.Fill{Shape: bitmap.Stencil(pockets, image.Point{}), Material: Sand, Replace: true}); err != nil {
		return nil, nil, err
	}
	err = removeStrays(level)
	settleSand(level)
	return level, s.backdrop, err
}

// removeStrays takes away the scraps that the noise has left in mid-air or in sand.
func removeStrays(level *terrain.Map) error {
	firm := terrain.Except(Sand)
	for _, p := range level.Pieces(firm) {
		if p.Bounds.Max.Y < Height {
			stray := level.Mask(p.Bounds, firm).Flood(p.Start, level.Connectivity())
			if _, err := level.Carve(terrain.Carve{Shape: bitmap.Stencil(stray, image.Point{}), KeepCrumbs: true}); err != nil {
				return err
			}
		}
	}
	return nil
}

type sketch struct {
	noise             art.Noise
	rolls             int
	picture, backdrop *image.NRGBA
	materials         []terrain.Material

	isles  [2]mound
	knolls [2]float64 // the x of each isle's hill
	stack  mound
	land   [Height/cell + 2][Width/cell + 2]float64 // roughly how far inside the land each sample is
}

// A mound is a piece of land, by its middle, half its width and its top.
type mound struct{ x, half, top float64 }

// roll returns the seed's next number between two others.
func (s *sketch) roll(least, most float64) float64 {
	s.rolls++
	return art.Lerp(least, most, s.noise.Cell(s.rolls, 0))
}

func (s *sketch) shapeLand() {
	s.stack = mound{s.roll(590, 690), s.roll(85, 110), s.roll(290, 335)}
	for i, side := range [...]float64{-1, 1} {
		inner, outer := s.stack.x+side*s.roll(125, 165), Width/2+side*(Width/2-30)
		s.isles[i] = mound{(inner + outer) / 2, math.Abs(outer-inner) / 2, s.roll(365, 415)}
	}
	var knolls, caves [2]collide.Vec
	for i, isle := range s.isles {
		knolls[i] = collide.Vec{X: isle.x + s.roll(-0.5, 0.5)*isle.half, Y: isle.top + s.roll(5, 40)}
		s.knolls[i] = knolls[i].X
		caves[i] = collide.Vec{X: isle.x + s.roll(-0.4, 0.4)*isle.half, Y: s.roll(495, 540)}
	}
	for j := range s.land {
		for i := range s.land[j] {
			x, y := float64(i*cell), float64(j*cell)
			rough := (s.noise+1).Fractal(x/130, y/85, 3) - 0.5
			inside := s.inStack(x, y, rough)
			for k, isle := range s.isles {
				u, v := (x-isle.x)/isle.half, (y-Height)/(Height-isle.top)
				body := (1-math.Sqrt(math.Sqrt(u*u*u*u+v*v*v*v)))*230 + 85*rough
				knoll := oval(x-knolls[k].X, y-knolls[k].Y, 115, 75) + 50*rough
				cave := oval(x-caves[k].X, y-caves[k].Y, 70, 38) + 60*rough
				inside = max(inside, min(blend(body, knoll), -cave))
			}
			s.land[j][i] = min(inside, x-6, Width-6-x)
		}
	}
}

// inStack shapes a flat top that tapers to a stem which two shots can cut.
func (s *sketch) inStack(x, y, rough float64) float64 {
	below := y - s.stack.top
	taper := 1 - art.Ramp(15, 150, below)
	half := 19 + (s.stack.half-19)*taper*taper + 40*math.Pow(art.Ramp(shore-70, Height, y), 2)
	away := math.Abs(x - s.stack.x - 50*(s.noise.At(0, y/120)-0.5))
	ledges := (2 + 12*taper) * (2*(s.noise+2).At(x/70, y/13) - 1)
	return -blend(away-half-ledges-24*rough, away*away/900-below-26*rough)
}

// oval is roughly the distance inside an ellipse.
func oval(x, y, halfWidth, halfHeight float64) float64 {
	return (1 - collide.Vec{X: x / halfWidth, Y: y / halfHeight}.Len()) * halfHeight
}

// blend is max with the corner rounded.
func blend(a, b float64) float64 {
	near := max(24-math.Abs(a-b), 0)
	return max(a, b) + near*near/96
}

// depth returns how far inside the land a pixel is, and how much the nearest surface faces up.
func (s *sketch) depth(x, y int) (inside, up float64) {
	i, j, u, v := x/cell, y/cell, float64(x%cell)/cell, float64(y%cell)/cell
	a, b, c, d := s.land[j][i], s.land[j][i+1], s.land[j+1][i], s.land[j+1][i+1]
	slope := collide.Vec{X: art.Lerp(b-a, d-c, v), Y: art.Lerp(c-a, d-b, u)}
	return art.Lerp(art.Lerp(a, b, u), art.Lerp(c, d, u), v), slope.Unit().Y
}

// surface returns the top of the land in a column.
func (s *sketch) surface(x float64) collide.Vec {
	y := 0
	for ; y < Height; y++ {
		if inside, _ := s.depth(int(x), y); inside > 0 {
			break
		}
	}
	return collide.Vec{X: x, Y: float64(y)}
}

// paintLand puts no boulder in the pockets, where it would hang in the air once the sand ran out.
func (s *sketch) paintLand(pockets *bitmap.Mask) {
	n := s.noise
	earth, grass, sand, stone := art.Earth(n+10), art.Grass(n+20), art.Sand(n+30), art.Stone(n+40)
	dusk := art.RGB(0x3a2440)
	inBoulder := func(x, y int, inside float64) float64 {
		return 110*((n+8).Fractal(float64(x)/70, float64(y)/50, 2)-0.7) - 40*art.Ramp(70, 25, inside)
	}
	boulders := art.Boulders(s.picture.Rect, func(x, y int) bool {
		inside, _ := s.depth(x, y)
		return inside > 25 && !pockets.Get(x, y) && inBoulder(x, y, inside) > 0
	})
	for x := range Width {
		turf, blade := art.Lerp(6, 13, (n+3).At(float64(x)/5, 0)), 4*art.Ramp(0.5, 1, (n+4).Cell(x, 0))
		beach := shore - art.Lerp(8, 42, (n+5).Fractal(float64(x)/60, 0, 2))
		for y := range Height {
			inside, up := s.depth(x, y)
			if inside < -5 {
				continue
			}
			green := art.Ramp(0.3, 0.75, up) * art.Ramp(beach, beach-25, float64(y)) * art.Ramp(480, 455, float64(y))
			edge := inside + blade*green
			if edge < -0.5 {
				continue
			}
			c := art.Mix(earth(x, y), sand(x, y), art.Ramp(beach-2, beach+2, float64(y)+6*(n+6).Cell(x/2, y/2)))
			c = art.Mix(art.Shade(c, 1.12), dusk, 0.3*art.Ramp(10, 130, inside))
			if math.Abs(float64(x)-s.stack.x) > s.stack.half+30 {
				wall := art.Mix(c, dusk, 0.68)
				wall.A = uint8(255 * art.Ramp(0, 1, inside-9-10*(n+7).At(float64(x)/22, float64(y)/22)))
				s.backdrop.SetNRGBA(x, y, wall)
			}
			c = art.Mix(c, dusk, 0.5*art.Ramp(7, 0, inside-turf*green))
			blades := art.Mix(art.Shade(grass(x, y), art.Lerp(1.1, 0.72, art.Ramp(0, turf, inside))), art.RGB(0xffe58a), 0.4*art.Ramp(3, -2, inside))
			material := terrain.Ground
			c = art.Mix(c, blades, art.Ramp(0.7, -0.7, inside-(turf+3)*green+3)*art.Ramp(0, 0.2, green))
			if boulders.Get(x, y) {
				c, material = art.Mix(art.Shade(stone(x, y), 1.05), dusk, art.Lerp(0.7, 0.15, art.Ramp(0, 3, inBoulder(x, y, inside)))), terrain.Rock
			}
			s.paint(x, y, c, edge, material)
		}
	}
}

// paint lays a colour over a pixel whose centre is some way inside a shape.
func (s *sketch) paint(x, y int, c color.NRGBA, inside float64, material terrain.Material) {
	if inside <= -0.5 || !image.Pt(x, y).In(s.picture.Rect) {
		return
	}
	if inside < 0.5 {
		under := s.picture.NRGBAAt(x, y)
		if under.A == 0 {
			under.R, under.G, under.B = c.R, c.G, c.B
		}
		c = art.Mix(under, c, inside+0.5)
	}
	s.picture.SetNRGBA(x, y, c)
	if c.A >= 128 {
		s.materials[y*Width+x] = material
	}
}
