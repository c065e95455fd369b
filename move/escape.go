package move

import (
	"image"

	"github.com/crater2d/crater/collide"
)

// getFree moves a walker out of whatever it starts inside, and reports whether it is out.
func (s *stepper) getFree() bool {
	buried := s.inTerrain(s.Body, &s.solid)
	if !buried && !s.inOther(s.Body, image.Rectangle{}) {
		return true
	}
	reach := max(s.Body.Dx(), s.Body.Dy())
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

// getOut is escape, which it tries again through light bodies.
func (s *stepper) getOut(reach int, buried bool) bool {
	s.lightMass = 0
	return s.escape(reach, buried) || s.hasBodies && s.passLightBodies() && s.escape(reach, buried)
}

// escape moves the walker to the nearest free place within reach that it can get to
// without crossing anything, and reports whether there is one. Only a walker that is
// buried in the terrain may cross that, and then not its indestructible pixels.
func (s *stepper) escape(reach int, buried bool) bool {
	r := s.Body
	search := exitSearch{
		terrain: s.world.Map, filter: s.solid, reach: min(reach, maxReach),
		cell: r.Size(), pixel: r.Max.Sub(image.Pt(1, 1)),
	}
	blocked := func(cell image.Rectangle) bool {
		core := image.Rectangle{Min: r.Min.Add(cell.Max).Sub(image.Pt(1, 1)), Max: r.Max.Add(cell.Min)}
		if core.Empty() {
			return false
		}
		if s.inTerrain(core, &s.solid) || s.inOther(core, image.Rectangle{}) {
			return true
		}
		if core.Size() != r.Size() {
			// The core is on the way of every move in the cell.
			middle, half := spread(cell)
			box := collide.BoxFromRect(r)
			return buried && s.sweepsRock(collide.Box{Min: box.Min.Add(half), Max: box.Max.Sub(half)}, middle)
		}
		if !s.crosses(r, cell.Min, buried) {
			return false
		}
		rise := image.Pt(0, cell.Min.Y) // it may go up a step first
		return buried || s.crosses(r, rise, false) || s.crosses(r.Add(rise), cell.Min.Sub(rise), false)
	}
	if buried {
		search.run(blocked)
	} else {
		search.split(image.Rect(0, 0, 1, 1).Inset(-search.reach), blocked)
	}
	s.Body = r.Add(search.best)
	return search.found
}

// sweepsRock reports whether a walker that starts clear of indestructible pixels
// would meet one, if a part of it moved by delta.
func (s *stepper) sweepsRock(part collide.Box, delta collide.Vec) bool {
	rock := s.world.indestructible(s.solid)
	_, hit := s.world.Map.SweepBox(part, delta, rock)
	return hit && !s.inTerrain(s.Body, &rock)
}

// crosses reports whether a straight move of r passes through something. It may leave
// what it starts in, but not by taking its centre through that.
func (s *stepper) crosses(r image.Rectangle, move image.Point, buried bool) (found bool) {
	box, delta := collide.BoxFromRect(r), collide.VecFromPoint(move)
	if m := s.world.Map; m != nil {
		wall := barrier{terrain: m, filter: s.solid}
		if buried {
			wall.filter = s.world.indestructible(s.solid)
		}
		hit, ok := m.SweepBox(box, delta, wall.filter)
		if ok && (!hit.StartedInside || !buried || wall.crosses(box.Center(), delta)) {
			return true
		}
	}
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
