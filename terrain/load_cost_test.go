package terrain_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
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
	const side, free, small = largestSide, 160 << 20, 2 << 20
	var lines runs.Encoder
	for y := 1; y < side; y += 64 {
		lines.Row(y, runs.Row{{Value: 2}})
	}
	bomb, tight := zeros(32<<20), &terrain.LoadOptions{MaxPixels: 64 * 64}
	pattern := func(size int) []byte { return append(codec.AppendNumbers(nil, 0, 0, size, size), zeros(4096)...) }
	for name, c := range map[string]struct {
		size     image.Point
		sections codec.Sections
		options  *terrain.LoadOptions
		want     error
		most     uint64
	}{
		"stripes":                     {image.Pt(side, side), codec.Sections{"PIXL": dots(side, side, 2, 1, 2)}, nil, terrain.ErrTooLarge, free},
		"stripes in the original":     {image.Pt(side, side), codec.Sections{"orig": dots(side, side, 2, 1, 2)}, nil, terrain.ErrTooLarge, free},
		"stripes on a long map":       {image.Pt(1<<20, 256), codec.Sections{"PIXL": dots(1<<20, 256, 2, 1, 2)}, nil, terrain.ErrTooLarge, free + 32<<20},
		"a pixel in each tile":        {image.Pt(side, side), codec.Sections{"PIXL": dots(side, side, 64, 64, 2)}, nil, terrain.ErrTooLarge, free},
		"a line in each tile":         {image.Pt(side, side), codec.Sections{"PIXL": codec.PackBlock(lines.Finish(side))}, nil, terrain.ErrTooLarge, free},
		"paint in each tile":          {image.Pt(side, side), codec.Sections{"coat": coat(dots(side, side, 64, 64, 2), 1<<16)}, nil, terrain.ErrTooLarge, free},
		"a picture one pixel high":    {image.Pt(1<<20, 1), codec.Sections{"rgba": zeros(4 << 20)}, nil, terrain.ErrTooLarge, small},
		"a picture that is cut short": {image.Pt(side, side), codec.Sections{"rgba": bomb}, nil, terrain.ErrDamaged, small},
		"a claimed backdrop":          {image.Pt(64, 64), codec.Sections{"look": append([]byte{0, 0, 0, 0, 0}, pattern(2048)...)}, nil, terrain.ErrDamaged, small},
		"runs that go on":             {image.Pt(64, 64), codec.Sections{"PIXL": bomb}, nil, terrain.ErrDamaged, small},
		"colours that go on":          {image.Pt(64, 64), codec.Sections{"rgba": bomb}, tight, terrain.ErrDamaged, small},
		"paint that goes on":          {image.Pt(64, 64), codec.Sections{"coat": coat(dots(64, 64, 2, 1, 2), 8<<20)}, tight, terrain.ErrDamaged, small},
		"stains that go on":           {image.Pt(64, 64), codec.Sections{"tint": bomb}, tight, terrain.ErrDamaged, small},
		"a large unknown section":     {image.Pt(64, 64), codec.Sections{"junk": make([]byte, 16<<20)}, tight, nil, small},
	} {
		file := forgedSave(t, c.size.X, c.size.Y, c.sections)
		var err error
		used := allocated(func() { _, err = terrain.Load(bytes.NewReader(file), c.options) })
		if !errors.Is(err, c.want) || used > c.most {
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
		if used := allocated(func() { err = m.ApplyDelta(delta, nil) }); !errors.Is(err, terrain.ErrTooLarge) || used > 160<<20 {
			t.Errorf("%s: %d bytes took %d MiB, and gave %v", name, len(delta), used>>20, err)
		}
	}
}

func TestWhatIsSavedLoadsHoweverRepetitiveItIs(t *testing.T) {
	m := must(terrain.New(largestSide, largestSide, &terrain.Options{NoPicture: true}))(t)
	before := m.Snapshot()
	must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 100, largestSide, largestSide))}))(t)
	if file := save(t, m, nil); len(file) > 200 || must(load(file))(t).Hash() != m.Hash() {
		t.Errorf("a huge plain map takes %d bytes, or came back changed", len(file))
	}

	for x := 5; x < largestSide; x += 128 {
		must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(x, 0, x+1, largestSide)), Material: terrain.Rock, Replace: true}))(t)
	}
	file, client := save(t, m, nil), before.Map()
	if err := client.ApplyDelta(must(terrain.Delta(before, m.Snapshot(), nil))(t), nil); err != nil || must(load(file))(t).Hash() != m.Hash() {
		t.Errorf("the delta gave %v, or the save came back changed", err)
	}

	// Without its padding, the file loads only for a caller who has set a limit.
	padding := bytes.Index(file, []byte("fill"))
	bare := reseal(append(file[:padding:padding], file[len(file)-12:]...))
	if _, err := load(bare); !errors.Is(err, terrain.ErrTooLarge) {
		t.Errorf("with no limit: %v", err)
	}
	if loaded, err := terrain.Load(bytes.NewReader(bare), &terrain.LoadOptions{MaxPixels: 1 << 28}); err != nil || loaded.Hash() != m.Hash() {
		t.Errorf("with a limit: %v", err)
	}
}
