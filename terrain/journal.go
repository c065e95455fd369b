package terrain

import "image"

// A Revision is a point in one map's history, for [Map.AppendChanges]. It grows
// with every change, also with a restore. The zero value is before the map existed.
type Revision uint64

const (
	journalLength = 256
	blockShift    = 8
)

// A journal remembers the latest changes exactly, and all changes by block, so
// it has a fixed size however far behind a reader is.
type journal struct {
	revision  Revision
	forgotten Revision // the latest with an entry that has been overwritten
	entries   [journalLength]entry
	next      uint8 // wraps at journalLength
	across    int
	blocks    []Revision
}

type entry struct {
	revision       Revision
	x0, y0, x1, y1 int32
}

func newJournal(r *rules) journal {
	across, down := (r.width-1)>>blockShift+1, (r.height-1)>>blockShift+1
	return journal{revision: 1, across: across, blocks: make([]Revision, across*down)}
}

// record notes that the current revision changed r, which is inside the map and not empty.
func (j *journal) record(r image.Rectangle) {
	j.forgotten = j.entries[j.next].revision
	j.entries[j.next] = entry{j.revision, int32(r.Min.X), int32(r.Min.Y), int32(r.Max.X), int32(r.Max.Y)}
	j.next++
	for y := r.Min.Y >> blockShift; y <= (r.Max.Y-1)>>blockShift; y++ {
		for x := r.Min.X >> blockShift; x <= (r.Max.X-1)>>blockShift; x++ {
			j.blocks[y*j.across+x] = j.revision
		}
	}
}

// Revision returns the map's current revision, which is never zero.
func (m *Map) Revision() Revision { return m.journal.revision }

// AppendChanges appends rectangles, inside the map, that cover every pixel whose
// material or look has changed after the revision since. A reader keeps its own
// revision, so a map serves any number of them:
//
//	changed = m.AppendChanges(changed[:0], seen)
//	seen = m.Revision()
//
// The rectangles fit each edit closely, oldest first, and may overlap. A reader
// that is hundreds of edits behind gets coarser ones, in reading order. The zero
// revision, or one that the map has not reached, gives the whole map.
func (m *Map) AppendChanges(dst []image.Rectangle, since Revision) []image.Rectangle {
	j := &m.journal
	if since == 0 || since > j.revision {
		return append(dst, m.bounds())
	}
	if since < j.forgotten {
		for i, revision := range j.blocks {
			if revision > since {
				x, y := i%j.across, i/j.across
				dst = append(dst, m.withLook(image.Rect(x<<blockShift, y<<blockShift, (x+1)<<blockShift, (y+1)<<blockShift)))
			}
		}
		return dst
	}
	n := 0
	for n < journalLength && j.entries[j.next-1-uint8(n)].revision > since {
		n++
	}
	for ; n > 0; n-- {
		e := j.entries[j.next-uint8(n)]
		dst = append(dst, m.withLook(image.Rect(int(e.x0), int(e.y0), int(e.x1), int(e.y1))))
	}
	return dst
}
