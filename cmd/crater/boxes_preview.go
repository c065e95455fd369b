package main

import (
	"image"
	"image/color"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/font"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/terrain"
)

// drawBoxes draws the sprite, enlarged if it is small, with its boxes and the air that they cover.
func drawBoxes(m *terrain.Map, frames, boxes []image.Rectangle, total cover) image.Image {
	const wantedSide, mostZoom = 512, 32
	bounds := m.Bounds()
	zoom := min(mostZoom, 1+wantedSide/max(bounds.Dx(), bounds.Dy()))
	if len(frames) > 1 {
		zoom = max(zoom, min(4, 4*wantedSide/max(bounds.Dx(), bounds.Dy())))
	}
	onPage := func(r image.Rectangle) image.Rectangle {
		return image.Rectangle{r.Min.Mul(zoom), r.Max.Mul(zoom)}.Add(image.Pt(margin, margin))
	}
	panel, caption := onPage(bounds), total.summary()
	captionWidth := font.MeasureString(newFigure(0, 0).body, caption).Ceil()
	f := newFigure(max(panel.Dx(), captionWidth)+2*margin, panel.Max.Y+2*lineHeight+margin+4)
	f.fill(panel, airColor)

	var sprite image.Image = m.MaskImage()
	if m.HasPicture() {
		sprite = m.Image(bounds)
	}
	xdraw.NearestNeighbor.Scale(f.RGBA, panel, sprite, bounds, xdraw.Over, nil)
	air := bitmap.New(bounds)
	for _, b := range boxes {
		_ = air.Fill(bitmap.Rect(b)) // A rectangle within a map is always valid.
	}
	air.Erase(m.Mask(bounds, terrain.Filter{}), image.Point{})
	for p := range air.Points() {
		f.fill(onPage(image.Rect(p.X, p.Y, p.X+1, p.Y+1)), removedColor)
	}

	stroke := func(r image.Rectangle, c color.Color) {
		f.fill(image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+1), c)
		f.fill(image.Rect(r.Min.X, r.Max.Y-1, r.Max.X, r.Max.Y), c)
		f.fill(image.Rect(r.Min.X, r.Min.Y, r.Min.X+1, r.Max.Y), c)
		f.fill(image.Rect(r.Max.X-1, r.Min.Y, r.Max.X, r.Max.Y), c)
	}
	for _, frame := range frames {
		stroke(onPage(frame), pageColor)
	}
	for _, b := range boxes {
		// A dark line inside the bright one shows on a pale sprite too.
		if r := onPage(b); min(r.Dx(), r.Dy()) > 4 {
			stroke(r.Inset(1), color.NRGBA{A: 128})
		}
	}
	for _, b := range boxes {
		stroke(onPage(b), keptColor)
	}

	line := image.Pt(margin, panel.Max.Y+lineHeight+4)
	f.text(line, f.body, inkColor, caption)
	f.key(f.key(line.Add(image.Pt(0, lineHeight+2)), keptColor, "box"), removedColor, "air in a box")
	return f.RGBA
}
