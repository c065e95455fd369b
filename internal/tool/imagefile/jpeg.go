package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/jpeg"
	"iter"
)

// The markers of a JPEG file that matter here.
const (
	baselineFrame, progressiveFrame = 0xc0, 0xc2
	firstRestart, lastRestart       = 0xd0, 0xd7
	endOfImage                      = 0xd9
	startOfScan                     = 0xda
	restartInterval                 = 0xdd
	app1                            = 0xe1
)

var errRestarts = errors.New("it is progressive, or in several scans, and has restart markers")

func decodeJPEG(data []byte, _ image.Point) (Image, error) {
	img, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil && miscountsRestarts(data) {
		return Image{}, errRestarts
	} else if err != nil {
		return Image{}, err
	}
	return Image{Image: upright(plain(img).(*image.NRGBA), orientation(exifOf(data))), Lossy: true}, nil
}

// segments yields the marker and the content of each segment, up to the end of the image.
func segments(data []byte) iter.Seq2[byte, []byte] {
	return func(yield func(byte, []byte) bool) {
		for data := data[2:]; len(data) >= 2; {
			marker := data[1]
			if data[0] != 0xff || marker == 0 || marker == 0xff || marker >= firstRestart && marker <= lastRestart {
				data = data[1:] // padding, or a scan's data
				continue
			}
			if marker == endOfImage {
				yield(marker, nil)
				return
			}
			if len(data) < 4 {
				return
			}
			end := 2 + int(binary.BigEndian.Uint16(data[2:]))
			if end < 4 || end > len(data) || !yield(marker, data[4:end]) {
				return
			}
			data = data[end:]
		}
	}
}

// miscountsRestarts reports whether a file is complete, and has restart markers in a scan
// of one channel of subsampled colour. Go's decoder looks for those in the wrong places.
func miscountsRestarts(data []byte) bool {
	var subsampled, restarts, miscounted bool
	for marker, content := range segments(data) {
		switch {
		case marker >= baselineFrame && marker <= progressiveFrame && len(content) > 7:
			subsampled = content[5] > 1 && content[7] != 0x11 // the channels, and the first one's blocks
		case marker == restartInterval && len(content) == 2:
			restarts = binary.BigEndian.Uint16(content) > 0
		case marker == startOfScan && len(content) > 0:
			miscounted = miscounted || subsampled && restarts && content[0] == 1
		case marker == endOfImage:
			return miscounted
		}
	}
	return false
}

// exifOf returns the TIFF structure in a JPEG file's Exif segment, or nil.
func exifOf(data []byte) []byte {
	for marker, content := range segments(data) {
		if marker == startOfScan {
			break
		}
		if exif, ok := bytes.CutPrefix(content, []byte("Exif\x00\x00")); ok && marker == app1 {
			return exif
		}
	}
	return nil
}

// orientation returns Exif's orientation, or 1, upright, if it cannot be read.
func orientation(exif []byte) int {
	const tag, entrySize = 0x0112, 12
	if len(exif) < 8 {
		return 1
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	start := int64(order.Uint32(exif[4:]))
	if start+2 > int64(len(exif)) {
		return 1
	}
	entries := exif[start+2:]
	for n := order.Uint16(exif[start:]); n > 0 && len(entries) >= entrySize; n-- {
		if order.Uint16(entries) == tag {
			return int(order.Uint16(entries[8:]))
		}
		entries = entries[entrySize:]
	}
	return 1
}

// upright turns a picture the way that viewers and editors show it.
func upright(src *image.NRGBA, orientation int) *image.NRGBA {
	if orientation < 2 || orientation > 8 {
		return src
	}
	w, h := src.Rect.Dx(), src.Rect.Dy()
	// The source offset of the first pixel, and the steps for a move right and down.
	start, right, down := 0, 4, src.Stride
	if orientation >= 5 {
		w, h, right, down = h, w, down, right
	}
	turn := (orientation - 1) % 4
	if turn == 1 || turn == 2 {
		start, right = start+(w-1)*right, -right
	}
	if turn >= 2 {
		start, down = start+(h-1)*down, -down
	}
	dst := image.NewNRGBA(image.Rect(0, 0, w, h))
	for y := range h {
		for x := range w {
			*(*[4]byte)(dst.Pix[y*dst.Stride+4*x:]) = [4]byte(src.Pix[start+y*down+x*right:])
		}
	}
	return dst
}
