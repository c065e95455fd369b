// Package collide3 tests boxes, spheres, rotated boxes and groups of boxes against
// each other in 3D, and finds what meets what among many boxes.
//
// It has the names and conventions of [github.com/crater2d/crater/collide], with
// [Sphere] for Circle. No axis is taken to be up. In short: touching is not
// overlapping; a shape moved by delta.Scale(hit.Fraction) never overlaps what it hit;
// a shape or move with a NaN or an infinity meets nothing; and every result is the
// same, bit for bit, on every platform.
//
// These differ from 2D:
//
//   - There is no Shape, capsule, polygon or compound. A [Sphere] has methods of its own for a
//     rotated box and for a group. Its push out of a group is the shortest when leaving the deepest
//     part frees it, and may otherwise be longer.
//   - A [Rotation] is made from an axis and an angle, or from a quaternion.
//   - Rotated boxes have 8 corners, and 15 separating axes, which are safe for near-parallel edges.
//   - [Vec.Cross] is a vector, and nothing converts to or from pixels.
package collide3

//go:generate go run ../internal/repo/gen3
