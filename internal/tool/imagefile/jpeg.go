package imagefile

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
)

func decodeJPEG(data []byte, _ image.Point) (Image, error) {
	img, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		return Image{}, err
	}
	return Image{Image: upright(plain(img).(*image.NRGBA), orientation(exifOf(data))), Lossy: true}, nil
}

// exifOf returns the TIFF structure in a JPEG file's Exif segment, or nil.
func exifOf(data []byte) []byte {
	const app1, startOfScan = 0xe1, 0xda
	for data = data[2:]; len(data) >= 4 && data[0] == 0xff && data[1] != startOfScan; {
		if data[1] == 0xff { // padding
			data = data[1:]
			continue
		}
		end := 2 + int(binary.BigEndian.Uint16(data[2:]))
		if end < 4 || end > len(data) {
			break
		}
		if exif, ok := bytes.CutPrefix(data[4:end], []byte("Exif\x00\x00")); ok && data[1] == app1 {
			return exif
		}
		data = data[end:]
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
