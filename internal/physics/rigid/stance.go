package rigid

import (
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/physics/solver"
)

// This file gives the solver what holds a mover that touches something: its legs, and the map round it.

// Sides are the directions in which the map may stop a mover.
var Sides = [4]collide.Vec{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}}

const (
	downwards = 3   // among Sides
	level     = 0.7 // how far a normal is along y, at least, on a head or a sole
)

// A Stance is what holds a mover in one step.
type Stance struct {
	// Its legs keep it at Speed along x, relative to Ground at Foot, with a force of up to Force.
	Ground       ID // 0 for the map
	Foot         collide.Vec
	Speed, Force float64

	Sag float64 // how far it can sink on a Ground that is not the map, before its legs bear it

	Room [len(Sides)]float64 // how far it can go before it meets the map; infinite if that is far off

	// Bodies of over Heavy in all squeeze it, if they press with a force of over Bearing.
	Heavy, Bearing float64

	*Bracing
}

// Bracing is what a mover's stance keeps from one step to the next. Its owner stores it.
type Bracing struct {
	// Squeezed says that heavy bodies pressed it against something, and Smashed that they are
	// coming down on it too fast for the body under it to bear. Braced says that it was near enough
	// to something to have a stance. The owner clears them after each step.
	Squeezed, Smashed, Braced bool

	legs  [2]float64 // along x, and upwards
	walls [len(Sides)]float64
	load  solver.Load
}

// ClearSigns clears Squeezed, Smashed and Braced, which are not stored and so must not outlast a step.
func (b *Bracing) ClearSigns() { b.Squeezed, b.Smashed, b.Braced = false, false, false }

// Code lists the fields.
func (b *Bracing) Code(c *coder.Coder) {
	c.Float(&b.legs[0], coder.Strongest)
	c.Float(&b.legs[1], coder.Strongest)
	for i := range b.walls {
		c.Float(&b.walls[i], coder.Strongest)
	}
	codeLoad(c, &b.load)
}

// A moverSim is a mover that has contacts in a step.
type moverSim struct {
	Stance
	sim         int32
	legs, walls int32 // among the solver's joints
	knees       knees
	blow        *manifold // of a body that is falling on its head
	reach       float64   // the speed of the fastest thing that it touches

	// By side: the mass of the bodies that bear on it that way, and how hard all things pushed it.
	bearing, pushed [len(Sides)]float64
}

// Prepare implements [solver.Mechanism] for the walls.
func (m *moverSim) Prepare(a, _ *solver.Body, rows []solver.Row) {
	for i, room := range m.Room {
		if !math.IsInf(room, 1) {
			rows[0].Error, rows = room-a.Delta.Dot(Sides[i]), rows[1:]
		}
	}
}

// moverSimOf returns nil for a bodySim that is not an awake mover's. The pointer is good until the next call.
func (w *World) moverSimOf(sim int32) *moverSim {
	s := &w.sims[sim]
	if !s.isDynamic() || !s.body.IsMover() {
		return nil
	}
	if s.mover == 0 {
		w.moverSims = append(w.moverSims, moverSim{sim: sim})
		s.mover = int32(len(w.moverSims))
	}
	return &w.moverSims[s.mover-1]
}

// addStances comes before the contacts are added, as it may drop some.
func (w *World) addStances() {
	w.moverSims, w.moverContacts = w.moverSims[:0], w.moverContacts[:0]
	if !w.anyMover {
		return
	}
	for i := range w.manifolds.list {
		if m := &w.manifolds.list[i]; m.binds() && w.hasMover(m) {
			w.noteLoad(m, m.simA, m.simB, 1)
			w.noteLoad(m, m.simB, m.simA, -1)
		}
	}
	for i := range w.moverSims {
		m := &w.moverSims[i]
		m.Stance = w.StanceOf(w.sims[m.sim].body, m.reach)
		// A contact cannot give way as the map does, so the mover would be driven into its ground.
		if m.blow != nil && m.Ground != 0 && m.bearing[downwards] > m.Heavy {
			m.blow.count = 0
		} else {
			m.blow = nil
		}
		w.addWalls(m)
		w.addLegs(m)
	}
}

func (w *World) hasMover(m *manifold) bool {
	return w.anyMover && m.simB != theMap && (w.sims[m.simA].isMover || w.sims[m.simB].isMover)
}

// noteLoad counts a body that is heading for a mover. sign turns the manifold's normals towards that.
func (w *World) noteLoad(m *manifold, self, other int32, sign float64) {
	const slowest, facing, slowestBlow = 0.01, 0.3, 1
	mover := w.moverSimOf(self)
	if mover == nil {
		return
	}
	b, moving := w.sims[other].body, &w.solver.Bodies[other]
	heading := b.VelocityAt(w.sims[self].pose.Origin).Add(moving.Acceleration)
	mover.reach = max(mover.reach, geom.Length(heading), geom.Length(w.sims[self].body.Velocity))
	if b.IsMover() {
		return
	}
	for i, side := range Sides {
		for _, p := range w.manifolds.pointsOf(m) {
			if normal := w.sims[m.simB].pose.Rotate(p.Normal).Scale(sign); normal.Dot(side) > facing && normal.Dot(heading) > slowest {
				if mover.bearing[i] += b.Shape.Mass; b.Kinematic {
					mover.bearing[i] = math.Inf(1)
				}
				if closing := heading.Sub(w.sims[self].body.Velocity).Y; i == downwards && normal.Y > level && closing > max(slowestBlow, p.Separation) {
					mover.blow = m
				}
				break
			}
		}
	}
}

// addWalls lets the map give way under heavy bodies, so that they go on into the mover and crush it.
func (w *World) addWalls(m *moverSim) {
	if m.walls = noJoint; math.IsInf(slices.Min(m.Room[:]), 1) {
		return
	}
	m.walls = int32(len(w.solver.Joints))
	walls := w.solver.AddJoint(solver.Link{A: m.sim, B: theMap, Load: m.load})
	walls.Mechanism, walls.Wall = m, true
	for i, room := range m.Room {
		if math.IsInf(room, 1) {
			continue
		}
		row := solver.Row{Law: solver.Limit, Direction: Sides[i].Neg(), Error: room, Max: math.Inf(1), Impulse: m.Bracing.walls[i]}
		if m.bearing[i] > m.Heavy {
			row.Max = m.Bearing
			row.Impulse = min(row.Impulse, row.Max/float64(w.rules.Substeps))
		}
		w.solver.AddRow(row)
	}
}

func (w *World) addLegs(m *moverSim) {
	if m.legs = noJoint; m.Force == 0 {
		return
	}
	link, substeps := solver.Link{A: m.sim, B: theMap}, float64(w.rules.Substeps)
	stride := solver.Row{Law: solver.Motor, Direction: collide.Vec{X: 1}, Speed: m.Speed, Max: m.Force}
	stride.Impulse = min(max(m.Bracing.legs[0], -m.Force/substeps), m.Force/substeps)
	ground := w.InSlot(SlotOf(m.Ground))
	if ground != nil && ground.ID == m.Ground {
		link.B, stride.LeverB = w.simOf[SlotOf(ground.ID)], m.Foot.Sub(ground.Pose.Origin).Cross(stride.Direction)
	}
	m.legs = int32(len(w.solver.Joints))
	legs := w.solver.AddJoint(link)
	legs.Weak = true
	w.solver.AddRow(stride)
	if link.B == theMap {
		return
	}

	// It stands on the part of its soles that is nearest to the middle of its ground, as it does on an edge or a pebble.
	half, beside := w.sims[m.sim].figure.Half.X, m.Foot.X-ground.Pose.Origin.X
	lever := min(max(beside, -half), half) - beside
	m.knees, legs.Mechanism = knees{m.Sag}, &m.knees
	w.solver.AddRow(solver.Row{Law: solver.Limit, Direction: collide.Vec{Y: -1}, LeverB: lever, Error: m.Sag, Max: math.Inf(1), Impulse: m.Bracing.legs[1]})
}

// knees let a mover sink on its ground by up to sag.
type knees struct{ sag float64 }

// Prepare implements [solver.Mechanism].
func (k *knees) Prepare(mover, ground *solver.Body, rows []solver.Row) {
	rows[1].Error = k.sag - mover.Delta.Y + ground.Delta.Y - float64(ground.Turn*rows[1].LeverB)
}

// recordMoverContact keeps a contact apart from those of the bodies.
func (w *World) recordMoverContact(m *manifold, c Contact) {
	w.moverContacts = append(w.moverContacts, c)
	for k, sim := range [...]int32{m.simA, m.simB} {
		if mover := w.moverSimOf(sim); mover != nil {
			for i, side := range Sides {
				mover.pushed[i] += max(float64(c.Normal.Dot(side)*c.Impulse*float64(1-2*k)), 0)
			}
		}
	}
}

// recordStances follows the recording of the contacts.
func (w *World) recordStances() {
	s := &w.solver
	for k := range w.moverSims {
		m := &w.moverSims[k]
		*m.Bracing = Bracing{Smashed: m.blow != nil, Braced: true}
		var rows []solver.Row
		if m.walls != noJoint {
			m.load, rows = s.Joints[m.walls].Load, s.RowsOf(&s.Joints[m.walls])
		}
		for i, room := range m.Room {
			if !math.IsInf(room, 1) {
				m.Bracing.walls[i], m.pushed[i^1], rows = rows[0].Impulse, m.pushed[i^1]+rows[0].Total, rows[1:]
			}
		}
		for i := range Sides {
			m.Squeezed = m.Squeezed || m.bearing[i] > m.Heavy && min(m.pushed[i], m.pushed[i^1]) > m.Bearing
		}
		if m.legs != noJoint {
			for i, row := range s.RowsOf(&s.Joints[m.legs]) {
				m.Bracing.legs[i] = row.Impulse
			}
		}
	}
}

// clearSleepersBracing clears what the owner would have, for the movers that have just fallen asleep and so take no step.
func (w *World) clearSleepersBracing() {
	for i := range w.moverSims {
		if m := &w.moverSims[i]; w.sims[m.sim].body.Asleep() {
			m.ClearSigns()
		}
	}
}

// moverSurface replaces the surface of a contact with a mover. A mover has no material, and it
// holds on with its legs, so only its head has friction. Nothing under its feet bounces it.
func (w *World) moverSurface(p *contact.Point, a, b *bodySim) {
	other, down := p.MaterialB, b.pose.Rotate(p.Normal).Y // of the push on the mover
	if !a.body.IsMover() {
		other, down = p.MaterialA, -down
	}
	p.Surface = contact.Surface{MaterialA: p.MaterialA, MaterialB: p.MaterialB}
	if a.body.IsMover() && b.body.IsMover() {
		return
	}
	if down > level {
		p.Friction = w.rules.Matter[other].Friction
	}
	if down > -level {
		p.Bounce = w.rules.Matter[other].Bounce
	}
}

// addSoftTouch resists the turning of a body against a mover, as flesh does, which touches it over a patch and not
// at a point. With no friction there either, a pebble that leant on a mover would rock for ever.
func (w *World) addSoftTouch(m *manifold) {
	const patchRadius = 0.25
	w.addRows(m, solver.Row{Law: solver.Motor, LeverA: 1, LeverB: 1, Max: float64(patchRadius * m.impulse)})
}
