package gas

import (
	"image"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
)

// sleep knows which tiles a step must visit.
type sleep struct {
	changed  store.TileSet // since the latest step began
	sleepers [][]sleeper   // by band
	asleep   int
	revision uint64 // of the map, after the latest step

	awake   store.TileSet
	keys    []store.Key
	changes []image.Rectangle
}

// A sleeper is a tile of gas at rest. That depends on the tiles from
// first to last, in its own band and the one above.
type sleeper struct{ tx, first, last int }

// Wake notes that the obstacles in r, which is inside the map, have changed.
func (f *Flow) Wake(r image.Rectangle) {
	if f.asleep > 0 {
		f.changed.AddRect(r)
	}
}

// awakeTiles returns, in reading order, the tiles whose gas may be able to move.
func (z *sleep) awakeTiles(s *store.Store) []store.Key {
	z.noteEdits(s)
	changed := z.changed.Drain(z.keys[:0])
	checked := -1
	for _, key := range changed {
		place := key.Place()
		if s.TileAt(place).Hides(&s.Dense) {
			z.awake.Add(place)
		}
		for ty := max(place.Y, checked+1); z.asleep > 0 && ty <= place.Y+1 && ty < len(z.sleepers); ty++ {
			z.wakeSleepers(ty, changed)
			checked = ty
		}
	}
	z.keys = z.awake.Drain(changed[:0])
	return z.keys
}

func (z *sleep) noteEdits(s *store.Store) {
	if z.revision == s.Revision() {
		return
	}
	z.changes, z.revision = s.AppendChanges(z.changes[:0], z.revision), s.Revision()
	if !slices.Contains(z.changes, s.Bounds()) {
		for _, r := range z.changes {
			z.changed.AddRect(r)
		}
		return
	}
	z.asleep = 0
	for ty := range z.sleepers {
		z.sleepers[ty] = z.sleepers[ty][:0]
	}
	for place := range s.Occupied() {
		z.changed.Add(place)
	}
}

func (z *sleep) wakeSleepers(ty int, changed []store.Key) {
	z.sleepers[ty] = slices.DeleteFunc(z.sleepers[ty], func(t sleeper) bool {
		for y := max(ty-1, 0); y <= ty; y++ {
			i, _ := slices.BinarySearch(changed, store.KeyOf(image.Pt(max(t.first, 0), y)))
			if i < len(changed) && changed[i] <= store.KeyOf(image.Pt(t.last, y)) {
				z.awake.Add(image.Pt(t.tx, ty))
				z.asleep--
				return true
			}
		}
		return false
	})
}

func (z *sleep) putToSleep(t *tile) {
	for len(z.sleepers) <= t.place.Y {
		z.sleepers = append(z.sleepers, nil)
	}
	z.sleepers[t.place.Y] = append(z.sleepers[t.place.Y], sleeper{t.place.X, t.firstSeen, t.lastSeen})
	z.asleep++
}
