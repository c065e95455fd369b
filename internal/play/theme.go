package play

import "image/color"

// The colours that the scenes share.
var (
	Night = RGB(0x10141f) // behind everything
	Slate = RGB(0x1b2233) // panels
	Steel = RGB(0x303b55) // buttons and rules
	Mist  = RGB(0x93a1bd) // quiet text
	White = RGB(0xf4f6fb)
	Amber = RGB(0xffb547) // the accent
	Red   = RGB(0xf2404a)
	Green = RGB(0x55d68b)
	Blue  = RGB(0x56b4ff)
)

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// Fade returns c with its alpha multiplied by a share, which is cut to 0 to 1.
func Fade(c color.NRGBA, share float64) color.NRGBA {
	c.A = uint8(float64(c.A) * min(max(share, 0), 1))
	return c
}
