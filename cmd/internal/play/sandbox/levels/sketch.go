package levels

import (
	"cmp"
	"image"
	"image/color"

	"github.com/crater2d/crater"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// A sketch is a scene that is being drawn.
type sketch struct {
	noise          art.Noise
	rolls          int
	earth          terrain.Material // what the land is made of
	focus          image.Rectangle
	picture, walls *image.NRGBA
	materials      []terrain.Material
	surface        []int // the y at which each column's land starts
	level          rules.Level
	err            error // the first
}

func newSketch(n art.Noise) *sketch {
	return &sketch{noise: n, earth: stock.Dirt, focus: focus, picture: image.NewNRGBA(whole), walls: image.NewNRGBA(whole), materials: make([]terrain.Material, whole.Dx()*whole.Dy())}
}

// roll returns the next random number from least to most.
func (s *sketch) roll(least, most int) int {
	s.rolls++
	return least + int(s.noise.Cell(s.rolls, -1)*float64(most-least+1))
}

func (s *sketch) at(x, y int) *terrain.Material {
	return &s.materials[(y-whole.Min.Y)*whole.Dx()+x-whole.Min.X]
}

func (s *sketch) set(x, y int, m terrain.Material, c color.NRGBA) {
	if image.Pt(x, y).In(whole) {
		*s.at(x, y) = m
		s.picture.SetNRGBA(x, y, c)
	}
}

func (s *sketch) mask(shape bitmap.Shape) *bitmap.Mask {
	m, err := bitmap.FromShape(shape)
	s.err = cmp.Or(s.err, err)
	return cmp.Or(m, bitmap.New(image.Rectangle{}))
}

// A part is a shape and its look. Later parts cover earlier ones.
type part struct {
	shape bitmap.Shape
	look  art.Texture
}

// paint visits the pixels of some parts, each lit from the top left.
func (s *sketch) paint(parts []part, visit func(x, y int, c color.NRGBA)) {
	for _, p := range parts {
		m := s.mask(p.shape)
		for at := range m.Points() {
			light := 1.0
			switch {
			case !m.Get(at.X+1, at.Y) || !m.Get(at.X, at.Y+1):
				light = 0.68
			case !m.Get(at.X-1, at.Y) || !m.Get(at.X, at.Y-1):
				light = 1.12
			}
			visit(at.X, at.Y, art.Shade(p.look(at.X, at.Y), light))
		}
	}
}

// fixed adds parts to the map.
func (s *sketch) fixed(m terrain.Material, parts ...part) {
	s.paint(parts, func(x, y int, c color.NRGBA) { s.set(x, y, m, c) })
}

// behind adds parts to the back wall, where nothing touches them.
func (s *sketch) behind(parts ...part) { s.paint(parts, s.walls.SetNRGBA) }

// body adds one rigid body made of parts, and returns its number for a joint.
func (s *sketch) body(m terrain.Material, parts ...part) crater.ID {
	var bounds image.Rectangle
	for _, p := range parts {
		bounds = bounds.Union(p.shape.Bounds())
	}
	picture := image.NewNRGBA(bounds)
	s.paint(parts, picture.SetNRGBA)
	picture.Rect = bounds.Sub(whole.Min)
	return s.level.Bodies.Add(terrain.PieceFromImage(picture, m))
}

func (s *sketch) join(j crater.Joint) { s.level.Bodies.Joints = append(s.level.Bodies.Joints, j) }

// inMap returns where a point of the sketch is in the map.
func inMap(x, y int) collide.Vec { return collide.VecFromPoint(image.Pt(x, y).Sub(whole.Min)) }

// flood fills the air in a rectangle with loose matter.
func (s *sketch) flood(m terrain.Material, r image.Rectangle) {
	for at := range s.mask(bitmap.Rect(r.Intersect(whole))).Points() {
		if *s.at(at.X, at.Y) == terrain.Air {
			*s.at(at.X, at.Y) = m
		}
	}
}

// box returns a rectangle by its left edge, the y that it stands on, and its size.
func box(left, foot, width, height int) bitmap.Shape {
	return bitmap.Rect(image.Rect(left, foot-height, left+width, foot))
}

func disc(x, y, radius int) bitmap.Shape { return bitmap.Disc(image.Pt(x, y), radius) }

func line(x0, y0, x1, y1, radius int) bitmap.Shape {
	return bitmap.Capsule(image.Pt(x0, y0), image.Pt(x1, y1), radius)
}

func polygon(xy ...int) bitmap.Shape { return bitmap.Polygon(points(xy)...) }

func points(xy []int) (list []image.Point) {
	for i := 0; i < len(xy); i += 2 {
		list = append(list, image.Pt(xy[i], xy[i+1]))
	}
	return list
}
