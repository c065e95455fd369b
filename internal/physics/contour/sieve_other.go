//go:build !amd64 || purego

package contour

const canSift = false

func sift(*Sieve, *Cell, *Cell) { panic("contour: no SIMD") }

func prefetch(_, _ *Figure) {}
