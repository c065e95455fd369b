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

// A Rope ties a ball or a walker to an anchor on the terrain or on a rigid body, as in Worms.
// It wraps round the corners of both and unwraps from them, and never passes through ground.
// A load with a Mass pulls on the bodies that the rope is tied to or bends round. The rope has no
// weight, is drawn straight even when slack, and passes through obstacles and falling grains.
//
// A Rope is a plain value: it can be copied, compared with ==, and encoded as JSON or
// gob. The zero value is not attached.
//
// It takes about 5 KB. With no space, call [Rope.StepBall] or [Rope.StepWalker] in place of the
// load's own Step.
//
// # When the world changes
//
// At the next step:
//
//   - If a wrapped corner has been removed, the rope straightens onto whatever is left. Its length
//     stays, so it goes slack.
//   - If the anchor's pixel has been split off, lifted from the map or settled into it, the anchor
//     stays with it.
//   - If ground has been put across the rope, it is released. In a space, it first tries to bend
//     round by up to 3 pixels.
//   - If powder has heaped up across it, or a body has been put there, it passes through that until
//     it is clear. So it does where a body pinches it against the ground or another body, and it
//     slips in.
//   - If you have moved the load or the anchor's body, the rope follows in a straight line, and is
//     released if that crosses ground.
//   - If something that moves pushes the load out of reach, the rope slips, and Length grows.
//
// # Method
//
// When the load moves, the last segment sweeps a triangle. The first pixel corner in that, by
// angle, becomes the new pivot. Points are kept in fixed point, at 1/4,096 of a pixel, so these
// tests are exact. The load first moves as if it were free, and is then hauled back to within the
// rope's length by a move that collides like any other. A body is wrapped by the same tests in its
// own frame, and feels the tension in its next step.
type Rope struct {
	// Length is how far, along the rope, its load can get from the anchor: from 0 to
	// 65,536 pixels. Lower it to reel in, and raise it to pay out. If the load cannot
	// come that near, a step raises it again.
	Length float64

	attached bool
	filter   terrain.Filter
	pixel    image.Point // that holds the anchor, in the map or in a body's piece

	seat    ropeSeat // zero for an anchor on the map
	tension ropeTension
	ropePath
}

// Attach casts a ray from where the load is, and anchors the rope where that first hits
// a pixel that f sees, with no slack. Those are also the pixels that it wraps round,
// unless a World passes through them or makes them one-way.
//
// It reports false, and leaves r as it was, if the ray misses, starts in the terrain or
// hits beyond 65,536 pixels.
//
// The ray passes through rigid bodies: see [Rope.Shoot]. For a walker, from is the centre of its Box.
func (r *Rope) Attach(m *terrain.Map, from, delta collide.Vec, f terrain.Filter) bool {
	return r.Shoot(&World{Map: m}, from, delta, f)
}

// Shoot is [Rope.Attach] for a world's Map and its Bodies, whichever the ray hits first.
// It passes through a body that it starts in, or that ignores layer 1.
func (r *Rope) Shoot(w *World, from, delta collide.Vec, f terrain.Filter) bool {
	if w.Map == nil {
		return false
	}
	hit, ok := w.bed().SweepCircle(w.Map, collide.Circle{Center: from}, delta, &f)
	if hit.StartedInside {
		return false
	}
	host, bodyHit := firstBodyOnRay(w, from, delta, f)
	onBody := host.ID != 0 && (!ok || bodyHit.Fraction < hit.Fraction)
	if onBody {
		hit.Point, hit.Pixel = host.ToWorld(bodyHit.Point), bodyHit.Pixel.Add(host.Corner)
	}
	back := from.Sub(hit.Point)
	if !ok && !onBody || back.Len() > maxRopeLength {
		return false
	}
	ground := staticLayer(w.Map, f)
	// Rounding can close the way to the hit, as where two pixels meet at a corner.
	for _, gap := range [...]float64{0, 1.0 / 64, 1.0 / 8, 0.5} {
		anchor, end := toRopePoint(hit.Point.Add(back.Unit().Scale(min(gap, back.Len())))), toRopePoint(from)
		local := toRopePoint(host.ToLocal(anchor.vec()))
		if !ground.sees(anchor, end) || onBody && (gap == 0 || !host.Map.LineOfSight(local.vec(), host.ToLocal(from), f)) {
			continue
		}
		*r = Rope{Length: from.Sub(anchor.vec()).Len(), attached: true, filter: f, pixel: hit.Pixel}
		r.nodes[0].at, r.nodes[1].at = anchor, end
		if onBody {
			r.nodes[0] = nodeOn(&host, local)
			r.nodes[0].at, r.seat = anchor, seatOn(&host, r.pixel, w.Map)
		}
		return true
	}
	return false
}

// Release lets go. The load keeps its velocity.
func (r *Rope) Release() { *r = Rope{} }

// Attached reports whether the rope holds. A step releases it if its anchor's pixel has gone, if
// ground has been put across it, or if the load or the anchor has been moved through ground.
func (r Rope) Attached() bool { return r.attached }

// AppendPoints appends the rope's path to dst: the anchor, each corner that it wraps,
// and the centre of the load after the latest step, to within 1/4,096 of a pixel. No static
// terrain lies between one point and the next. A rope that is not attached has none.
func (r Rope) AppendPoints(dst []collide.Vec) []collide.Vec {
	if !r.attached {
		return dst
	}
	for i := range r.count + 2 {
		dst = append(dst, r.point(i).vec())
	}
	return dst
}

// Body returns the ID of the rigid body that a point of [Rope.AppendPoints] lay on after the latest
// step. Point 0 is the anchor. It is 0 for the map, for the load, and for a point that there is not.
func (r Rope) Body(point int) collide.ID {
	if point < 0 || point > r.count {
		return 0
	}
	return r.nodes[point].body
}
