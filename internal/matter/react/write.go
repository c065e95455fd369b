package react

import (
	"image"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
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
		e.moves = e.moves[:0]
		for i := range sheet.conversions {
			c := &sheet.conversions[i]
			pixels := grid.Count(c.pixels[:])
			if pixels == 0 {
				continue
			}
			count(c.from, c.into, pixels)
			e.flip(c.from, &c.pixels)
			e.flip(c.into, &c.pixels)
			if c.into != store.Air && s.Static.Sees(c.into) {
				s.Unpaint(place, 0, c.pixels[:])
			} else if c.from != store.Air && s.Static.Sees(c.from) {
				lost.Add(place, &c.pixels, s.Anchoring.Sees(c.from))
			}
		}
		for i := range e.moves {
			move := &e.moves[i]
			grid.Xor(move.Now[:], s.TileAt(place).MaterialRows(move.Material, 0, store.TileSize, &move.Now)[:], move.Flipped[:])
			move.Columns = grid.Xor(move.Flipped[:], move.Flipped[:], store.ClearPlane[:])
		}
		if len(e.moves) > 0 {
			s.Rearrange(place, store.TileSize, e.moves)
		}
	}
	if len(e.index) > 0 {
		s.Commit()
	}
}

// flip adds some pixels to those that a material enters or leaves.
func (e *Engine) flip(m store.Material, pixels *store.Plane) {
	if m == store.Air {
		return
	}
	for i := range e.moves {
		if move := &e.moves[i]; move.Material == m {
			grid.Or(move.Flipped[:], move.Flipped[:], pixels[:])
			return
		}
	}
	e.moves = slices.Grow(e.moves, 1)[:len(e.moves)+1]
	move := &e.moves[len(e.moves)-1]
	move.Material, move.Flipped = m, *pixels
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
			for x, y := range eachPixel(&c.pixels) {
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
