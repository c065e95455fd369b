package rigid

import (
	"math"

	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/base/room"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/physics/contour"
	"github.com/crater2d/crater/internal/physics/solver"
)

// A renewal is a manifold whose points must be found afresh, and the digests that it is to have.
type renewal struct {
	manifold           int
	reusable, outlines uint64
}

// renewPoints is the narrow phase.
func (w *World) renewPoints() {
	list, renewals := w.manifolds.list, w.pairing.renewals
	room.Reserve(&w.manifolds.points, 2*len(renewals)-len(w.manifolds.points)) // a guess for a heap that is new
	for i := range renewals {
		if i+2 < len(renewals) {
			next, later := &list[renewals[i+1].manifold], &list[renewals[i+2].manifold]
			w.prefetch(next.simA, later.simA)
			w.prefetch(next.simB, later.simB)
		}
		r := &renewals[i]
		w.renew(&list[r.manifold], r)
	}
}

// prefetch is [contour.Prefetch] for two bodySims.
func (w *World) prefetch(next, later int32) {
	if next != theMap {
		contour.Prefetch(w.sims[next].figure, w.sims[later].figure)
	}
}

func (w *World) renew(m *manifold, r *renewal) {
	a, b, p := &w.sims[m.simA], &w.sims[m.simB], &w.pair
	// The outlines that a fast body reaches change as it stops, which is no reason to try again.
	if m.vetted != r.outlines && m.vetted != 0 && m.reusable != 0 || r.reusable == 0 && b.body != nil {
		m.retry()
	}
	pose := a.pose
	if p.Velocity, p.Spin = a.velocity, a.spin; b.body != nil {
		velocity := a.velocity.Sub(b.velocity.Add(geom.Turning(b.spin, a.pose.Origin.Sub(b.pose.Origin))))
		pose, p.Velocity, p.Spin = a.pose.In(&b.pose), b.pose.Unrotate(velocity), a.spin-b.spin
	}
	m.pose.Origin, m.pose.Axis, m.reusable = pose.Origin, pose.Axis, r.reusable
	p.Pose.Origin, p.Pose.Axis = pose.Origin.Add(b.center).Sub(pose.Rotate(a.center)), pose.Axis
	p.A, p.Previous, p.Depenetration, p.Unvetted = a.figure, w.manifolds.pointsOf(m), m.depenetration, m.vetted != r.outlines
	w.findPoints(m, a, b)
	m.vetted = r.outlines
}

// findPoints runs the narrow phase on w.pair, which has A and its motion.
func (w *World) findPoints(m *manifold, a, b *bodySim) {
	p := &w.pair
	p.B, p.Powder, p.Margin, p.LookAhead, p.Up = w.ground.Firm, nil, margin+w.fall, lookAhead, b.pose.Unrotate(w.up)
	if p.Bars = nil; b.body == nil {
		p.Bars = w.rockBars
	}
	switch {
	case b.body == nil && w.ground.Powder != nil:
		p.Powder = w.ground.Powder
	case b.body == nil:
	case a.kinematic || b.kinematic:
		// Nothing stops it short, so its contacts must see all the way, and it may be in anything.
		p.B, p.LookAhead, p.Unvetted = b.figure, 2*solver.MaxSpeed, true
	default: // a mover may have been put anywhere
		p.B, p.Unvetted = b.figure, p.Unvetted || a.isMover || b.isMover
	}
	first := len(w.manifolds.points)
	w.manifolds.points = w.finder.AppendPoints(w.manifolds.points, p)
	w.manifolds.giveLast(m, first)
	if p.Depenetration.Direction != m.depenetration.Direction || p.Depenetration.Active != m.depenetration.Active {
		m.stalls, m.rowImpulses = 0, [len(m.rowImpulses)]float64{}
	}
	m.depenetration = p.Depenetration
	points := w.manifolds.pointsOf(m)
	for i := range points {
		point, ofA, ofB := &points[i], a.sole, b.sole
		if ofA == store.Air {
			ofA = materialNear(a.body.Shape.Pixels, point.OnA, p.Pose.Unrotate(point.Normal))
		}
		if b.body == nil {
			ofB = materialNear(w.ground.Pixels, point.OnB, point.Normal.Neg())
		} else if ofB == store.Air {
			ofB = materialNear(b.body.Shape.Pixels, point.OnB, point.Normal.Neg())
		}
		if w.rules.mix(&point.Surface, ofA, ofB); a.isMover || b.isMover {
			w.moverSurface(point, a, b)
		}
	}
}

// mix sets a surface to that between two materials.
func (r *Rules) mix(s *contact.Surface, a, b store.Material) {
	ofA, ofB := &r.Matter[a], &r.Matter[b]
	s.MaterialA, s.MaterialB, s.Friction = a, b, ofA.Friction
	s.Bounce, s.Speed = floats.Max(ofA.Bounce, ofB.Bounce), ofA.SurfaceSpeed+ofB.SurfaceSpeed
	if ofA.Friction != ofB.Friction {
		s.Friction = math.Sqrt(ofA.Friction * ofB.Friction)
	}
}
