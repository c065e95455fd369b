package liquid

import (
	"math"
	"slices"

	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/ground/store"
)

// A State is what moving liquid has besides its pixels. The zero value is rest. Each list is in order of column.
type State struct {
	levels  []level
	streams []stream
	plunges []plunge

	wait  int32 // past the budget, the steps until the next try; else 0
	stuck bool  // the latest try came after the liquid had stopped
}

// A level is the state of a gap that has liquid.
type level struct {
	x, floor, ceiling int32
	calm              int32 // steps for which its basin has hardly moved
	head              float64
	drain, owed       float64 // through a leaky floor: the speed, and the part of a pixel that has yet to leave
}

// A stream is the state of an edge, between columns x and x+1.
type stream struct {
	x, sill, lintel int32
	speed, owed     float64
}

// A plunge is the state of a run that falls.
type plunge struct {
	x, bottom   int32
	speed, part float64 // part is how far it has fallen past a whole pixel
}

// Empty reports whether s is the zero value.
func (s *State) Empty() bool { return !s.moves() && s.wait == 0 }

func (s *State) moves() bool { return len(s.levels)+len(s.streams)+len(s.plunges) > 0 }

// Copy makes s a copy of another state, in its own storage.
func (s *State) Copy(from *State) {
	s.wait, s.stuck = from.wait, from.stuck
	s.levels, s.streams, s.plunges = append(s.levels[:0], from.levels...), append(s.streams[:0], from.streams...), append(s.plunges[:0], from.plunges...)
}

// Code hashes, writes or reads the state of the liquid on a map.
func (s *State) Code(c *coder.Coder, r *store.Rules) {
	column := int32(0)
	for i := range c.Each(len(s.levels), math.MaxInt32) {
		column = coder.Entry(&s.levels, i).code(c, column, r)
	}
	column = -1
	for i := range c.Each(len(s.streams), math.MaxInt32) {
		column = coder.Entry(&s.streams, i).code(c, column, r)
	}
	column = 0
	for i := range c.Each(len(s.plunges), math.MaxInt32) {
		column = coder.Entry(&s.plunges, i).code(c, column, r)
	}
	coder.Int(c, &s.wait, 0, patience)
	if c.Flag(&s.stuck); s.wait > 0 && s.moves() {
		c.Fail("liquid both moves and waits")
	}
}

// Each entry's code takes the column of the one before, and returns its own.

func (v *level) code(c *coder.Coder, column int32, r *store.Rules) int32 {
	coder.Int(c, &v.x, column, int32(r.Width-1))
	coder.Int(c, &v.floor, 0, int32(r.Height))
	coder.Int(c, &v.ceiling, v.floor, int32(r.Height))
	coder.Int(c, &v.calm, 0, calmSteps)
	c.Float(&v.head, highestHead)
	c.Between(&v.drain, 0, maxSpeed)
	c.Between(&v.owed, 0, 1)
	return v.x
}

func (v *stream) code(c *coder.Coder, column int32, r *store.Rules) int32 {
	coder.Int(c, &v.x, column, int32(r.Width-1))
	coder.Int(c, &v.sill, 0, int32(r.Height))
	coder.Int(c, &v.lintel, v.sill, int32(r.Height))
	c.Float(&v.speed, maxSpeed)
	c.Between(&v.owed, 0, 1)
	return v.x
}

func (v *plunge) code(c *coder.Coder, column int32, r *store.Rules) int32 {
	coder.Int(c, &v.x, column, int32(r.Width-1))
	coder.Int(c, &v.bottom, 0, int32(r.Height))
	c.Between(&v.speed, 0, maxFall)
	c.Between(&v.part, 0, 1)
	return v.x
}

// indexState tells each column where its state is, and starts the network from the gaps that have any.
func (l *System) indexState() {
	for i := range l.plunges { // first, as the survey of a column needs them
		l.falling[l.plunges[i].x>>store.TileShift].extend(i)
	}
	for i := range l.streams {
		l.columnAt(l.streams[i].x).streams.extend(i)
	}
	for i := range l.plunges {
		p := &l.plunges[i]
		if g := l.gapAt(p.x, p.bottom); g != nil {
			l.seed(g)
		}
	}
	for i := range l.levels {
		v := &l.levels[i]
		for _, g := range l.columnAt(v.x).overlapping(v.floor, min(v.ceiling, int32(max(v.head, 0))+1)) {
			if g.level == 0 || v.floor < g.top() {
				g.level = int32(i + 1)
			}
			l.seed(g)
		}
	}
}

// streamAt returns the state of the edge that most overlaps an opening to the right of a column.
func (l *System) streamAt(c *column, sill, lintel int32) (found stream) {
	most := int32(0)
	for _, s := range l.streams[c.streams.from:c.streams.to] {
		if s.sill >= lintel {
			break
		}
		if shared := min(lintel, s.lintel) - max(sill, s.sill); shared > most {
			most, found = shared, s
		}
	}
	return found
}

// keepState replaces the state with that of the basins that still move.
func (l *System) keepState() {
	next := &l.spare
	next.levels, next.streams = slices.Grow(next.levels[:0], len(l.nodes)), slices.Grow(next.streams[:0], len(l.edges))
	for _, g := range l.included {
		n := &l.nodes[g.node]
		b := &l.basins[n.basin]
		if !b.active || b.asleep {
			continue
		}
		if (n.volume > 0 || g.depth > 0) && !g.void() {
			next.levels = append(next.levels, level{g.x, g.floor, g.ceiling, b.calm, min(max(n.head, -highestHead), highestHead), n.drain, min(n.owed, 1)})
		}
		for i := n.edges.from; i < n.edges.to; i++ {
			if e := &l.edges[i]; e.speed != 0 || e.owed != 0 {
				next.streams = append(next.streams, stream{g.x, int32(e.sill), int32(e.lintel), e.speed, min(e.owed, 1)})
			}
		}
	}
	next.wait, next.stuck = l.wait, l.stuck
	l.State, l.spare = l.spare, l.State
}
