package imagefile

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"slices"
)

// Go's PNG decoder refuses a file for most faults. libpng, which most editors and
// games use, passes over those that leave the pixels readable, so such files are
// in use. Go also obeys a few chunks that libpng ignores. In both cases we rebuild the
// file from its sound parts and try again.

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	pngHeaderEnd = 33 // the signature and the IHDR chunk

	// The colour types of IHDR.
	pngGrey, pngRGB, pngPaletted, pngGreyAlpha, pngRGBA = 0, 2, 3, 4, 6
)

// configPNG returns the size of any file whose header is sound, whatever follows.
func configPNG(r io.Reader) (image.Config, error) {
	in := bufio.NewReader(r)
	head, _ := in.Peek(pngHeaderEnd) // The decoder meets any error again.
	header, sound := parsePNGHeader(head)
	config, err := png.DecodeConfig(in)
	if err != nil && sound {
		return image.Config{Width: header.width, Height: header.height}, nil
	}
	return config, err
}

func decodePNG(data []byte, _ image.Point) (Image, error) {
	img, err := png.Decode(bytes.NewReader(data))
	header, sound := parsePNGHeader(data)
	p := pngParts{pngHeader: header}
	if !sound || !p.readChunks(data[pngHeaderEnd:]) || err == nil && len(p.faults) == 0 {
		return Image{Image: img}, err
	}
	rebuilt, ok := p.rebuild(data[:pngHeaderEnd])
	if !ok {
		return Image{Image: img}, err
	}
	if len(p.faults) == 0 {
		p.faults = []string{err.Error()}
	}
	img, err = png.Decode(rebuilt)
	return Image{Image: img, Faults: p.faults}, err
}

type pngHeader struct {
	width, height    int
	depth, colorType byte
	interlaced       bool
}

// parsePNGHeader reads the IHDR chunk at the start of a file, and reports whether it is sound.
func parsePNGHeader(data []byte) (h pngHeader, sound bool) {
	if len(data) < pngHeaderEnd || string(data[8:16]) != "\x00\x00\x00\x0dIHDR" {
		return h, false
	}
	// Given the header alone, the decoder either accepts it and asks for more, or finds its fault.
	if _, err := png.DecodeConfig(bytes.NewReader(data[:pngHeaderEnd])); err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
		return h, false
	}
	width, height := binary.BigEndian.Uint32(data[16:]), binary.BigEndian.Uint32(data[20:])
	return pngHeader{int(width), int(height), data[24], data[25], data[28] == 1}, true
}

// rawSize returns the size of the decompressed rows, each with its filter byte.
func (h pngHeader) rawSize() (size int64) {
	channels := [...]int64{pngGrey: 1, pngRGB: 3, pngPaletted: 1, pngGreyAlpha: 2, pngRGBA: 4}[h.colorType]
	type pass struct{ x, y, stepX, stepY int64 }
	passes := []pass{{0, 0, 1, 1}}
	if h.interlaced { // Adam7
		passes = []pass{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}
	}
	for _, p := range passes {
		columns := (int64(h.width) - p.x + p.stepX - 1) / p.stepX
		rows := (int64(h.height) - p.y + p.stepY - 1) / p.stepY
		if columns > 0 {
			size += rows * (1 + (columns*channels*int64(h.depth)+7)/8)
		}
	}
	return size
}

// pngParts are the chunks that decide a file's pixels, and what was wrong with the rest.
type pngParts struct {
	pngHeader
	palette, transparency []byte
	compressed            []io.Reader // the IDAT chunks
	faults                []string
	more                  bool // it is an animation, or goes on after its end marker
}

// rebuild returns a well-formed file that starts with head. It fails if the pixels
// are incomplete, or if a checksum says that they have changed.
func (p *pngParts) rebuild(head []byte) (file io.Reader, ok bool) {
	out := bytes.NewBuffer(slices.Clone(head))
	if p.palette != nil {
		writeChunk(out, "PLTE", p.palette)
	}
	if p.transparency != nil {
		writeChunk(out, "tRNS", p.transparency)
	}
	if err := p.copyRows(idatWriter{out}); err != nil {
		return nil, false
	}
	writeChunk(out, "IEND", nil)
	return out, true
}

// faultf notes a fault once. A few are enough for a warning.
func (p *pngParts) faultf(format string, args ...any) {
	const most = 4
	if fault := fmt.Sprintf(format, args...); len(p.faults) < most && !slices.Contains(p.faults, fault) {
		p.faults = append(p.faults, fault)
	}
}

// readChunks goes through what follows the header. Each chunk is its length, its
// type, its content and a CRC of the last two.
func (p *pngParts) readChunks(data []byte) (ok bool) {
	const overhead = 12
	for len(data) >= overhead && int64(binary.BigEndian.Uint32(data)) <= int64(len(data)-overhead) {
		end := 8 + int(binary.BigEndian.Uint32(data))
		kind, content := string(data[4:8]), data[8:end]
		intact := crc32.ChecksumIEEE(data[4:end]) == binary.BigEndian.Uint32(data[end:])
		data = data[end+4:]
		switch {
		case kind == "IEND":
			if !intact || len(content) > 0 {
				p.faultf("its end marker is malformed")
			}
			p.more = p.more || len(data) > 0
			return true
		case intact:
			p.addChunk(kind, content)
		case kind == "IDAT", kind == "PLTE" && p.colorType == pngPaletted:
			return false
		default:
			p.faultf("its %s has a bad checksum and is ignored", describeChunk(kind))
		}
	}
	p.faultf("its end marker is missing")
	return true
}

func (p *pngParts) addChunk(kind string, content []byte) {
	beforePixels := p.compressed == nil
	switch {
	case kind == "IDAT":
		p.compressed = append(p.compressed, bytes.NewReader(content))
	case kind == "acTL":
		p.more = true
	case kind == "PLTE" && beforePixels && p.palette == nil && p.colorType == pngPaletted:
		if most := 3 << p.depth; len(content) > most {
			content = content[:most]
			p.faultf("its palette is longer than its bit depth allows")
		}
		p.palette = content
	case kind == "PLTE" && beforePixels && len(content)%3 == 0 && (p.colorType == pngRGB || p.colorType == pngRGBA):
		// A suggested palette is valid, and changes no pixel.
	case kind == "tRNS" && beforePixels && p.transparency == nil && p.fitsTransparency(len(content)):
		p.transparency = content
	case kind == "PLTE", kind == "tRNS", kind == "IHDR":
		p.faultf("an invalid or misplaced %s is ignored", describeChunk(kind))
	}
}

// fitsTransparency reports whether a tRNS chunk of this length suits the colour type.
func (p *pngParts) fitsTransparency(length int) bool {
	switch p.colorType {
	case pngGrey:
		return length == 2
	case pngRGB:
		return length == 6
	case pngPaletted:
		return length > 0 && length <= len(p.palette)/3
	}
	return false
}

func describeChunk(kind string) string {
	switch kind {
	case "iCCP":
		return "colour profile"
	case "PLTE":
		return "palette"
	case "tRNS":
		return "transparency chunk"
	}
	return fmt.Sprintf("%+q chunk", kind)
}

// copyRows writes exactly the picture's rows to w, as a new zlib stream.
func (p *pngParts) copyRows(w io.Writer) error {
	in, err := zlib.NewReader(io.MultiReader(p.compressed...))
	if err != nil {
		return err
	}
	out, err := zlib.NewWriterLevel(w, zlib.BestSpeed)
	if err != nil {
		return err
	}
	if _, err := io.CopyN(out, in, p.rawSize()); err != nil {
		return err
	}
	switch _, err := io.ReadFull(in, make([]byte, 1)); {
	case err == nil:
		p.faultf("it has more pixel data than its size needs")
	case errors.Is(err, zlib.ErrChecksum):
		return err
	case !errors.Is(err, io.EOF):
		p.faultf("its pixel data has no proper end")
	}
	return out.Close()
}

// An idatWriter makes an IDAT chunk of each write.
type idatWriter struct{ file *bytes.Buffer }

func (w idatWriter) Write(content []byte) (int, error) {
	writeChunk(w.file, "IDAT", content)
	return len(content), nil
}

func writeChunk(file *bytes.Buffer, kind string, content []byte) {
	file.Write(binary.BigEndian.AppendUint32(nil, uint32(len(content))))
	start := file.Len()
	file.WriteString(kind)
	file.Write(content)
	file.Write(binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(file.Bytes()[start:])))
}
