//go:build !purego

package store

import "github.com/crater2d/crater/internal/base/simd"

// The kernel scrambles every side of a row that has a flip, eight at a time, and so has no branch
// for each run. It needs a product of 64-bit lanes, which AVX2 lacks. n is from 1 to TileSize.
//
//go:noescape
func hashFlipsAVX512(key uint64, now, flipped *uint64, n int) uint64

func hashFlips(m Material, now, flipped []uint64, x, y int) uint64 {
	if n := len(flipped); n > 0 && n <= TileSize && simd.FastAVX512() {
		return hashFlipsAVX512(uint64(m)<<56|uint64(y)<<28|uint64(x), &now[:n][0], &flipped[0], n)
	}
	return hashFlipsPortable(m, now, flipped, x, y)
}
