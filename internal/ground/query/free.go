package query

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// FreeBox returns the shortest move, of at most reach pixels, after which b overlaps nothing.
func (p *Probe) FreeBox(b collide.Box, reach float64) (push collide.Vec, ok bool) {
	return p.nearestFree(b, reach, func(push collide.Vec) bool { return p.OverlapsBox(b.Translate(push)) })
}

// FreeCircle is [Probe.FreeBox] for a circle, to within √2 pixels.
func (p *Probe) FreeCircle(c collide.Circle, reach float64) (push collide.Vec, ok bool) {
	if !c.Valid() {
		return collide.Vec{}, false
	}
	return p.nearestTouching(c.Bounds(), reach, func(push collide.Vec) bool { return p.OverlapsCircle(c.Translate(push)) })
}

// FreeGroup is [Probe.FreeCircle] for a group.
func (p *Probe) FreeGroup(g *collide.Group, reach float64) (push collide.Vec, ok bool) {
	return p.nearestTouching(p.boundsInReach(g.Shape(), reach), reach, func(push collide.Vec) bool {
		moved := g.Translate(push)
		return p.OverlapsGroup(&moved)
	})
}

// boundsInReach returns the bounds of s, without its parts that are absurdly far
// and that no move of at most reach brings to the map. Those would leave the bounds
// no digits for the parts that matter.
func (p *Probe) boundsInReach(s collide.Shape, reach float64) collide.Box {
	all := s.Bounds()
	if !all.Valid() || magnitude(all) < absurd {
		return all
	}
	reach = min(reach, farthest) + 2
	margin := collide.Vec{X: reach, Y: reach}
	around := collide.Box{Min: margin.Neg(), Max: collide.VecFromPoint(p.Bounds().Max).Add(margin)}
	near, found := all, false
	for i := range s.Len() {
		switch part := s.Part(i).Bounds(); {
		case !part.Overlaps(around):
		case found:
			near = near.Union(part)
		default:
			near, found = part, true
		}
	}
	return near
}

// Distances, in pixels.
const (
	absurd   = 1 << 32 // far beyond any map
	farthest = 1e150   // the longest move, whose square is still finite
)

// FreeMask is [Probe.FreeBox], in whole pixels, for a grid moved by offset.
func (p *Probe) FreeMask(mask *grid.Grid, offset image.Point, reach float64) (push image.Point, ok bool) {
	if p.OverlapMask(mask, offset, true) == 0 {
		return image.Point{}, reach >= 0
	}
	whole := func(v collide.Vec) image.Point { return image.Pt(int(v.X), int(v.Y)) }
	move, ok := p.nearestFree(collide.BoxFromRect(mask.Rect().Add(offset)), reach, func(push collide.Vec) bool {
		return p.OverlapMask(mask, offset.Add(whole(push)), true) != 0
	})
	return whole(move), ok
}

// nearestTouching is nearestFree for a shape that need not touch the terrain where its bounds do.
func (p *Probe) nearestTouching(b collide.Box, reach float64, blocked func(push collide.Vec) bool) (collide.Vec, bool) {
	push, ok := p.nearestFree(b, reach+math.Sqrt2, blocked)
	if ok && push != (collide.Vec{}) {
		// Bisect the move, to end touching.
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
func (p *Probe) nearestFree(b collide.Box, reach float64, blocked func(push collide.Vec) bool) (best collide.Vec, ok bool) {
	if !b.Valid() || !(reach >= 0) {
		return best, false
	}
	if !blocked(best) {
		return best, true
	}
	// Beyond the nearest edge of the map all is free. A shape that dwarfs the map
	// takes longer strides to get there.
	edge := min(b.Max.X, b.Max.Y, float64(p.Width)-b.Min.X, float64(p.Height)-b.Min.Y)
	reach = min(reach, float64(2*edge)+2, farthest)
	rings := 2*min(p.Width, p.Height) + 1024
	if reach > absurd {
		rings = 16
	}
	stride := math.Ceil(reach / float64(rings))
	least := float64(reach * reach)
	try := func(i, j int) {
		push := collide.Vec{X: toGridLine(b.Min.X, b.Max.X, i, stride), Y: toGridLine(b.Min.Y, b.Max.Y, j, stride)}
		square := push.Dot(push)
		better := square < least || square == least && (!ok || push.Y < best.Y || push.Y == best.Y && push.X < best.X)
		if better && !blocked(push) {
			best, least, ok = push, square, true
		}
	}
	for ring := 1; ring <= rings+1 && float64(ring-1)*stride < math.Sqrt(least); ring++ {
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
	case math.Abs(low) >= 1<<53: // every float is on the grid, and the sum below would lose the move
		return float64(float64(n) * stride)
	}
	line := math.Floor(low) + float64(float64(n)*stride)
	move := line - low
	if low+move < line {
		move = math.Nextafter(move, math.Inf(1))
	}
	return move
}
