package solver

import "github.com/crater2d/crater/internal/base/floats"

// A heap has more bodies than this, and more links than hold them in one piece and on the ground.
const (
	smallestHeap = 12
	heapLoops    = 4
)

// An island is bodies that contacts link.
type island struct {
	bodies, pairs int32
	heaviest      float64 // mass

	// leftOut says that some of its bodies may be overloaded, and are not solved directly.
	leftOut bool
}

func (i *island) isHeap() bool { return i.bodies > smallestHeap && i.pairs >= i.bodies+heapLoops }

// islands are a union-find forest of the bodies. They are found when first asked for, as most steps need none.
type islands struct {
	roots []int32  // by body; while they are being found, its parent, which comes before it
	all   []island // by root
}

func (f *islands) of(s *Solver, body int32) *island {
	if len(f.roots) == 0 {
		f.find(s)
	}
	return &f.all[f.roots[body]]
}

func (f *islands) find(s *Solver) {
	f.roots, f.all = zeroed(f.roots, len(s.Bodies)), zeroed(f.all, len(s.Bodies))
	parents, all, bodies, pairs := f.roots, f.all, s.Bodies, s.Pairs
	for i := range parents {
		parents[i] = int32(i)
	}
	root := func(body int32) int32 {
		for above := parents[body]; parents[above] != above; above = parents[body] {
			parents[body] = parents[above]
		}
		return parents[body]
	}
	for i := range pairs {
		a, b := pairs[i].A, pairs[i].B
		if bodies[a].InvMass == 0 {
			a, b = b, a
		}
		if all[a].pairs++; bodies[b].InvMass > 0 {
			a, b = root(a), root(b)
			parents[max(a, b)] = min(a, b)
		}
	}
	for i, parent := range parents {
		parents[i] = parents[parent]
		own := &all[parents[i]]
		if own.bodies++; parents[i] != int32(i) {
			own.pairs += all[i].pairs
		}
		if inverse := bodies[i].InvMass; inverse > 0 {
			own.heaviest = floats.Max(1/inverse, own.heaviest)
		}
	}
}
