package ebitenview

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
)

// specks draws a space's particles, as batches of squares.
type specks struct {
	white    *ebiten.Image
	vertices []ebiten.Vertex
	indices  []uint16
}

// speckBatch is the most squares whose vertices a uint16 can number.
const speckBatch = 1 << 14

// draw shows each particle as the map's pixel that it is in, and at least one pixel of the screen.
func (s *specks) draw(dst *ebiten.Image, c Camera, space *crater.Space) {
	visible, side := c.Visible(dst.Bounds()), float32(max(c.zoom(), 1))
	for p := range space.Particles() {
		pixel := p.Position.Pixel()
		if !pixel.In(visible) {
			continue
		}
		corner := c.ToScreen(collide.VecFromPoint(pixel))
		v := ebiten.Vertex{
			SrcX: 1.5, SrcY: 1.5,
			ColorR: float32(p.Color.R) / 255, ColorG: float32(p.Color.G) / 255, ColorB: float32(p.Color.B) / 255, ColorA: float32(p.Color.A) / 255,
		}
		for i := range 4 {
			v.DstX, v.DstY = float32(corner.X)+float32(side*float32(i&1)), float32(corner.Y)+float32(side*float32(i>>1))
			s.vertices = append(s.vertices, v)
		}
		if len(s.vertices) == 4*speckBatch {
			s.flush(dst)
		}
	}
	s.flush(dst)
}

func (s *specks) flush(dst *ebiten.Image) {
	squares := len(s.vertices) / 4
	if squares == 0 {
		return
	}
	if s.white == nil {
		s.white = ebiten.NewImage(3, 3)
		s.white.Fill(color.White)
	}
	for len(s.indices) < 6*squares {
		first := uint16(len(s.indices) / 6 * 4)
		s.indices = append(s.indices, first, first+1, first+2, first+1, first+2, first+3)
	}
	dst.DrawTriangles(s.vertices, s.indices[:6*squares], s.white, &ebiten.DrawTrianglesOptions{DisableMipmaps: true})
	s.vertices = s.vertices[:0]
}

func (s *specks) deallocate() {
	if s.white != nil {
		s.white.Deallocate()
	}
	*s = specks{}
}
