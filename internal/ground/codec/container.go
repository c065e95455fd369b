// Package codec reads and writes saves and deltas, which docs/save-format.md defines.
//
// Both are a container of tagged sections. The container ([WriteContainer],
// [Reader]), its compressed blocks ([PackBlock], [ReadBlock]) and its numbers
// ([Fields]) know nothing of maps, so other packages can add sections of their own.
package codec

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
)

// The first bytes of the two kinds of container.
const (
	SaveMagic  = "\x89CRATER\n"
	DeltaMagic = "\x89CRDIFF\n"
)

const (
	formatVersion = 1
	endTag        = "END "
)

// The errors of the same names in package terrain.
var (
	ErrFormat  = errors.New("terrain: unknown format")
	ErrDamaged = errors.New("terrain: damaged data")
	ErrNewer   = errors.New("terrain: written by a newer release")
)

// A Section is a tag of four letters and its bytes. A reader may skip an unknown
// one only if its first letter is lower case.
type Section struct {
	Tag  string
	Data []byte
}

// Sections is the bytes of a container's sections, by tag.
type Sections map[string][]byte

// WriteContainer writes a header, the sections and a checksum.
func WriteContainer(w io.Writer, magic string, sections []Section) error {
	sum := crc32.NewIEEE()
	out := bufio.NewWriter(io.MultiWriter(w, sum)) // keeps the first error for Flush
	put := func(data []byte) { _, _ = out.Write(data) }
	put(binary.LittleEndian.AppendUint16([]byte(magic), formatVersion))
	for _, s := range sections {
		if uint64(len(s.Data)) > math.MaxUint32 {
			return fmt.Errorf("%w: section %q would pass 4 GiB", store.ErrTooLarge, s.Tag)
		}
		put(binary.LittleEndian.AppendUint32([]byte(s.Tag), uint32(len(s.Data))))
		put(s.Data)
	}
	put(binary.LittleEndian.AppendUint32([]byte(endTag), crc32.Size))
	if err := out.Flush(); err != nil {
		return err
	}
	_, err := w.Write(binary.LittleEndian.AppendUint32(nil, sum.Sum32()))
	return err
}

// A Reader reads one container, and not a byte beyond it.
type Reader struct {
	Magic    string
	Known    []string // tags; the first must come first
	MaxBytes int64
	First    func(data []byte) error // may refuse the container by its first section

	source  io.Reader
	read    int64
	sum     uint32
	skipped bool // a section
}

// Read returns the known sections, once the checksum has been verified.
func (c *Reader) Read(r io.Reader) (Sections, error) {
	c.source = r
	if err := c.header(); err != nil {
		return nil, err
	}
	found, needed := Sections{}, ""
	for {
		head, err := c.next(8)
		if err != nil {
			return nil, err
		}
		tag, sum := string(head[:4]), c.sum
		var data []byte
		if length := int64(binary.LittleEndian.Uint32(head[4:])); slices.Contains(c.Known, tag) || tag == endTag && length == crc32.Size {
			data, err = c.next(length)
		} else {
			c.skipped, err = true, c.skip(length)
		}
		_, repeated := found[tag]
		switch {
		case err != nil:
		case len(found) == 0 && tag != c.Known[0]:
			err = fmt.Errorf("%w: it starts with section %q, not %q", ErrDamaged, tag, c.Known[0])
		case tag == endTag && (len(data) != crc32.Size || binary.LittleEndian.Uint32(data) != sum):
			err = fmt.Errorf("%w: the checksum does not match", ErrDamaged)
		case tag == endTag && needed == SpaceTag:
			err = fmt.Errorf("%w: this is the save of a space, not of a map; open it with crater.Load", ErrFormat)
		case tag == endTag && needed != "":
			err = fmt.Errorf("%w: it needs section %q", ErrNewer, needed)
		case tag == endTag:
			return found, nil
		case repeated:
			err = fmt.Errorf("%w: section %q comes twice", ErrDamaged, tag)
		case slices.Contains(c.Known, tag):
			found[tag] = data
			if len(found) == 1 {
				err = c.First(data)
			}
		case (tag[0] < 'a' || tag[0] > 'z') && needed != SpaceTag:
			needed = tag
		}
		if err != nil {
			return nil, err
		}
	}
}

func (c *Reader) header() error {
	magic := make([]byte, len(c.Magic))
	n, err := io.ReadFull(c.source, magic)
	c.read, c.sum = int64(n), crc32.ChecksumIEEE(magic)
	switch got := string(magic[:n]); {
	case err != nil && !isEOF(err):
		return err
	case got == c.Magic:
	case got == SaveMagic:
		return fmt.Errorf("%w: this is a save, not a delta", ErrFormat)
	case got == DeltaMagic:
		return fmt.Errorf("%w: this is a delta, not a save", ErrFormat)
	case got == c.Magic[:n]:
		return fmt.Errorf("%w: it ends after %d bytes", ErrDamaged, n)
	case got == c.Magic[:7]+"\r":
		return fmt.Errorf("%w: its line endings have been converted, as if it were text", ErrDamaged)
	default:
		return fmt.Errorf("%w: it does not start as Crater's files do", ErrFormat)
	}
	data, err := c.next(2)
	if err != nil {
		return err
	}
	switch version := binary.LittleEndian.Uint16(data); {
	case version == 0:
		return fmt.Errorf("%w: format version 0", ErrDamaged)
	case version > formatVersion:
		return fmt.Errorf("%w: format version %d, and this release reads up to %d", ErrNewer, version, formatVersion)
	}
	return nil
}

// next reads n bytes. Memory grows with the bytes that arrive, not with the claim.
func (c *Reader) next(n int64) ([]byte, error) {
	if err := c.claim(n); err != nil {
		return nil, err
	}
	if n > chunk {
		data, err := io.ReadAll(io.LimitReader(c.source, n))
		return data, c.count(data, n, err)
	}
	data := make([]byte, n)
	got, err := io.ReadFull(c.source, data)
	return data, c.count(data[:got], n, err)
}

// chunk is how much memory a claim alone is worth.
const chunk = 32 << 10

// skip passes over n bytes, and keeps none.
func (c *Reader) skip(n int64) error {
	err := c.claim(n)
	for buffer := make([]byte, min(n, chunk)); n > 0 && err == nil; n -= chunk {
		part := buffer[:min(n, chunk)]
		var got int
		got, err = io.ReadFull(c.source, part)
		err = c.count(part[:got], int64(len(part)), err)
	}
	return err
}

func (c *Reader) claim(n int64) error {
	if c.read+n > c.MaxBytes {
		return fmt.Errorf("%w, or damaged: it claims more than %d bytes (LoadOptions.MaxBytes)", store.ErrTooLarge, c.MaxBytes)
	}
	return nil
}

// count adds the result of reading n bytes to the checksum, and fails if they are not all there.
func (c *Reader) count(data []byte, n int64, err error) error {
	c.read, c.sum = c.read+int64(len(data)), crc32.Update(c.sum, crc32.IEEETable, data)
	if isEOF(err) || err == nil && int64(len(data)) < n {
		return fmt.Errorf("%w: it ends after %d bytes", ErrDamaged, c.read)
	}
	return err
}

func isEOF(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }
