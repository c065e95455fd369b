package main

import (
	"image"
	"testing"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/internal/testkit/windowtest"
)

func paddleAt(x int) func(image.Image) bool {
	return func(p image.Image) bool {
		return windowtest.Count(p, image.Rect(x-52, 498, x-40, 512), play.Blue, 8) > 80
	}
}

func paddleFollowsAFinger(p page) {
	p.emulate(tablet)
	p.frames(2)
	p.Tap(image.Pt(150, 450))
	p.Wait("the paddle under the finger", paddleAt(150))
}

func TestWindowBreakerSteersAndBites(t *testing.T) {
	w := open(t, "breaker")
	w.Do("keydown", "Left")
	w.Wait("the paddle at the wall", paddleAt(52))
	w.Do("keyup", "Left")
	w.Move(image.Pt(360, 450))
	w.Wait("the paddle under the pointer", paddleAt(360))
	w.Key("Tab")
	w.Wait("progress on the meter", func(p image.Image) bool {
		return windowtest.Count(p, image.Rect(796, 198, 938, 210), play.Green, 8) > 10
	})
}
