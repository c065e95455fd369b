package sim

import (
	"cmp"
	"slices"
)

// retireBodies ends a step.
func (s *Space) retireBodies() {
	for _, id := range s.lost {
		if s.bodies.Body(id) != nil { // it may have burnt away or shattered since
			s.discard(id, &s.report)
		}
	}
	s.settleDue(&s.report)
	s.enforceCap(&s.report)
}

// discard removes a body, and reports it and its pixels as gone.
func (s *Space) discard(id ID, report *Report) {
	report.Removed.addAll(SpriteOf(s.bodies.Body(id)).Counts())
	s.remove(id, report)
	report.Gone = append(report.Gone, id)
}

// A sleeper is a body that may be settled.
type sleeper struct {
	id     ID
	since  uint64
	height float64
}

// sleepers lists the bodies that fell asleep on the map no later than a time: the
// earliest first, and of those the lowest, which the others may rest on. It also
// returns the earliest time of those that it left out, or the present.
func (s *Space) sleepers(until uint64) (list []sleeper, next uint64) {
	next = s.clock
	for b, since := range s.bodies.Sleepers() {
		if since <= until {
			list = append(list, sleeper{b.ID, since, -b.Pose.Origin.Dot(s.rules.Gravity)})
		} else {
			next = min(next, since)
		}
	}
	slices.SortStableFunc(list, func(a, b sleeper) int {
		return cmp.Or(cmp.Compare(a.since, b.since), cmp.Compare(a.height, b.height))
	})
	return list, next
}

// settleOrDiscard is for a body that must go, even if it is too far off to be settled.
func (s *Space) settleOrDiscard(id ID, report *Report) {
	if s.settle(id, true, report) != nil {
		s.discard(id, report)
	}
}

// settleDue carries out Rules.SettleAfter.
func (s *Space) settleDue(report *Report) {
	after := uint64(s.rules.SettleAfter)
	if after == 0 || s.clock < max(s.settleAt, after) {
		return
	}
	due, next := s.sleepers(s.clock - after)
	s.settleAt = next + after
	for _, body := range due {
		s.settleOrDiscard(body.id, report)
	}
}

// enforceCap carries out Rules.MaxBodies.
func (s *Space) enforceCap(report *Report) {
	excess := func() int { return max(s.bodies.Len()-s.rules.MaxBodies, 0) }
	if s.rules.MaxBodies == 0 || excess() == 0 {
		return
	}
	sleepers, _ := s.sleepers(s.clock)
	for _, body := range sleepers[:min(excess(), len(sleepers))] {
		s.settleOrDiscard(body.id, report)
	}
	if excess() == 0 {
		return
	}
	s.ids = s.ids[:0]
	for b := range s.bodies.All() {
		if !b.Kinematic {
			s.ids = append(s.ids, b.ID)
		}
	}
	area := func(id ID) int { return SpriteOf(s.bodies.Body(id)).Area() }
	slices.SortStableFunc(s.ids, func(a, b ID) int { return cmp.Compare(area(a), area(b)) })
	for _, id := range s.ids[:min(excess(), len(s.ids))] {
		s.discard(id, report)
	}
}
