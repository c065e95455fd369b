// Package contour fits straight edges to the outlines of pixels, for rigid-body
// contacts. A staircase of pixels becomes the slope that it stands for, so that
// things slide down it, while horizontal and vertical faces and their corners
// stay exact.
//
//	pixels          traced (trace.go)     fitted (fit.go)
//	    ####              +---+                 .---+
//	  ######            +-+   |               .'    |
//	########          +-+     |             .'      |
//	########          +-------+             +-------+
//
// An outline is cut into square cells, each fitted from the pixels in and around
// it alone. So an edit refits only the cells near it, and the result depends on
// the pixels and not on their history. [Figure] is the outline of a body, and
// [Ground] that of a map.
//
// Outlines run clockwise on the screen, with the solid on their right. Pixels
// that meet at a corner are joined, so a diagonal wall has no gaps.
package contour
