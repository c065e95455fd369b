//go:build !purego

package contour

import "golang.org/x/sys/cpu"

var canSift = cpu.X86.HasAVX2

// sift returns a bit for each vertex that is near, and sets the edges of at least those. There must be a group.
//
//go:noescape
func sift(q *sieveQuery, groups, edges []float32, sets *[mostSifted]EdgeSet) (near uint64)
