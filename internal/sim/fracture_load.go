package sim

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/base/table"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/fracture"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/sim/sprite"
	"github.com/crater2d/crater/terrain"
)

// stepsToSnap is how many steps in a row a body must be overloaded. That tells a load from a
// jolt, whose force depends on the length of a step, and which is judged by its energy.
const stepsToSnap = 5

// A strain is a body that has been overloaded for some steps.
type strain struct {
	body  ID
	steps int
}

func (s *Space) codeStrains(c *coder.Coder) {
	for i := range c.Each(len(s.strains), rigid.MaxBodies) {
		own := coder.Entry(&s.strains, i)
		coder.Bits(c, &own.body)
		coder.Int(c, &own.steps, 1, stepsToSnap)
		if i > 0 && own.body <= s.strains[i-1].body {
			c.Fail("the overloaded bodies are out of order")
		}
	}
}

// beams is the scratch for judging bodies as beams.
type beams struct {
	profiles table.Pages[profileOf]
	profiler fracture.Profiler
	judge    fracture.Judge
	trial    fracture.Trial
	strains  []strain

	all    rigid.Pushes
	listed bool         // all is this step's
	pushes []rigid.Push // on the body on trial
	beds   []bed
}

// A bed is a body that the one on trial may lie on.
type bed struct {
	id     ID
	frame  geom.Pose
	pixels *sprite.Sprite
}

type profileOf struct {
	pixels *sprite.Sprite
	*fracture.Profile
}

func (s *Space) profileOf(b *rigid.Body) *fracture.Profile {
	f, pixels := s.breaking, basisOf(b)
	kept := f.profiles.Edit(rigid.SlotOf(b.ID))
	if kept.pixels != pixels {
		rows := f.profiler.Rows[:0]
		pixels.EachRunIn(pixels.Bounds(), func(y, x0, x1 int, m terrain.Material) {
			rows = append(rows, fracture.Run{Line: int32(y), From: int32(x0), To: int32(x1), Material: store.Material(m)})
		})
		f.profiler.Rows = rows
		matter := fracture.Matter{Density: &s.rules.density, Strength: &f.strength, Toughness: &f.toughness}
		*kept = profileOf{pixels, f.profiler.Profile(pixels.Bounds(), b.Shape.Figure.Center, matter)}
	}
	return kept.Profile
}

// loadTrial gives the trial a body's loads in this step.
func (s *Space) loadTrial(b *rigid.Body) {
	f := s.breaking
	if !f.listed {
		s.bodies.ListPushes(&f.all)
		f.listed = true
	}
	f.pushes, f.trial.Loads, f.trial.Spin = s.bodies.AppendPushes(f.pushes[:0], &f.all, b.ID), f.trial.Loads[:0], b.Spin
	for _, push := range f.pushes {
		f.trial.Loads = append(f.trial.Loads, fracture.Load{At: push.At, Force: push.Force, Torque: push.Torque})
	}
}

// weakest returns the section of the body on trial that is furthest past a limit, or nil.
func (s *Space) weakest(b *rigid.Body, limit func(*fracture.Section) float64) *fracture.Section {
	return s.breaking.judge.Weakest(s.profileOf(b), &s.breaking.trial, limit, func(face, sag collide.Vec, moment float64) (uint64, bool) {
		bed, bedded := s.bedOf(b, face, sag, moment)
		return uint64(bed), bedded
	})
}

// judgeLoads plans the snapping of the bodies that have been overloaded for long enough.
func (s *Space) judgeLoads() {
	f, before := s.breaking, s.strains
	f.strains = f.strains[:0]
	turns := s.reactingTurns()
	for b := range s.bodies.Stepped() {
		i, found := slices.BinarySearchFunc(before, b.ID, func(s strain, id ID) int { return cmp.Compare(s.body, id) })
		if !found && s.sitsOut(b, turns) {
			continue
		}
		section := s.overloadedSection(b)
		if section == nil {
			continue
		}
		own := strain{b.ID, 1}
		if found {
			own.steps = min(before[i].steps+1, stepsToSnap)
		}
		if own.steps == stepsToSnap && f.cost < fractureBudget {
			s.planSnap(b, section)
		} else {
			f.strains = append(f.strains, own)
		}
	}
	slices.SortFunc(f.strains, func(a, b strain) int { return cmp.Compare(a.body, b.body) })
	s.strains = append(s.strains[:0], f.strains...)
	for _, own := range s.strains {
		s.bodies.Rouse(own.body)
	}
}

func (s *Space) overloadedSection(b *rigid.Body) *fracture.Section {
	f, limited := s.breaking, false
	for m := range SpriteOf(b).Counts() {
		limited = limited || f.strength[m] > 0
	}
	if !limited || b.Kinematic || slices.Contains(s.lost, b.ID) {
		return nil
	}
	if s.loadTrial(b); len(f.pushes) == 0 && b.Spin == 0 || s.profileOf(b).Empty() || !s.profileOf(b).MayOverload(&f.trial) {
		return nil
	}
	return s.weakest(b, func(section *fracture.Section) float64 { return section.Strength })
}

func (s *Space) planSnap(b *rigid.Body, section *fracture.Section) {
	f := s.breaking
	crack := s.crackAlong(b, section, &f.strength)
	middle := section.Ends[0].Add(section.Ends[1]).Scale(0.5)
	first := section.Ends[0].Add(middle.Sub(section.Ends[0]).Unit().Scale(0.5)).Pixel()
	// It sets free the work of the section's strength over a pixel.
	event := Crack{b.ID, b.ToMap(middle), terrain.Material(SpriteOf(b).Material(first.X, first.Y)), float64(section.Strength * section.Thickness)}
	f.admit(&plan{Pattern: fracture.Pattern{Dust: crack}, crack: event, bounds: crack.Rect()})
	f.cost += 2 * costOfShard
}

// crackAlong returns the pixels of a jagged crack at a section, of materials that have a limit. It is
// wide enough for the two ends of a beam that is held at both to swing past each other.
func (s *Space) crackAlong(b *rigid.Body, section *fracture.Section, limits *[256]float64) *grid.Grid {
	const narrowest, widest, mostSway = 2, 8, 2
	pixels, d := SpriteOf(b), s.diceAt(b.ToMap(section.Ends[0]).Pixel())
	way := section.Ends[1].Sub(section.Ends[0]).Unit()
	width := min(narrowest+float64(section.Thickness*section.Thickness)/b.Shape.Figure.Radius, widest)
	crack := jagged(section.Ends[0].Sub(way.Scale(narrowest)), section.Ends[1].Add(way.Scale(narrowest)), int(width), min(section.Thickness/4, mostSway), &d)
	kept, strayed := grid.New(crack.Bounds()), false
	keep := func(p image.Point) {
		m := pixels.Material(p.X, p.Y)
		kept.Set(p.X, p.Y, limits[m] > 0)
		strayed = strayed || m != store.Air && limits[m] == 0
	}
	for p := range crack.Points() {
		keep(p)
	}
	for along := 0.5; strayed && along < geom.Length(section.Ends[1].Sub(section.Ends[0])); along++ { // or it might not part
		keep(section.Ends[0].Add(way.Scale(along)).Pixel())
	}
	return kept.Crop(kept.Extent())
}

// snapByBall is snapByBlow for a body that only its own inertia holds.
func (s *Space) snapByBall(b *rigid.Body, impulse collide.Vec, blow *fracture.Blow) {
	f := s.breaking
	f.pushes, f.trial.Loads, f.trial.Spin = f.pushes[:0], append(f.trial.Loads[:0], fracture.Load{At: blow.At, Force: impulse}), 0
	s.snapByBlow(b, geom.Length(impulse), blow)
}

// snapByBlow starts a blow on the body on trial with a crack where its impulse bends that most, if it has the energy.
func (s *Space) snapByBlow(b *rigid.Body, impulse float64, blow *fracture.Blow) {
	pixels := SpriteOf(b)
	if b.Kinematic || s.profileOf(b).Empty() {
		return
	}
	// Bending must be well over the stress under the blow itself, but less so where a crack is cheap.
	thickness := float64(pixels.Area()) / float64(2*b.Shape.Figure.Radius)
	local := 2 * impulse / thickness
	section := s.weakest(b, func(section *fracture.Section) float64 {
		if section.Energy > blow.Energy {
			return math.Inf(1)
		}
		return float64(local * math.Sqrt(section.Energy/float64(thickness*blow.Toughness)))
	})
	if section != nil {
		blow.Snapped, blow.SnapEnergy = s.crackAlong(b, section, &s.breaking.toughness), section.Energy
		blow.SnappedAt = section.Ends[0].Add(section.Ends[1]).Scale(0.5)
	}
}

// bedOf returns what a point of a face of the body on trial lies on, if that pushes it on both
// sides of there, and can bear a moment.
func (s *Space) bedOf(b *rigid.Body, face, sag collide.Vec, moment float64) (bed ID, bedded bool) {
	const facing, gap = -0.7, 1.25
	pushesBeside := func(side float64) bool {
		return slices.ContainsFunc(s.breaking.pushes, func(p rigid.Push) bool {
			return p.By == bed && p.Inwards.Dot(sag) < facing && float64(sag.Cross(p.At.Sub(face))*side) > 0
		})
	}
	at := b.ToMap(face.Add(sag.Scale(gap)))
	way := b.Pose.Rotate(sag)
	s.listBeds(geom.Stretch(collide.Box{Min: at, Max: at}, way.Scale(deepestBed)), b.ID)
	bed, material := s.thingAt(at)
	return bed, material != store.Air && pushesBeside(-1) && pushesBeside(1) && s.bears(at, way, moment)
}

const deepestBed = 48

// listBeds finds the bodies but one that are near a box, for [Space.thingAt].
func (s *Space) listBeds(box collide.Box, except ID) {
	f := s.breaking
	f.beds = f.beds[:0]
	s.bodies.Near(box, func(b *rigid.Body) {
		if b.ID != except {
			f.beds = append(f.beds, bed{b.ID, b.Frame(), SpriteOf(b)})
		}
	})
	slices.SortFunc(f.beds, func(a, b bed) int { return cmp.Compare(a.id, b.id) })
}

// bears reports whether what lies one way from a point is strong enough for a moment, or rests on something that is.
// So a second plank over a gap does not hold up the first.
func (s *Space) bears(at, way collide.Vec, moment float64) bool {
	const widestGap = 1
	for depth, gap := 1.0, 0; depth < deepestBed; depth++ {
		id, material := s.thingAt(at.Add(way.Scale(depth - 1)))
		if material == store.Air {
			if gap++; gap > widestGap {
				return false
			}
			continue
		}
		strength := s.breaking.strength[material]
		if gap = 0; id == 0 || strength == 0 || s.bodies.Body(id).Kinematic || float64(strength*float64(depth*depth)) > 6*moment {
			return true
		}
	}
	return true
}

// thingAt returns the map, or else the first listed body, that has a pixel at a point, and its material. That is Air if none has.
func (s *Space) thingAt(at collide.Vec) (ID, store.Material) {
	if p := at.Pixel(); s.ground.Material(p.X, p.Y) != store.Air && !s.pixels.Liquid.Sees(s.pixels.At(p.X, p.Y)) {
		return 0, s.pixels.At(p.X, p.Y)
	}
	for i := range s.breaking.beds {
		b := &s.breaking.beds[i]
		p := b.frame.ToLocal(at).Pixel()
		if m := b.pixels.Material(p.X, p.Y); m != store.Air {
			return b.id, m
		}
	}
	return 0, store.Air
}
