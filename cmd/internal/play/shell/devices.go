package shell

import (
	"runtime"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
)

const (
	mouse = ebiten.TouchID(-1)

	repeatDelay, repeatEvery = 20, 4 // ticks
)

// devices turns the keyboard, the mouse and fingers into a play.Input.
type devices struct {
	cursor   collide.Vec
	touchIDs []ebiten.TouchID
	contacts []contact
	tracker  tracker
}

// A contact is a finger, or the mouse with its left button down.
type contact struct {
	id    ebiten.TouchID
	at    collide.Vec // in stage units
	fresh bool        // it came down in this tick
}

func (d *devices) read(camera ebitenview.Camera, buttons []button) play.Input {
	var held, fresh play.Actions
	key := func(a play.Action, k ebiten.Key) {
		// A key can go down and up again within one slow frame.
		if inpututil.IsKeyJustPressed(k) {
			fresh = fresh.With(a)
		}
		if ebiten.IsKeyPressed(k) {
			held = held.With(a)
		}
	}
	key(actionFullScreen, ebiten.KeyF11)
	for _, b := range buttons {
		for _, k := range b.Keys {
			key(b.Action, k)
		}
	}

	cursor := play.V(ebiten.CursorPositionF())
	at, last := camera.ToMap(cursor), camera.ToMap(d.cursor)
	d.contacts = d.contacts[:0]
	if clicked := inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft); clicked || ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) {
		d.contacts = append(d.contacts, contact{mouse, at, clicked})
	}
	d.touchIDs = ebiten.AppendTouchIDs(d.touchIDs[:0])
	slices.Sort(d.touchIDs)
	for _, id := range d.touchIDs {
		d.contacts = append(d.contacts, contact{id, camera.ToMap(play.V(ebiten.TouchPositionF(id))), inpututil.TouchPressDuration(id) == 1})
	}
	var hover *collide.Vec
	if cursor != d.cursor {
		hover, d.cursor = &at, cursor
	}

	in := d.tracker.update(held, fresh, d.contacts, hover, buttons)
	if ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) || ebiten.IsMouseButtonPressed(ebiten.MouseButtonMiddle) {
		in.Pointer.Pan = at.Sub(last)
	}
	if _, in.Pointer.Wheel = ebiten.Wheel(); runtime.GOOS == "js" {
		in.Pointer.Wheel /= 100 // Browsers report pixels.
	}
	return in
}

// A tracker follows presses from tick to tick. A contact that starts on the bar
// works its buttons, and the first that starts on the stage is the pointer.
type tracker struct {
	held    play.Actions
	ignored play.Actions // held since before the scene began
	heldFor [64]int
	pointer play.Pointer
	owner   ebiten.TouchID // of the pointer, while it is held
	onBar   []ebiten.TouchID
}

// restart ignores whatever is down until it is let go, so that the press which
// opens a scene does nothing in it.
func (t *tracker) restart() {
	*t = tracker{ignored: ^play.Actions(0), pointer: play.Pointer{At: t.pointer.At, Touch: t.pointer.Touch}}
}

// update takes the actions whose keys are down and have just gone down, and the
// mouse's place if it has moved.
func (t *tracker) update(held, fresh play.Actions, contacts []contact, hover *collide.Vec, buttons []button) play.Input {
	was := t.pointer
	p := play.Pointer{At: was.At, Touch: was.Touch}
	if hover != nil && hover.Y < play.Height {
		p.At, p.Touch = *hover, false
	}
	t.onBar = slices.DeleteFunc(t.onBar, func(id ebiten.TouchID) bool {
		return !slices.ContainsFunc(contacts, func(c contact) bool { return c.id == id && !c.fresh })
	})
	for _, c := range contacts {
		if c.fresh && c.at.Y >= play.Height {
			t.onBar = append(t.onBar, c.id)
		}
		switch {
		case slices.Contains(t.onBar, c.id):
			for _, b := range buttons {
				if len(b.Keys) > 0 && b.box.Contains(c.at) {
					held = held.With(b.Action)
					if c.fresh {
						fresh = fresh.With(b.Action)
					}
				}
			}
		case was.Held && c.id == t.owner, !was.Held && !p.Held && c.fresh:
			p.At, p.Touch, p.Held, p.Pressed, t.owner = c.at, c.id != mouse, true, c.fresh, c.id
		}
	}
	p.Moved, p.Released = p.At != was.At, was.Held && !p.Held

	t.ignored &= held &^ fresh
	held = held&^t.ignored | fresh
	in := play.Input{Held: held, Pressed: fresh, Released: t.held &^ held, Repeated: fresh, Pointer: p}
	for a := range play.Action(len(t.heldFor)) {
		if t.heldFor[a]++; !held.Has(a) || fresh.Has(a) {
			t.heldFor[a] = 0
		}
		if n := t.heldFor[a]; n >= repeatDelay && n%repeatEvery == 0 {
			in.Repeated = in.Repeated.With(a)
		}
	}
	t.held, t.pointer = held, p
	return in
}
