package contact

import (
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/contour"
)

// A Depenetration is how A slides out of B, when it is too deep inside for contacts: a
// body that was added in the wrong place, or built over. The zero value is no such overlap.
type Depenetration struct {
	Active bool

	// Direction is the way out, in B's frame. It is zero if there is none, and A is held where it is.
	Direction collide.Vec

	// Buried says that A's centre is inside B, so that no surface of B is a wall to it.
	Buried bool

	// Failed has a bit for each of the directions in which something else was in the way.
	Failed uint16

	// Relapses counts how often A has slid back in by itself, since the two last parted. It outlasts the overlap.
	Relapses uint8
}

// mostRelapses is how many show that contacts cannot bear A where its way out ends. It is then held.
const mostRelapses = 3

// directions is how many ways out are tried, evenly spaced from straight up.
const directions = 16

// sixteenth turns by one of them.
var sixteenth = geom.Pose{Axis: collide.Vec{X: 0.9238795325112867, Y: 0.3826834323650898}}

// helps reports whether a contact pushes A the way out.
func (d *Depenetration) helps(q *Point) bool { return q.Normal.Dot(d.Direction) > 0.1 }

// GiveUp notes that A makes no headway, so that the next search looks elsewhere. up is as in [Pair].
func (d *Depenetration) GiveUp(up collide.Vec) {
	for i := range directions {
		if up.Dot(d.Direction) > 0.8 {
			d.Failed |= 1 << i
		}
		up = sixteenth.Rotate(up)
	}
	d.Active, d.Direction = false, collide.Vec{}
}

// depenetrate brings the pair's way out up to date, and drops the contacts that would stop it.
func (f *Finder) depenetrate(p *Pair) {
	// Next to a contact, a probe has only met a pixel that juts out.
	const near = 3.5
	d := &p.Depenetration
	f.dropContrary(p)
	explained := func(at collide.Vec) bool {
		return slices.ContainsFunc(f.points[f.first:], func(q Point) bool { return geom.DistanceSquared(q.OnB, at) < near*near })
	}
	if !slices.ContainsFunc(f.overlaps, func(at collide.Vec) bool { return !explained(at) }) {
		*d = Depenetration{Relapses: d.Relapses}
		return
	}
	d.Buried = p.B.Solid(p.Pose.Apply(p.A.Center))
	switch {
	case d.Active && !f.isWalled(p, d.Direction):
		return
	case d.Active:
		d.GiveUp(p.Up)
	case !p.Unvetted:
		d.Relapses = min(d.Relapses+1, mostRelapses)
	}
	if d.Active = true; d.Relapses < mostRelapses {
		d.Direction = f.shortestWayOut(p)
	}
	f.dropContrary(p)
}

// isWall reports whether a contact is one that A has met, and not one that it is deep behind.
func isWall(q *Point, p *Pair) bool {
	return !p.Depenetration.Buried && (q.Separation > -deepestNew || isChipBefore(q, p))
}

func (f *Finder) dropContrary(p *Pair) {
	if d := &p.Depenetration; d.Active {
		kept := slices.DeleteFunc(f.points[f.first:], func(q Point) bool { return !isWall(&q, p) && !d.helps(&q) })
		f.points = f.points[:f.first+len(kept)]
	}
}

// isWalled reports whether a wall that A touches bars a direction.
func (f *Finder) isWalled(p *Pair, direction collide.Vec) bool {
	return slices.ContainsFunc(f.points[f.first:], func(q Point) bool {
		return isWall(&q, p) && q.Separation < surelyTouching && q.Normal.Dot(direction) < -0.3
	})
}

// shortestWayOut tries ever longer moves of A, until one frees it. Of those that are
// about as short, it takes the most upward. It returns zero if there is none.
func (f *Finder) shortestWayOut(p *Pair) (best collide.Vec) {
	const growth, bisections, upwardGain = 1.5, 5, 0.1
	// Beyond the map's sides and bottom, a body would be free but lost.
	room, longest := geom.Grow(collide.Box{}, 4*geom.MaxCoordinate), 2*p.A.Radius
	switch b := p.B.(type) {
	case *contour.Figure:
		longest += float64(2 * b.Radius)
	case *contour.Ground:
		room = collide.BoxFromRect(b.Bounds())
		longest += geom.Length(room.Size())
		room = geom.Stretch(room, p.Up.Scale(longest))
	}
	center := p.Pose.Apply(p.A.Center)
	room = room.Union(geom.Grow(collide.Box{Min: center, Max: center}, p.A.Radius))
	isFree := func(move collide.Vec) bool { return room.Contains(center.Add(move)) && !f.overlapsAt(p, move) }

	least := math.Inf(1)
	for near, far := 0.0, 2.0; near < floats.Min(longest, least); near, far = far, float64(far*growth) {
		direction := p.Up
		for i := range directions {
			if p.Depenetration.Failed>>i&1 == 0 && !f.isWalled(p, direction) && isFree(direction.Scale(far)) {
				stuck, free := near, far
				for range bisections {
					if middle := float64((stuck + free) * 0.5); isFree(direction.Scale(middle)) {
						free = middle
					} else {
						stuck = middle
					}
				}
				cost := float64(free * (1 - float64(upwardGain*direction.Dot(p.Up))))
				if cost < least && (p.Bars == nil || !p.Bars(center, center.Add(direction.Scale(free+leadOf(p, direction))))) {
					best, least = direction, cost
				}
			}
			direction = sixteenth.Rotate(direction)
		}
	}
	return best
}

// leadOf returns about how far A is solid ahead of its centre, up to the size of a chip. A chip that
// ended its way out across a thin wall would show no overlap, and fall through.
func leadOf(p *Pair, direction collide.Vec) (lead float64) {
	const stride = 0.5
	for inA := p.Pose.Unrotate(direction); lead < chipRadius && p.A.Solid(p.A.Center.Add(inA.Scale(lead+stride))); {
		lead += stride
	}
	return lead
}
