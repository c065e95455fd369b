package terrain

import (
	"image"
	"math"

	"github.com/crater2d/crater/internal/islands"
)

// Anchors say what holds terrain up. The zero value is the indestructible
// materials and the map's bottom row.
type Anchors struct {
	NoRock, NoBottom bool          // leave out a default
	Top, Left, Right bool          // add the row or column at that edge
	Points           []image.Point // add these pixels, while they are solid
}

// Islands returns the pieces that the latest edit cut off from every anchor, in
// the reading order of their first pixels. They stay in the map until you
// [Map.Detach] them, which is an edit too: call Islands straight after the blast
// or carve. After a fill, a stamp, a restore or an edit that changed nothing
// there are none.
//
// A piece is connected pixels of any materials, so hard specks that a blast frees
// are islands. A platform that had no anchor to begin with stays when it is
// chipped: its largest part holds, and only the others are islands. That part
// falls too if it is a mere remnant, which lies within the edit's bounds and is
// smaller than what the platform lost.
//
// The search spreads out from the edit and stops as soon as the answer is known.
// It allocates only the islands, once its scratch space has grown, and counts as
// an edit between goroutines.
func (m *Map) Islands(a Anchors) []*Piece {
	var pieces []*Piece
	for _, g := range m.editor().Islands(islands.Anchors(a), islands.Limits{Islands: math.MaxInt, Pixels: math.MaxInt64}).Islands {
		pieces = append(pieces, m.piece(g))
	}
	return pieces
}
