package crater

import (
	"fmt"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/physics/solver"
	"github.com/crater2d/crater/internal/sim"
	"github.com/crater2d/crater/terrain"
)

// Blast applies b to the map and to each body within its radius, each on its own. The islands
// that it cuts off become bodies. A body loses what is within the radius, and any scrap of up to
// 4 pixels that that leaves, unless Outer equals Radius. If it is cut apart it becomes several,
// each with the velocity that its part had.
//
// Then each pixel of every body is pushed away from the centre, at push pixels a
// step times its [Space.Exposure], and the body takes the mean of that motion. So
// a chip flies, and a cliff hardly stirs. A negative push pulls. Options.Debris
// makes it throw pixels and loosen the ground too. Each of the space's walkers and balls is
// thrown by the [Space.Knockback] at its centre.
//
// Before that push, it cracks what has a Matter.Toughness, lies bare within the reach of its
// Exposure, and is not too hard for its Power. Its energy for that follows its radius alone.
//
// It fails where [terrain.Map.Blast] does, and for a push that is NaN or infinite,
// and then changes nothing.
//
// b.Debris throws nothing: it only asks for the removed pixels, in the report's
// changes.
func (s *Space) Blast(b terrain.Blast, push float64) (Report, error) {
	if !floats.IsFinite(push) {
		return Report{}, fmt.Errorf("crater: the push %v is NaN or infinite", push)
	}
	var r sim.Report
	return s.record(&r, engineOf(s).Blast(b, limitPush(push), &r))
}

// Carve is [Space.Blast] for any shape, with no push. A rotated body loses the
// pixels whose centres lie in the shape, so a cut must be 2 pixels wide to be
// sure of parting it.
func (s *Space) Carve(c terrain.Carve) (Report, error) {
	var r sim.Report
	return s.record(&r, engineOf(s).Carve(c, &r))
}

// EditBody applies any edit to one body, and to nothing else. The edit is in the coordinates of
// the body's piece: see [Body.ToPiece]. It may add pixels beyond the piece's bounds. A blast
// or a carve cuts as in [Space.Blast], with no push and no debris. After an edit that turns pixels
// to air, each connected part is a body.
//
// Its cost follows the edit and not the body, but for the first edit of a body, and
// one that makes it much larger. It fails with [ErrNoBody], where [terrain.Map.Apply] does, and
// where [Space.Add] would refuse the result, and then changes nothing.
func (s *Space) EditBody(id ID, e terrain.Edit) (Report, error) {
	if err := s.checkID(id); err != nil {
		return Report{}, err
	}
	var r sim.Report
	return s.record(&r, engineOf(s).EditBody(id, e, &r))
}

// Exposure returns how much of a blast reaches a point, from 0 to 1, for damage.
// Call it after the blast.
//
// It is 1 up to the blast's radius, and falls in a straight line to 0 at three
// times that, or 16 pixels further if that is more. It is 0 where the map or a body stands
// between the point and the centre. A body does not shield its own pixels, or its Position.
func (s *Space) Exposure(b terrain.Blast, point collide.Vec) float64 {
	return engineOf(s).Exposure(&b, point)
}

// Knockback returns the velocity that a blast with this push gives to a walker or a
// ball at a point: straight away from the centre, at push times the [Space.Exposure].
// From the very centre it is upwards. The blast itself throws those that the space owns. For
// a plain value, call this after the blast, and pass it to a walker's Throw or add it to a
// ball's Velocity. The push is cut down to ±256, and NaN counts as 0.
func (s *Space) Knockback(b terrain.Blast, push float64, point collide.Vec) collide.Vec {
	return engineOf(s).Knockback(&b, limitPush(push), point)
}

func limitPush(push float64) float64 { return clamp(push, -solver.MaxSpeed, solver.MaxSpeed) }
