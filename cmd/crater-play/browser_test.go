package main

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/site"
	"github.com/crater2d/crater/internal/testkit/windowtest"
)

// shared is the one build of the site, its server and the browser, which the first test to need them starts.
var shared struct {
	once     sync.Once
	err      error
	url      string
	browser  context.Context
	cleanups []func()
}

func stopShared() {
	for _, cleanup := range slices.Backward(shared.cleanups) {
		cleanup()
	}
}

// serveSite also serves copies under /stalled and /broken, whose programs never arrive.
func serveSite() error {
	dir, err := os.MkdirTemp("", "crater-site")
	if err != nil {
		return err
	}
	shared.cleanups = append(shared.cleanups, func() { _ = os.RemoveAll(dir) })
	if err := site.Build(context.Background(), dir); err != nil {
		return err
	}
	wasm, err := os.ReadFile(filepath.Join(dir, "crater-play.bin"))
	if err != nil {
		return err
	}
	mux := http.NewServeMux()
	for _, folder := range []string{"", "/stalled", "/broken"} {
		mux.Handle(folder+"/", http.StripPrefix(folder, site.Handler(dir)))
	}
	mux.Handle("/broken/crater-play.bin", http.NotFoundHandler())
	mux.HandleFunc("/stalled/crater-play.bin", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(len(wasm)))
		_, _ = w.Write(wasm[:len(wasm)/2+20_000])
		<-r.Context().Done()
	})
	server := httptest.NewServer(mux)
	shared.url, shared.cleanups = server.URL, append(shared.cleanups, server.Close)
	return nil
}

func startBrowser(chromium string) error {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium), chromedp.StartTimeout(windowtest.Patience),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true),
		// With no GPU, plain compositing is far cheaper than emulating one, and nobody sees the address bar.
		chromedp.Flag("disable-gpu-compositing", true), chromedp.Flag("disable-gpu-rasterization", true),
		chromedp.Flag("disable-features", "Translate,InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton"),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, stopProcess := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeBrowser := chromedp.NewContext(ctx)
	shared.browser, shared.cleanups = ctx, append(shared.cleanups, stopProcess, closeBrowser)
	return chromedp.Do(ctx)
}

// A page is a tab of Chromium.
type page struct {
	t   *testing.T
	ctx context.Context
}

// framesOnDemand makes a page draw only when the test calls drawFrames. Left to itself, a
// software renderer takes every core for as long as the test lasts.
const framesOnDemand = `{
	const nextFrame = requestAnimationFrame.bind(window);
	let waiting = [];
	window.requestAnimationFrame = callback => waiting.push(callback);
	window.drawFrames = async count => {
		while (count-- > 0) {
			const now = await new Promise(nextFrame);
			for (const callback of waiting.splice(0)) callback(now);
			await new Promise(done => setTimeout(done, 17)); // a tick
		}
		return 0;
	};
}`

// newPage opens a tab for as long as the test lasts.
func newPage(t *testing.T) page {
	t.Helper()
	windowtest.NeedSite(t)
	chromium := windowtest.Need(t, "chromium", "chromium-browser", "google-chrome")
	shared.once.Do(func() {
		if shared.err = serveSite(); shared.err == nil {
			shared.err = startBrowser(chromium)
		}
	})
	if shared.err != nil {
		t.Fatal(shared.err)
	}
	ctx, closeTab := chromedp.NewContext(shared.browser)
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	p := page{t, ctx}
	call(p, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: framesOnDemand})
	return p
}

// A device is a screen that the browser emulates.
type device struct {
	size    image.Point
	touch   bool
	density float64
}

var (
	desktop  = device{windowSize, false, 1}
	tablet   = device{windowSize, true, 1}
	upright  = device{image.Pt(390, 844), true, 1}
	sideways = device{image.Pt(844, 390), true, 1}
)

func (p page) emulate(d device) {
	p.t.Helper()
	options := []chromedp.EmulateViewportOption{chromedp.EmulateScale(d.density)}
	if d.touch {
		options = append(options, chromedp.EmulateTouch, chromedp.EmulateMobile)
	}
	p.do(chromedp.EmulateViewport(int64(d.size.X), int64(d.size.Y), options...))
}

// open goes to an address on the site, such as "/?scene=blast".
func (p page) open(d device, address string) {
	p.t.Helper()
	p.emulate(d)
	p.do(chromedp.Navigate(shared.url + address))
}

// play is open, and waits for the first frame.
func (p page) play(d device, address string) page {
	p.t.Helper()
	p.open(d, address)
	p.waitFor(`cover.hidden`)
	p.Wait("the first frame", func(picture image.Image) bool { return len(toolbar(picture, 0)) > 0 })
	return p
}

// show changes the scene as the history does, which costs far less than loading the program again.
func (p page) show(scene string) page {
	p.t.Helper()
	get(p, chromedp.Evaluate[int](`tell("scene", `+strconv.Quote(scene)+`)`))
	p.waitFor(`sceneInAddress() === ` + strconv.Quote(scene))
	return p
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

func call[P, R any](p page, command cdp.Command[P, R], params P) {
	p.t.Helper()
	if _, err := chromedp.Call(p.ctx, command, params); err != nil {
		p.t.Fatal(err)
	}
}

func (p page) Move(to image.Point) {
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, float64(to.X), float64(to.Y)))
}
func (p page) Click(at image.Point) { p.do(chromedp.MouseClickXY(float64(at.X), float64(at.Y))) }
func (p page) Key(name string)      { p.do(chromedp.KeyEvent(name)) }

// Tap starts and ends between two frames, as a quick tap does on a slow phone.
func (p page) Tap(at image.Point) {
	p.do(chromedp.TapXY(float64(at.X), float64(at.Y)))
	p.seeFingers()
}

// seeFingers outlasts the page's delay of a finger's end, and gives the game a frame to see that.
func (p page) seeFingers() {
	p.t.Helper()
	get(p, chromedp.Evaluate[int](`new Promise(done => setTimeout(done, 25)).then(() => drawFrames(3))`, chromedp.EvalAwaitPromise))
}

// touch reports all the fingers that are down.
func (p page) touch(kind input.DispatchTouchEventType, fingers ...image.Point) {
	p.t.Helper()
	points := []*input.TouchPoint{}
	for i, at := range fingers {
		points = append(points, &input.TouchPoint{X: float64(at.X), Y: float64(at.Y), ID: new(float64(i))})
	}
	call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
	if len(fingers) > 0 {
		p.frames(2)
	} else {
		p.seeFingers()
	}
}

func (p page) frames(n int) {
	p.t.Helper()
	get(p, chromedp.Evaluate[int](`drawFrames(`+strconv.Itoa(n)+`)`, chromedp.EvalAwaitPromise))
}

func (p page) picture() image.Image {
	p.t.Helper()
	p.frames(1)
	picture, err := png.Decode(bytes.NewReader(get(p, chromedp.CaptureScreenshot())))
	if err != nil {
		p.t.Fatal(err)
	}
	return picture
}

func (p page) Wait(what string, ok func(image.Image) bool) image.Image {
	p.t.Helper()
	return windowtest.Poll(p.t, what, p.picture, ok)
}

// until waits for something that takes no screenshot to see.
func (p page) until(what string, ok func() bool) {
	p.t.Helper()
	windowtest.Poll(p.t, what, func() image.Image { return image.Rect(0, 0, 1, 1) }, func(image.Image) bool {
		p.frames(1)
		return ok()
	})
}

// waitFor waits until a JavaScript expression is true.
func (p page) waitFor(expression string) {
	p.t.Helper()
	p.until(expression, func() bool { return get(p, chromedp.Evaluate[bool](expression)) })
}

func (p page) file(name string, content []byte) string {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o666); err != nil {
		p.t.Fatal(err)
	}
	return path
}

func (p page) drop(name string, content []byte) {
	p.t.Helper()
	p.dragIn([]string{p.file(name, content)})
}

// dragIn drops files and other items from outside the browser.
func (p page) dragIn(paths []string, items ...*input.DragDataItem) {
	p.t.Helper()
	data := &input.DragData{Items: append([]*input.DragDataItem{}, items...), Files: paths, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop} {
		call(p, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 5, Y: 5, Data: data})
	}
}

// toolbar returns the middles of the buttons that are not lit, in the row that ends so far above the bottom.
func toolbar(picture image.Image, above int) (middles []image.Point) {
	bottom, start := picture.Bounds().Max.Y-above, 0
	for x := range picture.Bounds().Max.X {
		if windowtest.Distance(picture.At(x, bottom-11), art.RGB(0x252e44)) > 2 {
			if x-start > 30 {
				middles = append(middles, image.Pt((start+x)/2, bottom-28))
			}
			start = x
		}
	}
	return middles
}
