package rules

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// An Event is something that happened in a tick, for the looks to celebrate.
type Event struct {
	Kind   Kind
	At     collide.Vec
	Piece  *terrain.Piece // what left the map, or nil
	Radius float64        // of a crater
	Points int
	Power  Power // that was Caught
}

// A Kind is a kind of event.
type Kind int

// The kinds of event.
const (
	Bit       Kind = iota // a ball bit soft ground
	Chipped               // a ball hit hard ground
	Clanged               // a ball hit rock
	Burnt                 // a fireball went through ground
	Exploded              // a bomb, a seeker or the finale
	Fell                  // a piece was cut off
	Shattered             // a piece that fell came to rest
	Returned              // the paddle struck or served a ball
	Caught                // the paddle caught a drop
	Missed                // the last ball was lost
)

func (g *Game) report(e Event) {
	g.Score += e.Points
	g.Events = append(g.Events, e)
}
