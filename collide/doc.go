// Package collide tests boxes, circles, rotated boxes, capsules, convex polygons
// and groups of them against each other in 2D, and finds what meets what among
// many boxes. Package collide3 has the boxes, circles and index in 3D.
//
// Shapes are plain values, in any unit of length; x runs right and y down.
// They answer the same four questions:
//
//   - Overlaps: do the two share any space?
//   - Penetration: what is the shortest move that frees the receiver?
//   - Raycast: where does a moving point first meet the receiver?
//   - Sweep: where does the moving receiver first meet the other shape?
//
// Shapes of one kind have those methods for each other. To test any two, or to
// find their distance, convert each to a [Shape].
//
// An [Index] holds many boxes, lists the pairs that overlap, answers queries,
// and moves a box among the others with [Index.Move].
//
// # Conventions
//
// Touching is not overlapping. Sliding along a surface, leaving it or brushing
// a corner is no hit. A move that ends exactly touching is no hit; one that
// starts touching and heads in is a hit at 0.
//
// Rounding never puts one shape in another. A shape translated by
// delta.Scale(hit.Fraction), by the whole delta after a miss, or by the push
// from Penetration, does not overlap the shape that it was tested against.
//
// A shape with a NaN, an infinity or a negative size is not valid. It overlaps,
// contains and hits nothing, and so does a move that is not finite. A shape of
// zero size is valid: it is a point or a line. Arithmetic can overflow on
// lengths beyond 1e75: results may then be wrong, but hits and pushes are always finite.
// [Box.Overlaps] and an index's pairs stay exact.
//
// Every result is the same, bit for bit, on every platform.
package collide
