// Package fracture decides where a solid breaks. It changes nothing, and all is in the solid's own coordinates.
//
// A blow spends its energy on cracks, at a toughness for each pixel of their length, as in
// Griffith's theory. Each crack crosses one cell and ends on earlier cracks, as real ones do.
//
//	shatter.go  the pattern of one blow: a bore, a chip, and the cracks in that
//	cell.go     one crack across one cell
//	shards.go   the pattern as pixels
//
// A slender body is a beam, and snaps at the section that its loads stress most.
//
//	profile.go  finds a body's sections
//	stress.go   judges them
package fracture
