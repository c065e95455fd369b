package terrain

import (
	"image"
	"math"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/grid"
)

// OverlapsBox reports whether b shares any space with the pixels that f sees.
// Touching is not overlapping. A point or a line on the seam between two solid
// pixels overlaps, as it does where two meet at a corner under 8-connectivity.
// In every query, a shape that is not valid meets nothing.
func (m *Map) OverlapsBox(b collide.Box, f Filter) bool {
	p := probe{&m.state, &f}
	return p.overlapsBox(b)
}

// OverlapsCircle is [Map.OverlapsBox] for a circle.
func (m *Map) OverlapsCircle(c collide.Circle, f Filter) bool {
	p := probe{&m.state, &f}
	return c.Valid() && p.overlapsCircle(c)
}

// OverlapsRotatedBox is [Map.OverlapsBox] for a rotated box, with the allowance
// for rounding that collide.RotatedBox describes.
func (m *Map) OverlapsRotatedBox(r collide.RotatedBox, f Filter) bool {
	p := probe{&m.state, &f}
	return p.overlapsRotated(r)
}

// OverlapsGroup is [Map.OverlapsBox] for the parts of a group.
func (m *Map) OverlapsGroup(g collide.Group, f Filter) bool {
	p := probe{&m.state, &f}
	_, ok := p.overlappingPart(&g)
	return ok
}

// OverlapsMask reports whether f sees a pixel that is set in mask moved by
// offset. A nil mask is empty.
func (m *Map) OverlapsMask(mask *bitmap.Mask, offset image.Point, f Filter) bool {
	p := probe{&m.state, &f}
	return p.overlapMask((*grid.Grid)(mask), offset, true) != 0
}

// OverlapsShape reports whether f sees a pixel of s, so that a digger can look
// before it carves. An invalid shape overlaps nothing.
func (m *Map) OverlapsShape(s bitmap.Shape, f Filter) bool {
	var buffer plane
	var words [tileSize + 2]uint64
	for place, part := range tilesOver(s.Bounds().Intersect(m.bounds())) {
		top, bottom := rowsOf(part)
		seen := m.tiles.at(place.X, place.Y).rows(&f, top, bottom, &buffer)[top:bottom]
		if grid.Blank(seen) {
			continue
		}
		drawn := grid.Over(words[:], image.Rect(place.X<<tileShift, part.Min.Y, part.Max.X, part.Max.Y))
		if (*bitmap.Mask)(&drawn).Fill(s) == nil && grid.Meets(drawn.Strip(0), seen, seen, 0) {
			return true
		}
	}
	return false
}

// OverlapArea counts the pixels that f sees and that are set in mask moved by
// offset. A nil mask is empty.
func (m *Map) OverlapArea(mask *bitmap.Mask, offset image.Point, f Filter) int {
	p := probe{&m.state, &f}
	return p.overlapMask((*grid.Grid)(mask), offset, false)
}

func (p *probe) overlapsBox(b collide.Box) bool {
	if !b.Valid() {
		return false
	}
	// Clipping to a pixel beyond the map keeps a line apart from a box that is outside.
	var r image.Rectangle
	r.Min.X, r.Max.X = clampToInt(math.Floor(b.Min.X), -1, p.width+1), clampToInt(math.Ceil(b.Max.X), -1, p.width+1)
	r.Min.Y, r.Max.Y = clampToInt(math.Floor(b.Min.Y), -1, p.height+1), clampToInt(math.Ceil(b.Max.Y), -1, p.height+1)
	if !r.Empty() {
		return p.occupied(r.Intersect(p.bounds()))
	}
	if r.Min == r.Max {
		return p.sealed(r.Min)
	}
	// b is a line on a seam.
	along := image.Pt(min(r.Dx(), 1), min(r.Dy(), 1))
	for q := r.Min; q != r.Max; q = q.Add(along) {
		if p.solid(q) && p.solid(image.Pt(q.X-along.Y, q.Y-along.X)) || q != r.Min && p.sealed(q) {
			return true
		}
	}
	return false
}

func (p *probe) overlapsCircle(c collide.Circle) bool {
	if c.Radius == 0 || p.pointlike(c) {
		if p.overlapsBox(collide.Box{Min: c.Center, Max: c.Center}) {
			return true
		}
	}
	square := c.Radius * c.Radius
	_, ok := p.find(p.near(c.Bounds()), func(r run) bool {
		offset := r.offset(c.Center)
		return offset.Dot(offset) < square
	})
	return ok
}

// pointlike reports whether c's radius is lost in the rounding of a move across the map.
func (p *probe) pointlike(c collide.Circle) bool {
	return c.Radius < (math.Abs(c.Center.X)+math.Abs(c.Center.Y)+float64(p.width+p.height))*roundingShare
}

// offset returns the way to v from the nearest point of r.
func (r run) offset(v collide.Vec) collide.Vec {
	return collide.Vec{X: beyond(v.X, float64(r.from), float64(r.to)), Y: beyond(v.Y, float64(r.y), float64(r.y+1))}
}

// beyond returns how far x is above high or, as a negative number, below low.
func beyond(x, low, high float64) float64 {
	switch {
	case x < low:
		return x - low
	case x > high:
		return x - high
	}
	return 0
}

func (p *probe) overlapsRotated(b collide.RotatedBox) bool {
	if !b.Valid() {
		return false
	}
	if ends, ok := needle(b); ok {
		from := collide.Box{Min: ends[0], Max: ends[0]}
		if p.overlapsBox(from) || p.boxArrival(from, collide.Box{Min: ends[1], Max: ends[1]}, ends[1].Sub(ends[0])).met {
			return true
		}
	}
	// A run is allowed a deeper graze than its pixels are, so they have the last word.
	grown := b
	grown.Half = b.Half.Add(collide.Vec{X: deepestGraze, Y: deepestGraze})
	_, ok := p.find(p.near(b.Bounds()), func(r run) bool {
		if !grown.Overlaps(r.rotatedBox()) {
			return false
		}
		for x := r.from; x < r.to; x++ {
			if b.Overlaps(run{r.y, x, x + 1}.rotatedBox()) {
				return true
			}
		}
		return false
	})
	return ok
}

// deepestGraze bounds the overlap that rotated boxes in a map take for a touch.
const deepestGraze = 0x1p-20

func (r run) rotatedBox() collide.RotatedBox { return r.box().Rotate(collide.Rotation{}) }

// needle returns the ends of a rotated box that is thin enough to fit in a seam.
func needle(b collide.RotatedBox) (ends [2]collide.Vec, ok bool) {
	if min(b.Half.X, b.Half.Y) > deepestGraze {
		return ends, false
	}
	corners := b.Corners()
	// Its very tips only touch, as a line's do.
	trim := corners[2].Sub(corners[0]).Unit().Scale(min(deepestGraze, max(b.Half.X, b.Half.Y)))
	return [2]collide.Vec{corners[0].Add(trim), corners[2].Sub(trim)}, corners[2].Sub(corners[0]).Valid()
}

func turned(g *collide.Group) bool { return g.Rotation() != collide.Rotation{} }

// overlappingPart returns the first part of g that overlaps the map.
func (p *probe) overlappingPart(g *collide.Group) (part int, ok bool) {
	if g.Len() > 1 && !p.occupied(p.near(g.Bounds())) {
		return 0, false
	}
	for i := range g.Len() {
		if turned(g) && p.overlapsRotated(g.Part(i)) || !turned(g) && p.overlapsBox(g.PartBounds(i)) {
			return i, true
		}
	}
	return 0, false
}

// overlapMask counts the pixels shared with g moved by offset. With justOne it
// stops at the first and returns 1.
func (p *probe) overlapMask(g *grid.Grid, offset image.Point, justOne bool) (total int) {
	const far = 1 << 30 // no mask reaches the map from there, and no sum overflows before it
	if g == nil || min(offset.X, offset.Y) < -far || max(offset.X, offset.Y) > far {
		return 0
	}
	r := g.Rect().Add(offset)
	left, right, start, end := max(r.Min.X, 0), min(r.Max.X, p.width), max(r.Min.Y, 0), min(r.Max.Y, p.height)
	if left >= right || start >= end {
		return 0
	}
	shift := uint(r.Min.X & tileMask)
	for c := (left - r.Min.X) >> tileShift; r.Min.X+c<<tileShift < right; c++ {
		strip, tx := g.Strip(c), r.Min.X>>tileShift+c
		for y := start; y < end; y = y | tileMask + 1 {
			first, second := p.tiles.at(tx, y>>tileShift), p.tiles.at(tx+1, y>>tileShift)
			if first == nil && second == nil {
				continue
			}
			top := y & tileMask
			rows := strip[y-r.Min.Y:][:min(tileSize-top, end-y)]
			a, b := p.plain(first), p.plain(second)
			if a == nil || b == nil {
				a, b = first.rows(p.filter, top, top+len(rows), new(plane)), second.rows(p.filter, top, top+len(rows), new(plane))
			}
			if !justOne {
				total += grid.CountShared(rows, a[top:], b[top:], shift)
			} else if grid.MeetsAt(rows, a[top:], b[top:], shift, len(rows)/2) || grid.Meets(rows, a[top:], b[top:], shift) {
				return 1
			}
		}
	}
	return total
}
