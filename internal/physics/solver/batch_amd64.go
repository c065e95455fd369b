//go:build !purego

package solver

import "golang.org/x/sys/cpu"

func hasSIMD() bool { return cpu.X86.HasAVX2 }

//go:noescape
func warmStartAVX2(batches *batch, n int, rows *row)

//go:noescape
func solveWithBiasAVX2(batches *batch, n int, rows *row, c *constants)

//go:noescape
func relaxAVX2(batches *batch, n int, rows *row, c *constants)

func (w *schedule) warmStart() { warmStartAVX2(&w.batches[0], len(w.batches), &w.rows[0]) }
func (w *schedule) solveWithBias() {
	solveWithBiasAVX2(&w.batches[0], len(w.batches), &w.rows[0], &w.constants)
}
func (w *schedule) relax() { relaxAVX2(&w.batches[0], len(w.batches), &w.rows[0], &w.constants) }
