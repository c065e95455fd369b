package terrain

import (
	"errors"
	"image"

	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
)

// A Snapshot is a map as it once was, picture included. It never changes, so any
// goroutine may use it while the map goes on. It shares what has not changed
// since, and dropping it frees the rest.
type Snapshot edit.Snapshot

func (s *Snapshot) internal() *edit.Snapshot { return (*edit.Snapshot)(s) }

func (s *Snapshot) pixels() *store.Snapshot { return s.internal().Pixels() }

// Snapshot returns the map's current state. The first call visits the whole map
// to hash it, and later ones copy a pointer for each megapixel. It counts as an
// edit between goroutines. It holds no rigid bodies: for those, use
// crater.Space.Snapshot.
func (m *Map) Snapshot() *Snapshot { return (*Snapshot)(m.editor().Snapshot()) }

// Hash returns what [Map.Hash] did when s was taken.
func (s *Snapshot) Hash() uint64 { return s.pixels().Hash() }

// Map returns a new map in the state of s, without copying pixels. Use it to
// query, draw or save a snapshot, or to try edits apart from the original.
func (s *Snapshot) Map() *Map { return mapOf(s.internal().Editor()) }

// Restore returns the map to a snapshot, and reports what that changes to
// [Map.AppendChanges]. Snapshots may be restored in any order and any number of times.
//
// One from another map serves too, if its size, connectivity and materials
// (names and colours aside) are the same; otherwise Restore fails and changes
// nothing. The picture is restored when both have one.
func (m *Map) Restore(s *Snapshot) error {
	if err := s.checkAgainst(m.store().Rules); err != nil {
		return err
	}
	m.editor().Restore(s.internal())
	return nil
}

var errNoSnapshot = errors.New("terrain: the snapshot is nil or was not made by Map.Snapshot")

func (s *Snapshot) check() error {
	if s == nil || s.pixels().Rules == nil {
		return errNoSnapshot
	}
	return nil
}

// checkAgainst fails unless s is a snapshot of a map with compatible rules.
func (s *Snapshot) checkAgainst(r *store.Rules) error {
	if err := s.check(); err != nil {
		return err
	}
	return r.CheckCompatible(s.pixels().Rules)
}

func checkPair(a, b *Snapshot) error {
	if err := a.check(); err != nil {
		return err
	}
	return b.checkAgainst(a.pixels().Rules)
}

// Diff returns rectangles that do not overlap and that closely cover the pixels
// whose material differs between two snapshots. There are none if the pixels are
// the same. It fails where [Map.Restore] would.
func Diff(a, b *Snapshot) ([]image.Rectangle, error) {
	if err := checkPair(a, b); err != nil {
		return nil, err
	}
	return a.pixels().Diff(&b.pixels().State), nil
}
