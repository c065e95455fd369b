package sim

import (
	"cmp"
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// place gives a body a placing, with a shape of the same pixels. What it holds goes with it at once, as it would in a step.
func (s *Space) place(id ID, shape *rigid.Shape, placing rigid.Placing) {
	b, medium := s.bodies.Body(id), s.ground.medium
	if medium == nil || shape == b.Shape && placing.Pose == b.Pose || len(s.particles) == 0 && !s.mayMeetLoose(b, placing.Pose.Origin, shape.Figure.Radius) {
		s.bodies.Replace(id, shape, placing)
		return
	}
	s.cover()
	m := s.remember(b)
	s.bodies.Replace(id, shape, placing)
	cover := s.cover()
	m.Now = s.bodies.Body(id).Frame()
	s.placeParticles(m)
	medium.Lift(&m.cargo, &m.Passage, medium.Holds(m.Body, m.Held))
	if body, chambers := cover.Footprint(m.slot), cover.Chambers(m.slot); chambers != nil || !m.cargo.Empty() {
		s.shutChambers(true, m)
		medium.Clear(sealed(&m.sealedNow, body, medium.Holds(body, cover.Held(m.slot))))
		if s.shutChambers(false, m); chambers != nil {
			medium.Expel(body, chambers, true, s.throwPixel)
		}
		s.stow(m)
	}
	s.moves.forget()
	s.lodgeExcess()
}

// mayMeetLoose is false only if there is no powder or liquid at a body, or within a radius of a place.
func (s *Space) mayMeetLoose(b *rigid.Body, to collide.Vec, radius float64) bool {
	here := b.Bounds().Rect().Inset(-2)
	there := geom.PixelRect(to.Pixel()).Inset(-int(radius) - 3)
	return s.ground.medium.MayHoldLoose(here) || s.ground.medium.MayHoldLoose(there.Intersect(s.pixels.Bounds()))
}

// shutChambers makes those of some bodies walls to loose matter, or opens them again.
func (s *Space) shutChambers(shut bool, bodies ...*footprintMove) {
	for _, m := range bodies {
		s.footprints.cover.Shut(m.slot, shut)
	}
	s.footprints.cover.Flush(func(image.Rectangle) {})
}

func (s *Space) stow(m *footprintMove) {
	if !m.cargo.Empty() {
		s.ground.medium.Stow(&m.cargo, m.slot, s.throwPixel, s.lose)
	}
}

func (s *Space) throwPixel(at image.Point, of store.Material) {
	s.Launch(particle.Particle{Position: geom.Middle(at), Material: of})
}

// carryParticles takes along with each body the particles that it held or has overtaken, which would otherwise pass through its walls.
func (s *Space) carryParticles() {
	if len(s.moves.remembered) == 0 || len(s.particles) == 0 {
		return
	}
	cover := s.cover()
	s.findLeavers()
	for i := range s.particles {
		p := &s.particles[i]
		at := p.Position.Pixel()
		if len(s.moves.leavers) == 0 && cover.Tile(at.X>>store.TileShift, at.Y>>store.TileShift) == nil {
			continue
		}
		if b := s.carrierOf(at); b != nil {
			m := s.moveOf(b, b.Delta)
			p.Position = s.onItsSide(s.shortOfGround(p.Position, m.Carry(p.Position)), at, m)
		}
	}
}

// placeParticles is carryParticles for a body that has leapt, and so has overtaken nothing.
func (s *Space) placeParticles(m *footprintMove) {
	for i := range s.particles {
		p := &s.particles[i]
		at := p.Position.Pixel()
		if to := m.Carry(p.Position); grid.OrEmpty(m.Held).Get(at.X, at.Y) && s.isOpen(to.Pixel()) {
			p.Position = to
		}
		p.Position = s.onItsSide(p.Position, at, m)
	}
}

func (s *Space) isOpen(p image.Point) bool {
	return p.In(s.pixels.Bounds()) && !s.pixels.HasAt(p, &s.pixels.Static)
}

// shortOfGround returns where a move ends that goes from pixel to side neighbour, and stops at the ground.
func (s *Space) shortOfGround(from, to collide.Vec) collide.Vec {
	at, end := from.Pixel(), to.Pixel()
	for at != end {
		left := end.Sub(at)
		step := image.Pt(cmp.Compare(left.X, 0), 0)
		if max(left.Y, -left.Y) > max(left.X, -left.X) {
			step = image.Pt(0, cmp.Compare(left.Y, 0))
		}
		if !s.isOpen(at.Add(step)) {
			return geom.Middle(at)
		}
		at = at.Add(step)
	}
	return to
}

func (s *Space) findLeavers() {
	s.moves.leavers = s.moves.leavers[:0]
	tilesOf := func(r image.Rectangle) image.Rectangle {
		return image.Rectangle{Min: store.PlaceOf(r.Min), Max: store.PlaceOf(r.Max.Add(image.Pt(store.TileMask, store.TileMask)))}
	}
	for _, slot := range s.moves.remembered {
		if m := s.moves.of(slot); m.Held != nil && !tilesOf(m.Held.Extent()).In(tilesOf(s.footprints.cover.Footprint(slot).Rect())) {
			s.moves.leavers = append(s.moves.leavers, m)
		}
	}
}

// carrierOf returns the body of the lowest ID that has moved, and covers a pixel, holds it or held it. It may be nil.
func (s *Space) carrierOf(at image.Point) (carrier *rigid.Body) {
	cover := s.footprints.cover
	try := func(m *footprintMove, g *grid.Grid) {
		if g == nil || !g.Get(at.X, at.Y) {
			return
		}
		if b := s.bodies.InSlot(m.slot); b != nil && m.id == b.ID && (carrier == nil || b.ID < carrier.ID) {
			carrier = b
		}
	}
	for _, slot := range cover.SlotsIn(store.PlaceOf(at)) {
		if m := s.moves.of(slot); m.id != 0 {
			try(m, cover.Footprint(slot))
			try(m, cover.Held(slot))
			try(m, m.Held)
		}
	}
	for _, m := range s.moves.leavers {
		try(m, m.Held)
	}
	return carrier
}

// onItsSide keeps a particle that was carried from a pixel in its chamber, or out of all. A thin wall is within the error of rounding to pixels.
func (s *Space) onItsSide(p collide.Vec, from image.Point, carrier *footprintMove) collide.Vec {
	const furthest = 2
	cover, at := s.footprints.cover, p.Pixel()
	if chambers := cover.Chambers(carrier.slot); chambers != nil && grid.OrEmpty(carrier.Chambers).Get(from.X, from.Y) {
		if chambers.Get(at.X, at.Y) {
			return p
		}
		for reach := 1; reach <= furthest; reach++ {
			for i := range (2*reach + 1) * (2*reach + 1) {
				if q := at.Add(image.Pt(i%(2*reach+1)-reach, i/(2*reach+1)-reach)); chambers.Get(q.X, q.Y) {
					return s.shortOfGround(p, geom.Middle(q))
				}
			}
		}
	} else if slot := cover.ChamberAt(at.X, at.Y); slot >= 0 {
		if m := s.moves.of(slot); m.id != 0 && !grid.OrEmpty(m.Chambers).Get(from.X, from.Y) {
			return geom.Middle(cover.WallFrom(at, s.pixels))
		}
	}
	return p
}
