package store

import "image"

// A Store is a map that can be written. It must not be copied once it is in use.
type Store struct {
	State
	epoch      uint64 // see Table; from 1
	sum        uint64 // the pixels' part of the hash
	hashing    bool   // whether writes keep sum current
	unreadRows int    // that moves have hashed since the hash was last read
	journal    journal
	dense      *journal // is kept only if the map has gases, and leaves out the writes of gas alone
	onlyGas    bool     // whether the write under way is one of those
	edit       Summary  // of the edit under way
	edits      uint64
	spare      *spares
	unheld     Filter  // see Held
	losses     *Losses // nil unless they are tracked
}

// A Summary says what an edit did to the pixels' materials.
type Summary struct {
	Bounds         image.Rectangle
	Removed, Added int // a replaced pixel is in both
}

// New returns a map of air.
func New(r *Rules) Store {
	return Store{State: State{Rules: r, tiles: NewTable[Tile](r)}, epoch: 1, journal: journal{revision: 1}}
}

// Commit ends an edit. If it wrote anything, the map has a new revision.
func (s *Store) Commit() Summary {
	s.edits++
	return s.CommitLoose()
}

// CommitLoose is [Store.Commit] for writes that touched no static pixel. They do not
// count in [Store.Edits], so the islands of the cut before them can still be found.
func (s *Store) CommitLoose() Summary {
	s.EndArea()
	summary := s.edit
	s.edit, s.journal.started = Summary{}, false
	return summary
}

// Edits counts the commits and restores so far, also those that changed nothing.
func (s *Store) Edits() uint64 { return s.edits }

// A Snapshot is a map as it once was. It never changes.
type Snapshot struct {
	State
	sum    uint64
	epoch  uint64 // no tile of it is newer
	unheld Filter
}

// Snapshot returns the current state, at the cost of a pointer for each
// megapixel. It starts the keeping of the hash, and counts as a write.
func (s *Store) Snapshot() Snapshot {
	s.Hash()
	s.epoch++
	return Snapshot{s.share(), s.sum, s.epoch - 1, s.unheld}
}

func (s *State) share() State { return State{s.Rules, Share(&s.tiles), Share(&s.paint)} }

// Hash returns what [Store.Hash] did when s was taken.
func (s *Snapshot) Hash() uint64 { return s.finishHash(s.sum) }

// Store returns a new map in the state of s, without copying pixels.
func (s *Snapshot) Store() Store {
	return Store{State: s.share(), epoch: s.epoch + 1, sum: s.sum, hashing: true, unheld: s.unheld, journal: journal{revision: 1}}
}

// Restore returns the pixels, and the paint if asked, to a snapshot with
// compatible rules. It is an edit of its own, with a journal entry for each tile
// that differs.
func (s *Store) Restore(from *Snapshot, paint bool) {
	record := func(place image.Point, differs *Plane) {
		if r := differs.Extent(place); !r.Empty() {
			s.record(r)
		}
	}
	for place := range s.Unshared(&from.State) {
		t := s.TileAt(place)
		differs := Difference(t, from.TileAt(place))
		if record(place, &differs); s.losses != nil {
			s.noteLoss(t, place, 0, differs[:])
		}
		s.recycle(t)
	}
	become(&s.tiles, &from.tiles, s.epoch)
	s.unheld = s.unheld.And(from.unheld)
	if paint {
		for place := range s.UnsharedPaint(&from.State) {
			differs := PaintDifference(s.PaintAt(place), from.PaintAt(place))
			record(place, &differs)
		}
		become(&s.paint, &from.paint, s.epoch)
	}
	s.sum, s.hashing, s.unreadRows, s.epoch = from.sum, true, 0, max(s.epoch, from.epoch)+1
	s.Commit()
}

// CopyPixels returns the current pixels, without paint. Unlike a snapshot it
// copies the tiles now, so that later writes need not.
func (s *Store) CopyPixels() *State {
	copied := &State{Rules: s.Rules, tiles: NewTable[Tile](s.Rules)}
	for place := range s.Occupied() {
		t := s.TileAt(place)
		if t.epoch == s.epoch {
			t.ownsMix = false
			t = t.clone(0)
		}
		copied.tiles.Set(place, t, 0)
	}
	return copied
}
