package react

import (
	"image"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
)

// WriteMap makes a step's changes to the map, commits them, and tells of each. The store does not track their losses.
func (e *Engine) WriteMap(done func(place image.Point, from, into store.Material, pixels *store.Sparse, count int)) {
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
			done(place, c.from, c.into, &c.pixels, s.Convert(place, c.from, c.into, &c.pixels))
			if c.into != store.Air && s.Static.Sees(c.into) && s.PaintAt(place) != nil {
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
