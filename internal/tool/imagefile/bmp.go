package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/jsummers/gobmp"
)

// Offsets of fields in a BMP file.
const (
	bmpPixelsAt    = 10
	bmpHeaderSize  = 14
	bmpWidth       = 18
	bmpHeight      = 22
	bmpDepth       = 28
	bmpCompression = 30
)

// Values of the compression field.
const (
	bmpPlain          = 0
	bmpBitFields      = 3
	bmpAlphaBitFields = 6
)

func int32At(data []byte, offset int) int {
	return int(int32(binary.LittleEndian.Uint32(data[offset:])))
}

// configBMP reads the size itself, as gobmp does not tell that of a huge picture.
func configBMP(r io.Reader) (image.Config, error) {
	head := make([]byte, bmpHeight+4)
	if _, err := io.ReadFull(r, head); err != nil {
		return image.Config{}, err
	}
	if int32At(head, bmpHeaderSize) == 12 { // OS/2, with 16-bit fields
		both := int32At(head, bmpWidth)
		return image.Config{Width: both & 0xffff, Height: both >> 16 & 0xffff}, nil
	}
	width, height := int32At(head, bmpWidth), int32At(head, bmpHeight)
	if width < 0 {
		return image.Config{}, fmt.Errorf("its width is %d", width)
	}
	return image.Config{Width: width, Height: max(height, -height)}, nil
}

func decodeBMP(data []byte, _ image.Point) (Image, error) {
	windows := int32At(data, bmpHeaderSize) >= 40 && len(data) >= bmpHeaderSize+40
	if windows && int32At(data, bmpCompression) == bmpAlphaBitFields {
		// The same bytes make a 56-byte header with bit fields, which gobmp reads.
		data[bmpHeaderSize], data[bmpCompression] = max(data[bmpHeaderSize], 56), bmpBitFields
	}
	img, err := gobmp.Decode(strictReader{bytes.NewReader(data)})
	if err != nil {
		return Image{}, err
	}
	if img, ok := img.(*image.NRGBA); ok {
		if windows && data[bmpDepth] == 32 && int32At(data, bmpCompression) == bmpPlain {
			copySpareBytes(img, data)
		}
		ignoreZeroAlpha(img)
	}
	return Image{Image: img}, nil
}

// strictReader makes running out of data an error: gobmp would take it for the
// end of a run-length coded picture.
type strictReader struct{ io.Reader }

func (r strictReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

// copySpareBytes takes alpha from the fourth byte of each pixel. The format
// calls it unused, but that is where many editors put it.
func copySpareBytes(img *image.NRGBA, data []byte) {
	pixels, height, bottomUp := data[int32At(data, bmpPixelsAt):], img.Rect.Dy(), int32At(data, bmpHeight) > 0
	for y := range height {
		row := y
		if bottomUp {
			row = height - 1 - y
		}
		for i := 3; i < img.Stride; i += 4 {
			img.Pix[y*img.Stride+i] = pixels[row*img.Stride+i]
		}
	}
}

// ignoreZeroAlpha makes a picture opaque if its writer left every alpha zero.
func ignoreZeroAlpha(img *image.NRGBA) {
	for i := 3; i < len(img.Pix); i += 4 {
		if img.Pix[i] != 0 {
			return
		}
	}
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 255
	}
}
