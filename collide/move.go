package collide

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/crater2d/crater/internal/base/floats"
)

// A Response is what a box does when [Index.Move] brings it to another.
type Response int

// The responses. Any other value acts as Slide.
const (
	Slide  Response = iota // go on along the other's side
	Stop                   // end the move there
	Bounce                 // go on, reflected in the other's side
	Pass                   // go through, and report the contact
	Ignore                 // go through, and report nothing
)

// String returns the name of r.
func (r Response) String() string {
	if r < Slide || r > Ignore {
		return "Response(" + strconv.Itoa(int(r)) + ")"
	}
	return [...]string{"Slide", "Stop", "Bounce", "Pass", "Ignore"}[r]
}

// A Contact is a box that [Index.Move] met.
type Contact struct {
	Hit               // Fraction is that of the whole move, all its legs counted
	ID       ID       // of the box met
	Response Response // what was done, so the same can be done to a velocity
}

// maxBounces is how often one move may bounce.
const maxBounces = 32

// Move moves a box of the index by delta, among the others. It returns where the
// box ends, and dst with the contacts appended in the order that they happened.
// For a stale ID it does nothing and returns false. With a box that is not valid,
// or a move that is not finite, the box stays where it is.
//
// respond chooses what to do about each box met; nil slides along all. It may be
// asked more than once, and about boxes that are never reached, so it must only
// answer: act on the contacts instead.
//
// The box never ends up overlapping one that blocks it, unless it started so. Boxes
// that it starts inside are the first contacts, in order of ID. It is not pushed out
// of them: it passes if it moves out or sideways, and responds if it heads deeper in.
// A box that it passes through is listed once, however often it enters.
//
// A bounce becomes a slide where the box has no room to bounce, and after 32 bounces.
func (x *Index[T]) Move(dst []Contact, id ID, delta Vec, respond func(ID, T) Response) (end Box, contacts []Contact, ok bool) {
	if !x.tree.has(id) {
		return Box{}, dst, false
	}
	self := id.slot()
	m := mover{tree: &x.tree, box: x.tree.boxes[self], contacts: dst, start: len(dst)}
	m.size = m.box.Size()
	m.goal = m.sized(m.box, m.box.Translate(delta))
	if !m.box.Valid() || !m.canGo() {
		return m.box, dst, true
	}
	m.run(func(slot int32) Response {
		switch {
		case slot == self:
			return Ignore
		case respond == nil:
			return Slide
		}
		return respond(x.tree.id(slot), x.values[slot])
	})
	x.tree.update(id, m.box)
	return m.box, m.contacts, true
}

// A mover is a move under way.
type mover struct {
	tree      *tree
	box, goal Box
	size      Vec
	elapsed   float64 // fraction of the move

	contacts []Contact
	start    int // where this move's contacts begin
}

func (m *mover) run(respond func(slot int32) Response) {
	bounces := 0
	var cornered [dims]bool // has bounced on this axis since it last got anywhere
	for {
		s, response := m.leg(respond)
		if s.id == 0 {
			m.box = m.goal
			return
		}
		o, axis := m.tree.boxes[s.id.slot()], s.first.axis
		if s.fraction > 0 {
			cornered = [dims]bool{}
		}
		if response == Bounce && (cornered[axis] || bounces == maxBounces) || response != Bounce && response != Stop {
			response = Slide
		}
		m.record(m.contact(&s, s.id.slot(), s.first, s.fraction, response))
		if s.first.time != startedInside {
			m.box = m.against(&s, o, respond)
			m.elapsed = m.overall(s.fraction)
		}
		if response == Stop {
			return
		}

		rest := 0.0
		if response == Bounce {
			rest = m.box.Min.at(axis) - m.goal.Min.at(axis)
			cornered[axis] = true
			bounces++
		}
		turned := m.sized(m.box, m.box.Translate(Vec{}.with(axis, rest)))
		m.goal = Box{m.goal.Min.with(axis, turned.Min.at(axis)), m.goal.Max.with(axis, turned.Max.at(axis))}
		if m.goal == m.box || !m.canGo() {
			return
		}
	}
}

func (m *mover) canGo() bool { return m.goal.Valid() && m.goal.Min.Sub(m.box.Min).Valid() }

// leg sweeps towards the goal, and lists what the box starts in or passes on the way.
func (m *mover) leg(respond func(slot int32) Response) (s sweep, response Response) {
	s.begin(m.box, m.goal, m.goal.Min.Sub(m.box.Min))
	listed := len(m.contacts)
	m.tree.cast(&s.ray, func(slot int32) {
		o := m.tree.boxes[slot]
		a, ok := s.meet(o)
		if !ok {
			return
		}
		r, inside := respond(slot), a.time == startedInside
		if r == Ignore {
			return
		}
		if (inside || r == Pass) && !m.reported(listed, slot) {
			m.contacts = append(m.contacts, m.contact(&s, slot, a, s.start.stopShort(a, s.delta, o, Vec{}), Pass))
		}
		if r == Pass || inside && a.normal.Dot(s.delta) >= 0 {
			return
		}
		if s.block(m.tree.id(slot), o, a); s.id.slot() == slot {
			response = r
		}
	})

	// The search may have listed boxes beyond the one that blocks.
	fresh := slices.DeleteFunc(m.contacts[listed:], func(c Contact) bool {
		a, _ := s.meet(m.tree.boxes[c.ID.slot()])
		return s.id != 0 && !c.StartedInside && a.time >= s.first.time
	})
	for i := range fresh {
		fresh[i].Fraction = min(fresh[i].Fraction, m.overall(s.fraction))
	}
	slices.SortFunc(fresh, func(a, b Contact) int {
		return cmp.Or(bit(b.StartedInside)-bit(a.StartedInside), cmp.Compare(a.Fraction, b.Fraction), cmp.Compare(a.ID, b.ID))
	})
	m.contacts = m.contacts[:listed+len(fresh)]
	return s, response
}

// record adds a contact that blocks. If that box is listed as one that the move started
// inside, and no time has gone by, the listing takes its response instead.
func (m *mover) record(c Contact) {
	for i := m.start; c.StartedInside && i < len(m.contacts); i++ {
		if old := &m.contacts[i]; old.ID == c.ID && old.Hit == c.Hit && old.Response == Pass {
			old.Response = c.Response
			return
		}
	}
	m.contacts = append(m.contacts, c)
}

// reported says whether a box is among the contacts of the legs before this one.
func (m *mover) reported(listed int, slot int32) bool {
	for i := m.start; i < listed; i++ {
		if m.contacts[i].ID.slot() == slot {
			return true
		}
	}
	return false
}

func (m *mover) contact(s *sweep, slot int32, a arrival, fraction float64, r Response) Contact {
	c := Contact{s.hit(m.tree.boxes[slot], a, fraction), m.tree.id(slot), r}
	c.Fraction = m.overall(fraction)
	return c
}

// overall turns a fraction of the present leg into one of the whole move.
func (m *mover) overall(fraction float64) float64 {
	return min(m.elapsed+float64((1-m.elapsed)*fraction), 1)
}

// sized restores the size that rounding took from a box when it moved, or in time it
// would no longer fit a gap of its own width.
func (m *mover) sized(before, b Box) Box {
	for axis := range dims {
		low, high := floats.KeepSize(before.Min.at(axis), before.Max.at(axis), b.Min.at(axis), b.Max.at(axis), m.size.at(axis))
		b = Box{b.Min.with(axis, low), b.Max.with(axis, high)}
	}
	return b
}

// against returns the box where s stops: flush with o, unless that last bit of
// rounding would put it in something else.
func (m *mover) against(s *sweep, o Box, respond func(slot int32) Response) Box {
	safe, axis := s.start.Translate(s.delta.Scale(s.fraction)), s.first.axis
	low, high := o.Min.at(axis)-m.size.at(axis), o.Min.at(axis)
	if s.first.normal.sum() > 0 {
		low, high = o.Max.at(axis), o.Max.at(axis)+m.size.at(axis)
	}
	if low == high { // flush, it would be in the seam behind o's neighbour, or on both sides of a thin wall
		low = math.Nextafter(low, s.first.normal.sum()*math.MaxFloat64)
		high = low
	}
	flush := m.sized(s.start, safe)
	flush = Box{flush.Min.with(axis, low), flush.Max.with(axis, high)}
	if flush == safe {
		return safe
	}
	free := flush.Valid()
	m.tree.search(flush, func(slot int32) {
		if !safe.Overlaps(m.tree.boxes[slot]) {
			r := respond(slot)
			free = free && (r == Pass || r == Ignore)
		}
	})
	if free {
		return flush
	}
	return safe
}
