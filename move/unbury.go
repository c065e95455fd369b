package move

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// This file finds the way out for something that terrain has been put on top of:
// the shortest straight move to a free place that crosses no indestructible pixel.
//
// The search is branch and bound over moves in whole pixels. A cell is a rectangle
// of such moves, and its core is the part of the shape that every one of them
// covers. If the core is blocked, so is the whole cell. The first cells are as
// large as the shape, which makes each core one pixel, so a few lookups show that
// something is buried too deep to get out.

// maxReach bounds the search, whatever the size of the shape.
const maxReach = 1 << 12

// An exitSearch looks for the shortest move out of a map's solid pixels.
type exitSearch struct {
	terrain *terrain.Map
	filter  terrain.Filter
	reach   int

	// The moves from (0, 0) up to cell all leave the shape overlapping pixel.
	cell, pixel image.Point

	best  image.Point
	found bool
}

// run reports whether there is a way out, and leaves it in s.best. Of equal moves
// it takes the highest, and then the leftmost. blocked must be exact for a cell of
// one move, and may report a larger cell only if all its moves are blocked.
func (s *exitSearch) run(blocked func(cell image.Rectangle) bool) bool {
	for y := -s.reach; y <= s.reach; y += s.cell.Y {
		for x := -s.reach; x <= s.reach; x += s.cell.X {
			if !s.terrain.Sees(s.filter, s.terrain.Material(s.pixel.X+x, s.pixel.Y+y)) {
				s.split(image.Rect(x, y, x+s.cell.X, y+s.cell.Y), blocked)
			}
		}
	}
	return s.found
}

func (s *exitSearch) split(cell image.Rectangle, blocked func(image.Rectangle) bool) {
	if !s.improves(shortestIn(cell)) || blocked(cell) {
		return
	}
	first, second := cell, cell
	switch size := cell.Size(); {
	case size == image.Pt(1, 1):
		s.best, s.found = cell.Min, true
		return
	case size.X > size.Y:
		first.Max.X = cell.Min.X + size.X/2
		second.Min.X = first.Max.X
	default:
		first.Max.Y = cell.Min.Y + size.Y/2
		second.Min.Y = first.Max.Y
	}
	if squaredLength(shortestIn(second)) < squaredLength(shortestIn(first)) {
		first, second = second, first
	}
	s.split(first, blocked)
	s.split(second, blocked)
}

// improves reports whether a move is within reach, and better than the best so far.
func (s *exitSearch) improves(move image.Point) bool {
	length := squaredLength(move)
	if !s.found {
		return length <= int64(s.reach*s.reach)
	}
	if best := squaredLength(s.best); length != best {
		return length < best
	}
	return move.Y < s.best.Y || move.Y == s.best.Y && move.X < s.best.X
}

func shortestIn(cell image.Rectangle) image.Point {
	return image.Pt(min(max(0, cell.Min.X), cell.Max.X-1), min(max(0, cell.Min.Y), cell.Max.Y-1))
}

func squaredLength(p image.Point) int64 { return int64(p.X)*int64(p.X) + int64(p.Y)*int64(p.Y) }

// spread returns the middle of a cell's moves, and how far they lie from it on each axis.
func spread(cell image.Rectangle) (middle, half collide.Vec) {
	half = collide.VecFromPoint(cell.Size().Sub(image.Pt(1, 1))).Scale(0.5)
	return collide.VecFromPoint(cell.Min).Add(half), half
}

// unburyCircle returns the way out of the terrain for c, if there is one within
// reach. The circle ends up touching the terrain.
func (w *World) unburyCircle(c collide.Circle, reach float64) (push collide.Vec, ok bool) {
	var rock barrier
	barred := func(core collide.Circle, move collide.Vec) bool {
		if rock.terrain == nil {
			rock = w.barrier()
			rock.overlapped = w.Map.OverlapsCircle(c, rock.filter)
		}
		if rock.overlapped {
			return core == c && rock.crosses(c.Center, move)
		}
		_, hit := w.Map.SweepCircle(core, move, rock.filter)
		return hit
	}

	m := w.Map
	f, _ := w.filters()
	// The side of the largest cell whose circles all hold the point in its middle.
	side := int(min(max(math.Ceil(c.Radius*math.Sqrt2), 1), maxReach))
	inset := float64(float64(side-1) / 2)
	search := exitSearch{
		terrain: m, filter: f, reach: int(min(reach+math.Sqrt2, maxReach)),
		cell: image.Pt(side, side), pixel: c.Center.Add(collide.Vec{X: inset, Y: inset}).Pixel(),
	}
	found := search.run(func(cell image.Rectangle) bool {
		middle, half := spread(cell)
		core := collide.Circle{Center: c.Center, Radius: c.Radius - half.Len()}
		return m.OverlapsCircle(core.Translate(middle), f) || barred(core, middle)
	})
	if !found {
		return collide.Vec{}, false
	}
	// Bisect back towards the start, until the circle touches.
	var stuck collide.Vec
	push = collide.VecFromPoint(search.best)
	for range 40 {
		if middle := stuck.Add(push).Scale(0.5); m.OverlapsCircle(c.Translate(middle), f) {
			stuck = middle
		} else {
			push = middle
		}
	}
	if push.Len() > reach {
		return collide.Vec{}, false
	}
	return push, true
}

// A barrier is the terrain that a way out may not cross.
type barrier struct {
	terrain *terrain.Map
	filter  terrain.Filter

	// overlapped says that the shape starts in the barrier. It may leave that, so
	// only the path of its centre is tested.
	overlapped bool
}

func (w *World) barrier() barrier {
	solid, _ := w.filters()
	return barrier{terrain: w.Map, filter: w.indestructible(solid)}
}

// crosses reports whether a point that moves by delta enters the barrier, other
// than the part that it starts in.
func (b *barrier) crosses(from, delta collide.Vec) bool {
	samples := math.Ceil(4 * delta.Len())
	for i := 0.0; i < samples; i++ {
		gone := delta.Scale(i / samples)
		if hit, ok := b.terrain.Raycast(from.Add(gone), delta.Sub(gone), b.filter); !hit.StartedInside {
			return ok
		}
	}
	return false
}
