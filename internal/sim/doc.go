// Package sim is the state of a space, and its step. It joins the ground, the rigid bodies
// and the loose matter, which know nothing of each other. Start at [Space.Step].
//
// The root package has checked every argument that it passes, and documents the behaviour.
//
// Between steps, pixels change in three ways:
//
//	cut.go     a blast, a carve or an edit of a body
//	lift.go    from the map to a body
//	settle.go  from a body to the map
//
// and a body's pixels change in one place, [Space.reshape].
package sim
