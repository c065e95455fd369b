//go:build cgo

// Package chipmunk runs Crater's outlines in a Chipmunk2D 7 space. Its lengths
// are pixels, with y down, and its speeds are per second.
package chipmunk

// #cgo LDFLAGS: -lchipmunk -lm
// #include <chipmunk/chipmunk.h>
import "C"

import (
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/outline"
)

// Options are the choices that docs/outlines.md gives advice on.
type Options struct {
	Gravity       float64
	SegmentRadius float64
	Friction      float64
	Substeps      int  // for each sixtieth of a second; 0 means 1
	NoNeighbours  bool // leaves out each segment's neighbouring points
}

// A Space holds a terrain's chains, as static segments, and dynamic bodies.
type Space struct {
	options  Options
	space    *C.cpSpace
	segments map[outline.ChainID][]*C.cpShape
	shapes   []*C.cpShape // of the bodies
	bodies   []*C.cpBody
}

// New returns an empty space. Close it after use.
func New(o Options) *Space {
	s := &Space{options: o, space: C.cpSpaceNew(), segments: map[outline.ChainID][]*C.cpShape{}}
	C.cpSpaceSetGravity(s.space, vect(collide.Vec{Y: o.Gravity}))
	C.cpSpaceSetSleepTimeThreshold(s.space, 0.5)
	return s
}

// Close frees the space and all that it holds.
func (s *Space) Close() {
	C.cpSpaceFree(s.space)
	for _, segments := range s.segments {
		s.shapes = append(s.shapes, segments...)
	}
	for _, shape := range s.shapes {
		C.cpShapeFree(shape)
	}
	for _, body := range s.bodies {
		C.cpBodyFree(body)
	}
}

// Step advances the space by a number of sixtieths of a second.
func (s *Space) Step(steps int) {
	substeps := max(s.options.Substeps, 1)
	for range steps * substeps {
		C.cpSpaceStep(s.space, C.cpFloat(1/float64(60*substeps)))
	}
}

// Follow brings the space's segments up to date.
func (s *Space) Follow(t *outline.Tracker) {
	removed, added := t.Update()
	for _, id := range removed {
		for _, segment := range s.segments[id] {
			C.cpSpaceRemoveShape(s.space, segment)
			C.cpShapeFree(segment)
		}
		delete(s.segments, id)
	}
	for _, c := range added {
		p := slices.Concat([]collide.Vec{c.Before}, c.Points, []collide.Vec{c.After})
		for i := 1; i+2 < len(p); i++ {
			segment := C.cpSegmentShapeNew(C.cpSpaceGetStaticBody(s.space), vect(p[i]), vect(p[i+1]), C.cpFloat(s.options.SegmentRadius))
			if !s.options.NoNeighbours {
				C.cpSegmentShapeSetNeighbors(segment, vect(p[i-1]), vect(p[i+2]))
			}
			s.segments[c.ID] = append(s.segments[c.ID], s.add(segment))
		}
	}
}

func (s *Space) add(shape *C.cpShape) *C.cpShape {
	C.cpShapeSetFriction(shape, C.cpFloat(s.options.Friction))
	return C.cpSpaceAddShape(s.space, shape)
}

// A Body is a dynamic body of density 1.
type Body struct{ body *C.cpBody }

// AddBody adds a body of convex parts.
func (s *Space) AddBody(parts []outline.Ring, at, velocity collide.Vec) Body {
	body := s.newBody(at, velocity)
	for _, part := range parts {
		var points []C.cpVect
		for _, p := range part {
			points = append(points, vect(p))
		}
		s.attach(C.cpPolyShapeNewRaw(body, C.int(len(points)), &points[0], 0))
	}
	return Body{body}
}

// AddBall adds a ball.
func (s *Space) AddBall(radius float64, at, velocity collide.Vec) Body {
	body := s.newBody(at, velocity)
	s.attach(C.cpCircleShapeNew(body, C.cpFloat(radius), C.cpVect{}))
	return Body{body}
}

func (s *Space) newBody(at, velocity collide.Vec) *C.cpBody {
	body := C.cpSpaceAddBody(s.space, C.cpBodyNew(0, 0))
	C.cpBodySetPosition(body, vect(at))
	C.cpBodySetVelocity(body, vect(velocity))
	s.bodies = append(s.bodies, body)
	return body
}

func (s *Space) attach(shape *C.cpShape) {
	s.shapes = append(s.shapes, s.add(shape))
	C.cpShapeSetDensity(shape, 1)
}

// State is a body at one moment.
type State struct {
	Center, Velocity collide.Vec
	Area             float64
	Awake            bool
}

// State returns the body as it now is.
func (b Body) State() State {
	vec := func(v C.cpVect) collide.Vec { return collide.Vec{X: float64(v.x), Y: float64(v.y)} }
	center := C.cpBodyLocalToWorld(b.body, C.cpBodyGetCenterOfGravity(b.body))
	return State{vec(center), vec(C.cpBodyGetVelocity(b.body)), float64(C.cpBodyGetMass(b.body)), C.cpBodyIsSleeping(b.body) == 0}
}

func vect(v collide.Vec) C.cpVect { return C.cpVect{C.cpFloat(v.X), C.cpFloat(v.Y)} }
