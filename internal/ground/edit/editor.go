// Package edit is the inside of a terrain.Map: its store, its picture and the
// scratch space of its edits. It carries out the edits that package terrain has
// checked, by joining packages cut, islands and picture to the store.
//
// [Of] is how Crater's packages reach a map's tiles while the public API does not.
package edit

import (
	"github.com/crater2d/crater/internal/ground/picture"
	"github.com/crater2d/crater/internal/ground/store"
)

// An Editor is a map with all that it needs to be edited and drawn.
type Editor struct {
	store   store.Store
	picture picture.Picture
	scratch *Scratch // made on first use
}

// New returns a map of air, without a picture. For many small maps, share their
// materials with store.Rules.Resized, and their scratch with [Editor.UseScratch].
func New(r *store.Rules) *Editor { return &Editor{store: store.New(r)} }

// Assemble returns a map of parts that the caller gives up.
func Assemble(s *store.Store, p picture.Picture) *Editor { return &Editor{store: *s, picture: p} }

// Store returns the map's pixels. Whoever writes to it ends with store.Store.Commit.
func (e *Editor) Store() *store.Store { return &e.store }

// Picture returns what draws the map.
func (e *Editor) Picture() *picture.Picture { return &e.picture }

// SetStyle changes how destruction looks, and reports the whole map as changed.
func (e *Editor) SetStyle(s *picture.Style) {
	e.picture.Style = s
	e.store.Invalidate()
}

// A Snapshot is a map as it once was, picture included. It never changes.
type Snapshot struct {
	pixels  store.Snapshot
	picture picture.Picture
}

// Snapshot returns the map's current state.
func (e *Editor) Snapshot() *Snapshot { return &Snapshot{e.store.Snapshot(), e.picture} }

// Pixels returns the snapshot of the store.
func (s *Snapshot) Pixels() *store.Snapshot { return &s.pixels }

// HasPicture reports whether the map had a picture.
func (s *Snapshot) HasPicture() bool { return s.picture.Art != nil }

// Editor returns a new map in the state of s, without copying pixels.
func (s *Snapshot) Editor() *Editor { return &Editor{store: s.pixels.Store(), picture: s.picture} }

// Restore returns the map to a snapshot with compatible rules. The art and the
// paint come back if both have a picture; the style stays.
func (e *Editor) Restore(from *Snapshot) {
	both := e.picture.Art != nil && from.HasPicture()
	e.store.Restore(&from.pixels, both)
	if both && e.picture.Art != from.picture.Art {
		e.picture.Art = from.picture.Art
		e.store.Invalidate()
	}
	if s := e.scratch; s != nil && s.last.editor == e {
		s.last.forget()
	}
}
