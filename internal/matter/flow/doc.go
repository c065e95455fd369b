// Package flow moves powder and liquid: a falling-sand cellular automaton that works
// on a word of 64 pixels at a time.
//
// # The rule
//
// A step takes the rows from the bottom up, so a column falls as one. Each row has
// a first direction, left or right, from a hash of the step and the row. In a row:
//
//  1. Powder moves into air or liquid, which takes the grain's place. A grain is pushed
//     if it rests on something, or if the grain behind it in the first direction is
//     pushed. Pushed grains slide one pixel diagonally down in the first direction. Then
//     the others fall, and what is left slides the other way. None slides past a wall.
//  2. Liquid moves likewise, into air. Powder is a wall to it.
//  3. Liquid spreads. From each end of a run of it, up to [SpreadRate] pixels go along
//     the air in the row to the nearest drops, which are pixels with air below them, and
//     down into those. Ends with nearer drops go first.
//
// Gas counts as air, and takes the place of what enters it. Where that is liquid in part 2,
// the gas is a wall for the rest of the step, or a bubble would cross a lake in one.
// Package gas makes it rise.
//
// Here water (~) spreads over a floor (#) to two drops:
//
//	~~~~~.....      ~~~.......
//	#######..#      #######~~#
//
// Without the pushing, a tower of sand would lose just one grain a step on each side.
//
// Each move takes a pixel down by a row, so all comes to rest. Each way leads through
// side neighbours, so nothing leaks through a diagonal wall.
//
// # Sleeping tiles
//
// If any pixel can move, one does, whatever the step. So a tile in which nothing moved
// stays at rest until something near it changes, and skipping it changes no result.
// A step visits the tiles that are awake, and those beside them as a margin: a slide
// spreads by a pixel a row, and so cannot cross the margin within one row of tiles.
// Spreading liquid reaches further, and brings in tiles as it goes.
package flow
