//go:build !purego

package contour

import "golang.org/x/sys/cpu"

var canSift = cpu.X86.HasAVX2

// sift clears the bits in s.passed of the vertices that do not, and sets the edges of the rest.
//
//go:noescape
func sift(s *Sieve, from, to *Cell)

// prefetch asks the processor for the lists of one figure's sole cell, and for another figure itself.
//
//go:noescape
func prefetch(next, later *Figure)
