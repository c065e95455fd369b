// Package rules is the boxes lab without its drawing: two sprites tested in four
// ways, two boxes in 3D, and a swarm.
package rules

import (
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/outline"
)

// A Method is a way to test two sprites.
type Method int

// The methods, from the coarsest to the exact.
const (
	OneBox Method = iota
	Rotated
	ManyBoxes
	Pixels
	Methods // how many there are
)

// A Verdict is what a method says, judged against the pixels.
type Verdict int

// The verdicts.
const (
	Apart    Verdict = iota
	Hit              // and the pixels overlap too
	FalseHit         // though no pixels overlap
)

// MaxBoxes is the most boxes that a sprite may have.
const MaxBoxes = 24

// A Body is a sprite, placed by its (0, 0) and turned about it.
type Body struct {
	At       image.Point
	Rotation collide.Rotation
	Mask     *bitmap.Mask // turned, but not placed

	upright *bitmap.Mask
	extent  collide.Box // of upright
	groups  [MaxBoxes + 1]collide.Group
}

// NewBody takes a mask with at least one pixel set.
func NewBody(mask *bitmap.Mask, at image.Point) *Body {
	return &Body{At: at, Mask: mask, upright: mask, extent: collide.BoxFromRect(mask.Extent())}
}

// Turn sets the body's angle in radians.
func (b *Body) Turn(angle float64) {
	b.Rotation = collide.NewRotation(angle)
	bounds, back := b.extent.Group().Rotate(b.Rotation).Bounds().Rect(), b.Rotation.Inverse()
	b.Mask = bitmap.New(bounds)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			from := back.Apply(collide.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5})
			pixel := collide.Box{Min: from, Max: from}.Rect().Min
			b.Mask.Set(x, y, b.upright.Get(pixel.X, pixel.Y))
		}
	}
}

// Box returns the aligned box around the body's pixels.
func (b *Body) Box() collide.Box { return collide.BoxFromRect(b.Mask.Extent().Add(b.At)) }

// RotatedBox returns the box that turns with the body.
func (b *Body) RotatedBox() collide.RotatedBox {
	box := b.extent.Rotate(b.Rotation)
	box.Center = b.Rotation.Apply(box.Center).Add(collide.VecFromPoint(b.At))
	return box
}

// Group returns at most limit boxes, from 1 to MaxBoxes, that cover the body.
func (b *Body) Group(limit int) collide.Group {
	if b.groups[limit].Len() == 0 {
		b.groups[limit] = outline.Group(outline.Boxes(b.upright, limit), collide.Vec{})
	}
	return b.groups[limit].Rotate(b.Rotation).Translate(collide.VecFromPoint(b.At))
}

// A Pair is two sprites.
type Pair struct {
	Fixed, Moving *Body
	Boxes         int // for each, from 1 to MaxBoxes
}

// Test returns a method's verdict.
func (p *Pair) Test(m Method) Verdict {
	a, b := p.Fixed, p.Moving
	truth := a.Mask.Overlaps(b.Mask, b.At.Sub(a.At))
	says := truth
	switch m {
	case OneBox:
		says = a.Box().Overlaps(b.Box())
	case Rotated:
		says = a.RotatedBox().Overlaps(b.RotatedBox())
	case ManyBoxes:
		says = a.Group(p.Boxes).Overlaps(b.Group(p.Boxes))
	}
	switch {
	case !says:
		return Apart
	case truth:
		return Hit
	}
	return FalseHit
}

// Shared returns the pixels that both sprites cover, where they are.
func (p *Pair) Shared() *bitmap.Mask {
	shared := p.Moving.Mask.Clone()
	shared.Shift(p.Moving.At)
	shared.And(p.Fixed.Mask, p.Fixed.At)
	return shared
}
