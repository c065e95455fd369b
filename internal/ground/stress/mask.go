package stress

import (
	"math/bits"

	"github.com/crater2d/crater/internal/ground/store"
)

const fullLine = 1<<CellSize - 1

// A slicing is the rows or the columns of a cell, with a bit for each pixel.
type slicing [CellSize]uint16

// A mask is some pixels of a cell, sliced across each axis: its columns, and its rows.
type mask [2]slicing

func fullSlicing() (s slicing) {
	for i := range s {
		s[i] = fullLine
	}
	return s
}

// rowsOf returns the pixels that a plane has in one of its cells, and whether there are any.
func rowsOf(p *store.Plane, cell int) (rows slicing, found bool) {
	var union uint16
	shift := cell % across * CellSize & store.TileMask
	for y, row := range p[cell/across*CellSize:][:CellSize] {
		rows[y] = uint16(row >> shift)
		union |= rows[y]
	}
	return rows, union != 0
}

// maskOf transposes by swapping ever smaller quarters, four rows to a word.
func maskOf(rows *slicing) (m mask) {
	var w [4]uint64
	for i := range w {
		w[i] = uint64(rows[4*i]) | uint64(rows[4*i+1])<<16 | uint64(rows[4*i+2])<<32 | uint64(rows[4*i+3])<<48
	}
	swap := func(a, b *uint64, shift uint, low uint64) {
		differ := (*a>>shift ^ *b) & low
		*a ^= differ << shift
		*b ^= differ
	}
	swap(&w[0], &w[2], 8, 0x00ff00ff00ff00ff)
	swap(&w[1], &w[3], 8, 0x00ff00ff00ff00ff)
	swap(&w[0], &w[1], 4, 0x0f0f0f0f0f0f0f0f)
	swap(&w[2], &w[3], 4, 0x0f0f0f0f0f0f0f0f)
	for i, v := range w {
		differ := (v ^ v>>30) & 0x00000000cccccccc
		v ^= differ | differ<<30
		differ = (v ^ v>>15) & 0x0000aaaa0000aaaa
		v ^= differ | differ<<15
		m[0][4*i], m[0][4*i+1], m[0][4*i+2], m[0][4*i+3] = uint16(v), uint16(v>>16), uint16(v>>32), uint16(v>>48)
	}
	m[1] = *rows
	return m
}

// fillRuns returns the runs of a slice that have a bit of seeds, which lie in it.
func fillRuns(slice, seeds uint16) uint16 {
	if seeds != 0 && slice == firstRun(slice) {
		return slice
	}
	seeds |= slice &^ (slice + seeds) // the carries run up
	for shift, open := 1, slice; shift < CellSize; shift, open = 2*shift, open&(open>>shift) {
		seeds |= seeds >> shift & open
	}
	return seeds
}

// flood returns the pixels of the slices from low up to high that are joined by their sides to some in one of those.
func (s *slicing) flood(low, high, start int, seeds uint16) (reached slicing) {
	reached[start] = fillRuns(s[start], seeds)
	for pending := uint32(1) << start; pending != 0; {
		from := bits.TrailingZeros32(pending)
		pending &= pending - 1
		for _, to := range [...]int{from - 1, from + 1} {
			if to < low || to >= high {
				continue
			}
			if fresh := reached[from] & s[to] &^ reached[to]; fresh != 0 {
				reached[to] |= fillRuns(s[to], fresh)
				pending |= 1 << to
			}
		}
	}
	return reached
}

// firstRun returns the lowest run of a slice.
func firstRun(slice uint16) uint16 { return slice &^ (slice + slice&-slice) }

// moments returns the number of a slice's pixels, and the sum of their centres.
func moments(slice uint16) (count, sum float64) {
	n := bits.OnesCount16(slice)
	twice := n + 2*(bits.OnesCount16(slice&0xaaaa)+2*bits.OnesCount16(slice&0xcccc)+4*bits.OnesCount16(slice&0xf0f0)+8*bits.OnesCount16(slice&0xff00))
	return float64(n), float64(float64(twice) * 0.5)
}

func (s *slicing) count() float64 {
	n := 0
	for _, slice := range s {
		n += bits.OnesCount16(slice)
	}
	return float64(n)
}
