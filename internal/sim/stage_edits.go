package sim

import (
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/immerse"
	"github.com/crater2d/crater/internal/physics/rigid"
)

// surroundingsMargin is how far from the bounds of something at rest an edit disturbs it.
const surroundingsMargin = 2

// takeInEdits deals with all that has been done to the map since the last step, by whatever means.
func (s *Space) takeInEdits() {
	s.liftIslands(&s.report)
	s.noteEdits()
	s.liftFromPerches(&s.report)
	s.noteEdits()
	if s.noteDryness(); s.ground.medium != nil && !s.ground.dry {
		s.cover()
	}
	s.wakeDisturbed()
	s.edited = s.edited[:0]
	if s.ground.firm.Trim(); s.ground.powder != nil {
		s.ground.powder.Trim()
	}
}

// wakeDisturbed wakes the bodies round which the map has changed.
//
// The journal's rectangles depend on the map's history and on whether it has a
// picture, so they only say where to look. The pixels decide.
func (s *Space) wakeDisturbed() {
	s.slots = s.slots[:0]
	for _, r := range s.edited {
		if r = r.Inset(-surroundingsMargin - 1); s.ground.medium != nil && s.ground.medium.MayHoldPowder(r) {
			r.Max.Y += immerse.HighestLoad
		}
		s.bodies.NearWithMovers(collide.BoxFromRect(r), func(b *rigid.Body) {
			if b.Asleep() && (!b.Kinematic || s.ground.medium != nil) {
				s.slots = append(s.slots, rigid.SlotOf(b.ID))
			}
		})
	}
	slices.Sort(s.slots)
	for _, slot := range slices.Compact(s.slots) {
		if b := s.bodies.InSlot(slot); b.Asleep() && s.isDisturbed(b) {
			s.bodies.Wake(slot)
		}
	}
}

// isDisturbed reports whether a sleeper's surroundings have changed by more than a ripple.
func (s *Space) isDisturbed(b *rigid.Body) bool {
	change, ripple := int64(s.surroundingsOf(b)-b.Surroundings), int64(8+b.Bounds().Rect().Dx()/2)
	return change < -ripple || change > ripple
}

// surroundingsOf returns a hash of the pixels that wake a sleeping body when they change. Liquid adds only its amount.
func (s *Space) surroundingsOf(b *rigid.Body) uint64 {
	switch {
	case !b.Kinematic && (s.ground.medium == nil || s.ground.dry || b.IsMover()):
		return surroundingsIn(s.pixels, b)
	case !b.Kinematic:
		return s.ground.medium.Surroundings(b.Bounds().Rect().Inset(-surroundingsMargin), s.footprintOf(b))
	case s.ground.medium != nil && !s.ground.dry:
		// It is still, so the cover is current even in the middle of a step.
		return s.ground.medium.Under(s.footprintOf(b))
	}
	return 0
}

func surroundingsIn(pixels *store.Store, b *rigid.Body) uint64 {
	return pixels.HashDense(b.Bounds().Rect().Inset(-surroundingsMargin))
}
