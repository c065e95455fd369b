package main

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A figure is a labelled picture on a dark page, which reads well in both light and dark themes.
type figure struct {
	*image.RGBA
	heading, body font.Face
}

var (
	pageColor  = color.NRGBA{0x1c, 0x21, 0x2b, 255}
	inkColor   = color.NRGBA{0xf2, 0xf4, 0xf8, 255}
	skyColor   = color.NRGBA{0x86, 0xb4, 0xdc, 255}
	quietColor = color.NRGBA{0xb0, 0xb9, 0xc8, 255}

	joinedColor  = color.NRGBA{0x6c, 0xb6, 0xff, 255}
	removedColor = color.NRGBA{0xff, 0x5a, 0x4f, 255}
	keptColor    = color.NRGBA{0x4f, 0xd6, 0xb0, 255}
	markColor    = color.NRGBA{0xff, 0xd1, 0x4a, 255}

	// For panels that show materials and not the picture.
	airColor    = color.NRGBA{0x2b, 0x33, 0x42, 255}
	groundColor = color.NRGBA{0x94, 0x7a, 0x5c, 255}
	rockColor   = color.NRGBA{0x66, 0x72, 0x88, 255}
)

const (
	margin     = 16
	lineHeight = 20
)

func newFigure(width, height int) *figure {
	f := &figure{image.NewRGBA(image.Rect(0, 0, width, height)), face(gobold.TTF, 20), face(goregular.TTF, 15)}
	f.fill(f.Rect, pageColor)
	return f
}

// face panics on an error, as the fonts are built in.
func face(ttf []byte, pixels float64) font.Face {
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		panic(err)
	}
	f, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: pixels, DPI: 72})
	if err != nil {
		panic(err)
	}
	return f
}

func (f *figure) fill(r image.Rectangle, c color.Color) {
	draw.Draw(f.RGBA, r, image.NewUniform(c), image.Point{}, draw.Over)
}

// text writes s on the baseline that starts at p, and returns where it ends.
func (f *figure) text(p image.Point, face font.Face, c color.Color, s string) image.Point {
	d := font.Drawer{Dst: f.RGBA, Src: image.NewUniform(c), Face: face, Dot: fixed.P(p.X, p.Y)}
	d.DrawString(s)
	return image.Pt(d.Dot.X.Ceil(), p.Y)
}

// key writes one entry of a legend, and returns where the next starts.
func (f *figure) key(p image.Point, c color.Color, label string) image.Point {
	f.fill(image.Rect(0, -12, 13, 1).Add(p), c)
	return f.text(p.Add(image.Pt(19, 0)), f.body, quietColor, label).Add(image.Pt(margin, 0))
}

// ring draws the part of a smooth circle that lies within clip.
func (f *figure) ring(clip image.Rectangle, x, y, radius, thickness float64, c color.NRGBA) {
	reach := radius + thickness
	r := image.Rect(int(x-reach), int(y-reach), int(x+reach)+1, int(y+reach)+1).Intersect(clip)
	cover := image.NewAlpha(r)
	for py := r.Min.Y; py < r.Max.Y; py++ {
		for px := r.Min.X; px < r.Max.X; px++ {
			off := math.Abs(math.Hypot(float64(px)+0.5-x, float64(py)+0.5-y) - radius)
			cover.SetAlpha(px, py, color.Alpha{uint8(255 * max(0, min(1, thickness/2+0.5-off)))})
		}
	}
	draw.DrawMask(f.RGBA, r, image.NewUniform(c), image.Point{}, cover, r.Min, draw.Over)
}
