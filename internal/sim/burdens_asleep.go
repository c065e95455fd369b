package sim

import (
	"cmp"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/ground/stress"
	"github.com/crater2d/crater/internal/physics/rigid"
)

// A body that is added asleep has no contacts until it wakes. Till then its weight is handed down
// by the lever rule, through the outermost two things that it rests on, as far as the map.

// A weight is a mass that presses on a body, with its place across gravity.
type weight struct {
	on          *rigid.Body
	mass, along float64
}

// A seat is where a body rests on another, or on the map if that is nil.
type seat struct {
	on    *rigid.Body
	at    collide.Vec
	along float64
}

// weighSleepers gives the map the weight of the bodies that have been added asleep since the last step.
func (s *Space) weighSleepers() {
	const mostVisits = 8 // as two bodies may rest on each other
	c, down := &s.collapse, s.rules.Gravity.Unit()
	var weights []weight
	for _, id := range c.unweighed {
		if b := s.bodies.Body(id); b != nil && b.GravityScale > 0 && down != (collide.Vec{}) {
			weights = addWeight(weights, weight{b, float64(b.Shape.Mass * b.GravityScale), b.Pose.Origin.Cross(down)}, down)
		}
	}
	c.unweighed = nil
	for visits := map[ID]int{}; len(weights) > 0; {
		w := weights[len(weights)-1]
		weights = weights[:len(weights)-1]
		if visits[w.on.ID]++; visits[w.on.ID] > mostVisits {
			continue
		}
		seats, found := s.seatsOf(w.on, down)
		if !found {
			continue
		}
		share := min(max((w.along-seats[0].along)/max(seats[1].along-seats[0].along, 1), 0), 1)
		for i, mass := range [...]float64{float64(w.mass * (1 - share)), float64(w.mass * share)} {
			switch seat := seats[i]; {
			case mass == 0:
			case seat.on != nil:
				weights = addWeight(weights, weight{seat.on, mass, seat.along}, down)
			default:
				s.addToBurden(w.on, stress.Load{At: seat.at, Force: s.rules.Gravity.Scale(mass)})
			}
		}
	}
}

// addWeight adds to a list that has one weight for each body, with the highest last.
// A body that is awake or kinematic takes none.
func addWeight(weights []weight, w weight, down collide.Vec) []weight {
	if !w.on.Asleep() || w.on.Kinematic {
		return weights
	}
	i, found := slices.BinarySearchFunc(weights, w, func(a, b weight) int {
		return cmp.Or(cmp.Compare(b.on.Pose.Origin.Dot(down), a.on.Pose.Origin.Dot(down)), cmp.Compare(a.on.ID, b.on.ID))
	})
	if !found {
		return slices.Insert(weights, i, w)
	}
	sum := &weights[i]
	sum.mass += w.mass
	sum.along += float64((w.along - sum.along) * (w.mass / sum.mass))
	return weights
}

// seatsOf returns the outermost two of a body, which may be the same.
func (s *Space) seatsOf(b *rigid.Body, down collide.Vec) (seats [2]seat, found bool) {
	const reach = 1.25 // from the middle of a pixel
	var near []*rigid.Body
	s.bodies.Near(geom.Grow(b.Bounds(), reach), func(other *rigid.Body) {
		if other.ID != b.ID {
			near = append(near, other)
		}
	})
	slices.SortFunc(near, func(a, b *rigid.Body) int { return cmp.Compare(a.ID, b.ID) })
	mask, frame := SpriteOf(b).Mask(), b.Frame()
	step := frame.Unrotate(down).Scale(reach)
	for pixel := range mask.Points() {
		below := geom.Middle(pixel).Add(step)
		if p := below.Pixel(); mask.Get(p.X, p.Y) {
			continue
		}
		at := frame.Apply(below)
		here := seat{at: at, along: at.Cross(down)}
		if i := slices.IndexFunc(near, func(other *rigid.Body) bool { return covers(other, at) }); i >= 0 {
			here.on = near[i]
		} else if !s.bearsBodies(at) {
			continue
		}
		if !found || here.along < seats[0].along {
			seats[0] = here
		}
		if !found || here.along > seats[1].along {
			seats[1] = here
		}
		found = true
	}
	return seats, found
}

func covers(b *rigid.Body, at collide.Vec) bool {
	frame := b.Frame()
	p := frame.ToLocal(at).Pixel()
	return SpriteOf(b).Mask().Get(p.X, p.Y)
}

func (s *Space) bearsBodies(at collide.Vec) bool {
	p := at.Pixel()
	m := s.pixels.At(p.X, p.Y)
	return m != store.Air && (s.pixels.Static.Sees(m) || s.pixels.Powder.Sees(m))
}

// addToBurden adds a load to a sleeping body's, as if it had always had it.
func (s *Space) addToBurden(b *rigid.Body, l stress.Load) {
	c, slot := &s.collapse, rigid.SlotOf(b.ID)
	sum := *c.loads.Edit(slot)
	sum.Add(l)
	s.replaceBurden(slot, &sum)
	g := c.gauges.Edit(slot)
	for i := range g {
		g[i] = sizeOf(&sum)
	}
}
