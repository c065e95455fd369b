package ebitenview

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/pixel/pixels"
	"github.com/crater2d/crater/terrain"
)

// A Sprite draws a [terrain.Piece] of any size: a falling island, debris, or a
// girder about to be placed. Make one with [NewSprite].
type Sprite struct {
	centroid collide.Vec
	sheet    sheet
}

// A Pose says where a sprite is and how it is tinted. The zero value draws the
// piece unchanged, in the place that it came from.
type Pose struct {
	Offset     collide.Vec       // added to the piece's coordinates, in map pixels
	Rotation   collide.Rotation  // about the piece's Centroid
	ColorScale ebiten.ColorScale // to tint or fade it
}

// NewSprite returns a sprite that looks as p would if it were stamped on the
// view's map, and is smooth if the view is. It refers to p, which must not
// change afterwards. A nil piece, or one without a mask, draws nothing.
func NewSprite(v *View, p *terrain.Piece) *Sprite {
	if p == nil || p.Mask == nil {
		return new(Sprite)
	}
	m := v.m
	paint := func(dst *image.RGBA) {
		r := dst.Rect
		for y := r.Min.Y; y < r.Max.Y; y++ {
			row := dst.Pix[dst.PixOffset(r.Min.X, y):][:4*r.Dx()]
			for x := r.Min.X; x < r.Max.X; x++ {
				pixels.Put(row, x-r.Min.X, pieceColor(m, p, x, y))
			}
			pixels.Premultiply(row, row)
		}
	}
	s := &Sprite{p.Centroid, newSheet(p.Mask.Bounds(), paint, v.sheet.Options)}
	s.sheet.onAtlas = true
	return s
}

func pieceColor(m *terrain.Map, p *terrain.Piece, x, y int) color.NRGBA {
	switch {
	case !p.Mask.Get(x, y):
		return color.NRGBA{}
	case p.Colors != nil && image.Pt(x, y).In(p.Colors.Rect):
		return p.Colors.NRGBAAt(x, y)
	}
	return m.Substance(p.Material(x, y)).Color
}

// Draw draws the sprite over dst. A pose with a NaN or an infinity draws nothing.
func (s *Sprite) Draw(dst *ebiten.Image, c Camera, pose Pose) {
	// Take the screen back to the piece's own coordinates.
	seen := collide.BoxFromRect(c.Visible(dst.Bounds())).Translate(pose.Offset.Add(s.centroid).Neg())
	back := pose.Rotation.Inverse()
	turned := seen.Rotate(back)
	turned.Center = back.Apply(turned.Center).Add(s.centroid)
	if c.valid() {
		s.sheet.draw(dst, turned.Bounds().Rect(), placement{c, pose, s.centroid})
	}
}

// Deallocate is as [View.Deallocate].
func (s *Sprite) Deallocate() { s.sheet.evict(0) }
