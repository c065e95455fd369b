// Package stress works out how near each part of a map is to breaking under its own
// weight and its loads. It only reads pixels: its caller makes the cracks.
//
// The model is a rigid-body-spring network (Kawai's method). An [Analysis] goes through these
// phases, in units of work that are small enough to be spread over steps:
//
//	region.go    finds the tiles whose stress a change can affect
//	nodes.go     makes a rigid node of each connected piece of each 16-pixel cell
//	bonds.go     joins the nodes that touch, to each other and to the anchors, by springs
//	supports.go  pins what has no anchor
//	loads.go     adds the bodies' forces, and pressure.go those of liquid and powder
//	solve.go     finds the displacements, by sparse LDLᵀ factorization
//	flux.go      finds from equilibrium what crosses each row and column inside a node
//	sections.go  sums that along each section from air to air, and applies beam theory
//	slant.go     finds the angle at which a beam crosses a section
//	allowance.go makes a level strong enough to stand as it was drawn
//	verdict.go   makes the new Field, and picks the sections that break
//
// Single bonds are never judged, as the stress at a sharp corner grows without limit.
//
// The result, and the count of the work, depend on the [Input] alone. So the state of an
// analysis that is under way is just that and its age.
package stress
