package imagefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// foreign says what a file that we cannot read is, and how to get a PNG from it,
// where its first few kilobytes tell.
func foreign(head string) error {
	const formats = "PNG, BMP, GIF, JPEG or WebP"
	switch {
	case head == "":
		return errors.New("the file is empty")
	case strings.HasPrefix(pngSignature, head):
		return errors.New("truncated PNG file: it ends before the picture does")
	case strings.Contains(head[:min(len(head), 8)], "PNG"):
		return errors.New("damaged PNG file (it was copied as text, which changed its bytes)")
	case strings.HasPrefix(head, "version https://git-lfs"):
		return errors.New("a Git LFS pointer, not the picture itself: run git lfs pull")
	}
	name, advice := identifyText(head)
	if name == "" {
		name, advice = identifyBinary(head)
	}
	if name == "" {
		return errors.New("not a " + formats + " picture")
	}
	return fmt.Errorf("%s, not a %s picture: %s", name, formats, advice)
}

const exportAdvice = "export it as a PNG from an image editor"

// identifyText knows level editors' files by words that come early in them.
func identifyText(head string) (name, advice string) {
	const levelAdvice = "give it as the level"
	text := strings.TrimLeft(head, "\ufeff \t\r\n")
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
	}
	isXML, isJSON := strings.HasPrefix(text, "<"), strings.HasPrefix(text, "{")
	switch {
	case isJSON && has("LDtk", `"defaultGridSize"`, `"layerInstances"`, `"worldDepth"`):
		return "an LDtk project or level", levelAdvice
	case isXML && has("<map") && has("tilewidth="),
		isJSON && has(`"compressionlevel"`, `"infinite"`, `"tilelayer"`, `"tilesets"`):
		return "a Tiled map", levelAdvice
	case isXML && has("<tileset"), isJSON && has(`"tiledversion"`, `"tilecount"`):
		return "a Tiled tileset", "give a map that uses it as the level"
	case has(`"tiledversion"`, `"tilewidth"`, "tilewidth=", `"jsonVersion"`):
		return "a Tiled or LDtk file with other text before it", "delete all that comes before its first { or <"
	case isXML:
		return "SVG, XML or HTML text", "if it is a drawing, " + exportAdvice
	}
	return "", ""
}

func identifyBinary(head string) (name, advice string) {
	const unpackAdvice = "unpack it first"
	for _, kind := range []struct {
		offset              int
		magic, name, advice string
	}{
		{0, saveStart, "a Crater save", "give it as the level"},
		{0, "II*\x00", "a TIFF picture", exportAdvice},
		{0, "MM\x00*", "a TIFF picture", exportAdvice},
		{0, "8BPS", "a Photoshop document", exportAdvice},
		{0, "gimp xcf", "a GIMP document", exportAdvice},
		{4, "\xe0\xa5", "an Aseprite document", exportAdvice},
		{0, "%PDF", "a PDF document", exportAdvice},
		{4, "ftyp", "an AVIF, HEIC or video file", exportAdvice},
		{0, "qoif", "a QOI picture", exportAdvice},
		{0, "DDS ", "a DDS texture", exportAdvice},
		{0, "PK\x03\x04", "a ZIP archive", unpackAdvice},
		{0, "\x1f\x8b", "a gzip archive", unpackAdvice},
	} {
		if hasAt(head, kind.offset, kind.magic) {
			return kind.name, kind.advice
		}
	}
	// TGA and PCX have no signature, but few values are valid in their first fields.
	oneOf := func(offset int, values ...byte) bool {
		return offset < len(head) && slices.Contains(values, head[offset])
	}
	switch {
	case oneOf(0, 10) && oneOf(1, 0, 2, 3, 4, 5) && oneOf(2, 0, 1) && oneOf(3, 1, 2, 4, 8): // maker, version, coding, depth
		return "a PCX picture", exportAdvice
	case oneOf(1, 0, 1) && oneOf(2, 1, 2, 3, 9, 10, 11) && oneOf(16, 1, 8, 15, 16, 24, 32): // palette, image type, depth
		return "a TGA picture", exportAdvice
	}
	return "", ""
}
