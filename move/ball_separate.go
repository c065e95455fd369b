package move

import (
	"cmp"

	"github.com/crater2d/crater/collide"
)

// escape moves a ball out of a collider, and reports whether it is then against a
// surface that it should respond to. Terrain that it cannot leave ends the step, and
// anything else passes over it.
func (f *flight) escape(from collider) bool {
	b := f.ball
	if from.isTerrain() {
		push, ok := f.unbury(b.reach())
		b.Position = b.Position.Add(push)
		if !ok {
			f.halt()
		}
		return false
	}
	depth := f.separate(from)
	if depth < tightFit && !f.tight || depth == 0 {
		f.tight = f.tight || depth > 0
		return true
	}
	if from.body == 0 || !f.eject(from.body) {
		f.passOver(from)
	}
	return false
}

// clearPusher ends a step in which something has pushed the ball. Rounding, or
// running out of contacts, may have left the ball inside it.
func (f *flight) clearPusher() {
	f.tight = false
	if !f.passes(f.pusher) {
		f.separate(f.pusher)
	}
}

// separate moves the ball out of an obstacle or a body by the shortest way, sliding
// along what else it meets. It returns how deep the ball still is: 0 if it is clear.
func (f *flight) separate(from collider) (depth float64) {
	const tries = 6
	b := f.ball
	var limits [3]halfPlane // the way out, and the two latest surfaces that the ball was against
	known := 1
	for try := 0; ; try++ {
		normal, depth := f.penetration(from)
		if depth == 0 || try == tries {
			return depth
		}
		limits[0] = halfPlane{normal, depth + clearance}
		push, ok := nearestWithin(limits[:known], collide.Vec{}, min(float64(maxLeverage*limits[0].least), depth+b.Radius+1))
		if !ok {
			return depth
		}
		push, wall := f.clip(push)
		normal = cmp.Or(wall, normal)
		b.Position, f.displaced = b.Position.Add(push), true
		limits[1], limits[2], known = halfPlane{normal, clearance}, limits[1], min(known+1, len(limits))
	}
}

// penetration returns the direction and the length of the ball's shortest way out of
// an obstacle or a body. The length is 0 if they do not overlap.
func (f *flight) penetration(in collider) (normal collide.Vec, depth float64) {
	if in.body != 0 {
		return f.bodyPenetration(in.body)
	}
	circle, box := f.circleOf(leastRadius), f.obstacleBox(in.obstacle)
	push, inside := circle.PenetrationBox(box)
	if !inside || f.world.Obstacles[in.obstacle].OneWay && !barelyOverlaps(circle, box) {
		return collide.Vec{}, 0
	}
	return push.Unit(), push.Len()
}
