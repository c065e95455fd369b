//go:build !amd64 || purego

package contour

const canSift = false

func sift(*sieveQuery, []float32, []float32, *[mostSifted]EdgeSet) uint64 { panic("contour: no SIMD") }
