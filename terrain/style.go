package terrain

import (
	"fmt"
	"image"
	"image/color"

	"github.com/crater2d/crater/internal/ground/picture"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/pixels"
)

// A Style says how destruction looks. It has no effect on the physics, nor on a
// map without a picture. The zero value leaves clean, transparent holes.
type Style struct {
	// ScorchWidth is how far, from 0 to 16 pixels, ground is burnt round ground
	// that has gone. The indestructible is never burnt.
	ScorchWidth int

	// Scorch is the colour at the very rim, and its alpha how strongly it covers
	// the ground there. It fades inwards. The zero value means soot.
	Scorch color.NRGBA

	// Backdrop shows where ground that the map was made with has gone. It is copied,
	// and repeats in the map's coordinates from its own bounds. An image.Uniform
	// gives a plain colour, and nil none.
	Backdrop image.Image

	// BackdropBehindFills shows Backdrop also where the ground of a later fill or
	// stamp has gone, as suits a level that is built by them. Otherwise a girder
	// that is shot away leaves no trace.
	BackdropBehindFills bool
}

// resolve checks s, and copies its backdrop.
func (s Style) resolve() (*picture.Style, error) {
	out, err := picture.NewStyle(s.ScorchWidth, s.Scorch)
	if err != nil {
		return nil, err
	}
	backdrop := s.Backdrop
	if u, ok := backdrop.(*image.Uniform); ok && u != nil {
		backdrop = cropped{u, image.Rect(0, 0, 1, 1)}
	}
	if !isNil(backdrop) {
		r := backdrop.Bounds()
		if r.Empty() || !store.InRange(r.Min) || !store.InRange(r.Max) || int64(r.Dx())*int64(r.Dy()) > picture.MaxBackdrop {
			return nil, fmt.Errorf("terrain: the backdrop's bounds %v are empty, beyond ±2^24 or over 2^28 pixels", r)
		}
		out.Backdrop, out.BehindFills = pixels.Copy(backdrop), s.BackdropBehindFills
	}
	return out, nil
}

// SetStyle changes how destruction looks, that of the past too, and reports the
// whole map as changed. A restore leaves the style alone. On an error nothing changes.
func (m *Map) SetStyle(s Style) error {
	resolved, err := s.resolve()
	if err != nil {
		return err
	}
	m.editor().SetStyle(resolved)
	return nil
}
