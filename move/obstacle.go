package move

import (
	"fmt"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// An Obstacle is a box, such as a paddle, a lift or a player, that may be moving. It
// bats balls, and carries, pushes and crushes walkers. Nothing pushes it back, and no
// step moves it: once all things have stepped, translate Box by Delta.
//
// Obstacles move first in a step, at any speed and in any direction. One with a NaN or an infinity
// is ignored.
//
// # Walkers
//
// To a walker, an obstacle at a fractional position is every pixel that it partly covers.
//
//   - A walker that stands on one is carried, until a wall scrapes it off or the ground takes its
//     weight. If it jumps or walks off, it keeps the obstacle's sideways and upward velocity.
//   - One that an obstacle runs into is pushed, up steps of at most StepUp and past any corner of 1
//     pixel. With no room left it is Crushed.
//
// For plain walkers to stand on each other, give each an obstacle with its Tag. Step them from the
// lowest up, and put each one's move in its obstacle's Delta. They do not push each other.
//
// # Balls
//
// A ball that is wedged between a moving obstacle and another surface takes the nearest velocity
// that enters neither.
//
//   - If a platform carries it into a wall, it stays there, and the platform slides on under it.
//   - If a piston pushes it at a slope, or at a step lower than its radius, it rides up. A ball of
//     any size rides up steps of 1 pixel.
//   - If a corner closes on it, it is squeezed out sideways.
//   - If it has no way out, the obstacle passes over it, and it keeps its velocity.
type Obstacle struct {
	Box      collide.Box      // where it is when the step starts
	Delta    collide.Vec      // how far it moves during the step
	Material terrain.Material // for World.Surfaces, and for reports of contacts

	// Stops says what meets it. The zero value is Everything.
	Stops Targets `json:"Solid"`

	// OneWay makes it a platform that is met only on its top, and only from above.
	OneWay bool

	// Tag, unless it is 0, says that the obstacle stands for a walker. Walkers with
	// the same Tag pass through it.
	Tag int

	// Layers and Ignore choose the walkers and the balls that meet it, as those of a [Walker] do.
	Layers uint32 `json:",omitzero"`
	Ignore uint32 `json:",omitzero"`
}

// Bounds returns the box that covers o all through its move.
func (o Obstacle) Bounds() collide.Box { return o.Box.Union(o.Box.Translate(o.Delta)) }

// Targets says which things meet an [Obstacle]. One that was stored with "Solid": false
// opens with a value that has no name, and stops only balls unless it is OneWay.
type Targets uint8

// The things that an obstacle can stop.
const (
	Everything Targets = iota // balls, walkers and falling pieces
	BallsOnly                 // walkers and falling pieces pass through, as for a hit box

	ballsUnlessOneWay
)

// targetsJSON is each value as it is stored. The field reads the old key, and not the
// Obstacle: its UnmarshalJSON would be promoted to a struct that embeds it, and drop
// that struct's other fields.
var targetsJSON = [...]string{Everything: "true", BallsOnly: `"balls only"`, ballsUnlessOneWay: "false"}

// MarshalJSON encodes Everything as true, and BallsOnly as "balls only". A number that
// is no value of Targets is an error.
func (t Targets) MarshalJSON() ([]byte, error) {
	if int(t) >= len(targetsJSON) {
		return nil, fmt.Errorf("move: an obstacle's Stops is %d, not Everything or BallsOnly", t)
	}
	return []byte(targetsJSON[t]), nil
}

// UnmarshalJSON reads true, false or "balls only". After null or an error, t is unchanged.
func (t *Targets) UnmarshalJSON(data []byte) error {
	if i := slices.Index(targetsJSON[:], string(data)); i >= 0 {
		*t = Targets(i)
	} else if string(data) != "null" {
		return fmt.Errorf(`move: an obstacle's "Solid" is %.30s, not true, false or "balls only"`, data)
	}
	return nil
}

// stopsWalkers reports whether walkers and falling pieces meet o.
func (o *Obstacle) stopsWalkers() bool {
	return o.Stops != BallsOnly && (o.Stops != ballsUnlessOneWay || o.OneWay)
}
