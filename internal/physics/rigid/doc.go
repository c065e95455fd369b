// Package rigid simulates bodies made of pixels against a map and each other.
//
// A step (step.go) has these stages:
//
//	ground.go      wake what the map's edits have touched
//	pairs.go       broad phase, then narrow phase: a manifold of contacts for each pair
//	solve.go       the solver moves the bodies
//	continuous.go  cut short the moves that would pass through something
//	sleep.go       put islands of bodies that have come to rest to sleep
//
// loose.go and buoyancy.go add powder and liquid, on a map that has them.
//
// All that a step depends on is in [State], or is derived from it and the map's
// pixels alone, as the broad phase and the fitted outlines are. So a world goes
// on with the same bits after a restore or a load. A step visits only the bodies
// that are awake, and those near them.
package rigid
