package rules

import (
	"slices"

	"github.com/crater2d/crater"
)

// A moment is the whole of a match at one tick.
type moment struct {
	state State
	space *crater.Snapshot
}

func (m *Match) now() moment { return moment{m.State, m.Space.Snapshot()} }

// fork returns a match that goes on from the moment, apart from the original.
func (from moment) fork() *Match {
	m := newMatch(from.space.Space())
	m.State = from.state
	return m
}

func (m *Match) remember() {
	now := m.now()
	now.state.Power = 0
	m.history = append(m.history, now)
}

// beginMove remembers where the active unit stood, before its first step, jump or
// throw of the rope. So a turn that ends in the sea, with no shot, can be rewound too.
func (m *Match) beginMove() {
	if !m.moved {
		m.remember()
		m.moved = true
	}
}

// CanRewind reports whether there is anything to undo.
func (m *Match) CanRewind() bool { return len(m.history) > 0 }

// Rewind goes back to just before the latest shot, girder or walk, with the same aim
// and wind. If there has been none it does nothing.
func (m *Match) Rewind() error {
	if !m.CanRewind() {
		return nil
	}
	last := len(m.history) - 1
	if err := m.Space.Restore(m.history[last].space); err != nil {
		return err
	}
	m.State, m.Events = m.history[last].state, m.Events[:0]
	m.history = slices.Delete(m.history, last, last+1)
	return nil
}
