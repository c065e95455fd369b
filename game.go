package crater

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"reflect"

	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/tool/lossless"
	"github.com/crater2d/crater/terrain"
)

// A Game is a space and the rest of a game's state, such as its walkers, balls, ropes
// and scores. It rolls back, hashes and saves both as one. Set its fields, or restore
// or load into the zero value.
//
// The state comes back whole: every float's bits, every string's bytes, and which of its
// pointers, slices and maps refer to the same memory, cycles included. A restore makes all
// of those anew, and zeroes a field that is tagged `json:"-"`. A slice's spare capacity is
// not state, and a [time.Time] keeps its instant and its offset.
//
// The state is stored by package encoding/json. What cannot be is an error that names the
// field: an unexported field, an interface, an embedded struct that clashes with its
// neighbours, a NaN or an infinity, or a value that its own methods do not decode as it was.
type Game[T any] struct {
	Space *Space
	State T
}

// Snapshot is [Space.Snapshot] with a copy of the state.
func (g *Game[T]) Snapshot() (*Snapshot, error) {
	state, err := g.encode()
	if err != nil {
		return nil, err
	}
	snapshot := g.Space.Snapshot()
	snapshot.state = state
	return snapshot, nil
}

// Restore is [Space.Restore], and replaces the state with a new copy of the snapshot's.
// A game with no space gets one from [Snapshot.Space], so restore the zero Game to fork one.
//
// It also fails if the snapshot has no state, or one that does not decode as a T.
// On an error the game is unchanged.
func (g *Game[T]) Restore(from *Snapshot) error {
	if from == nil || from.state == nil {
		return errors.New("crater: the snapshot is nil or was not made by Game.Snapshot")
	}
	// The state may point into itself, so it is decoded where it will stay.
	before := g.State
	g.State = *new(T)
	if err := lossless.Decode(from.state, &g.State); err != nil {
		g.State = before
		return fmt.Errorf("%w: the game's state is not a %T: %w", terrain.ErrFormat, before, err)
	}
	if g.Space == nil {
		g.Space = from.Space()
	} else if err := g.Space.Restore(from); err != nil {
		g.State = before
		return err
	}
	return nil
}

// Hash is [Space.Hash] with the state in it.
func (g *Game[T]) Hash() (uint64, error) {
	state, err := g.encode()
	if err != nil {
		return 0, err
	}
	h := fnv.New64a()
	_, _ = h.Write(state) // it never fails
	return mix.In(g.Space.Hash(), h.Sum64()), nil
}

// Save is [Space.Save] with the state in it. [Game.Load] reads both, and [Load] just the space.
func (g *Game[T]) Save(w io.Writer, o *terrain.SaveOptions) error {
	state, err := g.encode()
	if err != nil {
		return err
	}
	return g.Space.save(w, o, state)
}

// Load is [Game.Restore] from what [Game.Save] wrote. So a late joiner loads into the
// zero Game, and a running game keeps its space, and the views of that. It also fails as
// [Load] does, and with [terrain.ErrFormat] for the save of a space alone.
//
// Fields that T has gained since the save are zero, and those that it has lost are skipped.
func (g *Game[T]) Load(r io.Reader, o *terrain.LoadOptions) error {
	loaded, err := loadSnapshot(r, o)
	if err != nil {
		return err
	}
	if loaded.state == nil {
		return fmt.Errorf("%w: this is the save of a space, not of a game; open it with crater.Load", terrain.ErrFormat)
	}
	return g.Restore(loaded)
}

func (g *Game[T]) encode() (state []byte, err error) {
	if g.Space == nil {
		return nil, errors.New("crater: the game has no space")
	}
	if state, err = lossless.Encode(&g.State, reflect.ValueOf(g.Space.Map())); err != nil {
		return nil, fmt.Errorf("crater: the game's state cannot be copied: %w", err)
	}
	return state, nil
}
