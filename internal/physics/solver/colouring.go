package solver

import (
	"math"
	"math/bits"
)

// A colouring orders the iterative pairs by greedy graph colouring: no two of one colour share a body
// that moves. So SIMD may solve those at once, and get the result of the plain loops.
type colouring struct {
	palettes []palette // by body
	keys     []int32   // of the pairs, in their first order: colour × classes, plus class
	ends     []int32   // by key: where its pairs end, in their new order
	sorted   []int32
}

// A palette has a bit for each colour of a body's pairs. One that does not move keeps none.
type palette struct{ used, kept uint64 }

// Within a colour, pairs are sorted into classes, so that a batch has little padding:
// those of an impact first, and then by their number of contacts, up to countClasses.
const (
	countClasses = 4
	classes      = 2 * countClasses
)

// order sorts s.iterative by colour, unless too few pairs are independent for that to pay.
// It decides alike on every platform, as the order changes the result.
func (c *colouring) order(s *Solver) (ordered bool) {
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
	c.palettes, c.keys = zeroed(c.palettes, len(s.Bodies)), zeroed(c.keys, len(s.iterative))
	pairs, palettes, keys := s.Pairs, c.palettes, c.keys
	for i := range palettes {
		if s.Bodies[i].InvMass != 0 {
			palettes[i].kept = math.MaxUint64
		}
	}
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
