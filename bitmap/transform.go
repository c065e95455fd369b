package bitmap

import (
	"fmt"
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/pixel/transform"
)

// FlipX returns a new mask, with m's bounds, of m mirrored left to right.
func (m *Mask) FlipX() *Mask { return maskOf(transform.FlipX(m.grid()).Mask) }

// FlipY returns a new mask, with m's bounds, of m mirrored top to bottom.
func (m *Mask) FlipY() *Mask { return maskOf(transform.FlipY(m.grid()).Mask) }

// Scale returns a new mask of m stretched to fill the given bounds, by
// nearest-neighbour sampling: each new pixel copies the one under its centre, or
// on a tie the one to the right or below. Shrinking skips rows and columns, and so
// may lose thin lines. It panics where [New] does.
func (m *Mask) Scale(bounds image.Rectangle) *Mask {
	if err := checkBounds(bounds); err != nil {
		panic(err)
	}
	return maskOf(transform.Scale(m.grid(), bounds).Mask)
}

// Rotate returns a new mask of m rotated about pivot, and moved so that pivot
// lands on the point to. Both are in pixels, and the pixel (0, 0) has its centre at
// (0.5, 0.5). The new mask's bounds are the smallest that hold its pixels.
//
// Each pixel moves to a place of its own, under 1.12 pixels from its exact one, so
// the count stays the same and no hole opens in a solid area. Parts at least 2
// pixels thick stay joined by [Eight], and at least 3 by [Four]. A thinner line may
// break into dashes, and a crack under 3 pixels wide may close in places.
//
// It is an error if the angle is not finite, if pivot, to or a set pixel is not
// within ±2^24, or if m's extent, once rotated, spans over 2^28 pixels.
//
// Quarter turns are exact, and within 0.01 radians of one each pixel goes to its nearest place,
// give or take 0.03 pixels. Otherwise a pixel is 0.45 pixels from its exact place on average, and a
// convex shape gets no holes at its edges. Masks that are rotated with the same arguments stay
// aligned, pixel for pixel. The gaps in a line 1 pixel thick are of up to 2 pixels. No rotation
// that keeps the count can avoid them: a diagonal of 100 pixels is 141 long.
//
// For a hit test of many sprites, test their bounding boxes first, or rotate once for each angle at
// load time and pass the position as the offset of [Mask.Overlaps].
func (m *Mask) Rotate(r collide.Rotation, pivot, to collide.Vec) (*Mask, error) {
	rotated, err := transform.Rotate(m.grid(), r, pivot, to)
	if err != nil {
		return nil, fmt.Errorf("bitmap: cannot rotate the mask: %w", err)
	}
	return maskOf(rotated.Mask), nil
}
