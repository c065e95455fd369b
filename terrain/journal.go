package terrain

import "image"

// A Revision is a point in one map's history, for [Map.AppendChanges]. It grows
// with every change, also with a restore. The zero value is before the map existed.
type Revision uint64

// Revision returns the map's current revision, which is never zero.
func (m *Map) Revision() Revision { return Revision(m.store().Revision()) }

// AppendChanges appends rectangles, inside the map, that cover every pixel whose
// material or look has changed after the revision since. A reader keeps its own
// revision, so a map serves any number of them:
//
//	changed = m.AppendChanges(changed[:0], seen)
//	seen = m.Revision()
//
// The rectangles fit each edit closely, oldest first, and may overlap. A long or
// scattered edit has several. A reader that is hundreds of them behind gets coarser
// ones, in reading order. The zero revision, or one that the map has not reached,
// gives the whole map.
func (m *Map) AppendChanges(dst []image.Rectangle, since Revision) []image.Rectangle {
	first := len(dst)
	dst = m.store().AppendChanges(dst, uint64(since))
	for i := first; i < len(dst); i++ {
		dst[i] = m.editor().Picture().Affected(dst[i], m.store().Rules)
	}
	return dst
}
