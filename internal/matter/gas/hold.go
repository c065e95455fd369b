package gas

import (
	"image"

	"github.com/crater2d/crater/internal/ground/store"
)

// held is the gas that stays where it is for one step.
type held struct {
	planes []*store.Plane // the first len(index) are in use
	index  map[store.Key]*store.Plane
}

// Hold makes the next step treat some gas as a wall. It returns a tile's plane of that, for the caller to add to.
func (f *Flow) Hold(place image.Point) *store.Plane {
	h := &f.held
	pixels := h.index[store.KeyOf(place)]
	if pixels != nil {
		return pixels
	}
	if h.index == nil {
		h.index = map[store.Key]*store.Plane{}
	}
	if len(h.index) == len(h.planes) {
		h.planes = append(h.planes, new(store.Plane))
	}
	pixels = h.planes[len(h.index)]
	*pixels, h.index[store.KeyOf(place)] = store.Plane{}, pixels
	f.changed.Add(place)
	return pixels
}

// letGo ends a step's holding, which wakes those tiles.
func (f *Flow) letGo() {
	for key := range f.held.index {
		f.changed.Add(key.Place())
	}
	clear(f.held.index)
}
