//go:build !amd64 || purego

package solver

func hasSIMD() bool { return false }

func (w *schedule) warmStart()     { panic("solver: no SIMD") }
func (w *schedule) solveWithBias() { panic("solver: no SIMD") }
func (w *schedule) relax()         { panic("solver: no SIMD") }
