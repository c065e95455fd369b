package shell

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/crater2d/crater/internal/tool/atomicfile"
)

// A host is what surrounds the window: the desktop, or the page of crater-site.
type host struct {
	// save keeps a file for the player, and returns a message that says where.
	save func(name string, content []byte) (string, error)

	// These are nil on the desktop.
	pick     func()             // asks for a file, which comes as an event
	licences func()             // shows them
	show     func(scene string) // puts the scene in the history; empty is the menu
	seed     func(uint64)       // puts it in the address
	density  func() float64     // the screen's pixels in a CSS pixel, at the present zoom
	poll     func() []event
}

// An event is something that happened to the page.
type event struct {
	kind    eventKind
	name    string // of the file or the scene
	content []byte
}

// The page uses these names.
type eventKind string

const (
	fileEvent       eventKind = "file" // picked or dropped
	unreadableEvent eventKind = "unreadable"
	tooLargeEvent   eventKind = "too large"
	noFileEvent     eventKind = "no file"      // text or a link was dropped
	notOneFileEvent eventKind = "not one file" // a folder or several files were dropped
	sceneEvent      eventKind = "scene"        // by Back or Forward
	interruptEvent  eventKind = "interrupt"    // the focus has gone, or a touch was cancelled
	restartEvent    eventKind = "restart"      // the page has reloaded, as it lost its WebGL context
)

// saveInWorkingDirectory numbers the name if need be, so as to replace no file.
func saveInWorkingDirectory(name string, content []byte) (string, error) {
	path, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	ext := filepath.Ext(path)
	for n, stem := 2, strings.TrimSuffix(path, ext); ; n++ {
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			break
		} else if err != nil {
			return "", err
		}
		path = fmt.Sprintf("%s-%d%s", stem, n, ext)
	}
	return "Saved " + path, atomicfile.Write(atomicfile.File{Path: path, Write: func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}})
}
