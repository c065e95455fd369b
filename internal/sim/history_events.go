package sim

import (
	"image"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

const (
	// keptEvents is how many of each kind are sure to be kept from one snapshot to the next: the latest.
	keptEvents = 1 << 12

	// keptStampArea is the same for the pixels of the bodies that have settled.
	keptStampArea = 1 << 20

	// thudSpeed is the least closing speed of a contact that clients hear of.
	thudSpeed = 0.5
)

// events are the sum of some reports, in less memory.
type events struct {
	removed, added tally
	conversions    []Conversion
	terrain        change
	cuts           []cutEvent
	broken         []Break
	cracks         []Crack

	made, gone, settled, crushed []ID

	contacts   []rigid.Contact
	walkerHits []WalkerHit
	BallEvents

	stamps    []stamp
	stampArea int
	latestCut map[ID]int // in cuts
}

// A tally has the materials that it counts in order.
type tally []counted

type counted struct {
	material store.Material
	pixels   int
}

func (t *tally) add(c counted) {
	i, found := slices.BinarySearchFunc(*t, c, func(a, b counted) int { return int(a.material) - int(b.material) })
	if found {
		(*t)[i].pixels += c.pixels
	} else {
		*t = slices.Insert(*t, i, c)
	}
}

func (t *tally) addTally(o tally) {
	for _, c := range o {
		t.add(c)
	}
}

func (t *tally) addCounts(total int, counts *terrain.Counts) {
	if total != 0 {
		for m, pixels := range store.CountsOf(counts).All() {
			t.add(counted{m, pixels})
		}
	}
}

func (t tally) expand() (whole Tally) {
	for _, c := range t {
		whole.add(c.material, c.pixels)
	}
	return whole
}

// A change is a terrain.Change without its debris.
type change struct {
	bounds  image.Rectangle
	removed tally
	added   int
	hitRock bool
}

func changeOf(c *terrain.Change) change {
	own := change{bounds: c.Bounds, added: c.Added, hitRock: c.HitRock}
	own.removed.addCounts(c.Removed, &c.RemovedCounts)
	return own
}

func (c *change) any() bool { return c.hitRock || !c.bounds.Empty() }

func (c *change) add(o *change) {
	c.bounds, c.added, c.hitRock = c.bounds.Union(o.bounds), c.added+o.added, c.hitRock || o.hitRock
	c.removed.addTally(o.removed)
}

func (c *change) expand() terrain.Change {
	removed := c.removed.expand()
	return terrain.Change{Bounds: c.bounds, Removed: removed.Total, RemovedCounts: removed.Counts, Added: c.added, HitRock: c.hitRock}
}

type cutEvent struct {
	body  ID
	parts []ID
	change
}

// keep appends to a list, and drops its oldest once it is twice as long as it need be.
func keep[T any](list *[]T, more ...T) {
	if len(more) == 0 {
		return
	}
	if *list = append(*list, more...); len(*list) > 2*keptEvents {
		*list = slices.Delete(*list, 0, len(*list)-keptEvents)
	}
}

func (e *events) addReport(r *Report) {
	e.removed.addCounts(r.Removed.Total, &r.Removed.Counts)
	e.added.addCounts(r.Added.Total, &r.Added.Counts)
	cut := changeOf(&r.Terrain)
	e.terrain.add(&cut)
	for i := range r.Cut {
		e.addCut(&cutEvent{r.Cut[i].Body, r.Cut[i].Parts, changeOf(&r.Cut[i].Change)})
	}
	e.add(&events{
		conversions: r.Conversions, broken: r.Broken, cracks: r.Cracks, walkerHits: r.WalkerHits, BallEvents: r.BallEvents,
		made: r.Made, gone: r.Gone, settled: r.Settled, crushed: r.Crushed,
	})
}

// add shares no list with o.
func (e *events) add(o *events) {
	e.removed.addTally(o.removed)
	e.added.addTally(o.added)
	e.terrain.add(&o.terrain)
	for _, c := range o.conversions {
		e.conversions = addConversion(e.conversions, c)
	}
	for i := range o.cuts {
		e.addCut(&o.cuts[i])
	}
	for _, s := range o.stamps {
		e.addStamp(s)
	}
	keep(&e.broken, o.broken...)
	keep(&e.cracks, o.cracks...)
	keep(&e.made, o.made...)
	keep(&e.gone, o.gone...)
	keep(&e.settled, o.settled...)
	if keep(&e.crushed, o.crushed...); len(o.crushed) > 0 {
		slices.Sort(e.crushed)
		e.crushed = slices.Compact(e.crushed)
	}
	keep(&e.contacts, o.contacts...)
	keep(&e.walkerHits, o.walkerHits...)
	keep(&e.BallHits, o.BallHits...)
	keep(&e.Spent, o.Spent...)
	keep(&e.Released, o.Released...)
	keep(&e.Entered, o.Entered...)
	keep(&e.Left, o.Left...)
}

// addCut sums a cut into the body's previous one if that left it whole, as a fire cuts a body in every step.
func (e *events) addCut(c *cutEvent) {
	i, found := e.latestCut[c.body]
	if !found || i >= len(e.cuts) || e.cuts[i].body != c.body || len(e.cuts[i].parts) != 1 {
		if keep(&e.cuts, cutEvent{body: c.body}); e.latestCut == nil || len(e.latestCut) > 2*keptEvents {
			e.latestCut = map[ID]int{}
		}
		i = len(e.cuts) - 1
		e.latestCut[c.body] = i
	}
	e.cuts[i].parts = append(e.cuts[i].parts[:0], c.parts...)
	e.cuts[i].add(&c.change)
}

// addContacts keeps the thuds: for each pair that has just met, its hardest contact with the impulse of all.
func (e *events) addContacts(contacts []rigid.Contact) {
	for i := 0; i < len(contacts); {
		if !contacts[i].Began {
			i++
			continue
		}
		thud, impulse, speed := contacts[i], 0.0, 0.0
		for ; i < len(contacts) && contacts[i].A == thud.A && contacts[i].B == thud.B; i++ {
			if impulse, speed = impulse+contacts[i].Impulse, max(speed, contacts[i].Speed); contacts[i].Impulse > thud.Impulse {
				thud = contacts[i]
			}
		}
		if thud.Impulse, thud.Speed = impulse, speed; speed >= thudSpeed {
			keep(&e.contacts, thud)
		}
	}
}

func (e *events) addStamp(s stamp) {
	area := func(s stamp) int { return int(areaOf(spriteOf(s.shape).Bounds())) }
	e.stamps, e.stampArea = append(e.stamps, s), e.stampArea+area(s)
	if e.stampArea <= 2*keptStampArea && len(e.stamps) <= 2*keptEvents {
		return
	}
	dropped := 0
	for ; e.stampArea-area(e.stamps[dropped]) >= keptStampArea || len(e.stamps)-dropped > keptEvents; dropped++ {
		e.stampArea -= area(e.stamps[dropped])
	}
	e.stamps = slices.Delete(e.stamps, 0, dropped)
}

func areaOf(r image.Rectangle) int64 { return int64(r.Dx()) * int64(r.Dy()) }

// weight is about how many events there are, with a stamp's pixels counted by their memory.
func (e *events) weight() int {
	const pixelsPerEvent = 32
	n := len(e.removed) + len(e.added) + len(e.conversions) + len(e.cuts) + len(e.broken) + len(e.cracks) +
		len(e.made) + len(e.gone) + len(e.settled) + len(e.crushed) + len(e.contacts) + len(e.walkerHits) +
		len(e.BallHits) + len(e.Spent) + len(e.Released) + len(e.Entered) + len(e.Left) + len(e.stamps) + e.stampArea/pixelsPerEvent
	if e.terrain.any() {
		n++
	}
	return n
}

// reset keeps the memory of the lists that steps add to.
func (e *events) reset() {
	clear(e.latestCut)
	*e = events{
		removed: e.removed[:0], added: e.added[:0], conversions: e.conversions[:0], crushed: e.crushed[:0],
		contacts: e.contacts[:0], walkerHits: e.walkerHits[:0], latestCut: e.latestCut,
		BallEvents: BallEvents{e.BallHits[:0], e.Spent[:0], e.Released[:0], e.Entered[:0], e.Left[:0]},
	}
}

// report returns the events, but for the contacts. It keeps their lists.
func (e *events) report() Report {
	r := Report{
		Removed: e.removed.expand(), Added: e.added.expand(), Terrain: e.terrain.expand(), Conversions: e.conversions,
		Broken: e.broken, Cracks: e.cracks, WalkerHits: e.walkerHits, BallEvents: e.BallEvents,
		Made: e.made, Gone: e.gone, Settled: e.settled, Crushed: e.crushed,
	}
	for i := range e.cuts {
		r.Cut = append(r.Cut, Cut{e.cuts[i].body, e.cuts[i].expand(), e.cuts[i].parts})
	}
	return r
}
