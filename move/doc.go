// Package move moves things through a terrain: a [Ball] that bounces or stops on
// impact, a [Walker], and a [FallingPiece] that falls and settles. A [Rope] swings a
// ball or a walker.
//
// Lengths are in pixels and time is in steps, so a velocity is in pixels a step.
// Step at a fixed rate. At any speed, nothing ends inside the terrain or passes
// through it, and every result is the same, bit for bit, on every platform.
//
// Each thing is a plain value that holds all of its state: copy it to rewind or to
// look ahead, and change any field between steps. No step allocates. Things meet each
// other only as obstacles. Balls and walkers also meet the rigid bodies of a
// crater.Space, in the world that its World method returns.
//
// To roll them back, hash and save them with a space, keep them in a crater.Game. They
// survive encoding/json exactly, but encoding/gob turns a field of −0 into 0.
//
// A step only reads the [World], so any number of goroutines may step different things
// while none edits the map. The exception is a thing with a Mass in a world with
// [Bodies], which it pushes.
package move
