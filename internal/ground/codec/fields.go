package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/crater2d/crater/internal/ground/store"
)

// Fields reads the numbers of a section. After a fault it gives zeros.
type Fields struct {
	rest  []byte
	fault bool
}

// NewFields returns a reader of data.
func NewFields(data []byte) *Fields { return &Fields{rest: data} }

// Len returns how many bytes are left.
func (f *Fields) Len() int { return len(f.rest) }

// Failed reports whether a read has gone past the end, or met a malformed number.
func (f *Fields) Failed() bool { return f.fault }

// Bytes reads n bytes. If there are fewer, it returns at most 8 zeros.
func (f *Fields) Bytes(n int) []byte {
	if n > len(f.rest) {
		f.fault = true
		return make([]byte, min(n, 8))
	}
	out := f.rest[:n]
	f.rest = f.rest[n:]
	return out
}

// Number reads an unsigned varint of up to 31 bits.
func (f *Fields) Number() int {
	v, n := binary.Uvarint(f.rest)
	if n <= 0 || v > math.MaxInt32 {
		f.fault = true
		return 0
	}
	f.rest = f.rest[n:]
	return int(v)
}

// Uint64 reads eight bytes, little-endian.
func (f *Fields) Uint64() uint64 { return binary.LittleEndian.Uint64(f.Bytes(8)) }

var errFields = errors.New("its fields do not fill it")

// Finish fails unless the fields filled the section exactly.
func (f *Fields) Finish() error {
	if f.fault || len(f.rest) > 0 {
		return errFields
	}
	return nil
}

// AppendNumbers appends what [Fields.Number] reads.
func AppendNumbers(dst []byte, numbers ...int) []byte {
	for _, n := range numbers {
		dst = binary.AppendUvarint(dst, uint64(n))
	}
	return dst
}

// InSection turns any fault in a section's content into ErrDamaged, unless it is a limit.
func InSection(tag string, err error) error {
	if err == nil || errors.Is(err, store.ErrTooLarge) {
		return err
	}
	return fmt.Errorf("%w: section %q: %s", ErrDamaged, tag, err.Error())
}
