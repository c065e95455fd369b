package imagefile

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image/color"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crater2d/crater/internal/testkit/realdata"
)

func chunk(kind, content string) string {
	data := binary.BigEndian.AppendUint32(nil, uint32(len(content)))
	data = append(data, kind+content...)
	return string(binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data[4:])))
}

// spoil changes the last byte, which is part of a checksum.
func spoil(data string) string { return data[:len(data)-1] + string([]byte{^data[len(data)-1]}) }

func deflate(raw string) string {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write([]byte(raw)) // A buffer never fails.
	_ = w.Close()
	return out.String()
}

// twoPixels returns a file of 2 × 1 pixels with the given chunks after its header.
func twoPixels(depth, colorType byte, chunks ...string) []byte {
	header := chunk("IHDR", "\x00\x00\x00\x02\x00\x00\x00\x01"+string([]byte{depth, colorType, 0, 0, 0}))
	return []byte(pngSignature + header + strings.Join(chunks, ""))
}

type faultyPNG struct {
	file  []byte
	first color.NRGBA // the second pixel is always white
	fault string      // empty if the file must be refused
}

func faultyPNGs() map[string]faultyPNG {
	var (
		end     = chunk("IEND", "")
		palette = chunk("PLTE", "\x00\x00\x00\xff\xff\xff")
		keyed   = chunk("tRNS", "\x00")
		profile = spoil(chunk("iCCP", "name\x00\x00"+deflate("profile")))
		stream  = deflate("\x00\x00\xff")
		grey    = chunk("IDAT", stream)
		indices = chunk("IDAT", deflate("\x00\x40"))
		rgb     = chunk("IDAT", deflate("\x00\x00\x00\x00\xff\xff\xff"))
		rgba    = chunk("IDAT", deflate("\x00\x00\x00\x00\x00\xff\xff\xff\xff"))
	)
	return map[string]faultyPNG{
		"profile checksum":           {twoPixels(8, pngRGBA, profile, rgba, end), none, "colour profile has a bad checksum"},
		"profile before a palette":   {twoPixels(1, pngPaletted, profile, palette, keyed, indices, end), none, "colour profile"},
		"text checksum":              {twoPixels(8, pngGrey, grey, spoil(chunk("tEXt", "a\x00b")), end), black, `"tEXt" chunk`},
		"transparency checksum":      {twoPixels(1, pngPaletted, palette, spoil(keyed), indices, end), black, "transparency chunk has a bad"},
		"transparency with alpha":    {twoPixels(8, pngRGBA, chunk("tRNS", "\x00\xff\x00\xff\x00\xff"), rgba, end), none, "transparency"},
		"short transparency":         {twoPixels(8, pngRGB, keyed, rgb, end), black, "transparency"},
		"early transparency":         {twoPixels(1, pngPaletted, keyed, palette, indices, end), black, "transparency"},
		"late transparency":          {twoPixels(1, pngPaletted, palette, indices, keyed, end), black, "transparency"},
		"long transparency":          {twoPixels(2, pngPaletted, palette, chunk("tRNS", "\x00\xff\xff"), chunk("IDAT", deflate("\x00\x10")), end), black, "transparency"},
		"long, for 8 bits":           {twoPixels(8, pngPaletted, palette, chunk("tRNS", "\x00\xff\xff"), chunk("IDAT", deflate("\x00\x00\x01")), end), black, "transparency"},
		"long, for the depth":        {twoPixels(1, pngPaletted, palette, chunk("tRNS", "\x00\xff\xff"), indices, end), black, "transparency"},
		"empty, then a real one":     {twoPixels(1, pngPaletted, palette, chunk("tRNS", ""), keyed, indices, end), none, "transparency"},
		"transparency twice":         {twoPixels(1, pngPaletted, palette, keyed, chunk("tRNS", "\xff"), indices, end), none, "transparency"},
		"palette in a grey file":     {twoPixels(8, pngGrey, palette, grey, end), black, "palette"},
		"needless palette, cut":      {twoPixels(8, pngRGB, chunk("PLTE", "ab"), rgb, end), black, "palette"},
		"long palette":               {twoPixels(1, pngPaletted, chunk("PLTE", "\x00\x00\x00\xff\xff\xffabc"), indices, end), black, "longer"},
		"extra rows":                 {twoPixels(8, pngGrey, chunk("IDAT", deflate("\x00\x00\xff\x00ab")), end), black, "more pixel data"},
		"bytes after the stream":     {twoPixels(8, pngGrey, chunk("IDAT", stream+strings.Repeat("x", 5000)), end), black, "png: "},
		"refused: stream checksum":   {file: twoPixels(8, pngGrey, chunk("IDAT", spoil(stream)), end)},
		"no stream checksum":         {twoPixels(8, pngGrey, chunk("IDAT", stream[:len(stream)-4]), end), black, "no proper end"},
		"no end":                     {twoPixels(8, pngGrey, grey), black, "end marker is missing"},
		"end with content":           {twoPixels(8, pngGrey, grey, chunk("IEND", "x")), black, "end marker"},
		"end checksum":               {twoPixels(8, pngGrey, grey, spoil(end)), black, "end marker"},
		"refused: pixels' checksum":  {file: twoPixels(8, pngGrey, spoil(grey), end)},
		"refused: palette checksum":  {file: twoPixels(1, pngPaletted, spoil(palette), indices, end)},
		"refused: no palette":        {file: twoPixels(1, pngPaletted, profile, indices, end)},
		"refused: too few pixels":    {file: twoPixels(8, pngGrey, profile, chunk("IDAT", deflate("\x00\x00")), end)},
		"refused: unknown filter":    {file: twoPixels(8, pngGrey, chunk("IDAT", deflate("\x09\x00\xff")), end)},
		"refused: impossible header": {file: twoPixels(3, 7, grey, end)},
	}
}

// The expected pixels are those that libpng 1.6 reads.
func TestFaultyPNGLoadsIfItsPixelsAreWhole(t *testing.T) {
	for name, c := range faultyPNGs() {
		img, err := Decode(bytes.NewReader(c.file), 2)
		switch {
		case (err != nil) != (c.fault == ""):
			t.Errorf("%s: the error is %v", name, err)
		case err != nil:
		case img.At(0, 0) != c.first || img.At(1, 0) != white || !strings.Contains(strings.Join(img.Faults, ";"), c.fault):
			t.Errorf("%s: got %v and %v, with faults %q", name, img.At(0, 0), img.At(1, 0), img.Faults)
		}
	}
}

func TestRebuildingKeepsEveryKindOfPNG(t *testing.T) {
	paths, err := filepath.Glob(realdata.Path(t, "pngsuite/*.png"))
	must(t, err)
	for _, path := range paths {
		clean := read(t, path)
		faulty := slices.Concat(clean[:pngHeaderEnd], []byte(spoil(chunk("iCCP", "x"))), clean[pngHeaderEnd:])
		got, want := decode(t, faulty), decode(t, clean)
		if checksum(got) != checksum(want) || len(got.Faults) != 1 || len(want.Faults) != 0 {
			t.Errorf("%s: other pixels, or faults %q and %q", path, got.Faults, want.Faults)
		}
	}
}
