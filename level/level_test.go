package level_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

type colors = map[level.Color]terrain.Material

const ice terrain.Material = 3

var (
	withIce = terrain.Options{Materials: map[terrain.Material]terrain.Substance{ice: {Name: "ice"}}}
	magenta = level.RGB(255, 0, 255)

	// Test pictures are written in these letters. A letter's place is its palette index.
	letters = ".WRKMmb78r"
	palette = color.Palette{
		color.NRGBA{}, color.NRGBA{255, 255, 255, 255}, color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 0, 255},
		color.NRGBA{255, 0, 255, 255}, color.NRGBA{254, 0, 255, 255}, color.NRGBA{0, 0, 255, 255},
		color.NRGBA{9, 8, 7, 127}, color.NRGBA{9, 8, 7, 128}, color.NRGBA{255, 0, 0, 200},
	}
)

// indexed draws rows of letters, which spaces separate.
func indexed(art string) *image.Paletted {
	rows := strings.Fields(art)
	img := image.NewPaletted(image.Rect(0, 0, len(rows[0]), len(rows)), palette)
	for i, letter := range strings.Join(rows, "") {
		img.Pix[i] = uint8(strings.IndexRune(letters, letter))
	}
	return img
}

func direct(art string) *image.NRGBA {
	src := indexed(art)
	img := image.NewNRGBA(src.Rect)
	for i, index := range src.Pix {
		img.SetNRGBA(i%src.Stride, i/src.Stride, palette[index].(color.NRGBA))
	}
	return img
}

func deep(art string) *image.NRGBA64 {
	src := direct(art)
	img := image.NewNRGBA64(src.Rect)
	for i, sample := range src.Pix {
		img.Pix[2*i], img.Pix[2*i+1] = sample, sample
	}
	return img
}

// file encodes img as a PNG. Nil gives nil.
func file(img image.Image) io.Reader {
	if img == nil {
		return nil
	}
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		panic(err)
	}
	return &data
}

// materials writes a map as rows of material numbers.
func materials(m *terrain.Map) string {
	var text []byte
	for y := range m.Bounds().Dy() {
		for x := range m.Bounds().Dx() {
			text = append(text, '0'+byte(m.Material(x, y)))
		}
		text = append(text, ' ')
	}
	return strings.TrimSpace(string(text))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWhatPixelsMean(t *testing.T) {
	for _, c := range []struct {
		name, picture, mask string
		options             level.Options
		want, warning       string
	}{
		{name: "alpha", picture: ".78WR", want: "00111"},
		{name: "threshold", picture: ".78W", options: level.Options{Terrain: terrain.Options{Alpha: 255}}, want: "0001"},
		{name: "air colour", picture: "M78m", options: level.Options{Colors: colors{magenta: terrain.Air}}, want: "0011"},
		{name: "colour key", picture: "M78m", options: level.Options{Transparent: []level.Color{magenta, magenta}}, want: "0011"},
		{name: "transparent is not black", picture: ".KW", options: level.Options{Colors: colors{{}: terrain.Rock}}, want: "021"},
		{name: "translucent colour", picture: ".78", options: level.Options{Colors: colors{level.RGB(9, 8, 7): terrain.Rock}}, want: "002"},
		{name: "mask alone", mask: ".WRKbr7", want: "0121120"},
		{name: "mask overrides", picture: "WW..", mask: ".RW.", want: "0210"},
		{name: "colours are the mask's", picture: "bbWW", mask: ".WbR",
			options: level.Options{Terrain: withIce, Colors: colors{level.RGB(0, 0, 255): ice}}, want: "0132"},
		{name: "red made ground", mask: ".R", options: level.Options{Colors: colors{level.RGB(255, 0, 0): terrain.Ground}}, want: "01"},
		{name: "wide mask", picture: "W. WW", mask: ".WR R.R", want: "01 20", warning: "mask: the mask is 3 × 2 but the picture is 2 × 2"},
		{name: "small mask", picture: "WWR .W.", mask: ".R", want: "021 010", warning: "the picture decides"},
		{name: "small mask with colours", picture: "WWM .W.", mask: "MR",
			options: level.Options{Colors: colors{magenta: terrain.Air}}, want: "021 010", warning: "the picture decides"},
		{name: "opaque", picture: "bMM KKK", want: "111 111", warning: "list the sky's colour in Options.Transparent"},
		{name: "opaque mask", mask: "KKW", want: "111", warning: "make the sky terrain.Air in Options.Colors"},
		{name: "faint", picture: ".77", want: "000", warning: "highest alpha is 127, and solid starts at 128; lower Options.Terrain.Alpha"},
		{name: "blank", picture: "...", want: "000", warning: "level: nothing is solid"},
		{name: "mask given as a picture", picture: ".KR", want: "011", warning: "pass the file as the mask"},
		{name: "near miss", picture: ".mK", options: level.Options{Colors: colors{magenta: terrain.Air}}, want: "011",
			warning: "no solid pixel is #ff00ff (the nearest colour is #fe00ff)"},
		{name: "absent material", picture: ".WK", options: level.Options{Terrain: withIce, Colors: colors{magenta: ice}}, want: "011"},
		{name: "material's near miss", picture: ".Wm", options: level.Options{Terrain: withIce, Colors: colors{magenta: ice}}, want: "011", warning: "#fe00ff"},
		{name: "key's near miss", picture: ".mK", options: level.Options{Transparent: []level.Color{magenta}}, want: "011", warning: "#fe00ff"},
	} {
		for kind, draw := range map[string]func(string) image.Image{
			"paletted": func(art string) image.Image { return indexed(art) },
			"8-bit":    func(art string) image.Image { return direct(art) },
			"16-bit":   func(art string) image.Image { return deep(art) },
		} {
			var picture, mask io.Reader
			if c.picture != "" {
				picture = file(draw(c.picture))
			}
			if c.mask != "" {
				mask = file(draw(c.mask))
			}
			m, warnings, err := level.Read(picture, mask, &c.options)
			must(t, err)
			if got := materials(m); got != c.want {
				t.Errorf("%s, %s: got %s, want %s", c.name, kind, got, c.want)
			}
			if c.warning == "" && len(warnings) > 0 || c.warning != "" && (len(warnings) != 1 || !strings.Contains(warnings[0].String(), c.warning)) {
				t.Errorf("%s, %s: warnings %q, want %q", c.name, kind, warnings, c.warning)
			}
		}
	}
}

func TestIndexBeatsColourAndAlpha(t *testing.T) {
	o := level.Options{Colors: colors{level.Index(0): terrain.Rock, level.Index(4): terrain.Air, level.Index(200): terrain.Air, magenta: terrain.Rock}}
	m, warnings, err := level.Read(file(indexed(".MW")), nil, &o)
	must(t, err)
	if got := materials(m); got != "201" || len(warnings) > 0 {
		t.Errorf("got %s, with warnings %q", got, warnings)
	}
	_, warnings, err = level.Read(file(indexed(".W")), nil, &level.Options{Colors: colors{level.Index(10): terrain.Air, level.Index(9): terrain.Air}})
	must(t, err)
	if len(warnings) != 1 || warnings[0].Problem != "no pixel is index:9 or index:10" {
		t.Errorf("warnings %q", warnings)
	}
}

func TestOnlyAColourKeyChangesThePicture(t *testing.T) {
	for _, c := range []struct {
		options level.Options
		mask    image.Image
		want    string
	}{
		{level.Options{Colors: colors{magenta: terrain.Air}}, nil, "M7Wr"},
		{level.Options{}, direct("..W."), "M7Wr"},
		{level.Options{Transparent: []level.Color{magenta}}, direct("..W."), ".7Wr"},
		{level.Options{Transparent: []level.Color{level.Index(1)}}, nil, "M7.r"},
	} {
		m, _, err := level.Read(file(indexed("M7Wr")), file(c.mask), &c.options)
		must(t, err)
		if got := m.Image(m.Bounds()); !bytes.Equal(got.Pix, direct(c.want).Pix) {
			t.Errorf("%+v: got %v, want %s", c.options, got.Pix, c.want)
		}
	}
}

func TestMaskImageLoadsBackInEitherPlace(t *testing.T) {
	for _, art := range []string{".WR", ".RR", ".WW"} {
		m, _, err := level.Read(nil, file(direct(art)), nil)
		must(t, err)
		for _, files := range [][2]image.Image{{m.MaskImage(), nil}, {nil, m.MaskImage()}} {
			back, warnings, err := level.Read(file(files[0]), file(files[1]), nil)
			must(t, err)
			if back.Hash() != m.Hash() || len(warnings) > 0 {
				t.Errorf("%s came back as %s, with warnings %q", art, materials(back), warnings)
			}
		}
	}
}

func TestColoursOfAJPEGAreNotExact(t *testing.T) {
	var data bytes.Buffer
	must(t, jpeg.Encode(&data, direct("MMWK"), nil))
	_, warnings, err := level.Read(&data, nil, &level.Options{Colors: colors{magenta: terrain.Air}})
	must(t, err)
	if len(warnings) == 0 || !strings.Contains(warnings[0].Problem, "lossy JPEG") {
		t.Errorf("warnings %q", warnings)
	}
}

func TestErrorsNameTheFileAndCause(t *testing.T) {
	t.Chdir(t.TempDir())
	data, err := io.ReadAll(file(direct(".W WW")))
	must(t, err)
	must(t, errors.Join(os.WriteFile("really-a-png.jpg", data, 0o666), os.WriteFile("cut.png", data[:50], 0o666),
		os.WriteFile("notes.png", []byte("hello"), 0o666), os.Mkdir("folder", 0o777)))
	const good = "really-a-png.jpg"
	for _, c := range []struct {
		file, mask string
		options    level.Options
		want       string
		is         error
	}{
		{file: "missing.png", want: "missing.png: ", is: fs.ErrNotExist},
		{file: good, mask: filepath.Join("folder", "missing.png"), want: filepath.Join("folder", "missing.png: "), is: fs.ErrNotExist},
		{file: "folder", want: "folder: "},
		{file: "cut.png", mask: good, want: "cut.png: truncated PNG"},
		{file: good, mask: "notes.png", want: "notes.png: not a PNG"},
		{file: good, options: level.Options{MaxPixels: 3}, want: good + ": too large: 2 × 2", is: terrain.ErrTooLarge},
		{file: good, options: level.Options{Colors: colors{level.Index(1): terrain.Air}}, want: good + ": index:1 means nothing"},
		{file: good, options: level.Options{Transparent: []level.Color{level.Index(1)}}, want: good + ": index:1 means nothing"},
		{file: good, options: level.Options{Colors: colors{magenta: ice}}, want: "level: material 3"},
		{file: good, options: level.Options{MaxPixels: -1}, want: "level: Options.MaxPixels"},
		{file: good, options: level.Options{Terrain: terrain.Options{Mask: direct("W")}}, want: "level: Options.Terrain.Mask"},
		{want: "level: neither"},
	} {
		m, _, err := level.Load(c.file, c.mask, &c.options)
		if m != nil || err == nil || !strings.HasPrefix(err.Error(), c.want) || c.is != nil && !errors.Is(err, c.is) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	embedded, err := fstest.MapFS{"levels/one.png": {Data: data[:50]}}.Open("levels/one.png")
	must(t, err)
	if _, _, err := level.Read(embedded, nil, nil); err == nil || !strings.HasPrefix(err.Error(), "one.png: ") {
		t.Errorf("got %v", err)
	}
}

// materialOf is the slow, obvious reading of one pixel.
func materialOf(img image.Image, x, y int, isMask bool, alpha uint8, rules colors) terrain.Material {
	if p, ok := img.(*image.Paletted); ok {
		if material, ok := rules[level.Index(p.ColorIndexAt(x, y))]; ok {
			return material
		}
	}
	c := color.NRGBAModel.Convert(img.At(x, y)).(color.NRGBA)
	if c.A < alpha {
		return terrain.Air
	}
	if material, ok := rules[level.RGB(c.R, c.G, c.B)]; ok {
		return material
	}
	if isMask && c.R == 255 && c.G == 0 && c.B == 0 {
		return terrain.Rock
	}
	return terrain.Ground
}

func TestReadMatchesItsTwin(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		draw := func() image.Image {
			width := rapid.IntRange(1, 70).Draw(t, "width")
			row := rapid.StringOfN(rapid.RuneFrom([]rune(letters)), width, width, -1)
			art := strings.Join(rapid.SliceOfN(row, 1, 4).Draw(t, "rows"), " ")
			return rapid.SampledFrom([]image.Image{indexed(art), direct(art)}).Draw(t, "image")
		}
		picture := draw()
		source, mask := picture, image.Image(nil)
		if rapid.Bool().Draw(t, "masked") {
			mask = draw()
			source = mask
		}
		o := level.Options{Terrain: withIce, Colors: colors{}}
		o.Terrain.Alpha = rapid.SampledFrom([]uint8{1, 127, 128, 201, 255}).Draw(t, "alpha")
		_, paletted := source.(*image.Paletted)
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(palette)-1), 0, 4).Draw(t, "rules") {
			c := palette[i].(color.NRGBA)
			key := level.RGB(c.R, c.G, c.B)
			if paletted && rapid.Bool().Draw(t, "by index") {
				key = level.Index(uint8(i))
			}
			o.Colors[key] = terrain.Material(rapid.IntRange(0, 3).Draw(t, "material"))
		}
		m, _, err := level.Read(file(picture), file(mask), &o)
		if err != nil || m.Bounds() != picture.Bounds() {
			t.Fatal(m, err)
		}
		for y := range m.Bounds().Dy() {
			for x := range m.Bounds().Dx() {
				want := materialOf(picture, x, y, false, o.Terrain.Alpha, nil)
				if image.Pt(x, y).In(source.Bounds()) {
					want = materialOf(source, x, y, mask != nil, o.Terrain.Alpha, o.Colors)
				}
				if got := m.Material(x, y); got != want {
					t.Fatalf("%d,%d is %d, want %d", x, y, got, want)
				}
			}
		}
	})
}
