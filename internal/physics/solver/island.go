package solver

import "github.com/crater2d/crater/internal/base/floats"

// A heap has more bodies than this, and more links than hold them in one piece and on the ground.
const (
	smallestHeap = 12
	heapLoops    = 4
)

// An island is bodies that contacts link, as a set in a union-find forest. Only a root's figures are current.
type island struct {
	parent        int32
	bodies, pairs int32
	heaviest      float64 // mass

	// leftOut says that some of its bodies may be overloaded, and are not solved directly.
	leftOut bool
}

func (i *island) isHeap() bool { return i.bodies > smallestHeap && i.pairs >= i.bodies+heapLoops }

// islands are by body. They are found when first asked for, as most steps need none.
type islands []island

func (f *islands) of(s *Solver, body int32) *island {
	if len(*f) == 0 {
		f.find(s)
	}
	return f.root(body)
}

func (f islands) root(body int32) *island {
	for f[body].parent != body {
		f[body].parent = f[f[body].parent].parent
		body = f[body].parent
	}
	return &f[body]
}

func (f *islands) find(s *Solver) {
	for i := range s.Bodies {
		own := island{parent: int32(i), bodies: 1}
		if inverse := s.Bodies[i].InvMass; inverse > 0 {
			own.heaviest = 1 / inverse
		}
		*f = append(*f, own)
	}
	for i := range s.Pairs {
		light, heavy := s.byMass(&s.Pairs[i].Link)
		a := f.root(light)
		a.pairs++
		if b := f.root(heavy); a != b && s.Bodies[heavy].InvMass > 0 {
			a.bodies, a.pairs, a.heaviest = a.bodies+b.bodies, a.pairs+b.pairs, floats.Max(a.heaviest, b.heaviest)
			b.parent = a.parent
		}
	}
}
