package collide

import "slices"

// This file uses temporal coherence. A pair of boxes that have not changed since the pairs
// were last listed is still a pair, so when few have changed, only those are looked up.

const (
	// lookupCost is about how many boxes a full pass deals with in the time of one lookup.
	lookupCost = 16

	// cachedPerBox bounds the pairs that are remembered although a filter rejects them.
	cachedPerBox = 8

	// idleScratch is how many pairs' worth of memory is kept however little is in use.
	idleScratch = 1 << 20
)

func pairBudget(t *tree) int { return cachedPerBox * len(t.boxes) }

// A changeLog lists the slots whose boxes have changed. It stops recording once there are
// so many that a full pass is cheaper.
type changeLog struct {
	recording bool
	limit     int
	slots     []int32
	listed    []bool // by slot
}

// restart empties the log, and records from now on the changes among n boxes.
func (c *changeLog) restart(n int) {
	for _, slot := range c.slots {
		c.listed[slot] = false
	}
	c.recording, c.limit, c.slots = true, n/lookupCost, c.slots[:0]
}

// cover makes room for n slots.
func (c *changeLog) cover(n int) {
	for len(c.listed) < n {
		c.listed = append(c.listed, false)
	}
}

func (c *changeLog) stop() { c.recording = false }

func (c *changeLog) add(slot int32) {
	switch {
	case c.listed[slot]:
	case len(c.slots) == c.limit:
		c.stop()
	default:
		c.listed[slot], c.slots = true, append(c.slots, slot)
	}
}

// list returns, in order, the overlapping pairs that keep accepts. They last until the next call.
func (p *pairFinder) list(t *tree, keep pairFilter) []slotPair {
	p.kept = p.kept[:0]
	cached := t.changes.recording
	t.changes.stop() // so that a panic in keep leaves no half-made cache in use
	switch {
	case !cached || !p.refresh(t, keep):
		p.findAll(t, keep)
		if keep != nil {
			p.kept = p.sorter.sort(p.kept, len(t.boxes))
		} else {
			p.sortFound(t)
		}
	case keep != nil:
		p.kept = keep(p.kept, p.found)
	}
	if !p.truncated {
		t.changes.restart(len(t.boxes))
	}
	p.releaseScratch()
	if keep != nil {
		return p.kept
	}
	return p.found
}

func (p *pairFinder) sortFound(t *tree) {
	if !p.sorted {
		p.found, p.sorted = p.sorter.sort(p.found, len(t.boxes)), true
	}
}

// refresh brings p.found up to date from the change log, and leaves it sorted. It gives up
// and returns false if there is a filter and the pairs outgrow their budget.
func (p *pairFinder) refresh(t *tree, keep pairFilter) bool {
	changed := t.changes.listed
	p.found = slices.DeleteFunc(p.found, func(pair slotPair) bool { return changed[pair.low()] || changed[pair.high()] })
	p.fresh = p.fresh[:0]
	for _, slot := range t.changes.slots {
		t.searchAround(slot, func(other int32) {
			if !changed[other] || slot < other { // of two changed boxes, the lower lists the pair
				p.fresh = append(p.fresh, pairOf(slot, other))
			}
		})
		if keep != nil && len(p.found)+len(p.fresh) > pairBudget(t) {
			return false
		}
	}
	p.sortFound(t)
	p.fresh = p.sorter.sort(p.fresh, len(t.boxes))
	p.found = mergeInto(p.found, p.fresh)
	return true
}

// mergeInto merges two sorted lists. It works from the back, and so needs no more memory.
func mergeInto(dst, src []slotPair) []slotPair {
	i, j := len(dst), len(src)
	dst = append(dst, src...)
	for j > 0 {
		if i > 0 && dst[i-1] > src[j-1] {
			dst[i+j-1] = dst[i-1]
			i--
		} else {
			dst[i+j-1] = src[j-1]
			j--
		}
	}
	return dst
}

// releaseScratch frees the memory that one crowded frame left behind.
func (p *pairFinder) releaseScratch() {
	p.fresh, p.sorter.spare = p.fresh[:0], p.sorter.spare[:0]
	most := idleScratch + 16*uint64(max(len(p.found), len(p.kept)))
	for _, pairs := range [...]*[]slotPair{&p.found, &p.kept, &p.fresh, &p.sorter.spare} {
		if uint64(cap(*pairs)) > most {
			*pairs = append([]slotPair(nil), *pairs...)
		}
	}
}
