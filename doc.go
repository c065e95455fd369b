// Package crater is a physical world for games whose level is a picture that is
// destroyed pixel by pixel.
//
// A [Space] holds a map and rigid bodies made of pixels. A blast cuts both, and
// what it cuts loose topples, slides, piles up and can be blasted again. A space
// can be saved, hashed and rolled back as one, and gives the same bits on every
// platform. [Space.Join] makes hinges, ropes and vehicles of its bodies, and
// [Space.AddWalker] and [Space.AddBall] put characters and projectiles among them.
// A [Game] adds the rest of your state to the same snapshots, hashes and saves.
//
// A space also runs its map's powder and liquid, which bodies rest on and float in,
// and on request throws what a blast removes as [Debris].
//
// Lengths are in pixels, time is in steps and angles are in radians. x runs right
// and y down, so a positive spin is clockwise on the screen. A pixel of density 1
// has mass 1.
//
// Any number of goroutines may query a space while none changes it. [Space.Hash]
// and [Space.Snapshot] count as changes.
//
// The packages below this one can each be used alone: terrain for the map, move
// for balls, characters and ropes, collide for shapes, and ebitenview for drawing.
package crater
