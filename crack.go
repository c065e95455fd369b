package crater

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// A Crack is one break of a body or of the map, by a blow, a blast or a load. A pane that
// shatters is one Crack, however many its shards. docs/breaking.md has the details.
type Crack struct {
	// Body is 0 for the map. The report's Cut has the parts that a body broke into.
	Body ID

	// At is the place in the map where it started, and Material what broke there.
	At       collide.Vec
	Material terrain.Material

	// Energy is what the break took or set free, as mass times pixels a step squared.
	Energy float64
}
