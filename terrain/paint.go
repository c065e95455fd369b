package terrain

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/store"
)

// A Paint colours what is solid, rock too, and leaves air and loose matter alone:
// blood, soot or a poster. Set either Shape and Color, or Image.
//
// The paint is blended over each pixel's colour by its alpha, and the pixel keeps
// its own alpha. Paint goes with the ground under it, and scorch is drawn over it.
type Paint struct {
	Shape bitmap.Shape
	Color color.NRGBA // the zero value is transparent, and paints nothing

	Image  *image.NRGBA
	Offset image.Point // added to Image's coordinates
}

// Paint applies p. It changes only the picture: the hash stays the same, and
// [Map.Islands] still answers for the edit before. Change.Bounds holds the solid
// pixels under the paint, even on a map without a picture, where nothing changes.
//
// An invalid shape or image, an image together with a shape or a colour, or an
// offset beyond ±2^24 is an error and changes nothing.
func (m *Map) Paint(p Paint) (change Change, err error) {
	if err := cmp.Or(checkShape(p.Shape), checkImage("paint's Image", p.Image), m.checkColoredArea("paint", p.Shape, false)); err != nil {
		return change, err
	}
	switch {
	case !store.InRange(p.Offset):
		return change, fmt.Errorf("terrain: paint offset %v is beyond ±2^24", p.Offset)
	case p.Image == nil:
		change.Bounds = m.editor().StainShape(p.Shape, p.Color)
	case !p.Shape.Bounds().Empty() || p.Color != color.NRGBA{}:
		return change, errors.New("terrain: a Paint takes either an Image, or a Shape and a Color")
	default:
		change.Bounds = m.editor().StainImage(p.Image, p.Offset)
	}
	return change, nil
}
