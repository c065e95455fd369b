package sim

import (
	"image"
	"iter"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/base/slotindex"
	"github.com/crater2d/crater/internal/base/table"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/move"
)

// A ball has no sleep of its own, and nor has a rope. But once a step has left one as it was, every later step
// will too, until something changes within its reach. So those steps are skipped. No result depends on that,
// and so lulls are neither hashed nor saved.

// A lull says that a slot needs no step until its area is disturbed.
type lull struct {
	area  collide.Box // which is kept when it ends, as the next is likely to have the same
	quiet bool
}

// lulls are those of the balls, or of the ropes of sleeping walkers.
type lulls struct {
	table table.Table[lull]
	areas slotindex.Index
	quiet []uint64 // a bit for each slot
	count int      // of those bits
}

// allLulls are the lulls of a space.
type allLulls struct {
	balls, walkers lulls
	seen           uint64 // the revision of the map that they are current for
}

// lullTables are what a snapshot keeps of them. The zero value has none.
type lullTables struct{ balls, walkers table.Table[lull] }

func (l *lulls) isQuiet(slot int32) bool {
	return int(slot>>6) < len(l.quiet) && l.quiet[slot>>6]>>(slot&63)&1 != 0
}

// restless yields, in order, the slots below an end that have no lull when their turn comes.
func (l *lulls) restless(end int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for slot := int32(0); slot < end; slot++ {
			if l.isQuiet(slot) {
				slot += int32(bits.TrailingZeros64(^(l.quiet[slot>>6] >> (slot & 63)))) - 1
			} else if !yield(slot) {
				return
			}
		}
	}
}

func (l *lulls) set(slot int32, now lull) {
	held := l.table.Edit(slot)
	l.reindex(slot, held, &now)
	*held = now
}

func (l *lulls) reindex(slot int32, old, now *lull) {
	switch now.area {
	case old.area:
	case collide.Box{}:
		l.areas.Remove(slot)
	default:
		l.areas.Put(slot, now.area)
	}
	if old.quiet == now.quiet {
		return
	}
	for len(l.quiet) <= int(slot>>6) {
		l.quiet = append(l.quiet, 0)
	}
	if l.quiet[slot>>6] ^= 1 << (slot & 63); now.quiet {
		l.count++
	} else {
		l.count--
	}
}

// end ends a slot's lull, if it has one.
func (l *lulls) end(slot int32) {
	if l.isQuiet(slot) {
		l.set(slot, lull{area: l.table.At(slot).area})
	}
}

func (l *lulls) inherit(from *lulls) {
	l.table.Become(&from.table)
	l.areas.Inherit(&from.areas)
	l.quiet, l.count = slices.Clone(from.quiet), from.count
}

func (all *allLulls) exist() bool { return all.balls.count+all.walkers.count > 0 }

// disturb ends the lulls that reach into any of some rectangles. Most lie together and far from any, so it bisects.
func (l *lulls) disturb(rects []image.Rectangle) {
	if l.count == 0 || len(rects) == 0 {
		return
	}
	var union image.Rectangle
	for _, r := range rects {
		union = union.Union(r)
	}
	reached := false
	l.areas.Each(collide.BoxFromRect(union), func(slot int32) {
		if len(rects) == 1 {
			l.end(slot)
		}
		reached = reached || l.isQuiet(slot)
	})
	if reached {
		l.disturb(rects[:len(rects)/2])
		l.disturb(rects[len(rects)/2:])
	}
}

// disturb ends the lulls that reach into an area.
func (all *allLulls) disturb(area collide.Box) {
	for _, l := range [...]*lulls{&all.balls, &all.walkers} {
		if l.count > 0 {
			l.areas.Each(area, l.end)
		}
	}
}

// disturbByBody follows a change of a body or a mover. One that sleeps is woken where it is before it moves or goes.
func (s *Space) disturbByBody(slot int32) {
	if !s.lulls.exist() {
		return
	}
	if b := s.bodies.InSlot(slot); b != nil {
		s.lulls.disturb(b.SweptBounds())
	}
}

// disturbByEdits catches up with the map's journal.
func (s *Space) disturbByEdits() {
	all := &s.lulls
	if all.exist() && all.seen != s.pixels.Revision() {
		s.areas = s.pixels.AppendChanges(s.areas[:0], all.seen)
		all.balls.disturb(s.areas)
		all.walkers.disturb(s.areas)
	}
	all.seen = s.pixels.Revision()
}

func (s *Space) shareLulls() lullTables {
	s.disturbByEdits()
	return lullTables{s.lulls.balls.table.Share(), s.lulls.walkers.table.Share()}
}

// restoreLulls follows the restoring of all that disturbs them. It returns how many have moved.
func (s *Space) restoreLulls(from *lullTables) (moved int) {
	restore := func(l *lulls, from *table.Table[lull]) {
		l.table.Restore(from, func(slot int32, old, now *lull) {
			if l.reindex(slot, old, now); old.area != now.area {
				moved++
			}
		})
	}
	restore(&s.lulls.balls, &from.balls)
	restore(&s.lulls.walkers, &from.walkers)
	s.lulls.seen = s.pixels.Revision()
	return moved
}

// beginLull follows a step that has left a ball, and its rope if that is not nil, as they were.
// There is no lull while anything within their reach is awake.
func (s *Space) beginLull(l *lulls, slot int32, b *move.Ball, force collide.Vec, rope *move.Rope) {
	// A ball looks furthest when it seeks a way out of a body: its diameter, 32 pixels and a stride.
	const beyond = 40
	area := collide.Box{Min: b.Position, Max: b.Position}
	if rope != nil {
		s.points = rope.AppendPoints(s.points[:0])
		for _, p := range s.points {
			area = area.Union(collide.Box{Min: p, Max: p})
		}
	}
	area = geom.Grow(area, float64(4*b.Radius)+float64(2*force.Len())+beyond)
	if m := s.ground.medium; m != nil && m.MayHoldPowder(area.Rect()) { // whether that lies depends on all that is under it
		area.Max.Y = max(area.Max.Y, float64(s.pixels.Height))
	}
	awake := false
	s.bodies.NearWithMovers(area, func(b *rigid.Body) { awake = awake || !b.Asleep() })
	s.walkers.near(area, func(w *Walker) { awake = awake || !s.bodies.Mover(w.mover).Asleep() })
	if !awake {
		l.set(slot, lull{area, true})
	}
}
