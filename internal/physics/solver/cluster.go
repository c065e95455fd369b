package solver

import (
	"slices"
)

// A cluster's cost grows with the square of its width, so these keep a step's cost in
// proportion to its bodies. A link that would pass them stays with sequential impulses.
const (
	largestTangle = 48  // bodies, however they are linked
	largestTree   = 512 // bodies, with hardly a loop among their links
	treeLoops     = 2

	shortestColumn = 7 // links; with fewer, crates of 4 pixels or more stand by sequential impulses
)

// A cluster is bodies that direct links join. Its members and links are ranges of those of [direct].
type cluster struct {
	members, links, equations span

	matrix   skyline
	mass     float64
	gain     float64 // of its equations
	factored bool    // the matrix is that of the equations' states
	hard     bool    // Newton's method has failed on it in this step

	size      int64 // its number of equations
	column    bool  // it has one
	structure bool  // it has a column, a joint or a kinematic body

	// In operations: what it gets for each pass, what it has left, and how much more it may draw.
	ration, credit, mostSpare int64
}

type span struct{ first, end int32 }

// A group is a set in the union-find forest of bodies. Only a root's counts are current.
type group struct {
	parent               int32
	bodies, loops, links int32
	columnLinks          int32
	overloaded           bool
	cluster              int32 // its index, plus 1
}

// direct holds a step's clusters.
type direct struct {
	clusters  []cluster
	members   []int32 // bodies
	links     []int32
	equations []equation

	groups   []group
	accepted []int32
	places   []int32 // by body: its index among its cluster's members, plus 1

	// The direct links of a body, as linked lists of indexes from 1.
	firstNeighbour []int32
	neighbours     []neighbour

	newton
}

type neighbour struct{ body, next int32 }

func (d *direct) root(body int32) *group {
	for d.groups[body].parent != body {
		d.groups[body].parent = d.groups[d.groups[body].parent].parent
		body = d.groups[body].parent
	}
	return &d.groups[body]
}

// form marks as direct those of the chosen links that fit the limits, and groups them.
func (d *direct) form(s *Solver, chosen []choice) {
	d.clusters, d.members, d.links, d.equations = d.clusters[:0], d.members[:0], d.links[:0], d.equations[:0]
	d.budget = newBudget(s.substeps)
	if len(chosen) == 0 {
		return
	}
	d.groups, d.accepted = d.groups[:0], d.accepted[:0]
	for i := range s.Bodies {
		d.groups = append(d.groups, group{parent: int32(i), bodies: 1})
	}
	for _, c := range chosen {
		if l := s.link(c.link); !l.direct && d.join(s, c) {
			l.direct, d.accepted = true, append(d.accepted, c.link)
		}
	}
	d.places, d.firstNeighbour = zeroed(d.places, len(s.Bodies)), zeroed(d.firstNeighbour, len(s.Bodies))
	d.neighbours, d.links = append(d.neighbours[:0], neighbour{}), zeroed(d.links, len(d.accepted))
	var listed int32
	for _, i := range d.accepted {
		l := s.link(i)
		light, heavy := s.byMass(l)
		g := d.root(light)
		if l.direct = g.overloaded || g.links >= shortestColumn; !l.direct {
			continue
		}
		if g.cluster == 0 {
			d.addCluster(span{listed, listed}, g.columnLinks >= shortestColumn)
			g.cluster, listed = int32(len(d.clusters)), listed+g.links
		}
		links := &d.clusters[g.cluster-1].links
		d.links[links.end] = i
		links.end++
		if s.Bodies[heavy].InvMass > 0 {
			d.neighbours = append(d.neighbours, neighbour{heavy, d.firstNeighbour[light]}, neighbour{light, d.firstNeighbour[heavy]})
			d.firstNeighbour[light], d.firstNeighbour[heavy] = int32(len(d.neighbours)-2), int32(len(d.neighbours)-1)
		}
	}
	d.keepAffordable(s)
}

// keepAffordable orders the clusters, and breaks up those that the budget has no room for.
func (d *direct) keepAffordable(s *Solver) {
	kept := 0
	for i := range d.clusters {
		c := &d.clusters[i]
		links := d.links[c.links.first:c.links.end]
		var vitalLinks int64
		for _, link := range links {
			if c.size += int64(s.equationCount(link)); c.column || s.isFirmJoint(link) {
				vitalLinks++
			}
			_, heavy := s.byMass(s.link(link))
			c.structure = c.structure || vitalLinks > 0 || s.Bodies[heavy].Kinematic
		}
		if d.order(s, c); d.budget.admit(c, int64(s.substeps), vitalLinks) {
			d.clusters[kept], *c = *c, d.clusters[kept]
			kept++
			continue
		}
		for _, link := range links {
			s.link(link).direct = false
		}
		for _, body := range d.members[c.members.first:] {
			d.places[body] = 0
			s.overload.leaveOut(s, body)
		}
		d.members = d.members[:c.members.first]
	}
	d.clusters = d.clusters[:kept]
}

// prepare comes once the bodies have their ballast.
func (d *direct) prepare(s *Solver) {
	for i := range d.clusters {
		c := &d.clusters[i]
		for _, body := range d.members[c.members.first:c.members.end] {
			c.mass += 1 / s.Bodies[body].InvMass
		}
		d.listEquations(s, c)
		c.mostSpare = d.mostSpareFor(s, c)
	}
}

// addCluster reuses the storage of an earlier step's matrix.
func (d *direct) addCluster(links span, column bool) {
	d.clusters = slices.Grow(d.clusters, 1)[:len(d.clusters)+1]
	c := &d.clusters[len(d.clusters)-1]
	*c = cluster{links: links, column: column, matrix: c.matrix}
}

// join merges the groups of a link's bodies, unless that would pass a limit.
func (d *direct) join(s *Solver, c choice) bool {
	light, heavy := s.byMass(s.link(c.link))
	if s.Bodies[light].InvMass == 0 {
		return false
	}
	a := d.root(light)
	merged := *a
	if s.Bodies[heavy].InvMass > 0 {
		b := d.root(heavy)
		if a == b {
			merged.loops++
		} else {
			merged.bodies, merged.loops, merged.links = a.bodies+b.bodies, a.loops+b.loops, a.links+b.links
			merged.columnLinks, merged.overloaded = a.columnLinks+b.columnLinks, a.overloaded || b.overloaded
		}
		if merged.bodies > largestTree || merged.bodies > largestTangle && merged.loops > treeLoops {
			return false
		}
		b.parent = a.parent
	}
	merged.links, merged.overloaded = merged.links+1, merged.overloaded || !c.column
	if c.column {
		merged.columnLinks++
	}
	*a = merged
	return true
}

// order lists a cluster's bodies in the reverse Cuthill–McKee order, which keeps each near
// its neighbours, and shapes its matrix.
func (d *direct) order(s *Solver, c *cluster) {
	first := len(d.members)
	search := func(start int32) []int32 {
		d.members, d.places[start] = append(d.members[:first], start), 1
		for next := first; next < len(d.members); next++ {
			for n := d.firstNeighbour[d.members[next]]; n != 0; n = d.neighbours[n].next {
				if body := d.neighbours[n].body; d.places[body] == 0 {
					d.members, d.places[body] = append(d.members, body), 1
				}
			}
		}
		return d.members[first:]
	}
	start, _ := s.byMass(s.link(d.links[c.links.first]))
	members := search(start)
	for _, body := range members {
		d.places[body] = 0
	}
	members = search(members[len(members)-1]) // from one end
	slices.Reverse(members)
	for i, body := range members {
		d.places[body] = int32(i) + 1
	}
	c.members = span{int32(first), int32(len(d.members))}
	c.matrix.reset()
	for _, body := range members {
		earliest := d.places[body]
		for n := d.firstNeighbour[body]; n != 0; n = d.neighbours[n].next {
			earliest = min(earliest, d.places[d.neighbours[n].body])
		}
		for range freedoms {
			c.matrix.addRow(freedoms * (earliest - 1))
		}
	}
}
