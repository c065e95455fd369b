package react

import (
	"cmp"
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// Reach is how far from a body a pixel may be that it touches.
const Reach = 0.5 + gap

// gap is how far beyond the middle of the next pixel something solid still touches a side. Fitted
// outlines keep resting bodies up to about half a pixel apart, and a whole pixel of air must part them.
const gap = 0.4

// A Body is a rigid body, or with an ID of 0 the map.
type Body struct {
	ID        collide.ID
	Pixels    Pixels
	Bounds    image.Rectangle // of the pixels
	Materials Set
	Frame     geom.Pose   // places the pixels in the map
	Box       collide.Box // round them, in the map
}

func (b *Body) isMap() bool { return b.ID == 0 }

// mayCover is false if a point of the map is over gap from the body.
func (b *Body) mayCover(p collide.Vec) bool {
	return p.X >= b.Box.Min.X-gap && p.X <= b.Box.Max.X+gap && p.Y >= b.Box.Min.Y-gap && p.Y <= b.Box.Max.Y+gap
}

// pixelOf is Vec.Pixel for a point that is known to be in range.
func pixelOf(p collide.Vec) image.Point { return image.Pt(int(math.Floor(p.X)), int(math.Floor(p.Y))) }

// A Contact is the pixel beyond one side of another.
type Contact struct {
	Body     *Body // nil for the map
	At       image.Point
	Material store.Material
}

// Beyond returns what touches a side, given the middle of the place beyond it and its outward
// normal. Bodies come before the map, and the first of them before the rest. Outside the map
// there is nothing but bodies.
func Beyond(middle, normal collide.Vec, level *store.State, bodies []Body) (Contact, bool) {
	further := middle.Add(normal.Scale(gap))
	for i := range bodies {
		b := &bodies[i]
		if !b.mayCover(middle) {
			continue
		}
		near, far := pixelOf(b.Frame.ToLocal(middle)), pixelOf(b.Frame.ToLocal(further))
		m := b.Pixels.At(near.X, near.Y)
		if m == store.Air && far != near {
			near, m = far, b.Pixels.At(far.X, far.Y)
		}
		if m != store.Air {
			return Contact{b, near, m}, true
		}
	}
	near, far := pixelOf(middle), pixelOf(further)
	m := level.At(near.X, near.Y)
	if far != near && (m == store.Air || !level.Solid.Sees(m)) {
		if behind := level.At(far.X, far.Y); behind != store.Air && level.Solid.Sees(behind) {
			near, m = far, behind
		}
	}
	return Contact{nil, near, m}, uint(near.X) < uint(level.Width) && uint(near.Y) < uint(level.Height)
}

// An Outlook says when a body must next be rolled.
type Outlook uint8

// The outlooks. Only an active body has had a roll to make.
const (
	Inert    Outlook = iota // when something that can react changes near it
	Shielded                // or when any body moves, as one may lie between it and a partner
	Restless                // at the next step, as air comes and goes unnoticed
	Active                  // at the next step
)

// RollBody makes the rolls within a body, and between it and the map. Of those between it
// and the others, which are near it and in order of ID, it makes the ones that are its to make.
func (e *Engine) RollBody(b *Body, others []Body) Outlook {
	active, partnerNear := false, false
	around := e.partnersNear(b)
	for i := range others {
		around.addAll(&others[i].Materials)
	}
	for place := range store.TilesOver(b.Bounds) {
		if !e.look(b, place) {
			continue
		}
		active = e.rollTile() || active
		for _, m := range e.view.materials {
			if likely := e.table.likeliest(m, &around); likely > 0 {
				active, partnerNear = e.rollContacts(m, likely, others, active), true
			}
		}
	}
	switch {
	case active:
		return Active
	case b.Materials.meets(&e.table.restless):
		return Restless
	case partnerNear && len(others) > 0:
		return Shielded
	}
	return Inert
}

// partnersNear returns air, and the materials of the map within reach of a body's box that could react with one of its own.
func (e *Engine) partnersNear(b *Body) (near Set) {
	near.Add(store.Air)
	for place, part := range store.TilesOver(geom.Grow(b.Box, Reach).Rect().Intersect(e.store.Bounds())) {
		t, left := e.store.TileAt(place), place.X<<store.TileShift
		top, bottom := store.RowsOf(part)
		for m := range t.Materials() {
			if near.Has(m) || !e.table.partners[m].meets(&b.Materials) {
				continue
			}
			var columns uint64
			for _, row := range t.MaterialRows(m, top, bottom, &e.view.buffer)[top:bottom] {
				columns |= row
			}
			if columns&grid.Span(part.Min.X-left, part.Max.X-left) != 0 {
				near.Add(m)
			}
		}
	}
	return near
}

// rollContacts makes the rolls at the bare sides of a material in the tile in view. It returns whether the body
// has had any to make. Once that is known, it need not look beyond a side whose roll is not even likely.
func (e *Engine) rollContacts(m store.Material, likely chance, others []Body, active bool) bool {
	v := &e.view
	own, bare, corner := v.layer(m), v.bordered(store.Air), store.Corner(v.place)
	var dice [4]dice
	for side := range dice {
		dice[side] = v.dice.fork(forContacts + uint64(side))
	}
	for y := range grid.Bits(own.rows) {
		right, down, left, up := bare.around(y)
		for side, pixels := range [...]uint64{toRight: right, downwards: down, toLeft: left, upwards: up} {
			for x := range grid.Bits(pixels & own.pixels[y]) {
				if roll := chance(dice[side].single(x, y)); roll < likely || !active {
					active = e.rollContact(corner.Add(image.Pt(x, y)), sides[side], m, roll, others) || active
				}
			}
		}
	}
	return active
}

// rollContact claims what a roll comes up with at one side of a pixel, and reports whether it could have come up.
func (e *Engine) rollContact(at, side image.Point, m store.Material, roll chance, others []Body) bool {
	b := e.view.body
	c, ok := Beyond(b.Frame.Apply(geom.Middle(at.Add(side))), b.Frame.Rotate(collide.VecFromPoint(side)), &e.store.State, others)
	g := e.table.pair(m, c.Material)
	// Two bodies each find the other, and only one of them may roll.
	if !ok || g == nil || c.Body != nil && (g.of != m || g.beside == m && c.Body.ID < b.ID) {
		return false
	}
	if c.Body == nil && isWalledOff(pixelOf(b.Frame.Apply(geom.Middle(at))), c.At, e.store) {
		return false
	}
	if roll < g.chance[0] {
		o := g.outcomeOf(roll)
		into, besideInto := o.into, o.besideInto
		if g.of != m {
			into, besideInto = besideInto, into
		}
		e.claimPair(store.Scramble(uint64(roll)), e.siteOf(b, at, m, into), e.siteOf(cmp.Or(c.Body, &e.level), c.At, c.Material, besideInto))
	}
	return true
}

// isWalledOff reports whether a thin wall may lie between a body's pixel, which is at a place
// in the map, and an open pixel next to it. The body may lie just in the wall, or reach across a corner.
func isWalledOff(own, next image.Point, s *store.Store) bool {
	wall := func(x, y int) bool { return s.HasAt(image.Pt(x, y), &s.Static) }
	return !wall(next.X, next.Y) && (wall(own.X, own.Y) || wall(own.X, next.Y) && wall(next.X, own.Y))
}
