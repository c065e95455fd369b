// Package imagefile decodes PNG, BMP, GIF, JPEG and WebP files to two plain
// image types, within a size limit, and corrects what the decoders get wrong.
package imagefile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"io"
	"math"
	"strings"
)

// Image is a decoded file. Its top left is at (0, 0).
type Image struct {
	// Image is an *image.NRGBA, or an *image.Paletted that has the file's own
	// indices and a color.NRGBA for each of them.
	image.Image
	Format string // PNG, BMP, GIF, JPEG or WebP
	Lossy  bool   // the format has changed the colours a little

	// Faults says what was wrong with a file whose pixels could be read all the same.
	Faults []string
}

// ErrTooLarge is wrapped by the error for a picture over the limit.
var ErrTooLarge = errors.New("too large")

type format struct {
	name   string
	config func(io.Reader) (image.Config, error)
	decode func(data []byte, size image.Point) (Image, error) // Decode fills in Format, and converts the pixels
}

// Decode reads the picture in r, or the first frame of an animation. It refuses
// one of more than maxPixels on reading its header.
func Decode(r io.Reader, maxPixels int64) (img Image, err error) {
	source := &watchedReader{Reader: r}
	in := bufio.NewReader(source)
	head, err := in.Peek(64)
	if err != nil && !errors.Is(err, io.EOF) {
		return Image{}, err
	}
	f, ok := formatOf(string(head))
	if !ok {
		head, _ = in.Peek(in.Size()) // A short file gives what it has.
		return Image{}, foreign(string(head))
	}
	defer func() {
		if cause := recover(); cause != nil {
			img, err = Image{}, fmt.Errorf("damaged %s file (%v)", f.name, cause)
		}
	}()

	var data bytes.Buffer
	const metadata = 64 << 20
	config, err := f.config(io.TeeReader(io.LimitReader(in, metadata), &data))
	if source.err != nil {
		return Image{}, source.err
	} else if err != nil {
		return Image{}, f.explain(err)
	}
	pixels := int64(config.Width) * int64(config.Height)
	if limit := min(maxPixels, math.MaxInt/4); pixels > limit {
		return Image{}, fmt.Errorf("%w: %d × %d is %d pixels, and the limit is %d", ErrTooLarge, config.Width, config.Height, pixels, limit)
	}
	if pixels <= 0 {
		return Image{}, fmt.Errorf("damaged %s file (its size is %d × %d)", f.name, config.Width, config.Height)
	}
	// No format spends more than 16 bytes on a pixel, so an endless stream is cut short.
	if _, err := data.ReadFrom(io.LimitReader(in, metadata+16*min(pixels, 1<<40))); err != nil {
		return Image{}, err
	}
	img, err = f.decode(data.Bytes(), image.Pt(config.Width, config.Height))
	if err != nil {
		return Image{}, f.explain(err)
	}
	img.Image, img.Format = plain(img.Image), f.name
	return img, nil
}

// watchedReader tells a failed read from a damaged file, which decoders do not.
type watchedReader struct {
	io.Reader
	err error
}

func (r *watchedReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		r.err = err
	}
	return n, err
}

// IsSave reports whether r starts as Crater's saves and deltas do. It consumes nothing.
func IsSave(r *bufio.Reader) bool {
	head, _ := r.Peek(len(saveStart)) // Whoever reads on meets any error again.
	return string(head) == saveStart
}

// IsMarkup reports whether r starts as XML or a JSON object does, as a level editor's
// files do, in UTF-8 or in UTF-16 with a byte order mark. It consumes nothing.
func IsMarkup(r *bufio.Reader) bool {
	head, _ := r.Peek(r.Size()) // Whoever reads on meets any error again.
	text := strings.TrimLeft(string(head), "\ufeff \t\r\n")
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		text = strings.TrimLeft(text[2:], "\x00 \t\r\n")
	}
	return strings.HasPrefix(text, "<") || strings.HasPrefix(text, "{")
}

const saveStart = "\x89CR"

func formatOf(head string) (format, bool) {
	switch {
	case strings.HasPrefix(head, pngSignature):
		return format{"PNG", configPNG, decodePNG}, true
	case strings.HasPrefix(head, "GIF87a"), strings.HasPrefix(head, "GIF89a"):
		return format{"GIF", gif.DecodeConfig, decodeGIF}, true
	case strings.HasPrefix(head, "\xff\xd8\xff"):
		return format{"JPEG", jpeg.DecodeConfig, decodeJPEG}, true
	case strings.HasPrefix(head, "RIFF") && hasAt(head, 8, "WEBP"):
		return format{"WebP", configWebP, decodeWebP}, true
	case strings.HasPrefix(head, "BM") && (len(head) < 18 || hasAt(head, 15, "\x00\x00\x00")):
		return format{"BMP", configBMP, decodeBMP}, true
	}
	return format{}, false
}

func hasAt(head string, offset int, magic string) bool {
	return len(head) >= offset && strings.HasPrefix(head[offset:], magic)
}

// explain rewords a decoder's error. Not all of them wrap io.ErrUnexpectedEOF.
func (f format) explain(err error) error {
	text := err.Error()
	for _, sign := range []string{"EOF", "not enough", "short Huffman data", "short chunk", "missing padding byte"} {
		if strings.Contains(text, sign) {
			return fmt.Errorf("truncated %s file: it ends before the picture does", f.name)
		}
	}
	if strings.Contains(text, "dimension overflow") {
		return fmt.Errorf("%w: more pixels than this computer can address", ErrTooLarge)
	}
	if strings.Contains(text, "unsupported") || errors.Is(err, errRestarts) {
		return fmt.Errorf("a kind of %s file that Go cannot read (%w): save it as a plain PNG", f.name, err)
	}
	return fmt.Errorf("damaged %s file (%w)", f.name, err)
}

func decodeGIF(data []byte, size image.Point) (Image, error) {
	frame, err := gif.Decode(bytes.NewReader(data))
	if err != nil {
		return Image{}, err
	}
	return Image{Image: onCanvas(plain(frame), size)}, nil
}
