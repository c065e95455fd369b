package main

import (
	"image"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/shell"
	"github.com/crater2d/crater/internal/testkit/windowtest"
)

// A player is the real window or the real page, which must pass the same trials.
type player interface {
	Move(to image.Point)
	Click(at image.Point)
	Key(name string)
	Wait(what string, ok func(image.Image) bool) image.Image
}

// Places in the labs, with seed 1.
var (
	onMoon      = image.Pt(200, 290)
	inHollow    = image.Pt(380, 225) // within the moon's box, but clear of its pixels
	inOpenSpace = image.Pt(590, 120)
	verdictTag  = image.Rect(200, 17, 500, 39)

	firstShot   = image.Pt(130, 380)
	toOtherPane = image.Pt(476, 0)
)

func isRed(p image.Image, at image.Point) bool {
	r, g, b, _ := p.At(at.X, at.Y).RGBA()
	return r > 0x8000 && r > 2*g && r > 2*b
}

func isEarth(p image.Image, at image.Point) bool {
	r, g, b, _ := p.At(at.X, at.Y).RGBA()
	return r > g && g > b
}

func isSky(p image.Image, at image.Point) bool {
	r, _, b, _ := p.At(at.X, at.Y).RGBA()
	return b > 0x9000 && b > r+0x1000
}

// selectedCard returns the left edge of the menu's highlighted card, or 0.
func selectedCard(p image.Image) int {
	for x := range shell.Width {
		if windowtest.Count(p, image.Rect(x, 380, x+1, 460), play.Amber, 8) == 80 {
			return x
		}
	}
	return 0
}

func showsMenu(p image.Image) bool { return selectedCard(p) != 0 }

func boxesTurnRed(p player) {
	const onHull = 24 // up and to the right of the rocket's middle, past its window
	shapes := func(rocket image.Point, red bool) func(image.Image) bool {
		return func(picture image.Image) bool {
			hull := rocket.Add(image.Pt(onHull*3/4, -onHull*5/4))
			r, _, _, _ := picture.At(hull.X, hull.Y).RGBA()
			return r > 0x8000 && isRed(picture, onMoon) == red && isRed(picture, hull) == red
		}
	}
	p.Move(inOpenSpace)
	p.Wait("two shapes, apart", shapes(inOpenSpace, false))
	p.Move(inHollow)
	p.Wait("both shapes to turn red", shapes(inHollow, true))
	p.Wait("the false hit to be called out", func(picture image.Image) bool {
		return windowtest.Count(picture, verdictTag, play.Amber, 8) > 2000
	})
	p.Key("4")
	p.Wait("the pixel test to clear them", shapes(inHollow, false))
}

func bothPanes(is func(image.Image, image.Point) bool) func(image.Image) bool {
	return func(p image.Image) bool { return is(p, firstShot) && is(p, firstShot.Add(toOtherPane)) }
}

func clickLeavesCrater(p player) {
	p.Wait("whole ground", bothPanes(isEarth))
	p.Click(firstShot)
	beyond := firstShot.Add(image.Pt(45, 0))
	p.Wait("a crater with ground beside it", func(picture image.Image) bool { return bothPanes(isSky)(picture) && isEarth(picture, beyond) })
	p.Key("r")
	p.Wait("the rollback", bothPanes(isEarth))
}
