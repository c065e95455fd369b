package level

import (
	"fmt"
	"image"
	"math"
)

// enlarge applies Options.Scale to the mask, and to a picture that is alone or has the mask's size.
func (l *loader) enlarge() error {
	if l.Scale <= 1 {
		return nil
	}
	var small []*layer
	if l.mask != nil {
		small = append(small, l.mask)
	}
	if l.picture != nil && (l.mask == nil || l.picture.Bounds() == l.mask.Bounds()) {
		small = append(small, l.picture)
	}
	for _, file := range small {
		size := file.Bounds().Size()
		if err := checkArea(size, image.Pt(l.Scale, l.Scale), l.MaxPixels); err != nil {
			return inFile(file.name, err)
		}
		file.enlarge(l.Scale)
	}
	return nil
}

// checkArea refuses a grid of cells that has too many pixels, however large its numbers.
func checkArea(cells, cellSize image.Point, maxPixels int64) error {
	limit := min(maxPixels, math.MaxInt/4)
	room := limit
	for _, factor := range []int{cells.X, cells.Y, cellSize.X, cellSize.Y} {
		room /= int64(factor)
	}
	if room == 0 {
		return tooLarge{fmt.Errorf("too large: %d × %d cells of %d × %d pixels, and the limit is %d pixels", cells.X, cells.Y, cellSize.X, cellSize.Y, limit)}
	}
	return nil
}

// checkSize refuses a level that has too many pixels, or too long a side.
func checkSize(size image.Point, maxPixels int64) error {
	if limit := min(maxPixels, math.MaxInt/4); int64(size.X) > limit/int64(size.Y) || max(size.X, size.Y) > maxOffset {
		return tooLarge{fmt.Errorf("too large: it is %d × %d, and the limit is %d pixels", size.X, size.Y, limit)}
	}
	return nil
}

// enlarge makes each pixel a square with this side, and keeps the palette.
func (l *layer) enlarge(scale int) {
	size := l.Bounds().Size()
	bounds := image.Rectangle{Max: size.Mul(scale)}
	if l.isAuthored() {
		l.materials = repeatPixels(l.materials, size.X, size, 1, scale)
	}
	if img := l.indexed; img != nil {
		img.Pix, img.Stride, img.Rect = repeatPixels(img.Pix, img.Stride, size, 1, scale), bounds.Dx(), bounds
	} else {
		img := l.direct
		img.Pix, img.Stride, img.Rect = repeatPixels(img.Pix, img.Stride, size, 4, scale), 4*bounds.Dx(), bounds
	}
}

func repeatPixels[T ~uint8](pix []T, stride int, size image.Point, bytesPerPixel, scale int) []T {
	out := make([]T, 0, size.X*size.Y*bytesPerPixel*scale*scale)
	for y := range size.Y {
		start := len(out)
		for x := range size.X {
			pixel := pix[y*stride+x*bytesPerPixel:][:bytesPerPixel]
			for range scale {
				out = append(out, pixel...)
			}
		}
		row := out[start:]
		for range scale - 1 {
			out = append(out, row...)
		}
	}
	return out
}
