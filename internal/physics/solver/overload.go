package solver

import (
	"cmp"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
)

const (
	// A link is overloaded when sequential impulses would let it give way by about this many pixels.
	mostGiving = 0.08
	widestGap  = 0.5

	// Only a load from a body this many times as heavy is worth a direct solve. Equal bodies are evenly soft.
	heavierLoad = 4

	// A blow is a body this many times as heavy that closes this fast, in pixels a step. Its
	// force would come too late to be seen as a load, so it is followed blowReach contacts deep.
	farHeavier  = 8
	slowestBlow = 0.25
	blowReach   = 6

	// A slow pair keeps this share of its load from step to step, while it is direct. If a lull changed it over, the
	// heavy body would sink in, and the next direct solve would lift it: a pump that would rock it for ever.
	lingering = 0.75

	// A column buckles under the weight of about 20 bodies like its own, and fewer if they are small.
	columnWeights = 8
)

// overload is the scratch for choosing the links to solve directly. Those are numbered: the pairs, and then the joints.
type overload struct {
	chosen []choice
	queue  []bearer

	wereDirect []int32 // in the last step

	heaps

	loadedPairs []int32   // by body
	joined      []int32   // by body: 1 if it has a joint
	borne       []float64 // by body: the greatest mass that is known to bear on it

	// The links of a body i are links[starts[i]:starts[i+1]].
	starts, links []int32
}

// A choice is a link, and whether it was chosen just for being part of a column.
type choice struct {
	link   int32
	column bool
}

// A bearer is a body on which a far greater mass bears.
type bearer struct {
	body, reach int32
	mass        float64
}

func (s *Solver) link(i int32) *Link {
	if int(i) < len(s.Pairs) {
		return &s.Pairs[i].Link
	}
	return &s.Joints[int(i)-len(s.Pairs)].Link
}

// isFirmJoint reports whether a link is a joint that is not weak.
func (s *Solver) isFirmJoint(link int32) bool {
	return int(link) >= len(s.Pairs) && !s.Joints[int(link)-len(s.Pairs)].Weak
}

func (s *Solver) linkCount() int32 { return int32(len(s.Pairs) + len(s.Joints)) }

// byMass returns a link's bodies, the lighter first.
func (s *Solver) byMass(l *Link) (light, heavy int32) {
	if s.Bodies[l.A].InvMass < s.Bodies[l.B].InvMass {
		return l.B, l.A
	}
	return l.A, l.B
}

// recordLoads leaves out the impacts of the iterative links. A direct link stays so after one, to bear what it has stopped.
func (s *Solver) recordLoads() {
	record := func(l *Link, latest, total float64) {
		if l.Force, l.Direct = float64(latest*s.rate), l.direct; l.direct {
			l.Force = total
		}
	}
	for i, pairs := 0, s.Pairs; i < len(pairs); i++ {
		p := &pairs[i]
		before := p.Force
		if record(&p.Link, p.latest, p.total); p.direct && !s.Bodies[p.A].isDriving() && !s.Bodies[p.B].isDriving() {
			p.Force = floats.Max(p.Force, float64(lingering*before))
		}
		p.holdPeak(p.total)
	}
	for i := range s.Joints {
		j := &s.Joints[i]
		force := s.Force(j)
		record(&j.Link, float64(geom.Length(force)*s.substep), geom.Length(force))
	}
}

// strain counts a direct link's force double, so that the link does not keep changing over.
func (l *Load) strain() float64 {
	if l.Direct {
		return float64(2 * l.Force)
	}
	return l.Force
}

// dropOverloads takes the warm start from each link that is no longer direct, if it is too
// great for sequential impulses to take back.
func (s *Solver) dropOverloads() {
	for _, i := range s.overload.wereDirect {
		l := s.link(i)
		if l.direct {
			continue
		}
		if light, _ := s.byMass(l); !s.isOverloaded(l, &s.Bodies[light]) {
			continue
		}
		if int(i) < len(s.Pairs) {
			for k := s.Pairs[i].first; k < s.Pairs[i].end; k++ {
				s.Contacts[k].NormalImpulse, s.Contacts[k].TangentImpulse = 0, 0
			}
			continue
		}
		j := &s.Joints[int(i)-len(s.Pairs)]
		j.Impulse = collide.Vec{}
		for k := j.first; k < j.end; k++ {
			s.Rows[k].Impulse = 0
		}
	}
}

// Force returns the mean force that a joint has put on A in the step.
func (s *Solver) Force(j *Joint) collide.Vec {
	force := j.Total
	for _, r := range s.RowsOf(j) {
		force = force.Add(r.Direction.Scale(r.Total))
	}
	return force
}

// find returns the links to solve directly, the most pressing first. Some may come twice.
func (o *overload) find(s *Solver) []choice {
	o.chosen, o.queue, o.loadedPairs, o.joined = o.chosen[:0], o.queue[:0], zeroed(o.loadedPairs, len(s.Bodies)), zeroed(o.joined, len(s.Bodies))
	o.wereDirect = o.wereDirect[:0]
	o.resetHeaps()
	for i := range s.Joints {
		j, link := &s.Joints[i], int32(len(s.Pairs)+i)
		if j.Direct {
			o.wereDirect = append(o.wereDirect, link)
		}
		if j.Weak {
			continue
		}
		o.joined[j.A], o.joined[j.B] = 1, 1
		if o.consider(s, link, &j.Link); j.Stiff || s.isStretched(&j.Link) {
			o.chosen = append(o.chosen, choice{link: link})
		}
	}
	pairs, bodies, loadedPairs := s.Pairs, s.Bodies, o.loadedPairs
	for i := range pairs {
		p := &pairs[i]
		if p.Force > 0 {
			loadedPairs[p.A]++
			loadedPairs[p.B]++
		}
		if p.Direct {
			o.wereDirect = append(o.wereDirect, int32(i))
		}
		if p.overlaps || p.Direct || !areAlike(&bodies[p.A], &bodies[p.B]) {
			o.consider(s, int32(i), &p.Link)
		}
	}
	o.starts = o.starts[:0] // until they are listed
	if len(o.queue) > 0 || len(o.rams) > 0 {
		o.listLinks(s)
		o.considerRams(s)
		o.spread(s)
	}
	for i := range pairs {
		if l := &pairs[i].Link; min(loadedPairs[l.A], loadedPairs[l.B]) <= 2 && l.Force > 0 && o.isInColumn(s, l, l.A) && o.isInColumn(s, l, l.B) && s.isSteady(l) {
			o.chosen = append(o.chosen, choice{int32(i), true})
		}
	}
	return o.chosen
}

// areAlike reports whether two bodies both move, and neither can overload the other.
func areAlike(a, b *Body) bool {
	return a.InvMass < float64(heavierLoad*b.InvMass) && b.InvMass < float64(heavierLoad*a.InvMass)
}

// consider queues a link's lighter body if that may be overloaded.
func (o *overload) consider(s *Solver, link int32, l *Link) {
	light, heavy := s.byMass(l)
	lighter, mass := &s.Bodies[light], drivingMass(&s.Bodies[heavy])
	isPair, joined, heavier := int(link) < len(s.Pairs), o.joined[light] != 0, float64(heavierLoad)
	if joined {
		heavier = farHeavier // as a heap of ragdolls is evenly soft too
	}
	if isPair && !joined && o.considerHeap(s, link) {
		return
	}
	switch {
	case outweighs(mass, lighter, farHeavier) && s.isBlow(link, &s.Bodies[heavy]):
		o.queue = append(o.queue, bearer{light, blowReach, mass})
	case s.isOverloaded(l, lighter) && outweighs(mass, lighter, heavier),
		isPair && joined && mass == 0 && s.isStretched(l), // a joint may be pulling it into a wall
		isPair && s.isWedge(&s.Pairs[link]):
		o.queue = append(o.queue, bearer{light, 1, mass})
	}
}

// isStretched reports whether a link is loaded so that its gap would show, whatever the masses.
func (s *Solver) isStretched(l *Link) bool {
	light, _ := s.byMass(l)
	return float64(l.strain()*s.Bodies[light].InvMass) > float64(widestGap*s.stiffness)
}

// drivingMass is the mass with which a body bears on others. The ground bears on nothing.
func drivingMass(b *Body) float64 {
	switch {
	case b.InvMass > 0:
		return 1 / b.InvMass
	case b.Kinematic:
		return math.Inf(1)
	}
	return 0
}

func outweighs(mass float64, b *Body, times float64) bool {
	return b.InvMass > 0 && float64(mass*b.InvMass) >= times
}

func (s *Solver) isOverloaded(l *Link, lighter *Body) bool {
	return float64(l.strain()*lighter.InvMass) > float64(mostGiving*s.stiffness)
}

// isBlow reports whether a link's heavy body is about to drive its light one.
func (s *Solver) isBlow(link int32, heavy *Body) bool {
	if heavy.Velocity.Dot(heavy.Velocity) < slowestBlow*slowestBlow && heavy.Spin == 0 {
		return false
	}
	if int(link) >= len(s.Pairs) {
		return true // a joint may be pulled taut at any time
	}
	a, _, contacts := s.unpack(&s.Pairs[link])
	for i := range contacts {
		c := &contacts[i]
		own := c.normalVelocity(new(Body), heavy)
		if heavy == a {
			own = c.normalVelocity(heavy, new(Body))
		}
		if -own > slowestBlow && c.Speed > floats.Max(c.gap, slowestBlow) {
			return true
		}
	}
	return false
}

// isWedge is noteWedge, but also holds for a pair that a direct solve has eased, while it still presses
// both ways. If that changed over, it would sink in and be pushed out by turns.
func (s *Solver) isWedge(p *Pair) bool {
	if p.overlaps && s.noteWedge(p) {
		return true
	}
	if !p.Direct {
		return false
	}
	contacts := s.Contacts[p.first:p.end]
	for i := range contacts {
		for k := range i {
			if c, o := &contacts[i], &contacts[k]; c.NormalImpulse > 0 && o.NormalImpulse > 0 && geom.Opposed(c.Normal, o.Normal) {
				return true
			}
		}
	}
	return false
}

// noteWedge reports whether a pair overlaps at contacts that oppose each other. Sequential
// impulses would be too slow to take back the speed with which they squeeze it out.
func (s *Solver) noteWedge(p *Pair) bool {
	_, _, contacts := s.unpack(p)
	deepest := &contacts[0]
	for i := range contacts {
		if contacts[i].gap < deepest.gap {
			deepest = &contacts[i]
		}
	}
	for i := range contacts {
		if c := &contacts[i]; c.gap < -deepest.gap && geom.Opposed(c.Normal, deepest.Normal) {
			p.Wedged = true
			return true
		}
	}
	return false
}

// spread follows each load from its bearer through the other light bodies, breadth first,
// and chooses all their links.
func (o *overload) spread(s *Solver) {
	o.borne = zeroed(o.borne, len(s.Bodies))
	slices.SortStableFunc(o.queue, func(a, b bearer) int { return cmp.Compare(b.reach, a.reach) })
	for next := 0; next < len(o.queue); next++ {
		b := o.queue[next]
		links := o.linksOf(b.body)
		if o.borne[b.body] > 0 || len(links) == 1 && b.mass > 0 { // then nothing is behind it
			continue
		}
		o.borne[b.body] = floats.Max(b.mass, math.SmallestNonzeroFloat64)
		for _, i := range links {
			o.chosen = append(o.chosen, choice{link: i})
			l := s.link(i)
			other := l.A + l.B - b.body
			switch body := &s.Bodies[other]; {
			case o.borne[other] > 0 || !outweighs(b.mass, body, heavierLoad):
			case o.joined[other] == 0 && !math.IsInf(b.mass, 1) && o.islands.of(s, other).isHeap(): // or a joint would draw all of it in
				o.leaveOut(s, other)
			case b.reach > 1 && s.isFirmJoint(i): // a chain passes a pull on from end to end
				o.queue = append(o.queue, bearer{other, b.reach, b.mass})
			case b.reach > 1 && outweighs(b.mass, body, farHeavier):
				o.queue = append(o.queue, bearer{other, b.reach - 1, b.mass})
			case s.isOverloaded(l, body):
				o.queue = append(o.queue, bearer{other, 1, b.mass})
			}
		}
	}
}

func (o *overload) linksOf(body int32) []int32 { return o.links[o.starts[body]:o.starts[body+1]] }

// listLinks is a counting sort of the links by their bodies. It is done at most once a step.
func (o *overload) listLinks(s *Solver) {
	if len(o.starts) > 0 {
		return
	}
	o.starts, o.links = zeroed(o.starts, len(s.Bodies)+2), zeroed(o.links, 2*int(s.linkCount()))
	for i := range s.linkCount() {
		o.starts[s.link(i).A+2]++
		o.starts[s.link(i).B+2]++
	}
	for i := 2; i < len(o.starts); i++ {
		o.starts[i] += o.starts[i-1]
	}
	for i := range s.linkCount() {
		for _, body := range [...]int32{s.link(i).A, s.link(i).B} {
			o.links[o.starts[body+1]] = i
			o.starts[body+1]++
		}
	}
}

// isSteady tells the link of a column from that of rocks that are tumbling over each other.
func (s *Solver) isSteady(l *Link) bool {
	const fastestSpin = 0.01
	return math.Abs(s.Bodies[l.A].Spin-s.Bodies[l.B].Spin) < fastestSpin
}

// isInColumn reports whether one end of a link is the ground, or passes a great load straight on.
func (o *overload) isInColumn(s *Solver, l *Link, body int32) bool {
	b := &s.Bodies[body]
	if o.loadedPairs[body] > 2 || b.InvMass == 0 {
		return b.InvMass == 0
	}
	load := float64(l.strain() * b.InvMass)
	return float64(load*load) > float64(columnWeights*columnWeights*b.Acceleration.Dot(b.Acceleration)) && b.Acceleration != collide.Vec{}
}
