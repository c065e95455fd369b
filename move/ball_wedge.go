package move

import (
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
)

// maxLeverage is how many times faster than its sides close a wedge can drive a ball.
// A narrower wedge, of under 1°, crushes it.
const maxLeverage = 64

// A halfPlane is the vectors whose component along a unit normal is at least some length.
type halfPlane struct {
	normal collide.Vec
	least  float64
}

// nearestWithin returns the vector nearest to want that is in all the half-planes,
// if one is within reach of it. In two dimensions that is want itself, its projection
// onto one edge, or where two edges cross.
func nearestWithin(limits []halfPlane, want collide.Vec, reach float64) (best collide.Vec, ok bool) {
	try := func(v collide.Vec) {
		tolerance := float64((math.Abs(v.X) + math.Abs(v.Y) + math.Abs(want.X) + math.Abs(want.Y)) * 0x1p-46)
		outside := func(h halfPlane) bool { return v.Dot(h.normal) < h.least-tolerance }
		if distance := v.Sub(want).Len(); distance < reach && !slices.ContainsFunc(limits, outside) {
			best, reach, ok = v, distance, true
		}
	}
	try(want)
	for i, a := range limits {
		along := perpendicular(a.normal)
		foot := a.normal.Scale(a.least) // the edge's nearest point to the origin
		try(foot.Add(along.Scale(want.Dot(along))))
		for _, b := range limits[:i] {
			if sine := along.Dot(b.normal); sine != 0 {
				try(foot.Add(along.Scale((b.least - foot.Dot(b.normal)) / sine)))
			}
		}
	}
	return best, ok
}

// wedge responds for a ball that cannot slide along one plane without entering
// another. want is the velocity that it would have without them.
func (f *flight) wedge(want collide.Vec) {
	b, w := f.ball, f.world
	fastest := f.fastestPlane()
	if fastest == 0 {
		f.state, f.wedgeVelocity, f.squeezed, b.Velocity = ballWedged, collide.Vec{}, false, collide.Vec{}
		if len(w.Obstacles) == 0 && w.Bodies == (Bodies{}) || f.stalls > 3*maxStalls {
			f.time = f.until // nothing else can come
		}
		return
	}
	velocity, ok := f.wayOut(want, clearance/(f.until-f.time), -1)
	if !ok { // no room to spare, as in a slot of its own width
		velocity, ok = f.wayOut(want, 0, -1)
		f.tight = f.tight || ok
	}
	if !ok {
		f.crush(want)
		return
	}
	speed, most := velocity.Len(), max(b.Velocity.Len(), 2*fastest)
	f.state, f.wedgeVelocity, f.squeezed, b.Velocity = ballWedged, velocity, speed > most, velocity
	if f.squeezed {
		b.Velocity = velocity.Scale(most / speed)
	} else if speed < stillness {
		b.Velocity = collide.Vec{}
	}
}

func (f *flight) fastestPlane() (speed float64) {
	for _, p := range f.planes[:f.touching] {
		if p.moves() {
			speed = max(speed, p.velocity.Len())
		}
	}
	return speed
}

// wayOut returns the velocity nearest to want that leaves every plane, but the one
// numbered except, at a margin of speed or more.
func (f *flight) wayOut(want collide.Vec, margin float64, except int) (collide.Vec, bool) {
	limits := make([]halfPlane, 0, len(f.planes))
	for i, p := range f.planes[:f.touching] {
		if i != except {
			limits = append(limits, halfPlane{p.normal, p.closing() + margin})
		}
	}
	return nearestWithin(limits, want, float64(maxLeverage*f.fastestPlane())+float64(2*want.Len())+stillness)
}

// crush lets a collider pass over a ball that has no way out. It is one without which
// there is a way, if any is, and of those the one that closes fastest.
func (f *flight) crush(want collide.Vec) {
	chosen, fastest, frees := -1, 0.0, false
	for i, p := range f.planes[:f.touching] {
		if p.closing() <= 0 {
			continue
		}
		if _, ok := f.wayOut(want, 0, i); ok && !frees || ok == frees && p.closing() > fastest {
			chosen, fastest, frees = i, p.closing(), ok
		}
	}
	if chosen < 0 {
		f.halt()
		return
	}
	// The planes are only tangents, so try going straight ahead, or along one of them.
	for i, p := range f.planes[:f.touching] {
		forwards := f.planes[chosen].normal
		if i != chosen {
			forwards = forwards.Slide(p.normal)
		}
		if forwards.Len() > 0.25 && f.sidestep(forwards.Unit()) {
			f.takeOff()
			return
		}
	}
	f.ball.Velocity = f.unpushed // as if they had never met
	f.passOver(f.planes[chosen].collider)
}

// sidestep moves a ball up to a pixel to one side, if it can then go forwards, and
// reports whether it did. To a small ball, each pixel of a slope is a wall.
func (f *flight) sidestep(forwards collide.Vec) bool {
	b, from, ahead := f.ball, f.ball.Position, forwards.Scale(4*rattleGap)
	for _, aside := range [...]float64{0.25, -0.25, 1 + rattleGap, -1 - rattleGap} {
		move, _ := f.clip(perpendicular(forwards).Scale(aside))
		b.Position = from.Add(move)
		if !f.blocked(ahead) {
			b.Position = b.Position.Add(ahead)
			return true
		}
		b.Position = from
	}
	return false
}

// passOver leaves a collider out of the rest of the step.
func (f *flight) passOver(c collider) {
	if f.crushes == len(f.passing) {
		f.halt()
		return
	}
	f.passing[f.crushes] = c
	f.crushes++
	f.takeOff()
}

func (f *flight) passes(c collider) bool { return slices.Contains(f.passing[:f.crushes], c) }

// squeezeOut cuts short the leg of a ball that a narrow wedge drives at speed, unless
// it meets something first, and reports whether it did. The planes are only tangents:
// half a radius further on the wedge may have opened, and must not fling the ball.
func (f *flight) squeezeOut(delta collide.Vec, met bool, hitFraction float64) bool {
	if f.state != ballWedged || !f.squeezed {
		return false
	}
	b := f.ball
	fraction := max(b.Radius, 1) / 2 / delta.Len()
	if !(fraction < 1) || met && hitFraction <= fraction || f.inTerrain(delta.Scale(fraction)) {
		return false
	}
	b.Position = b.Position.Add(delta.Scale(fraction))
	f.time += float64((f.until - f.time) * fraction)
	f.takeOff()
	return true
}
