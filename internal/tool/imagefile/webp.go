package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"

	"golang.org/x/image/webp"
)

// configWebP reads the size of a canvas itself, as x/image/webp takes a huge one for damage.
func configWebP(r io.Reader) (image.Config, error) {
	head := make([]byte, 30)
	n, _ := io.ReadFull(r, head) // webp.DecodeConfig meets any error again.
	if n == len(head) && string(head[12:16]) == "VP8X" {
		return image.Config{Width: uint24At(head, 24) + 1, Height: uint24At(head, 27) + 1}, nil
	}
	return webp.DecodeConfig(io.MultiReader(bytes.NewReader(head[:n]), r))
}

func uint24At(data []byte, offset int) int {
	return int(data[offset]) | int(data[offset+1])<<8 | int(data[offset+2])<<16
}

// decodeWebP hands x/image/webp a file that holds only the first frame, as that
// package reads no animation.
func decodeWebP(data []byte, size image.Point) (Image, error) {
	f := webpFrame{bounds: image.Rectangle{Max: size}}
	if err := f.find(data[12:], true); err != nil {
		return Image{}, err
	}
	if !f.bounds.In(image.Rectangle{Max: size}) {
		return Image{}, errors.New("a frame lies outside the canvas")
	}
	img, err := webp.Decode(bytes.NewReader(f.file()))
	if err != nil {
		return Image{}, err
	}
	var frame *image.NRGBA
	lossy := true
	switch img := img.(type) {
	case *image.YCbCr:
		frame = fromVideoRange(&image.NYCbCrA{YCbCr: *img})
	case *image.NYCbCrA:
		frame = fromVideoRange(img)
	default:
		frame, lossy = plain(img).(*image.NRGBA), false
	}
	frame.Rect = f.bounds
	return Image{Image: onCanvas(frame, size), Lossy: lossy}, nil
}

type webpFrame struct {
	bounds        image.Rectangle
	kind          string // "VP8 " is lossy and "VP8L" lossless
	pixels, alpha []byte
}

// find reads chunks up to the first that holds pixels.
func (f *webpFrame) find(chunks []byte, outermost bool) error {
	for len(chunks) >= 8 {
		kind, size := string(chunks[:4]), int32At(chunks, 4)
		if size < 0 || size > len(chunks)-8 {
			break
		}
		body := chunks[8 : 8+size]
		switch {
		case kind == "ALPH":
			f.alpha = body
		case kind == "VP8 " || kind == "VP8L":
			f.kind, f.pixels = kind, body
			return nil
		case kind == "ANMF" && outermost && size >= 16:
			field := func(i int) int { return uint24At(body, 3*i) }
			f.bounds = image.Rect(0, 0, field(2)+1, field(3)+1).Add(image.Pt(2*field(0), 2*field(1)))
			return f.find(body[16:], false)
		}
		chunks = chunks[min(len(chunks), 8+size+size&1):]
	}
	return io.ErrUnexpectedEOF
}

func (f *webpFrame) file() []byte {
	const hasAlpha = 1 << 4
	w, h := f.bounds.Dx()-1, f.bounds.Dy()-1
	header := []byte{0, 0, 0, 0, byte(w), byte(w >> 8), byte(w >> 16), byte(h), byte(h >> 8), byte(h >> 16)}
	var alpha []byte
	if f.alpha != nil && f.kind == "VP8 " {
		header[0], alpha = hasAlpha, appendChunk(nil, "ALPH", f.alpha)
	}
	body := append(appendChunk([]byte("WEBP"), "VP8X", header), alpha...)
	return appendChunk(nil, "RIFF", appendChunk(body, f.kind, f.pixels))
}

func appendChunk(dst []byte, kind string, body []byte) []byte {
	dst = binary.LittleEndian.AppendUint32(append(dst, kind...), uint32(len(body)))
	return append(append(dst, body...), make([]byte, len(body)&1)...)
}

// fromVideoRange converts by BT.601, where luma runs from 16 to 235. The image
// package assumes JPEG's 0 to 255, which would turn black and white to greys.
func fromVideoRange(src *image.NYCbCrA) *image.NRGBA {
	dst := image.NewNRGBA(src.Rect)
	channel := func(v int32) uint8 { return uint8(max(0, min(255, (v+1<<15)>>16))) }
	for y := range src.Rect.Dy() {
		for x := range src.Rect.Dx() {
			c := y/2*src.CStride + x/2
			luma := 76309 * (int32(src.Y[y*src.YStride+x]) - 16)
			blue, red := int32(src.Cb[c])-128, int32(src.Cr[c])-128
			p := dst.Pix[y*dst.Stride+4*x:][:4]
			p[0], p[1], p[2], p[3] = channel(luma+104597*red), channel(luma-25675*blue-53279*red), channel(luma+132201*blue), 255
			if src.A != nil {
				p[3] = src.A[y*src.AStride+x]
			}
		}
	}
	return dst
}
