package sim

import (
	"image"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/matter/react"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/sim/sprite"
	"github.com/crater2d/crater/terrain"
)

// This file follows up the reactions that eat into bodies and the map.

const (
	// cinderArea is the most pixels of a scrap that falls as particles. A fire frees far too many to make bodies of.
	// What is left of a body itself does so at lastCinderArea.
	cinderArea, lastCinderArea = 32, 8

	// In a crowd of bodies that move and react, both do at crowdedCinderArea.
	crowdedCinderArea = 96

	// Up to sparkArea its particles fade where they land, or they would keep all the ground and what lies on it astir.
	sparkArea = 4

	// A search for islands costs by the tiles that have lost pixels, and hardly by how many they
	// have lost. So after a wide fire it waits, a step for each tilesAStep, up to longestWait.
	tilesAStep, longestWait = 6, 15
)

// takeInEaten hands what reactions have eaten over to the next search for islands, if that is
// due. It reports whether it did. A search must know of all losses, or it would take an island for a platform.
func (s *Space) takeInEaten() bool {
	r := &s.reacted
	eaten := r.eaten.List()
	if len(eaten) == 0 {
		return false
	}
	if s.losses = s.pixels.AppendLosses(s.losses[:0]); len(s.losses) == 0 && r.waited < longestWait && r.waited*tilesAStep < len(eaten) {
		return false
	}
	s.pixels.AddLosses(eaten)
	r.eaten.Reset(nil)
	r.waited = 0
	return true
}

// crumbles reports whether a scrap falls as particles.
func (s *Space) crumbles(area, largest int) bool {
	return area <= largest && s.rules.Gravity != (collide.Vec{}) && len(s.particles)+area <= particle.MaxCount
}

// crumble launches the pixels of a sprite, which lie and move as a body's do, or else lie in the map.
func (s *Space) crumble(pixels *sprite.Sprite, from *rigid.Body, report *Report) {
	piece := pixels.Piece()
	for at := range grid.Of(piece.Mask).Points() {
		p := particle.Particle{Position: geom.Middle(at), Material: pixels.Material(at.X, at.Y), Color: sprite.ColorAt(piece, at, s.pixels.Rules)}
		p.Fades = pixels.Area() <= sparkArea
		if from != nil {
			p.Position = from.ToMap(p.Position)
			p.Velocity = from.VelocityAt(p.Position)
		}
		s.launchOrLose(p, report)
	}
}

// launchOrLose loses a body's pixel that lies just in the map's, as it would not know which side it came from.
func (s *Space) launchOrLose(p particle.Particle, report *Report) {
	if geom.InRange(p.Position) && len(s.particles) < particle.MaxCount && !s.pixels.HasAt(p.Position.Pixel(), &s.pixels.Static) {
		s.Launch(p)
	} else {
		report.Removed.add(p.Material, 1)
	}
}

// convertBody makes a step's changes to a body. They are in the coordinates of its tiles.
func (s *Space) convertBody(id ID, changes []react.Change) {
	if s.shapes.editor == nil {
		s.shapes.editor = sprite.NewEditor(s.terrain)
	}
	r, b := s.reactor, s.bodies.Body(id)
	s.report.Cut = append(slices.Grow(s.report.Cut, max(len(r.due.slots)-len(s.report.Cut), 1)), Cut{Body: id})
	cut := &s.report.Cut[len(s.report.Cut)-1]
	s.listConversions(b, changes, &cut.Change)

	var changed image.Rectangle
	r.parts, changed = s.shapes.editor.Convert(r.parts[:0], SpriteOf(b), r.conversions)
	shrunk, kept := cut.Change.Added < cut.Change.Removed, r.parts[:0]
	for i, part := range r.parts {
		largest := cinderArea
		if r.crowded {
			largest = crowdedCinderArea
		} else if i == 0 {
			largest = lastCinderArea
		}
		if shrunk && s.crumbles(part.Area(), largest) && (i > 0 || !b.Kinematic) {
			s.crumble(part, b, &s.report)
		} else {
			kept = append(kept, part)
		}
	}
	defer clear(r.parts)
	if len(kept) != 1 {
		shapes := make([]*rigid.Shape, len(kept))
		for i, part := range kept {
			if i == 0 {
				shapes[i] = s.refit(b.Shape, changed, part)
			} else {
				shapes[i] = s.newShape(part)
			}
		}
		cut.Parts = s.reshape(id, shapes, &s.report)
		return
	}
	s.bodies.Repaint(id, lagging(b.Shape, kept[0], changed))
	r.lagging.add(rigid.SlotOf(id))
	cut.Parts = []ID{id}
	s.handOnAnchors(id, cut.Parts, &s.report)
}

// listConversions reports a body's changes, and sorts them into what its sprite must do and what it frees.
func (s *Space) listConversions(b *rigid.Body, changes []react.Change, change *terrain.Change) {
	r, corner := s.reactor, SpriteOf(b).Corner()
	r.conversions = r.conversions[:0]
	for _, c := range changes {
		at, into := c.At.Add(corner), c.Into
		s.report.convert(c.From, into, 1)
		store.CountsOf(&change.RemovedCounts).Add(c.From, 1)
		change.Removed, change.Bounds = change.Removed+1, change.Bounds.Union(geom.PixelRect(at))
		switch {
		case into == store.Air:
		case s.pixels.Static.Sees(into):
			change.Added++
		default:
			place := b.ToMap(geom.Middle(at))
			r.freed, into = append(r.freed, particle.Particle{Position: place, Velocity: b.VelocityAt(place), Material: into}), store.Air
		}
		r.conversions = append(r.conversions, sprite.Conversion{At: at, Into: into})
	}
}

// placeFreed puts in the map the loose matter that bodies have turned into. Where its own
// pixel is taken, powder or liquid flies until it finds room, and gas tries those round it.
func (s *Space) placeFreed() {
	r := s.reactor
	if len(r.freed) == 0 {
		return
	}
	for _, p := range r.freed {
		switch at := p.Position.Pixel(); {
		case s.putInAir(at, p.Material):
		case !s.pixels.Gas.Sees(p.Material) || s.pixels.HasAt(at, &s.pixels.Static):
			s.launchOrLose(p, &s.report)
		case !slices.ContainsFunc(upwards[:], func(step image.Point) bool { return s.putInAir(at.Add(step), p.Material) }):
			s.report.Removed.add(p.Material, 1)
		}
	}
	r.freed = r.freed[:0]
	s.pixels.CommitLoose()
}

// upwards are the steps to a pixel's side neighbours, from the highest.
var upwards = [...]image.Point{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}

func (s *Space) putInAir(at image.Point, m store.Material) bool {
	if !at.In(s.pixels.Bounds()) || s.pixels.At(at.X, at.Y) != store.Air {
		return false
	}
	if s.pixels.Put(at.X, at.Y, m); s.pixels.Gas.Sees(m) {
		s.gas.Hold(store.PlaceOf(at))[at.Y&store.TileMask] |= 1 << (at.X & store.TileMask)
	}
	return true
}
