//go:build !purego

package solver

import "golang.org/x/sys/cpu"

func hasSIMD() bool { return cpu.X86.HasAVX2 }

// constants are those that the passes need, in every lane. They never change.
type constants struct{ substeps, biasRate, leastBias, massScale, impulseKept vector }

func broadcast(v float64) vector { return vector{v, v, v, v} }

var passConstants = constants{
	broadcast(Substeps), broadcast(biasRate), broadcast(-pushOutSpeed), broadcast(massScale), broadcast(1 - impulseScale),
}

//go:noescape
func warmStartAVX2(batches *batch, n int, rows *row)

//go:noescape
func pushAVX2(batches *batch, n int, rows *row, c *constants)

//go:noescape
func relaxAVX2(batches *batch, n int, rows *row, c *constants)

func (w *schedule) warmStart() { warmStartAVX2(&w.batches[0], len(w.batches), &w.rows[0]) }
func (w *schedule) push()      { pushAVX2(&w.batches[0], len(w.batches), &w.rows[0], &passConstants) }
func (w *schedule) relax()     { relaxAVX2(&w.batches[0], len(w.batches), &w.rows[0], &passConstants) }
