package store

import (
	"cmp"
	"image"
)

const (
	journalLength = 256
	blockShift    = 8

	// An edit's writes are gathered into one rectangle while that is no larger than
	// this, or than twice the tiles written. So a blast is one entry, and a long
	// slanting beam is a chain of small ones.
	smallEntry = 256 * 256
)

// A journal remembers the latest changes exactly, in a ring buffer, and all
// changes by block of 256×256 pixels. So its size is bounded however far behind a
// reader is. On a small map it grows as it is used, so that such a map stays small.
type journal struct {
	revision  uint64
	forgotten uint64   // the latest revision with an entry that has been overwritten
	entries   []entry  // up to journalLength
	blocks    []uint64 // the latest revision to change each; nil until the ring is full
	next      uint8    // wraps at journalLength

	// The edit under way.
	started   bool // whether it has its revision
	gathered  image.Rectangle
	tiles     int // written in gathered
	lastPlace image.Point
}

type entry struct {
	revision       uint64
	x0, y0, x1, y1 int32
}

func (e *entry) rect() image.Rectangle {
	return image.Rectangle{image.Pt(int(e.x0), int(e.y0)), image.Pt(int(e.x1), int(e.y1))}
}

// Revision returns a number, from 1, that grows with every edit that changes something.
func (s *Store) Revision() uint64 { return s.journal.revision }

// note adds r, which is within one tile and not empty, to the area of the edit under way.
func (s *Store) note(r image.Rectangle) {
	if s.gather(&s.journal, r); len(s.Gases) > 0 && !s.onlyGas {
		s.gather(s.denseJournal(), r)
	}
}

func (s *Store) denseJournal() *journal {
	if s.dense == nil {
		s.dense = new(journal)
	}
	return s.dense
}

func (s *Store) gather(j *journal, r image.Rectangle) {
	place := PlaceOf(r.Min)
	if j.tiles > 0 {
		if place != j.lastPlace {
			j.tiles, j.lastPlace = j.tiles+1, place
		}
		both := union(j.gathered, r)
		if area := int64(both.Dx()) * int64(both.Dy()); area <= smallEntry || area <= 2*TileArea*int64(j.tiles) {
			j.gathered = both
			return
		}
		s.endArea(j)
	}
	j.gathered, j.tiles, j.lastPlace = r, 1, place
}

// union is Rectangle.Union for rectangles that are not empty.
func union(a, b image.Rectangle) image.Rectangle {
	return image.Rectangle{
		image.Point{min(a.Min.X, b.Min.X), min(a.Min.Y, b.Min.Y)},
		image.Point{max(a.Max.X, b.Max.X), max(a.Max.Y, b.Max.Y)},
	}
}

// EndArea gives the writes so far a journal entry of their own, without ending
// the edit. An edit of scattered pixels calls it to keep the entries tight.
func (s *Store) EndArea() {
	s.endArea(&s.journal)
	if s.dense != nil {
		s.endArea(s.dense)
	}
}

func (s *Store) endArea(j *journal) {
	if j.tiles > 0 {
		j.tiles = 0
		s.addEntry(j, j.gathered)
	}
}

// record adds an entry for r, which is inside the map and not empty, to the edit under way.
func (s *Store) record(r image.Rectangle) {
	if s.addEntry(&s.journal, r); len(s.Gases) > 0 {
		s.addEntry(s.denseJournal(), r)
	}
}

func (s *Store) addEntry(j *journal, r image.Rectangle) {
	if !s.journal.started {
		s.journal.started = true
		s.journal.revision++
	}
	e := entry{s.journal.revision, int32(r.Min.X), int32(r.Min.Y), int32(r.Max.X), int32(r.Max.Y)}
	if len(j.entries) < journalLength {
		if j.entries == nil && max(s.Width, s.Height) > 1<<blockShift {
			j.entries = make([]entry, 0, journalLength) // small beside the map, and spares the regrowing
		}
		j.entries = append(j.entries, e)
		j.next++
		return
	}
	if j.blocks == nil {
		j.blocks = make([]uint64, blockCount(s.Width)*blockCount(s.Height))
		for i := range j.entries {
			s.markBlocks(j, &j.entries[i])
		}
	}
	j.forgotten, j.entries[j.next] = j.entries[j.next].revision, e
	j.next++
	s.markBlocks(j, &e)
}

func blockCount(length int) int { return (length-1)>>blockShift + 1 }

func (s *Store) markBlocks(j *journal, e *entry) {
	across := blockCount(s.Width)
	for y := e.y0 >> blockShift; y <= (e.y1-1)>>blockShift; y++ {
		for x := e.x0 >> blockShift; x <= (e.x1-1)>>blockShift; x++ {
			j.blocks[int(y)*across+int(x)] = e.revision
		}
	}
}

// Invalidate reports the whole map as changed, for a change of look that is not an edit.
func (s *Store) Invalidate() {
	s.record(s.Bounds())
	s.journal.started = false
}

// ClearJournal makes the current pixels revision 1. It ends the building of a map.
func (s *Store) ClearJournal() {
	s.journal, s.dense, s.edit = journal{revision: 1}, nil, Summary{}
}

// AppendChanges appends rectangles, inside the map, that cover every pixel
// written after the revision since: the entries themselves, oldest first, or
// blocks in reading order if some are forgotten. Revision 0, or one still to
// come, gives the whole map.
func (s *Store) AppendChanges(dst []image.Rectangle, since uint64) []image.Rectangle {
	return s.appendChanges(&s.journal, dst, since)
}

// AppendDenseChanges is [Store.AppendChanges] for a reader to which gas is air. It may
// leave out the pixels that only gas has entered or left.
func (s *Store) AppendDenseChanges(dst []image.Rectangle, since uint64) []image.Rectangle {
	if len(s.Gases) == 0 {
		return s.appendChanges(&s.journal, dst, since)
	}
	return s.appendChanges(cmp.Or(s.dense, new(journal)), dst, since)
}

func (s *Store) appendChanges(j *journal, dst []image.Rectangle, since uint64) []image.Rectangle {
	if since == 0 || since > s.journal.revision {
		return append(dst, s.Bounds())
	}
	if since < j.forgotten {
		across := blockCount(s.Width)
		for i, revision := range j.blocks {
			if revision > since {
				x, y := i%across, i/across
				dst = append(dst, image.Rect(x<<blockShift, y<<blockShift, (x+1)<<blockShift, (y+1)<<blockShift).Intersect(s.Bounds()))
			}
		}
		return dst
	}
	n := 0
	for n < len(j.entries) && j.entries[j.next-1-uint8(n)].revision > since {
		n++
	}
	for ; n > 0; n-- {
		dst = append(dst, j.entries[j.next-uint8(n)].rect())
	}
	return dst
}
