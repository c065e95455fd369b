package main

import (
	"encoding/base64"
	"fmt"
	"image"
	"os"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/crater2d/crater/cmd/internal/play"
)

// dragFromAPage drops a picture as another window of the browser offers it: a link, some
// HTML, and a file that is on no disk.
func (p page) dragFromAPage(name string, content []byte) {
	p.t.Helper()
	get(p, chromedp.Evaluate[int](fmt.Sprintf(`{
		const dataTransfer = new DataTransfer();
		dataTransfer.setData("text/uri-list", location.origin + "/picture");
		dataTransfer.setData("text/html", "<img src=/picture>");
		const item = dataTransfer.items.add(new File([Uint8Array.from(atob(%q), c => c.charCodeAt(0))], %q));
		if (item.webkitGetAsEntry() !== null) throw new Error("the file is on a disk");
		document.querySelector("canvas").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	}; 0`, base64.StdEncoding.EncodeToString(content), name)))
}

func TestPageOpensOrRefusesWhateverIsDropped(t *testing.T) {
	p := newPage(t).play(desktop, "/?scene=blast&seed=1")
	p.dragFromAPage("level.png", levelPNG(t, purple))
	p.Wait("the dragged picture", showsPurple)

	get(p, chromedp.Evaluate[int](`craterPage.events.push = function(e) { window.told = e.kind; return Array.prototype.push.call(this, e) }; 0`))
	film := p.file("film.mp4", nil)
	if err := os.Truncate(film, 1<<29+1); err != nil {
		t.Fatal(err)
	}
	item := func(kind, data string) *input.DragDataItem { return &input.DragDataItem{MimeType: kind, Data: data} }
	for _, c := range []struct {
		what, told string
		drop       func()
	}{
		{"text", "no file", func() { p.dragIn(nil, item("text/plain", "hello")) }},
		{"a link", "no file", func() { p.dragIn(nil, item("text/uri-list", shared.url+"/crater-licenses.txt")) }},
		{"a folder", "not one file", func() { p.dragIn([]string{t.TempDir()}) }},
		{"two files", "not one file", func() { p.dragIn([]string{p.file("a.png", nil), p.file("b.png", nil)}) }},
		{"a film", "too large", func() { p.dragIn([]string{film}) }},
		{"an empty file with no name", "file", func() { p.dragFromAPage("", nil) }},
	} {
		get(p, chromedp.Evaluate[int](`window.told = ""; 0`))
		c.drop()
		p.waitFor(fmt.Sprintf(`told === %q`, c.told))
		p.Wait("a message about "+c.what+", and the old level", func(picture image.Image) bool {
			return showsNotice(play.Red)(picture) && showsPurple(picture)
		})
		p.drop("level.png", levelPNG(t, purple))
		p.Wait("a good file to replace the message", showsNotice(play.Green))
	}
}
