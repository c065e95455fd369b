package sim

import (
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/sim/sprite"
	"github.com/crater2d/crater/terrain"
)

// Blast applies b to the map and to each body within its radius, and then pushes the bodies.
func (s *Space) Blast(b terrain.Blast, push float64, report *Report) (err error) {
	debris, asked := &s.rules.Debris, b.Debris
	b.Debris = asked || debris.Share > 0 || debris.Loosen > 0
	if report.Terrain, err = s.terrain.Blast(b); err != nil {
		return err
	}
	before := map[ID]rigid.Body{} // the bodies as they were, to place their debris
	s.finishCut(collide.BoxFromRect(geom.PixelRect(b.Center).Inset(-b.Radius)), report, func(body *rigid.Body) (terrain.Edit, bool) {
		local := b
		local.Center = body.ToLocal(geom.Middle(b.Center)).Pixel()
		if debris.Share > 0 {
			before[body.ID] = *body
		}
		return terrain.Edit{Blast: &local}, geom.PixelRect(local.Center).Inset(-b.Radius).Overlaps(SpriteOf(body).Bounds())
	})
	if *debris != (DebrisRules{}) {
		s.newBurst(&b, push, report).run(before, asked)
	}
	s.crackRound(&b, report)
	s.pushAway(&b, push)
	s.throwBalls(&b, push)
	return nil
}

// Carve applies c to the map and to each body that it reaches.
func (s *Space) Carve(c terrain.Carve, report *Report) (err error) {
	if report.Terrain, err = s.terrain.Carve(c); err != nil {
		return err
	}
	s.finishCut(collide.BoxFromRect(c.Shape.Bounds()), report, func(body *rigid.Body) (terrain.Edit, bool) {
		local, stencil := c, stencilIn(body, c.Shape)
		local.Shape = bitmap.Stencil(stencil, image.Point{})
		return terrain.Edit{Carve: &local}, stencil != nil
	})
	return nil
}

// finishCut carries a cut of the map over to the bodies in an area, and lifts its
// islands. editFor gives the cut in a body's coordinates, and whether it reaches that.
func (s *Space) finishCut(area collide.Box, report *Report, editFor func(*rigid.Body) (terrain.Edit, bool)) {
	report.countChange(&report.Terrain)
	s.ids = s.bodies.AppendNear(s.ids[:0], area)
	for _, id := range s.ids {
		if cut, reaches := editFor(s.bodies.Body(id)); reaches {
			_ = s.EditBody(id, cut, report) // the map took it, so it fails only for a centre that is far out of range
		}
	}
	s.liftIslands(report)
}

// EditBody applies an edit to one body, in its own coordinates.
func (s *Space) EditBody(id ID, e terrain.Edit, report *Report) error {
	if s.shapes.editor == nil {
		s.shapes.editor = sprite.NewEditor(s.terrain)
	}
	old := s.bodies.Body(id).Shape
	edited, err := s.shapes.editor.Apply(spriteOf(old), e)
	if err != nil || edited.Changed.Empty() {
		return err
	}
	shapes := make([]*rigid.Shape, len(edited.Parts))
	for i, part := range edited.Parts {
		if i == 0 {
			shapes[i] = s.refit(old, edited.Changed, part)
		} else {
			shapes[i] = s.newShape(part)
		}
	}
	report.countChange(&edited.Change)
	report.Added.addAll(edited.Added.All())
	report.Cut = append(report.Cut, Cut{id, edited.Change, s.reshape(id, shapes, report)})
	return nil
}

// stencilIn returns the pixels of a body's bounds whose centres lie in a shape of the map, or nil if there are none.
func stencilIn(b *rigid.Body, shape bitmap.Shape) *bitmap.Mask {
	frame, own := b.Frame(), SpriteOf(b).Bounds()
	mask := bitmap.New(frame.Bounds(collide.BoxFromRect(own)).Rect().Intersect(shape.Bounds()))
	if mask.Fill(shape) != nil || mask.Count() == 0 {
		return nil
	}
	inverse := frame.Inverse()
	if own = own.Intersect(inverse.Bounds(collide.BoxFromRect(mask.Extent())).Rect()); own.Empty() {
		return nil
	}
	stencil := bitmap.New(own)
	for y := own.Min.Y; y < own.Max.Y; y++ {
		for x := own.Min.X; x < own.Max.X; x++ {
			if at := b.ToMap(geom.Middle(image.Pt(x, y))).Pixel(); mask.Get(at.X, at.Y) {
				stencil.Set(x, y, true)
			}
		}
	}
	return stencil
}
