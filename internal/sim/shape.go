package sim

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/physics/contour"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/sim/sprite"
	"github.com/crater2d/crater/terrain"
)

// shapes is the scratch for making them.
type shapes struct {
	fitter   contour.Fitter
	smoothed sprite.Smoothed
	editor   *sprite.Editor  // made on first use
	recent   [8]*rigid.Shape // to share between bodies that look alike
}

// SpriteOf returns a body's pixels.
func SpriteOf(b *rigid.Body) *sprite.Sprite { return spriteOf(b.Shape) }

func spriteOf(shape *rigid.Shape) *sprite.Sprite { return shape.Pixels.(*sprite.Sprite) }

func (s *Space) newShape(pixels *sprite.Sprite) *rigid.Shape {
	return s.refit(&rigid.Shape{Figure: new(contour.Figure)}, image.Rectangle{}, pixels)
}

// refit is newShape for pixels that differ from those of a shape only in a rectangle.
func (s *Space) refit(old *rigid.Shape, changed image.Rectangle, pixels *sprite.Sprite) *rigid.Shape {
	return s.withFigure(pixels, false, func(center collide.Vec) *contour.Figure {
		return s.shapes.fitter.Refit(old.Figure, changed.Union(old.Lag), pixels, center)
	})
}

// withFigure weighs some pixels, and asks for their figure about the centre of their mass.
func (s *Space) withFigure(pixels *sprite.Sprite, smooth bool, figure func(center collide.Vec) *contour.Figure) *rigid.Shape {
	mass, center, inertia := pixels.Weigh(&s.rules.density)
	shape := &rigid.Shape{Pixels: pixels, Sole: pixels.Sole(), Mass: mass, Inertia: inertia, Smooth: smooth}
	setFigure(shape, figure(center))
	return shape
}

func setFigure(shape *rigid.Shape, f *contour.Figure) {
	shape.Figure, shape.Digest = f, mix.In(mix.In(spriteOf(shape).Digest(), math.Float64bits(f.Center.X)), math.Float64bits(f.Center.Y))
	if shape.Smooth {
		shape.Digest = mix.In(shape.Digest, 1)
	}
}

// about returns a shape that turns about a point.
func about(shape *rigid.Shape, center collide.Vec) *rigid.Shape {
	if shape.Figure.Center == center {
		return shape
	}
	if shape.Basis != nil {
		return lagging(about(shape.Basis, center), spriteOf(shape), shape.Lag)
	}
	moved := *shape
	setFigure(&moved, shape.Figure.About(center))
	return &moved
}

// balanced returns a shape that turns about its centre of mass.
func (s *Space) balanced(shape *rigid.Shape) *rigid.Shape {
	_, center, _ := spriteOf(shape.Fitted()).Weigh(&s.rules.density)
	return about(shape, center)
}

// shapeOf checks a user's piece, and returns the shape of a copy of it. If it is a changed
// copy of another, which may be nil, its pixels with a new material get that one's look.
func (s *Space) shapeOf(p, original *terrain.Piece) (*rigid.Shape, error) {
	const sharedArea = 64 * 64
	if err := sprite.CheckPiece(p, s.pixels.Rules); err != nil {
		return nil, err
	}
	own := sprite.Part(p, p.Mask.Crop(p.Mask.Extent()), s.pixels.Rules)
	if original != nil {
		sprite.Recolor(own, original, s.pixels.Rules)
	}
	recent := &s.shapes.recent
	for _, shape := range recent {
		if shape != nil && sprite.SamePixels(spriteOf(shape).Piece(), own) {
			return shape, nil
		}
	}
	pixels := sprite.New(own, s.pixels.Rules)
	if err := pixels.CheckStatic(); err != nil {
		return nil, err
	}
	shape := s.newShape(pixels)
	if size := pixels.Bounds().Size(); size.X*size.Y <= sharedArea {
		copy(recent[1:], recent[:])
		recent[0] = shape
	}
	return shape, nil
}
