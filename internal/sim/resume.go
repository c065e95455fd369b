package sim

import (
	"image"
	"slices"

	"github.com/crater2d/crater/internal/matter/react"
)

// An agenda is where a space's next step has something to look at. With it the first step of a fork
// need not search the whole map and every body for that. It only narrows searches, so it is neither
// hashed nor saved. The zero value narrows none.
type agenda struct {
	covers bool // the bodies' footprints are in use

	loose     areas // for powder and liquid
	reactions areas
	seen      react.Set
	reactants []int32 // bodies' slots

	unsensed unsensed
}

// areas are parts of the map, unless they are not known.
type areas struct {
	known bool
	list  []image.Rectangle
}

// keepAreas copies s.areas, unless looking everywhere would be no worse.
func (s *Space) keepAreas() areas {
	const most = 2048
	if len(s.areas) > most || slices.Contains(s.areas, s.pixels.Bounds()) {
		return areas{}
	}
	return areas{true, slices.Clone(s.areas)}
}

// agenda follows noteEdits.
func (s *Space) agenda() (a agenda) {
	s.ground.loose.Of = s.pixels.Loose
	// A space that is dry, or has yet to step, keeps no track of its loose matter.
	wet, r := s.footprints.begun && s.ground.loose.In(s.pixels), s.reactor
	if a.covers = wet || r != nil && r.engine.AirReacts(); a.covers {
		s.cover() // which tells the others what has moved
	}
	if wet {
		if s.areas = s.flow.AppendAwake(s.areas[:0], s.pixels); s.liquid != nil {
			s.areas = s.liquid.AppendAwake(s.areas)
		}
		a.loose = s.keepAreas()
	}
	if r != nil {
		s.areas = r.engine.AppendAwake(s.areas[:0])
		a.reactions, a.seen = s.keepAreas(), r.engine.Seen()
		a.reactants = slices.Concat(r.changed.slots, r.due.slots, r.lagging.slots, r.shielded.slots)
	}
	a.unsensed.copyFrom(&s.sensors.unsensed)
	return a
}

// resume follows the restoring of a new space.
func (s *Space) resume(a *agenda) {
	if a.loose.known {
		if s.liquid != nil {
			s.liquid.Resume(a.loose.list)
			s.flow.PowderOnly = true // or it would not be known
		}
		s.flow.Resume(s.pixels, &s.footprints.cover.Obstacles, a.loose.list)
	}
	if a.reactions.known {
		s.newReactor()
		s.reactor.engine.Resume(&a.seen, a.reactions.list)
		for _, slot := range a.reactants {
			s.reactor.changed.add(slot)
		}
	}
}
