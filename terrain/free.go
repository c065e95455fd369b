package terrain

import (
	"image"
	"math"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
)

// FreeBox returns the shortest move, of at most reach pixels, after which b
// overlaps no pixel that f sees. It is zero if b is free already. Of equal moves
// it takes the one that ends highest, and then leftmost.
//
// The move is a jump: it may cross a wall, or leave the map, outside which all is
// air. The time taken grows with the square of its length, or of reach if there
// is none. There is none for a box that is not valid.
func (m *Map) FreeBox(b collide.Box, reach float64, f Filter) (push collide.Vec, ok bool) {
	return m.nearestFree(b, reach, func(push collide.Vec) bool { return m.OverlapsBox(b.Translate(push), f) })
}

// FreeCircle is [Map.FreeBox] for a circle. It tries places a pixel apart and
// slides back from the best, so the move may be up to √2 longer than the
// shortest, and may pass over a hollow with less than a pixel to spare.
func (m *Map) FreeCircle(c collide.Circle, reach float64, f Filter) (push collide.Vec, ok bool) {
	if !c.Valid() {
		return collide.Vec{}, false
	}
	return m.nearestTouching(c.Bounds(), reach, func(push collide.Vec) bool { return m.OverlapsCircle(c.Translate(push), f) })
}

// FreeGroup is [Map.FreeCircle] for a group. For a rotated box, pass its Group.
func (m *Map) FreeGroup(g collide.Group, reach float64, f Filter) (push collide.Vec, ok bool) {
	return m.nearestTouching(g.Bounds(), reach, func(push collide.Vec) bool { return m.OverlapsGroup(g.Translate(push), f) })
}

// FreeMask is [Map.FreeBox], in whole pixels, for a mask moved by offset.
func (m *Map) FreeMask(mask *bitmap.Mask, offset image.Point, reach float64, f Filter) (push image.Point, ok bool) {
	if !m.OverlapsMask(mask, offset, f) {
		return image.Point{}, reach >= 0
	}
	whole := func(v collide.Vec) image.Point { return image.Pt(int(v.X), int(v.Y)) }
	move, ok := m.nearestFree(collide.BoxFromRect(mask.Bounds().Add(offset)), reach, func(push collide.Vec) bool {
		return m.OverlapsMask(mask, offset.Add(whole(push)), f)
	})
	return whole(move), ok
}

// nearestTouching is nearestFree for a shape that need not touch the terrain where its bounds do.
func (m *Map) nearestTouching(b collide.Box, reach float64, blocked func(push collide.Vec) bool) (collide.Vec, bool) {
	push, ok := m.nearestFree(b, reach+math.Sqrt2, blocked)
	if ok && push != (collide.Vec{}) {
		var stuck collide.Vec
		for range 40 {
			if middle := stuck.Add(push).Scale(0.5); blocked(middle) {
				stuck = middle
			} else {
				push = middle
			}
		}
	}
	if !ok || push.Len() > reach {
		return collide.Vec{}, false
	}
	return push, true
}

// nearestFree tries, ring by ring, the moves that put the trailing sides of b on
// lines of the grid. For a box, the shortest way out is one of them.
func (m *Map) nearestFree(b collide.Box, reach float64, blocked func(push collide.Vec) bool) (best collide.Vec, ok bool) {
	if !b.Valid() || !(reach >= 0) {
		return best, false
	}
	if !blocked(best) {
		return best, true
	}
	// Beyond the nearest edge of the map all is free. A shape that dwarfs the map
	// takes longer strides to get there.
	edge := min(b.Max.X, b.Max.Y, float64(m.width)-b.Min.X, float64(m.height)-b.Min.Y)
	reach = min(reach, float64(2*edge)+2, 1e150)
	stride := math.Ceil(reach / float64(2*min(m.width, m.height)+1024))
	least := float64(reach * reach)
	try := func(i, j int) {
		push := collide.Vec{X: toGridLine(b.Min.X, b.Max.X, i, stride), Y: toGridLine(b.Min.Y, b.Max.Y, j, stride)}
		square := push.Dot(push)
		better := square < least || square == least && (!ok || push.Y < best.Y || push.Y == best.Y && push.X < best.X)
		if better && !blocked(push) {
			best, least, ok = push, square, true
		}
	}
	for ring := 1; float64(ring-1)*stride < math.Sqrt(least); ring++ {
		for k := range ring + 1 { // from the middle of each side, as those are nearer
			for _, side := range [...]int{-ring, ring} {
				try(k, side)
				try(side, k)
				if k > 0 {
					try(-k, side)
					try(side, -k)
				}
			}
		}
	}
	return best, ok
}

// toGridLine returns the move that takes the trailing end of a range to the nth
// line ahead of it, or just past. A negative n moves backwards.
func toGridLine(low, high float64, n int, stride float64) float64 {
	switch {
	case n == 0:
		return 0
	case n < 0:
		return -toGridLine(-high, -low, -n, stride)
	}
	line := math.Floor(low) + float64(float64(n)*stride)
	move := line - low
	if low+move < line {
		move = math.Nextafter(move, math.Inf(1))
	}
	return move
}
