package level

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/crater2d/crater/internal/pixel/pixels"
	"github.com/crater2d/crater/internal/tool/imagefile"
	"github.com/crater2d/crater/terrain"
)

// A layer is a decoded picture or mask. One of direct and indexed is set.
type layer struct {
	imagefile.Image
	name    string
	direct  *image.NRGBA
	indexed *image.Paletted
	palette []color.NRGBA

	materials []terrain.Material // of each pixel, if it was drawn from an editor's file
}

func (l *layer) isAuthored() bool { return l != nil && l.materials != nil }

// straight returns the pixels without a palette.
func (l *layer) straight() *image.NRGBA {
	if l.direct != nil {
		return l.direct
	}
	return pixels.Copy(l.indexed)
}

func newLayer(name string, img imagefile.Image) *layer {
	l := &layer{Image: img, name: name}
	l.direct, _ = img.Image.(*image.NRGBA)
	if l.indexed, _ = img.Image.(*image.Paletted); l.indexed != nil {
		for _, c := range l.indexed.Palette {
			l.palette = append(l.palette, pixels.Straight(c))
		}
	}
	return l
}

var (
	white = color.NRGBA{255, 255, 255, 255}
	black = color.NRGBA{0, 0, 0, 255}
	red   = color.NRGBA{255, 0, 0, 255}
)

func (l *layer) hasMaskPalette() bool {
	return len(l.palette) == 3 && l.palette[0].A == 0 && l.palette[1] == white && l.palette[2] == red
}

// colors yields the pixels' colours, leaving out most repeats.
func (l *layer) colors(yield func(color.NRGBA) bool) {
	if l.indexed != nil {
		var seen [256]bool
		for _, index := range l.indexed.Pix {
			if !seen[index] && !yield(l.palette[index]) {
				return
			}
			seen[index] = true
		}
		return
	}
	var last color.NRGBA
	for i := range len(l.direct.Pix) / 4 {
		if c := pixels.At(l.direct.Pix, i); c != last || i == 0 {
			if last = c; !yield(c) {
				return
			}
		}
	}
}

// checkIndices refuses palette indices for a layer that has no palette.
func (l *layer) checkIndices(colors []Color) error {
	if i := slices.IndexFunc(colors, func(c Color) bool { return c.indexed }); i >= 0 && l.indexed == nil {
		return fmt.Errorf("%s: %v means nothing, as this %s file has no palette: give a colour, or save the file as indexed", l.name, colors[i], l.Format)
	}
	return nil
}

// clear makes the pixels that key picks transparent, and reports whether there were any.
func (l *layer) clear(key Color) (found bool) {
	if l.indexed != nil {
		for i, c := range l.palette {
			if key == Index(uint8(i)) || key == rgbOf(c) && c.A != 0 {
				l.palette[i], l.indexed.Palette[i] = color.NRGBA{}, color.NRGBA{}
				found = found || slices.Contains(l.indexed.Pix, uint8(i))
			}
		}
		return found
	}
	for i := range len(l.direct.Pix) / 4 {
		if c := pixels.At(l.direct.Pix, i); c.R == key.r && c.G == key.g && c.B == key.b && c.A != 0 {
			pixels.Put(l.direct.Pix, i, color.NRGBA{})
			found = true
		}
	}
	return found
}
