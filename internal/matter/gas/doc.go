// Package gas makes gas rise: a cellular automaton that works on a word of 64 pixels at a time.
//
// # The rule
//
// A pixel is free if it is air or liquid, and no obstacle covers it. Gas moves only by
// changing places with a free pixel. A step has two parts.
//
//  1. From the top row down, gas rises by a pixel, so a column rises as one. Liquid that it has
//     pushed down is not free for the rest of the step, or a drop would cross a cloud in one.
//  2. All at once, gas moves sideways by a pixel. What has just risen follows its [Drift]. What
//     could not rise creeps along its row, through gas and free pixels, towards the nearest
//     opening: a pixel of that way with a free one above it. Creeping goes by the pixels as the
//     step found them. Where there is a tie, [PrefersLeft] decides.
//     Before that, gas that lies under gas dashes [DashLength] pixels instead, if its opening is
//     further off than that and the place is free. The place that it leaves is not.
//
// Here gas (o) creeps under a ceiling (#):
//
//	..#######..      ..#######..
//	...ooooo...      ..o.ooo.o..
//
// Gas that an obstacle has overtaken only rises, through air, covered or not. So it leaks out
// of a body, and nothing has to push it.
//
// Gas that the caller holds, with [Flow.Hold], is a wall for one step.
//
// Gas never sinks, and creeps only towards a place where it can rise, so all comes to rest.
//
// # Sleeping tiles
//
// If any pixel can move, one does, whatever the step. So a tile in which nothing moved sleeps
// until something changes beside it, above it, or along the ceilings that its gas has looked at.
package gas
