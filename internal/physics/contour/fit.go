package contour

import (
	"image"
	"slices"

	"github.com/crater2d/crater/collide"
)

// A Fitter holds the scratch for fitting outlines. The zero value is ready.
type Fitter struct {
	traced  []arm
	ring    []arm // the traced arms, from a corner that is sure to be a vertex
	spans   []span
	polygon []collide.Vec
	cell    Cell
	window  Window
}

// A span is the arms ring[from:to], and the line that stands for them.
type span struct {
	from, to int
	line     line
}

// fitRing returns a polygon for a traced ring, which is valid until the next call.
//
// It is split and merge (Pavlidis and Horowitz): cut the ring at its true
// corners, split each part at its furthest point until a line fits it, and join
// neighbours that one line fits after all.
func (f *Fitter) fitRing(traced []arm) []collide.Vec {
	start := 0
	for i := range traced {
		if isTrueCorner(traced, i) {
			start = i
			break
		}
	}
	f.ring = append(append(f.ring[:0], traced[start:]...), traced[:start]...)
	f.spans = f.spans[:0]
	from := 0
	for to := 1; to <= len(f.ring); to++ {
		if to == len(f.ring) || isTrueCorner(f.ring, to) {
			first := len(f.spans)
			f.split(from, to)
			f.merge(first)
			from = to
		}
	}
	f.polygon = f.polygon[:0]
	in := &f.spans[len(f.spans)-1]
	for i := range f.spans {
		out := &f.spans[i]
		f.polygon = appendJoint(f.polygon, &in.line, &out.line, collide.VecFromPoint(f.ring[out.from].from))
		in = out
	}
	return slices.Compact(f.polygon)
}

// isTrueCorner reports whether the corner before arm i is no step of a slope: it
// joins two long arms, or is at the square end of something thin.
func isTrueCorner(ring []arm, i int) bool {
	const long = 3
	at := func(offset int) arm { return ring[(i+offset+len(ring))%len(ring)] }
	isEnd := func(before, end, after arm) bool {
		return before.heading != after.heading && end.length <= min(before.length, after.length)
	}
	return min(at(-1).length, at(0).length) >= long || isEnd(at(-2), at(-1), at(0)) || isEnd(at(-1), at(0), at(1))
}

func (f *Fitter) split(from, to int) {
	if l, straight := fitLine(f.ring[from:to]); straight {
		f.spans = append(f.spans, span{from, to, l})
		return
	}
	middle := from + furthestCorner(f.ring[from:to])
	f.split(from, middle)
	f.split(middle, to)
}

// furthestCorner returns the arm, never the first, that starts furthest from the
// chord, or from the start if the arms form a loop.
func furthestCorner(arms []arm) int {
	start := arms[0].from
	chord := arms[len(arms)-1].to().Sub(start)
	furthest, most := 1, -1
	for i := 1; i < len(arms); i++ {
		p := arms[i].from.Sub(start)
		across := chord.X*p.Y - chord.Y*p.X
		distance := max(across, -across)
		if chord == (image.Point{}) {
			distance = p.X*p.X + p.Y*p.Y
		}
		if distance > most {
			furthest, most = i, distance
		}
	}
	return furthest
}

// merge joins neighbours among the spans from first on.
func (f *Fitter) merge(first int) {
	last := first
	for _, next := range f.spans[first+1:] {
		from := f.spans[last].from
		if l, straight := fitLine(f.ring[from:next.to]); straight {
			f.spans[last] = span{from, next.to, l}
			continue
		}
		last++
		f.spans[last] = next
	}
	f.spans = f.spans[:last+1]
}
