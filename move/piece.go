package move

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// A FallingPiece is a piece of terrain in the air, such as an island that has been
// detached. It keeps to whole pixels, as a [Walker] does, and does not turn. It
// meets neither wind nor obstacles.
type FallingPiece struct {
	// Piece is never changed, so copies may share it. With none, the piece is Lost.
	Piece *terrain.Piece

	Offset    image.Point // from where the piece came from
	Velocity  collide.Vec
	Remainder collide.Vec // the part of a pixel that it has moved and Offset does not show
}

// A FallState says how a piece's fall stands.
type FallState int

// The states of a piece.
const (
	Falling FallState = iota
	Landed            // it lies on the terrain: settle it, or shatter it
	Lost              // it has dropped below the map
	Buried            // it is deep in the terrain, where stamping it would add nothing
)

// Bounds returns the rectangle that the piece's mask now covers.
func (p FallingPiece) Bounds() image.Rectangle {
	if p.Piece == nil || p.Piece.Mask == nil {
		return image.Rectangle{}
	}
	return p.Piece.Mask.Bounds().Add(p.Offset)
}

// Step moves p through one step. A landed piece has no velocity, and falls again
// if its ground goes.
//
// Where terrain has come to overlap it, as when another piece settles, it first
// moves to the nearest free place. With none within 64 pixels it is Buried where it is.
func (p *FallingPiece) Step(w *World) FallState {
	if p.Bounds().Empty() {
		return Lost
	}
	blocked := func(offset image.Point) bool {
		return w.Map != nil && w.Map.OverlapsMask(p.Piece.Mask, p.Offset.Add(offset), w.Filter)
	}
	if !p.free(w) {
		p.Velocity, p.Remainder = collide.Vec{}, collide.Vec{}
		return Buried
	}
	moved, stopped := w.travel(p.Bounds(), fall(&p.Velocity, &p.Remainder, w.Gravity), blocked)
	if p.Offset = p.Offset.Add(moved); stopped.X != 0 {
		p.Velocity.X, p.Remainder.X = 0, 0
	}
	if stopped.Y != 0 {
		p.Velocity.Y, p.Remainder.Y = 0, 0
	}
	switch {
	case p.Velocity.Y >= 0 && blocked(image.Pt(0, 1)):
		p.Velocity, p.Remainder = collide.Vec{}, collide.Vec{}
		return Landed
	case w.Map != nil && p.Bounds().Min.Y >= w.Map.Bounds().Max.Y && p.Velocity.Y >= 0:
		return Lost
	}
	return Falling
}

// free moves the piece out of the terrain, and reports whether it is out.
func (p *FallingPiece) free(w *World) bool {
	const reach = 64
	if w.Map == nil {
		return true
	}
	push, ok := w.Map.FreeMask(p.Piece.Mask, p.Offset, reach, w.Filter)
	p.Offset = p.Offset.Add(push)
	return ok
}

// Stamp returns the edit that settles the piece into the map where it is, for
// Map.Stamp. Applied straight after the step in which it landed, that loses no
// pixel but those outside the map. It replaces what the piece sank through.
func (p FallingPiece) Stamp() terrain.Stamp {
	return terrain.Stamp{Piece: p.Piece, Offset: p.Offset, Replace: true}
}
