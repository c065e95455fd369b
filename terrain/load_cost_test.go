package terrain_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"os"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/pixel/runs"
	"github.com/crater2d/crater/terrain"
)

const largestSide = 1 << 14 // the largest square that loads by default

// forgedSave returns the save of an empty map of some size, with sections added or replaced.
func forgedSave(t *testing.T, width, height int, forged codec.Sections) []byte {
	tags := []string{"HEAD", "MATS", "PIXL", "look", "orig", "rgba", "coat", "tint", "skin", "junk"}
	reader := codec.Reader{Magic: codec.SaveMagic, Known: tags, MaxBytes: 1 << 20, First: func([]byte) error { return nil }}
	found := must(reader.Read(bytes.NewReader(save(t, must(terrain.New(width, height, nil))(t), nil))))(t)
	var sections []codec.Section
	for _, tag := range tags {
		if data, ok := forged[tag]; ok {
			found[tag] = data
		}
		if data, ok := found[tag]; ok {
			sections = append(sections, codec.Section{Tag: tag, Data: data})
		}
	}
	return container(t, codec.SaveMagic, sections...)
}

func container(t *testing.T, magic string, sections ...codec.Section) []byte {
	var file bytes.Buffer
	if err := codec.WriteContainer(&file, magic, sections); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// dots returns runs with a pixel of some value at every few columns and rows.
func dots(width, height, stepX, stepY int, value uint16) []byte {
	var row runs.Row
	for x := 0; x < width; x += stepX {
		row = row.Extend(x, value).Extend(x+1, 0)
	}
	var e runs.Encoder
	for y := 0; y < height; y += stepY {
		e.Row(y, row)
	}
	return codec.PackBlock(e.Finish(height))
}

func zeros(n int) []byte { return codec.PackBlock(make([]byte, n)) }

func coat(where []byte, colors int) []byte {
	return append(append(codec.AppendNumbers(nil, len(where)), where...), zeros(4*colors)...)
}

func TestAForgedSaveIsRefusedBeforeItCostsMuch(t *testing.T) {
	const side, small = largestSide, 2 << 20
	bomb, tight := zeros(32<<20), &terrain.LoadOptions{MaxPixels: 64 * 64}
	pattern := func(size int) []byte { return append(codec.AppendNumbers(nil, 0, 0, size, size), zeros(4096)...) }
	for name, c := range map[string]struct {
		size     image.Point
		sections codec.Sections
		options  *terrain.LoadOptions
		want     error
	}{
		"stripes":                     {image.Pt(side, side), codec.Sections{"PIXL": dots(side, side, 2, 1, 2)}, tight, terrain.ErrTooLarge},
		"a picture one pixel high":    {image.Pt(1<<20, 1), codec.Sections{"rgba": zeros(4 << 20)}, &terrain.LoadOptions{MaxPixels: 1 << 20}, terrain.ErrTooLarge},
		"a picture that is cut short": {image.Pt(side, side), codec.Sections{"rgba": bomb}, nil, terrain.ErrDamaged},
		"a claimed backdrop":          {image.Pt(64, 64), codec.Sections{"look": append([]byte{0, 0, 0, 0, 0}, pattern(2048)...)}, nil, terrain.ErrDamaged},
		"runs that go on":             {image.Pt(64, 64), codec.Sections{"PIXL": bomb}, nil, terrain.ErrDamaged},
		"colours that go on":          {image.Pt(64, 64), codec.Sections{"rgba": bomb}, tight, terrain.ErrDamaged},
		"paint that goes on":          {image.Pt(64, 64), codec.Sections{"coat": coat(dots(64, 64, 2, 1, 2), 8<<20)}, tight, terrain.ErrDamaged},
		"stains that go on":           {image.Pt(64, 64), codec.Sections{"tint": bomb}, tight, terrain.ErrDamaged},
		"a large unknown section":     {image.Pt(64, 64), codec.Sections{"junk": make([]byte, 16<<20)}, tight, nil},
	} {
		file := forgedSave(t, c.size.X, c.size.Y, c.sections)
		var err error
		used := allocated(func() { _, err = terrain.Load(bytes.NewReader(file), c.options) })
		if !errors.Is(err, c.want) || used > small {
			t.Errorf("%s: %d bytes took %d KiB, and gave %v", name, len(file), used>>10, err)
		}
	}
}

func TestAForgedDeltaIsRefusedBeforeItCostsMuch(t *testing.T) {
	m := must(terrain.New(largestSide, largestSide, nil))(t)
	must(m.Fill(terrain.Fill{Shape: bitmap.Rect(m.Bounds()), Color: color.NRGBA{R: 9, A: 255}}))(t)
	base := codec.Section{Tag: "BASE", Data: binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, m.Hash()), m.Hash())}
	nothing := codec.Section{Tag: "PIXL", Data: codec.PackBlock(new(runs.Encoder).Finish(largestSide))}
	for name, sections := range map[string][]codec.Section{
		"stripes":   {base, {Tag: "PIXL", Data: dots(largestSide, largestSide, 2, 1, 1)}},
		"unpainted": {base, nothing, {Tag: "coat", Data: coat(dots(largestSide, largestSide, 64, 64, 1), 0)}},
		"stained":   {base, nothing, {Tag: "tint", Data: dots(largestSide, largestSide, 64, 64, 1)}},
	} {
		delta := container(t, codec.DeltaMagic, sections...)
		var err error
		if used := allocated(func() { err = m.ApplyDelta(delta, &terrain.LoadOptions{MaxPixels: 1 << 16}) }); !errors.Is(err, terrain.ErrTooLarge) || used > 12<<20 {
			t.Errorf("%s: %d bytes took %d MiB, and gave %v", name, len(delta), used>>20, err)
		}
	}
}

// The first release wrote these. Each is tiny, and describes over 128 MiB of tiles.
func TestARegularPatternLoadsHoweverWellItCompresses(t *testing.T) {
	read := func(name string) []byte { return must(os.ReadFile("testdata/v1/" + name))(t) }
	red := color.NRGBA{R: 200, A: 255}
	for _, c := range []struct {
		save, delta string
		size        image.Point
		solid       int
		red         image.Point // the last pixel that has that colour
	}{
		{"stripes.crater", "stripes.delta", image.Pt(largestSide, 2048), 256 * 2048, image.Pt(largestSide-64, 2047)},
		{"ribbon.crater", "", image.Pt(600_000, 1), 600_000, image.Pt(599_999, 0)},
	} {
		check := func(name string, m *terrain.Map) {
			pixel := m.Image(image.Rectangle{c.red, c.red.Add(image.Pt(1, 1))})
			if got := pixel.NRGBAAt(c.red.X, c.red.Y); m.Bounds().Size() != c.size || m.Count(terrain.Filter{}) != c.solid || got != red {
				t.Errorf("%s is %v, with %d solid pixels and the colour %v", name, m.Bounds(), m.Count(terrain.Filter{}), got)
			}
		}
		m := must(load(read(c.save)))(t)
		check(c.save, m)
		if again := save(t, m, nil); len(again) > 2*len(read(c.save)) {
			t.Errorf("%s grows to %d bytes when it is saved again", c.save, len(again))
		}
		if c.delta != "" {
			m = must(terrain.New(c.size.X, c.size.Y, nil))(t)
			if err := m.ApplyDelta(read(c.delta), nil); err != nil {
				t.Fatal(err)
			}
			check(c.delta, m)
		}
	}
}
