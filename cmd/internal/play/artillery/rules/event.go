package rules

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// An Event is something to show.
type Event struct {
	Kind    EventKind
	At      collide.Vec
	Size    int
	Unit    int
	Piece   *terrain.Piece // in the map's coordinates; may be nil
	Refusal Refusal
}

// An EventKind says what happened.
type EventKind int

// The kinds of event.
const (
	Fired     EventKind = iota
	Exploded            // with radius Size, throwing Piece
	Crumbled            // Piece was cut out, or was too small to fall whole
	Bounced             // a grenade did
	Splashed            // something Size wide met the water
	Thudded             // a body about Size wide hit something
	Hurt                // Unit lost Size health
	Built               // a girder was laid
	Hooked              // the rope caught
	Refused             // a weapon could not be used
	TurnBegan           // for Unit
)

// A Refusal tells the player why a weapon cannot be used. It is empty if it can.
type Refusal string

// The refusals.
const (
	NoGirders Refusal = "No girders left"
	NoRoom    Refusal = "No room for a girder"
	NoFooting Refusal = "A girder needs firm ground"
	NoAnchor  Refusal = "No ground within reach"
	InMidAir  Refusal = "Land first"
	TooTired  Refusal = "No walking time left"
)

func (m *Match) report(e Event) { m.Events = append(m.Events, e) }

func (m *Match) refuse(why Refusal) {
	m.report(Event{Kind: Refused, At: m.Unit().Center(), Refusal: why})
}

func (m *Match) splash(x float64, width int) {
	m.report(Event{Kind: Splashed, At: collide.Vec{X: x, Y: float64(m.Water)}, Size: width})
}
