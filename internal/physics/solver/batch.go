package solver

import "slices"

// This file lays the contacts out for SIMD, which solves four pairs at once.
//
// The pairs are put in order by level scheduling: a pair's level is one more than that
// of the latest earlier pair with which it shares a moving body. Pairs of one level are
// independent, and each body still meets its pairs in their first order. So the result
// is that of the plain loops in contact_passes.go, but for the signs of zeros.

const lanes = 4

type vector [lanes]float64

// A batch is up to four pairs of one level. A spare lane has a body that is all zero.
type batch struct {
	a, b                     [lanes]*Body
	invMassA, invMassB       vector
	invInertiaA, invInertiaB vector
	rows, iterations         int
}

// A row is one contact of each pair of a batch. A spare lane is all zero.
type row struct {
	normalX, normalY                     vector
	normalA, normalB, tangentA, tangentB vector
	normalMass, tangentMass              vector
	offset, gap, friction, surfaceSpeed  vector
	normalImpulse, tangentImpulse, total vector
}

// constants are those that the passes need, in every lane.
type constants struct{ substeps, biasRate, leastBias, massScale, impulseKept vector }

// A schedule is a step's batches, and the scratch for making them.
type schedule struct {
	batches   []batch
	rows      []row   // of each batch in turn
	places    []int32 // of each contact: its row × lanes, plus its lane
	nobody    Body
	constants constants

	levels       []int32 // of each body's latest pair
	keys, starts []int32
	order        []int32 // of the iterative pairs
}

// Within a level, pairs are sorted into classes, so that a batch has little padding:
// by their number of contacts up to countClasses, and those of an impact apart.
const (
	countClasses = 4
	classes      = 2 * countClasses
)

// zeroed returns n zeros, in the storage of s if they fit.
func zeroed[S ~[]E, E int32 | float64 | row | squeeze](s S, n int) S {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// sort fills order by a counting sort of the pairs' levels and classes. It returns the number of levels.
func (w *schedule) sort(s *Solver) (depth int32) {
	w.levels, w.keys = zeroed(w.levels, len(s.Bodies)), w.keys[:0]
	for _, i := range s.iterative {
		p := &s.Pairs[i]
		level := max(w.levels[p.A], w.levels[p.B])
		for _, i := range [...]int32{p.A, p.B} {
			if b := &s.Bodies[i]; b.InvMass != 0 {
				w.levels[i] = level + 1
			}
		}
		class := max(countClasses-(p.end-p.first), 0)
		if p.iterations > 1 {
			class += countClasses
		}
		w.keys, depth = append(w.keys, level*classes+class), max(depth, level+1)
	}
	w.starts, w.order = zeroed(w.starts, int(depth)*classes+1), zeroed(w.order, len(s.iterative))
	for _, key := range w.keys {
		w.starts[key+1]++
	}
	for key := 1; key < len(w.starts); key++ {
		w.starts[key] += w.starts[key-1]
	}
	for i, key := range w.keys {
		w.order[w.starts[key]] = int32(i)
		w.starts[key]++
	}
	return depth
}

// pack copies the solver's contacts into batches, unless too few are independent for that to pay.
func (w *schedule) pack(s *Solver) (packed bool) {
	const fewestPairs, leastWidth = 16, 3
	if len(s.iterative) < fewestPairs || len(s.iterative) < leastWidth*int(w.sort(s)) {
		return false
	}
	w.batches, w.places = w.batches[:0], zeroed(w.places, len(s.Contacts))
	rows := 0
	for rest := w.order; len(rest) > 0; {
		n := 1
		for n < min(lanes, len(rest)) && w.keys[rest[n]]/countClasses == w.keys[rest[0]]/countClasses {
			n++
		}
		rows += w.addBatch(s, rest[:n], rows)
		rest = rest[n:]
	}
	w.rows = zeroed(w.rows, rows)
	for _, pair := range s.iterative {
		for i := s.Pairs[pair].first; i < s.Pairs[pair].end; i++ {
			c := &s.Contacts[i]
			r, lane := w.place(int(i))
			r.prepare(lane, c)
			r.gap[lane], r.friction[lane], r.surfaceSpeed[lane] = c.gap, c.Friction, c.SurfaceSpeed
			r.normalImpulse[lane], r.tangentImpulse[lane] = c.NormalImpulse, c.TangentImpulse
		}
	}
	broadcast := func(v float64) vector { return vector{v, v, v, v} }
	w.constants = constants{broadcast(s.rate), broadcast(s.contact.biasRate), broadcast(-pushOutSpeed), broadcast(s.contact.massScale), broadcast(s.contact.impulseKept)}
	return true
}

// addBatch adds a batch of pairs whose contacts start at a row, and returns how many rows it takes.
func (w *schedule) addBatch(s *Solver, pairs []int32, firstRow int) int {
	w.batches = append(w.batches, batch{})
	added := &w.batches[len(w.batches)-1]
	for lane := range lanes {
		a, b := &w.nobody, &w.nobody
		if lane < len(pairs) {
			p := &s.Pairs[s.iterative[pairs[lane]]]
			a, b = &s.Bodies[p.A], &s.Bodies[p.B]
			added.rows, added.iterations = max(added.rows, int(p.end-p.first)), int(p.iterations)
			for i := p.first; i < p.end; i++ {
				w.places[i] = (int32(firstRow)+i-p.first)*lanes + int32(lane)
			}
		}
		added.a[lane], added.invMassA[lane], added.invInertiaA[lane] = a, a.InvMass, a.InvInertia
		added.b[lane], added.invMassB[lane], added.invInertiaB[lane] = b, b.InvMass, b.InvInertia
	}
	return added.rows
}

func (w *schedule) place(contact int) (r *row, lane uint32) {
	place := uint32(w.places[contact])
	return &w.rows[place/lanes], place % lanes
}

// prepare copies into a lane what [Contact.prepare] sets.
func (r *row) prepare(lane uint32, c *Contact) {
	lane %= lanes // which spares the bounds checks
	r.normalX[lane], r.normalY[lane] = c.Normal.X, c.Normal.Y
	r.normalA[lane], r.normalB[lane], r.tangentA[lane], r.tangentB[lane] = c.normalA, c.normalB, c.tangentA, c.tangentB
	r.normalMass[lane], r.tangentMass[lane], r.offset[lane] = c.normalMass, c.tangentMass, c.offset
}

// unpack copies the impulses back to the contacts.
func (w *schedule) unpack(s *Solver) {
	for _, pair := range s.iterative {
		for i := s.Pairs[pair].first; i < s.Pairs[pair].end; i++ {
			c := &s.Contacts[i]
			r, lane := w.place(int(i))
			c.NormalImpulse, c.TangentImpulse, c.Total = r.normalImpulse[lane], r.tangentImpulse[lane], r.total[lane]
		}
	}
}
