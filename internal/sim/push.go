package sim

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/immerse"
	"github.com/crater2d/crater/internal/matter/liquid"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// splashSpeed is the least at which a body splashes, in pixels a step.
const splashSpeed = 1.5

// moves is how the footprints of the bodies and the walkers change in a step.
type moves struct {
	bySlot     []*footprintMove
	remembered []int32
	stepped    []*footprintMove
	liquid     liquid.Move
}

type footprintMove struct {
	id    ID // 0 unless the body's footprint was remembered in this step
	slot  int32
	delta collide.Vec

	unsounded bool // it took part in this step, and has yet to be told how it lies in liquid

	immerse.Passage
	body, held grid.Grid // as they were
	cargo      immerse.Cargo

	// The footprint with the holds that keep liquid out.
	sealedBefore, sealedNow grid.Grid
	before, now             *grid.Grid
}

func (m *moves) of(slot int32) *footprintMove {
	for len(m.bySlot) <= int(slot) {
		m.bySlot = append(m.bySlot, nil)
	}
	if m.bySlot[slot] == nil {
		m.bySlot[slot] = &footprintMove{slot: slot}
	}
	return m.bySlot[slot]
}

// rememberFootprints runs just before the bodies move.
func (s *Space) rememberFootprints() {
	if s.load == nil || s.ground.dry {
		return
	}
	s.cover()
	for b := range s.bodies.Stepped() {
		s.remember(b)
	}
	for b := range s.bodies.AwakeMovers() {
		s.remember(b)
	}
}

func (s *Space) remember(b *rigid.Body) *footprintMove {
	m := s.moves.of(rigid.SlotOf(b.ID))
	m.body.Copy(s.footprintOf(b))
	m.id, m.Passage = b.ID, immerse.Passage{Body: &m.body, Before: b.Frame()}
	if held := s.footprints.cover.Held(m.slot); held != nil {
		m.held.Copy(held)
		m.Held = &m.held
	}
	s.moves.remembered = append(s.moves.remembered, m.slot)
	return m
}

// moveOf returns what a body has done in this step. One that was made in it has not moved.
func (s *Space) moveOf(b *rigid.Body, delta collide.Vec) *footprintMove {
	m := s.moves.of(rigid.SlotOf(b.ID))
	if m.id != b.ID {
		s.remember(b)
	}
	m.Now, m.delta = b.Frame(), delta
	return m
}

// pushAside takes along what the bodies and the walkers hold, and moves the rest of the loose matter out of them.
func (s *Space) pushAside() {
	if s.load == nil {
		return
	}
	medium, cover, all := s.ground.medium, s.cover(), s.moves.stepped[:0]
	for b := range s.bodies.Stepped() {
		all = append(all, s.moveOf(b, b.Delta))
	}
	for _, m := range all {
		m.before = sealed(&m.sealedBefore, m.Body, medium.Holds(m.Body, m.Held))
		medium.Lift(&m.cargo, &m.Passage)
	}
	for _, slot := range s.walkers.moving {
		m := s.moveOf(s.bodies.Mover(s.walkers.table.At(slot).mover), s.walkers.obstacles[slot].Delta)
		m.before, m.cargo = m.Body, immerse.Cargo{}
		all = append(all, m)
	}
	immersed := 0
	for _, m := range all {
		if s.bodies.InSlot(m.slot).Density > 0 {
			immersed++
		}
		m.now = sealed(&m.sealedNow, cover.Footprint(m.slot), medium.Holds(cover.Footprint(m.slot), cover.Held(m.slot)))
		if m.cargo.Empty() { // what has fallen into an empty hold stays there
			medium.PushPowder(cover.Footprint(m.slot), m.delta)
		} else {
			medium.PushPowder(m.now, m.delta)
		}
	}
	for _, m := range all {
		s.displaceLiquid(m, immersed > liquid.Crowd)
	}
	for _, m := range all {
		if !m.cargo.Empty() {
			medium.Stow(&m.cargo, cover.Footprint(m.slot), cover.Held(m.slot), func(at image.Point, of store.Material) {
				s.Launch(particle.Particle{Position: geom.Middle(at), Material: of})
			}, s.lose)
		}
	}
	for _, slot := range s.moves.remembered {
		s.moves.bySlot[slot].id = 0
	}
	s.moves.stepped, s.moves.remembered = all, s.moves.remembered[:0]
}

// sealed returns a footprint with its holds, in dst if it has any.
func sealed(dst, body, holds *grid.Grid) *grid.Grid {
	if holds == nil {
		return body
	}
	dst.Copy(body)
	dst.Or(holds, image.Point{})
	return dst
}

func (s *Space) displaceLiquid(m *footprintMove, crowded bool) {
	if s.liquid == nil {
		return
	}
	b, move := s.bodies.InSlot(m.slot), &s.moves.liquid
	m.unsounded = true
	*move = liquid.Move{Slot: m.slot, Before: m.before, Now: m.now, Center: b.Pose.Origin, Delta: m.delta, Turn: b.Turn, Crowded: crowded, Waterline: math.Inf(1)}
	if b.Density > 0 {
		move.Waterline = b.Waterline
	}
	if m.delta.Len() > splashSpeed {
		move.Splash = s.rules.Debris.Splash
	}
	s.liquid.Displace(move)
}

// carryParticles takes along with each body the particles that it has overtaken, which would otherwise pass through its walls.
func (s *Space) carryParticles() {
	if len(s.moves.remembered) == 0 {
		return
	}
	cover := s.footprints.cover
	for i := range s.particles {
		p := &s.particles[i]
		at := p.Position.Pixel()
		if cover.Tile(at.X>>store.TileShift, at.Y>>store.TileShift) == nil {
			continue
		}
		if b := s.carrierOf(at); b != nil {
			to := s.moveOf(b, b.Delta).Carry(p.Position)
			if end := to.Pixel(); end.In(s.pixels.Bounds()) && !s.isStatic(end) {
				p.Position = to
			}
		}
	}
}

// carrierOf returns the body of the lowest slot that has moved, and covers a pixel, holds it or held it. It may be nil.
func (s *Space) carrierOf(at image.Point) (carrier *rigid.Body) {
	cover := s.footprints.cover
	for _, slot := range cover.SlotsIn(store.PlaceOf(at)) {
		b, m := s.bodies.InSlot(slot), s.moves.of(slot)
		if m.id != b.ID || carrier != nil && carrier.ID < b.ID {
			continue
		}
		for _, g := range [...]*grid.Grid{cover.Footprint(slot), cover.Held(slot), m.Held} {
			if g != nil && g.Get(at.X, at.Y) {
				carrier = b
			}
		}
	}
	return carrier
}

func (s *Space) isStatic(p image.Point) bool {
	m := s.pixels.At(p.X, p.Y)
	return m != store.Air && s.pixels.Static.Sees(m)
}
