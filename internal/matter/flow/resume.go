package flow

import (
	"image"

	"github.com/crater2d/crater/internal/ground/displace"
	"github.com/crater2d/crater/internal/ground/store"
)

// AppendAwake appends areas outside which the next step has nothing to do, unless the map or the obstacles change first.
func (f *Flow) AppendAwake(dst []image.Rectangle, s *store.Store) []image.Rectangle {
	// Liquid that spreads depends on more than what is near it.
	if f.obstacles == nil || !f.PowderOnly && len(s.Liquids) > 0 {
		return append(dst, s.Bounds())
	}
	for _, key := range f.awake {
		dst = append(dst, store.TileBounds(key.Place()))
	}
	for place := range f.obstacles.Changed() {
		dst = append(dst, store.TileBounds(place))
	}
	return s.AppendDenseChanges(dst, f.revision)
}

// Resume spares a new Flow the search of the whole map. It takes what [Flow.AppendAwake] gave for a map like s.
func (f *Flow) Resume(s *store.Store, obstacles *displace.Obstacles, awake []image.Rectangle) {
	f.revision, f.obstacles = s.Revision(), obstacles
	for _, r := range awake {
		f.wake(s, r)
	}
}
