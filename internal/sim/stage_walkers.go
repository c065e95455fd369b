package sim

import (
	"image"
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

func (all *walkers) isDue(slot int32) bool { return all.obstacles[slot].Tag == solids.DueTag }
func (all *walkers) waits(slot int32) bool { return all.isDue(slot) && !all.blows[slot].begun }

// moveWalker moves a walker that has yet to move, after the one that it pushes. All that it stands on must have moved.
func (s *Space) moveWalker(slot int32) {
	all := &s.walkers
	hit, own := &all.blows[slot], &all.obstacles[slot]
	if !all.waits(slot) {
		return
	}
	hit.begun = true
	w := all.table.Edit(slot)
	if ahead := s.bodies.Mover(hit.ahead); ahead != nil {
		s.moveEarly(walkerSlot(WalkerID(ahead.Tag)))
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

	reserved := own.Delta != collide.Vec{} // see reserveRoom
	if own.Delta = w.Box().Min.Sub(own.Box.Min); reserved || own.Delta != (collide.Vec{}) {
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
		all.reserveRoom(w, before.Body, w.Body)
		s.liftRiders(w)
	}
}

// reserveRoom gives the riders of a walker that has risen, and their riders, their lift as a Delta until they move.
// The others then meet them where they will be, or the first to move could take the room of the rest.
func (all *walkers) reserveRoom(bearer *Walker, from, to image.Rectangle) {
	rides := func(w *Walker) bool {
		return w.Body.Max.Y == from.Min.Y && solids.Layers{In: w.Layers, Ignore: w.Ignore}.Meet(solids.Layers{In: bearer.Layers, Ignore: bearer.Ignore})
	}
	rise := image.Pt(0, to.Min.Y-from.Min.Y)
	for id := all.firstDue(to, 0, rides); id != 0; id = all.firstDue(to, id, rides) {
		slot := walkerSlot(id)
		if rider, own := all.table.At(slot), &all.obstacles[slot]; float64(rise.Y) < own.Delta.Y {
			own.Delta = collide.VecFromPoint(rise)
			all.index.Update(all.entries[slot], own.Bounds())
			all.reserveRoom(rider, rider.Body, rider.Body.Add(rise))
		}
	}
}

// moveEarly moves a walker before its turn, after those that it stands on. It leaves it if one of them
// is waiting for it: once it had moved it could not be lifted, and that one would be crushed under it.
func (s *Space) moveEarly(slot int32) {
	all := &s.walkers
	for all.waits(slot) {
		feet := all.table.At(slot).Body
		feet.Min.Y, feet.Max.Y = feet.Max.Y, feet.Max.Y+1
		bearer := all.firstDue(feet, 0, func(under *Walker) bool { return under.Body.Min.Y == feet.Min.Y })
		if bearer == 0 {
			s.moveWalker(slot)
		} else if s.moveEarly(walkerSlot(bearer)); all.isDue(walkerSlot(bearer)) {
			return
		}
	}
}

// liftRiders moves those that a walker has risen into.
func (s *Space) liftRiders(w *Walker) {
	all := &s.walkers
	waits := func(rider *Walker) bool { return all.waits(walkerSlot(rider.ID)) }
	for id := all.firstDue(w.Body, 0, waits); id != 0; id = all.firstDue(w.Body, id, waits) {
		all.blows[walkerSlot(id)].ahead = 0
		s.moveEarly(walkerSlot(id))
	}
}

// firstDue returns the lowest ID after one, of the walkers in an area that have yet to move and pass a test, or 0.
func (all *walkers) firstDue(area image.Rectangle, after WalkerID, test func(*Walker) bool) (first WalkerID) {
	all.near(collide.BoxFromRect(area), func(w *Walker) {
		if w.ID > after && (first == 0 || w.ID < first) && all.isDue(walkerSlot(w.ID)) && w.Body.Overlaps(area) && test(w) {
			first = w.ID
		}
	})
	return first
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
