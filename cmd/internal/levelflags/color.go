package levelflags

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/crater2d/crater/level"
)

// parseColors reads a colour's name, #rrggbb, #rgb, 0xrrggbb, three decimal
// numbers, or "index:" and a list of palette indices and ranges such as 0,10,19-23.
func parseColors(text string) ([]level.Color, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if list, ok := strings.CutPrefix(text, "index:"); ok {
		return parseIndices(list)
	}
	if text == "green" {
		text = "lime" // Masks are painted in pure colours, and CSS's green is half as bright.
	}
	if c, ok := colornames.Map[strings.ReplaceAll(text, " ", "")]; ok {
		return []level.Color{level.RGB(c.R, c.G, c.B)}, nil
	}
	if c, ok := parseDecimal(text); ok {
		return []level.Color{c}, nil
	}
	// A shell takes an unquoted # for a comment, so the long form may go without.
	digits, hash := strings.CutPrefix(text, "#")
	if !hash {
		digits = strings.TrimPrefix(text, "0x")
	} else if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if rgb, err := hex.DecodeString(digits); err == nil && (len(rgb) == 3 || len(rgb) == 4 && rgb[3] == 255) {
		return []level.Color{level.RGB(rgb[0], rgb[1], rgb[2])}, nil
	}
	return nil, fmt.Errorf("%q is not a colour such as magenta, '#ff00ff', 255,0,255 or index:3", text)
}

// decimalColor matches red, green and blue between commas or spaces, and an
// optional alpha that says opaque on any of the usual scales.
var decimalColor = regexp.MustCompile(`^(\d+)(?:\s*[,;]\s*|\s+)(\d+)(?:\s*[,;]\s*|\s+)(\d+)(?:\s*[,;/ ]\s*(?:255|100%|1|1\.0+))?$`)

// parseDecimal reads "255,0,255" or "255 0 255", bare or within (), rgb() or rgba().
func parseDecimal(text string) (c level.Color, ok bool) {
	if name, rest, found := strings.Cut(text, "("); found {
		text, ok = strings.CutSuffix(rest, ")")
		if !ok || !slices.Contains([]string{"", "rgb", "rgba"}, strings.TrimSpace(name)) {
			return c, false
		}
	}
	match := decimalColor.FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		return c, false
	}
	var rgb [3]uint8
	for i, digits := range match[1:] {
		n, err := strconv.ParseUint(digits, 10, 8)
		if err != nil {
			return c, false
		}
		rgb[i] = uint8(n)
	}
	return level.RGB(rgb[0], rgb[1], rgb[2]), true
}

func parseIndices(list string) ([]level.Color, error) {
	var colors []level.Color
	for item := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(item, "-")
		if !isRange {
			to = from
		}
		first, err1 := strconv.ParseUint(strings.TrimSpace(from), 10, 8)
		last, err2 := strconv.ParseUint(strings.TrimSpace(to), 10, 8)
		if err1 != nil || err2 != nil || first > last {
			return nil, fmt.Errorf("%q is not a palette index from 0 to 255, or a range such as 19-23", item)
		}
		for i := first; i <= last; i++ {
			colors = append(colors, level.Index(uint8(i)))
		}
	}
	return colors, nil
}
