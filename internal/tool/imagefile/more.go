package imagefile

import (
	"bytes"
	"image/gif"
)

// HoldsMore reports whether a file that [Decode] accepts is an animation, or is a PNG
// or a GIF with other data after its picture.
func HoldsMore(file []byte) bool {
	switch f, _ := formatOf(string(file[:min(len(file), 64)])); f.name {
	case "PNG":
		var p pngParts
		return len(file) > pngHeaderEnd && p.readChunks(file[pngHeaderEnd:]) && p.more
	case "GIF":
		const trailer = 1
		rest := bytes.NewReader(file)
		_, err := gif.Decode(rest) // It stops after the first frame.
		return err == nil && rest.Len() > trailer
	case "WebP":
		const animated = 1 << 1
		return len(file) > 20 && string(file[12:16]) == "VP8X" && file[20]&animated != 0
	}
	return false
}
