package solver

import (
	"slices"

	"github.com/crater2d/crater/internal/base/floats"
)

// A skyline is a symmetric, positive definite matrix. Each row is stored from its first
// entry that is not zero up to the diagonal, and factoring fills in nothing outside that.
type skyline struct {
	firsts, starts []int32 // by row: its first column, and where column 0 would be in values
	values         []float64
}

func (m *skyline) reset() { m.firsts, m.starts, m.values = m.firsts[:0], m.starts[:0], m.values[:0] }

func (m *skyline) addRow(first int32) {
	length := len(m.firsts) + 1 - int(first)
	m.firsts, m.starts = append(m.firsts, first), append(m.starts, int32(len(m.values))-first)
	m.values = slices.Grow(m.values, length)[:len(m.values)+length]
}

// at returns an entry that is on or below the diagonal.
func (m *skyline) at(row, column int32) *float64 { return &m.values[m.starts[row]+column] }

// row returns the entries of a row from a column on, without the diagonal.
func (m *skyline) row(i, from int32) []float64 { return m.values[m.starts[i]+from : m.starts[i]+i] }

func dot(a, b []float64) (sum float64) {
	b = b[:len(a)]
	for i, v := range a {
		sum += float64(v * b[i])
	}
	return sum
}

// factor replaces the matrix with L and the inverse of D, where it is L·D·Lᵀ. No pivot
// can be under the same entry of least, which makes up for what rounding takes.
func (m *skyline) factor(least []float64) {
	for i, first := range m.firsts {
		i := int32(i)
		row := m.row(i, first)
		for j := first + 1; j < i; j++ {
			from := max(first, m.firsts[j])
			row[j-first] -= dot(m.row(j, from), row[from-first:])
		}
		pivot := *m.at(i, i)
		for k, scaled := range row {
			j := first + int32(k)
			row[k] = float64(scaled * *m.at(j, j))
			pivot -= float64(scaled * row[k])
		}
		*m.at(i, i) = 1 / floats.Max(pivot, least[i])
	}
}

// solve replaces x with the factored matrix's inverse times x.
func (m *skyline) solve(x []float64) {
	for i, first := range m.firsts {
		x[i] -= dot(m.row(int32(i), first), x[first:])
	}
	for i := range m.firsts {
		x[i] = float64(x[i] * *m.at(int32(i), int32(i)))
	}
	for i := len(m.firsts) - 1; i > 0; i-- {
		first, solved := m.firsts[i], x[i]
		row := m.row(int32(i), first)
		before := x[first:][:len(row)]
		for k, l := range row {
			before[k] -= float64(l * solved)
		}
	}
}
