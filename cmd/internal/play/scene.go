package play

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// The size of the stage, in the units of a [Canvas] and of Input.Pointer.
const (
	Width  = 960
	Height = 540
)

// Stage returns the rectangle that a scene draws on.
func Stage() image.Rectangle { return image.Rect(0, 0, Width, Height) }

// A Scene is a game or a lab, as the menu and the command line know it.
type Scene struct {
	Name    string // on the command line
	Title   string
	Summary string // a line of at most 60 characters

	// Poster is the tick of a demo with seed 1 that shows the scene at its best.
	// The menu opens on it, and a screenshot takes it by default.
	Poster int

	// Start begins a game. Its error is shown to the player, so it should say
	// plainly why a level will not do.
	Start func(Setup) (Game, error)
}

// Setup is what a game starts from.
type Setup struct {
	Seed uint64

	// Level is the player's own level, of any size, or nil for the scene's. The
	// game may edit and restyle it.
	Level *terrain.Map
}

// A Game is a running scene.
type Game interface {
	// Controls lists what the player can do now. About ten fit.
	Controls() []Control
	// Update runs one tick. An error ends the program.
	Update(in *Input) error
	// Draw covers the stage.
	Draw(c Canvas)
}

// An Action is a scene's own number, from 0 to 59, for something that a player does.
type Action uint8

// Actions is a set of actions.
type Actions uint64

// Has reports whether a is in the set.
func (s Actions) Has(a Action) bool { return s>>a&1 != 0 }

// With returns the set with a added.
func (s Actions) With(a Action) Actions { return s | 1<<a }

// Axis returns -1 if the set has just less, 1 if it has just more, and otherwise 0.
func (s Actions) Axis(less, more Action) int { return int(s>>more&1) - int(s>>less&1) }

// A Control binds keys to an action, and is a button below the stage. One with
// no keys is only a hint, such as {Cap: "Click", Label: "Blast"}. One with
// no label has no button, and suits keys that only do what the pointer can.
type Control struct {
	Action Action
	Keys   []ebiten.Key
	Label  string
	Cap    string // what is written on the key; empty means the name of the first
	Lit    bool   // it is the current choice
}

// Bind returns the control for an action.
func Bind(a Action, label string, keys ...ebiten.Key) Control {
	return Control{Action: a, Keys: keys, Label: label}
}

// LitIf returns c, lit or not.
func (c Control) LitIf(lit bool) Control {
	c.Lit = lit
	return c
}

// Input is what the player did in one tick, by keyboard, mouse or touch.
type Input struct {
	// Demo says that the computer is at the controls. All else is then zero.
	Demo bool

	// Held, Pressed and Released are the actions whose key or button is down, has
	// just gone down, or has just come up. Repeated is Pressed, and then again
	// and again while held, as when typing.
	Held, Pressed, Released, Repeated Actions

	Pointer Pointer
}

// A Pointer is the mouse, or the first finger on the stage.
type Pointer struct {
	At    collide.Vec // in stage units; a drag may take it outside
	Moved bool        // since the last tick
	Touch bool        // it is a finger, so it cannot hover

	Held, Pressed, Released bool // the left button, or the finger

	Pan   collide.Vec // how far it was dragged with the right or middle button
	Wheel float64     // notches, positive away from the player
}
