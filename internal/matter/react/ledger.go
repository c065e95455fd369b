package react

import (
	"cmp"
	"image"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A ledger is what has come up in a step. Nearly all of it is for pixels that nothing else
// wants, and stays in bit planes. Only the rest has to be put in order.
type ledger struct {
	sheets []*sheet // the first len(index) are in use
	index  map[sheetKey]*sheet
	last   *sheet
	events []event
}

type sheetKey struct {
	owner collide.ID // 0 for the map
	place store.Key
}

// A sheet is the ledger's part for one tile of the map or of a body.
type sheet struct {
	sheetKey
	wanted      store.Plane  // by any event, and not yet taken by one in ledger.events
	contested   store.Sparse // wanted by more than one
	conversions []conversion
}

// A conversion is pixels that all change in one way.
type conversion struct {
	from, into store.Material
	order      dice
	pixels     store.Sparse
}

// An event changes one pixel or two, or else nothing.
type event struct {
	order uint64
	sites [2]site
}

// A site is one pixel's part in an event. It has no sheet if the pixel stays as it is.
type site struct {
	sheet      *sheet
	x, y       uint8
	from, into store.Material
}

func (p *site) isContested() bool {
	return p.sheet != nil && p.sheet.contested.Row(int(p.y))>>p.x&1 != 0
}

func (l *ledger) reset() {
	// A step in which the whole map reacts need not be paid for ever after.
	const keptSheets, keptEvents = 4096, 1 << 16
	if len(l.index) == 0 && (len(l.sheets) > keptSheets || cap(l.events) > keptEvents) {
		l.sheets, l.events, l.index = nil, nil, map[sheetKey]*sheet{}
	}
	clear(l.index)
	l.last, l.events = nil, l.events[:0]
}

func (l *ledger) sheetOf(b *Body, place image.Point) *sheet {
	key := sheetKey{b.ID, store.KeyOf(place)}
	if l.last != nil && l.last.sheetKey == key {
		return l.last
	}
	if l.last = l.index[key]; l.last == nil {
		if len(l.index) == len(l.sheets) {
			l.sheets = append(l.sheets, new(sheet))
		}
		s := l.sheets[len(l.index)]
		s.sheetKey, s.conversions = key, s.conversions[:0]
		s.wanted, s.contested.Rows = store.Plane{}, 0
		l.index[key], l.last = s, s
	}
	return l.last
}

// claim records an event for each of some pixels, which changes only that.
func (s *sheet) claim(pixels *store.Sparse) {
	for y := range grid.Bits(pixels.Rows) {
		s.want(y, pixels.Words[y&store.TileMask])
	}
}

func (s *sheet) want(y int, pixels uint64) {
	wanted := &s.wanted[y&store.TileMask]
	if again := *wanted & pixels; again != 0 {
		s.contested.Add(y, again)
	}
	*wanted |= pixels
}

// addConversion appends one with no pixels.
func (s *sheet) addConversion(from, into store.Material, order dice) *conversion {
	s.conversions = slices.Grow(s.conversions, 1)[:len(s.conversions)+1]
	c := &s.conversions[len(s.conversions)-1]
	c.from, c.into, c.order, c.pixels.Rows = from, into, order, 0
	return c
}

func (l *ledger) siteOf(b *Body, at image.Point, from, into store.Material) site {
	if from == into {
		return site{}
	}
	return site{l.sheetOf(b, store.PlaceOf(at)), uint8(at.X & store.TileMask), uint8(at.Y & store.TileMask), from, into}
}

func (l *ledger) claimPair(order uint64, a, b site) {
	e := event{order, [2]site{a, b}}
	for _, p := range e.sites {
		if s := p.sheet; s != nil {
			s.want(int(p.y), 1<<p.x)
		}
	}
	l.events = append(l.events, e)
}

// Resolve ends the rolls of a step, and gives each pixel to the first event that wants it.
func (e *Engine) Resolve() {
	l := &e.ledger
	sheets := l.sheets[:len(l.index)]
	slices.SortFunc(sheets, func(a, b *sheet) int { return cmp.Or(cmp.Compare(a.owner, b.owner), cmp.Compare(a.place, b.place)) })
	for _, s := range sheets {
		l.takeContested(s)
	}
	contested := l.events[:0]
	for i := range l.events {
		if e := &l.events[i]; e.sites[0].isContested() || e.sites[1].isContested() {
			contested = append(contested, *e)
		} else {
			e.carryOut()
		}
	}
	l.events = contested
	slices.SortFunc(l.events, func(a, b event) int { return cmp.Compare(a.order, b.order) })
	for i := range l.events {
		l.events[i].carryOut()
	}
}

// takeContested moves a sheet's contested pixels from its conversions to events of their own.
func (l *ledger) takeContested(s *sheet) {
	for i := range s.conversions {
		c := &s.conversions[i]
		for y := range grid.Bits(c.pixels.Rows & s.contested.Rows) {
			contested := c.pixels.Words[y] & s.contested.Words[y]
			c.pixels.Rows &^= 1 << y
			c.pixels.Set(y, c.pixels.Words[y]^contested)
			for x := range grid.Bits(contested) {
				l.events = append(l.events, event{c.order.single(x, y), [2]site{{s, uint8(x), uint8(y), c.from, c.into}}})
			}
		}
	}
}

// carryOut adds an event to the conversions, unless one of its pixels has been taken.
func (e *event) carryOut() {
	for _, p := range e.sites {
		if p.sheet != nil && p.sheet.wanted[p.y]>>p.x&1 == 0 {
			return
		}
	}
	for _, p := range e.sites {
		if p.sheet != nil {
			p.sheet.wanted[p.y] &^= 1 << p.x
			p.sheet.pixelsOf(p.from, p.into).Add(int(p.y), 1<<p.x)
		}
	}
}

func (s *sheet) pixelsOf(from, into store.Material) *store.Sparse {
	for i := range s.conversions {
		if c := &s.conversions[i]; c.from == from && c.into == into {
			return &c.pixels
		}
	}
	return &s.addConversion(from, into, 0).pixels
}
