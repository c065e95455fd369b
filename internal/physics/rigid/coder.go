package rigid

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/physics/contact"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/terrain"
)

// A Coder hashes, writes or reads fields, each as a little-endian word of 64 bits.
// One function lists a type's fields for all three, so that they cannot disagree.
// The zero value hashes.
type Coder struct {
	Hash uint64
	Data []byte // written so far, or left to read
	Err  error  // the first fault in reading, after which every field is zero

	writing, reading bool
}

// NewWriter returns a coder that writes.
func NewWriter() *Coder { return &Coder{writing: true} }

// NewReader returns a coder that reads data.
func NewReader(data []byte) *Coder { return &Coder{Data: data, reading: true} }

// Fail records a fault in what was read.
func (c *Coder) Fail(reason string) {
	if c.Err == nil {
		c.Err = errors.New(reason)
	}
}

// Finish fails unless all was read, without fault.
func (c *Coder) Finish() error {
	if len(c.Data) > 0 {
		c.Fail("it does not end where it should")
	}
	return c.Err
}

// take returns the next n bytes to read, or nil after a fault.
func (c *Coder) take(n int) []byte {
	if n > len(c.Data) {
		c.Fail("it ends early")
	}
	if c.Err != nil {
		return nil
	}
	taken := c.Data[:n]
	c.Data = c.Data[n:]
	return taken
}

// word codes v, and returns it or what was read in its place.
func (c *Coder) word(v uint64) uint64 {
	switch {
	case c.reading:
		if data := c.take(8); data != nil {
			return binary.LittleEndian.Uint64(data)
		}
		return 0
	case c.writing:
		c.Data = binary.LittleEndian.AppendUint64(c.Data, v)
	default:
		c.Hash = mix.In(c.Hash, v)
	}
	return v
}

// assign writes to a field only when reading: otherwise other goroutines may be looking at it.
func assign[T comparable](c *Coder, field *T, v T) {
	if c.reading {
		*field = v
	}
}

// Bits codes an unsigned field, which may have any value.
func Bits[T ~uint8 | ~uint32 | ~uint64](c *Coder, field *T) {
	v := c.word(uint64(*field))
	if uint64(T(v)) != v {
		c.Fail("a number is too large")
	}
	assign(c, field, T(v))
}

// Int codes a number from low to high. After a fault it is low.
func Int[T ~int | ~int32 | ~int64](c *Coder, field *T, low, high T) {
	v := int64(c.word(uint64(int64(*field))))
	if c.reading && (v < int64(low) || v > int64(high)) {
		c.Fail("a number is outside its range")
		v = int64(low)
	}
	assign(c, field, T(v))
}

// Count codes the length of a list whose entries take at least a word each, and returns it.
func (c *Coder) Count(n, most int) int {
	Int(c, &n, 0, min(most, len(c.Data)/8))
	return n
}

// Flag codes a field as 0 or 1.
func (c *Coder) Flag(field *bool) {
	n := 0
	if *field {
		n = 1
	}
	Int(c, &n, 0, 1)
	assign(c, field, n == 1)
}

// Float codes a number that is at most limit from zero.
func (c *Coder) Float(field *float64, limit float64) {
	v := math.Float64frombits(c.word(math.Float64bits(*field)))
	if c.reading && !(math.Abs(v) <= limit) {
		c.Fail("a number is NaN or outside its range")
		v = 0
	}
	assign(c, field, v)
}

// Vec codes a vector whose coordinates are at most limit from zero.
func (c *Coder) Vec(field *collide.Vec, limit float64) {
	c.Float(&field.X, limit)
	c.Float(&field.Y, limit)
}

// Filter codes a field as four words, with a bit for each material that it hides.
func (c *Coder) Filter(field *terrain.Filter) {
	var words [4]uint64
	for m := 1; m < 256; m++ {
		if !field.Sees(terrain.Material(m)) {
			words[m/64] |= 1 << (m % 64)
		}
	}
	var hidden []terrain.Material
	for i, word := range words {
		for bit := range grid.Bits(c.word(word)) {
			hidden = append(hidden, terrain.Material(64*i+bit))
		}
	}
	assign(c, field, terrain.Except(hidden...))
}

func (c *Coder) pose(field *contact.Pose) {
	c.Vec(&field.Origin, farthest)
	c.Vec(&field.Axis, aboutOne)
}

func (c *Coder) rotation(field *collide.Rotation) {
	axis := field.Axes()[0]
	c.Vec(&axis, aboutOne)
	if !c.reading || c.Err != nil {
		return
	}
	// Text is the one way to make a Rotation that leaves its bits alone.
	if err := field.UnmarshalText(fmt.Appendf(nil, "%v %v", axis.X, axis.Y)); err != nil {
		c.Fail("a rotation would stretch its body")
	}
	*field = canonical(*field)
}
