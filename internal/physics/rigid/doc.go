// Package rigid simulates rigid bodies against the ground and each other. It knows their
// outlines and masses, and nothing of how pixels change or flow.
//
// Its caller takes a [World] through a step by calling these in turn:
//
//	Collide      collide.go  a manifold for each pair that is near; narrowphase.go finds its points
//	ApplyForces  forces.go   gravity, damping and the caller's loads
//	Solve        solve.go    the solver finds each body's move
//	Sweep        sweep.go    cuts short the moves that would pass through something
//	Advance      advance.go  makes the moves
//	Sleep        sleep.go    puts the groups that have come to rest to sleep
//
// All that a step depends on is in [State], or is derived from it and the ground's
// pixels alone, as the broad phase and the fitted outlines are. So a world goes
// on with the same bits after a restore or a load. A step visits only the bodies
// that are awake, and those near them.
package rigid
