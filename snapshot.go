package crater

import (
	"errors"

	"github.com/crater2d/crater/internal/sim"
)

// A Snapshot is a space as it once was. It never changes, so any goroutine may use
// it while the space goes on. It shares the terrain and the bodies that have not
// changed since. One from [Game.Snapshot] also holds the game's state, which only
// [Game.Restore] reads.
type Snapshot struct {
	engine sim.Opaque // see engineOf
	state  []byte     // of a Game, as JSON
}

func (from *Snapshot) check() error {
	if from == nil || from.engine == nil {
		return errors.New("crater: the snapshot is nil or was not made by Space.Snapshot")
	}
	return nil
}

// Snapshot returns the space's current state. Its cost follows the bodies that are awake,
// and the particles.
func (s *Space) Snapshot() *Snapshot { return &Snapshot{engine: engineOf(s).Snapshot()} }

// Space returns a new space in the state of the snapshot, without copying pixels.
// Use it to try moves apart from the original, on any goroutine. It panics for the
// zero Snapshot.
func (from *Snapshot) Space() *Space { return spaceOf(snapshotOf(from).Space()) }

// Restore returns the space to a snapshot, after which the same calls give the
// same bits as they did before. Snapshots may be restored in any order and any
// number of times.
//
// One from another space serves too, if its options are the same and
// [terrain.Map.Restore] accepts its map. Otherwise Restore fails and changes nothing.
//
// Worlds and views of the space stay valid. The IDs of bodies that were made after the
// snapshot will be given out again, so roll back any that you keep. Walkers, balls and
// ropes that are plain values are not in a space: a [Game] rolls them back with it.
func (s *Space) Restore(from *Snapshot) error {
	if err := from.check(); err != nil {
		return err
	}
	if err := engineOf(s).Restore(snapshotOf(from)); err != nil {
		return err
	}
	s.listContacts()
	return nil
}

// Hash returns a hash of all that later steps depend on: the options, the map's
// pixels, and everything that the space moves or holds. Colours are left out. It is the
// same on every platform, and its cost follows what has changed since the last call.
//
// It does not cover walkers, balls or ropes that are plain values: [Game.Hash] does.
func (s *Space) Hash() uint64 { return engineOf(s).Hash() }
