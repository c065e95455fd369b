package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/internal/testkit/windowtest"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

var purple = color.NRGBA{0x80, 0x20, 0xc0, 0xff}

func showsPurple(picture image.Image) bool {
	return windowtest.Count(picture, picture.Bounds(), purple, 6) > 20_000
}

// noticeEnd returns the y below the rule along the bottom of a notice, or 0.
func noticeEnd(picture image.Image, c color.Color) int {
	size := picture.Bounds().Size()
	for y := size.Y / 2; y > 0; y-- {
		if windowtest.Count(picture, image.Rect(0, y, size.X, y+1), c, 4) == size.X {
			return y + 1
		}
	}
	return 0
}

func showsNotice(c color.Color) func(image.Image) bool {
	return func(picture image.Image) bool { return noticeEnd(picture, c) > 0 }
}

func TestPageExplainsItself(t *testing.T) {
	p := newPage(t)
	for _, c := range [][2]string{
		{"/stalled/", "Loading… 50% of "},
		{"/broken/", "Crater could not start: crater-play.bin: 404 Not Found"},
		{"/?scene=<b>golf</b>", `no game or lab is called "<b>golf</b>": choose from `},
		{"/?seed=abc", "The address has seed=abc, but seed must be a whole number from 0"},
	} {
		p.open(desktop, c[0])
		p.waitFor(`!cover.hidden && message.textContent.startsWith(` + strconv.Quote(c[1]) + `) && !message.textContent.includes("--")`)
	}
}

func TestPageWithAMouse(t *testing.T) {
	p := newPage(t).play(desktop, "/?scene=boxes&seed=1")
	boxesTurnRed(p)
	clickLeavesCrater(p.show("blast"))
	p.drop("notes.png", []byte(strings.Repeat("not a picture", 9)))
	p.Wait("a message, and the old level", func(picture image.Image) bool { return showsNotice(play.Red)(picture) && !showsPurple(picture) })
	p.drop("level.png", levelPNG(t, purple))
	p.Wait("the dropped level", showsPurple)

	get(p, chromedp.Evaluate[int](`history.back(); 0`))
	menu := p.Wait("Back to show the menu", showsMenu)
	p.waitFor(`location.search === "?seed=1"`)
	get(p, chromedp.Evaluate[int](`window.open = address => window.opened = address; 0`))
	buttons := toolbar(menu, 0)
	p.Click(buttons[len(buttons)-3])
	p.waitFor(`window.opened === "crater-licenses.txt"`)

	get(p, chromedp.Evaluate[int](`history.forward(); 0`))
	p.Wait("Forward to show the lab again", func(picture image.Image) bool { return !showsMenu(picture) && showsPurple(picture) })
	p.Key("\x1b")
	p.waitFor(`location.search === "?seed=1"`)

	const swallowed = `!document.querySelector("canvas").dispatchEvent(new KeyboardEvent("keydown", {code: "ArrowLeft", altKey: true, cancelable: true}))`
	if get(p, chromedp.Evaluate[bool](swallowed)) {
		t.Error("Alt+← does not reach the browser")
	}
	p.show("artillery").Key("n")
	p.waitFor(`location.search === "?seed=2&scene=artillery"`)
	get(p, chromedp.Evaluate[int](`window.old = true; document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(); 0`))
	windowtest.Poll(t, "a reload", func() image.Image { return image.Rect(0, 0, 1, 1) }, func(image.Image) bool {
		loaded, err := chromedp.Run(p.ctx, chromedp.Evaluate[bool](`!window.old && document.readyState === "complete"`))
		return err == nil && loaded // It fails while the page is away.
	})
	p.waitFor(`cover.hidden && location.search === "?seed=2&scene=artillery" && !location.hash`)
	p.Wait("word of the restart", showsNotice(play.Amber))
}

// photo returns a JPEG with purple ground under a white sky.
func photo(t *testing.T) []byte {
	picture := image.NewRGBA(image.Rect(0, 0, 300, 200))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(0, 96, 300, 200), image.NewUniform(purple), image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := jpeg.Encode(&file, picture, nil); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// TestPageOnAPhone shares one tab between its trials, as loading the program is most of their cost.
func TestPageOnAPhone(t *testing.T) {
	p := newPage(t).play(upright, "/?scene=sandbox&seed=1")
	for _, trial := range []struct {
		name, scene string
		run         func(page)
	}{
		{"the sandbox pours and rewinds", "sandbox", sandboxPoursAndRewinds},
		{"artillery fits either way up", "artillery", artilleryFitsEitherWayUp},
		{"the paddle follows a finger", "breaker", paddleFollowsAFinger},
		{"a photo is mended, blasted and saved", "blast", photoIsMendedBlastedAndSaved},
	} {
		t.Run(trial.name, func(t *testing.T) {
			p := page{t, p.ctx}
			p.emulate(upright)
			trial.run(p.show(trial.scene))
		})
	}
}

func photoIsMendedBlastedAndSaved(p page) {
	t := p.t
	downloads := t.TempDir()
	call(p, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: downloads})
	call(p, cdppage.SetInterceptFileChooserDialog, cdppage.SetInterceptFileChooserDialogParams{Enabled: true})
	buttons := toolbar(p.picture(), 0)
	file := buttons[len(buttons)-3]
	choose := func(notice color.Color, i int) {
		t.Helper()
		picture := p.Wait("a notice", showsNotice(notice))
		p.Tap(toolbar(picture, picture.Bounds().Dy()-noticeEnd(picture, notice))[i])
	}

	get(p, chromedp.Evaluate[int](`picker.onclick = () => { window.asked = navigator.userActivation.isActive }; 0`))
	p.Tap(file)
	choose(play.Blue, 0)
	p.waitFor(`window.asked === true`)
	p.do(chromedp.SetUploadFiles("#picker", []string{p.file(strings.Repeat("holiday", 30)+".jpg", photo(t))}))
	choose(play.Amber, 0)
	p.Wait("the mended level", showsNotice(play.Green))

	// Of a pinch, a cancelled touch, one that loses the focus and a tap, only the tap fires.
	a, b := image.Pt(100, 250), image.Pt(280, 250)
	p.touch(input.DispatchTouchEventTypeTouchStart, a)
	p.touch(input.DispatchTouchEventTypeTouchStart, a, b)
	p.touch(input.DispatchTouchEventTypeTouchMove, a.Sub(image.Pt(45, 0)), b.Add(image.Pt(45, 0)))
	p.touch(input.DispatchTouchEventTypeTouchEnd)
	p.touch(input.DispatchTouchEventTypeTouchStart, a)
	p.touch(input.DispatchTouchEventTypeTouchCancel)
	p.touch(input.DispatchTouchEventTypeTouchStart, b)
	get(p, chromedp.Evaluate[int](`document.querySelector("canvas").blur(); 0`))
	p.touch(input.DispatchTouchEventTypeTouchEnd)
	p.Tap(image.Pt(195, 250))

	p.Tap(file)
	choose(play.Blue, 3)
	var saved *terrain.Map
	p.until("the download", func() bool {
		saved, _, _ = level.Load(filepath.Join(downloads, "crater-blast.crater"), "", nil)
		return saved != nil
	})
	const disc = 2821 // pixels, at radius 30
	if removed := 300*104 - saved.Count(terrain.Filter{}); removed < disc/2 || removed > disc || saved.Solid(150, 50) || !saved.Solid(100, 130) || !saved.Solid(200, 130) {
		t.Errorf("want no sky and one crater in the middle, but %d pixels of ground went", removed)
	}
	if files, _ := os.ReadDir(downloads); len(files) != 1 {
		t.Errorf("the downloads are %v", files)
	}

	p.Tap(file)
	choose(play.Blue, 1)
	p.Wait("the built-in level", func(picture image.Image) bool { return !showsPurple(picture) })
	p.emulate(sideways)
	p.Wait("one row of buttons", func(picture image.Image) bool { return len(toolbar(picture, 0)) > 2*len(buttons)-2 })
}

// hasSharpLabels looks at the toolbar on a screen of 320 × 240 at density 2. A picture drawn
// at half the size and enlarged has every column twice, or is blurred.
func hasSharpLabels(picture image.Image) bool {
	var edges [2]int
	for y := 480 - 75; y < 480-45; y++ {
		for x := range 639 {
			if windowtest.Distance(picture.At(x, y), picture.At(x+1, y)) > 130 {
				edges[x%2]++
			}
		}
	}
	return min(edges[0], edges[1]) > 20
}

func TestPageIsSharpOnADenseScreen(t *testing.T) {
	p := newPage(t)
	p.open(device{image.Pt(320, 240), true, 2}, "/?scene=boxes")
	p.waitFor(`cover.hidden`)
	p.Wait("the label of a button, with edges one pixel sharp", hasSharpLabels)
}

func TestPageFollowsTheBrowsersZoom(t *testing.T) {
	p := newPage(t).play(device{image.Pt(640, 480), true, 1}, "/?scene=breaker")
	p.emulate(device{image.Pt(320, 240), true, 2})
	picture := p.Wait("the label of a button, with edges one pixel sharp", hasSharpLabels)
	buttons := toolbar(picture, 10) // which clears the corners, at twice the size
	p.Tap(image.Pt(buttons[len(buttons)-1].X/2, 240-28))
	buttons = toolbar(p.picture(), 10) // The tap has hit More, and Menu is now before it.
	p.Tap(image.Pt(buttons[len(buttons)-2].X/2, 240-28))
	p.waitFor(`sceneInAddress() === ""`)
}
