package crater

import (
	"cmp"
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

// A placed body converts between the map and the map of its own pixels.
type placed struct {
	body *rigid.Body
	pose contact.Pose // of the local map
}

func place(b *rigid.Body) placed {
	pose := b.Pose()
	pose.Origin = pose.Apply(collide.VecFromPoint(b.Shape.Corner()).Sub(b.Shape.Center))
	return placed{b, pose}
}

func (p *placed) toLocal(at collide.Vec) collide.Vec { return p.pose.Unrotate(at.Sub(p.pose.Origin)) }

func (p *placed) shapeToLocal(shape collide.Shape) collide.Shape {
	return shape.Translate(p.pose.Origin.Neg()).Rotate(p.body.Rotation.Inverse(), collide.Vec{})
}

func (p *placed) localBounds() image.Rectangle {
	return image.Rectangle{Max: p.body.Shape.Piece.Mask.Bounds().Size()}
}

// stencil returns a carve's shape in the body's own pixels, or nil if it covers none of its bounds.
func (p *placed) stencil(c *terrain.Carve) *bitmap.Mask {
	const defaultMargin = 20
	local := p.localBounds()
	if !c.KeepCrumbs {
		local = local.Inset(-cmp.Or(c.Margin, defaultMargin)) // the shape takes crumbs from that far
	}
	shape := bitmap.New(p.pose.Bounds(collide.BoxFromRect(local)).Rect().Intersect(c.Shape.Bounds()))
	if shape.Fill(c.Shape) != nil || shape.Count() == 0 {
		return nil
	}
	inverse := p.pose.Inverse()
	local = local.Intersect(inverse.Bounds(collide.BoxFromRect(shape.Extent())).Rect())
	if !local.Overlaps(p.localBounds()) {
		return nil
	}
	stencil := bitmap.New(local)
	for y := local.Min.Y; y < local.Max.Y; y++ {
		for x := local.Min.X; x < local.Max.X; x++ {
			if at := p.pose.Apply(middleOf(image.Pt(x, y))).Pixel(); shape.Get(at.X, at.Y) {
				stencil.Set(x, y, true)
			}
		}
	}
	return stencil
}

func pixelRect(p image.Point) image.Rectangle { return image.Rect(p.X, p.Y, p.X+1, p.Y+1) }

func middleOf(pixel image.Point) collide.Vec {
	return collide.Vec{X: float64(pixel.X) + 0.5, Y: float64(pixel.Y) + 0.5}
}
