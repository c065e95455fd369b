package main

import (
	"image"
	"testing"
)

// sandboxRewinds blasts a crater in the castle's yard, and drags the slider back.
func sandboxRewinds(p player) {
	inYard, sliderStart := image.Pt(640, 505), image.Pt(76, 578)
	var whole uint32
	red := func(picture image.Image) uint32 {
		r, _, _, _ := picture.At(inYard.X, inYard.Y).RGBA()
		return r
	}
	p.Wait("whole ground", func(picture image.Image) bool {
		whole = red(picture)
		return isEarth(picture, inYard)
	})
	p.Key("p") // or the debris would fill the crater again
	p.Click(inYard)
	p.Wait("a crater", func(picture image.Image) bool { return red(picture) < whole*2/3 })
	p.Click(sliderStart)
	p.Wait("the ground again", func(picture image.Image) bool { return red(picture) == whole })
}

func TestWindowSandboxRewinds(t *testing.T) { sandboxRewinds(open(t, "sandbox")) }
