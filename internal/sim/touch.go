package sim

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/react"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// nearBodies is how many may lie round something before a query of what it touches allocates.
const nearBodies = 16

// CountAroundBody counts, by material, the sides of a body's pixels that something touches. It only reads the space.
func (s *Space) CountAroundBody(id ID, counts *store.Counts) {
	var room [nearBodies]react.Body
	b := s.bodies.Body(id)
	frame, mask := b.Frame(), SpriteOf(b).Mask()
	others := s.appendReactants(room[:0], b.Bounds(), id)
	for _, side := range upwards {
		normal := frame.Rotate(collide.VecFromPoint(side))
		for strip := range mask.Strips() {
			left, top := mask.Rect().Min.X+64*strip, mask.Rect().Min.Y
			for row, pixels := range mask.Strip(strip) {
				for x := range grid.Bits(pixels &^ mask.Word(left+side.X, top+row+side.Y)) {
					s.countBeyond(frame.Apply(geom.Middle(image.Pt(left+x, top+row).Add(side))), normal, others, counts)
				}
			}
		}
	}
}

// CountAroundWalker is CountAroundBody for a walker's box, and also counts the pixels of the map that are in it.
func (s *Space) CountAroundWalker(id WalkerID, counts *store.Counts) {
	var room [nearBodies]react.Body
	box := s.Walker(id).Box()
	others := s.appendReactants(room[:0], box, 0)
	size := s.Walker(id).Body.Size()
	for y := -1; y <= size.Y; y++ {
		for x := -1; x <= size.X; x++ {
			middle := box.Min.Add(geom.Middle(image.Pt(x, y)))
			switch outwards := image.Pt(x-min(max(x, 0), size.X-1), y-min(max(y, 0), size.Y-1)); {
			case outwards == image.Point{}:
				s.countBeyond(middle, collide.Vec{}, nil, counts)
			case outwards.X == 0 || outwards.Y == 0:
				s.countBeyond(middle, collide.VecFromPoint(outwards), others, counts)
			}
		}
	}
}

func (s *Space) countBeyond(middle, normal collide.Vec, others []react.Body, counts *store.Counts) {
	if c, ok := react.Beyond(middle, normal, &s.pixels.State, others); ok && c.Material != store.Air {
		counts.Add(c.Material, 1)
	}
}
