package imagefile

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"slices"
)

// plain converts what a decoder returned to an *image.NRGBA or *image.Paletted,
// in place where it can. Nothing is premultiplied on the way, so a faint pixel
// keeps its exact colour. A 16-bit sample keeps its high byte.
func plain(img image.Image) image.Image {
	switch src := img.(type) {
	case *image.NRGBA:
		return src
	case *image.Paletted:
		for i, c := range src.Palette {
			src.Palette[i] = color.NRGBAModel.Convert(c)
		}
		return src
	case *image.RGBA: // The decoders use both premultiplied types only for opaque pictures.
		return (*image.NRGBA)(src)
	case *image.RGBA64:
		return highBytes(src.Pix, src.Rect)
	case *image.NRGBA64:
		return highBytes(src.Pix, src.Rect)
	case *image.Gray16:
		dst := image.NewNRGBA(src.Rect)
		for i := range len(src.Pix) / 2 {
			p, grey := dst.Pix[4*i:4*i+4], src.Pix[2*i]
			p[0], p[1], p[2], p[3] = grey, grey, grey, 255
		}
		return dst
	}
	// Gray, YCbCr and CMYK are opaque, and image/draw has a fast path for each.
	dst := image.NewRGBA(img.Bounds())
	draw.Draw(dst, dst.Rect, img, dst.Rect.Min, draw.Src)
	return (*image.NRGBA)(dst)
}

func highBytes(wide []byte, r image.Rectangle) *image.NRGBA {
	dst := image.NewNRGBA(r)
	for i := range dst.Pix {
		dst.Pix[i] = wide[2*i]
	}
	return dst
}

// onCanvas puts a plain frame, which lies within the canvas, on a transparent one.
func onCanvas(frame image.Image, size image.Point) image.Image {
	canvas, r := image.Rectangle{Max: size}, frame.Bounds()
	if r == canvas {
		return frame
	}
	if src, ok := frame.(*image.Paletted); ok {
		if index, ok := transparentIndex(src); ok {
			dst := &image.Paletted{Pix: bytes.Repeat([]byte{index}, size.X*size.Y), Stride: size.X, Rect: canvas, Palette: src.Palette}
			for y := r.Min.Y; y < r.Max.Y; y++ {
				copy(dst.Pix[dst.PixOffset(r.Min.X, y):], src.Pix[src.PixOffset(r.Min.X, y):][:r.Dx()])
			}
			return dst
		}
	}
	dst := image.NewNRGBA(canvas)
	draw.Draw(dst, r, frame, r.Min, draw.Src)
	return dst
}

// transparentIndex finds or makes a transparent entry in the palette. It fails
// when the picture uses 256 opaque ones.
func transparentIndex(img *image.Paletted) (uint8, bool) {
	var transparent color.Color = color.NRGBA{}
	if i := slices.Index(img.Palette, transparent); i >= 0 {
		return uint8(i), true
	}
	if len(img.Palette) < 256 {
		img.Palette = append(img.Palette, transparent)
		return uint8(len(img.Palette) - 1), true
	}
	for i := 255; i >= 0; i-- {
		if bytes.IndexByte(img.Pix, byte(i)) < 0 {
			img.Palette[i] = transparent
			return uint8(i), true
		}
	}
	return 0, false
}
