package main

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/terrain"
)

// maxWholePicture is the most pixels that are drawn at once: 256 MB of them.
const maxWholePicture = 1 << 26

// pictureOf returns m's picture, for reading from top to bottom. A large one is
// drawn as it is read, which is slower to encode but needs no memory.
func pictureOf(m *terrain.Map) image.Image {
	if size := m.Bounds().Size(); int64(size.X)*int64(size.Y) <= maxWholePicture {
		return m.Image(m.Bounds())
	}
	return newBandedPicture(m, m.Bounds(), 64)
}

// A bandedPicture is part of a map's picture, of which it holds a few rows at a time.
type bandedPicture struct {
	m          *terrain.Map
	bounds     image.Rectangle
	bandHeight int
	band       *image.NRGBA
	last       color.Color // what At last returned: making an interface value allocates
}

func newBandedPicture(m *terrain.Map, bounds image.Rectangle, bandHeight int) *bandedPicture {
	return &bandedPicture{m, bounds, bandHeight, &image.NRGBA{}, color.NRGBA{}}
}

func (p *bandedPicture) Bounds() image.Rectangle { return p.bounds }
func (p *bandedPicture) ColorModel() color.Model { return color.NRGBAModel }

func (p *bandedPicture) At(x, y int) color.Color {
	if c := p.NRGBAAt(x, y); c != p.last.(color.NRGBA) {
		p.last = c
	}
	return p.last
}

// NRGBAAt draws a new band, from row y down, when y is outside the one that it holds.
func (p *bandedPicture) NRGBAAt(x, y int) color.NRGBA {
	if at := image.Pt(x, y); !at.In(p.band.Rect) && at.In(p.bounds) {
		p.band = p.m.Image(image.Rect(p.bounds.Min.X, y, p.bounds.Max.X, min(y+p.bandHeight, p.bounds.Max.Y)))
	}
	return p.band.NRGBAAt(x, y)
}
