package rigid

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/physics/solver"
)

// A contact is as stiff as the lighter of its bodies is heavy, and each iteration of
// the solver passes on only that fraction of an impulse. So a cliff would press a
// pebble into the ground. This file gives a light body extra mass in the solver for
// as long as a heavy one squeezes it.

func (m *mover) takeLoad(size float64, impulse collide.Vec, from *Body) {
	m.load += size
	m.netLoad = m.netLoad.Add(impulse)
	if from != nil && !from.Kinematic && from.Shape.Mass+from.extraMass > m.heaviest {
		m.heaviest = from.Shape.Mass + from.extraMass
	}
}

// bearLoad sets a body's extra mass for the next step, from how it was squeezed in
// this one. It stays below the mass of what presses, so that two bodies in a tight
// place cannot feed each other's. A body that is moving fast gets little, as the
// mass would bring energy with it.
func (m *mover) bearLoad(moved *solver.Body) {
	b := m.body
	squeeze := m.load - contact.Length(m.netLoad)
	speed := contact.Length(moved.Velocity) + float64(math.Abs(moved.Spin)*m.radius)
	wanted := floats.Max(massToBear(squeeze, m.heaviest), float64(b.extraMass/2))
	b.extraMass = floats.Max(wanted/(1+float64(speed*speed))-b.Shape.Mass, 0)
}

// massToBear returns the mass that bears an impulse from a heavier body without being pressed in.
func massToBear(impulse, heavier float64) float64 {
	const bearable = 8 // for each unit of mass, in pixels a step
	return floats.Min(float64(impulse/bearable), float64(heavier/2))
}

// braceForImpacts gives extra mass ahead of time to a still body that a far heavier
// one is about to hit, if something firm is behind it.
func (w *World) braceForImpacts() {
	const farHeavier, slow = 16, 0.5
	lightest, heaviest := math.Inf(1), 0.0
	for _, slot := range w.awake {
		mass := w.bodies.at(slot).Shape.Mass
		lightest, heaviest = floats.Min(lightest, mass), floats.Max(heaviest, mass)
	}
	if heaviest < farHeavier*lightest {
		return
	}
	threatened := false
	w.eachSide(func(light, heavy *mover, normal collide.Vec) {
		if heavy.body == nil || heavy.body.Kinematic || heavy.body.Shape.Mass < farHeavier*light.body.Shape.Mass {
			return
		}
		closing := heavy.body.VelocityAt(light.pose.Origin).Dot(normal)
		mass := massToBear(float64(heavy.body.Shape.Mass*closing), heavy.body.Shape.Mass)
		if closing > slow && mass > light.bracing && contact.Length(light.body.Velocity) < slow {
			light.bracing, light.blow, threatened = mass, normal, true
		}
	})
	if !threatened {
		return
	}
	w.eachSide(func(light, behind *mover, normal collide.Vec) {
		const opposite = -0.8
		firm := behind.body == nil || behind.body.Kinematic || behind.body.Shape.Mass > light.bracing
		if firm && normal.Dot(light.blow) < opposite {
			light.body.extraMass = max(light.body.extraMass, light.bracing)
		}
	})
}

// eachSide visits each manifold's bodies, each with the other side and the
// direction in which the first contact pushes it.
func (w *World) eachSide(visit func(self, other *mover, normal collide.Vec)) {
	for i := range w.contacts.list {
		m := &w.contacts.list[i]
		if m.count == 0 {
			continue
		}
		a, b := &w.movers[m.moverA], &w.movers[m.moverB]
		normal := b.pose.Rotate(w.contacts.points[m.first].Normal)
		if !a.body.Kinematic {
			visit(a, b, normal)
		}
		if b.body != nil && !b.body.Kinematic {
			visit(b, a, normal.Neg())
		}
	}
}
