package move

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// getFree moves a walker out of whatever it starts inside, and reports whether it is out.
func (s *stepper) getFree() bool {
	from := s.Body
	free := s.leaveSolids()
	// Off the head of another walker, it meets that one where it ends its move, which may be here.
	if free && s.Body != from && s.inObstacle(s.Body, image.Rectangle{}) {
		return s.leaveSolids()
	}
	return free
}

func (s *stepper) leaveSolids() bool {
	buried := s.inTerrain(s.Body, &s.solid)
	if !buried && !s.inOther(s.Body, image.Rectangle{}) {
		return true
	}
	if buried && s.hasLoose && s.riseOnPowder() {
		return true
	}
	reach := max(s.Body.Dx(), s.Body.Dy())
	if g := s.guide(); g != nil && !buried && (g.Trapped || s.inBody(s.Body, skin)) {
		if s.makeRoom() {
			s.start = s.Body
			return true
		}
		if g.Trapped {
			s.finishMoves()
			s.settled, s.stride.Crushed = true, !s.makeRoom()
			return !s.stride.Crushed
		}
	}
	free := s.getOut(reach, buried)
	if !free && s.crowded(s.Body.Inset(-min(reach, maxReach))) {
		s.finishMoves() // what holds it may be gone by the end of the step
		s.settled = true
		free = s.getOut(reach, buried)
		s.stride.Crushed = !free && s.inOther(s.Body, image.Rectangle{})
	}
	s.stride.Stuck = !free && buried
	s.start = s.Body
	return free
}

// riseOnPowder lifts the walker on to grains that have come to lie round its feet, and reports whether
// that frees it. The nearest way out might be to the side, and a few grains would shove it off a ledge.
func (s *stepper) riseOnPowder() bool {
	firm := s.world.bed().Firm(s.solid)
	for rise := 0; rise <= (s.Body.Dy()+1)/2; rise++ {
		r := s.Body.Add(up.Mul(rise))
		if s.inTerrain(r, &firm) || s.inOther(r, image.Rectangle{}) {
			break
		}
		if !s.inTerrain(r, &s.solid) {
			s.Body, s.start = r, r
			return true
		}
	}
	return false
}

// getOut is escape, which it tries again through light bodies.
func (s *stepper) getOut(reach int, buried bool) bool {
	s.lightMass = 0
	return s.escape(reach, buried) || s.hasBodies && s.guide() == nil && s.passLightBodies() && s.escape(reach, buried)
}

// escape moves the walker to the nearest free place within reach that it can get to
// without crossing anything, and reports whether there is one. Only a walker that is
// buried in the terrain may cross that, and then only what buries it.
func (s *stepper) escape(reach int, buried bool) bool {
	r := s.Body
	search := exitSearch{
		terrain: s.world.Map, filter: s.solid, reach: min(reach, maxReach),
		cell: r.Size(), pixel: r.Max.Sub(image.Pt(1, 1)),
	}
	var heap burial // found only once there is a free place
	blocked := func(cell image.Rectangle) bool {
		core := image.Rectangle{Min: r.Min.Add(cell.Max).Sub(image.Pt(1, 1)), Max: r.Max.Add(cell.Min)}
		switch {
		case s.nudging && (cell.Min.X > nudge || cell.Max.X <= -nudge):
			return true
		case core.Empty():
			return false
		case s.inTerrain(core, &s.solid) || s.inOther(core, image.Rectangle{}):
			return true
		case !buried:
			rise := image.Pt(0, cell.Min.Y) // it may go up a step first
			return core.Size() == r.Size() && s.crosses(r, cell.Min) && (s.crosses(r, rise) || s.crosses(r.Add(rise), cell.Min.Sub(rise)))
		case heap.terrain == nil:
			heap = newBurial(s.world.Map, s.solid, r, func(f terrain.Filter) bool { return s.inTerrain(r, &f) })
		}
		// The core is on the way of every move in the cell.
		middle, half := spread(cell)
		box := collide.BoxFromRect(r)
		_, hit := s.world.Map.SweepBox(collide.Box{Min: box.Min.Add(half), Max: box.Max.Sub(half)}, middle, heap.walls)
		return hit || core.Size() == r.Size() && (heap.holdsWalker(cell.Min, search.reach) || s.crossesOther(r, cell.Min) || s.crossesPlatform(r, cell.Min))
	}
	if buried {
		search.run(blocked)
	} else {
		search.split(image.Rect(0, 0, 1, 1).Inset(-search.reach), blocked)
	}
	s.Body = r.Add(search.best)
	return search.found
}

// holdsWalker reports whether a move to a free place may take a walker through a wall of
// firm pixels. There is none on the way to a place that adjoins its own, unless its centre
// enters rock. Further than that it goes neither downwards, nor sideways out of a heap that
// goes on for more than reach behind it: that may be a filled room, whose face is its wall.
func (b *burial) holdsWalker(move image.Point, reach int) bool {
	if b.firm == terrain.Only() { // it is only in powder
		return false
	}
	center, delta := collide.BoxFromRect(b.bounds).Center(), collide.VecFromPoint(move)
	if to := b.bounds.Add(move); to.Overlaps(b.bounds) || to.Overlaps(b.bounds.Inset(-1)) && (move.X == 0 || move.Y == 0) {
		return reenters(b.terrain, b.rock, center, delta)
	}
	inBank := move.X != 0 && !b.flank(image.Pt(-sign(move.X), 0)).Overlaps(b.bounds.Inset(-reach-1))
	return move.Y > 0 || inBank || b.meetsWall(move) || b.leavesHeap(center, delta)
}

// crossesPlatform reports whether a straight move takes r through the top of a one-way platform.
func (s *stepper) crossesPlatform(r image.Rectangle, move image.Point) bool {
	_, stopped := followLine(move, func(from, step image.Point) bool { return s.platformStops(r.Add(from), step) })
	return stopped != image.Point{}
}

// crosses reports whether a straight move of r meets the terrain, or passes through anything else.
func (s *stepper) crosses(r image.Rectangle, move image.Point) bool {
	if m := s.world.Map; m != nil {
		if _, hit := m.SweepBox(collide.BoxFromRect(r), collide.VecFromPoint(move), s.world.bed().Firm(s.solid)); hit {
			return true
		}
	}
	return s.crossesOther(r, move)
}

// crossesOther reports whether a straight move of r passes through an obstacle or a body.
// It may leave one that it starts in, but not by taking its centre through that.
func (s *stepper) crossesOther(r image.Rectangle, move image.Point) (found bool) {
	box, delta := collide.BoxFromRect(r), collide.VecFromPoint(move)
	s.eachObstacle(swept(r, move), func(_ int, o *Obstacle) {
		place := collide.BoxFromRect(s.place(o))
		hit, ok := box.Sweep(delta, place)
		if hit.StartedInside {
			hit, ok = place.Raycast(box.Center(), delta)
		}
		found = found || ok && !hit.StartedInside && !o.OneWay
	})
	return found || s.crossesBody(r, move)
}
