package sim

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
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
		if p := &s.particles[i]; p.Position.Pixel().In(dst.Rect) {
			drawOver(dst, p.Position.Pixel(), p.Color)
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
