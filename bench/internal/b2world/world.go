//go:build cgo

// Package b2world runs Crater's outlines in a Box2D 2.4 world. Its lengths are
// pixels, with y down.
package b2world

// #cgo LDFLAGS: -lbox2d
// #include "world.h"
import "C"

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/outline"
)

const pixelsPerMetre = 32

// A World has gravity, and one static body for the terrain's chains.
type World struct {
	world, ground unsafe.Pointer
	fixtures      map[outline.ChainID]unsafe.Pointer
}

// New returns an empty world. Close it after use.
func New() *World {
	world := C.world_new(10)
	return &World{world, C.body_new(world, 0, 0, 0), map[outline.ChainID]unsafe.Pointer{}}
}

// Close frees the world and its bodies.
func (w *World) Close() { C.world_free(w.world) }

// Step advances the world by a number of sixtieths of a second.
func (w *World) Step(steps int) {
	for range steps {
		C.world_step(w.world)
	}
}

// KeepAwake turns sleep off, and sets gravity, in pixels a step squared, and the
// friction of all that the world holds.
func (w *World) KeepAwake(gravity, friction float64) {
	C.world_keep_awake(w.world, C.float(gravity*60*60/pixelsPerMetre), C.float(friction))
}

// Follow brings the world's chains up to date.
func (w *World) Follow(t *outline.Tracker) {
	removed, added := t.Update()
	for _, id := range removed {
		C.body_remove(w.ground, w.fixtures[id])
		delete(w.fixtures, id)
	}
	for _, c := range added {
		points := slices.Concat([]collide.Vec{c.Before}, c.Points, []collide.Vec{c.After})
		w.fixtures[c.ID] = C.body_add_chain(w.ground, metres(points...), C.int(len(points)))
	}
}

// AddEdge adds a lone static edge, which has no ghost vertices.
func (w *World) AddEdge(a, b collide.Vec) { C.body_add_edge(w.ground, metres(a, b)) }

// A Body is a body of a world.
type Body struct{ body unsafe.Pointer }

// AddBody adds a body of convex parts. It fails if Box2D drops a point of one, as
// it does with those that it finds too close together or not convex.
func (w *World) AddBody(parts []outline.Ring, at collide.Vec) (Body, error) {
	body := w.newBody(at)
	for _, part := range parts {
		if kept := C.body_add_polygon(body, metres(part...), C.int(len(part))); int(kept) != len(part) {
			return Body{}, fmt.Errorf("the engine kept %d points of %v", kept, part)
		}
	}
	return Body{body}, nil
}

// AddBall adds a ball that has no friction.
func (w *World) AddBall(radius float64, at, velocity collide.Vec) Body {
	body := w.newBody(at)
	C.body_add_circle(body, C.float(radius/pixelsPerMetre))
	C.body_set_velocity(body, C.float(velocity.X/pixelsPerMetre), C.float(velocity.Y/pixelsPerMetre))
	return Body{body}
}

func (w *World) newBody(at collide.Vec) unsafe.Pointer {
	return C.body_new(w.world, 1, C.float(at.X/pixelsPerMetre), C.float(at.Y/pixelsPerMetre))
}

// Place moves the body's centre of mass to a point, and sets its angle.
func (b Body) Place(center collide.Vec, radians float64) {
	C.body_place(b.body, C.float(center.X/pixelsPerMetre), C.float(center.Y/pixelsPerMetre), C.float(radians))
}

// Ground returns the static body.
func (w *World) Ground() Body { return Body{w.ground} }

// AddHinge adds a revolute joint, with no limits if both are 0.
func (w *World) AddHinge(a, b Body, at collide.Vec, lower, upper float64) {
	C.world_add_hinge(w.world, a.body, b.body, C.float(at.X/pixelsPerMetre), C.float(at.Y/pixelsPerMetre), C.float(lower), C.float(upper))
}

// WidestGap returns the greatest distance between the anchors of a joint.
func (w *World) WidestGap() float64 { return float64(C.world_widest_gap(w.world)) * pixelsPerMetre }

// State is a body at one moment.
type State struct {
	Center, Velocity collide.Vec // velocity is per second
	Area             float64
	Awake            bool
}

// State returns the body as it now is.
func (b Body) State() State {
	s := C.body_state(b.body)
	pixels := func(x, y C.float) collide.Vec { return collide.Vec{X: float64(x), Y: float64(y)}.Scale(pixelsPerMetre) }
	return State{pixels(s.x, s.y), pixels(s.vx, s.vy), float64(s.mass) * pixelsPerMetre * pixelsPerMetre, s.awake != 0}
}

func metres(points ...collide.Vec) *C.float {
	floats := make([]C.float, 0, 2*len(points))
	for _, p := range points {
		floats = append(floats, C.float(p.X/pixelsPerMetre), C.float(p.Y/pixelsPerMetre))
	}
	return &floats[0]
}
