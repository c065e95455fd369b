// Package runs encodes an image of small values as the edges between its runs,
// each row against the one above. docs/save-format.md defines the bytes.
package runs

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

// MaxValue is the highest value that a pixel may have.
const MaxValue = 256

// An Edge says that a row has Value from X on, up to its next edge.
type Edge struct {
	X     int32
	Value uint16
}

// A Row is edges from left to right. Before the first, the value is 0.
type Row []Edge

// Extend makes the row have value from x on, which is right of its last edge.
func (r Row) Extend(x int, value uint16) Row {
	last := uint16(0)
	if len(r) > 0 {
		last = r[len(r)-1].Value
	}
	if value == last {
		return r
	}
	return append(r, Edge{int32(x), value})
}

// End returns where the run that starts at edge i ends, in an image of the given width.
func (r Row) End(i, width int) int {
	if i+1 < len(r) {
		return int(r[i+1].X)
	}
	return width
}

// The tokens. Every byte from follow-maxShift up is a follow token.
const (
	end      = 0 // the row has no more edges
	rest     = 1 // it ends with the remaining edges of the row above
	repeat   = 2 // a count of rows equal to the row above
	skip     = 3 // pass over an edge of the row above
	fresh    = 4 // a gap and a value
	follow   = 130
	maxShift = 125
)

// An Encoder takes rows from the top down. Rows that it is not given are all 0.
type Encoder struct {
	out     []byte
	above   Row
	y       int // the next row
	repeats int // rows equal to above that are not yet written
}

// Row adds row y.
func (e *Encoder) Row(y int, row Row) {
	e.blankUpTo(y)
	e.add(row)
}

// Finish returns the encoding of an image of the given height.
func (e *Encoder) Finish(height int) []byte {
	e.blankUpTo(height)
	e.flushRepeats()
	return e.out
}

func (e *Encoder) blankUpTo(y int) {
	if e.y < y {
		e.add(nil)
		e.repeats, e.y = e.repeats+y-e.y, y
	}
}

func (e *Encoder) flushRepeats() {
	if e.repeats == 1 {
		e.out = append(e.out, rest)
	} else if e.repeats > 1 {
		e.out = binary.AppendUvarint(append(e.out, repeat), uint64(e.repeats))
	}
	e.repeats = 0
}

func (e *Encoder) add(row Row) {
	e.y++
	if slices.Equal(row, e.above) {
		e.repeats++
		return
	}
	e.flushRepeats()
	// The edges that both rows end with need no tokens.
	own, above, last := row, e.above, byte(end)
	for len(own) > 0 && len(above) > 0 && own[len(own)-1] == above[len(above)-1] {
		own, above, last = own[:len(own)-1], above[:len(above)-1], rest
	}
	previous := int32(-1)
	for i, edge := range own {
		for len(above) > 0 && outrun(above, edge) {
			e.out, above = append(e.out, skip), above[1:]
		}
		if len(above) > 0 && fits(above[0], edge) && !claimedLater(above[0], own[i:]) {
			e.out, above = append(e.out, byte(follow+edge.X-above[0].X)), above[1:]
		} else {
			e.out = binary.AppendUvarint(append(e.out, fresh), uint64(edge.X-previous-1))
			e.out = binary.AppendUvarint(e.out, uint64(edge.Value))
		}
		previous = edge.X
	}
	for i := 0; i < len(above) && last == rest; i++ {
		e.out = append(e.out, skip)
	}
	e.out = append(e.out, last)
	e.above = append(e.above[:0], row...)
}

func distance(a, b Edge) int32 { return max(a.X-b.X, b.X-a.X) }

func fits(a, b Edge) bool { return a.Value == b.Value && distance(a, b) <= maxShift }

// outrun reports whether the first edge above is of no use to edge or to those after it.
func outrun(above Row, edge Edge) bool {
	if !fits(above[0], edge) {
		return above[0].X < edge.X
	}
	return claimedLater(edge, above)
}

// claimedLater reports whether one of the two edges after row[0] matches target better than it.
func claimedLater(target Edge, row Row) bool {
	return slices.ContainsFunc(row[1:min(3, len(row))], func(later Edge) bool {
		return fits(later, target) && distance(later, target) < distance(row[0], target)
	})
}

// ErrInvalid means that the tokens do not describe an image of the given size.
var ErrInvalid = errors.New("invalid pixel runs")

// ErrTooManyEdges means that a row has more edges than the caller allows.
var ErrTooManyEdges = errors.New("too many edges in a row")

// Decode reads an image, and calls yield for each row that has an edge. The row
// lasts until the next call. The work is bounded by the image's area, and for
// each row by maxEdges.
func Decode(r io.ByteReader, width, height, maxEdges int, yield func(y int, row Row) error) error {
	var above, row Row
	for y := 0; y < height; {
		token, err := r.ReadByte()
		if err != nil {
			return err
		}
		count := uint64(1)
		if token == repeat {
			if count, err = binary.ReadUvarint(r); err == nil && (count == 0 || count > uint64(height-y)) {
				err = ErrInvalid
			}
		} else {
			row, err = decodeRow(r, token, row[:0], above, width, maxEdges)
			above, row = row, above
		}
		for i := 0; i < int(count) && len(above) > 0 && err == nil; i++ {
			err = yield(y+i, above)
		}
		if err != nil {
			return err
		}
		y += int(count)
	}
	return nil
}

func decodeRow(r io.ByteReader, token byte, row, above Row, width, maxEdges int) (Row, error) {
	for previous := int32(-1); ; {
		var edge Edge
		var err error
		switch {
		case token == end:
			return row, nil
		case token == rest && (len(above) == 0 || above[0].X > previous):
			return append(row, above...), nil
		case token == fresh:
			edge, err = decodeFresh(r, previous, width)
		case token < skip || len(above) == 0:
			err = ErrInvalid
		default:
			edge, above = Edge{above[0].X + int32(token) - follow, above[0].Value}, above[1:]
		}
		if err != nil {
			return nil, err
		}
		if token != skip {
			if edge.X <= previous || int(edge.X) >= width {
				return nil, ErrInvalid
			}
			if len(row) == maxEdges {
				return nil, ErrTooManyEdges
			}
			row, previous = append(row, edge), edge.X
		}
		if token, err = r.ReadByte(); err != nil {
			return nil, err
		}
	}
}

func decodeFresh(r io.ByteReader, previous int32, width int) (Edge, error) {
	gap, err := binary.ReadUvarint(r)
	if err != nil {
		return Edge{}, err
	}
	value, err := binary.ReadUvarint(r)
	if err == nil && (gap >= uint64(width) || value > MaxValue) {
		err = ErrInvalid
	}
	return Edge{previous + 1 + int32(gap), uint16(value)}, err
}
