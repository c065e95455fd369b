package move

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/solids"
	"github.com/crater2d/crater/terrain"
)

// In its own frame a body is a map at rest, so it is wrapped by the same exact tests as the
// terrain. Only the change of frame rounds, which clearOf makes up for.
//
// A step first takes the rope through the move that the bodies have made: it finds those that
// have run into it, and drags each node after its body. Then the load moves, among still bodies.

// maxLag is how far, in pixels, the ground may hold a node back from its place on a body,
// which can be pressed a little into the ground.
const maxLag = 3

// nodeOn returns the node at a point of a body's frame.
func nodeOn(body *solids.Solid, p ropePoint) ropeNode {
	return ropeNode{toRopePoint(body.ToWorld(p.vec())), body.ID, p.add(cornerOf(body.Corner.X, body.Corner.Y))}
}

// place returns the node's place in the frame of the body that it is on.
func (n *ropeNode) place(body *solids.Solid) ropePoint {
	return n.local.sub(cornerOf(body.Corner.X, body.Corner.Y))
}

// bodies returns those that the rope meets.
func (t *tether) bodies() solids.Set { return t.world.Bodies.meeting(t.layers.In, t.layers.Ignore) }

// host returns the body that a node is on, if there is one.
func (t *tether) host(n *ropeNode) (solids.Solid, bool) {
	if n.body == 0 || !t.hasBodies {
		return solids.Solid{}, false
	}
	return t.world.Bodies.set().Source().Body(n.body)
}

// goal returns where a node will be once it has followed its body.
func (t *tether) goal(n *ropeNode) collide.Vec {
	if body, ok := t.host(n); ok {
		return body.ToWorld(n.place(&body).vec())
	}
	return n.at.vec()
}

func (t *tether) layerOf(body *solids.Solid) layer {
	return staticLayer(body.Map, t.filter.And(t.world.Filter))
}

// firstBodyOnRay returns the first body that a ray enters, or none, and the hit in its frame.
func firstBodyOnRay(w *World, from, delta collide.Vec, f terrain.Filter) (first solids.Solid, hit terrain.Hit) {
	for body := range w.Bodies.meeting(0, 0).Near(collide.BoxFromCorners(from, from.Add(delta))) {
		h, ok := body.Map.Raycast(body.ToLocal(from), body.Rotation.Inverse().Apply(delta), f)
		if ok && !h.StartedInside && (first.ID == 0 || h.Fraction < hit.Fraction) {
			first, hit = body, h
		}
	}
	return first, hit
}

// bodyHolds reports whether a node's body has a pixel on the inside of its bend.
func (t *tether) bodyHolds(n *ropeNode, inwards collide.Vec) bool {
	body, ok := t.host(n)
	if !ok {
		return false
	}
	pixel, pixels := n.place(&body).vec().Add(body.Rotation.Inverse().Apply(inwards.Unit()).Scale(0.5)).Pixel(), t.layerOf(&body)
	return pixels.has(pixel.X, pixel.Y)
}

// A segment is part of the rope in a body's frame. An end that is pinned is on that body.
type segment struct {
	ends   [2]collide.Vec
	pinned [2]bool
}

func (g *segment) setEnd(i int, n *ropeNode, at collide.Vec, body *solids.Solid, pose *solids.Pose) {
	if g.ends[i], g.pinned[i] = pose.ToLocal(at), n.body == body.ID; g.pinned[i] {
		g.ends[i] = n.place(body).vec()
	}
}

// trimmed moves the ends that are not pinned: towards each other, and to one side.
func (g segment) trimmed(inwards, aside float64) [2]ropePoint {
	way := g.ends[1].Sub(g.ends[0])
	along, inwards := way.Unit(), min(inwards, way.Len()/4)
	for i, sign := range [...]float64{1, -1} {
		if !g.pinned[i] {
			g.ends[i] = g.ends[i].Add(along.Scale(float64(sign * inwards))).Add(perpendicular(along).Scale(aside))
		}
	}
	return [2]ropePoint{toRopePoint(g.ends[0]), toRopePoint(g.ends[1])}
}

// clearOf returns the segment moved just clear of a body's pixels, if it only grazes them or ends in their skin.
func (g segment) clearOf(pixels *layer, inwards float64) (ends [2]ropePoint, ok bool) {
	for _, aside := range [...]float64{0, 1.0 / 256, -1.0 / 256, 1.0 / 16, -1.0 / 16, 0.5, -0.5, 1.5, -1.5} {
		if ends = g.trimmed(max(inwards, min(float64(4*math.Abs(aside)), 2)), aside); pixels.sees(ends[0], ends[1]) {
			return ends, true
		}
	}
	return ends, false
}

// firstBodyBend returns the first corner of a body in a wedge.
func (t *tether) firstBodyBend(s *wedge, pivot *ropeNode) (bend ropeNode, found bool) {
	center, from, to := s.pivot.vec(), s.reach(s.from), s.reach(s.to)
	for body := range t.bodies().Near(collide.BoxFromCorners(from, to).Union(collide.Box{Min: center, Max: center})) {
		g, pixels := segment{ends: [2]collide.Vec{1: body.ToLocal(from)}}, t.layerOf(&body)
		g.setEnd(0, pivot, center, &body, &body.Pose)
		ends, ok := g.clearOf(&pixels, 0)
		local := newWedge(ends[0], ends[1].sub(ends[0]), ends[1], toRopePoint(body.ToLocal(to)))
		if !ok || local.turn != s.turn {
			continue
		}
		if local.search(&pixels); !local.found {
			continue
		}
		if n := nodeOn(&body, local.pivot.add(local.to)); n.at != s.pivot && t.ground.sees(s.pivot, n.at) && t.ground.sees(n.at, toRopePoint(from)) {
			bend, found, to = n, true, s.reach(n.at.sub(s.pivot))
		}
	}
	return bend, found
}

// rideBodies takes the rope through the bodies' latest move, and reports whether it still holds.
func (t *tether) rideBodies() bool {
	if !t.hasBodies {
		return true
	}
	area := collide.BoxFromCorners(t.end().vec(), t.end().vec())
	for i := range t.count + 1 {
		goal := t.goal(&t.nodes[i])
		if !(goal.Sub(t.end().vec()).Len() <= 2*maxRopeLength) {
			return false
		}
		area = area.Union(collide.BoxFromCorners(t.point(i).vec(), goal))
	}
	for body := range t.bodies().Near(area) {
		// A load that cannot push back would be dragged down by every chip.
		if t.mass == 0 && body.InvMass*t.area > 1 {
			continue
		}
		for i := t.count; i >= 0; i-- {
			t.catch(i, &body)
		}
	}
	for i := 0; i <= t.count; i++ {
		if t.nodes[i].body == 0 {
			continue
		}
		goal := t.goal(&t.nodes[i])
		var ok bool
		if i, ok = t.dragTowards(i, goal); !ok {
			return false
		}
		if t.point(i).vec().Sub(goal).Len() > maxLag {
			if i == 0 {
				return false
			}
			t.nodes[i] = ropeNode{at: t.point(i)} // so it slips
		}
	}
	if body, ok := t.host(&t.nodes[0]); ok {
		t.seat = seatOn(&body, t.pixel, t.world.Map)
	}
	return true
}

// dragTowards is drag as far as the ground allows, sliding along it.
func (t *tether) dragTowards(i int, goal collide.Vec) (index int, ok bool) {
	const gap, tries = 1.0 / 64, 3
	for range tries {
		from, to := t.point(i), toRopePoint(goal)
		if from == to || t.ground.sees(from, to) {
			return t.drag(i, to)
		}
		hit, _ := t.ground.raycast(from.vec(), goal.Sub(from.vec()))
		if to = toRopePoint(hit.Point.Add(hit.Normal.Scale(gap))); t.ground.sees(from, to) {
			if i, ok = t.drag(i, to); !ok {
				return i, false
			}
		}
		goal = t.point(i).vec().Add(goal.Sub(t.point(i).vec()).Slide(hit.Normal))
	}
	return i, true
}

// catch adds a node for each corner of a body that has met segment i in the latest step. The nodes
// start on the segment, and have yet to be dragged.
func (t *tether) catch(i int, body *solids.Solid) {
	a, b := &t.nodes[i], &t.nodes[i+1]
	if a.body == body.ID && b.body == body.ID || body.Delta == (collide.Vec{}) && body.Turn == 0 && a.body == 0 && b.body == 0 {
		return
	}
	var before, after segment
	start, pixels := body.At(0), t.layerOf(body)
	for k, n := range [...]*ropeNode{a, b} {
		before.setEnd(k, n, n.at.vec(), body, &start)
		after.setEnd(k, n, t.goal(n), body, &body.Pose)
	}
	swept := collide.BoxFromCorners(before.ends[0], before.ends[1]).Union(collide.BoxFromCorners(after.ends[0], after.ends[1]))
	if before == after || !pixels.probe().OverlapsBox(geom.Grow(swept, 1)) {
		return
	}
	// An end that the body runs over is left out.
	for _, inwards := range [...]float64{0, 2} {
		from, ok := before.clearOf(&pixels, inwards)
		to := after.trimmed(inwards, 0)
		if ok && pixels.sees(from[0], to[0]) && pixels.sees(from[1], to[1]) {
			t.wrapBody(i, body, from, to)
			return
		}
	}
}

// wrapBody moves a copy of segment i among a body's pixels, and gives the rope the corners that it wraps.
func (t *tether) wrapBody(i int, body *solids.Solid, from, to [2]ropePoint) {
	var rope Rope
	rope.nodes[0].at, rope.nodes[1].at = from[0], from[1]
	local := tether{Rope: &rope, ground: t.layerOf(body)}
	if _, ok := local.drag(0, to[0]); !ok || !local.tighten() || !local.sweep(to[1]) {
		return
	}
	const spare = 8 // corners, for dragging
	last, way := t.point(i+1), to[1].sub(to[0]).vec()
	first, span := t.point(i).vec(), last.sub(t.point(i)).vec()
	for k := 1; k <= rope.count && t.count < maxRopeCorners-spare; k++ {
		n, share := nodeOn(body, rope.point(k)), rope.point(k).sub(to[0]).vec().Dot(way)/max(way.Dot(way), stillness)
		if n.at = toRopePoint(first.Add(span.Scale(min(max(share, 0), 1)))); t.ground.sees(t.point(i), n.at) && t.ground.sees(n.at, last) {
			i++
			t.insert(i, n)
		}
	}
}
