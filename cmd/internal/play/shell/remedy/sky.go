package remedy

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/bitmap"
)

// Distances between colours, as the largest difference in a channel.
const (
	sameColor = 10 // from the sky's, anywhere: a cave is air too
	ringing   = 40 // from the sky's, beside the sky: JPEG's noise round an edge
)

// speckArea is the most pixels in a scrap of noise that is left in the sky.
const speckArea = 16

// findSky returns the pixels that have the commonest colour of the top row, which may
// change gradually from row to row. If that colour is not exact, as in a JPEG, the sky
// also spreads to neighbours that are like it.
func findSky(picture *image.NRGBA) *bitmap.Mask {
	bounds, key := picture.Rect, commonestOnTop(picture)
	sky, keys, exact := bitmap.New(bounds), make([]color.NRGBA, bounds.Dy()), true
	for y := range keys {
		var r, g, b, n int
		for x := range bounds.Dx() {
			if c := picture.NRGBAAt(x, y); distance(c, key) <= sameColor {
				sky.Set(x, y, true)
				r, g, b, n, exact = r+int(c.R), g+int(c.G), b+int(c.B), n+1, exact && c == key
			}
		}
		if n > bounds.Dx()/50 { // A few stray pixels must not lead the colour away.
			key = color.NRGBA{uint8((r + n/2) / n), uint8((g + n/2) / n), uint8((b + n/2) / n), 0xff}
		}
		keys[y] = key
	}
	if exact {
		return sky
	}

	var frontier []image.Point
	spread := func(from image.Point) {
		for _, step := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			p := from.Add(step)
			if p.In(bounds) && !sky.Get(p.X, p.Y) && distance(picture.NRGBAAt(p.X, p.Y), keys[p.Y]) <= ringing {
				sky.Set(p.X, p.Y, true)
				frontier = append(frontier, p)
			}
		}
	}
	for p := range sky.Clone().Points() {
		spread(p)
	}
	for len(frontier) > 0 {
		last := frontier[len(frontier)-1]
		frontier = frontier[:len(frontier)-1]
		spread(last)
	}
	addSpecks(sky)
	return sky
}

func addSpecks(sky *bitmap.Mask) {
	bounds := sky.Bounds()
	ground := bitmap.New(bounds)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			ground.Set(x, y, !sky.Get(x, y))
		}
	}
	for _, p := range ground.Pieces(bitmap.Eight) {
		if p.Area <= speckArea {
			sky.Or(ground.Crop(p.Bounds).Flood(p.Start, bitmap.Eight), image.Point{})
		}
	}
}

func commonestOnTop(picture *image.NRGBA) (best color.NRGBA) {
	counts := map[color.NRGBA]int{}
	for x := picture.Rect.Min.X; x < picture.Rect.Max.X; x++ {
		c := picture.NRGBAAt(x, picture.Rect.Min.Y)
		if counts[c]++; counts[c] > counts[best] {
			best = c
		}
	}
	return best
}

func distance(a, b color.NRGBA) uint8 {
	apart := func(u, v uint8) uint8 { return max(u, v) - min(u, v) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B))
}
