package main

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/shell"
	"github.com/crater2d/crater/cmd/internal/site"
	"github.com/crater2d/crater/internal/testkit/windowtest"
)

// A page is a tab of Chromium.
type page struct {
	t   *testing.T
	ctx context.Context
}

func (p page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	get(p, chromedp.Steps(actions...))
}

func get[T any](p page, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, windowtest.Patience)
	defer cancel()
	v, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatal(err)
	}
	return v
}

func (p page) Move(to image.Point) {
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, float64(to.X), float64(to.Y)))
}
func (p page) Click(at image.Point) { p.do(chromedp.MouseClickXY(float64(at.X), float64(at.Y))) }
func (p page) Tap(at image.Point)   { p.do(chromedp.TapXY(float64(at.X), float64(at.Y))) }
func (p page) Key(name string)      { p.do(chromedp.KeyEvent(name)) }

func (p page) Wait(what string, ok func(image.Image) bool) image.Image {
	p.t.Helper()
	return windowtest.Poll(p.t, what, func() image.Image {
		picture, err := png.Decode(bytes.NewReader(get(p, chromedp.CaptureScreenshot())))
		if err != nil {
			p.t.Fatal(err)
		}
		return picture
	}, ok)
}

// waitFor waits until a JavaScript expression is true.
func (p page) waitFor(expression string) {
	p.t.Helper()
	p.Wait(expression, func(image.Image) bool { return get(p, chromedp.Evaluate[bool](expression)) })
}

func (p page) open(url string, options ...chromedp.EmulateViewportOption) {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(int64(windowSize.X), int64(windowSize.Y), options...), chromedp.Navigate(url))
}

func (p page) play(url string, options ...chromedp.EmulateViewportOption) page {
	p.t.Helper()
	p.open(url, options...)
	p.Wait("the first frame", showsBar)
	return p
}

func (p page) drop(name string, content []byte) {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o666); err != nil {
		p.t.Fatal(err)
	}
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop} {
		if _, err := chromedp.Call(p.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 5, Y: 5, Data: data}); err != nil {
			p.t.Fatal(err)
		}
	}
}

// browse starts Chromium, for as long as the test lasts.
func browse(t *testing.T, chromium string) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium), chromedp.StartTimeout(windowtest.Patience),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

func TestPage(t *testing.T) {
	chromium, dir := windowtest.Need(t, "chromium", "chromium-browser", "google-chrome"), t.TempDir()
	if err := site.Build(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	wasm, err := os.ReadFile(filepath.Join(dir, "crater-play.wasm"))
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	for _, folder := range []string{"", "/stalled", "/broken"} {
		mux.Handle(folder+"/", http.StripPrefix(folder, site.Handler(dir)))
	}
	mux.Handle("/broken/crater-play.wasm", http.NotFoundHandler())
	mux.HandleFunc("/stalled/crater-play.wasm", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(len(wasm)))
		_, _ = w.Write(wasm[:len(wasm)/2+100_000])
		<-r.Context().Done()
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	tab := browse(t, chromium)
	says := func(text string) string {
		return `!cover.hidden && document.getElementById("status").textContent.includes(` + strconv.Quote(text) + `)`
	}

	t.Run("loading shows its progress", func(t *testing.T) {
		p := page{t, tab}
		p.open(server.URL + "/stalled/")
		p.waitFor(says("50%"))
	})
	t.Run("a failed download is explained", func(t *testing.T) {
		p := page{t, tab}
		p.open(server.URL + "/broken/")
		p.waitFor(says("crater-play.wasm: 404"))
	})
	t.Run("an unknown scene is explained, as text", func(t *testing.T) {
		p := page{t, tab}
		p.open(server.URL + "/?scene=<b>golf</b>")
		p.waitFor(says(`no game or lab is called "<b>golf</b>"`))
	})
	t.Run("the boxes turn red", func(t *testing.T) {
		boxesTurnRed(page{t, tab}.play(server.URL + "/?scene=boxes"))
	})
	t.Run("a click leaves a crater, and a dropped picture is played", func(t *testing.T) {
		p := page{t, tab}.play(server.URL + "/?scene=blast&seed=1")
		clickLeavesCrater(p)

		p.drop("notes.png", []byte(strings.Repeat("not a picture", 9)))
		p.Wait("a message, and the old level", func(picture image.Image) bool {
			return windowtest.Count(picture, image.Rect(0, 520, shell.Width, 526), play.Red, 8) > 200 && isEarth(picture, firstShot)
		})
		purple := color.NRGBA{0x80, 0x20, 0xc0, 0xff}
		p.drop("level.png", levelPNG(t, purple))
		p.Wait("the dropped level", func(picture image.Image) bool {
			return windowtest.Count(picture, picture.Bounds(), purple, 2) > 50_000
		})
	})
	t.Run("touch works the stage and the buttons", func(t *testing.T) {
		p := page{t, tab}.play(server.URL+"/?scene=blast&seed=1", chromedp.EmulateTouch)
		p.Tap(firstShot)
		p.Wait("a crater", bothPanes(isSky))
		p.Tap(image.Pt(shell.Width-40, stageHeight+30))
		p.Wait("the menu", showsMenu)
	})
	t.Run("both games answer a finger", func(t *testing.T) {
		p := page{t, tab}.play(server.URL+"/?scene=artillery&seed=1", chromedp.EmulateTouch)
		p.Wait("the shell in hand", chosen(0))
		p.Tap(image.Pt(103, 505))
		p.Wait("the grenade in hand", chosen(1))
		p.play(server.URL+"/?scene=breaker&seed=1", chromedp.EmulateTouch)
		p.Tap(image.Pt(150, 450))
		p.Wait("the paddle under the finger", paddleAt(150))
	})
}
