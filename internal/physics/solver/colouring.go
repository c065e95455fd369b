package solver

import (
	"math"
	"math/bits"

	"github.com/crater2d/crater/internal/base/room"
)

// A colouring orders the iterative pairs by greedy graph colouring: no two of one colour share a body
// that moves. So SIMD may solve those at once, and get the result of the plain loops.
type colouring struct {
	palettes []palette // by body
	keys     []int32   // of the pairs, in their first order: colour × classes, plus class
	ends     []int32   // by key: where its pairs end, in their new order
	sorted   []int32

	// The order is kept for as long as all that it depends on stays the same, as it does in a heap that only creeps.
	edges   []edge // by pair
	ordered bool
	version int
}

// An edge is what a colouring knows of a pair. A direct one has no iterations.
type edge struct{ a, b, end, iterations int32 }

// A palette has a bit for each colour of a body's pairs. One that does not move keeps none.
type palette struct{ used, kept uint64 }

// Within a colour, pairs are sorted into classes, so that a batch has little padding:
// those of an impact first, and then by their number of contacts, up to countClasses.
const (
	countClasses = 4
	classes      = 2 * countClasses
)

// order fills s.iterative, and reports whether that is in the order of colours.
func (c *colouring) order(s *Solver) (ordered bool) {
	if !c.takeInGraph(s) {
		return c.ordered
	}
	list := s.iterative[:0]
	for i := range c.edges {
		if c.edges[i].iterations > 0 {
			list = append(list, int32(i))
		}
	}
	s.iterative = list
	c.ordered, c.version = c.sort(s), c.version+1
	return c.ordered
}

// takeInGraph notes the pairs and which bodies move, and reports whether those have changed.
func (c *colouring) takeInGraph(s *Solver) (changed bool) {
	pairs, bodies := s.Pairs, s.Bodies
	changed = len(c.edges) != len(pairs) || len(c.palettes) != len(bodies)
	room.Resize(&c.edges, len(pairs))
	room.Resize(&c.palettes, len(bodies))
	edges, palettes, differences := c.edges, c.palettes, uint64(0)
	for i := range palettes {
		kept := uint64(0)
		if bodies[i].InvMass != 0 {
			kept = math.MaxUint64
		}
		differences |= palettes[i].kept ^ kept
		palettes[i] = palette{kept: kept}
	}
	for i := range edges {
		p, e := &pairs[i], &edges[i]
		iterations := p.iterations
		if p.direct {
			iterations = 0
		}
		differences |= uint64((e.a ^ p.A) | (e.b ^ p.B) | (e.end ^ p.end) | (e.iterations ^ iterations))
		e.a, e.b, e.end, e.iterations = p.A, p.B, p.end, iterations
	}
	return changed || differences != 0
}

// sort sorts s.iterative by colour, unless too few pairs are independent for that to pay.
// It decides alike on every platform, as the order changes the result.
func (c *colouring) sort(s *Solver) (ordered bool) {
	const fewestPairs, leastWidth = 16, 3
	if len(s.iterative) < fewestPairs {
		return false
	}
	colours := c.paint(s)
	if len(s.iterative) < leastWidth*colours {
		return false
	}
	c.ends, c.sorted = zeroed(c.ends, colours*classes), zeroed(c.sorted, len(s.iterative))
	ends, sorted, start := c.ends, c.sorted, int32(0)
	for _, key := range c.keys {
		ends[key]++
	}
	for key, count := range ends {
		ends[key], start = start, start+count
	}
	for i, key := range c.keys {
		sorted[ends[key]] = s.iterative[i]
		ends[key]++
	}
	copy(s.iterative, sorted)
	return true
}

// paint fills keys, and returns the number of colours.
func (c *colouring) paint(s *Solver) (colours int) {
	const shared = 64 // a pair that finds all of these taken gets a colour to itself
	c.keys = zeroed(c.keys, len(s.iterative))
	pairs, palettes, keys := s.Pairs, c.palettes, c.keys
	for k, i := range s.iterative {
		p := &pairs[i]
		a, b := &palettes[p.A], &palettes[p.B]
		free := ^(a.used | b.used)
		colour, bit := bits.TrailingZeros64(free), free&-free
		if free == 0 {
			colour = max(colours, shared)
		}
		a.used |= bit & a.kept
		b.used |= bit & b.kept
		class := max(countClasses-(p.end-p.first), 0)
		if p.iterations == 1 {
			class += countClasses
		}
		keys[k], colours = int32(colour)*classes+class, max(colours, colour+1)
	}
	return colours
}

// eachRun visits the runs of s.iterative whose pairs have one colour, and one number of iterations.
func (c *colouring) eachRun(s *Solver, visit func(pairs []int32)) {
	start := int32(0)
	for key := countClasses - 1; key < len(c.ends); key += countClasses {
		visit(s.iterative[start:c.ends[key]])
		start = c.ends[key]
	}
}
