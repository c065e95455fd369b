//go:build !purego

package solver

import (
	"unsafe"

	"github.com/crater2d/crater/internal/physics/contact"
)

// Where the assembly finds the fields of a point. It reads OnB with OnA, and both impulses at once.
//
//nolint:unused // the assembly does
const (
	pointSize      = unsafe.Sizeof(contact.Point{})
	pointOnA       = unsafe.Offsetof(contact.Point{}.OnA)
	pointNormal    = unsafe.Offsetof(contact.Point{}.Normal)
	pointAllowance = unsafe.Offsetof(contact.Point{}.Allowance)
	pointFriction  = unsafe.Offsetof(contact.Point{}.Surface) + unsafe.Offsetof(contact.Surface{}.Friction)
	pointSpeed     = unsafe.Offsetof(contact.Point{}.Surface) + unsafe.Offsetof(contact.Surface{}.Speed)
	pointImpulses  = unsafe.Offsetof(contact.Point{}.NormalImpulse)
)

// preparePairs is [Solver.preparePair] for every pair, of which there must be one. It reports whether any is fast.
func preparePairs(s *Solver) (anyFast bool) {
	return preparePairsAVX2(s, &[2]float64{-slowestImpact, -mostGiving})
}

// Its limits are the normal velocity below which a pair is fast, and the gap below which it overlaps.
//
//go:noescape
func preparePairsAVX2(s *Solver, limits *[2]float64) (anyFast bool)
