package crater

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/contour"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/physics/solver"
	"github.com/crater2d/crater/terrain"
)

// Exposure returns how much of a blast reaches a point, from 0 to 1, for damage.
// Call it after the blast.
//
// It is 1 up to the blast's radius, and falls in a straight line to 0 at three
// times that, or 16 pixels further if that is more. It is 0 where the map stands
// between the point and the centre. Bodies shield nothing.
func (s *Space) Exposure(b terrain.Blast, point collide.Vec) float64 {
	// A shell bursts in the first solid pixel that it meets, and rock there stays.
	const buried = 1.5

	toCenter := middleOf(b.Center).Sub(point)
	distance, reach := toCenter.Len(), reachOf(&b)
	if !(distance < reach) {
		return 0
	}
	if distance > buried && !s.terrain.LineOfSight(point, point.Add(toCenter.Scale(1-buried/distance)), s.rules.Filter) {
		return 0
	}
	return min((reach-distance)/(reach-float64(b.Radius)), 1)
}

// Knockback returns the velocity that a blast with this push gives to a walker or a
// ball at a point: straight away from the centre, at push times the [Space.Exposure].
// From the very centre it is upwards. Call it after the blast, and pass it to a walker's
// Throw or add it to a ball's Velocity. The push is cut down to ±256, and NaN counts as 0.
func (s *Space) Knockback(b terrain.Blast, push float64, point collide.Vec) collide.Vec {
	exposure, away := s.Exposure(b, point), point.Sub(middleOf(b.Center))
	if exposure == 0 {
		return collide.Vec{}
	}
	if away == (collide.Vec{}) {
		away.Y = -1
	}
	return away.Unit().Scale(float64(limitPush(push) * exposure))
}

func limitPush(push float64) float64 { return clamp(push, -solver.MaxSpeed, solver.MaxSpeed) }

func reachOf(b *terrain.Blast) float64 {
	radius := float64(b.Radius)
	return radius + max(radius+radius, 16)
}

// pushAway gives the bodies round a blast their push.
func (s *Space) pushAway(b *terrain.Blast, push float64) {
	if push == 0 {
		return
	}
	center := middleOf(b.Center)
	area := contour.Grow(collide.Box{Min: center, Max: center}, reachOf(b))
	s.ids = s.bodies.AppendNear(s.ids[:0], area)
	for _, id := range s.ids {
		body := s.bodies.Body(id)
		var momentum collide.Vec
		var angular float64
		s.eachSample(body, area, func(at collide.Vec, mass float64) {
			impulse := at.Sub(center).Unit().Scale(float64(push * mass * s.Exposure(*b, at)))
			momentum, angular = momentum.Add(impulse), angular+at.Sub(body.Position).Cross(impulse)
		})
		if momentum != (collide.Vec{}) || angular != 0 {
			s.bodies.Kick(id, momentum, angular)
		}
	}
}

// eachSample cuts the part of a body that may lie in an area into at most 64
// blocks, and visits each one's centre of mass, in the map, with its mass.
func (s *Space) eachSample(b *rigid.Body, area collide.Box, visit func(at collide.Vec, mass float64)) {
	const across = 8
	pose, piece := b.Pose(), b.Shape.Piece
	inverse := pose.Inverse()
	r := inverse.Bounds(area).Translate(b.Shape.Center).Rect().Intersect(piece.Mask.Bounds())
	if r.Empty() {
		return
	}
	var blocks [across][across]struct {
		mass   float64
		moment collide.Vec
	}
	// Blocks of under 4 pixels a side would cost more rays than they are worth.
	side := image.Pt(max((r.Dx()+across-1)/across, 4), max((r.Dy()+across-1)/across, 4))
	rigid.EachRunIn(piece, r, func(y, x0, x1 int, m terrain.Material) {
		for x0 < x1 {
			column := (x0 - r.Min.X) / side.X
			end := min(x1, r.Min.X+(column+1)*side.X)
			block, mass := &blocks[(y-r.Min.Y)/side.Y][column], float64(float64(end-x0)*s.rules.Matter[m].Density)
			middle := collide.Vec{X: float64(x0+end) / 2, Y: float64(y) + 0.5}
			block.mass += mass
			block.moment = block.moment.Add(middle.Sub(b.Shape.Center).Scale(mass))
			x0 = end
		}
	})
	for _, row := range blocks {
		for _, block := range row {
			if block.mass > 0 {
				visit(pose.Apply(block.moment.Scale(1/block.mass)), block.mass)
			}
		}
	}
}
