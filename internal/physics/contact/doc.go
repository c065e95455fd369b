// Package contact is the narrow phase for rigid bodies: it finds where two fitted
// outlines touch or soon will, and when fast ones would pass through each other.
//
// Outlines need not be convex. A contact is a convex vertex of one against an
// edge of the other, where the vertex is a local minimum of the distance: both
// of its own edges lead away from that edge. Edges are one-sided, so the far side
// of a thin wall does not pull a body through.
//
//	  \   /                          |     |
//	   \ /   a contact               |_____|   none: the upper vertices' edges
//	----v----                      ---------   lead towards the floor
//
// Contacts are speculative: they exist a little before the two touch, and only
// limit how far the two may close. What is too fast for that is caught by
// [Finder.TimeOfImpact], and what is already deep inside by overlap.go and
// depenetration.go.
//
// All work is done in the frame of the second outline, B.
package contact
