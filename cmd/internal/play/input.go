package play

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
)

// Input is what the player did in one tick, by keyboard, mouse or touch.
type Input struct {
	// Demo says that the computer is at the controls. All else is then zero.
	Demo bool

	// Interrupted says that whatever was held has been dropped, with no release: the
	// window lost the focus or changed its size, a notice wants an answer, or the game
	// was put aside. Abandon any charge or drag.
	Interrupted bool

	// Held, Pressed and Released are the actions whose key or button is down, has
	// just gone down, or has just come up. Repeated is Pressed, and then again
	// and again while held, as when typing.
	Held, Pressed, Released, Repeated Actions

	// Slider is the value, from 0 to 1, of the slider whose action is held.
	Slider float64

	Pointer Pointer
}

// A Pointer is the mouse, or the fingers on the stage.
//
// A drag starts with Pressed, and ends with either Released or Cancelled. A second
// finger cancels it, and then the fingers only pan and zoom until all have lifted.
// So do what cannot be taken back on Released or [Pointer.Clicked], not on Pressed.
// A finger's press comes a few ticks late, so most pinches never start a drag.
type Pointer struct {
	At    collide.Vec // in stage units, and midway between two fingers; a drag may take it outside
	From  collide.Vec // where the latest drag started
	Moved bool        // since the last tick; never for two fingers
	Touch bool        // it is a finger, so it cannot hover
	Away  bool        // the mouse has left the stage, and At is where it was last on it

	Held, Pressed, Released, Cancelled bool // the left button, or one finger

	Pan   collide.Vec // how far two fingers, or the right or middle button, dragged
	Pinch float64     // how far two fingers spread: 1 for twice as far apart, -1 for half
	Wheel float64     // notches, positive away from the player
}

// Clicked reports whether the mouse's button has just gone down, or a lone finger has just lifted.
func (p Pointer) Clicked() bool { return p.Pressed && !p.Touch || p.Released && p.Touch }

// Steers reports whether the pointer pans or zooms in this tick.
func (p Pointer) Steers() bool { return p.Pan != collide.Vec{} || p.Pinch != 0 || p.Wheel != 0 }

// Steer returns a camera panned, and zoomed about the pointer to between least and most.
// The camera's screen is the stage, and its zoom must be set.
func (p Pointer) Steer(c ebitenview.Camera, least, most float64) ebitenview.Camera {
	if !p.Steers() {
		return c
	}
	const notchesToDouble = 4
	// Camera.ToMap rounds, which would make a slow pinch drift.
	under := c.Position.Add(p.At.Sub(p.Pan).Scale(1 / c.Zoom))
	c.Zoom = min(max(c.Zoom*math.Exp2(p.Pinch+p.Wheel/notchesToDouble), least), most)
	return c.Place(under, p.At)
}
