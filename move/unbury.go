package move

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// This file finds the way out for something that terrain has been put on top of:
// the shortest straight move to a free place that crosses no wall.
//
// The search is branch and bound over moves in whole pixels. A cell is a rectangle
// of such moves, and its core is the part of the shape that every one of them
// covers. If the core is blocked, so is the whole cell. The first cells are as
// large as the shape, which makes each core one pixel, so a few lookups show that
// something is buried too deep to get out.

const (
	// maxReach bounds the search, whatever the size of the shape.
	maxReach = 1 << 12

	// searchBudget bounds its work, in which a test costs more for a larger shape and a
	// longer move. A reach of 64 never uses it up.
	searchBudget = 1 << 22
)

// An exitSearch looks for the shortest move out of a map's solid pixels.
type exitSearch struct {
	terrain *terrain.Map
	filter  terrain.Filter
	reach   int

	// The moves from (0, 0) up to cell all leave the shape overlapping pixel.
	cell, pixel image.Point

	best  image.Point
	found bool
	spent int // of searchBudget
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
	move := shortestIn(cell)
	if !s.improves(move) || s.spent > searchBudget {
		return
	}
	s.spent += s.reach * (1 + max(move.X, -move.X, move.Y, -move.Y)/64)
	if blocked(cell) {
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
