package sim

import (
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/table"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/ground/stress"
)

// collapse is what a space keeps to break the map under load. stage_collapse.go has its stages.
type collapse struct {
	collapseState
	burdens

	// The rest is caches and scratch.
	analysis *stress.Analysis
	pending  table.Pages[stress.Burden]
	hashed   *survey // whose pixels have the hash below
	hash     uint64

	breakable *store.Presence
}

type collapseState struct {
	field *stress.Field // nil unless a material of the map has a strength

	survey *survey // nil between them
	age    int     // of that: see fullPace
	pause  int     // steps until another may start, unless it is urgent

	cut bool    // the map has lost static pixels since the latest survey began
	due tileSet // tiles whose loads have changed since then

	// suspects has each tile whose pixels may have changed since then, unless suspectAll is set.
	// They only narrow that search, so they are neither hashed nor saved.
	suspects   tileSet
	suspectAll bool
}

// A survey is an analysis that is under way. It never changes.
type survey struct {
	stress.Input
	urgent      bool // it follows a cut
	burdensHash uint64
}

// A tileSet is places in reading order.
type tileSet []image.Point

func (set *tileSet) add(place image.Point) {
	if i, found := slices.BinarySearchFunc(*set, place, store.CompareReading); !found {
		*set = slices.Insert(*set, i, place)
	}
}

// merge adds a list that may be long, and in any order.
func (set *tileSet) merge(places []image.Point) {
	*set = append(*set, places...)
	slices.SortFunc(*set, store.CompareReading)
	*set = slices.Compact(*set)
}

// suspect notes an area of the map that has changed.
func (c *collapse) suspect(area image.Rectangle) {
	const mostTiles = 1 << 12
	if c.field == nil || c.suspectAll {
		return
	}
	for place := range store.TilesOver(area) {
		if c.suspectAll = len(c.suspects) == mostTiles; c.suspectAll {
			return
		}
		c.suspects.add(place)
	}
}

// bearsLoads reports whether any material of the map can break under load.
func (s *Space) bearsLoads() bool {
	return slices.ContainsFunc(s.pixels.Materials, s.isBreakable)
}

func (s *Space) isBreakable(m store.Material) bool {
	return s.rules.Strength[m] > 0 && s.pixels.Destructible.Sees(m)
}

// holdsBreakable reports whether any pixel of the map can break under load.
func (s *Space) holdsBreakable() bool {
	c := &s.collapse
	if c.breakable == nil {
		c.breakable = &store.Presence{Of: store.Only(slices.DeleteFunc(slices.Clone(s.pixels.Materials), func(m store.Material) bool { return !s.isBreakable(m) })...)}
	}
	return c.breakable.In(s.pixels)
}

// AcceptAsDrawn makes a new space's map strong enough to stand as it is.
func (s *Space) AcceptAsDrawn() {
	if s.bearsLoads() {
		in := &stress.Input{Pixels: &s.pixels.State, Field: stress.NewField(s.pixels.Rules), Changed: store.InReadingOrder(s.pixels.Occupied()), AsDrawn: true}
		s.collapse.field = s.analysis().Complete(in).Field
	}
}

func (s *Space) analysis() *stress.Analysis {
	if r := s.rules; s.collapse.analysis == nil {
		s.collapse.analysis = stress.NewAnalysis(stress.Rules{Gravity: r.Gravity, Density: &r.density, Strength: &r.Strength, Anchors: &r.Anchors})
	}
	return s.collapse.analysis
}

// Stress returns how near a pixel is to breaking, where 1 is the limit. It is 0 unless the pixel can break.
func (s *Space) Stress(pixel image.Point) float64 {
	if s.collapse.field == nil || !s.breaksUnderLoad(pixel) {
		return 0
	}
	return s.collapse.field.Ratio(pixel)
}

func (s *Space) breaksUnderLoad(pixel image.Point) bool {
	m := s.pixels.At(pixel.X, pixel.Y)
	return m != store.Air && s.rules.Strength[m] > 0 && s.pixels.Destructible.Sees(m)
}

// collapseSnapshot is the state of a collapse, to share.
type collapseSnapshot struct {
	collapseState
	burdens
}

func (c *collapse) share() *collapseSnapshot {
	if c.field == nil {
		return nil
	}
	shared := &collapseSnapshot{c.collapseState, c.burdens.share()}
	shared.due, shared.suspects = slices.Clone(c.due), slices.Clone(c.suspects)
	return shared
}

// restore follows that of the map and the bodies, which leave notes here.
func (c *collapse) restore(from *collapseSnapshot) {
	if from == nil {
		return
	}
	due, suspects := append(c.due[:0], from.due...), append(c.suspects[:0], from.suspects...)
	c.collapseState = from.collapseState
	c.due, c.suspects = due, suspects
	c.burdens.restore(&from.burdens)
}

func (s *Space) codeSchedule(c *coder.Coder) {
	own := &s.collapse
	coder.Int(c, &own.age, 0, math.MaxInt32)
	coder.Int(c, &own.pause, 0, math.MaxInt32)
	c.Flag(&own.cut)
	stress.CodePlaces(c, (*[]image.Point)(&own.due), s.pixels.Rules)
	for i := range c.Each(len(own.unweighed), math.MaxInt32) {
		coder.Bits(c, coder.Entry(&own.unweighed, i))
	}
}

func (s *Space) hashCollapse(c *coder.Coder) {
	own := &s.collapse
	if own.field == nil {
		return
	}
	c.Word(own.field.Hash())
	c.Word(own.loads.Hash(hashOfBurden))
	c.Word(own.gauges.Hash(hashOfGauge))
	s.codeSchedule(c)
	if v := own.survey; v != nil {
		if own.hashed != v {
			own.hashed, own.hash = v, s.pixels.HashOf(v.Pixels)
		}
		c.Word(own.hash)
		c.Word(v.burdensHash)
		c.Flag(&v.urgent)
		stress.CodePlaces(c, &v.Changed, s.pixels.Rules)
	}
}

// codeCollapse writes or reads it, after the bodies.
func (s *Space) codeCollapse(c *coder.Coder) {
	own := &s.collapse
	if c.Reading() {
		own.field, own.suspectAll = stress.NewField(s.pixels.Rules), true
		if !s.bearsLoads() {
			c.Fail("it has stresses, and no material with a strength")
		}
	}
	own.field.Code(c, s.pixels.Rules)
	codeSlots(c, &own.loads, s.bodies, (*stress.Burden).Code)
	codeSlots(c, &own.gauges, s.bodies, (*gauge).code)
	s.codeSchedule(c)
	underWay := own.survey != nil
	if c.Flag(&underWay); !underWay {
		return
	}
	if c.Reading() {
		own.survey = &survey{Input: stress.Input{Field: own.field, Pixels: stress.ReadPixels(c, s.pixels)}}
	} else {
		stress.WritePixels(c, own.survey.Pixels, &s.pixels.State)
	}
	v := own.survey
	c.Flag(&v.urgent)
	stress.CodePlaces(c, &v.Changed, s.pixels.Rules)
	if codeSlots(c, &v.Burdens, s.bodies, (*stress.Burden).Code); c.Reading() {
		v.burdensHash = v.Burdens.Hash(hashOfBurden)
	}
}
