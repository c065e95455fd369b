package rigid

import (
	"iter"
	"math"

	"github.com/crater2d/crater/collide"
)

// A body is at rest once it has stayed within restTravel pixels for restSteps.
// Judging by place and not by speed lets a body sleep that merely trembles.
const (
	restSteps  = 30
	restTravel = 0.2
)

// A body that is wedged in something, or rocks on grains or in a puddle that it keeps
// displacing, may never be that still, and would keep its whole island awake. It too is
// at rest, once it has moved restTravel restSways times within swayTravel pixels.
const (
	restSways  = 100
	swayTravel = 4
)

// An island is bodies that touch, and fell asleep together. They wake together
// too, with the contacts that they had. It never changes.
type island struct {
	members  []int32 // slots, ascending
	contacts manifolds
	since    uint64 // when it fell asleep
	onMap    bool   // the map holds it up, and not just a kinematic body or nothing
	digest   uint64
}

// wake wakes a body's island, if it sleeps.
func (w *World) wake(slot int32) {
	sleepers := w.bodies.at(slot).island
	if sleepers == nil {
		return
	}
	for _, member := range sleepers.members {
		b := w.bodies.edit(member)
		w.footprints.note(member)
		b.island, b.surroundings, b.restPose, b.swayPose = nil, 0, b.Pose(), b.Pose()
	}
	w.awake = append(w.awake, sleepers.members...)
	for i := range sleepers.contacts.list {
		m := &sleepers.contacts.list[i]
		w.contacts.add(m, sleepers.contacts.pointsOf(m))
	}
}

// sleep joins the movers that touch into islands, by union-find, and puts to
// sleep those whose bodies are all at rest.
func (w *World) sleep(now uint64) {
	anyRests := false
	for i := range w.movers {
		m := &w.movers[i]
		m.parent = int32(i)
		m.restless = m.body == nil || m.body.Asleep() || !w.rests(m)
		anyRests = anyRests || !m.restless
	}
	if !anyRests {
		return
	}
	for i := range w.contacts.list {
		if m := &w.contacts.list[i]; m.count > 0 {
			w.join(m.moverA, m.moverB)
		}
	}
	anyRests = false
	for i := range w.movers {
		m, root := &w.movers[i], &w.movers[w.root(int32(i))]
		if root.restless {
			continue
		}
		if root.island == nil {
			root.island = &island{since: now, onMap: root.onMap}
		}
		w.putToSleep(m.body, root.island)
		anyRests = true
	}
	if anyRests {
		w.storeContacts()
	}
}

func (w *World) putToSleep(b *Body, in *island) {
	in.members = append(in.members, slotOf(b.ID))
	*b = Body{ID: b.ID, Shape: b.Shape, Placing: b.Placing, extraMass: b.extraMass, afloat: b.afloat, island: in}
	b.Velocity, b.Spin = collide.Vec{}, 0
	b.surroundings = w.surroundingsOf(b)
	w.footprints.note(slotOf(b.ID))
}

// Rest puts a body that has just been added to sleep on its own, if it is still.
func (w *World) Rest(id ID, now uint64) {
	if b := w.bodies.edit(slotOf(id)); !w.noSleep && b.Velocity == (collide.Vec{}) && b.Spin == 0 {
		w.putToSleep(b, &island{since: now})
		b.island.seal()
	}
}

// rests counts a body's steps at rest, and reports whether they are enough.
func (w *World) rests(m *mover) bool {
	b := m.body
	if b.Kinematic {
		return b.Velocity == collide.Vec{} && b.Spin == 0
	}
	// With nothing to hold it, it drifts or falls, however slowly.
	const rounding = 1e-6
	held := m.load > 0 || b.wet || w.gravity == collide.Vec{} && b.Velocity.Len()+math.Abs(b.Spin) < rounding
	switch pose := b.Pose(); {
	case !w.noSleep && travel(m.radius, &b.restPose, &pose) <= restTravel:
		if b.restSteps = min(b.restSteps+1, restSteps); b.restSteps == restSteps {
			b.sways = 0
		}
	case !w.noSleep && travel(m.radius, &b.swayPose, &pose) <= swayTravel:
		b.restPose, b.restSteps, b.sways = pose, 0, min(b.sways+1, restSways)
	default:
		b.restPose, b.restSteps, b.swayPose, b.sways = pose, 0, pose, 0
	}
	return held && (b.restSteps == restSteps || b.sways == restSways)
}

func (w *World) root(i int32) int32 {
	for w.movers[i].parent != i {
		w.movers[i].parent = w.movers[w.movers[i].parent].parent
		i = w.movers[i].parent
	}
	return i
}

// join notes that two movers touch. The map and kinematic bodies join no island,
// but one that moves keeps what it touches awake.
func (w *World) join(a, b int32) {
	if w.movers[a].body.Kinematic {
		a, b = b, a
	}
	root, other := &w.movers[w.root(a)], &w.movers[w.root(b)]
	switch {
	case b == theMap:
		root.onMap = true
	case other.body.Kinematic:
		root.restless = root.restless || other.restless && !other.body.Asleep()
	default:
		other.parent = root.parent
		root.restless, root.onMap = root.restless || other.restless, root.onMap || other.onMap
	}
}

// storeContacts moves the manifolds of the new islands into them.
func (w *World) storeContacts() {
	w.found.clear()
	for i := range w.contacts.list {
		m := &w.contacts.list[i]
		owner := w.movers[m.moverA].body
		if owner.Kinematic {
			owner = w.movers[m.moverB].body
		}
		switch {
		case !owner.Asleep():
			w.found.add(m, w.contacts.pointsOf(m))
		case m.count > 0:
			owner.island.contacts.add(m, w.contacts.pointsOf(m))
		}
	}
	w.contacts, w.found = w.found, w.contacts
	for i := range w.movers {
		if sleepers := w.movers[i].island; sleepers != nil {
			sleepers.members = sortedSet(sleepers.members)
			sleepers.seal()
		}
	}
}

// Sleepers yields, in order of ID, the bodies that sleep on the map, and since when.
func (s *State) Sleepers() iter.Seq2[*Body, uint64] {
	return func(yield func(*Body, uint64) bool) {
		for b := range s.All() {
			if b.Asleep() && b.island.onMap && !yield(b, b.island.since) {
				return
			}
		}
	}
}
