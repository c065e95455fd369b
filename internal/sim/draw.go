package sim

import (
	"image"
	"image/color"
	"iter"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/sim/sprite"
)

// Draw draws the map, the bodies over that in order of ID, and then the particles.
func (s *Space) Draw(dst *image.RGBA) {
	s.terrain.Draw(dst)
	for b := range s.bodies.All() {
		s.drawBody(dst, b)
	}
	for i := range s.particles {
		p := &s.particles[i]
		at := p.Position.Pixel()
		if at.In(dst.Rect) {
			drawOver(dst, at, p.Color)
		}
		for at := range s.Streak(p.Position, p.Velocity, p.Material) {
			if at.In(dst.Rect) {
				drawOver(dst, at, p.Color)
			}
		}
	}
}

// Streak yields the other pixels that a drop of liquid has crossed in its latest step, back to the first that is
// taken. The streaks of a jet's drops meet end to end, so it is drawn as a stream.
func (s *Space) Streak(position, velocity collide.Vec, material store.Material) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		if !s.pixels.Liquid.Sees(material) {
			return
		}
		length := max(math.Abs(velocity.X), math.Abs(velocity.Y))
		for back := 1.0; back < min(length, particle.MaxSpeed); back++ {
			at := position.Sub(velocity.Scale(back / length)).Pixel()
			if m := s.pixels.At(at.X, at.Y); m != store.Air && s.pixels.Dense.Sees(m) || !yield(at) {
				return
			}
		}
	}
}

func (s *Space) drawBody(dst *image.RGBA, b *rigid.Body) {
	frame := b.Frame()
	r := frame.Bounds(collide.BoxFromRect(SpriteOf(b).Bounds())).Rect().Intersect(dst.Rect)
	if r.Empty() {
		return
	}
	piece := SpriteOf(b).Piece()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			at := image.Pt(x, y)
			if own := b.ToLocal(geom.Middle(at)).Pixel(); piece.Mask.Get(own.X, own.Y) {
				drawOver(dst, at, sprite.ColorAt(piece, own, s.pixels.Rules))
			}
		}
	}
}

// drawOver blends a colour over a pixel of dst, rounding as image/draw does.
func drawOver(dst *image.RGBA, at image.Point, c color.NRGBA) {
	const opaque = 0xffff
	r, g, b, a := c.RGBA()
	pixel, through := dst.Pix[dst.PixOffset(at.X, at.Y):][:4], (opaque-a)*0x101
	for i, over := range [4]uint32{r, g, b, a} {
		pixel[i] = uint8((uint32(pixel[i])*through/opaque + over) >> 8)
	}
}
