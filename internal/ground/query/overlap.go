package query

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
)

// OverlapsCircle reports whether c shares any space with the terrain.
func (p *Probe) OverlapsCircle(c collide.Circle) bool { return c.Valid() && p.overlapsCircle(c) }

// OverlapsGroup reports whether a part of g shares any space with the terrain.
func (p *Probe) OverlapsGroup(g *collide.Group) bool {
	_, ok := p.overlappingPart(g)
	return ok
}

// OverlapsBox reports whether b shares any space with the terrain.
func (p *Probe) OverlapsBox(b collide.Box) bool {
	if !b.Valid() {
		return false
	}
	// Clipping to a pixel beyond the map keeps a line apart from a box that is outside.
	var r image.Rectangle
	r.Min.X, r.Max.X = clampToInt(math.Floor(b.Min.X), -1, p.Width+1), clampToInt(math.Ceil(b.Max.X), -1, p.Width+1)
	r.Min.Y, r.Max.Y = clampToInt(math.Floor(b.Min.Y), -1, p.Height+1), clampToInt(math.Ceil(b.Max.Y), -1, p.Height+1)
	if !r.Empty() {
		return p.occupied(r.Intersect(p.Bounds()))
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

func (p *Probe) overlapsCircle(c collide.Circle) bool {
	if c.Radius == 0 || p.pointlike(c) {
		if p.OverlapsBox(collide.Box{Min: c.Center, Max: c.Center}) {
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
func (p *Probe) pointlike(c collide.Circle) bool {
	return c.Radius < (math.Abs(c.Center.X)+math.Abs(c.Center.Y)+float64(p.Width+p.Height))*roundingError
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

// OverlapsRotatedBox reports whether b shares any space with the terrain.
func (p *Probe) OverlapsRotatedBox(b collide.RotatedBox) bool {
	if !b.Valid() {
		return false
	}
	if ends, ok := needle(b); ok && p.blocksLine(ends) {
		return true
	}
	// The tolerance grows with a box's size, so a run only picks candidates, and its pixels decide.
	grown := b
	grown.Half = b.Half.Add(collide.Vec{X: maxTolerance, Y: maxTolerance})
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

// maxTolerance bounds the depth of overlap that rotated boxes in a map count as touching.
const maxTolerance = 0x1p-20

func (r run) rotatedBox() collide.RotatedBox { return r.box().Rotate(collide.Rotation{}) }

// needle returns the ends of a rotated box that is thin enough to fit in a seam.
func needle(b collide.RotatedBox) (ends [2]collide.Vec, ok bool) {
	if min(b.Half.X, b.Half.Y) > maxTolerance {
		return ends, false
	}
	corners := b.Corners()
	return trimmed([2]collide.Vec{corners[0], corners[2]}), corners[2].Sub(corners[0]).Valid()
}

// trimmed returns a line without its very tips, which only touch.
func trimmed(ends [2]collide.Vec) [2]collide.Vec {
	along := ends[1].Sub(ends[0])
	trim := along.Unit().Scale(min(maxTolerance, along.Len()/2))
	return [2]collide.Vec{ends[0].Add(trim), ends[1].Sub(trim)}
}

// blocksLine reports whether a ray from one end of a line to the other meets the terrain.
func (p *Probe) blocksLine(ends [2]collide.Vec) bool {
	from, delta := pointBox(ends[0]), ends[1].Sub(ends[0])
	return delta.Valid() && (p.OverlapsBox(from) || p.boxImpact(from, pointBox(ends[1]), delta).met)
}

func pointBox(v collide.Vec) collide.Box { return collide.Box{Min: v, Max: v} }

func isRotated(g *collide.Group) bool { return g.Rotation() != collide.Rotation{} }

// overlappingPart returns the first part of g that overlaps the map.
func (p *Probe) overlappingPart(g *collide.Group) (part int, ok bool) {
	if g.Len() > 1 && !p.occupied(p.near(g.Bounds())) {
		return 0, false
	}
	for i := range g.Len() {
		if isRotated(g) && p.OverlapsRotatedBox(g.Part(i)) || !isRotated(g) && p.OverlapsBox(g.PartBounds(i)) {
			return i, true
		}
	}
	return 0, false
}
