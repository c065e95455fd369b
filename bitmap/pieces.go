package bitmap

import (
	"image"

	"github.com/crater2d/crater/internal/pixel/grid"
)

// Connectivity says which neighbouring pixels belong to one piece.
type Connectivity uint8

const (
	// Eight joins pixels that share a side or a corner. It is the zero value.
	Eight Connectivity = iota
	// Four joins only pixels that share a side.
	Four
)

// A Piece describes a connected set of pixels. For the pixels themselves, use
// m.Crop(p.Bounds).Flood(p.Start, c).
type Piece struct {
	Bounds image.Rectangle // the smallest rectangle that holds it
	Start  image.Point     // its topmost, then leftmost, pixel
	Area   int             // in pixels

	// The mean of its pixels' centres: (0.5, 0.5) for the pixel (0, 0) alone.
	CentroidX, CentroidY float64
}

// Pieces returns the connected pieces of m's set pixels, ordered by Start, top
// to bottom and then left to right.
func (m *Mask) Pieces(c Connectivity) []Piece {
	var pieces []Piece
	m.grid().Pieces(c != Four, func(p grid.Piece) { pieces = append(pieces, Piece(p)) })
	return pieces
}

// Flood returns a new mask, with m's bounds, of the set pixels that are
// connected to start. It is clear if start is.
func (m *Mask) Flood(start image.Point, c Connectivity) *Mask {
	if !m.Get(start.X, start.Y) {
		return New(m.Bounds())
	}
	return maskOf(m.grid().Clone().Take(start, c != Four))
}
