// Package pixels reads any image.Image a row at a time as 8-bit straight-alpha
// colours, without a call per pixel for the standard image types.
package pixels

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
)

// DefaultAlpha is the alpha from which a pixel is solid.
const DefaultAlpha = 128

// Threshold turns an alpha option, where 0 means the default, into an alpha.
func Threshold(alpha uint8) uint8 {
	if alpha == 0 {
		return DefaultAlpha
	}
	return alpha
}

// A Reader reads the rows of one image.
type Reader struct {
	img     image.Image
	palette [256]color.NRGBA // an index past the image's palette is transparent
	buffer  []uint8
}

// NewReader returns a reader of img.
func NewReader(img image.Image) *Reader {
	r := &Reader{img: img}
	if p, ok := img.(*image.Paletted); ok {
		for i, c := range p.Palette[:min(len(p.Palette), 256)] {
			r.palette[i] = Straight(c)
		}
	}
	return r
}

// Row returns R, G, B and A for each pixel of row y, counted from the image's
// top. The bytes must not be changed, and last until the next call.
func (r *Reader) Row(y int) []uint8 {
	bounds := r.img.Bounds()
	x0, width := bounds.Min.X, bounds.Dx()
	y += bounds.Min.Y
	if img, ok := r.img.(*image.NRGBA); ok {
		return img.Pix[img.PixOffset(x0, y):][:4*width]
	}
	if r.buffer == nil {
		r.buffer = make([]uint8, 4*width)
	}
	row := r.buffer
	switch img := r.img.(type) {
	case *image.RGBA:
		copy(row, img.Pix[img.PixOffset(x0, y):])
		for x := range width {
			if c := At(row, x); c.A != 0 && c.A != 255 {
				Put(row, x, straightRGBA(color.RGBA(c)))
			}
		}
	case *image.Paletted:
		for x, index := range img.Pix[img.PixOffset(x0, y):][:width] {
			Put(row, x, r.palette[index])
		}
	case *image.NRGBA64:
		for i, source := 0, img.Pix[img.PixOffset(x0, y):]; i < len(row); i++ {
			row[i] = source[2*i]
		}
	case *image.NYCbCrA:
		for x := range width {
			Put(row, x, straightYCbCr(img.NYCbCrAAt(x0+x, y)))
		}
	case image.RGBA64Image:
		for x := range width {
			Put(row, x, unpremultiply(img.RGBA64At(x0+x, y).RGBA()))
		}
	default:
		for x := range width {
			Put(row, x, Straight(img.At(x0+x, y)))
		}
	}
	return row
}

// Copy returns img as straight-alpha pixels with the same bounds.
func Copy(img image.Image) *image.NRGBA {
	out := image.NewNRGBA(img.Bounds())
	if out.Rect.Empty() {
		return out
	}
	r := NewReader(img)
	for y := range out.Rect.Dy() {
		copy(out.Pix[y*out.Stride:], r.Row(y))
	}
	return out
}

// At returns pixel x of a row.
func At(row []uint8, x int) color.NRGBA {
	p := row[4*x : 4*x+4 : 4*x+4]
	return color.NRGBA{p[0], p[1], p[2], p[3]}
}

// Put sets pixel x of a row.
func Put(row []uint8, x int, c color.NRGBA) {
	p := row[4*x : 4*x+4 : 4*x+4]
	p[0], p[1], p[2], p[3] = c.R, c.G, c.B, c.A
}

// Blend returns under tinted by over, as strongly as over's alpha. It keeps its own alpha.
func Blend(under, over color.NRGBA) color.NRGBA {
	k := uint(over.A)
	mix := func(from, to uint8) uint8 { return uint8((uint(from)*(255-k) + uint(to)*k) / 255) }
	return color.NRGBA{mix(under.R, over.R), mix(under.G, over.G), mix(under.B, over.B), under.A}
}

// Straight converts c. Colours that are already straight keep their channels,
// which a trip through premultiplied alpha would round.
func Straight(c color.Color) color.NRGBA {
	switch c := c.(type) {
	case nil:
		return color.NRGBA{}
	case color.NRGBA:
		return c
	case color.NRGBA64:
		return color.NRGBA{uint8(c.R >> 8), uint8(c.G >> 8), uint8(c.B >> 8), uint8(c.A >> 8)}
	case color.RGBA:
		return straightRGBA(c)
	case color.NYCbCrA:
		return straightYCbCr(c)
	}
	return unpremultiply(c.RGBA())
}

// straightRGBA rounds so that premultiplying gives c again.
func straightRGBA(c color.RGBA) color.NRGBA {
	out := unpremultiply(c.RGBA())
	r, g, b, _ := out.RGBA()
	nudge := func(straight uint8, got uint32, want uint8) uint8 {
		if uint8(got>>8) < want && straight < 255 {
			return straight + 1
		}
		if uint8(got>>8) > want {
			return straight - 1
		}
		return straight
	}
	return color.NRGBA{nudge(out.R, r, c.R), nudge(out.G, g, c.G), nudge(out.B, b, c.B), c.A}
}

func straightYCbCr(c color.NYCbCrA) color.NRGBA {
	out := unpremultiply(c.YCbCr.RGBA())
	out.A = c.A
	return out
}

func unpremultiply(r, g, b, a uint32) color.NRGBA {
	if a != 0 && a != 0xffff {
		r, g, b = min(r, a)*0xffff/a, min(g, a)*0xffff/a, min(b, a)*0xffff/a
	}
	return color.NRGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)}
}

// Premultiply converts a row to premultiplied alpha, rounding as image/draw does.
// dst has the length of src, and may be it.
func Premultiply(dst, src []uint8) {
	const lowBits = 1<<32 | 1
	dst = dst[:len(src)]
	i := 0
	for ; i+16 <= len(src); i += 16 {
		from, to := (*[16]uint8)(src[i:i+16]), (*[16]uint8)(dst[i:i+16])
		a, b := binary.LittleEndian.Uint64(from[:]), binary.LittleEndian.Uint64(from[8:])
		// Pixels that are each opaque or transparent need no branch to tell which.
		opaqueA, opaqueB := (a>>31&lowBits)*math.MaxUint32, (b>>31&lowBits)*math.MaxUint32
		if ((a^opaqueA)|(b^opaqueB))&(255<<24*lowBits) == 0 {
			a, b = a&opaqueA, b&opaqueB
		} else {
			a = uint64(premultiply(uint32(a))) | uint64(premultiply(uint32(a>>32)))<<32
			b = uint64(premultiply(uint32(b))) | uint64(premultiply(uint32(b>>32)))<<32
		}
		binary.LittleEndian.PutUint64(to[:], a)
		binary.LittleEndian.PutUint64(to[8:], b)
	}
	for ; i+4 <= len(src); i += 4 {
		binary.LittleEndian.PutUint32(dst[i:], premultiply(binary.LittleEndian.Uint32(src[i:])))
	}
}

// scales has, for each alpha, what image/draw multiplies a channel by, in units of 2^-24. Rounded
// up, it gives the same bytes. It is never written.
var scales = func() (table [256]uint32) {
	for alpha := range table {
		table[alpha] = uint32((uint64(alpha)*0x101<<16 + 0xfe) / 0xff)
	}
	return table
}()

// premultiply converts a pixel whose bytes are read as a little-endian number. Red and blue share a product.
func premultiply(pixel uint32) uint32 {
	scale := scales[pixel>>24]
	redBlue := (uint64(pixel&0xff) | uint64(pixel&0xff0000)<<16) * uint64(scale)
	return uint32(redBlue)>>24 | (pixel>>8&0xff)*scale>>24<<8 | uint32(redBlue>>56)<<16 | pixel&(255<<24)
}

// SolidBits returns a bit for each of the first 64 pixels of row, or as many as
// it has, that is set where the alpha is at least alpha.
func SolidBits(row []uint8, alpha uint8) uint64 {
	var word uint64
	for x := min(len(row)/4, 64) - 1; x >= 0; x-- {
		word = word<<1 | (uint64(row[4*x+3])+256-uint64(alpha))>>8
	}
	return word
}
