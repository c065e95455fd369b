package shell

import (
	"runtime"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/collide"
)

const mouse = ebiten.TouchID(-1)

// A reading is the state of the keyboard, the mouse and the fingers in one tick, in stage units.
type reading struct {
	held, fresh play.Actions // whose keys are down, and have just gone down
	contacts    []contact
	hover       *collide.Vec // where the mouse is, if it has moved
	pan         collide.Vec  // by the right or middle button
	wheel       float64
	interrupted bool // the window has just lost the focus
}

// A contact is a finger, or the mouse with its left button down.
type contact struct {
	id    ebiten.TouchID
	at    collide.Vec
	fresh bool // it came down in this tick
}

// devices reads Ebitengine's input.
type devices struct {
	cursor   collide.Vec
	focused  bool
	touchIDs []ebiten.TouchID
}

// read takes the number of the screen's pixels in a stage unit.
func (d *devices) read(zoom float64, buttons []button) (r reading) {
	key := func(a play.Action, k ebiten.Key) {
		// A key can go down and up again within one slow frame.
		if inpututil.IsKeyJustPressed(k) {
			r.fresh = r.fresh.With(a)
		}
		if ebiten.IsKeyPressed(k) {
			r.held = r.held.With(a)
		}
	}
	key(actionFullScreen, ebiten.KeyF11)
	for _, b := range buttons {
		for _, k := range b.Keys {
			key(b.Action, k)
		}
	}

	cursor := play.V(ebiten.CursorPositionF())
	at := cursor.Scale(1 / zoom)
	if clicked := inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft); clicked || ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) {
		r.contacts = append(r.contacts, contact{mouse, at, clicked})
	}
	if ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) || ebiten.IsMouseButtonPressed(ebiten.MouseButtonMiddle) {
		r.pan = cursor.Sub(d.cursor).Scale(1 / zoom)
	}
	if cursor != d.cursor {
		r.hover, d.cursor = &at, cursor
	}
	if _, r.wheel = ebiten.Wheel(); runtime.GOOS == "js" {
		r.wheel /= 100 // Browsers report pixels.
	}

	d.touchIDs = ebiten.AppendTouchIDs(d.touchIDs[:0])
	slices.Sort(d.touchIDs)
	for _, id := range d.touchIDs {
		r.contacts = append(r.contacts, contact{id, play.V(ebiten.TouchPositionF(id)).Scale(1 / zoom), inpututil.TouchPressDuration(id) == 1})
	}

	focused := ebiten.IsFocused()
	r.interrupted, d.focused = d.focused && !focused, focused
	return r
}
