// Package b2tree runs Box2D 2.4's dynamic tree, one call into C++ a frame.
package b2tree

// #cgo CXXFLAGS: -O2 -DNDEBUG
// #cgo LDFLAGS: -lbox2d
// #include "b2tree.h"
import "C"

import (
	"unsafe"

	"github.com/crater2d/crater/collide"
)

// A Tree follows a fixed list of boxes. Use it for Pairs, QueryEach or Raycast; the first
// call also inserts the boxes. Results number the boxes by their place in the list,
// and last until the next call.
type Tree struct{ c *C.B2Tree }

// New returns a tree of boxes. Box2D fattens each by a tenth of a metre.
func New(boxes []collide.Box, pixelsPerMeter float64) Tree {
	return Tree{C.b2treeNew(first(boxes), C.int32_t(len(boxes)), C.double(pixelsPerMeter))}
}

// Close frees the tree.
func (t Tree) Close() { C.b2treeFree(t.c) }

// Pairs moves every box, and returns the pairs that overlap, the lower number first.
func (t Tree) Pairs(boxes []collide.Box) [][2]int32 {
	var pairs *C.int32_t
	n := C.b2treePairs(t.c, first(boxes), &pairs)
	return unsafe.Slice((*[2]int32)(unsafe.Pointer(pairs)), n)
}

// QueryEach moves each box in turn, and pairs it with all that it then overlaps.
func (t Tree) QueryEach(boxes []collide.Box) [][2]int32 {
	var pairs *C.int32_t
	n := C.b2treeQueryEach(t.c, first(boxes), &pairs)
	return unsafe.Slice((*[2]int32)(unsafe.Pointer(pairs)), n)
}

// Raycast writes the fraction at which each ray, a start and a move, first hits a box, or 1.
func (t Tree) Raycast(rays [][2]collide.Vec, fractions []float64) {
	C.b2treeRaycast(t.c, (*C.B2Ray)(unsafe.Pointer(&rays[0])), C.int32_t(len(rays)), (*C.double)(&fractions[0]))
}

func first(boxes []collide.Box) *C.B2Box { return (*C.B2Box)(unsafe.Pointer(&boxes[0])) }
