package terrain

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/crater2d/crater/internal/ground/islands"
)

// Anchors say what holds terrain up, and how much may fall at once. The zero value
// is the indestructible materials and the map's bottom row.
type Anchors struct {
	NoRock, NoBottom bool          // leave out a default
	Top, Left, Right bool          // add the row or column at that edge
	Points           []image.Point // add these pixels, while they are static

	// MaxIslands limits how many pieces one call returns: the largest that fit. A
	// negative number means no limit. So does 0 for [Map.Islands]; for the calls that
	// return an error past a limit, it means 16,384.
	MaxIslands int

	// MaxPixels limits their memory in the same way: it is the most that the areas of
	// their bounding rectangles may add up to, and a pixel of those takes about 5 bytes
	// at most. For the calls that return an error, 0 means twice the map's area, but at
	// least 2^24 and at most 2^28.
	MaxPixels int64
}

func (a *Anchors) resolve(size image.Point) (islands.Anchors, islands.Limits) {
	limits := islands.Limits{
		Islands: cmp.Or(a.MaxIslands, 1<<14),
		Pixels:  cmp.Or(a.MaxPixels, min(max(2*int64(size.X)*int64(size.Y), 1<<24), 1<<28)),
	}
	if limits.Islands < 0 {
		limits.Islands = math.MaxInt
	}
	if limits.Pixels < 0 {
		limits.Pixels = math.MaxInt64
	}
	return islands.Anchors{NoRock: a.NoRock, NoBottom: a.NoBottom, Top: a.Top, Left: a.Left, Right: a.Right, Points: a.Points}, limits
}

// Islands returns the pieces that the latest edit cut off from every anchor, in
// the reading order of their first pixels. They stay in the map until you
// [Map.Detach] them, which is an edit too: call Islands straight after the blast
// or carve, or use [Map.IslandsSince]. After a fill, a stamp, a restore or an edit
// that changed nothing there are none. It returns them all, unless a sets a limit.
//
// A piece is connected pixels of any static materials, so hard specks that a blast frees
// are islands. A platform that had no anchor to begin with stays when it is
// chipped: its largest part holds, and only the others are islands. That part
// falls too if it is a mere remnant, which lies within the edit's bounds and is
// smaller than what the platform lost.
//
// The search spreads out from the edit and stops as soon as the answer is known.
// It allocates only the islands, once its scratch space has grown, and counts as
// an edit between goroutines.
//
// [Map.Unanchored] finds every loose piece, whatever the edit. A crater.Space finds
// the islands of its own cuts, and makes them fall.
func (m *Map) Islands(a Anchors) []*Piece {
	a.MaxIslands, a.MaxPixels = cmp.Or(a.MaxIslands, -1), cmp.Or(a.MaxPixels, -1) // no error could tell of the rest
	return m.islandPieces(m.editor().Islands(a.resolve(m.Bounds().Max)))
}

// IslandsSince returns the islands that one edit would have given, had it removed
// all that is static in before and not now. So a game can take a snapshot, make any
// number of edits, restores and deltas, and ask once. The cost follows what has
// changed since. It does not affect [Map.Islands], and counts as an edit between goroutines.
//
// It fails where [Map.Restore] would. Past a's limits it returns the largest
// islands that fit, together with an [ErrTooLarge] that says how many are left out.
func (m *Map) IslandsSince(before *Snapshot, a Anchors) ([]*Piece, error) {
	if err := before.checkAgainst(m.store().Rules); err != nil {
		return nil, err
	}
	anchors, limits := a.resolve(m.Bounds().Max)
	found := m.editor().IslandsSince(&before.pixels().State, anchors, limits)
	return m.islandPieces(found), checkOmitted(found, limits)
}

// Unanchored returns every piece of the map that has no anchor, floating platforms
// included, in the reading order of their first pixels. It visits the whole map,
// and counts as an edit between goroutines. Past a's limits it returns what
// [Map.IslandsSince] does.
func (m *Map) Unanchored(a Anchors) ([]*Piece, error) {
	anchors, limits := a.resolve(m.Bounds().Max)
	found := m.editor().Unanchored(anchors, limits)
	return m.islandPieces(found), checkOmitted(found, limits)
}

func (m *Map) islandPieces(found islands.Result) (pieces []*Piece) {
	for _, g := range found.Islands {
		pieces = append(pieces, m.piece(g))
	}
	return pieces
}

func checkOmitted(found islands.Result, limits islands.Limits) error {
	switch all := len(found.Islands) + found.Omitted; {
	case found.Omitted == 0:
		return nil
	case len(found.Islands) == limits.Islands:
		return fmt.Errorf("%w: %d of %d islands are left out, as the limit is %d (Anchors.MaxIslands)",
			ErrTooLarge, found.Omitted, all, limits.Islands)
	default:
		return fmt.Errorf("%w: %d of %d islands are left out, as their bounds pass %d pixels (Anchors.MaxPixels)",
			ErrTooLarge, found.Omitted, all, limits.Pixels)
	}
}
