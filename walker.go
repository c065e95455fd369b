package crater

import (
	"errors"
	"fmt"
	"iter"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/sim"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// A WalkerID names a walker of a space. It is never 0, and it goes stale when the walker
// is removed. The same calls give the same IDs on every platform.
type WalkerID = move.WalkerID

var errNoWalker = errors.New("crater: no walker has this ID")

// AddWalker adds a character, which [Space.Step] then moves. A Mass of 0 means its area.
// It stays until it is removed, even if it falls off the map.
//
// It is an error if a number is NaN or infinite, or Body is empty, over 1,024 pixels a side or
// beyond ±2^24. Speeds are cut down to 256 pixels a step on each axis.
func (s *Space) AddWalker(w move.Walker) (WalkerID, error) {
	if err := sim.CheckWalker(&w); err != nil {
		return 0, fmt.Errorf("crater: %w", err)
	}
	return engineOf(s).AddWalker(w)
}

// Walker returns a copy of a walker as it is now, or false for a stale ID.
func (s *Space) Walker(id WalkerID) (move.Walker, bool) {
	if w := engineOf(s).Walker(id); w != nil {
		return w.Walker, true
	}
	return move.Walker{}, false
}

// Walkers yields every walker, in order of ID. The loop may change the space.
func (s *Space) Walkers() iter.Seq2[WalkerID, move.Walker] {
	return func(yield func(WalkerID, move.Walker) bool) { s.eachWalker(yield) }
}

func (s *Space) eachWalker(yield func(WalkerID, move.Walker) bool) {
	for w := range engineOf(s).Walkers() {
		if !yield(w.ID, w.Walker) {
			return
		}
	}
}

// SetWalker replaces a walker, to move it, throw it, resize it or change its settings. It keeps its
// pace. It fails where [Space.AddWalker] does, and for a stale ID.
func (s *Space) SetWalker(id WalkerID, w move.Walker) error {
	if engineOf(s).Walker(id) == nil {
		return errNoWalker
	}
	if err := sim.CheckWalker(&w); err != nil {
		return fmt.Errorf("crater: %w", err)
	}
	engineOf(s).SetWalker(id, w)
	return nil
}

// RemoveWalker takes a walker out, and wakes what touched it. It returns false for a stale ID.
func (s *Space) RemoveWalker(id WalkerID) bool {
	if engineOf(s).Walker(id) == nil {
		return false
	}
	engineOf(s).RemoveWalker(id)
	return true
}

// Walk sets a walker's pace, until it is changed: how many pixels it walks to the right in each
// step, or to the left if that is negative. It is cut down to ±256. It fails for
// a stale ID, and for a pace that is NaN or infinite.
func (s *Space) Walk(id WalkerID, pace float64) error {
	if engineOf(s).Walker(id) == nil {
		return errNoWalker
	}
	if !floats.IsFinite(pace) {
		return fmt.Errorf("crater: the pace %v is NaN or infinite", pace)
	}
	engineOf(s).Walk(id, pace)
	return nil
}

// Jump is [move.Walker.Jump] for a walker of the space: it reports whether there was
// anything to jump from. It fails for a stale ID, and for a velocity that is NaN or infinite.
func (s *Space) Jump(id WalkerID, velocity collide.Vec) (bool, error) {
	w, ok := s.Walker(id)
	switch {
	case !ok:
		return false, errNoWalker
	case !velocity.Valid():
		return false, fmt.Errorf("crater: the walker's velocity %v is NaN or infinite", velocity)
	case !w.Jump(velocity):
		return false, nil
	}
	engineOf(s).SetWalker(id, w)
	return true, nil
}

// Stride returns what happened to a walker in the latest step. It is the zero value for a
// stale ID, and until the first step after the walker was added or given another Body.
func (s *Space) Stride(id WalkerID) move.Stride {
	if w := engineOf(s).Walker(id); w != nil {
		return w.Stride
	}
	return move.Stride{}
}

// A WalkerHit is a blow to a walker: it and a body or another walker pushed each other in a step, while
// they were closing at a quarter of a pixel a step or more. Either may have been the one that moved,
// so a landing on a body is one too. Two walkers have one each, and a blow may take two steps.
type WalkerHit struct {
	Walker WalkerID

	// What hit it: one of the two is 0.
	Body  ID
	Other WalkerID

	// Point is where they touch as the step ends, and Normal has length 1 and points into the walker.
	Point, Normal collide.Vec

	// Impulse is how hard they pushed, as mass times pixels a step, and Speed how fast they were closing.
	Impulse, Speed float64

	Material terrain.Material // of the body there, or Air
}

func (s *Space) listWalkerHits() {
	s.walkerHits = s.walkerHits[:0]
	for _, hit := range engineOf(s).LastStep().WalkerHits {
		s.walkerHits = append(s.walkerHits, WalkerHit(hit))
	}
}
