//go:build !amd64 || purego

package solver

func simdLanes() int32 { return 0 }

const noSIMD = "solver: no SIMD"

func preparePairs(*Solver) bool { panic(noSIMD) }

func (w *schedule) fillInertias()                         { panic(noSIMD) }
func (w *schedule) sweepRecoil() bool                     { panic(noSIMD) }
func (w *schedule) fillRows()                             { panic(noSIMD) }
func (w *schedule) warmStart()                            { panic(noSIMD) }
func (w *schedule) solveWithBias()                        { panic(noSIMD) }
func (w *schedule) relax()                                { panic(noSIMD) }
func (w *schedule) unpack()                               { panic(noSIMD) }
func (w *schedule) integrateVelocities([]Body)            { panic(noSIMD) }
func (w *schedule) repeatChanges([]Body)                  { panic(noSIMD) }
func (w *schedule) integratePositions([]Body) (int, bool) { panic(noSIMD) }
