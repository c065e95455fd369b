package terrain

import "image"

// HasPicture reports whether the map keeps colours. It does not after
// Options.NoPicture, or when loaded from a save without a picture.
func (m *Map) HasPicture() bool { return m.editor().Picture().Art != nil }

// Image returns a new image, with bounds r, of the map as it looks now. An
// untouched level looks exactly like its picture. Ground that has gone is
// transparent or shows the backdrop, and its translucent edge goes with it.
// Opaque pixels that were never solid stay, as scenery. Outside the map is
// transparent. It panics where image.NewNRGBA does, if r is absurdly large.
func (m *Map) Image(r image.Rectangle) *image.NRGBA {
	if r.Empty() {
		return new(image.NRGBA)
	}
	img := image.NewNRGBA(r)
	m.editor().Picture().Render(img, m.state())
	return img
}

// Draw overwrites all of dst with the pixels that [Map.Image] gives for its
// bounds, in the premultiplied form that textures take. It allocates nothing. For
// bodies and particles too, use crater.Space.Draw.
func (m *Map) Draw(dst *image.RGBA) {
	if !dst.Rect.Empty() {
		m.editor().Picture().Draw(dst, m.state())
	}
}
