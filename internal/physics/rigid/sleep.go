package rigid

import (
	"iter"
	"slices"

	"github.com/crater2d/crater/collide"
)

// A sleepGroup is bodies that touch or are joined, and fell asleep together. They wake together
// too, with the manifolds that they had. It never changes.
type sleepGroup struct {
	members   []int32 // slots, ascending
	manifolds manifolds
	since     uint64 // when it fell asleep
	onMap     bool   // the map holds it up, and not just a kinematic body or nothing
	digest    uint64
}

// Wake wakes the sleep group of a slot's body, if it has one.
func (w *World) Wake(slot int32) {
	group := w.bodies.At(slot).group
	if group == nil {
		return
	}
	for _, member := range group.members {
		b := w.bodies.Edit(member)
		b.group, b.Surroundings = nil, 0
		b.stir()
		if w.Changed != nil {
			w.Changed(member)
		}
	}
	w.awake = append(w.awake, group.members...)
	for i := range group.manifolds.list {
		m := &group.manifolds.list[i]
		w.manifolds.add(m, group.manifolds.pointsOf(m))
		woken := &w.manifolds.list[len(w.manifolds.list)-1]
		woken.retry()
		w.reopenJam(woken)
	}
}

// Sleep ends a step. It groups the bodies that touch or are joined, by union-find, and puts to sleep the
// groups that are all at rest, noting the time and each body's surroundings.
func (w *World) Sleep(now uint64, surroundings func(*Body) uint64) {
	defer w.releaseSims()
	anyRests := false
	for i := range w.sims {
		s := &w.sims[i]
		s.parent = int32(i)
		s.restless = s.body == nil || s.body.Asleep() || !w.rests(s, &w.solver.Bodies[i])
		anyRests = anyRests || !s.restless
	}
	if !anyRests {
		return
	}
	for i := range w.manifolds.list {
		if m := &w.manifolds.list[i]; m.binds() {
			w.join(m.simA, m.simB)
		}
	}
	for i := range w.jointSims {
		s := &w.jointSims[i]
		for _, end := range [...]int32{s.simA, s.simB} {
			root := &w.sims[w.root(end)]
			root.restless = root.restless || s.driving && w.sims[end].isDynamic()
		}
		if s.simA != theMap && s.simB != theMap {
			w.join(s.simA, s.simB)
		}
	}
	anyRests = false
	for i := range w.sims {
		s, root := &w.sims[i], &w.sims[w.root(int32(i))]
		if root.restless {
			continue
		}
		if root.group == nil {
			root.group = &sleepGroup{since: now, onMap: root.onMap}
		}
		root.group.admit(s.body, surroundings)
		anyRests = true
	}
	if anyRests {
		w.storeManifolds()
		w.clearSleepersBracing()
	}
}

func (g *sleepGroup) admit(b *Body, surroundings func(*Body) uint64) {
	g.members = append(g.members, SlotOf(b.ID))
	*b = Body{ID: b.ID, Shape: b.Shape, Placing: Placing{Pose: b.Pose, Traits: b.Traits}, placed: b.placed, Immersion: b.Immersion, group: g}
	b.Surroundings = surroundings(b)
}

// PutToSleep gives a body that has just been added a sleep group of its own, if it is still.
func (w *World) PutToSleep(id ID, now uint64, surroundings func(*Body) uint64) {
	if b := w.bodies.Edit(SlotOf(id)); !w.rules.NoSleep && b.Velocity == (collide.Vec{}) && b.Spin == 0 {
		(&sleepGroup{since: now}).admit(b, surroundings)
		b.group.seal()
		w.reindex(SlotOf(id))
	}
}

func (w *World) root(i int32) int32 {
	for w.sims[i].parent != i {
		w.sims[i].parent = w.sims[w.sims[i].parent].parent
		i = w.sims[i].parent
	}
	return i
}

// join notes that two bodies act on each other. The map and kinematic bodies join no
// group, but one that moves keeps what it touches awake.
func (w *World) join(a, b int32) {
	if w.sims[a].body.Kinematic {
		a, b = b, a
	}
	root, other := &w.sims[w.root(a)], &w.sims[w.root(b)]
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

// storeManifolds moves the manifolds of the new groups into them, and drops their contacts.
func (w *World) storeManifolds() {
	w.manifolds.keep(func(m *manifold) bool {
		owner := w.ownerOf(m.A, m.B)
		if owner.Asleep() && m.binds() {
			owner.group.manifolds.add(m, w.manifolds.pointsOf(m))
		}
		return !owner.Asleep()
	})
	w.contacts = slices.DeleteFunc(w.contacts, func(c Contact) bool { return w.ownerOf(c.A, c.B).Asleep() })
	for i := range w.sims {
		if group := w.sims[i].group; group != nil {
			group.members = sortedSet(group.members)
			group.seal()
		}
	}
}

// ownerOf returns the body of a pair whose sleep group keeps its manifold.
func (w *World) ownerOf(a, b ID) *Body {
	if owner := w.bodies.At(SlotOf(a)); !owner.Kinematic {
		return owner
	}
	return w.bodies.At(SlotOf(b))
}

// Sleepers yields, in order of ID, the bodies that sleep on the map, and since when.
func (s *State) Sleepers() iter.Seq2[*Body, uint64] {
	return func(yield func(*Body, uint64) bool) {
		for b := range s.All() {
			if b.Asleep() && b.group.onMap && !yield(b, b.group.since) {
				return
			}
		}
	}
}
