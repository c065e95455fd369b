package contact

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/contour"
)

const (
	// coneSlack is the sine of how far a vertex's edges may lean towards an edge
	// that it meets. It lets both ends of a slightly tilted face be contacts.
	coneSlack = 0.3

	// cornerGraze is the overlap below which two sharp corners pass each other, so
	// that a crate slides over the seam between two others.
	cornerGraze = 0.25

	// sharpTurn is tan(θ/2) for the least turn θ that makes a corner sharp: 60°.
	sharpTurn = 0.577

	// alongside is the cosine within which two edges lie face to face.
	alongside = 0.7
)

// A corner is a vertex's two edges, in the frame of the other outline. A disc has
// none: both are zero.
type corner struct{ in, out collide.Vec }

func cornerOf(v *contour.Vertex, pose *geom.Pose) corner {
	return corner{pose.Rotate(v.In), pose.Rotate(v.Out)}
}

// faces reports whether the corner points at a surface with this normal.
func (c *corner) faces(normal collide.Vec) bool {
	// The edges of a blunt corner also lie along a surface that it has its back to.
	// The cross product tells the two apart: it is near 2 for one and −2 for the other.
	return c.in.Dot(normal) >= -coneSlack && c.out.Dot(normal) >= -coneSlack && c.out.Sub(c.in).Cross(normal) > -1
}

// over reports whether the corner meets e when it is at a distance along e's tangent.
func (c *corner) over(e *contour.Edge, along float64) bool {
	if along >= e.Low+cornerGraze && along <= e.High-cornerGraze {
		return true
	}
	tangent := e.Tangent()
	return c.insideEnd(along-e.Low, e.LowTurn, tangent) && c.insideEnd(e.High-along, e.HighTurn, tangent.Neg())
}

// insideEnd is over for one end of an edge, from which the edge runs inwards. It
// must count no more beyond that end than [contour.Sieve] allows for.
func (c *corner) insideEnd(distance, turn float64, inwards collide.Vec) bool {
	const seam = 0.1
	switch {
	case distance >= cornerGraze:
		return true
	case turn < 0:
		// Below the surface, the edges of a hollow part company. Lengthen them to close the gap.
		return distance >= floats.Max(turn-seam, -contour.LongestOverhang)
	case *c == corner{}:
		return distance >= 0 // beyond that, a disc meets the vertex
	case turn < sharpTurn:
		return distance >= -seam
	}
	return distance >= -cornerGraze && c.runsAlong(inwards)
}

// runsAlong reports whether one of the corner's edges leaves it in about a direction.
func (c *corner) runsAlong(direction collide.Vec) bool {
	return c.in.Dot(direction) > alongside || c.out.Dot(direction) > alongside
}

// isBesideFlank reports whether a corner that is at a depth behind e only lies against another edge of the cell, round
// a bend from e. A contact with e would lift it out by that whole depth and then let go, again and again.
func (c *corner) isBesideFlank(at collide.Vec, depth float64, e *contour.Edge, in *contour.Cell) bool {
	for i := range in.Edges {
		flank := &in.Edges[i]
		height, along := flank.Normal.Dot(at)-flank.Offset, flank.Normal.Cross(at)
		if math.Abs(flank.Normal.Dot(e.Normal)) > alongside || height < -depth/2 || isFarSide(flank, e) {
			continue
		}
		beyond := floats.Max(floats.Max(flank.Low-along, along-flank.High), 0)
		if geom.Length(collide.Vec{X: beyond, Y: height}) >= depth {
			continue
		}
		// A crate that has sunk into its twin has its corners on that one's flanks, but a face along e.
		const flush = 0.01
		if inwards := e.Tangent().Scale(math.Copysign(1, flank.Normal.Cross(e.Normal))); height > flush || !c.runsAlong(inwards) {
			return true
		}
	}
	return false
}

// isFarSide reports whether an edge ends in a hollow on the side of e, as under the ridge of a thin roof.
// A vertex in front of that has gone through, and not round.
func isFarSide(far, e *contour.Edge) bool {
	const hollow = -0.1
	turn := far.LowTurn
	if far.Tangent().Dot(e.Normal) > 0 {
		turn = far.HighTurn
	}
	return turn < hollow
}

// meetsDisc reports whether v is the point of its outline nearest to a disc in a
// unit direction. Unlike faces it has no slack, since a disc must roll over a
// blunt vertex without being slowed by it.
func meetsDisc(v *contour.Vertex, toward collide.Vec) bool {
	const rounding = 1e-9
	return v.In.Dot(toward) <= rounding && v.Out.Dot(toward) <= rounding
}
