package sim

import (
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/rigid"
)

// A past is what led to a snapshot. A delta tells of it, but it is not state: it is neither hashed nor saved.
type past struct {
	origin    *byte // is the same for snapshots that have a common one before them; nil until the first
	steps     uint64
	latest    *chapter
	particles uint32 // the last serial given out
}

// A chapter is the events between one snapshot and the next. It never changes.
type chapter struct {
	*events
	number uint64
	before *chapter
	weight int // of all the chapters up to it that are still kept
}

// keptWeight is about how many events a snapshot remembers of those before the previous one.
const keptWeight = 1 << 13

// history is a space's past, and the events since. A space that has never had a snapshot keeps none.
type history struct {
	past
	pending events
}

// Record notes a call's report, for the next delta.
func (s *Space) Record(r *Report) {
	if s.history.origin != nil {
		s.history.pending.addReport(r)
	}
}

func (s *Space) recordStep() {
	if s.history.steps++; s.history.origin != nil {
		s.history.pending.addReport(&s.report)
		s.history.pending.addContacts(s.bodies.Contacts())
	}
}

// A stamp is a body that has settled: its shape, and how that was laid in the map.
type stamp struct {
	shape  *rigid.Shape
	pose   geom.Pose
	offset image.Point
}

func (s *Space) recordStamp(b *rigid.Body, offset image.Point) {
	if s.history.origin != nil {
		s.history.pending.addStamp(stamp{b.Shape, b.Pose, offset})
	}
}

// closeChapter returns the past of a snapshot that is being taken.
func (s *Space) closeChapter() past {
	h := &s.history
	if h.origin == nil {
		h.origin = new(byte)
	}
	if h.pending.weight() > 0 {
		told := new(events)
		told.add(&h.pending)
		told.latestCut = nil
		h.pending.reset()
		h.append(told)
	}
	s.numberParticles()
	return h.past
}

func (p *past) append(told *events) {
	if p.latest = p.latest.followedBy(told, p.number()+1); p.latest.weight <= 2*keptWeight {
		return
	}
	// Snapshots share the chapters, so the ones to keep are linked anew.
	kept := []*chapter{p.latest}
	for c := p.latest.before; c != nil && p.latest.weight-c.weight < keptWeight; c = c.before {
		kept = append(kept, c)
	}
	p.latest = nil
	for _, c := range slices.Backward(kept) {
		p.latest = p.latest.followedBy(c.events, c.number)
	}
}

func (c *chapter) followedBy(told *events, number uint64) *chapter {
	const ownWeight = 4
	next := &chapter{told, number, c, ownWeight + told.weight()}
	if c != nil {
		next.weight += c.weight
	}
	return next
}

func (p *past) number() uint64 {
	if p.latest == nil {
		return 0
	}
	return p.latest.number
}

// follows reports whether p is no earlier than another past of the same space.
func (p *past) follows(from *past) bool { return p.origin == from.origin && p.steps >= from.steps }

// stepsSince returns 0 if that is not known.
func (p *past) stepsSince(from *past) int {
	if !p.follows(from) {
		return 0
	}
	return int(min(p.steps-from.steps, math.MaxInt32))
}

// eventsSince returns those that are remembered, in order.
func (p *past) eventsSince(from *past) *events {
	var chapters []*chapter
	for c := p.latest; c != nil && p.follows(from) && c.number > from.number(); c = c.before {
		chapters = append(chapters, c)
	}
	all := new(events)
	for _, c := range slices.Backward(chapters) {
		all.add(c.events)
	}
	return all
}

// numberParticles gives the new ones serials, so that those ascend through the list.
func (s *Space) numberParticles() {
	h, previous := &s.history, uint32(0)
	wraps := uint64(h.particles)+uint64(len(s.particles)) > math.MaxUint32
	if wraps {
		h.particles = 0
	}
	for i := range s.particles {
		p := &s.particles[i]
		if p.Serial <= previous || wraps {
			h.particles++
			p.Serial = h.particles
		}
		previous = p.Serial
	}
}

// roundVec returns the nearest vector of whole units, of which so many make a pixel.
func roundVec(v collide.Vec, units float64) collide.Vec {
	return collide.Vec{X: float64(math.Round(v.X*units)/units) + 0, Y: float64(math.Round(v.Y*units)/units) + 0}
}
