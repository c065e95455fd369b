// Package solver moves rigid bodies through one step, under their contacts and joints.
// Units are pixels and steps.
//
// It is the "soft step" of Erin Catto's Solver2D (box2d.org, 2024): sequential
// impulses in substeps, with warm starting, soft constraints that undo error like a
// damped spring, and a relaxing pass that takes the spring's energy back. Contacts are
// speculative. Their separation is linear in the bodies' moves, except while those
// turn fast (geometry.go).
//
// Many pairs are solved in the order of a graph colouring (colouring.go), and so four or
// eight at a time where there is SIMD (batch.go), with the same bits as one by one.
//
// Sequential impulses pass on only as much force as a constraint's own bodies are heavy.
// So a cliff would press a pebble into the ground, and a tall column would buckle. The
// few constraints that bear that much are solved together and exactly instead:
//
//	overload.go  chooses them
//	cluster.go   groups them, and orders each group's bodies
//	newton.go    solves a group
//	skyline.go   factors its matrix
//	budget.go    limits a step's work
//
// In a heap, and past the budget, the light bodies get inertia without weight instead:
//
//	island.go    tells a heap
//	heap.go      leaves it out of the direct solve
//	blow.go      finds what a heavy body is about to drive into what
//	ballast.go   gives the inertia, for one step
//
// What sequential impulses overshoot by in an impact is taken back (recoil.go), and so is what a jam that gives way adds (surge.go).
// An overlap that has no room to open is reported (jam.go), so that the caller can leave it alone.
// No body is given weight that it does not have, so loads are the true ones. So are the impulses of impacts, but for those on ballast.
package solver
