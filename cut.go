package crater

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/terrain"
)

// Blast applies b to the map and to each body within its radius, each on its own.
// The islands that it cuts off become bodies. A body that it cuts apart becomes
// several, each with the velocity that its part had. One that it cuts, and that lies
// wholly within b.Outer, is a crumb and goes: lower Outer to keep grazed crates.
//
// Then each pixel of every body is pushed away from the centre, at push pixels a
// step times its [Space.Exposure], and the body takes the mean of that motion. So
// a chip flies, and a cliff hardly stirs. A negative push pulls. Options.Debris
// makes it throw pixels and loosen the ground too.
//
// It fails where [terrain.Map.Blast] does, and for a push that is NaN or infinite,
// and then changes nothing.
//
// b.Debris throws nothing: it only asks for the removed pixels, in the report's
// changes.
func (s *Space) Blast(b terrain.Blast, push float64) (Report, error) {
	if !isFinite(push) {
		return Report{}, fmt.Errorf("crater: the push %v is NaN or infinite", push)
	}
	debris, asked := &s.rules.debris, b.Debris
	b.Debris = asked || debris.share > 0 || debris.loosen > 0
	change, err := s.terrain.Blast(b)
	if err != nil {
		return Report{}, err
	}
	before := map[ID]Body{} // the bodies as they were, to place their debris
	report := s.finishCut(&change, collide.BoxFromRect(pixelRect(b.Center).Inset(-b.Radius)), func(body *placed) localEdit {
		local := b
		local.Center = body.toLocal(middleOf(b.Center)).Pixel()
		if !pixelRect(local.Center).Inset(-b.Radius).Overlaps(body.localBounds()) {
			return nil
		}
		if debris.share > 0 {
			before[body.body.ID] = bodyOf(body.body)
		}
		return func(m *terrain.Map) (terrain.Change, error) { return m.Blast(local) }
	})
	push = limitPush(push)
	if *debris != (debrisRules{}) {
		s.newBurst(&b, push, &report).run(before, asked)
	}
	s.pushAway(&b, push)
	return report, nil
}

// Carve is [Space.Blast] for any shape, with no push. A rotated body loses the
// pixels whose centres lie in the shape, so a cut must be 2 pixels wide to be
// sure of parting it.
func (s *Space) Carve(c terrain.Carve) (Report, error) {
	change, err := s.terrain.Carve(c)
	if err != nil {
		return Report{}, err
	}
	return s.finishCut(&change, collide.BoxFromRect(c.Shape.Bounds()), func(body *placed) localEdit {
		stencil := body.stencil(&c)
		if stencil == nil {
			return nil
		}
		local := c
		local.Shape = bitmap.Stencil(stencil, image.Point{})
		return func(m *terrain.Map) (terrain.Change, error) { return m.Carve(local) }
	}), nil
}

// A localEdit cuts the map of a body's pixels.
type localEdit func(*terrain.Map) (terrain.Change, error)

// finishCut carries a cut of the map over to the bodies in an area, and lifts its
// islands. editFor returns nil for a body that the cut misses.
func (s *Space) finishCut(change *terrain.Change, area collide.Box, editFor func(*placed) localEdit) Report {
	report := Report{Terrain: *change}
	report.countChange(change)
	islands := s.terrain.Islands(s.rules.anchors)
	s.ids = s.bodies.AppendNear(s.ids[:0], area)
	for _, id := range s.ids {
		body := place(s.bodies.Body(id))
		if cut := editFor(&body); cut != nil {
			s.cutBody(id, cut, &report)
		}
	}
	s.liftAll(islands, &report)
	return report
}

// liftAll makes bodies of islands. One that cannot be a body stays in the map.
func (s *Space) liftAll(islands []*terrain.Piece, report *Report) {
	for _, island := range islands {
		if checkExtent(island.Mask.Bounds()) == nil {
			if id, err := s.lift(s.bodies.NewShape(island)); err == nil {
				report.Made = append(report.Made, id)
			}
		}
	}
}

func (s *Space) cutBody(id ID, cut localEdit, report *Report) {
	whole := *s.bodies.Body(id)
	piece, corner := whole.Shape.Piece, whole.Shape.Corner()
	m := s.mapOf(piece)
	edit.Of(m).UseScratch(&s.cutting)
	change, err := cut(m)
	if err != nil || change.Removed == 0 {
		return // the only error is a centre that is out of range in the body's frame
	}
	parts := splitMap(m)
	if s.Len()+len(parts)-1 > rigid.MaxBodies {
		parts = []*bitmap.Mask{tight(m.Mask(m.Bounds(), terrain.Filter{}))}
	}
	report.countChange(&change)
	result := Cut{Body: id, Change: inPiece(change, piece, s.terrain)}
	pieces := make([]*terrain.Piece, len(parts))
	for i, mask := range parts {
		mask.Shift(corner)
		pieces[i] = rigid.Part(piece, mask, s.terrain)
	}
	s.scorch(pieces, piece, m)
	for i, part := range pieces {
		shape, placing := s.bodies.NewShape(part), whole.Placing
		placing.Position = bodyOf(&whole).ToMap(shape.Center)
		placing.Velocity = whole.VelocityAt(placing.Position)
		if i == 0 {
			s.bodies.Replace(id, shape, placing)
			result.Parts = append(result.Parts, id)
			continue
		}
		placing.Kinematic = false
		made := s.bodies.Add(shape, placing)
		result.Parts, report.Made = append(result.Parts, made), append(report.Made, made)
	}
	if len(parts) == 0 {
		s.bodies.Remove(id)
		report.Gone = append(report.Gone, id)
	}
	report.Cut = append(report.Cut, result)
}

// scorch gives the parts of a whole, which m now holds, the rim that the terrain's style gives a crater.
func (s *Space) scorch(parts []*terrain.Piece, whole *terrain.Piece, m *terrain.Map) {
	style := edit.Of(s.terrain).Picture().Style
	if whole.Colors == nil || style == nil || style.ScorchWidth == 0 {
		return
	}
	corner, gone := whole.Mask.Bounds().Min, whole.Mask.Clone()
	gone.Erase(m.Mask(m.Bounds(), terrain.Filter{}), corner)
	burnable := m.Mask(m.Bounds(), m.Destructible(0))
	for _, part := range parts {
		ground := part.Mask.Clone()
		ground.And(burnable, corner)
		style.Burn(part.Colors, grid.Of(ground), grid.Of(gone))
	}
}

// splitMap returns a mask of each connected part of a map, largest first.
func splitMap(m *terrain.Map) []*bitmap.Mask {
	pieces := m.Pieces(terrain.Filter{})
	slices.SortStableFunc(pieces, func(a, b bitmap.Piece) int { return cmp.Compare(b.Area, a.Area) })
	masks := make([]*bitmap.Mask, len(pieces))
	for i, p := range pieces {
		masks[i] = m.Mask(p.Bounds, terrain.Filter{})
		if masks[i].Count() != p.Area {
			masks[i] = masks[i].Flood(p.Start, m.Connectivity())
		}
	}
	return masks
}

func tight(m *bitmap.Mask) *bitmap.Mask { return m.Crop(m.Extent()) }

// inPiece moves a change to the map of a piece into the piece's coordinates, and colours its debris.
func inPiece(change terrain.Change, p *terrain.Piece, m *terrain.Map) terrain.Change {
	corner := p.Mask.Bounds().Min
	change.Bounds = change.Bounds.Add(corner)
	if change.Debris != nil {
		change.Debris.Mask.Shift(corner)
		change.Crumbs.Shift(corner)
		change.Debris = rigid.Part(p, change.Debris.Mask, m)
	}
	return change
}
