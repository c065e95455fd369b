package flow

import (
	"image"
	"slices"

	"github.com/crater2d/crater/internal/ground/displace"
	"github.com/crater2d/crater/internal/ground/store"
)

// A Flow steps one map. It keeps scratch space and which tiles are awake, neither of
// which affects a result. The zero value is ready.
type Flow struct {
	// PowderOnly leaves liquid to the caller: it only makes way for grains. It must not change after a step.
	PowderOnly bool

	awake, spare []store.Key
	revision     uint64              // of the map, after the latest step
	obstacles    *displace.Obstacles // of the latest step
	changes      []image.Rectangle
	band         band
}

// Step moves the loose pixels of s once, commits the writes, and returns the number
// of moves. obstacles may be nil.
func (f *Flow) Step(s *store.Store, step int, obstacles *displace.Obstacles) (moved int) {
	b := &f.band
	b.powderOnly = f.PowderOnly
	if b.anySpilled {
		b.spilled, b.anySpilled = store.Counts{}, false
	}
	f.wakeEdited(s)
	f.wakeObstructed(s, obstacles)
	if len(f.awake) == 0 {
		return 0
	}
	slices.Sort(f.awake)
	todo := f.awake
	b.begin(s, obstacles, f.spare[:0])
	for len(todo) > 0 || len(b.undermined) > 0 {
		if len(b.undermined) > 0 {
			b.rise()
		} else {
			b.ty = todo[len(todo)-1].Place().Y
		}
		for ; len(todo) > 0 && todo[len(todo)-1].Place().Y == b.ty; todo = todo[:len(todo)-1] {
			b.activate(todo[len(todo)-1].Place().X + firstColumn)
		}
		moved += b.step(step)
		b.save()
	}
	f.awake, f.spare = b.stirred, f.awake
	s.CommitLoose()
	f.revision = s.Revision()
	return moved
}

// Stirred returns the tiles in which the latest step moved something, or into which it did, in reading order.
func (f *Flow) Stirred() []store.Key {
	slices.Sort(f.awake)
	f.awake = slices.Compact(f.awake)
	return f.awake
}

// mayMove reports whether a tile may hold anything that f moves.
func (f *Flow) mayMove(t *store.Tile, s *store.Store) bool {
	others := s.Loose.Not()
	if f.PowderOnly {
		others = s.Powder.Not()
	}
	return t.Hides(&others)
}

// Spilled returns what the latest step lost over the open edges. It must not be written.
func (f *Flow) Spilled() *store.Counts { return &f.band.spilled }

// wakeEdited wakes the tiles that others have written since the latest step.
func (f *Flow) wakeEdited(s *store.Store) {
	if f.revision == s.Revision() {
		return
	}
	f.changes = s.AppendDenseChanges(f.changes[:0], f.revision)
	f.revision = s.Revision()
	if !slices.Contains(f.changes, s.Bounds()) {
		for _, r := range f.changes {
			f.wake(s, r)
		}
		return
	}
	clear(f.band.floors)
	for place := range s.Occupied() {
		if f.mayMove(s.TileAt(place), s) {
			f.awake = append(f.awake, store.KeyOf(place))
		}
	}
}

// wakeObstructed wakes the tiles whose obstacles differ from those of the latest step.
func (f *Flow) wakeObstructed(s *store.Store, now *displace.Obstacles) {
	wake := func(place image.Point) { f.wake(s, store.TileBounds(place)) }
	for _, o := range [...]*displace.Obstacles{f.obstacles, now} {
		if o == nil {
			continue
		}
		o.TakeChanged(wake)
		if now != f.obstacles {
			for place := range o.Places() {
				wake(place)
			}
		}
	}
	f.obstacles = now
}

// wake wakes the tiles of r, and of the row of pixels that rests on it, if anything could move into them.
func (f *Flow) wake(s *store.Store, r image.Rectangle) {
	r.Min.Y--
	for place := range store.TilesOver(r.Intersect(s.Bounds())) {
		x, y := place.X, place.Y
		if f.band.isWet(y) || f.mayMove(s.Tile(x-1, y), s) || f.mayMove(s.Tile(x, y), s) || f.mayMove(s.Tile(x+1, y), s) {
			f.awake = append(f.awake, store.KeyOf(place))
		}
	}
}
