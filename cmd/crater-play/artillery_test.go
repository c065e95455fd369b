package main

import (
	"image"
	"testing"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/internal/testkit/windowtest"
)

// chosen sees which slot of artillery's weapons is in hand.
func chosen(slot int) func(image.Image) bool {
	return func(p image.Image) bool {
		return windowtest.Count(p, image.Rect(25, 480, 55, 486).Add(image.Pt(62*slot, 0)), play.Amber, 8) >= 30
	}
}

func TestWindowArtilleryShotHurtsAndRewinds(t *testing.T) {
	health := func(p image.Image) int {
		return windowtest.Count(p, image.Rect(20, 38, 232, 45), art.RGB(0xff5a52), 4)
	}
	w := open(t, "artillery")
	full := health(w.Wait("the shell in hand", chosen(0)))
	w.Click(image.Pt(103, 505))
	w.Wait("the grenade in hand", chosen(1))
	w.Click(image.Pt(41, 505))
	w.Wait("the shell again", chosen(0))
	w.Key("space") // The weakest shot lands at the puffin's own feet.
	w.Wait("lost health", func(p image.Image) bool { return health(p) < full-100 })
	w.Key("r")
	w.Wait("the rewind", func(p image.Image) bool { return health(p) == full })
}

func artilleryFitsEitherWayUp(p page) {
	// A finger chooses a slot of the tray, which is then framed.
	choose := func(slot image.Rectangle) {
		p.Wait("the tray", func(picture image.Image) bool {
			return windowtest.Count(picture, image.Rect(0, slot.Min.Y-1, 390, slot.Min.Y+3), play.Amber, 8) >= 30
		})
		p.Tap(slot.Min.Add(slot.Size().Div(2)))
		p.Wait("a frame round the slot", func(picture image.Image) bool {
			return windowtest.Count(picture, image.Rect(slot.Min.X+10, slot.Min.Y-1, slot.Max.X-10, slot.Min.Y+3), play.Amber, 8) >= 30
		})
	}
	choose(image.Rect(306, 622, 380, 672))
	p.emulate(sideways)
	choose(image.Rect(72, 272, 134, 322))
}
