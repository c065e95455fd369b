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

// settled returns the middle of the nearest pixel that the ground has gained, if there is one.
func (s ropeSeat) settled(ground *layer) (nearest collide.Vec, ok bool) {
	least := math.Inf(1)
	for i := range seatSide * seatSide {
		p := s.pixel(i)
		if distance := geom.DistanceSquared(geom.Middle(p), s.middle.vec()); s.ground>>i&1 == 0 && ground.has(p.X, p.Y) && distance < least {
			nearest, least, ok = geom.Middle(p), distance, true
		}
	}
	return nearest, ok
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
		if away[i] = n.at.sub(t.seat.middle).vec().Unit(); i > 0 {
			away[i] = n.at.sub(t.point(i - 1)).vec().Unit().Add(n.at.sub(t.point(i + 1)).vec().Unit()).Unit()
		}
	}
	const stride = 0.5
	for backed := 0.0; !t.clear(); backed += stride {
		if backed >= maxLag {
			return false
		}
		for i := range t.count + 1 {
			t.nodes[i].at = t.point(i).add(toRopePoint(away[i].Scale(stride)))
		}
	}
	return t.nodes[0].body != 0 || t.seat == ropeSeat{} || t.anchorOnSettled()
}

// anchorOnSettled moves the anchor to the ground that its body has become, if it has.
func (t *tether) anchorOnSettled() bool {
	middle, settled := t.seat.settled(&t.ground)
	from := t.point(0).vec()
	hit, ok := t.ground.raycast(from, middle.Sub(from))
	if !settled || !ok {
		return false
	}
	t.pixel, t.seat = hit.Pixel, ropeSeat{}
	_, ok = t.dragTowards(0, hit.Point)
	return ok
}
