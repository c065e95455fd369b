package sim

import (
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/rigid"
)

// Interpolate restores the space to a snapshot, with what moves taken back towards an earlier one.
func (s *Space) Interpolate(from, to *Snapshot, fraction float64) error {
	steps := float64(to.past.stepsSince(&from.past))
	if fraction >= 1 || steps == 0 {
		return s.Restore(to)
	}
	b := blend{from, to, to.replica(), steps, 1 - max(fraction, 0)}
	b.moveBodies()
	b.moveWalkers()
	b.moveBalls()
	b.moveParticles()
	b.shown.seal(nil)
	err := s.Restore(b.shown)
	if err == nil {
		s.behind = float64(b.back * steps)
	}
	return err
}

// A blend is a moment between two snapshots.
type blend struct {
	from, to, shown *Snapshot
	steps           float64
	back            float64 // the part of the way from to back to from
}

// between returns where something was, unless it has come further than its speeds explain, and so was put there.
func (b *blend) between(was, is, oldVelocity, velocity collide.Vec) collide.Vec {
	const slack, slackEachStep = 16, 4 // for one that has bounced or been thrown, and is slow at both ends
	way := was.Sub(is)
	if geom.Length(way) > slack+float64(b.steps*(slackEachStep+2*max(geom.Length(oldVelocity), geom.Length(velocity)))) {
		return is
	}
	return is.Add(way.Scale(b.back))
}

func (b *blend) moveBodies() {
	for slot := range b.to.bodies.BodyTable().Differing(b.from.bodies.BodyTable()) {
		now := b.to.bodies.InSlot(slot)
		if now == nil || now.IsMover() {
			continue
		}
		p, turn := now.Placing, float64(now.Spin*b.steps)
		if old := b.from.bodies.Body(now.ID); old == nil {
			p.Pose.Origin = p.Pose.Origin.Sub(p.Velocity.Scale(float64(b.back * b.steps)))
		} else {
			p.Pose.Origin = b.between(old.ToMap(now.Shape.Figure.Center), p.Pose.Origin, old.Velocity, p.Velocity)
			// Of the turns that end at this angle, it has made the one nearest to its spin.
			angle := floats.Atan2(old.Pose.Axis.Cross(p.Pose.Axis), old.Pose.Axis.Dot(p.Pose.Axis))
			turn = angle + float64(2*math.Pi*math.Round((float64((old.Spin+now.Spin)*(b.steps/2))-angle)/(2*math.Pi)))
		}
		if turn != 0 {
			p.Pose.Axis = p.Pose.Rotate(collide.NewRotation(float64(-turn * b.back)).Axes()[0]).Unit()
		}
		b.shown.bodies.Put(slot, uint32(now.ID), now.Shape, p, now.Asleep())
	}
}

func (b *blend) moveWalkers() {
	for slot := range b.to.walkers.Differing(&b.from.walkers) {
		old, now := b.from.walkers.Get(slot), b.to.walkers.Get(slot)
		if old.ID != now.ID || !old.exists() || !now.exists() {
			continue
		}
		speed := func(w *Walker) collide.Vec { return w.Velocity.Add(w.Carried).Add(collide.Vec{X: w.Pace}) }
		w := b.shown.walkers.Edit(slot)
		w.Body = w.Body.Add(roundVec(b.between(old.foot(), now.foot(), speed(old), speed(now)).Sub(now.foot()), 1).Pixel())
		b.shown.putMover(w, b.to.bodies.InSlot(rigid.SlotOf(w.mover)).Shape)
	}
}

func (b *blend) moveBalls() {
	for slot := range b.to.balls.table.Differing(&b.from.balls.table) {
		if old, now := b.from.balls.table.Get(slot), b.to.balls.table.Get(slot); old.exists && now.exists && old.generation == now.generation {
			b.shown.balls.table.Edit(slot).value.Position = b.between(old.value.Position, now.value.Position, old.value.Velocity, now.value.Velocity)
		}
	}
}

func (b *blend) moveParticles() {
	old := b.from.particles
	b.shown.particles = slices.Clone(b.to.particles)
	for i := range b.shown.particles {
		p := &b.shown.particles[i]
		for len(old) > 0 && old[0].Serial < p.Serial {
			old = old[1:]
		}
		if len(old) > 0 && old[0].Serial == p.Serial {
			p.Position = p.Position.Add(old[0].Position.Sub(p.Position).Scale(b.back))
		} else {
			p.Position = p.Position.Sub(p.Velocity.Scale(min(float64(p.Age), float64(b.back*b.steps))))
		}
	}
}
