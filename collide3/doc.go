// Package collide3 tests boxes, spheres, rotated boxes and groups of boxes against
// each other in 3D, and finds what meets what among many boxes.
//
// It has the names and conventions of [github.com/crater2d/crater/collide], with
// [Sphere] for Circle. No axis is taken to be up. In short: touching is not
// overlapping; a shape moved by delta.Scale(hit.Fraction) never overlaps what it hit;
// a shape or move with a NaN or an infinity meets nothing; and every result is the
// same, bit for bit, on every platform.
package collide3

//go:generate go run ../internal/repo/gen3
