package crater

import (
	"cmp"
	"image"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/terrain"
)

// Settle turns a body into terrain where it lies, at its angle and in its colours.
// Each of its pixels lands on a pixel of its own. Powder and liquid are pushed aside.
// The pixels that still find their place taken, or are off the map, are reported as removed. A sleeping body may be moved by one
// pixel, to stand on the ground and not just in or over it.
//
// It fails with [ErrNoBody], and where [terrain.Piece.Rotate] does.
func (s *Space) Settle(id ID) (Report, error) {
	if s.bodies.Body(id) == nil {
		return Report{}, ErrNoBody
	}
	var report Report
	err := s.settle(id, s.bodies.Body(id).Asleep(), &report)
	return report, err
}

func (s *Space) settle(id ID, resting bool, report *Report) error {
	b := s.bodies.Body(id)
	piece, err := b.Shape.Piece.Rotate(b.Rotation, b.Shape.Center, b.Position)
	if err != nil {
		return err
	}
	stamp := terrain.Stamp{Piece: piece}
	if resting {
		stamp.Offset = s.footing(piece)
	}
	bounds := piece.Mask.Bounds().Add(stamp.Offset)
	room := piece.Mask.Crop(bounds.Intersect(s.terrain.Bounds()).Sub(stamp.Offset))
	if s.store().HasLoose() {
		s.clearFor(room, stamp.Offset)
		// Liquid that found no room must stay, and not be pushed into other bodies by the stamp.
		stamp.Piece = &terrain.Piece{Mask: piece.Mask.Clone(), Materials: piece.Materials, Colors: piece.Colors}
		var liquid terrain.Filter
		*store.FilterOf(&liquid) = s.store().Liquid
		wet := s.terrain.Mask(bounds, liquid)
		stamp.Piece.Mask.Erase(wet, stamp.Offset.Mul(-1))
		room.Erase(wet, stamp.Offset.Mul(-1))
	}
	room.Erase(s.terrain.Mask(bounds, terrain.Filter{}), stamp.Offset.Mul(-1))
	if _, err := s.terrain.Stamp(stamp); err != nil {
		return err
	}
	piece.Mask.Erase(room, image.Point{})
	rigid.EachRun(piece, func(_, x0, x1 int, m terrain.Material) { report.count(m, x1-x0) })
	s.bodies.Remove(id)
	report.Settled = append(report.Settled, id)
	return nil
}

// clearFor pushes the powder and liquid aside from under a mask at an offset.
func (s *Space) clearFor(mask *bitmap.Mask, offset image.Point) {
	s.editor().Displace(mask.Bounds().Add(offset), func(place image.Point, pixels *store.Plane) {
		corner := store.Corner(place).Sub(offset)
		grid.Of(mask).Read(pixels[:], corner.X, corner.Y)
	}, s.store().Loose, &s.bodies.Cover().Obstacles)
}

// footing returns the move, of at most a pixel along gravity, that undoes a
// resting piece's rounding into the ground or clear of it.
func (s *Space) footing(p *terrain.Piece) image.Point {
	down := particle.Down(s.rules.Gravity)
	blocked := func(steps int) bool { return s.terrain.OverlapsMask(p.Mask, down.Mul(steps), terrain.Filter{}) }
	for _, steps := range [...]int{0, -1, 1} {
		if !blocked(steps) && blocked(steps+1) {
			return down.Mul(steps)
		}
	}
	return image.Point{}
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
			list = append(list, sleeper{b.ID, since, -b.Position.Dot(s.rules.Gravity)})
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

// settleDue carries out Options.SettleAfter.
func (s *Space) settleDue(report *Report) {
	after := uint64(s.rules.settleAfter)
	if after == 0 || s.clock < max(s.settleAt, after) {
		return
	}
	due, next := s.sleepers(s.clock - after)
	s.settleAt = next + after
	for _, body := range due {
		s.settleOrDiscard(body.id, report)
	}
}

// enforceCap carries out Options.MaxBodies.
func (s *Space) enforceCap(report *Report) {
	excess := func() int { return max(s.Len()-s.rules.maxBodies, 0) }
	if s.rules.maxBodies == 0 || excess() == 0 {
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
	area := func(id ID) int { return s.bodies.Body(id).Shape.Piece.Area }
	slices.SortStableFunc(s.ids, func(a, b ID) int { return cmp.Compare(area(a), area(b)) })
	for _, id := range s.ids[:min(excess(), len(s.ids))] {
		s.discard(id, report)
	}
}
