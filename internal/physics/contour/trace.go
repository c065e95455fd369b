package contour

import (
	"image"
	"math/bits"
)

// WindowSize is the width and height of a Window, in pixels.
const WindowSize = 64

// A Window is a square of pixels, with a word for each row. Bit 0 is the leftmost.
type Window [WindowSize]uint64

// solid counts all that is outside the window as air.
func (w *Window) solid(p image.Point) bool {
	return uint(p.X|p.Y) < WindowSize && w[p.Y]>>uint(p.X)&1 != 0
}

// A heading is east, south, west or north: adding 1 turns right.
type heading uint8

const east heading = 0

var (
	strides = [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

	// aheadLeft is the pixel ahead and to the left of a pixel corner, by heading.
	aheadLeft = [4]image.Point{{0, -1}, {0, 0}, {-1, 0}, {-1, -1}}
)

func (h heading) right() heading { return (h + 1) & 3 }
func (h heading) left() heading  { return (h + 3) & 3 }

// An arm is a straight run of pixel sides, from one corner of an outline to the next.
type arm struct {
	from    image.Point
	length  int
	heading heading
}

func (a arm) to() image.Point { return a.from.Add(strides[a.heading].Mul(a.length)) }

// traceRings yields each closed outline in w, by crack following. The slice is
// scratch, which is returned for the next call.
func traceRings(w *Window, scratch []arm, yield func(ring []arm)) []arm {
	// Every ring has the top side of some pixel, so those serve as starts.
	tops := *w
	for y := 1; y < WindowSize; y++ {
		tops[y] &^= w[y-1]
	}
	for y := range tops {
		for tops[y] != 0 {
			scratch = traceRing(w, &tops, image.Pt(bits.TrailingZeros64(tops[y]), y), scratch[:0])
			yield(scratch)
		}
	}
	return scratch
}

// traceRing follows an outline east from a corner, and clears the tops that it passes.
func traceRing(w, tops *Window, start image.Point, ring []arm) []arm {
	at, current := start, arm{from: start, heading: east}
	for {
		if current.heading == east {
			tops[at.Y] &^= 1 << uint(at.X)
		}
		at = at.Add(strides[current.heading])
		current.length++
		next := current.heading
		if w.solid(at.Add(aheadLeft[next])) {
			next = next.left()
		} else if !w.solid(at.Add(aheadLeft[next.right()])) {
			next = next.right()
		}
		if next == current.heading {
			continue
		}
		ring = append(ring, current)
		if at == start && next == east {
			return ring
		}
		current = arm{from: at, heading: next}
	}
}
