package main

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"time"
)

// A table times the rows of one section and prints them.
type table struct {
	out    io.Writer
	budget time.Duration
}

func (t *table) header(cells ...string) {
	t.row(cells...)
	fmt.Fprintln(t.out, "|"+strings.Repeat("---|", len(cells)))
}

func (t *table) row(cells ...string) {
	fmt.Fprintln(t.out, "| "+strings.Join(cells, " | ")+" |")
}

// A contender is one way to do a row's job.
type contender struct {
	prepare func()     // untimed, before each round; may be nil
	round   func() int // does a batch of operations and says how many
}

// race returns each contender's nanoseconds per operation: the median over
// rounds of the round's mean. The contenders take turns, so a machine whose
// speed drifts slows them alike.
func (t *table) race(contenders ...contender) []float64 {
	const minRounds = 5
	samples := make([][]float64, len(contenders))
	runtime.GC()
	for began, n := time.Now(), 0; n < minRounds || time.Since(began) < t.budget; n++ {
		for i, c := range contenders {
			if c.prepare != nil {
				c.prepare()
			}
			start := time.Now()
			operations := c.round()
			samples[i] = append(samples[i], float64(time.Since(start))/float64(operations))
		}
	}
	medians := make([]float64, len(contenders))
	for i, s := range samples {
		medians[i] = median(s)
	}
	return medians
}

// median sorts values.
func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// duration formats nanoseconds to three figures.
func duration(ns float64) string {
	for _, unit := range []string{"ns", "µs", "ms"} {
		if ns < 999.5 {
			return fmt.Sprintf("%.3g %s", ns, unit)
		}
		ns /= 1000
	}
	return fmt.Sprintf("%.3g s", ns)
}

// times formats the ratio a/b.
func times(a, b float64) string {
	if a/b >= 100 {
		return fmt.Sprintf("%.0f×", a/b)
	}
	return fmt.Sprintf("%.3g×", a/b)
}
