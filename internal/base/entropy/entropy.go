// Package entropy is an adaptive binary arithmetic coder, for messages of a few hundred bytes.
//
// Each method takes a value and returns it, or in reading returns what was read in its place. So one
// function lists a message's fields for both directions. A model starts from a guess and learns from
// the first value on, as the Krichevsky–Trofimov estimator does: a short message has no time for more.
package entropy

import (
	"errors"
	"math/bits"
)

// A Coder writes or reads one message.
type Coder struct {
	Err error // the first fault in reading, after which every value is zero

	low, high uint32 // the interval that is left
	point     uint32 // in reading: the next four bytes
	data      []byte
	next      int
	reading   bool
}

// NewWriter returns a coder that appends to dst.
func NewWriter(dst []byte) *Coder { return &Coder{high: 1<<32 - 1, data: dst} }

// NewReader returns a coder that reads all of data.
func NewReader(data []byte) *Coder {
	c := &Coder{high: 1<<32 - 1, data: data, reading: true}
	for range 4 {
		c.shiftIn()
	}
	return c
}

// Reading reports whether c ignores the values that it is given.
func (c *Coder) Reading() bool { return c.reading }

// Fail records a fault in what was read.
func (c *Coder) Fail(reason string) { c.Stop(errors.New(reason)) }

// Stop is Fail for an error, which may be nil.
func (c *Coder) Stop(err error) {
	if c.Err == nil {
		c.Err = err
	}
}

// padding is how many zeros a reader adds to a message, as a writer ends it with one byte of the four.
const padding = 3

// Finish ends the message, and returns it. In reading it fails unless the message ends here.
func (c *Coder) Finish() []byte {
	if !c.reading {
		return append(c.data, byte(c.low>>24)+1)
	}
	if c.next != len(c.data)+padding {
		c.Fail("it does not end where it should")
	}
	return c.data
}

func (c *Coder) shiftIn() {
	if c.point <<= 8; c.next < len(c.data) {
		c.point |= uint32(c.data[c.next])
	} else if c.next == len(c.data)+padding {
		c.Fail("it ends early")
	}
	c.next++
}

// code takes the chance that the bit is set, out of 2^16.
func (c *Coder) code(bit bool, chance uint32) bool {
	middle := c.low + uint32(uint64(c.high-c.low)*uint64(chance)>>16)
	if c.reading {
		if c.Err != nil {
			return false
		}
		bit = c.point <= middle
	}
	if bit {
		c.high = middle
	} else {
		c.low = middle + 1
	}
	for (c.low^c.high)>>24 == 0 {
		if c.reading {
			c.shiftIn()
		} else {
			c.data = append(c.data, byte(c.low>>24))
		}
		c.low, c.high = c.low<<8, c.high<<8|0xff
	}
	return bit
}

// A Bit is the model of one question: how often each answer has come. The zero value is ready.
type Bit struct{ set, clear uint16 }

// learn takes the weights of the two answers before any has come, in eighths of an answer.
func (c *Coder) learn(m *Bit, bit bool, set, clear uint32) bool {
	const memory, least = 2048, 4
	set, clear = set+8*uint32(m.set), clear+8*uint32(m.clear)
	if bit = c.code(bit, max(set<<16/(set+clear), least)); bit {
		m.set++
	} else {
		m.clear++
	}
	if m.set+m.clear >= memory {
		m.set, m.clear = m.set/2, m.clear/2
	}
	return bit
}

// Flag codes a bit that is at first as likely set as clear.
func (c *Coder) Flag(m *Bit, bit bool) bool { return c.learn(m, bit, 4, 4) }

// Rare codes a bit that is at first seldom set.
func (c *Coder) Rare(m *Bit, bit bool) bool { return c.learn(m, bit, 1, 10) }

// Raw codes the low bits of v, at a cost of one each.
func (c *Coder) Raw(v uint64, count int) (out uint64) {
	for i := count - 1; i >= 0; i-- {
		if out <<= 1; c.code(v>>i&1 != 0, 1<<15) {
			out |= 1
		}
	}
	return out
}

// Below codes a number from 0 up to n, of which each is as likely as the next.
func (c *Coder) Below(v, n int) int {
	low := 0
	for n > 1 {
		if half := n / 2; c.code(v < low+half, uint32(uint64(half)<<16/uint64(n))) {
			n = half
		} else {
			low, n = low+half, n-half
		}
	}
	return low
}

// A Number is the model of a whole number: of its length in bits, as in Elias's gamma code. The zero value is ready.
type Number struct {
	longer, negative Bit
	up, down         [10]Bit
}

// Uint codes a number that is at first expected to have about so many bits.
func (c *Coder) Uint(m *Number, v uint64, usual int) uint64 {
	given, length := bits.Len64(v), usual
	step := func(models *[10]Bit, i int) bool {
		return c.learn(&models[min(i, len(models)-1)], given != length, 8, 8)
	}
	if c.learn(&m.longer, given > usual, 6, 6) {
		for length++; length < 64 && step(&m.up, length-usual-1); {
			length++
		}
	} else {
		for length > 0 && step(&m.down, usual-length) {
			length--
		}
	}
	if length == 0 || c.Err != nil {
		return 0
	}
	return 1<<(length-1) | c.Raw(v, length-1)
}

// Int is Uint for a number with a sign.
func (c *Coder) Int(m *Number, v int64, usual int) int64 {
	size := uint64(v)
	if v < 0 {
		size = -size
	}
	if size = c.Uint(m, size, usual); size != 0 && c.learn(&m.negative, v < 0, 16, 16) {
		size = -size
	}
	return int64(size)
}

// Count is Uint for a number up to most. A reader must not trust it with memory.
func (c *Coder) Count(m *Number, v, usual, most int) int {
	n := c.Uint(m, uint64(v), usual)
	if c.reading && (most < 0 || n > uint64(most)) {
		c.Fail("a number is outside its range")
		return 0
	}
	return int(n)
}
