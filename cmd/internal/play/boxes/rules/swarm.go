package rules

import (
	"math/rand/v2"

	"github.com/crater2d/crater/collide"
)

// A Swarm is small boxes that drift about a room and through each other.
type Swarm struct {
	Motes []Mote
	Pairs [][2]collide.ID // that overlap

	room   collide.Box
	index  collide.Index[int]
	caught []collide.ID
}

// A Mote is one box of a swarm.
type Mote struct {
	Box      collide.Box
	Overlaps bool // another mote, or the probe

	id       collide.ID
	velocity collide.Vec
}

// NewSwarm scatters boxes over a room.
func NewSwarm(count int, room collide.Box, seed uint64) *Swarm {
	s := &Swarm{Motes: make([]Mote, count), room: room}
	random := rand.New(rand.NewPCG(seed, 0))
	within := func(size collide.Vec) collide.Vec {
		return collide.Vec{X: size.X * random.Float64(), Y: size.Y * random.Float64()}
	}
	side, one := collide.Vec{X: 2, Y: 2}, collide.Vec{X: 1, Y: 1}
	for i := range s.Motes {
		box := collide.BoxFromSize(room.Min.Add(within(room.Size().Sub(side))), side)
		s.Motes[i] = Mote{Box: box, id: s.index.Insert(box, i), velocity: within(one).Sub(one.Scale(0.5))}
	}
	return s
}

// Step moves every box, and finds those that overlap each other or the probe.
// It reports whether any overlaps the probe.
func (s *Swarm) Step(probe collide.Box) bool {
	for i := range s.Motes {
		m := &s.Motes[i]
		next := m.Box.Translate(m.velocity)
		if next.Min.X < s.room.Min.X || next.Max.X > s.room.Max.X {
			m.velocity.X = -m.velocity.X
		}
		if next.Min.Y < s.room.Min.Y || next.Max.Y > s.room.Max.Y {
			m.velocity.Y = -m.velocity.Y
		}
		m.Box, m.Overlaps = m.Box.Translate(m.velocity), false
		s.index.Update(m.id, m.Box)
	}
	s.Pairs = s.index.AppendPairs(s.Pairs[:0])
	s.caught = s.index.AppendOverlapping(s.caught[:0], probe, nil)
	for _, pair := range s.Pairs {
		s.mark(pair[:])
	}
	s.mark(s.caught)
	return len(s.caught) > 0
}

func (s *Swarm) mark(ids []collide.ID) {
	for _, id := range ids {
		_, i, _ := s.index.Get(id)
		s.Motes[i].Overlaps = true
	}
}
