package ebitenview

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
)

// specks draws a space's particles, as batches of rectangles.
type specks struct {
	white    *ebiten.Image
	vertices []ebiten.Vertex
	indices  []uint16
}

// speckBatch is the most rectangles whose vertices a uint16 can number.
const speckBatch = 1 << 14

// draw shows each particle as the map's pixel that it is in, with its streak.
func (s *specks) draw(dst *ebiten.Image, c Camera, space *crater.Space) {
	const longestStreak = 64
	visible := c.Visible(dst.Bounds()).Inset(-longestStreak)
	for p := range space.Particles() {
		pixel := p.Position.Pixel()
		if !pixel.In(visible) {
			continue
		}
		run := geom.PixelRect(pixel) // of pixels in a row or a column
		for pixel := range space.Streak(p) {
			longer := run.Union(geom.PixelRect(pixel))
			if min(longer.Dx(), longer.Dy()) > 1 {
				s.add(dst, c, run, p.Color)
				longer = geom.PixelRect(pixel)
			}
			run = longer
		}
		s.add(dst, c, run, p.Color)
	}
	s.flush(dst)
}

// add queues a rectangle of the map, at least one pixel of the screen across.
func (s *specks) add(dst *ebiten.Image, c Camera, r image.Rectangle, of color.NRGBA) {
	corner := c.ToScreen(collide.VecFromPoint(r.Min))
	width, height := float32(max(c.zoom()*float64(r.Dx()), 1)), float32(max(c.zoom()*float64(r.Dy()), 1))
	v := ebiten.Vertex{
		SrcX: 1.5, SrcY: 1.5,
		ColorR: float32(of.R) / 255, ColorG: float32(of.G) / 255, ColorB: float32(of.B) / 255, ColorA: float32(of.A) / 255,
	}
	for i := range 4 {
		v.DstX, v.DstY = float32(corner.X)+float32(width*float32(i&1)), float32(corner.Y)+float32(height*float32(i>>1))
		s.vertices = append(s.vertices, v)
	}
	if len(s.vertices) == 4*speckBatch {
		s.flush(dst)
	}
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
