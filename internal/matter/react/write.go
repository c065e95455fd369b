package react

import (
	"image"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
)

// WriteMap makes a step's changes to the map, and commits them. It tells count of each, and
// notes in lost, and not with the store's own losses, the pixels that have ceased to be static.
func (e *Engine) WriteMap(count func(from, into store.Material, pixels int), lost *store.Losses) {
	s, row := e.store, 0
	for _, sheet := range e.sheets[:len(e.index)] {
		if sheet.owner != 0 {
			break
		}
		place := sheet.place.Place()
		if place.Y != row {
			s.EndArea()
			row = place.Y
		}
		for i := range sheet.conversions {
			c := &sheet.conversions[i]
			if c.pixels.Rows == 0 {
				continue
			}
			count(c.from, c.into, s.Convert(place, c.from, c.into, &c.pixels))
			switch {
			case c.into == store.Air || !s.Static.Sees(c.into):
				if c.from != store.Air && s.Static.Sees(c.from) {
					lost.Add(place, &c.pixels, s.Anchoring.Sees(c.from))
				}
			case s.PaintAt(place) != nil:
				s.Unpaint(place, 0, c.pixels.Plane()[:])
			}
		}
	}
	if len(e.index) > 0 {
		s.Commit()
	}
}

// A Change is what a step does to one pixel of a body.
type Change struct {
	At         image.Point
	From, Into store.Material
}

// EachChangedBody visits, in order of ID, the bodies that a step changes. The changes
// are in reading order, and last until the next visit.
func (e *Engine) EachChangedBody(visit func(collide.ID, []Change)) {
	sheets := e.sheets[:len(e.index)]
	for i, sheet := range sheets {
		if sheet.owner == 0 {
			continue
		}
		corner := store.Corner(sheet.place.Place())
		for k := range sheet.conversions {
			c := &sheet.conversions[k]
			for x, y := range c.pixels.Pixels() {
				e.pixels = append(e.pixels, Change{corner.Add(image.Pt(x, y)), c.from, c.into})
			}
		}
		if len(e.pixels) > 0 && (i+1 == len(sheets) || sheets[i+1].owner != sheet.owner) {
			slices.SortFunc(e.pixels, func(a, b Change) int { return store.CompareReading(a.At, b.At) })
			visit(sheet.owner, e.pixels)
			e.pixels = e.pixels[:0]
		}
	}
}
