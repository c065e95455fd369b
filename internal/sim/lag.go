package sim

import (
	"image"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/physics/contour"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/sim/sprite"
)

// A reaction changes a body's pixels at once. But a new outline costs far more than those, as do the contacts
// and the rest that follow from it. So where many bodies react, they take turns to have theirs.
// Those are then smooth, as ragged ones make contacts dear, until a turn finds that a body has not changed.
const (
	refitsAStep    = 2
	pixelsPerRefit = 2048 // a large body counts as one more for each
	longestTurn    = 32   // steps; a power of two
)

// reactingTurns returns the period with which the bodies that both move and react are judged as beams: 1, but in a crowd of them.
func (s *Space) reactingTurns() uint64 {
	const bodiesAStep, longest = 64, 4
	count := uint64(0)
	for b := range s.bodies.Stepped() {
		if lags(b.Shape) {
			count++
		}
	}
	return min(1+count/bodiesAStep, longest)
}

// sitsOut reports whether it is not a body's turn. The clock runs while any lags.
func (s *Space) sitsOut(b *rigid.Body, turns uint64) bool {
	return turns > 1 && lags(b.Shape) && (s.reacted.clock+uint64(rigid.SlotOf(b.ID)))%turns != 0
}

// basisOf returns the pixels that a body's outline, mass and footprint follow from.
func basisOf(b *rigid.Body) *sprite.Sprite { return spriteOf(b.Shape.Fitted()) }

// lagging returns a shape with new pixels, and the outline and mass of an old one. Those differ in changed, and it has no new ones.
func lagging(old *rigid.Shape, pixels *sprite.Sprite, changed image.Rectangle) *rigid.Shape {
	shape := *old
	shape.Pixels, shape.Sole, shape.Basis, shape.Lag = pixels, pixels.Sole(), old.Fitted(), old.Lag.Union(changed)
	shape.Digest = mix.In(shape.Basis.Digest, pixels.Digest())
	return &shape
}

// catchUp gives the lagging bodies whose turn it is the outline and the mass of their pixels.
func (s *Space) catchUp() {
	r := s.reactor
	s.dropCaughtUp()
	slices.Sort(r.lagging.slots)
	work := 0
	for _, slot := range r.lagging.slots {
		work = min(work+1+SpriteOf(s.bodies.InSlot(slot)).Area()/pixelsPerRefit, refitsAStep*longestTurn)
	}
	period := uint64(1) << bits.Len(uint(max(work-1, 0)/refitsAStep))
	for _, slot := range r.lagging.slots {
		if (s.reacted.clock+uint64(slot))%period != 0 {
			continue
		}
		b := s.bodies.InSlot(slot)
		pixels, basis := SpriteOf(b), basisOf(b)
		var shape *rigid.Shape
		switch {
		case pixels.Area() == basis.Area() && !b.Shape.Smooth:
			shape = s.withFigure(pixels, false, b.Shape.Figure.About)
		case period > 1 && pixels.Area() < basis.Area() && pixels.CanSmooth():
			shape = lagging(s.smoothShape(pixels), pixels, pixels.Bounds())
		default:
			shape = s.refit(b.Shape, image.Rectangle{}, pixels)
		}
		s.reshape(b.ID, []*rigid.Shape{shape}, &s.report)
	}
}

func (s *Space) dropCaughtUp() {
	s.reactor.lagging.keep(func(slot int32) bool {
		b := s.bodies.InSlot(slot)
		return b != nil && b.Shape.Basis != nil
	})
}

// smoothShape is newShape with the pixels' notches filled.
func (s *Space) smoothShape(pixels *sprite.Sprite) *rigid.Shape {
	s.shapes.smoothed.Set(pixels)
	return s.withFigure(pixels, true, func(center collide.Vec) *contour.Figure { return s.shapes.fitter.NewFigure(&s.shapes.smoothed, center) })
}

func lags(shape *rigid.Shape) bool { return shape.Basis != nil }

func (s *Space) nothingLags() bool {
	return s.rules.Chemistry.table == nil || !slices.ContainsFunc(s.bodies.Shapes(), lags)
}

// codeBases writes or reads, for each shape of a save, its basis if it has one.
func (s *Space) codeBases(c *coder.Coder, f *file) {
	shapes, budget := f.shapes, f.maxPixels
	if !c.Reading() {
		shapes = s.bodies.Shapes()
	} else if s.rules.Chemistry.table == nil {
		c.Fail("bodies lag, and nothing reacts")
	}
	for i := 0; i < len(shapes) && c.Err == nil; i++ {
		lagged, smooth := lags(shapes[i]), shapes[i].Smooth
		switch c.Flag(&lagged); {
		case !lagged:
		case !c.Reading():
			c.Flag(&smooth)
			spriteOf(shapes[i].Basis).Write(c, false)
		default:
			c.Flag(&smooth)
			basis, pixels := sprite.Read(c, s.pixels.Rules, &budget), spriteOf(shapes[i])
			if basis == nil || !pixels.Bounds().In(basis.Bounds()) || smooth && !basis.CanSmooth() {
				c.Fail("a body does not suit its basis")
				return
			}
			fit := s.newShape
			if smooth {
				fit = s.smoothShape
			}
			shapes[i] = lagging(about(fit(basis), shapes[i].Figure.Center), pixels, basis.Bounds())
		}
	}
}
