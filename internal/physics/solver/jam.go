package solver

import (
	"math"

	"github.com/crater2d/crater/internal/base/geom"
)

const (
	// A pair is jammed if it overlaps, and presses with jamLoads times all that its cluster has to bear.
	jamLoads = 30

	// leastAcceleration stands in for gravity where there is none, in pixels a step squared.
	leastAcceleration = 0.1
)

// markJams finds the pairs whose force comes from an overlap that has no room to open, and not from any load.
func (d *direct) markJams(s *Solver) {
	for i := range d.clusters {
		c := &d.clusters[i]
		if c.structure { // a motor or a kinematic body can press that hard
			continue
		}
		load := -1.0 // until it is needed
		for _, link := range d.links[c.links.first:c.links.end] {
			if int(link) >= len(s.Pairs) {
				continue
			}
			p := &s.Pairs[link]
			if !p.overlaps || p.total < float64(jamLoads*leastAcceleration*c.mass) {
				continue
			}
			if load < 0 {
				load = d.loadOn(s, c)
			}
			p.Jammed = p.total > float64(jamLoads*load)
		}
	}
}

// loadOn returns the most impulse that a cluster has had to bear in the step: its weight, its momentum, and the pushes of other links.
func (d *direct) loadOn(s *Solver, c *cluster) (load float64) {
	s.overload.listLinks(s)
	for _, body := range d.members[c.members.first:c.members.end] {
		b := &s.Bodies[body]
		load += (geom.Length(b.Acceleration) + leastAcceleration + geom.Length(b.startVelocity)) / b.InvMass
		for _, link := range s.overload.linksOf(body) {
			if int(link) >= len(s.Pairs) {
				load += s.loadFrom(&s.Joints[int(link)-len(s.Pairs)])
			} else if p := &s.Pairs[link]; !p.direct && drivingMass(&s.Bodies[p.A+p.B-body]) > 0 {
				load += p.total
			}
		}
	}
	return load
}

// loadFrom returns what a joint has put on its bodies. The unbounded rows of a weak one are rails, which only push back.
func (s *Solver) loadFrom(j *Joint) (load float64) {
	if !j.Weak {
		return geom.Length(s.Force(j))
	}
	for _, r := range s.RowsOf(j) {
		if !math.IsInf(r.Max, 1) {
			load += math.Abs(r.Total)
		}
	}
	return load
}
