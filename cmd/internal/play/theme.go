package play

import (
	"image/color"

	"github.com/crater2d/crater/cmd/internal/art"
)

// The colours that the scenes share.
var (
	Night = art.RGB(0x10141f) // behind everything
	Slate = art.RGB(0x1b2233) // panels
	Steel = art.RGB(0x303b55) // buttons and rules
	Mist  = art.RGB(0x93a1bd) // quiet text
	White = art.RGB(0xf4f6fb)
	Amber = art.RGB(0xffb547) // the accent
	Red   = art.RGB(0xf2404a)
	Green = art.RGB(0x55d68b)
	Blue  = art.RGB(0x56b4ff)
)

// Fade returns c with its alpha multiplied by a share, which is cut to 0 to 1.
func Fade(c color.NRGBA, share float64) color.NRGBA {
	c.A = uint8(float64(c.A) * min(max(share, 0), 1))
	return c
}
