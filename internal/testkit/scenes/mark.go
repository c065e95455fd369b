package scenes

import (
	"image"
	"image/color"
	"image/draw"
)

var walkerColor = color.NRGBA{0, 130, 40, 200}

// Mark draws a rectangle, such as a walker, on the latest frame.
func (st *Strip) Mark(r image.Rectangle) {
	if len(st.frames) > 0 {
		draw.Draw(st.frames[len(st.frames)-1], r, image.NewUniform(walkerColor), image.Point{}, draw.Over)
	}
}
