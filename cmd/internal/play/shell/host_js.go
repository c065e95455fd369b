package shell

import (
	"strconv"
	"syscall/js"
)

// newHost binds the object that cmd/internal/site/index.html defines.
func newHost() host {
	page := js.Global().Get("craterPage")
	if page.IsUndefined() {
		return host{save: saveInWorkingDirectory} // In someone else's page this reports that it cannot.
	}
	return host{
		save: func(name string, content []byte) (string, error) {
			bytes := js.Global().Get("Uint8Array").New(len(content))
			js.CopyBytesToJS(bytes, content)
			page.Call("save", name, bytes)
			return "Look for " + name + " in your downloads.", nil
		},
		pick:     func() { page.Call("pick") },
		licences: func() { page.Call("licences") },
		show:     func(scene string) { page.Call("show", scene) },
		seed:     func(seed uint64) { page.Call("seed", strconv.FormatUint(seed, 10)) },
		density:  func() float64 { return page.Call("density").Float() },
		poll: func() (events []event) {
			for queue := page.Get("events"); queue.Length() > 0; {
				next := queue.Call("shift")
				e := event{kind: eventKind(next.Get("kind").String()), name: next.Get("name").String()}
				if content := next.Get("content"); !content.IsUndefined() {
					e.content = make([]byte, content.Length())
					js.CopyBytesToGo(e.content, content)
				}
				events = append(events, e)
			}
			return events
		},
	}
}
