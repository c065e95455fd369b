package sim

import (
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/ground/stress"
	"github.com/crater2d/crater/terrain"
)

// An analysis ages by fullPace in a step, and by one less for each crowd of awake bodies, as those fill the step too.
const fullPace, crowd = 4, 32

func (s *Space) awakeCount() (count int) {
	for range s.bodies.Stepped() {
		count++
	}
	return count
}

// surveyWork returns how much of an analysis is done by some age. The first step does half, as it has also looked
// for the changes. A small map starts slowly, as that is usually enough.
func (s *Space) surveyWork(age int64) int64 {
	const slowest, fastest, slowAge = 350_000, 780_000, 12 * fullPace
	start := min(max(int64(s.pixels.Width)*int64(s.pixels.Height)*13/25, slowest), fastest)
	return (min(age, slowAge)*start+max(age-slowAge, 0)*fastest)/fullPace - start/2
}

// startSurvey begins an analysis of what has changed, if it is time for one. It comes when no island
// is left in the map. One that follows a cut waits for no other kind.
func (s *Space) startSurvey() {
	c := &s.collapse
	switch {
	case c.field == nil, len(s.reacted.eaten.List()) > 0, !s.holdsBreakable():
		return
	case c.survey != nil && (c.survey.urgent || !c.cut):
		return
	case c.survey != nil:
		c.due.merge(c.survey.Changed)
	case c.pause > 0 && !c.cut:
		c.pause--
		return
	}
	if c.suspectAll {
		c.suspects.merge(slices.AppendSeq(slices.Collect(s.pixels.Occupied()), c.field.Places()))
	}
	c.due.merge(slices.DeleteFunc(c.suspects, func(place image.Point) bool { return c.field.Current(&s.pixels.State, place) }))
	var next *survey
	if len(c.due) > 0 {
		next = &survey{urgent: c.cut, burdensHash: c.loads.Hash(hashOfBurden)}
		next.Input = stress.Input{Pixels: s.pixels.Freeze(), Burdens: c.loads.Share(), Field: c.field, Changed: slices.Clone(c.due)}
	}
	c.collapseState = collapseState{field: c.field, survey: next, due: c.due[:0], suspects: c.suspects[:0]}
}

// collapseOverloaded goes on with the analysis, and when that is done, cracks what bears too much.
func (s *Space) collapseOverloaded() {
	const leastPause = 4
	c := &s.collapse
	if c.survey == nil {
		return
	}
	c.age = min(c.age, math.MaxInt32-fullPace) + min(max(fullPace-s.awakeCount()/crowd, 1), fullPace)
	result := s.analysis().Advance(&c.survey.Input, s.surveyWork(int64(c.age)))
	if result == nil {
		return
	}
	// The pause leaves half of the steps free while things only move about.
	then := c.survey.Pixels
	c.field, c.survey, c.hashed, c.age, c.pause = result.Field, nil, nil, 0, max(c.age/fullPace, leastPause)
	c.due.merge(result.Again)
	for i := range result.Breaks {
		if b := &result.Breaks[i]; s.stillStands(b, then) {
			s.crackSection(b)
		}
	}
	s.liftIslands(&s.report)
}

// stillStands reports whether a section that broke in some earlier pixels has since neither gone nor been made much stouter.
func (s *Space) stillStands(b *stress.Break, then *store.State) bool {
	const reach, specks = 2, 4
	around := image.Rectangle{b.Pixel(-1, b.From-reach), b.Pixel(1, b.To+reach)}
	now := s.pixels.Grid(around, s.pixels.Static).Count()
	return now > 0 && now <= then.Grid(around, s.pixels.Static).Count()+specks
}

// crackSection breaks the map along a section.
func (s *Space) crackSection(b *stress.Break) {
	const crumbs, dustShare, fewestSpecks, dustSpeed = 2, 0.4, 10, 1.2
	d := s.diceAt(b.Pixel(0, b.From))
	mask := s.crackAcross(b, &d)
	start := nearestIn(mask, b.Pixel(0, b.Origin))
	material := terrain.Material(s.pixels.At(start.X, start.Y))
	change, err := s.terrain.Carve(terrain.Carve{Shape: bitmap.Stencil(mask, image.Point{}), Margin: crumbs, Debris: true})
	if err != nil || change.Debris == nil {
		return
	}
	s.report.countChange(&change)
	s.report.Cracks = append(s.report.Cracks, Crack{At: geom.Middle(start), Material: material, Energy: b.Force})

	// Dust that landed as ground would stick to the faces, and catch what falls past them.
	first := len(s.particles)
	s.shed(change.Debris, nil, max(dustShare, fewestSpecks/float64(change.Removed)), dustSpeed, &d, &s.report)
	for i := first; i < len(s.particles); i++ {
		s.particles[i].Fades = s.pixels.Static.Sees(s.particles[i].Material)
	}
}

// crackAcross returns a straight channel along a section, with ragged bites from both its faces. So those are jagged, and never hook.
func (s *Space) crackAcross(b *stress.Break, d *dice) *bitmap.Mask {
	const turning, steepest = 0.4, 1.5
	channel, deepest := min(1+(b.To-b.From)/8, 2), min(2+(b.To-b.From)/8, 5) // on each side
	mask := bitmap.New(image.Rectangle{b.Pixel(-channel-deepest, b.From-1), b.Pixel(channel+deepest, b.To+1)})
	for _, face := range [...]struct{ first, way int }{{-1, -1}, {0, 1}} {
		bite, slope := d.between(0, float64(deepest)), d.between(-steepest, steepest)
		for along := b.From - 1; along <= b.To; along++ {
			for depth := range channel + int(bite) {
				if p := b.Pixel(face.first+depth*face.way, along); s.breaksUnderLoad(p) {
					mask.Set(p.X, p.Y, true)
				}
			}
			if d.Roll() < turning {
				slope = d.between(-steepest, steepest)
			}
			if next := bite + slope; next < 0 || next > float64(deepest) {
				slope = -slope
			}
			bite = min(max(bite+slope, 0), float64(deepest))
		}
	}
	return mask
}

// nearestIn returns the pixel of a mask that is nearest to one, or that one if there is none.
func nearestIn(mask *bitmap.Mask, to image.Point) image.Point {
	nearest, least := to, math.Inf(1)
	for p := range mask.Points() {
		if away := collide.VecFromPoint(p.Sub(to)); away.Dot(away) < least {
			nearest, least = p, away.Dot(away)
		}
	}
	return nearest
}
