// Package react turns materials into others by a table of chances, on a map, in bodies, and
// between any two of those that touch. It works on a word of 64 pixels at a time.
//
// # The rule
//
// A step looks at the pixels as it found them. Each pair that shares a side, and each pixel that
// decays, rolls once against all the rules for its materials. What comes up is then carried out
// in a random order, but for whatever would change a pixel a second time. A pixel that a
// reaction leaves as it is may take part in any number.
//
// Where only one pixel of a pair ever changes, it rolls once for all its partners, with the
// chance that at least one of them would have come up.
//
// Random numbers are hashed from the step, the place and the rule. So they need no state, and
// skipping what cannot react changes no result.
//
//	table.go    the rules, checked and grouped by their materials
//	dice.go     64 rolls at once
//	engine.go   a step, and which tiles of the map are awake
//	view.go     the pixels of one tile, and those round it
//	tile.go     the rolls within a map or a body
//	contact.go  what a body touches, and the rolls there
//	ledger.go   what has come up, and who wins a pixel that two want
//	write.go    the changes to the map and the bodies
package react
