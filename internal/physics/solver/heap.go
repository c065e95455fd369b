package solver

import (
	"math"
	"slices"
)

// In a heap, contacts open and slip in too many places for a direct solve, so what is overloaded
// there is left out, to get ballast. Only wedges, columns, joints and what a kinematic body crushes are not.

// heaps is the scratch for that.
type heaps struct {
	islands islands
	leftOut bool // some island is

	driving []int32 // the pairs whose heavy body could strike a blow
	rams    []int32 // the pairs in which a kinematic body could be crushing a heap
	blow    blow

	soft []int32 // by body: 1 if it has a link that is not direct. It is empty until it is needed
}

func (h *heaps) resetHeaps() {
	h.islands.roots, h.driving, h.rams, h.leftOut = h.islands.roots[:0], h.driving[:0], h.rams[:0], false
}

func (h *heaps) leaveOut(s *Solver, body int32) {
	h.islands.of(s, body).leftOut, h.leftOut = true, true
}

// considerHeap reports whether a pair may be overloaded, and is in a heap.
func (o *overload) considerHeap(s *Solver, pair int32) bool {
	p := &s.Pairs[pair]
	light, heavy := s.byMass(&p.Link)
	lighter, heavier := &s.Bodies[light], &s.Bodies[heavy]
	driving := outweighs(drivingMass(heavier), lighter, farHeavier) && heavier.isDriving()
	if driving && !heavier.Kinematic {
		o.driving = append(o.driving, pair)
	}
	loaded := s.isOverloaded(&p.Link, lighter) || float64(p.Peak*lighter.InvMass) > float64(mostGiving*s.stiffness)
	if !driving && !loaded || !o.islands.of(s, light).isHeap() {
		return false
	}
	if o.leaveOut(s, light); heavier.Kinematic {
		o.rams = append(o.rams, pair)
	}
	if s.isWedge(p) {
		o.queue = append(o.queue, bearer{light, 1, 0})
	}
	return true
}

func (b *Body) isDriving() bool {
	return b.squareSpeed() > slowestBlow*slowestBlow || b.Kinematic && b.Spin != 0
}

// considerRams queues the bodies that a kinematic one presses against something, as no ballast
// would stop it. Where that is too far off to be seen, it shows as overlap.
func (o *overload) considerRams(s *Solver) {
	for _, pair := range o.rams {
		p, further := &s.Pairs[pair], 0.0
		if p.Direct {
			further = widestGap // it may have stopped, and still press
		}
		light, _ := s.byMass(&p.Link)
		if o.blow.follow(s, p, further).isBlocked() {
			o.queue = append(o.queue, bearer{light, blowReach, math.Inf(1)})
		} else if slices.ContainsFunc(s.Contacts[p.first:p.end], func(c Contact) bool { return c.gap < -blowGiving }) {
			o.queue = append(o.queue, bearer{light, 1, math.Inf(1)})
		}
	}
}

// needsBallast reports whether a body is left out, with some link that is not direct. Springs are tuned to a joined body's true mass.
func (o *overload) needsBallast(s *Solver, body int32) bool {
	if len(o.soft) == 0 {
		o.markSoft(s)
	}
	return o.joined[body] == 0 && o.soft[body] != 0 && o.islands.of(s, body).leftOut
}

func (o *overload) markSoft(s *Solver) {
	o.soft = zeroed(o.soft, len(s.Bodies))
	for i, edges, soft := 0, s.colouring.edges, o.soft; i < len(edges); i++ {
		if e := &edges[i]; e.iterations > 0 {
			soft[e.a], soft[e.b] = 1, 1
		}
	}
	for i := range s.Joints {
		if j := &s.Joints[i]; !j.direct {
			o.soft[j.A], o.soft[j.B] = 1, 1
		}
	}
}
