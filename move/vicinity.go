package move

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/solids"
	"github.com/crater2d/crater/terrain"
)

// A vicinity answers, for one step of a walker or a falling piece, which places are
// free. There are three kinds of solid: the terrain, obstacles and rigid bodies. The
// first two may be one-way platforms, which stop only a move onto their top.
type vicinity struct {
	world         *World
	solid, oneWay terrain.Filter
	hasOneWay     bool // in the terrain
	hasBodies     bool
	hasLoose      bool
	layers        solids.Layers // of the walker
	dropping      bool          // through one-way platforms

	tag       int             // of the walker
	stepUp    int             // the highest step that it climbs
	start     image.Rectangle // where the walker began the step
	uncarried bool            // not even the walkers under it are on their way

	// deck is the height of the one-way terrain that alone holds the walker up, if
	// any. That goes on holding it while its feet pass through more such terrain.
	deck int

	// How far things have got with their moves, from 0 to 1. Obstacles move on one
	// axis at a time, and those that are moving on sweepAxis are left out of blocked.
	obstacleTime collide.Vec
	sweepAxis    image.Point
	bodyTime     float64

	// These bodies are passed through: one by its ID, and those that are no heavier
	// than lightMass and overlap wedged.
	skipBody  collide.ID
	wedged    image.Rectangle
	lightMass float64
	slack     collide.Vec // is added to skin at the sides and the top

	// What lies in or moves through the area searched, so that most steps search the
	// world once. If count is more than near holds, every query searches again.
	searched image.Rectangle
	near     [12]int
	count    int
	nearBody bool
}

const noDeck = math.MinInt

// begin starts a step. The caller sets world, which would escape to the heap if it
// were stored through a pointer here.
func (s *vicinity) begin(start image.Rectangle, tag int) {
	w := s.world
	s.start, s.tag, s.deck = start, tag, noDeck
	s.solid = w.Filter
	if len(w.OneWay) > 0 && w.Map != nil {
		s.solid, s.oneWay = w.filters()
		s.hasOneWay = true
	}
	s.hasBodies = w.Bodies.set().Source() != nil
	s.hasLoose = w.bed().Any()
}

// beginFor is begin for a walker.
func (s *vicinity) beginFor(k *Walker) {
	s.begin(k.Body, k.Tag)
	s.stepUp, s.layers = k.highestStep(), solids.Layers{In: k.Layers, Ignore: k.Ignore}
}

// finishMoves puts obstacles and bodies where they end the step.
func (s *vicinity) finishMoves() {
	s.obstacleTime, s.bodyTime, s.sweepAxis = collide.Vec{X: 1, Y: 1}, 1, image.Point{}
}

// crowded reports whether any obstacle or body may come into an area in this step.
func (s *vicinity) crowded(area image.Rectangle) bool {
	return (len(s.world.Obstacles) > 0 || s.hasBodies) && s.search(area)
}

func (s *vicinity) search(area image.Rectangle) bool {
	const margin = 8
	if !area.In(s.searched) {
		s.searched, s.count, s.nearBody = area.Inset(-margin), 0, false
		s.searchWorld(s.searched, func(i int, _ *Obstacle) {
			if s.count < len(s.near) {
				s.near[s.count] = i
			}
			s.count++
		})
		if s.hasBodies {
			_, s.nearBody = s.world.Bodies.set().Source().Next(collide.BoxFromRect(s.searched), 0)
		}
	}
	return s.count > 0 || s.nearBody
}

func (s *vicinity) searchWorld(area image.Rectangle, visit func(i int, o *Obstacle)) {
	obstacles, box := s.world.Obstacles, withinPixel(area)
	if s.world.Index != nil {
		s.world.eachObstacle(box, func(i int) {
			if o := &obstacles[i]; mayStop(o, &box) && s.meets(o) {
				visit(i, o)
			}
		})
		return
	}
	for i := range obstacles { // a call for each would cost more than the test
		if o := &obstacles[i]; mayStop(o, &box) && s.meets(o) {
			visit(i, o)
		}
	}
}

// withinPixel returns a box that overlaps every obstacle whose pixels touch area.
func withinPixel(area image.Rectangle) collide.Box { return collide.BoxFromRect(area.Inset(-2)) }

// mayStop reports whether o stops walkers, and its Bounds overlap area.
func mayStop(o *Obstacle, area *collide.Box) bool {
	return o.stopsWalkers() &&
		o.Box.Min.X+min(o.Delta.X, 0) < area.Max.X && o.Box.Max.X+max(o.Delta.X, 0) > area.Min.X &&
		o.Box.Min.Y+min(o.Delta.Y, 0) < area.Max.Y && o.Box.Max.Y+max(o.Delta.Y, 0) > area.Min.Y
}

// meets reports whether o is valid, and not one that the walker passes through.
func (s *vicinity) meets(o *Obstacle) bool {
	return (o.Tag == 0 || o.Tag != s.tag) && s.layers.Meet(solids.Layers{In: o.Layers, Ignore: o.Ignore}) && o.Box.Valid() && o.Delta.Valid()
}

// eachObstacle visits, in no set order, the obstacles that may touch area in this step.
func (s *vicinity) eachObstacle(area image.Rectangle, visit func(i int, o *Obstacle)) {
	if !s.crowded(area) {
		return
	}
	if s.count > len(s.near) {
		s.searchWorld(area, visit)
		return
	}
	near, box := s.near, withinPixel(area) // a copy, as visit may search again
	for _, i := range near[:s.count] {
		if o := &s.world.Obstacles[i]; mayStop(o, &box) {
			visit(i, o)
		}
	}
}

// place returns the pixels that an obstacle now covers.
func (s *vicinity) place(o *Obstacle) image.Rectangle { return s.placeAt(o, s.obstacleTime) }

// placeAt moves each side from its first pixel to its last. Rounding the box itself on
// the way would narrow a gap between two obstacles that move together.
func (s *vicinity) placeAt(o *Obstacle, time collide.Vec) image.Rectangle {
	to := covering(o.Box.Translate(o.Delta))
	if time == (collide.Vec{X: 1, Y: 1}) || !s.moves(o) {
		return to
	}
	between := func(a, b image.Point) image.Point {
		return a.Add(image.Pt(int(math.Floor(float64(b.X-a.X)*time.X)), int(math.Floor(float64(b.Y-a.Y)*time.Y))))
	}
	from := covering(o.Box)
	return image.Rectangle{Min: between(from.Min, to.Min), Max: between(from.Max, to.Max)}
}

// moves reports whether o is on its way during the step. Another walker is already
// at the end of its move, unless it carries this one: it went round this one, where a
// straight move might not.
func (s *vicinity) moves(o *Obstacle) bool {
	return o.Delta != collide.Vec{} && (!s.isWalker(o) || !s.uncarried && restsOn(s.start, covering(o.Box)))
}

func (s *vicinity) isWalker(o *Obstacle) bool { return o.Tag != 0 && s.tag != 0 }

// isDue reports whether o stands for a walker that has yet to step.
func (s *vicinity) isDue(o *Obstacle) bool {
	if s.guide() != nil {
		return o.Tag == solids.DueTag
	}
	return s.isWalker(o) && o.Delta == collide.Vec{}
}

// sweeping reports whether o is moving along sweepAxis.
func (s *vicinity) sweeping(o *Obstacle) bool {
	return (s.sweepAxis.X != 0 && o.Delta.X != 0 || s.sweepAxis.Y != 0 && o.Delta.Y != 0) && s.moves(o)
}

func restsOn(upper, lower image.Rectangle) bool {
	return upper.Max.Y == lower.Min.Y && upper.Min.X < lower.Max.X && lower.Min.X < upper.Max.X
}

// inTerrain passes through falling grains.
func (s *vicinity) inTerrain(r image.Rectangle, f *terrain.Filter) bool {
	if s.hasLoose {
		return s.world.bed().Overlaps(s.world.Map, r, f)
	}
	return s.world.Map != nil && s.world.Map.OverlapsBox(collide.BoxFromRect(r), *f)
}

// blocked reports whether r overlaps anything solid.
func (s *vicinity) blocked(r image.Rectangle) bool {
	return s.inTerrain(r, &s.solid) || s.inOther(r, s.start)
}

// inOther reports whether r overlaps a solid obstacle or a body. base is as for inObstacle.
func (s *vicinity) inOther(r, base image.Rectangle) bool {
	return s.crowded(r) && (s.inObstacle(r, base) || s.inBody(r, skin))
}

// inObstacle reports whether r overlaps a solid obstacle. A walker that stands on
// base and has yet to step does not count if it has room to be lifted clear of r.
func (s *vicinity) inObstacle(r, base image.Rectangle) (inside bool) {
	s.eachObstacle(r, func(_ int, o *Obstacle) {
		if inside || o.OneWay || s.sweeping(o) {
			return
		}
		place := s.place(o)
		inside = place.Overlaps(r)
		if inside && s.isDue(o) && restsOn(place, base) {
			headroom := image.Rect(place.Min.X, r.Min.Y-place.Dy(), place.Max.X, place.Min.Y)
			inside = s.inTerrain(headroom, &s.solid) || s.inOther(headroom, place)
		}
	})
	return inside
}

// stops reports whether r, which is free, cannot move by a step of one pixel.
func (s *vicinity) stops(r image.Rectangle, step image.Point) bool {
	if step == down {
		return s.supports(r)
	}
	if next := r.Add(step); step == up && s.hasBodies {
		return s.inTerrain(next, &s.solid) || s.crowded(next) && (s.inObstacle(next, s.start) || s.inBody(next, skin) && !s.grazes(r, up))
	}
	return s.blocked(r.Add(step)) || s.slopeAhead(r, step.X) > 0
}

// platformStops is stops for one-way platforms alone.
func (s *vicinity) platformStops(r image.Rectangle, step image.Point) bool {
	return step == down && s.platformUnder(r) || s.slopeAhead(r, step.X) > 0
}

func (s *vicinity) platforms() platforms {
	return platforms{terrain: s.world.Map, oneWay: &s.oneWay, ground: &s.world.Filter, step: s.stepUp}
}

// slopeAhead returns how far r must rise to clear the one-way slope that a step sideways
// would take it into, or 0 if there is none.
func (s *vicinity) slopeAhead(r image.Rectangle, direction int) int {
	if !s.hasOneWay || s.dropping || direction == 0 {
		return 0
	}
	toe := image.Pt(r.Min.X, r.Max.Y-1)
	if direction > 0 {
		toe.X = r.Max.X - 1
	}
	return s.platforms().rise(toe, direction)
}

// supports reports whether r, which is free, stands on something.
func (s *vicinity) supports(r image.Rectangle) bool { return s.solidUnder(r) || s.platformUnder(r) }

func (s *vicinity) solidUnder(r image.Rectangle) bool {
	row := beside(r, down)
	return s.inTerrain(row, &s.solid) || s.crowded(row) && (s.inObstacle(row, image.Rectangle{}) || s.inBody(r.Add(down), soleSkin) && !s.grazes(r, down))
}

// platformUnder reports whether r stands on a one-way platform.
func (s *vicinity) platformUnder(r image.Rectangle) (found bool) {
	if s.dropping {
		return false
	}
	s.eachObstacle(r, func(_ int, o *Obstacle) {
		found = found || o.OneWay && !s.sweeping(o) && restsOn(r, s.place(o))
	})
	return found || s.oneWayTerrainUnder(r)
}

// oneWayTerrainUnder reports whether r stands on top of one-way terrain: there is
// some under its feet, which they are not already in.
func (s *vicinity) oneWayTerrainUnder(r image.Rectangle) bool {
	return s.hasOneWay && !s.dropping && s.inTerrain(beside(r, down), &s.oneWay) &&
		(r.Max.Y == s.deck || !s.inTerrain(feet(r), &s.oneWay) || s.platforms().bearPartOf(feet(r)))
}

// footInPlatform reports whether the lowest row of r overlaps a one-way platform.
func (s *vicinity) footInPlatform(r image.Rectangle) (found bool) {
	if s.dropping {
		return false
	}
	row := feet(r)
	s.eachObstacle(row, func(_ int, o *Obstacle) { found = found || o.OneWay && s.place(o).Overlaps(row) })
	return found || s.hasOneWay && s.inTerrain(row, &s.oneWay)
}

func feet(r image.Rectangle) image.Rectangle { return beside(r, down).Add(up) }

// travel is followLine for a thing with these bounds, in one jump where nothing is near.
func (s *vicinity) travel(bounds image.Rectangle, delta image.Point, stops func(from, step image.Point) bool) (moved, stopped image.Point) {
	area := swept(bounds, delta)
	if s.inTerrain(area, &s.world.Filter) || s.crowded(area) {
		return followLine(delta, stops)
	}
	return image.Pt(shortOfEnd(bounds.Min.X, delta.X), shortOfEnd(bounds.Min.Y, delta.Y)), stopped
}
