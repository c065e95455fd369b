//go:build !purego

package solver

import (
	"golang.org/x/sys/cpu"

	"github.com/crater2d/crater/internal/base/simd"
)

func simdLanes() int32 {
	switch {
	case simd.FastAVX512():
		return 8
	case cpu.X86.HasAVX2:
		return 4
	}
	return 0
}

func fillInertiasAVX2(w *schedule)
func fillRowsAVX2(w *schedule)
func warmStartAVX2(w *schedule)
func solveWithBiasAVX2(w *schedule)
func relaxAVX2(w *schedule)
func sweepRecoilAVX2(w *schedule) (again bool)
func unpackAVX2(w *schedule)

func fillInertiasAVX512(w *schedule)
func fillRowsAVX512(w *schedule)
func warmStartAVX512(w *schedule)
func solveWithBiasAVX512(w *schedule)
func relaxAVX512(w *schedule)
func sweepRecoilAVX512(w *schedule) (again bool)
func unpackAVX512(w *schedule)

func (w *schedule) run(narrow, wide func(*schedule)) {
	if w.lanes == mostLanes {
		wide(w)
	} else {
		narrow(w)
	}
}

func (w *schedule) fillInertias()  { w.run(fillInertiasAVX2, fillInertiasAVX512) }
func (w *schedule) fillRows()      { w.run(fillRowsAVX2, fillRowsAVX512) }
func (w *schedule) warmStart()     { w.run(warmStartAVX2, warmStartAVX512) }
func (w *schedule) solveWithBias() { w.run(solveWithBiasAVX2, solveWithBiasAVX512) }
func (w *schedule) relax()         { w.run(relaxAVX2, relaxAVX512) }

func (w *schedule) sweepRecoil() (again bool) {
	if w.lanes == mostLanes {
		return sweepRecoilAVX512(w)
	}
	return sweepRecoilAVX2(w)
}

// unpack copies the impulses back to the contacts.
func (w *schedule) unpack() { w.run(unpackAVX2, unpackAVX512) }

func integrateVelocitiesAVX2(w *schedule, bodies []Body)
func repeatChangesAVX2(bodies []Body)
func integratePositionsAVX2(w *schedule, bodies []Body) (done int, turning bool)

func (w *schedule) integrateVelocities(bodies []Body) { integrateVelocitiesAVX2(w, bodies) }
func (w *schedule) repeatChanges(bodies []Body)       { repeatChangesAVX2(bodies) }

// integratePositions stops at the first body that may be too fast.
func (w *schedule) integratePositions(bodies []Body) (done int, turning bool) {
	return integratePositionsAVX2(w, bodies)
}
