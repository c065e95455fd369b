package move

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

const (
	maxRopeLength  = 1 << 16 // in pixels
	maxRopeCorners = 128
)

// A Rope ties a ball or a walker to an anchor on the terrain, as in Worms. It wraps
// round the terrain's corners and unwraps from them, and never passes through ground.
// It has no weight and no stretch, is drawn straight even when slack, and meets
// neither obstacles nor bodies.
//
// A Rope is a plain value: it can be copied, compared with ==, and encoded as JSON or
// gob. The zero value is not attached.
type Rope struct {
	// Length is how far, along the rope, its load can get from the anchor: from 0 to
	// 65,536 pixels. Lower it to reel in, and raise it to pay out. If the load cannot
	// come that near, a step raises it again.
	Length float64

	attached bool
	filter   terrain.Filter
	pixel    image.Point // that holds the anchor

	// The rope runs from the anchor round the corners to the end. Unused corners are zero.
	anchor, end ropePoint
	corners     [maxRopeCorners]ropeCorner
	count       int
}

// Attach casts a ray from where the load is, and anchors the rope where that first hits
// a pixel that f sees, with no slack. Those are also the pixels that it wraps round,
// unless a World passes through them or makes them one-way.
//
// It reports false, and leaves r as it was, if the ray misses, starts in the terrain or
// hits beyond 65,536 pixels.
//
// The ray passes through obstacles and rigid bodies. For a walker, from is the centre
// of its Box.
func (r *Rope) Attach(m *terrain.Map, from, delta collide.Vec, f terrain.Filter) bool {
	if m == nil {
		return false
	}
	hit, ok := m.Raycast(from, delta, f)
	back := from.Sub(hit.Point)
	if !ok || hit.StartedInside || back.Len() > maxRopeLength {
		return false
	}
	// Rounding can close the way to the hit, as where two pixels meet at a corner.
	for _, gap := range [...]float64{0, 1.0 / 64, 1.0 / 8, 0.5} {
		anchor, end := toRopePoint(hit.Point.Add(back.Unit().Scale(min(gap, back.Len())))), toRopePoint(from)
		if m.LineOfSight(anchor.vec(), end.vec(), f) {
			*r = Rope{Length: from.Sub(anchor.vec()).Len(), attached: true, filter: f, pixel: hit.Pixel, anchor: anchor, end: end}
			return true
		}
	}
	return false
}

// Release lets go. The load keeps its velocity.
func (r *Rope) Release() { *r = Rope{} }

// Attached reports whether the rope holds. A step releases it if its anchor's pixel has
// gone, if ground has been put across it, or if the load has been moved through ground.
func (r Rope) Attached() bool { return r.attached }

// AppendPoints appends the rope's path to dst: the anchor, each corner that it wraps,
// and the centre of the load after the latest step, to within 1/4,096 of a pixel. Each
// point has a line of sight to the next. A rope that is not attached has none.
func (r Rope) AppendPoints(dst []collide.Vec) []collide.Vec {
	if !r.attached {
		return dst
	}
	for i := range r.count + 2 {
		dst = append(dst, r.point(i).vec())
	}
	return dst
}

// point numbers the path from the anchor, which is 0, to the end, which is count + 1.
func (r *Rope) point(i int) ropePoint {
	switch {
	case i == 0:
		return r.anchor
	case i > r.count:
		return r.end
	}
	return r.corners[i-1].point()
}

// pivot returns the point that the load swings about.
func (r *Rope) pivot() ropePoint { return r.point(r.count) }

// span returns how much rope it takes to reach a load at a position.
func (r *Rope) span(position collide.Vec) float64 {
	length := position.Sub(r.pivot().vec()).Len()
	for i := range r.count {
		length += r.point(i + 1).sub(r.point(i)).vec().Len()
	}
	return length
}
