package contact

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/contour"
)

// A chip is a figure so small that it can lie across a thin wall with no sign of overlap
// that its other contacts do not explain. So its contacts with the ground reach deeper.
const chipRadius = 8

func (p *Pair) isChipOnGround() bool {
	_, onGround := p.B.(*contour.Ground)
	return onGround && p.A.Radius < chipRadius
}

// isChipBefore reports whether A is a chip, with its centre in front of the edge of the ground that its vertex is behind.
func isChipBefore(point *Point, p *Pair) bool {
	return p.isChipOnGround() && !point.EdgeOfA && p.Pose.Apply(p.A.Center).Sub(point.OnB).Dot(point.Normal) > 0
}

// isChipAcross reports whether an edge of the ground runs between a chip's centre and its vertex. That
// of a bump which the chip lies over does not, though the vertex is behind it too.
func isChipAcross(point *Point, p *Pair, vertex collide.Vec, e *contour.Edge) bool {
	if !isChipBefore(point, p) {
		return false
	}
	inwards := p.Pose.Apply(p.A.Center).Sub(vertex)
	along := e.Normal.Cross(vertex.Add(inwards.Scale(-point.Separation / inwards.Dot(e.Normal))))

	// Beyond a convex end, the ground falls away from the edge's line.
	const level = 0.25
	return (along >= e.Low || float64((e.Low-along)*e.LowTurn) < level) && (along <= e.High || float64((along-e.High)*e.HighTurn) < level)
}
