// Package liquid moves a space's liquid with pressure and speed. It solves the shallow water
// equations on the gaps between the solids of each column of pixels.
//
//	. . . . # . . .      Each column has a gap or two. A gap is open if it has air
//	~ ~ . . # . . .      over its liquid, and full if not. Its head is the height of
//	~ ~ ~ . # . . .      its surface, or for a full one, the height to which its
//	~ ~ ~ ~ ~ ~ . .      pressure would raise the liquid. Gaps that overlap in
//	# # # # # # # #      neighbouring columns are joined by an edge, with a speed.
//
// The heads are solved implicitly, as in Casulli's semi-implicit method, with a Preissmann slot for
// full gaps. Advection follows Stelling and Duinmeijer (2003): it keeps energy where the flow speeds
// up, and momentum where it slows. Heights here are elevations, which grow upwards from the map's bottom.
//
// Pixels are the truth. The gaps are found afresh in each step, and the state only adds speeds and
// fractions of a pixel to them. Liquid with no state whose pixels are level is at rest, and looking
// at it changes nothing. So it does not matter how much of the map is looked at after an edit.
//
//	liquid.go    a step
//	survey.go    the gaps, from the pixels
//	inclusion.go the bubbles, grains and crowded bodies that do not part a gap
//	pool.go      gaps whose liquid is joined, and whether it is level
//	network.go   the nodes and edges that a step solves, in basins
//	overload.go  what happens when those would be too many
//	solve.go     a substep; pressure.go has its linear system
//	round.go     from volumes back to whole pixels
//	entry.go     pixels that join a gap, and jet.go those that leave one
//	fall.go      liquid that has nothing under it
//	layers.go    several liquids in one pool
//	displace.go  what a moving body pushes away
//	rim.go       what lies round a body: seepage past it, and in sounding.go the heads that push it
//	state.go     what lasts from step to step
package liquid
