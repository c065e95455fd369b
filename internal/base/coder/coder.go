// Package coder hashes, writes and reads the state of a space as little-endian words
// of 64 bits. One function lists a type's fields for all three, so that they cannot disagree.
package coder

import (
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/base/mix"
)

// The ranges that a reader allows. They keep a damaged save from making a NaN.
const (
	Farthest  = 8 * geom.MaxCoordinate
	Strongest = 1e60
	AboutOne  = 1.001
)

// A Coder visits fields. The zero value hashes them.
type Coder struct {
	Hash uint64
	Data []byte // written so far
	Err  error  // the first fault in reading, after which every field is zero

	writing bool
	source  io.Reader
	buffer  []byte // of a word
}

// NewWriter returns a coder that writes to its Data.
func NewWriter() *Coder { return &Coder{writing: true} }

// NewReader returns a coder that reads, and takes no more from source than it is asked for.
func NewReader(source io.Reader) *Coder { return &Coder{source: source, buffer: make([]byte, 8)} }

// Reading reports whether c sets the fields that it visits.
func (c *Coder) Reading() bool { return c.source != nil }

// Fail records a fault in what was read.
func (c *Coder) Fail(reason string) {
	if c.Err == nil {
		c.Err = errors.New(reason)
	}
}

// Bytes writes data as it is, or reads over it. It is not hashed.
func (c *Coder) Bytes(data []byte) {
	switch {
	case c.writing:
		c.Data = append(c.Data, data...)
	case c.source != nil && c.Err == nil:
		if _, c.Err = io.ReadFull(c.source, data); errors.Is(c.Err, io.EOF) || errors.Is(c.Err, io.ErrUnexpectedEOF) {
			c.Err = errors.New("it ends early")
		}
	}
}

// Word codes v, and returns it or what was read in its place.
func (c *Coder) Word(v uint64) uint64 {
	switch {
	case c.source != nil:
		return c.readWord()
	case c.writing:
		c.Data = binary.LittleEndian.AppendUint64(c.Data, v)
	default:
		c.Hash = mix.In(c.Hash, v)
	}
	return v
}

func (c *Coder) readWord() uint64 {
	if c.Bytes(c.buffer); c.Err != nil {
		return 0
	}
	return binary.LittleEndian.Uint64(c.buffer)
}

// Assign writes to a field only when reading: otherwise other goroutines may be looking at it.
func Assign[T comparable](c *Coder, field *T, v T) {
	if c.source != nil {
		*field = v
	}
}

// Bits codes an unsigned field, which may have any value.
func Bits[T ~uint8 | ~uint16 | ~uint32 | ~uint64](c *Coder, field *T) {
	v := c.Word(uint64(*field))
	if uint64(T(v)) != v {
		c.Fail("a number is too large")
	}
	Assign(c, field, T(v))
}

// Int codes a number from low to high. After a fault it is low.
func Int[T ~int | ~int32 | ~int64 | ~uint8](c *Coder, field *T, low, high T) {
	v := int64(c.Word(uint64(int64(*field))))
	if c.source != nil && (v < int64(low) || v > int64(high)) {
		c.Fail("a number is outside its range")
		v = int64(low)
	}
	Assign(c, field, T(v))
}

// Count codes the length of a list, and returns it. A reader must not trust it with memory.
func (c *Coder) Count(n, most int) int {
	Int(c, &n, 0, most)
	return n
}

// Flag codes a field as 0 or 1.
func (c *Coder) Flag(field *bool) {
	n := 0
	if *field {
		n = 1
	}
	Int(c, &n, 0, 1)
	Assign(c, field, n == 1)
}

// Between codes a number from low to high. After a fault it is low.
func (c *Coder) Between(field *float64, low, high float64) {
	v := math.Float64frombits(c.Word(math.Float64bits(*field)))
	if c.source == nil {
		return
	}
	if *field = v; !(v >= low && v <= high) {
		c.Fail("a number is NaN or outside its range")
		*field = low
	}
}

// Float codes a number that is at most limit from zero.
func (c *Coder) Float(field *float64, limit float64) { c.Between(field, -limit, limit) }

// Vec codes a vector whose coordinates are at most limit from zero.
func (c *Coder) Vec(field *collide.Vec, limit float64) {
	c.Between(&field.X, -limit, limit)
	c.Between(&field.Y, -limit, limit)
}

// Pose codes an origin and an axis.
func (c *Coder) Pose(field *geom.Pose) {
	c.Vec(&field.Origin, Farthest)
	c.Vec(&field.Axis, AboutOne)
}

// Rigid codes a pose whose axis must have length 1.
func (c *Coder) Rigid(field *geom.Pose) {
	const rounding = 1e-6
	if c.Pose(field); c.source != nil && math.Abs(field.Axis.Dot(field.Axis)-1) > rounding {
		c.Fail("a rotation would stretch what it turns")
	}
}

// Each codes the length of a list, and yields its indexes until there is a fault.
func (c *Coder) Each(n, most int) iter.Seq[int] {
	return func(yield func(int) bool) {
		count := c.Count(n, most)
		for i := 0; i < count && c.Err == nil; i++ {
			if !yield(i) {
				return
			}
		}
	}
}

// Entry returns the entry of a list to code next. A reader's list grows only as its entries arrive.
func Entry[T comparable](list *[]T, i int) *T {
	if i == len(*list) {
		var zero T
		*list = append(*list, zero)
	}
	return &(*list)[i]
}
