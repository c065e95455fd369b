package codec

import (
	"bufio"
	"bytes"
	"compress/flate"
	"errors"
	"io"
)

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

// PackBlock returns data as a block, compressed if that pays.
func PackBlock(data []byte) []byte { return pack(data, flate.BestCompression) }

// PackWords is PackBlock for 64-bit words. They are mostly zeros, on which the best
// compression takes five times as long for a few percent.
func PackWords(data []byte) []byte { return pack(data, flate.DefaultCompression) }

func pack(data []byte, level int) []byte {
	if len(data) > smallBlock {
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

// checkHolds fails if a block is too short to give so many bytes, so that a mere claim takes no memory.
func checkHolds(block []byte, bytes int64) error {
	const mostInflation = 1032 // DEFLATE's longest match is 258 bytes, and takes at least 2 bits
	if bytes > mostInflation*int64(len(block)) {
		return io.ErrUnexpectedEOF
	}
	return nil
}

// ReadBlock gives a block's bytes to consume, which must use them all.
func ReadBlock(block []byte, consume func(*bufio.Reader) error) error {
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
