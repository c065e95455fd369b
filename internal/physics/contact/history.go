package contact

import (
	"math"
	"slices"

	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
)

// How deep behind an edge a vertex may be, and still count as touching it.
const (
	surelyTouching = 0.25
	deepestNew     = 1.25
	deepestContact = 4.0
)

// largestAllowance is the most by which two fits of the same pixels disagree.
const largestAllowance = 0.75

// plausible tells a vertex that has sunk into an edge from one that is behind it
// only because both bodies are thin. The first came through the edge, so the pair
// has been pushed the same way near there before.
func plausible(point *Point, p *Pair) bool {
	const (
		near    = 6.0
		aligned = 0.7
	)
	if p.Depenetration.helps(point) {
		return true
	}
	opposed := false
	for i := range p.Previous {
		if old := &p.Previous[i]; drift(point, old) < near*near {
			alignment := old.Normal.Dot(point.Normal)
			if alignment > aligned && sameFace(point, old, p) {
				return true
			}
			opposed = opposed || alignment < -aligned
		}
	}
	return !opposed && point.Separation >= -deepestNew
}

// A vertex that is looked for among the previous points may be any that is sameCorner away, as outlines are fitted again, or only itself.
const sameCorner, sameVertex = 1.0, 0.01

// continues reports whether a vertex that was near this one met much the same edge a step ago.
func continues(point *Point, previous []Point, near float64) bool {
	const aligned, mostChange = 0.7, 1.0
	for i := range previous {
		old := &previous[i]
		if old.Normal.Dot(point.Normal) < aligned || math.Abs(old.Separation-point.Separation) > mostChange {
			continue
		}
		if point.EdgeOfA && geom.DistanceSquared(old.OnB, point.OnB) < near*near || !point.EdgeOfA && geom.DistanceSquared(old.OnA, point.OnA) < near*near {
			return true
		}
	}
	return false
}

// sameFace reports whether an old contact lay in the plane of the edge that a new one has met. If not,
// this may be the far face of a thin wall, which faces the same way as the other side of a slot.
func sameFace(point, old *Point, p *Pair) bool {
	apart := point.OnB.Sub(old.OnB)
	if point.EdgeOfA {
		apart = p.Pose.Rotate(point.OnA.Sub(old.OnA))
	}
	return math.Abs(apart.Dot(point.Normal)) < deepestNew
}

// dropFarFaces drops the deeper of two contacts that no move could both satisfy. Two thin things that meet
// end to end each have a vertex just behind either face of the other, and the solver would shoot them off.
func (f *Finder) dropFarFaces() {
	const near = 4.0
	for i := f.first; i < len(f.points); i++ {
		p := &f.points[i]
		if p.Separation >= -surelyTouching {
			continue
		}
		for j := f.first; j < len(f.points); j++ {
			q := &f.points[j]
			if geom.Opposed(q.Normal, p.Normal) && q.Separation >= p.Separation && drift(p, q) < near*near && areBackToBack(p, q) {
				f.points = slices.Delete(f.points, i, i+1)
				i--
				break
			}
		}
	}
}

// areBackToBack reports whether two opposed contacts are on the outer sides of both outlines. If
// they were not, one of those would be wedged in the other.
func areBackToBack(p, q *Point) bool {
	across := p.Normal.Sub(q.Normal)
	onB := p.OnB.Sub(q.OnB)
	onA := onB.Add(p.Normal.Scale(p.Separation)).Sub(q.Normal.Scale(q.Separation))
	return onB.Dot(across) > 0 && onA.Dot(across) < 0
}

// drift returns the square of how far a contact has moved, on the body where that is less.
func drift(a, b *Point) float64 {
	return floats.Min(geom.DistanceSquared(a.OnB, b.OnB), geom.DistanceSquared(a.OnA, b.OnA))
}

// successor returns the point nearest to of, among those with much the same normal, or nil. One vertex
// may meet two risers of a staircase, and has not drifted for either, so the other body counts a little too.
func successor(of *Point, among []Point) (nearest *Point) {
	const aligned, little = 0.9, 1.0 / 64
	least := math.Inf(1)
	for i := range among {
		if p := &among[i]; p.Normal.Dot(of.Normal) > aligned {
			onA, onB := geom.DistanceSquared(of.OnA, p.OnA), geom.DistanceSquared(of.OnB, p.OnB)
			if d := floats.Min(onA, onB) + float64(little*(onA+onB)); d < least {
				nearest, least = p, d
			}
		}
	}
	return nearest
}

// cameRoundEnd reports whether a new point of a pair that has only moved, at a speed, is too deep to have come in through its edge.
func cameRoundEnd(point *Point, p *Pair, speed float64) bool {
	const sinking = 0.1
	deepest, near := SweepDepth+Creep, sameCorner
	if p.isChipOnGround() && p.A.DiscRadius == 0 { // which the least push throws out of its notch
		deepest, near = min(speed+sinking, deepest), sameVertex
	}
	return point.Separation < -deepest && !continues(point, p.Previous, near)
}

// inherit gives new points the impulses and allowances of the previous ones.
// Each old impulse goes to one new point, so the load that they bear stays the same.
//
// A point that has come in round its edge's end holds, but does not push: that would take it back beyond the end, to fall in again.
func inherit(points []Point, pair *Pair, onlyMoved bool, speed float64) {
	previous := pair.Previous
	for i := range previous {
		if old := &previous[i]; old.NormalImpulse > 0 {
			if heir := successor(old, points); heir != nil {
				heir.NormalImpulse += old.NormalImpulse
				heir.TangentImpulse += old.TangentImpulse
			}
		}
	}
	for i := range points {
		p := &points[i]
		if p.Separation >= 0 {
			continue
		}
		if onlyMoved && cameRoundEnd(p, pair, speed) {
			p.Allowance = -p.Separation
		} else if old := successor(p, previous); old != nil {
			p.Allowance = min(old.Allowance, -p.Separation)
		} else if -p.Separation <= largestAllowance {
			p.Allowance = -p.Separation
		}
	}
}

// allowHeaping leaves alone the overlap that powder makes by heaping up against a body, so that it pushes nothing.
func allowHeaping(points, previous []Point) {
	const near, sudden = 2, 0.1
	for i := range points {
		p := &points[i]
		if old := successor(p, previous); old == nil || drift(p, old) > near*near || p.Separation+p.Allowance < old.Separation+old.Allowance-sudden {
			p.Allowance = max(-p.Separation, 0)
		}
	}
}
