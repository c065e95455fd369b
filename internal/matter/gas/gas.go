package gas

import (
	"image"
	"slices"

	"github.com/crater2d/crater/internal/ground/displace"
	"github.com/crater2d/crater/internal/ground/store"
)

// A Flow steps the gas of one map. It keeps scratch space and which tiles are awake,
// neither of which affects a result. The zero value is ready.
type Flow struct {
	store     *store.Store
	obstacles *displace.Obstacles
	step      int
	moved     int

	sleep
	held  held
	bands bands

	// undermined are the columns of the next band into which rising gas may have made room.
	undermined, spareColumns []int
	stretches                [store.TileSize]stretch // the latest to be measured in each row of a band

	spilled    store.Counts
	anySpilled bool
	buffer     store.Plane
}

// Step moves the gas of s once, commits the writes, and returns the number of moves.
// obstacles may be nil. Tell [Flow.Wake] where they change.
func (f *Flow) Step(s *store.Store, step int, obstacles *displace.Obstacles) (moved int) {
	if f.anySpilled {
		f.spilled, f.anySpilled = store.Counts{}, false
	}
	if !s.MayHold(&s.Gas) {
		return 0
	}
	defer f.letGo()
	todo := f.awakeTiles(s)
	if len(todo) == 0 {
		return 0
	}
	f.store, f.obstacles, f.step, f.moved = s, obstacles, step, 0
	f.bands.begin(s)
	// A band moves sideways once the one below has risen into it, and looks at the one above as it does.
	for ty := 0; len(todo) > 0 || !f.bands.empty(); ty++ {
		if f.bands.empty() {
			ty = todo[0].Place().Y
		}
		n, _ := slices.BinarySearch(todo, store.KeyOf(image.Pt(0, ty+1)))
		f.riseBand(ty, todo[:n])
		f.finishBand(ty - 1)
		f.bands.release(ty - 2)
		todo = todo[n:]
	}
	s.CommitLoose()
	f.revision = s.Revision()
	return f.moved
}

// Spilled returns what the latest step lost over the open edges. It must not be written.
func (f *Flow) Spilled() *store.Counts { return &f.spilled }

func (f *Flow) riseBand(ty int, awake []store.Key) {
	undermined := f.undermined
	f.undermined, f.spareColumns = f.spareColumns[:0], undermined
	for _, key := range awake {
		t := f.tile(key.Place())
		t.woken = true
		f.rise(t)
	}
	for _, tx := range undermined {
		if t := f.tile(image.Pt(tx, ty)); !t.woken {
			f.rise(t)
		}
	}
}

func (f *Flow) finishBand(ty int) {
	// Tiles that are loaded on the way have nothing to move.
	tiles := f.bands.at(ty).loaded
	if len(tiles) == 0 {
		return
	}
	clear(f.stretches[:])
	for _, t := range tiles {
		f.creep(t)
	}
	for _, t := range tiles {
		f.chooseSides(t)
	}
	for _, t := range tiles {
		f.settleClashes(t)
	}
	for _, t := range tiles {
		f.moveSideways(t)
	}
	for _, t := range f.bands.at(ty).loaded {
		f.save(t)
	}
	f.store.EndArea()
}
