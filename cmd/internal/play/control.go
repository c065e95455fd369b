package play

import "github.com/hajimehoshi/ebiten/v2"

// An Action is a scene's own number, below [MaxActions], for something that a player does.
type Action uint8

// MaxActions is how many actions a scene may have. The rest are the shell's.
const MaxActions = 48

// Actions is a set of actions.
type Actions uint64

// Has reports whether a is in the set.
func (s Actions) Has(a Action) bool { return s>>a&1 != 0 }

// With returns the set with a added.
func (s Actions) With(a Action) Actions { return s | 1<<a }

// Axis returns -1 if the set has just less, 1 if it has just more, and otherwise 0.
func (s Actions) Axis(less, more Action) int { return int(s>>more&1) - int(s>>less&1) }

// A ControlKind says how a control looks and works.
type ControlKind uint8

// The kinds of control.
const (
	ButtonControl ControlKind = iota
	HintControl
	SliderControl
)

// A Control is an item of the toolbar. Make one with [Bind], [Hint] or [Slider].
type Control struct {
	Kind   ControlKind
	Action Action
	Keys   []ebiten.Key
	Label  string
	Cap    string  // what is written on the key; empty means the name of the first
	Lit    bool    // it is the current choice
	Dim    bool    // its button does nothing for now
	Value  float64 // of a slider, from 0 to 1
}

// Bind returns a button and the keys, if any, that do the same. A touch screen
// shows only the label, so that must make sense without the key's name. With no
// label there is no button, which suits keys that only do what the pointer can.
func Bind(a Action, label string, keys ...ebiten.Key) Control {
	return Control{Action: a, Keys: keys, Label: label}
}

// Hint returns a reminder of what the mouse does, such as Hint("Click", "Blast").
// It is left out on a touch screen, and where it would cost the toolbar a row.
func Hint(gesture, label string) Control {
	return Control{Kind: HintControl, Cap: gesture, Label: label}
}

// Slider returns a slider that shows a value from 0 to 1, and takes the spare
// width of its row. While it is dragged its action is held, and Input.Slider is its new value.
func Slider(a Action, label string, value float64) Control {
	return Control{Kind: SliderControl, Action: a, Label: label, Value: value}
}

// DimIf returns c, dim or not. Dim a button that is of use only at times, as one
// that is added moves the others.
func (c Control) DimIf(dim bool) Control {
	c.Dim = dim
	return c
}

// LitIf returns c, lit or not.
func (c Control) LitIf(lit bool) Control {
	c.Lit = lit
	return c
}
