package sim

import (
	"cmp"
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/islands"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/sim/sprite"
	"github.com/crater2d/crater/terrain"
)

// liftIslands makes bodies of all that the map's losses have cut loose.
func (s *Space) liftIslands(report *Report) {
	// A search draws its islands at a bit a pixel of their bounds, so it goes in batches.
	limits, eaten := islands.Limits{Islands: math.MaxInt, Pixels: 1 << 30}, s.takeInEaten()
	for s.losses = s.pixels.AppendLosses(s.losses[:0]); len(s.losses) > 0; {
		found := edit.Of(s.terrain).IslandsOf(s.losses, s.rules.Anchors, limits)
		for _, g := range found.Islands {
			if eaten && s.crumbles(g.Count(), cinderArea) {
				s.crumble(s.takeFromMap(g), nil, report)
			} else {
				s.liftIsland(g, report)
			}
		}
		if found.Omitted == 0 {
			break
		}
		if len(found.Islands) == 0 {
			limits = islands.Limits{Islands: 1, Pixels: math.MaxInt64}
		}
	}
	if len(s.losses) > 0 {
		s.breakLostAnchors(report)
		s.collapse.cut = s.collapse.field != nil
	}
	const keptLosses = 64
	if s.pixels.TrackLosses(nil); cap(s.losses) > keptLosses {
		s.losses = nil
	}
}

// liftIsland takes an island out of the map. One that is too large for a body becomes several.
func (s *Space) liftIsland(g *grid.Grid, report *Report) {
	if r := g.Rect(); sprite.CheckBounds(r) != nil {
		for y := r.Min.Y; y < r.Max.Y; y += sprite.MaxSide {
			for x := r.Min.X; x < r.Max.X; x += sprite.MaxSide {
				if slice := g.Crop(image.Rect(x, y, x+sprite.MaxSide, y+sprite.MaxSide).Intersect(r)); !slice.Empty() {
					for _, part := range s.takeFromMap(slice.Crop(slice.Extent())).Split() {
						s.addIsland(part, report)
					}
				}
			}
		}
		return
	}
	s.addIsland(s.takeFromMap(g), report)
}

func (s *Space) takeFromMap(g *grid.Grid) *sprite.Sprite {
	pixels := sprite.CopyOf(s.terrain, g, image.Point{}, s.pixels.Rules)
	edit.Of(s.terrain).Detach(g, nil)
	return pixels
}

func (s *Space) addIsland(pixels *sprite.Sprite, report *Report) {
	shape := s.newShape(pixels)
	if id := s.addPart(shape, inPlace(shape), report); id != 0 {
		s.liftAnchors(id)
	}
}

// inPlace returns the placing of a still body whose coordinates are the map's.
func inPlace(shape *rigid.Shape) rigid.Placing {
	return rigid.Placing{Pose: geom.Pose{Origin: shape.Figure.Center, Axis: collide.Vec{X: 1}}, Traits: rigid.Traits{GravityScale: 1}}
}

// addPart adds and reports a body that an edit has made. If the space is full, its pixels are removed and its ID is 0.
func (s *Space) addPart(shape *rigid.Shape, p rigid.Placing, report *Report) ID {
	if s.bodies.Full() {
		report.Removed.addAll(spriteOf(shape).Counts())
		return 0
	}
	id := s.bodies.Add(shape, p)
	report.Made = append(report.Made, id)
	return id
}

// Lift takes a piece out of the map, and adds it as a body in the same place.
func (s *Space) Lift(p *terrain.Piece) (ID, error) {
	shape, err := s.shapeOf(p, nil)
	if err = cmp.Or(err, s.checkRoom()); err != nil {
		return 0, err
	}
	if _, err := s.terrain.Detach(spriteOf(shape).Piece()); err != nil {
		return 0, err
	}
	id := s.bodies.Add(shape, inPlace(shape))
	s.liftAnchors(id)
	return id, nil
}
