package sim

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/flow"
	"github.com/crater2d/crater/internal/matter/gas"
	"github.com/crater2d/crater/internal/matter/liquid"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// An ID names a body, and 0 the map.
type ID = rigid.ID

// A Space is a map, the rigid bodies on it and the pixels in flight over it.
type Space struct {
	rules    *Rules
	terrain  *terrain.Map
	pixels   *store.Store // the terrain's
	bodies   *rigid.World
	walkers  walkers
	balls    roster[Ball]
	ropes    ropes
	sensors  sensors
	collapse collapse
	liquid   *liquid.System // nil if the map has none
	state

	report  Report // of the latest step
	flowing int
	history history
	behind  float64 // in steps: see interpolate.go

	// The rest is caches and scratch.
	lineage    *lineage
	ground     ground
	footprints footprints
	lulls      allLulls
	shapes     shapes
	breaking   *breaking // nil if nothing can break
	flow       flow.Flow
	gas        gas.Flow
	reactor    *reactor // made by the first step that needs it
	moves      moves
	hasher     coder.Coder
	flight     *particle.Flight
	settleAt   uint64 // no body is due to be settled before this
	ids, lost  []ID
	crushed    []ID // the storage of the report's
	slots      []int32
	losses     []store.Loss
	areas      []image.Rectangle
	hits       []move.Contact
	shoves     []shove
	points     []collide.Vec
	jointIDs   []rigid.JointID
	joint      rigid.Joint

	// Methods that each step passes on, bound once.
	load         func(*rigid.Body) rigid.Load // nil without powder and liquid
	surroundings func(*rigid.Body) uint64
	lose         func(store.Material) // reports a pixel as removed
}

// state is what later steps depend on, besides the rules, the map and the bodies.
type state struct {
	// clock counts steps, in a space whose rules need to know the time. In any other it
	// counts those in which something flowed, so that the hash at rest stays the same.
	clock uint64

	particles []particle.Particle
	perches   []perch
	strains   []strain // in order of ID
	reacted   reactionState

	// These are for the next step to report, as the calls that made them have no report.
	splits []Cut
	breaks []Break

	// edited are parts of the map that have changed since the sleeping bodies were
	// compared with it. It only narrows that search, so it is neither hashed nor saved.
	edited []image.Rectangle
}

// New returns a space with no bodies on m. It keeps both.
func New(m *terrain.Map, rules *Rules) *Space {
	s := &Space{terrain: m, pixels: edit.Of(m).Store()}
	s.pixels.TrackLosses(nil)
	s.adopt(rules)
	return s
}

// adopt starts again from no bodies, under some rules.
func (s *Space) adopt(rules *Rules) {
	*s = Space{rules: rules, terrain: s.terrain, pixels: s.pixels, lineage: new(lineage)}
	s.bodies = rigid.NewWorld(s.attachGround(), &rules.Rules)
	s.bodies.Changed, s.breaking = s.bodyChanged, newBreaking(rules, s.pixels.Rules)
	s.surroundings, s.bodies.StanceOf = s.surroundingsOf, s.stanceOf
	if len(s.pixels.Liquids)+len(s.pixels.Powders) > 0 {
		s.load = s.loadOn
	}
	s.lose = func(m store.Material) { s.report.Removed.add(m, 1) }
	s.attachLiquid()
}

// bodyChanged does not hear of the bodies that a fork starts with, so each listener begins by looking at them all.
func (s *Space) bodyChanged(slot int32) {
	if s.footprints.begun {
		s.footprints.note(slot)
	}
	if s.reactor != nil {
		s.reactor.changed.add(slot)
	}
	s.sensors.note(bodyKind, slot)
	s.disturbByBody(slot)
	s.dropBurden(slot)
}

// Map returns the terrain.
func (s *Space) Map() *terrain.Map { return s.terrain }

// Rules returns the rules, which must not be written.
func (s *Space) Rules() *Rules { return s.rules }

// Bodies returns the rigid bodies, to read and to push.
func (s *Space) Bodies() *rigid.World { return s.bodies }

// Particles returns the pixels in flight, which must not be written.
func (s *Space) Particles() []particle.Particle { return s.particles }

// Flowing returns how many loose pixels moved in the latest step.
func (s *Space) Flowing() int { return s.flowing }
