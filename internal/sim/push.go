package sim

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/table"
	"github.com/crater2d/crater/internal/matter/immerse"
	"github.com/crater2d/crater/internal/matter/liquid"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// Speeds are in pixels a step.
const (
	splashSpeed = 1.5 // the least at which a body splashes

	// A slower body does not count towards a crowd. Those of a crowd are sounded roughly, which would keep a raft astir.
	crowdingSpeed = 0.25
)

// moves is how the footprints of the bodies and the walkers change in a step.
type moves struct {
	bySlot     table.Pages[*footprintMove]
	remembered []int32
	stepped    []*footprintMove
	leavers    []*footprintMove // those whose holds were in a tile that they have left
	liquid     liquid.Move
	slush      []slush
	shut       grid.Grid // a footprint with its chambers
}

type footprintMove struct {
	id    ID // 0 unless the body's footprint was remembered in this step
	slot  int32
	delta collide.Vec

	listed    bool // in stepped
	unsounded bool // it took part in this step, and has yet to be told how it lies in liquid

	immerse.Passage
	body, held, chambers grid.Grid // as they were
	cargo                immerse.Cargo

	// The footprint with the holds that keep liquid out.
	sealedBefore, sealedNow grid.Grid
	before, now             *grid.Grid
}

func (m *moves) of(slot int32) *footprintMove {
	move := m.bySlot.Edit(slot)
	if *move == nil {
		*move = &footprintMove{slot: slot}
	}
	return *move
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
	if chambers := s.footprints.cover.Chambers(m.slot); chambers != nil {
		m.chambers.Copy(chambers)
		m.Chambers = &m.chambers
	}
	s.moves.remembered = append(s.moves.remembered, m.slot)
	return m
}

func (m *moves) forget() {
	for _, slot := range m.remembered {
		move := m.of(slot)
		move.id, move.listed = 0, false
	}
	m.remembered = m.remembered[:0]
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
		if m := s.moveOf(b, b.Delta); !m.listed { // one that has broken comes twice
			m.listed, all = true, append(all, m)
		}
	}
	for _, m := range all {
		holds := medium.Holds(m.Body, m.Held)
		m.before = sealed(&m.sealedBefore, m.Body, holds)
		medium.Lift(&m.cargo, &m.Passage, holds)
	}
	for _, slot := range s.walkers.moving {
		m := s.moveOf(s.bodies.Mover(s.walkers.table.At(slot).mover), s.walkers.obstacles[slot].Delta)
		m.before, m.cargo = m.Body, immerse.Cargo{}
		all = append(all, m)
	}
	s.shutChambers(true, all...)
	swimming := 0
	for _, m := range all {
		if s.bodies.InSlot(m.slot).Density > 0 && m.delta.Len() > crowdingSpeed {
			swimming++
		}
		body, chambers := cover.Footprint(m.slot), cover.Chambers(m.slot)
		if m.now = sealed(&m.sealedNow, body, medium.Holds(body, cover.Held(m.slot))); m.cargo.Empty() {
			medium.PushPowder(sealed(&s.moves.shut, body, chambers), m.delta) // what has fallen into an empty hold stays there
		} else {
			medium.PushPowder(m.now, m.delta)
		}
		if chambers != nil {
			medium.Expel(body, chambers, false, s.throwPixel)
		}
	}
	for _, m := range all {
		s.displaceLiquid(m, swimming > liquid.Crowd)
	}
	s.shutChambers(false, all...)
	for _, m := range all {
		s.stow(m)
	}
	s.moves.stepped = all
	s.moves.forget()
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
