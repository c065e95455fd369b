package level

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"image/color"
	"strconv"
	"strings"
)

// A Color picks out pixels of an image file, by their colour or by their index
// in its palette. The zero value is RGB(0, 0, 0).
type Color struct {
	r, g, b uint8
	index   uint8
	indexed bool
}

// RGB picks the pixels that have exactly this colour and are opaque enough to be
// solid. Of a 16-bit sample, the high byte counts.
func RGB(r, g, b uint8) Color { return Color{r: r, g: g, b: b} }

// Index picks the pixels with this palette index, whatever their colour and
// alpha. It takes precedence over RGB. It is an error for a file with no palette.
func Index(index uint8) Color { return Color{index: index, indexed: true} }

// String returns a text such as "#ff00ff" or "index:7".
func (c Color) String() string {
	if c.indexed {
		return fmt.Sprint("index:", c.index)
	}
	return fmt.Sprintf("#%02x%02x%02x", c.r, c.g, c.b)
}

// MarshalText gives the text of [Color.String], so that Options.Colors survives JSON.
func (c Color) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads the text of [Color.String]. On an error c is unchanged.
func (c *Color) UnmarshalText(text []byte) error {
	if digits, ok := strings.CutPrefix(string(text), "index:"); ok {
		if index, err := strconv.ParseUint(digits, 10, 8); err == nil {
			*c = Index(uint8(index))
			return nil
		}
	} else if digits, ok := strings.CutPrefix(string(text), "#"); ok {
		if rgb, err := hex.DecodeString(digits); err == nil && len(rgb) == 3 {
			*c = RGB(rgb[0], rgb[1], rgb[2])
			return nil
		}
	}
	return fmt.Errorf("level: %.30q is not a colour such as #ff00ff or index:7", text)
}

func compareColors(a, b Color) int {
	return cmp.Or(cmp.Compare(a.index, b.index), cmp.Compare(a.String(), b.String()))
}

func rgbOf(c color.NRGBA) Color { return RGB(c.R, c.G, c.B) }
