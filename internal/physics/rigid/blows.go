package rigid

import (
	"iter"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/solver"
)

// This file tells what a step did to the bodies, for those that may break. Its calls come
// between [World.Advance] and [World.Sleep].

// A Blow is the impact of two things, summed over their contacts.
type Blow struct {
	Sides           [2]Struck
	Impulse, Energy float64

	// Driving is the mass of the heaviest body that is linked to the two, or less if that is
	// slow beside the blow and the impulse is less than its weight.
	Driving float64

	bounce float64
	sim    int32 // of one of the two that is dynamic
}

// Struck is one side of a blow, in the coordinates of its pixels.
type Struck struct {
	ID ID // of a body or a mover, or 0 for the map

	// Hardest is the contact that took the most energy, and Mean the mean of them all by that.
	Hardest, Mean collide.Vec
	Material      store.Material // at the hardest

	Inwards collide.Vec
	Heading collide.Vec // the velocity of the other side against this, before they met
}

// solved yields each manifold that has contacts, with what the solver made of them.
func (w *World) solved() iter.Seq2[*manifold, []solver.Contact] {
	return func(yield func(*manifold, []solver.Contact) bool) {
		rest := w.solver.Contacts
		for i := range w.manifolds.list {
			if m := &w.manifolds.list[i]; m.count > 0 {
				if !yield(m, rest[:m.count]) {
					return
				}
				rest = rest[m.count:]
			}
		}
	}
}

// AppendBlows appends the impacts whose closing speed was over some least, in order of pair.
func (w *World) AppendBlows(dst []Blow, slowest float64) []Blow {
	for m, contacts := range w.solved() {
		if m.impulse == 0 || !slices.ContainsFunc(contacts, func(c solver.Contact) bool { return c.Speed > slowest && c.Total > 0 }) {
			continue
		}
		blow, hardest, points := Blow{sim: m.simA}, 0.0, w.manifolds.pointsOf(m)
		ofA, ofB, a, b := &blow.Sides[0], &blow.Sides[1], &w.sims[m.simA], &w.sims[m.simB]
		for i := range contacts {
			c, p := &contacts[i], &points[i]
			if c.Speed <= slowest || c.Total <= 0 {
				continue
			}
			// It is greatest when the two are at a standstill, before any bounce.
			energy := float64(c.Total*c.Speed) / (2 * (1 + p.Bounce))
			blow.Impulse, blow.Energy = blow.Impulse+c.Total, blow.Energy+energy
			ofA.Mean, ofB.Mean = ofA.Mean.Add(p.OnA.Scale(energy)), ofB.Mean.Add(p.OnB.Scale(energy))
			if energy > hardest {
				hardest, blow.bounce = energy, p.Bounce
				ofA.Hardest, ofA.Material, ofA.Inwards = p.OnA, p.MaterialA, a.pose.Unrotate(c.Normal)
				ofB.Hardest, ofB.Material, ofB.Inwards = p.OnB, p.MaterialB, b.pose.Unrotate(c.Normal.Neg())
			}
		}
		if hardest == 0 {
			continue
		}
		at := a.frame.Apply(ofA.Hardest)
		heading := w.startVelocityAt(m.simA, at).Sub(w.startVelocityAt(m.simB, at))
		ofA.ID, ofA.Mean, ofA.Heading = m.A, ofA.Mean.Scale(1/blow.Energy), a.pose.Unrotate(heading.Neg())
		ofB.ID, ofB.Mean, ofB.Heading = m.B, ofB.Mean.Scale(1/blow.Energy), b.pose.Unrotate(heading)
		if !a.isDynamic() {
			blow.sim = m.simB
		}
		dst = append(dst, blow)
	}
	return dst
}

func (w *World) startVelocityAt(sim int32, at collide.Vec) collide.Vec {
	velocity, spin := w.solver.Bodies[sim].Start()
	return velocity.Add(geom.Turning(spin, at.Sub(w.sims[sim].pose.Origin)))
}

// linkTouching joins the trees of the dynamic bodySims that have contacts or joints.
func (w *World) linkTouching() {
	for i := range w.sims {
		w.sims[i].parent = int32(i)
	}
	link := func(a, b int32) {
		if w.sims[a].isDynamic() && w.sims[b].isDynamic() {
			w.sims[w.root(a)].parent = w.root(b)
		}
	}
	for m := range w.solved() {
		link(m.simA, m.simB)
	}
	for i := range w.jointSims {
		link(w.jointSims[i].simA, w.jointSims[i].simB)
	}
}

// findHeaviest links the bodySims, and tells each root which of its tree that is.
func (w *World) findHeaviest() {
	w.linkTouching()
	for i := range w.sims {
		if !w.sims[i].isDynamic() {
			continue
		}
		mass, root := w.sims[i].body.Shape.Mass, &w.sims[w.root(int32(i))]
		if root.heaviest == theMap || mass > w.sims[root.heaviest].body.Shape.Mass {
			root.heaviest = int32(i)
		}
	}
}

// WeighBlows sets their Driving.
func (w *World) WeighBlows(blows []Blow) {
	w.findHeaviest()
	for i := range blows {
		b := &blows[i]
		heaviest := w.sims[w.root(b.sim)].heaviest
		velocity, spin := w.solver.Bodies[heaviest].Start()
		share := min(2*(geom.Length(velocity)+float64(math.Abs(spin)*w.sims[heaviest].radius))/max(geom.Length(b.Sides[0].Heading), 1), 1)
		mass := w.sims[heaviest].body.Shape.Mass
		if b.Driving = float64(mass * float64(share*share)); w.fall > 0 {
			b.Driving = max(b.Driving, min(b.Impulse/w.fall, mass))
		}
	}
}

// A Yield is a blow that ended early, as one side gave way, having taken some of its energy.
type Yield struct {
	*Blow
	Taken float64
}

// GiveBack undoes the part of each blow that came after one side gave way. The impulse of a blow goes
// on through contacts and joints, so it moves the velocities of all that those link to it part
// of the way back to what they were. That keeps momentum, opens no joint and adds no energy.
func (w *World) GiveBack(yields []Yield) {
	w.linkTouching()
	groups := make([]struct{ taken, energy, bounce, kept float64 }, len(w.sims))
	for _, y := range yields {
		g := &groups[w.root(y.sim)]
		g.taken, g.energy, g.bounce = g.taken+y.Taken, g.energy+y.Energy, g.bounce+float64(y.bounce*y.Energy)
	}
	for i := range groups {
		g := &groups[i]
		if g.kept = 1; g.energy > 0 {
			g.kept = ImpulseShare(g.taken/g.energy) / (1 + g.bounce/g.energy)
		}
	}
	for i := range w.sims {
		if kept := groups[w.root(int32(i))].kept; kept < 1 && w.sims[i].isDynamic() {
			w.blend(int32(i), kept)
		}
	}
	for _, contacts := range [...][]Contact{w.contacts, w.moverContacts} {
		for i := range contacts {
			const slowest = 0.5 // under which it is a load, and goes on
			c := &contacts[i]
			sim := w.simOf[SlotOf(c.A)]
			if !w.sims[sim].isDynamic() && c.B != 0 {
				sim = w.simOf[SlotOf(c.B)]
			}
			if c.Speed > slowest {
				c.Impulse *= max(groups[w.root(sim)].kept, 1e-6)
			}
		}
	}
}

// ImpulseShare returns the part of the impulse that would stop two things that takes a share of their energy.
func ImpulseShare(energyShare float64) float64 { return 1 - math.Sqrt(max(1-energyShare, 0)) }

// blend leaves a body a fraction of the change of velocity that the step's constraints gave it.
func (w *World) blend(sim int32, kept float64) {
	const slowestFlight = 0.5
	b, moved := w.sims[sim].body, &w.solver.Bodies[sim]
	velocity, spin := moved.Start()
	if square := velocity.Dot(velocity); square > slowestFlight*slowestFlight { // it has fallen for as long as it has moved
		velocity = velocity.Add(moved.Acceleration.Scale(min(max(b.Delta.Dot(velocity)/square, 0), 1)))
	}
	b.Velocity, b.Spin = solver.Clamp(velocity.Add(b.Velocity.Sub(velocity).Scale(kept)), spin+float64((b.Spin-spin)*kept))
}
