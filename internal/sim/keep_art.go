package sim

import (
	"image"

	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/sim/sprite"
)

// withArt returns a snapshot that has no picture with its bodies in the colours that the space knows for them:
// those of its own body with the same ID, or of its level, as an island keeps the map's coordinates.
func (s *Space) withArt(from *Snapshot) *Snapshot {
	if !s.terrain.HasPicture() || (*edit.Snapshot)(from.terrain).HasPicture() {
		return from
	}
	colored, made := *from, map[*rigid.Shape]*rigid.Shape{}
	colored.bodies = from.bodies.Reskinned(func(b *rigid.Body) *rigid.Shape {
		if made[b.Shape] == nil {
			made[b.Shape] = s.skin(b)
		}
		return made[b.Shape]
	})
	return &colored
}

// skin returns a body's shape with colours, or as it is if it has some or under half of its pixels are known.
func (s *Space) skin(b *rigid.Body) *rigid.Shape {
	pixels := SpriteOf(b)
	if pixels.Colored() {
		return b.Shape
	}
	bounds, picture := pixels.Bounds(), edit.Of(s.terrain).Picture()
	var known sprite.Swatch
	if own := s.bodies.Body(b.ID); own != nil && SpriteOf(own).Colored() {
		if own.Shape.Digest == b.Shape.Digest {
			return own.Shape
		}
		known = sprite.SwatchOf(SpriteOf(own).Piece(), bounds)
	}
	if 2*known.Matches(pixels) < pixels.Area() {
		known = sprite.NewSwatch(bounds)
		if store.ReadMaterials(picture.Art.Original(), bounds, known.Materials); 2*known.Matches(pixels) < pixels.Area() {
			return b.Shape
		}
		known.Colors = image.NewNRGBA(bounds)
		picture.Render(known.Colors, picture.Art.Original())
	}
	shape := *b.Shape
	shape.Pixels = pixels.WithColors(known.Inherit(pixels.Piece(), s.pixels.Rules))
	return &shape
}
