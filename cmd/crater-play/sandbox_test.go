package main

import (
	"image"
	"testing"

	"github.com/chromedp/cdproto/input"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/internal/testkit/windowtest"
)

func TestWindowSandboxRewindsABlast(t *testing.T) {
	p := open(t, "sandbox")
	inYard, sliderStart := image.Pt(640, 505), image.Pt(76, 578)
	var whole uint32
	red := func(picture image.Image) (sum uint32) { // of a patch, as debris may hang over any one pixel
		for i := range 16 * 16 {
			r, _, _, _ := picture.At(inYard.X-8+i%16, inYard.Y-8+i/16).RGBA()
			sum += r
		}
		return sum
	}
	p.Wait("whole ground", func(picture image.Image) bool {
		whole = red(picture)
		return isEarth(picture, inYard)
	})
	p.Key("p") // or the debris would fill the crater again
	p.Click(inYard)
	p.Wait("a crater", func(picture image.Image) bool { return red(picture) < whole*5/6 })
	p.Click(sliderStart)
	p.Wait("the ground again", func(picture image.Image) bool { return red(picture) == whole })
}

func sandboxPoursAndRewinds(p page) {
	sandButton, inSky, sliderStart := image.Pt(170, 704), image.Pt(195, 200), image.Pt(70, 764)
	grains := func(picture image.Image) int {
		return windowtest.Count(picture, image.Rect(170, 180, 220, 280), art.RGB(0xe9c577), 32)
	}
	p.Tap(sandButton)
	p.touch(input.DispatchTouchEventTypeTouchStart, inSky)
	p.Wait("falling sand", func(picture image.Image) bool { return grains(picture) > 40 })
	p.touch(input.DispatchTouchEventTypeTouchEnd)
	p.Tap(sliderStart)
	p.Wait("time to wait at the start", func(picture image.Image) bool {
		return grains(picture) == 0 && windowtest.Count(picture, image.Rect(0, 740, 60, 790), play.Amber, 8) > 1000
	})
}
