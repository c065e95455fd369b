package rigid

import (
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/base/room"
	"github.com/crater2d/crater/internal/base/slotindex"
	"github.com/crater2d/crater/internal/base/table"
)

// A broadPhase finds the bodies whose swept bounds overlap. Its index holds fattened boxes, so that a
// heap that only trembles leaves it, and the pairs listed from it, as they are. Those depend on
// the past, and so each is tested again by the true bounds.
type broadPhase struct {
	index slotindex.Index
	slots table.Pages[broadSlot]
	end   int // no slot from here on has been set

	// When most bodies are awake, one pass over the index finds their neighbours sooner than a query for
	// each. Those of a slot i are then partners[starts[i]:starts[i+1]], in order.
	listed           bool
	bothWays         bool // otherwise only the earlier of two has the other
	starts, partners []int32

	// Scratch for listing.
	pairs, byPartner []slotPair
	near             []int32
}

type broadSlot struct {
	bounds, fat collide.Box
	indexed     bool
}

type slotPair struct{ slot, partner int32 }

// fatMargin is how far a side of a body's bounds may move, either way, before the index must hear of it.
const fatMargin = 1

func (p *broadPhase) set(slot int32, bounds collide.Box) {
	s := p.slots.Edit(slot)
	s.bounds = bounds
	holds := func(slack float64) bool { return math.Abs(slack-fatMargin) < fatMargin }
	if s.indexed && holds(bounds.Min.Y-s.fat.Min.Y) && holds(s.fat.Max.Y-bounds.Max.Y) && holds(bounds.Min.X-s.fat.Min.X) && holds(s.fat.Max.X-bounds.Max.X) {
		return
	}
	s.fat, s.indexed = geom.Grow(bounds, fatMargin), true
	p.listed, p.end = false, max(p.end, int(slot)+1)
	p.index.Put(slot, s.fat)
}

func (p *broadPhase) remove(slot int32) {
	if p.slots.Get(slot).indexed {
		p.index.Remove(slot)
		p.slots.Edit(slot).indexed, p.listed = false, false
	}
}

// inherit makes an empty broad phase a copy of another, which it only reads.
func (p *broadPhase) inherit(from *broadPhase) {
	p.index.Inherit(&from.index)
	p.slots.Inherit(&from.slots, nil)
	p.end = from.end
}

// each visits, in no set order, the slots whose bounds overlap an area.
func (p *broadPhase) each(area collide.Box, visit func(slot int32)) {
	p.index.Each(area, func(slot int32) {
		if p.slots.At(slot).bounds.Overlaps(area) {
			visit(slot)
		}
	})
}

// overlapping is each in order. The slots are good until the next call of it, or of neighbours.
func (p *broadPhase) overlapping(area collide.Box) []int32 {
	p.near = p.near[:0]
	p.each(area, func(slot int32) { p.near = append(p.near, slot) })
	slices.Sort(p.near)
	return p.near
}

// prepare begins a step in which some bodies are awake. It lists all the pairs, if that pays.
func (p *broadPhase) prepare(awake int) {
	const fewest = 32
	// Those that are awake take their turns in order, so the later of two need not know of the earlier.
	bothWays := awake < p.index.Len()
	if p.listed = p.listed && (p.bothWays || !bothWays); p.listed || awake < max(fewest, p.end/2) {
		return
	}
	p.listed, p.bothWays, p.pairs = true, bothWays, p.pairs[:0]
	p.index.EachPair(func(a, b int32) {
		if p.pairs = append(p.pairs, slotPair{min(a, b), max(a, b)}); bothWays {
			p.pairs = append(p.pairs, slotPair{max(a, b), min(a, b)})
		}
	})
	p.sortPairs()
}

// countPairs returns how many pairs are listed, if all bodies are awake, and otherwise 0.
func (p *broadPhase) countPairs() int {
	if !p.listed || p.bothWays {
		return 0
	}
	return len(p.pairs)
}

// sortPairs fills starts and partners by a radix sort: by partner, and then by slot.
func (p *broadPhase) sortPairs() {
	slots := p.end + 2
	room.Resize(&p.starts, 2*slots)
	room.Resize(&p.byPartner, len(p.pairs))
	room.Resize(&p.partners, len(p.pairs))
	clear(p.starts)
	ofSlots, ofPartners, byPartner, partners := p.starts[:slots], p.starts[slots:], p.byPartner, p.partners
	for _, pair := range p.pairs {
		ofSlots[pair.slot+2]++
		ofPartners[pair.partner+1]++
	}
	for i := 1; i < slots; i++ {
		ofSlots[i] += ofSlots[i-1]
		ofPartners[i] += ofPartners[i-1]
	}
	for _, pair := range p.pairs {
		byPartner[ofPartners[pair.partner]] = pair
		ofPartners[pair.partner]++
	}
	for _, pair := range byPartner {
		partners[ofSlots[pair.slot+1]] = pair.partner
		ofSlots[pair.slot+1]++
	}
}

// neighbours returns, in order, the slots whose bounds overlap a slot's. It may include that slot,
// and if all are awake it may leave out the earlier ones. They are good until the next call.
func (p *broadPhase) neighbours(slot int32) []int32 {
	slots, own := &p.slots, &p.slots.At(slot).bounds
	if !p.listed {
		return p.overlapping(*own)
	}
	partners := p.partners[p.starts[slot]:p.starts[slot+1]]
	room.Resize(&p.near, len(partners))
	near, count := p.near, 0
	for _, other := range partners {
		// Which overlap is hard to predict, so nothing branches on it.
		b := &slots.At(other).bounds
		near[count] = other
		count += bit(own.Min.X < b.Max.X) & bit(b.Min.X < own.Max.X) & bit(own.Min.Y < b.Max.Y) & bit(b.Min.Y < own.Max.Y)
	}
	return near[:count]
}

func bit(is bool) int {
	if is {
		return 1
	}
	return 0
}
