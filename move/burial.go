package move

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// This file tells what buries a thing, which it may pass through to get out, from the
// walls round it, which it may not.
//
// Powder is no wall, and any other material that the thing is not in is one. For the rest,
// only the pixels' shape can tell. The heap is the unbroken stretch that the thing's
// centre is in, and a wall that adjoins the heap shows by standing out from it:
//
//	             ##
//	 . . . . . . ## . .   the nearest clear line over the thing runs into the wall
//	      #########
//	      ####oo###
//	  ################

// farthestFlank is how far from a thing, in pixels, the edge of its heap is looked for.
const farthestFlank = 256

// A burial is the terrain round a buried thing.
type burial struct {
	terrain *terrain.Map
	bounds  image.Rectangle // of the thing

	// Powder that can be destroyed is in none of these.
	walls terrain.Filter // the solid materials that the thing is not in
	firm  terrain.Filter // those that it is in
	rock  terrain.Filter // those that it is in, and that are indestructible

	flanks [4]flank // by side
}

// A flank is the nearest row or column beside a thing that has no firm pixel.
type flank struct {
	line  image.Rectangle // empty if there is none
	known bool
}

// newBurial sorts the solid materials by whether a thing overlaps them.
func newBurial(m *terrain.Map, solid terrain.Filter, bounds image.Rectangle, overlaps func(terrain.Filter) bool) burial {
	notFirm, notRock, more := terrain.Except(), terrain.Except(), true
	for material := terrain.Material(1); material != terrain.Air; material++ {
		switch substance := m.Substance(material); {
		case substance.Phase == terrain.Powder && !substance.Indestructible:
			solid = solid.And(terrain.Except(material))
		case more && m.Sees(solid, material) && overlaps(terrain.Only(material)):
			others := terrain.Except(material)
			solid, notFirm = solid.And(others), notFirm.And(others)
			if substance.Indestructible {
				notRock = notRock.And(others)
			}
		default:
			continue
		}
		more = overlaps(solid)
	}
	return burial{terrain: m, bounds: bounds, walls: solid, firm: notFirm.Not(), rock: notRock.Not()}
}

func (b *burial) inFirm(r image.Rectangle) bool {
	return b.terrain.OverlapsBox(collide.BoxFromRect(r), b.firm)
}

// leavesHeap reports whether a point that moves by delta enters firm pixels other than
// the stretch that it starts in. Rock is a stretch of its own.
func (b *burial) leavesHeap(from, delta collide.Vec) bool {
	return reenters(b.terrain, b.firm, from, delta) || reenters(b.terrain, b.rock, from, delta)
}

// meetsWall reports whether something stands out from the heap across the way of a move.
// There is no looking underneath, where the floor always does.
func (b *burial) meetsWall(move image.Point) bool {
	standsOut := func(side, along image.Point) bool {
		line := b.flank(side)
		return !line.Empty() && b.inFirm(swept(line, along))
	}
	sideways, upright := image.Pt(move.X, 0), image.Pt(0, move.Y)
	return move.X != 0 && standsOut(up, sideways) ||
		move.Y != 0 && (standsOut(image.Pt(-1, 0), upright) || standsOut(image.Pt(1, 0), upright))
}

// flank returns the line of the flank on a side, which is a step of one pixel.
func (b *burial) flank(side image.Point) image.Rectangle {
	f := &b.flanks[(side.X+3*side.Y+3)/2]
	for distance := 0; !f.known && distance < farthestFlank; distance++ {
		if line := beside(b.bounds, side).Add(side.Mul(distance)); !b.inFirm(line) {
			f.line = line
			break
		}
	}
	f.known = true
	return f.line
}

// reenters reports whether a point that moves by delta enters the pixels that f sees,
// other than those that it starts in.
func reenters(m *terrain.Map, f terrain.Filter, from, delta collide.Vec) bool {
	samples := math.Ceil(4 * delta.Len())
	for i := 0.0; i < samples; i++ {
		gone := delta.Scale(i / samples)
		if hit, ok := m.Raycast(from.Add(gone), delta.Sub(gone), f); !hit.StartedInside {
			return ok
		}
	}
	return false
}
