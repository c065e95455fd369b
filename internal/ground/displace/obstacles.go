package displace

import (
	"image"
	"iter"
	"maps"

	"github.com/crater2d/crater/internal/ground/store"
)

// Obstacles are pixels, apart from the map's own, that are walls to loose matter:
// those of rigid bodies. A loose pixel that one of them covers stays where it is.
// The zero value and nil have none. One set serves one map.
type Obstacles struct {
	tiles   map[image.Point]*store.Plane // the planes that it has made; nil hides a shared one
	shared  map[image.Point]*store.Plane // which nothing writes
	spare   []*store.Plane
	changed map[image.Point]struct{}
}

// Tile returns the obstacles in a tile. The plane must not be written.
func (o *Obstacles) Tile(place image.Point) *store.Plane {
	if o != nil && len(o.tiles)+len(o.shared) > 0 {
		p, own := o.tiles[place]
		if !own {
			p = o.shared[place]
		}
		if p != nil {
			return p
		}
	}
	return &store.ClearPlane
}

// Set makes a copy of pixels the obstacles in a tile. If they differ from what was
// there, [Obstacles.TakeChanged] reports the tile.
func (o *Obstacles) Set(place image.Point, pixels *store.Plane) {
	if *o.Tile(place) == *pixels {
		return
	}
	if o.tiles == nil {
		o.tiles, o.changed = map[image.Point]*store.Plane{}, map[image.Point]struct{}{}
	}
	o.changed[place] = struct{}{}
	own := o.tiles[place]
	switch last := len(o.spare) - 1; {
	case *pixels == store.ClearPlane:
		if own != nil {
			o.spare = append(o.spare, own)
		}
		if delete(o.tiles, place); o.shared[place] != nil {
			o.tiles[place] = nil
		}
		return
	case own != nil:
	case last >= 0:
		own, o.spare = o.spare[last], o.spare[:last]
	default:
		own = new(store.Plane)
	}
	*own = *pixels
	o.tiles[place] = own
}

// Places yields those of the tiles that have obstacles, in no useful order.
func (o *Obstacles) Places() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for place, p := range o.tiles {
			if p != nil && !yield(place) {
				return
			}
		}
		for place := range o.shared {
			if _, own := o.tiles[place]; !own && !yield(place) {
				return
			}
		}
	}
}

// Share makes o equal to another set, with no change to report. That one must never be written again.
// It costs nothing if that has not been written since its own Share.
func (o *Obstacles) Share(from *Obstacles) {
	shared := from.shared
	if len(from.tiles) > 0 {
		shared = map[image.Point]*store.Plane{}
		for place := range from.Places() {
			shared[place] = from.Tile(place)
		}
	}
	*o = Obstacles{shared: shared}
}

// Changed yields the tiles that [Obstacles.TakeChanged] would visit.
func (o *Obstacles) Changed() iter.Seq[image.Point] { return maps.Keys(o.changed) }

// TakeChanged visits the tiles that have changed since the last call, in no useful order.
func (o *Obstacles) TakeChanged(visit func(place image.Point)) {
	for place := range o.changed {
		visit(place)
	}
	clear(o.changed)
}
