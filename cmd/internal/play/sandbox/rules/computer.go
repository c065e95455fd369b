package rules

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// A Gesture is one move of the computer's: it takes the pointer to From, presses,
// drags to To and lets go.
type Gesture struct {
	Tool        Tool
	Size        Size
	Material    terrain.Material
	Throttle    int // is held as long as the press
	From, To    collide.Vec
	Wait, Ticks int // before the press, and from the press to the release
}

const (
	watchTicks  = 240 // after the last gesture
	rewindSpeed = 8   // frames a tick
)

// A Computer plays a script, watches what comes of it, and rewinds it all. Make one
// with [NewComputer].
type Computer struct {
	script  []Gesture
	ticks   int // into the first gesture, or since the last
	pointer collide.Vec
}

// NewComputer returns a computer at the start of a level's script.
func NewComputer(level *Level) *Computer {
	return &Computer{script: level.Script, pointer: collide.BoxFromRect(level.Focus).Center()}
}

// Next returns the computer's hand for a tick, and rewinds the world when it is time
// to. It is done once the world is back at its start.
func (c *Computer) Next(w *World) (h Hand, done bool, err error) {
	c.ticks++
	if len(c.script) == 0 {
		if c.ticks <= watchTicks {
			return Hand{}, false, nil
		}
		position, _ := w.Timeline()
		return Hand{}, position == 0, w.Skim(position - rewindSpeed)
	}
	g := c.script[0]
	h = Hand{Tool: g.Tool, Size: g.Size, Material: g.Material, From: g.From}
	if since := c.ticks - g.Wait - 1; since < 0 {
		c.pointer = c.pointer.Add(g.From.Sub(c.pointer).Scale(0.15))
	} else {
		c.pointer = g.From.Add(g.To.Sub(g.From).Scale(float64(since) / float64(max(g.Ticks, 1))))
		h.Pressed, h.Clicked, h.Held, h.Released = since == 0, since == 0, since < g.Ticks, since == g.Ticks
		h.Throttle = g.Throttle
	}
	if h.At = c.pointer; h.Released {
		c.script, c.ticks = c.script[1:], 0
	}
	return h, false, nil
}
