package sprite

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/terrain"
)

// A localEdit is an edit in the coordinates of a canvas.
type localEdit struct {
	terrain.Edit
	erases bool // it may turn pixels to air
	tidies bool // it takes the specks that it leaves, by its power
	power  int
}

// reachOf returns where an edit may add pixels, and whether it has colours of its own.
func reachOf(e *terrain.Edit) (added image.Rectangle, colors bool) {
	switch {
	case e.Fill != nil:
		return e.Fill.Shape.Bounds(), e.Fill.Texture != nil || e.Fill.Color != color.NRGBA{}
	case e.Stamp != nil && e.Stamp.Piece != nil && store.InRange(e.Stamp.Offset):
		return e.Stamp.Piece.Mask.Extent().Add(e.Stamp.Offset), e.Stamp.Piece.Colors != nil
	case e.Plot != nil:
		for _, p := range e.Plot.Pixels {
			if p.Material != terrain.Air {
				added, colors = added.Union(geom.PixelRect(p.At)), colors || p.Color != color.NRGBA{}
			}
		}
	}
	return added, colors || e.Paint != nil
}

// localize moves an edit to a sprite's canvas. It leaves what is malformed for the map to refuse.
func localize(e terrain.Edit, s *Sprite, m *terrain.Map) (local localEdit, err error) {
	offset := s.canvas.Min.Mul(-1)
	moveShape := func(shape *bitmap.Shape) {
		mask := bitmap.New(shape.Bounds().Intersect(s.canvas))
		err = errors.Join(err, mask.Fill(*shape))
		*shape = bitmap.Stencil(mask, offset)
	}
	if e.Blast != nil {
		b := *e.Blast
		local.erases, local.tidies, local.power = true, b.Outer == 0 || b.Outer != b.Radius, b.Power
		if b.Center = b.Center.Add(offset); b.Outer == 0 || b.Outer > b.Radius {
			b.Outer = b.Radius
		}
		local.Blast = &b
	}
	if e.Carve != nil {
		c := *e.Carve
		local.erases, local.tidies, local.power = true, !c.KeepCrumbs, c.Power
		moveShape(&c.Shape)
		c.KeepCrumbs, local.Carve = true, &c
	}
	if e.Fill != nil {
		f := *e.Fill
		if f.Texture == nil && f.Color == (color.NRGBA{}) {
			f.Texture = m.Substance(cmp.Or(f.Material, terrain.Ground)).Texture
		}
		moveShape(&f.Shape)
		f.Texture, local.Fill = moveImage(f.Texture, offset), &f
	}
	if e.Stamp != nil {
		local.Stamp = &terrain.Stamp{Piece: e.Stamp.Piece, Offset: e.Stamp.Offset.Add(offset), Replace: e.Stamp.Replace}
	}
	if e.Detach != nil {
		local.erases, local.Detach = true, &terrain.Piece{Materials: e.Detach.Materials}
		if e.Detach.Mask != nil {
			local.Detach.Mask = e.Detach.Mask.Clone()
			local.Detach.Mask.Shift(offset)
		}
	}
	if e.Paint != nil {
		p := *e.Paint
		if p.Image == nil {
			moveShape(&p.Shape)
		}
		p.Offset, local.Paint = p.Offset.Add(offset), &p
	}
	if e.Plot != nil {
		local.Plot = &terrain.Plot{Pixels: slices.Clone(e.Plot.Pixels)}
		for i, p := range e.Plot.Pixels {
			local.Plot.Pixels[i].At = p.At.Add(offset)
			local.erases = local.erases || p.Material == terrain.Air && s.Material(p.At.X, p.At.Y) != store.Air
		}
	}
	return local, err
}

func moveImage(img *image.NRGBA, offset image.Point) *image.NRGBA {
	if img == nil {
		return nil
	}
	return &image.NRGBA{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect.Add(offset)}
}
