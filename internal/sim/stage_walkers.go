package sim

import (
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/solids"
	"github.com/crater2d/crater/move"
)

// moveWalkers runs once the bodies have moved. It takes the lowest first, as they carry the others.
func (s *Space) moveWalkers() {
	all := &s.walkers
	all.settle()
	s.wakeByRopes() // rope.go
	all.order = all.order[:0]
	for b := range s.bodies.AwakeMovers() {
		slot := walkerSlot(WalkerID(b.Tag))
		all.blows[slot], all.obstacles[slot].Tag = blow{}, solids.DueTag
		all.order = append(all.order, int64(-all.table.At(slot).Body.Max.Y)<<32|int64(slot))
	}
	s.takeInBlows() // walker_blows.go
	slices.Sort(all.order)
	all.world = s.World()
	all.world.Obstacles, all.world.Index, all.world.Surfaces = all.obstacles, &all.index, s.rules.footholds
	*solids.Of(&all.world.Bodies) = s.Solids().Guided(&all.guide)
	for _, key := range all.order {
		s.moveWalker(int32(key))
	}
}

func (all *walkers) waits(slot int32) bool {
	return all.obstacles[slot].Tag == solids.DueTag && !all.blows[slot].begun
}

// moveWalker moves a walker that has yet to move, after those that hold it up or that it pushes.
func (s *Space) moveWalker(slot int32) {
	all := &s.walkers
	hit, own := &all.blows[slot], &all.obstacles[slot]
	if !all.waits(slot) {
		return
	}
	hit.begun = true
	w := all.table.Edit(slot)
	for _, id := range [...]ID{w.ground, hit.ahead} {
		if first := s.bodies.Mover(id); first != nil {
			s.moveWalker(walkerSlot(WalkerID(first.Tag)))
		}
	}
	all.moving = append(all.moving, slot)

	before, mover, footing := w.Walker, s.bodies.Mover(w.mover), &all.guide.Footing
	if w.ground != 0 {
		launch(&w.Walker, mover, s.groundVelocity(w))
	}
	start := w.Velocity
	s.control(w, hit, mover)
	s.noteFooting(w, footing, hit)
	switch {
	case w.Stride.Crushed || w.Stride.Stuck:
	case !w.Grounded:
		hit.deflect(w, mover.Velocity, start, footing)
	case hit.knock(w, mover):
		*footing = solids.Footing{}
	}
	w.Walker = tamed(w.Walker)
	s.follow(w, mover, &before, hit, footing) // walker_mover.go

	if own.Delta = w.Box().Min.Sub(own.Box.Min); own.Delta != (collide.Vec{}) {
		all.index.Update(all.entries[slot], own.Bounds())
		s.lulls.disturb(own.Bounds())
	}
	if w.Stride.Crushed {
		for _, slot := range s.walkersNear(w.Box()) {
			if all.table.At(slot).Body.Overlaps(w.Body) {
				all.table.Edit(slot).trapped = true
			}
		}
	}
	if own.Delta.Y < 0 {
		s.liftRiders(w)
	}
}

// liftRiders moves those that a walker has risen into, before another can take the room above them.
func (s *Space) liftRiders(w *Walker) {
	all := &s.walkers
	for {
		var first *Walker
		all.near(w.Box(), func(rider *Walker) {
			if all.waits(walkerSlot(rider.ID)) && rider.Body.Overlaps(w.Body) && (first == nil || rider.ID < first.ID) {
				first = rider
			}
		})
		if first == nil {
			return
		}
		all.blows[walkerSlot(first.ID)].ahead = 0
		s.moveWalker(walkerSlot(first.ID))
	}
}

// control takes a walker through the controller's step.
func (s *Space) control(w *Walker, hit *blow, mover *rigid.Body) {
	all, k, pace := &s.walkers, w.Walker, w.Pace
	pixels, shoved := hit.shove(w, mover, s.groundVelocity(w))
	if shoved {
		pace, k.Grip, k.EvenSpeed, k.Velocity.X, k.Remainder.X = pixels, 0, false, 0, 0
	}
	ducked := hit.ducks(w, s.rules.Gravity.Y)
	if ducked && !k.Grounded {
		k.Velocity.Y = mover.Pose.Origin.Y - w.Box().Center().Y - k.Remainder.Y
	}
	own := &all.obstacles[walkerSlot(w.ID)]
	k.Tag, own.Tag, all.guide = solids.SteppingTag, solids.SteppingTag, solids.Guide{Trapped: w.trapped, Shoved: shoved, Ducked: ducked}
	all.guide.Propped = hit.props(w, mover, s.rules.Gravity.Y)
	w.Stride = all.named(s.stride(w.ID, &all.world, &k, pace))
	k.Tag, k.Grip, k.EvenSpeed, own.Tag = w.Tag, w.Grip, w.EvenSpeed, solids.StandingTag
	if pace != w.Pace {
		all.guide.Drive, all.guide.Pushing = all.guide.Belt, false
	}
	if inRange(k.Body) {
		w.Walker = k
	}
}

// named returns a stride that has walkers in place of the obstacles that stand for them.
func (all *walkers) named(stride move.Stride) move.Stride {
	for _, t := range [...]*move.Touch{&stride.Ground, &stride.Ceiling, &stride.Left, &stride.Right} {
		if t.Met && t.Obstacle >= 0 {
			t.Walker, t.Obstacle = all.table.At(int32(t.Obstacle)).ID, -1
		}
	}
	return stride
}
