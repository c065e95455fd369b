package terrain

import (
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"
)

// Saves and deltas share one container, which docs/save-format.md defines.
const (
	saveMagic     = "\x89CRATER\n"
	deltaMagic    = "\x89CRDIFF\n"
	formatVersion = 1
	endTag        = "END "
)

// A section is a tag of four letters and its bytes. A reader may skip an unknown
// one only if its first letter is lower case.
type section struct {
	tag  string
	data []byte
}

func writeContainer(w io.Writer, magic string, sections []section) error {
	sum := crc32.NewIEEE()
	out := bufio.NewWriter(io.MultiWriter(w, sum)) // keeps the first error for Flush
	put := func(data []byte) { _, _ = out.Write(data) }
	put(binary.LittleEndian.AppendUint16([]byte(magic), formatVersion))
	for _, s := range sections {
		if uint64(len(s.data)) > math.MaxUint32 {
			return fmt.Errorf("%w: section %q would pass 4 GiB", ErrTooLarge, s.tag)
		}
		put(binary.LittleEndian.AppendUint32([]byte(s.tag), uint32(len(s.data))))
		put(s.data)
	}
	put(binary.LittleEndian.AppendUint32([]byte(endTag), crc32.Size))
	if err := out.Flush(); err != nil {
		return err
	}
	_, err := w.Write(binary.LittleEndian.AppendUint32(nil, sum.Sum32()))
	return err
}

// A containerReader reads one container, and not a byte beyond it.
type containerReader struct {
	magic    string
	known    []string // tags; the first must come first
	maxBytes int64
	first    func(data []byte) error // may refuse the container by its first section

	source io.Reader
	read   int64
	sum    uint32
}

// sections returns the known sections by tag, once the checksum has vouched for them.
func (c *containerReader) sections(r io.Reader) (map[string][]byte, error) {
	c.source = r
	if err := c.header(); err != nil {
		return nil, err
	}
	found, needed := map[string][]byte{}, ""
	for {
		head, err := c.next(8)
		if err != nil {
			return nil, err
		}
		tag, sum := string(head[:4]), c.sum
		data, err := c.next(int64(binary.LittleEndian.Uint32(head[4:])))
		_, repeated := found[tag]
		switch {
		case err != nil:
		case len(found) == 0 && tag != c.known[0]:
			err = fmt.Errorf("%w: it starts with section %q, not %q", ErrDamaged, tag, c.known[0])
		case tag == endTag && (len(data) != crc32.Size || binary.LittleEndian.Uint32(data) != sum):
			err = fmt.Errorf("%w: the checksum does not match", ErrDamaged)
		case tag == endTag && needed != "":
			err = fmt.Errorf("%w: it needs section %q", ErrNewer, needed)
		case tag == endTag:
			return found, nil
		case repeated:
			err = fmt.Errorf("%w: section %q comes twice", ErrDamaged, tag)
		case slices.Contains(c.known, tag):
			if found[tag] = data; len(found) == 1 {
				err = c.first(data)
			}
		case tag[0] < 'a' || tag[0] > 'z':
			needed = tag
		}
		if err != nil {
			return nil, err
		}
	}
}

func (c *containerReader) header() error {
	magic := make([]byte, len(c.magic))
	n, err := io.ReadFull(c.source, magic)
	c.read, c.sum = int64(n), crc32.ChecksumIEEE(magic)
	switch got := string(magic[:n]); {
	case err != nil && !isEOF(err):
		return err
	case got == c.magic:
	case got == saveMagic:
		return fmt.Errorf("%w: this is a save, not a delta", ErrFormat)
	case got == deltaMagic:
		return fmt.Errorf("%w: this is a delta, not a save", ErrFormat)
	case got == c.magic[:n]:
		return fmt.Errorf("%w: it ends after %d bytes", ErrDamaged, n)
	case got == c.magic[:7]+"\r":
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
func (c *containerReader) next(n int64) ([]byte, error) {
	if c.read+n > c.maxBytes {
		return nil, fmt.Errorf("%w, or damaged: it claims more than %d bytes (LoadOptions.MaxBytes)", ErrTooLarge, c.maxBytes)
	}
	data, err := io.ReadAll(io.LimitReader(c.source, n))
	c.read, c.sum = c.read+int64(len(data)), crc32.Update(c.sum, crc32.IEEETable, data)
	if isEOF(err) || err == nil && int64(len(data)) < n {
		return nil, fmt.Errorf("%w: it ends after %d bytes", ErrDamaged, c.read)
	}
	return data, err
}

func isEOF(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

// A block is a method byte, and then bytes as they are or deflated.
const (
	stored   = 0
	deflated = 1

	// On real pictures the higher levels take several times as long for a few percent.
	quickLevel = 4

	// A compressor takes longer to set up than a small delta takes to make.
	smallBlock = 300

	// Runs as long as this are noise, on which the best compression takes minutes.
	noisyBlock = 1 << 18
)

func packBlock(data []byte) []byte {
	if len(data) > smallBlock {
		level := flate.BestCompression
		if len(data) > noisyBlock {
			level = quickLevel
		}
		if packed := deflate(level, func(put func([]byte)) { put(data) }); len(packed) <= len(data) {
			return packed
		}
	}
	return append([]byte{stored}, data...)
}

// deflate returns a block of all that produce puts.
func deflate(level int, produce func(put func([]byte))) []byte {
	// The level is valid and the writer is memory, so nothing here can fail.
	out := bytes.NewBuffer([]byte{deflated})
	w, _ := flate.NewWriter(out, level)
	produce(func(data []byte) { _, _ = w.Write(data) })
	_ = w.Close()
	return out.Bytes()
}

// readBlock gives a block's bytes to consume, which must use them all.
func readBlock(block []byte, consume func(*bufio.Reader) error) error {
	if len(block) == 0 || block[0] > deflated {
		return errors.New("missing, or of an unknown method")
	}
	var source io.Reader = bytes.NewReader(block[1:])
	if block[0] == deflated {
		source = flate.NewReader(source)
	}
	r := bufio.NewReader(source)
	if err := consume(r); err != nil {
		return err
	}
	if _, err := r.ReadByte(); !errors.Is(err, io.EOF) {
		return errors.New("it does not end where it should")
	}
	return nil
}

// fields reads the numbers of a section. After a fault it gives zeros.
type fields struct {
	rest  []byte
	fault bool
}

func (f *fields) bytes(n int) []byte {
	if n > len(f.rest) {
		f.fault = true
		return make([]byte, min(n, 8))
	}
	out := f.rest[:n]
	f.rest = f.rest[n:]
	return out
}

// number reads an unsigned varint of up to 31 bits.
func (f *fields) number() int {
	v, n := binary.Uvarint(f.rest)
	if n <= 0 || v > math.MaxInt32 {
		f.fault = true
		return 0
	}
	f.rest = f.rest[n:]
	return int(v)
}

func (f *fields) hash() uint64 { return binary.LittleEndian.Uint64(f.bytes(8)) }

var errFields = errors.New("its fields do not fill it")

// finish fails unless the fields filled the section exactly.
func (f *fields) finish() error {
	if f.fault || len(f.rest) > 0 {
		return errFields
	}
	return nil
}

func appendNumbers(dst []byte, numbers ...int) []byte {
	for _, n := range numbers {
		dst = binary.AppendUvarint(dst, uint64(n))
	}
	return dst
}

// inSection turns any fault in a section's content into ErrDamaged, unless it is a limit.
func inSection(tag string, err error) error {
	if err == nil || errors.Is(err, ErrTooLarge) {
		return err
	}
	return fmt.Errorf("%w: section %q: %s", ErrDamaged, tag, err.Error())
}
