package react

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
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
	var around Set
	around.Add(store.Air)
	for place := range store.TilesOver(geom.Grow(b.Box, Reach).Rect().Intersect(e.store.Bounds())) {
		for m := range e.store.TileAt(place).Materials() {
			around.Add(m)
		}
	}
	for i := range others {
		around.addAll(&others[i].Materials)
	}
	for place := range store.TilesOver(b.Bounds) {
		if e.materials = b.Pixels.AppendMaterials(e.materials[:0], place); !e.anyLive(e.materials) {
			continue
		}
		e.look(b, place)
		active = e.rollTile() || active
		for _, m := range e.view.materials {
			if likely := e.table.likeliest(m, &around); likely > 0 && e.view.findBareSides(m) {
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

func (e *Engine) anyLive(materials []store.Material) bool {
	for _, m := range materials {
		if e.live.Has(m) {
			return true
		}
	}
	return false
}

// findBareSides is findPartners for the sides of a body's material that no other of its pixels shares.
func (v *view) findBareSides(m store.Material) bool {
	own, beside := v.own, v.beside
	v.own.Add(store.Air)
	for i := range v.beside {
		v.beside[i].Add(store.Air)
	}
	found := v.findPartners(v.rows(m), store.Air)
	v.own, v.beside = own, beside
	return found
}

// rollContacts makes the rolls at the sides in v.partners. It returns whether the body has had any to
// make. Once that is known, it need not look beyond a side whose roll is too high for every rule.
func (e *Engine) rollContacts(m store.Material, likely chance, others []Body, active bool) bool {
	v := &e.view
	b, corner := v.body, store.Corner(v.place)
	for i, side := range sides {
		d, normal := v.dice.fork(forContacts+uint64(i)), b.Frame.Rotate(collide.VecFromPoint(side))
		for x, y := range eachPixel(&v.partners[i]) {
			roll := chance(d.single(x, y))
			if active && roll >= likely {
				continue
			}
			at := corner.Add(image.Pt(x, y))
			c, ok := Beyond(b.Frame.Apply(geom.Middle(at.Add(side))), normal, &e.store.State, others)
			g := e.table.pair(m, c.Material)
			// Two bodies each find the other, and only one of them may roll.
			if !ok || g == nil || c.Body != nil && (g.of != m || g.beside == m && c.Body.ID < b.ID) {
				continue
			}
			if active = true; roll >= g.chance[0] {
				continue
			}
			o := g.outcomeOf(roll)
			into, besideInto := o.into, o.besideInto
			if g.of != m {
				into, besideInto = besideInto, into
			}
			if c.Body == nil {
				c.Body = &e.level
			}
			e.claimPair(store.Scramble(uint64(roll)), e.siteOf(b, at, m, into), e.siteOf(c.Body, c.At, c.Material, besideInto))
		}
	}
	return active
}
