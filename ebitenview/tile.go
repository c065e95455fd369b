package ebitenview

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/collide"
)

// maxStale bounds the uploads to one tile in one frame.
const maxStale = 16

// A tile is one texture of a sheet. Its rectangles are in texels of its level.
type tile struct {
	tileKey
	area    image.Rectangle   // with the border
	texture *ebiten.Image     // nil while every texel is transparent
	stale   []image.Rectangle // to upload before it is next drawn
	drawnAt uint64
}

// invalidate adds r to the stale rectangles, and joins those that cost no more together.
func (t *tile) invalidate(r image.Rectangle) {
	if r = r.Intersect(t.area); r.Empty() {
		return
	}
	full := len(t.stale) == maxStale
	t.stale = slices.DeleteFunc(t.stale, func(old image.Rectangle) bool {
		both := r.Union(old)
		join := full || area(both) <= area(r)+area(old)
		if join {
			r = both
		}
		return join
	})
	t.stale = append(t.stale, r)
}

// draw draws the texels r. Neighbouring tiles work out their shared corners from
// the same numbers, so each screen pixel falls in exactly one of them.
func (t *tile) draw(dst *ebiten.Image, r image.Rectangle, p *placement, o *ebiten.DrawTrianglesOptions) {
	var vertices [4]ebiten.Vertex
	tint := &p.pose.ColorScale
	for i, corner := range [...]image.Point{r.Min, {r.Max.X, r.Min.Y}, {r.Min.X, r.Max.Y}, r.Max} {
		from, to := corner.Sub(t.area.Min), p.toScreen(collide.VecFromPoint(corner.Mul(1<<t.level)))
		vertices[i] = ebiten.Vertex{
			DstX: float32(to.X), DstY: float32(to.Y), SrcX: float32(from.X), SrcY: float32(from.Y),
			ColorR: tint.R(), ColorG: tint.G(), ColorB: tint.B(), ColorA: tint.A(),
		}
	}
	dst.DrawTriangles32(vertices[:], []uint32{0, 1, 2, 1, 3, 2}, t.texture, o)
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }
