package sim

import (
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/cover"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/sim/sprite"
	"github.com/crater2d/crater/terrain"
)

// Settle turns a body into terrain where it lies.
func (s *Space) Settle(id ID, report *Report) error { return s.settle(id, false, report) }

// settle also takes whether the space has chosen to, and not its user, who may mean to build in the air.
func (s *Space) settle(id ID, automatic bool, report *Report) error {
	b := s.bodies.Body(id)
	piece, err := SpriteOf(b).Piece().Rotate(b.Pose.Rotation(), b.Shape.Figure.Center, b.Pose.Origin)
	if err != nil {
		return err
	}
	stamp := terrain.Stamp{Piece: piece}
	if b.Asleep() {
		stamp.Offset = s.footing(piece)
	}
	bounds := piece.Mask.Bounds().Add(stamp.Offset)
	perch := s.perchFor(bounds)
	room := piece.Mask.Crop(bounds.Intersect(s.terrain.Bounds()).Sub(stamp.Offset))
	displaced := 0
	if s.pixels.HasLoose() {
		displaced = s.pixels.Grid(bounds, s.pixels.Liquid).Overlap(grid.Of(room), stamp.Offset, false)
		s.clearFor(room, stamp.Offset)
		// Liquid that found no room must stay, and not be pushed into other bodies by the stamp.
		stamp.Piece = &terrain.Piece{Mask: piece.Mask.Clone(), Materials: piece.Materials, Colors: piece.Colors}
		wet := s.pixels.Grid(bounds, s.pixels.Liquid)
		grid.Of(stamp.Piece.Mask).Erase(wet, stamp.Offset.Mul(-1))
		grid.Of(room).Erase(wet, stamp.Offset.Mul(-1))
	}
	room.Erase(s.terrain.Mask(bounds, terrain.Filter{}), stamp.Offset.Mul(-1))
	if tips := s.tipsBeyondWalls(room, stamp.Offset); tips != nil {
		stamp.Piece = &terrain.Piece{Mask: stamp.Piece.Mask.Clone(), Materials: piece.Materials, Colors: piece.Colors}
		stamp.Piece.Mask.Erase(tips, image.Point{})
		room.Erase(tips, image.Point{})
	}
	change, err := s.terrain.Stamp(stamp)
	if err != nil {
		return err
	}
	report.countChange(&change) // gas that found no room
	piece.Mask.Erase(room, image.Point{})
	sprite.EachRun(piece, func(_, x0, x1 int, m terrain.Material) { report.Removed.add(store.Material(m), x1-x0) })
	s.settleAnchors(b, stamp.Offset, report)
	s.recordStamp(b, stamp.Offset)
	s.bodies.Remove(id)
	report.Settled = append(report.Settled, id)
	if automatic || !s.pixels.Grid(bounds.Inset(-surroundingsMargin), s.pixels.Loose).Empty() {
		s.addPerch(perch, grid.Of(room), stamp.Offset, displaced)
	}
	return nil
}

// tipsBeyondWalls returns the few pixels of a mask at an offset that static ground parts from the most of it, or nil.
// A spike may lie in a thin wall by a pixel or two, as an outline is only fitted to its pixels.
func (s *Space) tipsBeyondWalls(mask *bitmap.Mask, offset image.Point) (tips *bitmap.Mask) {
	const largestTip, wayRound = 4, 4
	if len(mask.Pieces(bitmap.Four)) < 2 {
		return nil
	}
	beyond := mask.Clone()
	grid.Of(beyond).Translate(offset)
	var side cover.Side
	side.Find(s.pixels, grid.Of(beyond), beyond.Bounds().Inset(-wayRound))
	grid.Of(beyond).Erase(&side.Grid, image.Point{})
	grid.Of(beyond).Translate(offset.Mul(-1))
	for _, part := range beyond.Pieces(bitmap.Eight) {
		if part.Area <= largestTip {
			if tips == nil {
				tips = bitmap.New(mask.Bounds())
			}
			tips.Or(beyond.Flood(part.Start, bitmap.Eight), image.Point{})
		}
	}
	return tips
}

// clearFor pushes the powder and liquid aside from under a mask at an offset.
func (s *Space) clearFor(mask *bitmap.Mask, offset image.Point) {
	edit.Of(s.terrain).Displace(mask.Bounds().Add(offset), func(place image.Point, pixels *store.Plane) {
		corner := store.Corner(place).Sub(offset)
		grid.Of(mask).Read(pixels[:], corner.X, corner.Y)
	}, s.pixels.Loose, &s.cover().Obstacles)
}

// footing returns the move, of at most a pixel along gravity, that undoes a
// resting piece's rounding into the ground or clear of it.
func (s *Space) footing(p *terrain.Piece) image.Point {
	down := particle.Down(s.rules.Gravity)
	blocked := func(steps int) bool { return s.terrain.OverlapsMask(p.Mask, down.Mul(steps), terrain.Filter{}) }
	for _, steps := range [...]int{0, -1, 1} {
		if !blocked(steps) && blocked(steps+1) {
			return down.Mul(steps)
		}
	}
	return image.Point{}
}
