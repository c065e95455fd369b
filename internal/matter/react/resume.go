package react

import (
	"image"

	"github.com/crater2d/crater/internal/ground/store"
)

// Seen returns the materials that there have been.
func (e *Engine) Seen() Set { return e.seen }

// AppendAwake appends areas outside which the map has no rolls to make, unless it or the obstacles change first.
func (e *Engine) AppendAwake(dst []image.Rectangle) []image.Rectangle {
	for _, set := range [...]*store.TileSet{&e.awake, &e.touched} {
		e.keys = set.Drain(e.keys[:0])
		for _, key := range e.keys {
			set.Add(key.Place())
			dst = append(dst, store.TileBounds(key.Place()))
		}
	}
	return e.store.AppendChanges(dst, e.revision)
}

// Resume spares a new Engine the search of the whole map. It takes what [Engine.Seen] and [Engine.AppendAwake] gave for a map like its own.
func (e *Engine) Resume(seen *Set, awake []image.Rectangle) {
	for _, m := range e.store.Materials {
		if seen.Has(m) {
			e.See(m)
		}
	}
	e.revision = e.store.Revision()
	for _, r := range awake {
		r = r.Inset(-1).Intersect(e.store.Bounds())
		e.awake.AddRect(r)
		e.touched.AddRect(r)
	}
}
