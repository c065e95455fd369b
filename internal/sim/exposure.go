package sim

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

// Exposure returns how much of a blast reaches a point, from 0 to 1.
func (s *Space) Exposure(b *terrain.Blast, point collide.Vec) float64 { return s.exposure(b, point, 0) }

// exposure is [Space.Exposure] for a point of a body, which does not shield it.
func (s *Space) exposure(b *terrain.Blast, point collide.Vec, own ID) float64 {
	// A shell bursts in the first solid pixel that it meets, and rock there stays.
	const buried = 1.5

	toCenter := geom.Middle(b.Center).Sub(point)
	distance, reach := toCenter.Len(), reachOf(b)
	if !(distance < reach) {
		return 0
	}
	if distance > buried && s.isShielded(point, toCenter.Scale(1-buried/distance), own) {
		return 0
	}
	return min((reach-distance)/(reach-float64(b.Radius)), 1)
}

// isShielded reports whether the map or a body is in the way from a point. A body that the
// point is in, or is the centre of, does not count, as its own damage is being asked for.
func (s *Space) isShielded(point, way collide.Vec, own ID) (shielded bool) {
	if !s.terrain.LineOfSight(point, point.Add(way), s.rules.Filter) {
		return true
	}
	s.bodies.Along(collide.Box{Min: point, Max: point}, way, func(b *rigid.Body) {
		if shielded || b.ID == own || b.Pose.Origin == point {
			return
		}
		m, frame := mapOf(b)
		hit, found := m.Raycast(frame.ToLocal(point), frame.Unrotate(way), s.rules.Filter)
		shielded = found && !hit.StartedInside
	})
	return shielded
}

// Knockback returns the velocity that a blast gives to a thing at a point.
func (s *Space) Knockback(b *terrain.Blast, push float64, point collide.Vec) collide.Vec {
	exposure, away := s.Exposure(b, point), point.Sub(geom.Middle(b.Center))
	if exposure == 0 {
		return collide.Vec{}
	}
	if away == (collide.Vec{}) {
		away.Y = -1
	}
	return away.Unit().Scale(float64(push * exposure))
}

func reachOf(b *terrain.Blast) float64 {
	radius := float64(b.Radius)
	return radius + max(radius+radius, 16)
}

// pushAway gives the walkers and the bodies round a blast their push.
func (s *Space) pushAway(b *terrain.Blast, push float64) {
	if push == 0 {
		return
	}
	center := geom.Middle(b.Center)
	area := geom.Grow(collide.Box{Min: center, Max: center}, reachOf(b))
	s.throwWalkers(b, push, area)
	s.ids = s.bodies.AppendNear(s.ids[:0], area)
	for _, id := range s.ids {
		body := s.bodies.Body(id)
		var momentum collide.Vec
		var angular float64
		s.eachSample(body, area, func(at collide.Vec, mass float64) {
			impulse := at.Sub(center).Unit().Scale(float64(push * mass * s.exposure(b, at, id)))
			momentum, angular = momentum.Add(impulse), angular+at.Sub(body.Pose.Origin).Cross(impulse)
		})
		if momentum != (collide.Vec{}) || angular != 0 {
			s.bodies.ApplyImpulse(id, momentum, angular)
		}
	}
}

// eachSample cuts the part of a body that may lie in an area into at most 64
// blocks, and visits each one's centre of mass, in the map, with its mass.
func (s *Space) eachSample(b *rigid.Body, area collide.Box, visit func(at collide.Vec, mass float64)) {
	const across = 8
	pose, center := b.Pose, b.Shape.Figure.Center
	inverse := pose.Inverse()
	r := inverse.Bounds(area).Translate(center).Rect().Intersect(SpriteOf(b).Bounds())
	if r.Empty() {
		return
	}
	// The sums are in fixed point, so that the order of the runs cannot change them.
	const unit = 1 << 18
	var blocks [across][across]struct{ mass, x, y uint64 }
	// Blocks of under 4 pixels a side would cost more rays than they are worth.
	side := image.Pt(max((r.Dx()+across-1)/across, 4), max((r.Dy()+across-1)/across, 4))
	SpriteOf(b).EachRunIn(r, func(y, x0, x1 int, m terrain.Material) {
		y, x0, x1 = y-r.Min.Y, x0-r.Min.X, x1-r.Min.X
		for x0 < x1 {
			left := x0 / side.X * side.X
			end := min(x1, left+side.X)
			block, mass := &blocks[y/side.Y][x0/side.X], uint64(end-x0)*uint64(math.Round(s.rules.density[m]*unit))
			block.mass, block.x, block.y = block.mass+mass, block.x+mass*uint64(x0+end-2*left), block.y+mass*uint64(2*(y%side.Y)+1)
			x0 = end
		}
	})
	for y, row := range blocks {
		for x, block := range row {
			if mass := float64(block.mass); mass > 0 {
				corner := collide.VecFromPoint(r.Min.Add(image.Pt(x*side.X, y*side.Y)))
				visit(b.ToMap(corner.Add(collide.Vec{X: float64(block.x), Y: float64(block.y)}.Scale(0.5/mass))), mass/unit)
			}
		}
	}
}
