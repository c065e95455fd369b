package solver

import (
	"unsafe"

	"github.com/crater2d/crater/internal/base/room"
)

// This file lays the contacts out for SIMD, which solves four or eight pairs of one colour at once.
// The result is that of the plain loops in contact_passes.go, but for the signs of zeros.

const mostLanes = 8

// A batch is a pair in each lane. A spare lane has a body that is all zero, and no contacts.
//
// It holds addresses and not pointers, as storing those costs a check each. The
// solver keeps all that they point to, on the heap, where nothing moves.
//
//nolint:unused // the assembly uses some fields
type batch struct {
	a, b [mostLanes]uintptr // the bodies

	// toA and toB are where their velocities are stored. For one that does not move it is a sink,
	// or each batch that stands on the map would wait for the last.
	toA, toB [mostLanes]uintptr

	invInertiaA, invInertiaB [mostLanes]float64 // which the assembly fills in

	rows, iterations int64
	twins            int64    // 1 if the next batch, of the same colour and size, can be solved with it
	_                [5]int64 // which keeps batches on cache lines
}

// A source is where a batch's contacts are. It is apart from that, as the passes do not read it.
type source struct {
	contacts [mostLanes]uintptr // the first of each pair
	counts   [mostLanes]int64
}

// A row is one contact of each pair of a batch: a vector for each of the first rowFields of [Contact].
const rowFields = 16

// The assembly keeps this many vectors for a batch while it solves it.
const keptVectors = 7

// A schedule is a step's batches.
type schedule struct {
	lanes   int32
	batches []batch
	sources []source  // by batch
	rows    []float64 // of each batch in turn, after room for what two batches keep
	places  []int32   // by pair: where its first contact is in rows
	layout  layout

	rate, biasRate, leastBias, massScale, impulseKept, slightRecoil float64

	// These are for a body's Velocity and Spin, or its Delta and Turn, and the number after those.
	substep, surelySlow, linear [4]float64

	nobody, sink           Body
	noContact, contactSink Contact //nolint:unused // the assembly does
}

// A layout is all that the batches depend on.
type layout struct {
	colouring        int // its version
	lanes            int32
	bodies, contacts uintptr
}

// zeroed returns n zeros, in the storage of s if they fit.
func zeroed[E comparable](s []E, n int) []E {
	room.Resize(&s, n)
	clear(s)
	return s
}

func address[T Body | Contact](of *T) uintptr { return uintptr(unsafe.Pointer(of)) }

// pack copies the contacts of the iterative pairs, which must be in the order of their colours, into batches.
func (w *schedule) pack(s *Solver, lanes int32) {
	if now := (layout{s.colouring.version, lanes, address(&s.Bodies[0]), address(&s.Contacts[0])}); now != w.layout {
		w.layout = now
		w.layOut(s, lanes)
	}
	w.fillInertias()
	w.fillRows()
}

// tune gives the assembly its constants.
func (w *schedule) tune(t *tuning) {
	const diagonal, unlimited = 0.7, 1e300
	w.rate, w.biasRate, w.massScale, w.impulseKept = t.rate, t.contact.biasRate, t.contact.massScale, t.contact.impulseKept
	w.leastBias, w.slightRecoil = -pushOutSpeed, -slightRecoil
	w.substep = [4]float64{t.substep, t.substep, t.substep, 0}
	w.surelySlow = [4]float64{diagonal * MaxSpeed, diagonal * MaxSpeed, MaxSpin, unlimited}
	w.linear = [4]float64{unlimited, unlimited, linearTurn, unlimited}
}

func (w *schedule) layOut(s *Solver, lanes int32) {
	w.lanes, w.batches, w.sources, w.places = lanes, w.batches[:0], w.sources[:0], zeroed(w.places, len(s.Pairs))
	size := 2 * keptVectors * lanes
	s.colouring.eachRun(s, func(pairs []int32) {
		first := len(w.batches)
		for len(pairs) > 0 {
			n := min(int(lanes), len(pairs))
			size, pairs = w.addBatch(s, pairs[:n], size), pairs[n:]
		}
		markTwins(w.batches[first:])
	})
	room.Resize(&w.rows, int(size))
}

// markTwins marks each batch that could lead a pair of twins. The passes skip the mark of one that follows.
func markTwins(ofColour []batch) {
	for i := range ofColour {
		if b := &ofColour[i]; i+1 < len(ofColour) && b.rows == ofColour[i+1].rows {
			b.twins = 1
		}
	}
}

// addBatch adds a batch whose rows start at a place, and returns where they end.
func (w *schedule) addBatch(s *Solver, pairs []int32, place int32) int32 {
	room.Reserve(&w.batches, 1)
	w.batches = w.batches[:len(w.batches)+1]
	w.sources = append(w.sources, source{})
	added, from, rows := &w.batches[len(w.batches)-1], &w.sources[len(w.sources)-1], int32(0)
	all, bodies, contacts, sink := s.Pairs, s.Bodies, s.Contacts, address(&w.sink)
	for lane, i := range pairs[:min(len(pairs), mostLanes)] {
		p := &all[i]
		a, b := &bodies[p.A], &bodies[p.B]
		added.a[lane], added.toA[lane], added.b[lane], added.toB[lane] = address(a), storeFor(a, sink), address(b), storeFor(b, sink)
		from.contacts[lane], from.counts[lane] = address(&contacts[p.first]), int64(p.end-p.first)
		w.places[i], rows = place+int32(lane), max(rows, p.end-p.first)
	}
	for lane := len(pairs); lane < int(w.lanes); lane++ {
		nobody := address(&w.nobody)
		added.a[lane], added.toA[lane], added.b[lane], added.toB[lane] = nobody, sink, nobody, sink
	}
	added.rows, added.iterations, added.twins = int64(rows), int64(s.Pairs[pairs[0]].iterations), 0
	return place + rows*rowFields*w.lanes
}

func storeFor(b *Body, sink uintptr) uintptr {
	if b.InvMass == 0 {
		return sink
	}
	return address(b)
}

// update copies into the rows what [Contact.follow] has set in one of a pair's contacts.
func (w *schedule) update(pair int32, index int, c *Contact) {
	lane, n := w.laneOf(pair, index), int(w.lanes)
	lane[0], lane[n], lane[2*n], lane[3*n] = c.Normal.X, c.Normal.Y, c.normalA, c.normalB
	lane[4*n], lane[5*n], lane[6*n], lane[7*n], lane[8*n] = c.tangentA, c.tangentB, c.normalMass, c.tangentMass, c.offset
}

// laneOf returns the rows from one of a pair's contacts on. Its fields are w.lanes apart.
func (w *schedule) laneOf(pair int32, index int) []float64 {
	return w.rows[int(w.places[pair])+index*rowFields*int(w.lanes):]
}

// When the substeps are over, these fields of a row hold a contact's recoil.
const (
	recoilGiven = unsafe.Offsetof(Contact{}.offset) / 8
	recoilLeast = unsafe.Offsetof(Contact{}.gap) / 8
)

// setRecoil readies one of a pair's contacts to give back up to an impulse.
func (w *schedule) setRecoil(pair int32, index int, most float64) {
	lane, n := w.laneOf(pair, index), uintptr(w.lanes)
	lane[recoilGiven*n], lane[recoilLeast*n] = 0, -most
}

func (w *schedule) recoil(pair int32, index int) float64 {
	return w.laneOf(pair, index)[recoilGiven*uintptr(w.lanes)]
}
