package crater

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/internal/physics/rigid"
)

// Draw is [terrain.Map.Draw] for the whole space: the map, the bodies over that in
// order of ID, and then the particles. A pixel shows the body's pixel that its centre
// lies in. Bodies and particles show outside the map too. It allocates nothing.
//
// Use it for screenshots, tests and renderers of your own. In Ebitengine,
// ebitenview.SpaceView is faster, as it redraws only what has changed.
func (s *Space) Draw(dst *image.RGBA) {
	s.terrain.Draw(dst)
	for b := range s.bodies.All() {
		s.drawBody(dst, bodyOf(b))
	}
	for i := range s.particles {
		if p := &s.particles[i]; p.Position.Pixel().In(dst.Rect) {
			drawOver(dst, p.Position.Pixel(), p.Color)
		}
	}
}

func (s *Space) drawBody(dst *image.RGBA, b Body) {
	r := b.Bounds().Rect().Intersect(dst.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			at := image.Pt(x, y)
			if own := b.ToPiece(middleOf(at)).Pixel(); b.Piece.Mask.Get(own.X, own.Y) {
				drawOver(dst, at, rigid.ColorAt(b.Piece, own, s.terrain))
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
