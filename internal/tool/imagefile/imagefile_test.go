package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/jsummers/gobmp"

	"github.com/crater2d/crater/internal/testkit/realdata"
)

var (
	none  = color.NRGBA{}
	white = color.NRGBA{255, 255, 255, 255}
	red   = color.NRGBA{255, 0, 0, 255}
	black = color.NRGBA{0, 0, 0, 255}
)

// quarters is 32 × 32, as are the files in testdata: none and white above, red and black below.
func quarters() *image.Paletted {
	img := image.NewPaletted(image.Rect(0, 0, 32, 32), color.Palette{none, white, red, black})
	for i := range img.Pix {
		img.Pix[i] = uint8(i%32/16 + i/512*2)
	}
	return img
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func decode(t testing.TB, data []byte) Image {
	t.Helper()
	img, err := Decode(bytes.NewReader(data), 1<<20)
	must(t, err)
	return img
}

func read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// samples holds quarters in every format.
func samples(t testing.TB) map[string][]byte {
	var p, g, j, b bytes.Buffer
	img := quarters()
	must(t, errors.Join(png.Encode(&p, img), gif.Encode(&g, img, nil), jpeg.Encode(&j, img, &jpeg.Options{Quality: 95}), gobmp.Encode(&b, img)))
	return map[string][]byte{
		"PNG": p.Bytes(), "GIF": g.Bytes(), "JPEG": j.Bytes(), "BMP": b.Bytes(),
		"WebP lossy":    read(t, "testdata/lossy.webp"),
		"WebP lossless": read(t, "testdata/lossless.webp"),
		"WebP animated": read(t, "testdata/animated.webp"),
	}
}

// expectQuarters checks the middle of each quarter, allowing for lossy formats.
func expectQuarters(t *testing.T, name string, img Image, want ...color.NRGBA) {
	t.Helper()
	near := func(a, b uint8) bool { return a == b || img.Lossy && max(a, b)-min(a, b) <= 3 }
	size := img.Bounds().Size()
	for i, w := range want {
		c := img.At(size.X/4+i%2*size.X/2, size.Y/4+i/2*size.Y/2).(color.NRGBA)
		if c.A != w.A || w.A != 0 && (!near(c.R, w.R) || !near(c.G, w.G) || !near(c.B, w.B)) {
			t.Errorf("%s: quarter %d is %v, want %v", name, i, c, w)
		}
	}
}

func TestEveryFormat(t *testing.T) {
	for name, data := range samples(t) {
		img, err := Decode(iotest.OneByteReader(bytes.NewReader(append(data, "trailing bytes"...))), 32*32)
		must(t, err)
		if !strings.HasPrefix(name, img.Format) || img.Lossy != (name == "JPEG" || name == "WebP lossy") {
			t.Errorf("%s: format %s, lossy %t", name, img.Format, img.Lossy)
		}
		first := none
		if name == "JPEG" || name == "BMP" {
			first = black
		}
		expectQuarters(t, name, img, first, white, red, black)
		if p, ok := img.Image.(*image.Paletted); (name == "PNG" || name == "GIF" || name == "BMP") && (!ok || !bytes.Equal(p.Pix, quarters().Pix)) {
			t.Errorf("%s lost its palette indices", name)
		}
		if _, err := Decode(bytes.NewReader(data), 32*32-1); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s, one pixel over the limit: %v", name, err)
		}
	}
}

func TestTruncatedFileIsAnErrorOrWhole(t *testing.T) {
	files := samples(t)
	files["BMP run-length"] = bmp(4, 2, 8, 1, []byte{0, 0, 0, 0, 9, 9, 9, 0}, []byte{4, 1, 0, 0, 4, 1, 0, 1})
	for name, data := range files {
		whole := decode(t, data)
		for n := 12; n < len(data); n++ {
			img, err := Decode(bytes.NewReader(data[:n]), 1<<20)
			if err == nil && checksum(img) != checksum(whole) || err != nil && !strings.HasPrefix(err.Error(), "truncated "+whole.Format) {
				t.Errorf("%s cut to %d of %d bytes: %v", name, n, len(data), err)
				break
			}
		}
	}
}

func TestForeignFilesAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		"":                          "empty",
		"\x89PN":                    "truncated PNG",
		"\x89PNG\n\x1a\n....":       "copied as text",
		"BMW owners' club, minutes": "not a PNG, BMP, GIF, JPEG or WebP picture",
		"RIFF....WAVEfmt ":          "not a PNG",
		"II*\x00\x08":               "TIFF",
		"<!DOCTYPE html>":           "HTML",
		"\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x00\x00\x20\x00\x20\x00\x20\x08":                                               "a TGA picture, not a PNG, BMP, GIF, JPEG or WebP picture: export it as a PNG",
		"\x0a\x05\x01\x08\x00\x00\x00\x00\x1f\x00\x1f\x00":                                                                       "a PCX picture",
		"\ufeff<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n<map version=\"1.10\" orientation=\"orthogonal\" tilewidth=\"16\">": "a Tiled map",
		`<?xml version="1.0"?><tileset name="a" tilewidth="8">`:                                                                  "a Tiled tileset",
		`{ "compressionlevel":-1, "height":20, "infinite":false,`:                                                                "a Tiled map",
		`{"__header__": {"fileType": "LDtk Project JSON",`:                                                                       "an LDtk project",
		`{"name": "package"}`:        "not a PNG",
		"version https://git-lfs...": "git lfs pull",
	} {
		if _, err := Decode(strings.NewReader(content), 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestReadErrorsComeThrough(t *testing.T) {
	for n := 0; n < 100; n += 10 {
		r := io.MultiReader(bytes.NewReader(samples(t)["PNG"][:n]), iotest.ErrReader(os.ErrClosed))
		if _, err := Decode(r, 1<<20); !errors.Is(err, os.ErrClosed) || strings.Contains(err.Error(), "damaged") {
			t.Errorf("after %d bytes: %v", n, err)
		}
	}
}

func TestHugeHeaderIsRefusedBeforeAllocating(t *testing.T) {
	files := samples(t)
	huge := []byte{0, 0, 0xea, 0x60, 0, 0, 0xea, 0x60}
	copy(files["PNG"][16:], huge)
	binary.BigEndian.PutUint32(files["PNG"][29:], crc32.ChecksumIEEE(files["PNG"][12:29]))
	copy(files["GIF"][6:], "\x60\xea\x60\xea")
	copy(files["JPEG"][bytes.Index(files["JPEG"], []byte{0xff, 0xc0})+5:], "\xea\x60\xea\x60")
	files["BMP"] = bmp(60000, -60000, 32, 0, nil, nil)
	copy(files["WebP animated"][24:], "\x5f\xea\x00\x5f\xea\x00")
	copy(files["WebP lossy"][24:], "\x00\x50\x00\x00\x50\x00")
	delete(files, "WebP lossless") // It cannot declare over 2^28.
	for name, data := range files {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode(bytes.NewReader(data), 1<<28)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, ErrTooLarge) || used > 1<<20 {
			t.Errorf("%s: %v, after allocating %d bytes", name, err, used)
		}
	}
}

// bmp builds a file with a 40-byte header. Between goes before the pixels.
func bmp(width, height, depth, compression int32, between, pixels []byte) []byte {
	start := int32(54 + len(between))
	colours := int32(0)
	if depth <= 8 {
		colours = int32(len(between) / 4)
	}
	head, _ := binary.Append([]byte("BM"), binary.LittleEndian,
		[]int32{start + int32(len(pixels)), 0, start, 40, width, height, 1 | depth<<16, compression, 0, 0, 0, colours, 0})
	return slices.Concat(head, between, pixels)
}

func TestAlphaOf32BitBMP(t *testing.T) {
	pixels := func(a, b byte) []byte { return []byte{0, 0, 255, a, 0, 0, 0, b} }
	masks := []byte{0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 255}
	faintRed := color.NRGBA{255, 0, 0, 7}
	for name, c := range map[string]struct {
		file        []byte
		top, bottom color.NRGBA
	}{
		"real alpha":         {bmp(1, 2, 32, 0, nil, pixels(7, 255)), black, faintRed},
		"top down":           {bmp(1, -2, 32, 0, nil, pixels(7, 0)), faintRed, none},
		"all zero":           {bmp(1, 2, 32, 0, nil, pixels(0, 0)), black, red},
		"no alpha mask":      {bmp(1, 2, 32, 3, masks[:12], pixels(7, 0)), black, red},
		"alpha mask":         {bmp(1, 2, 32, 6, masks, pixels(7, 255)), black, faintRed},
		"alpha mask, unused": {bmp(1, 2, 32, 6, masks, pixels(0, 0)), black, red},
	} {
		if img := decode(t, c.file); img.At(0, 0) != c.top || img.At(0, 1) != c.bottom {
			t.Errorf("%s: got %v over %v", name, img.At(0, 0), img.At(0, 1))
		}
	}
}

func TestSmallGIFFrameLiesOnATransparentScreen(t *testing.T) {
	for _, c := range []struct{ colours, used int }{{4, 4}, {256, 200}, {256, 256}} {
		frame := image.NewPaletted(image.Rect(3, 5, 19, 21), nil)
		for i := range c.colours {
			frame.Palette = append(frame.Palette, color.NRGBA{uint8(i), 1, 2, 255})
		}
		for i := range frame.Pix {
			frame.Pix[i] = uint8(i % c.used)
		}
		var file bytes.Buffer
		must(t, gif.EncodeAll(&file, &gif.GIF{Image: []*image.Paletted{frame}, Delay: []int{0}, Config: image.Config{Width: 30, Height: 25}}))
		want := image.NewNRGBA(image.Rect(0, 0, 30, 25))
		draw.Draw(want, frame.Rect, frame, frame.Rect.Min, draw.Src)
		img := decode(t, file.Bytes())
		if img.Bounds() != want.Rect || checksum(img) != checksum(want) {
			t.Errorf("%+v: wrong pixels", c)
		}
		if p, ok := img.Image.(*image.Paletted); c.used < 256 && (!ok || p.ColorIndexAt(6, 5) != 3) {
			t.Errorf("%+v: lost the indices", c)
		}
	}
}

func TestJPEGIsTurnedUpright(t *testing.T) {
	a, b, c, d := color.NRGBA{0, 0, 255, 255}, white, red, black
	src := quarters()
	src.Palette[0] = a
	var file bytes.Buffer
	must(t, jpeg.Encode(&file, src.SubImage(image.Rect(0, 0, 32, 30)), &jpeg.Options{Quality: 100}))
	for i, want := range [][]color.NRGBA{
		{a, b, c, d}, {a, b, c, d}, {b, a, d, c}, {d, c, b, a}, {c, d, a, b},
		{a, c, b, d}, {c, a, d, b}, {d, b, c, a}, {b, d, a, c}, {a, b, c, d},
	} {
		for _, tiff := range []string{
			"MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(rune(i)) + "\x00\x00",
			"II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00" + string(rune(i)) + "\x00\x00\x00",
		} {
			img := decode(t, slices.Concat([]byte("\xff\xd8\xff\xe1\x00\x1eExif\x00\x00"+tiff), file.Bytes()[2:]))
			expectQuarters(t, "orientation "+string(rune('0'+i)), img, want...)
			if turned := img.Bounds().Dx() == 30; turned != (i >= 5 && i <= 8) {
				t.Errorf("orientation %d: bounds %v", i, img.Bounds())
			}
		}
	}
}

// checksum covers every pixel's colour, apart from that of transparent ones.
func checksum(img image.Image) uint32 {
	var pix []byte
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			c := img.At(x, y).(color.NRGBA)
			if c.A == 0 {
				c = none
			}
			pix = append(pix, c.R, c.G, c.B, c.A)
		}
	}
	return crc32.ChecksumIEEE(pix)
}

// The sums are of pixels that match ImageMagick's: exactly, but for a rounding
// step in the four 16-bit BMP files.
func TestSuites(t *testing.T) {
	for _, suite := range []struct {
		pattern, paletted string
		files             int
		sum               uint32
	}{{"pngsuite/*.png", "????3p*", 161, 0xf50bc44b}, {"bmpsuite/*.bmp", "pal*", 27, 0xae2134e9}} {
		paths, err := filepath.Glob(realdata.Path(t, suite.pattern))
		must(t, err)
		var sum uint32
		for _, path := range paths {
			img := decode(t, read(t, path))
			sum = sum*31 + checksum(img)
			_, paletted := img.Image.(*image.Paletted)
			if want, _ := filepath.Match(suite.paletted, filepath.Base(path)); paletted != want {
				t.Errorf("%s: paletted is %t", path, paletted)
			}
		}
		if len(paths) != suite.files || sum != suite.sum {
			t.Errorf("%s: %d files with sum %#x", suite.pattern, len(paths), sum)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	for _, c := range faultyPNGs() {
		f.Add(c.file)
	}
	f.Add(bmp(1, 1, 32, 0, nil, []byte{1, 2, 3, 4}))
	f.Fuzz(func(t *testing.T, data []byte) {
		orientation(data)
		img, err := Decode(bytes.NewReader(data), 1<<14)
		if err != nil {
			if strings.Contains(err.Error(), "runtime error") {
				t.Fatal(err)
			}
			return
		}
		if r := img.Bounds(); r.Min != (image.Point{}) || r.Empty() || r.Dx()*r.Dy() > 1<<14 {
			t.Fatalf("bounds %v", r)
		}
		checksum(img) // It panics on an index outside the palette, or another colour type.
	})
}
