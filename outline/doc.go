// Package outline turns pixels into shapes: a few boxes that stand for a sprite,
// and polygons for a rigid-body engine such as Box2D or Chipmunk.
//
//   - [Boxes] and [ExactBoxes] cover a mask with rectangles, and [Group] makes a
//     collision shape of them.
//   - [Trace] gives the polygons of a mask, with their holes.
//   - [ConvexParts] cuts a mask into convex polygons, for a moving body, and
//     [Thicken] makes each thick enough for an engine.
//   - A [Tracker] keeps the outline of a terrain as chains, and after an edit says
//     which to destroy and which to create.
//
// A nil mask counts as an empty one.
//
// # Coordinates and winding
//
// Points are in pixels, with x right and y down, and always lie on pixel corners:
// the pixel (0, 0) alone has the outline (0,0) (1,0) (1,1) (0,1). On the screen,
// an outline runs with the solid on its right, clockwise around a piece. Its
// signed area is then positive, which Box2D and Chipmunk call counter-clockwise.
// If your engine's y points up, negate y and reverse the points.
//
// # Tolerance
//
// With a tolerance of 0 an outline is exact, and follows every step of the pixels.
// A positive tolerance, in pixels, drops corners for as long as the exact and the
// simplified outline stay within that distance of each other. 1.5 is enough to
// smooth a straight slope of any angle. A negative or NaN tolerance counts as 0.
//
// At any tolerance every piece and every hole remains, and no outline crosses
// itself or another. They touch only where two pixels meet at just a corner.
package outline
