package move

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/solids"
	"github.com/crater2d/crater/terrain"
)

// Nothing tells a plain value that a pixel has changed hands, so a rope looks. A part that is
// split from a body or lifted from the map keeps its coordinates. A body that settles leaves
// new pixels in the map.

// A ropeSeat is what lay round the pixel of an anchor on a body, at the latest step.
type ropeSeat struct {
	middle ropePoint // of the pixel, in the world
	ground uint32    // which of the map's pixels round that were solid, row by row
}

const seatSide = 5

func seatOn(body *solids.Solid, pixel image.Point, m *terrain.Map) ropeSeat {
	seat := ropeSeat{middle: toRopePoint(body.ToWorld(geom.Middle(pixel.Sub(body.Corner))))}
	if ground := staticLayer(m, terrain.Filter{}); ground.hasAny(image.Rectangle{seat.pixel(0), seat.pixel(seatSide * seatSide).Add(image.Pt(seatSide, 0))}) {
		for i := range seatSide * seatSide {
			if p := seat.pixel(i); ground.has(p.X, p.Y) {
				seat.ground |= 1 << i
			}
		}
	}
	return seat
}

func (s ropeSeat) pixel(i int) image.Point {
	return s.middle.vec().Pixel().Add(image.Pt(i%seatSide-seatSide/2, i/seatSide-seatSide/2))
}

// settled returns the middle of the nearest pixel that the ground has gained, if there is one, and the way out of them all.
func (s ropeSeat) settled(ground *layer) (nearest, out collide.Vec, ok bool) {
	least, middle := math.Inf(1), s.middle.vec()
	for i := range seatSide * seatSide {
		if p := s.pixel(i); ground.has(p.X, p.Y) {
			out = out.Add(collide.VecFromPoint(middle.Pixel().Sub(p)))
			if distance := geom.DistanceSquared(geom.Middle(p), middle); s.ground>>i&1 == 0 && distance < least {
				nearest, least, ok = geom.Middle(p), distance, true
			}
		}
	}
	return nearest, out.Unit(), ok
}

// findHosts gives each node to whatever now has its pixel, and reports whether the anchor's is left.
func (t *tether) findHosts() bool {
	orphans := false
	for i := range t.count + 1 {
		n := &t.nodes[i]
		if i > 0 && n.body == 0 && !t.hasBodies {
			continue
		}
		own := n.local
		if n.body == 0 {
			own = n.at
		}
		pixels, filter := geom.PixelRect(t.pixel), t.filter
		if i > 0 {
			corner := own.vec().Pixel()
			pixels = image.Rectangle{corner.Sub(image.Pt(1, 1)), corner.Add(image.Pt(1, 1))}
		}
		body, exists := t.host(n)
		switch {
		case n.body == 0 && t.world.Map.OverlapsBox(collide.BoxFromRect(pixels), filter):
		case exists && body.Map.OverlapsBox(collide.BoxFromRect(pixels.Sub(body.Corner)), filter):
		case t.inherit(n, own, pixels):
		case n.body != 0 && !exists:
			orphans = true
		case i == 0:
			return false
		}
	}
	return !orphans || t.settle()
}

// inherit gives a node to the body that has one of some pixels, where the node's own point would put them.
func (t *tether) inherit(n *ropeNode, own ropePoint, pixels image.Rectangle) bool {
	at := n.at.vec()
	for body := range t.bodies().Near(geom.Grow(collide.Box{Min: at, Max: at}, maxLag)) {
		heir := ropeNode{n.at, body.ID, own}
		// A part that was made after the bodies' step is a step ahead of the rope.
		reach := maxLag + body.VelocityAt(at.Sub(body.Position)).Len()
		if body.At(0).ToWorld(heir.place(&body).vec()).Sub(at).Len() <= reach && body.Map.OverlapsBox(collide.BoxFromRect(pixels.Sub(body.Corner)), t.filter) {
			*n = heir
			return true
		}
	}
	return false
}

// settle frees the nodes whose bodies have gone. If those have become ground, rounding may have put
// it across the rope, so the nodes back away until they are clear. The corners then slip onto it.
func (t *tether) settle() bool {
	var away [maxRopeCorners + 1]collide.Vec
	for i := range t.count + 1 {
		n := &t.nodes[i]
		if _, exists := t.host(n); exists || n.body == 0 {
			continue
		}
		*n = ropeNode{at: n.at}
		if i == 0 {
			_, away[i], _ = t.seat.settled(&t.ground)
		} else {
			away[i] = n.at.sub(t.point(i - 1)).vec().Unit().Add(n.at.sub(t.point(i + 1)).vec().Unit()).Unit()
		}
	}
	const stride = 0.5
	start := t.ropePath
	for backed := 0.0; ; backed += stride {
		t.set(&start)
		for i := range t.count + 1 {
			t.nodes[i].at = t.point(i).add(toRopePoint(away[i].Scale(backed)))
		}
		if t.clear() || t.dodge() {
			break
		}
		if backed >= maxLag {
			return false
		}
	}
	return t.nodes[0].body != 0 || t.seat == ropeSeat{} || t.anchorOnSettled()
}

// anchorOnSettled moves the anchor to the ground that its body has become, if it has.
func (t *tether) anchorOnSettled() bool {
	middle, _, settled := t.seat.settled(&t.ground)
	from := t.point(0).vec()
	hit, ok := t.ground.raycast(from, middle.Sub(from))
	if !settled || !ok {
		return false
	}
	t.pixel, t.seat = hit.Pixel, ropeSeat{}
	_, ok = t.dragTowards(0, hit.Point)
	return ok
}

// dodge leads the rope round ground that only grazes it, as a body's may when it settles beside
// the rope. It reports whether the whole rope is then clear. The new corners slip onto the ground.
func (t *tether) dodge() bool {
	for i := t.count; i >= 0 && t.hasBodies; i-- {
		if !t.ground.sees(t.point(i), t.point(i+1)) && !t.dodgeSegment(i) {
			return false
		}
	}
	return t.hasBodies
}

func (t *tether) dodgeSegment(i int) bool {
	from, to := t.point(i), t.point(i+1)
	way := to.sub(from).vec()
	enters, _ := t.ground.raycast(from.vec(), way)
	leaves, _ := t.ground.raycast(to.vec(), way.Neg())
	for _, aside := range [...]float64{1, -1, 2, -2, maxLag, -maxLag} {
		offset := perpendicular(way.Unit()).Scale(aside)
		a, b := toRopePoint(enters.Point.Add(offset)), toRopePoint(leaves.Point.Add(offset))
		if t.ground.sees(from, a) && t.ground.sees(a, b) && t.ground.sees(b, to) {
			return t.insert(i+1, ropeNode{at: b}) && t.insert(i+1, ropeNode{at: a})
		}
	}
	return false
}
