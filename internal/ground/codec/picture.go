package codec

import (
	"bufio"
	"cmp"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/crater2d/crater/internal/ground/picture"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/pixels"
)

const (
	styleTag    = "look"
	originalTag = "orig"
	colorsTag   = "rgba"
	paintTag    = "coat"
	behindTag   = "back" // empty: it is there if the backdrop shows behind fills
)

var pictureTags = [...]string{styleTag, originalTag, colorsTag, paintTag, stainTag, behindTag}

func encodePicture(s *store.State, p picture.Picture) []Section {
	blank := new(store.State)
	sections := []Section{{styleTag, encodeStyle(p.Style)}, {originalTag, encodePixels(blank, p.Art.Original())}}
	if p.Style.BehindFills {
		sections = append(sections, Section{Tag: behindTag})
	}
	if p.Art.Colored() {
		sections = append(sections, Section{colorsTag, encodeColors(p.Art)})
	}
	return append(sections, encodePaint(blank, s)...)
}

// decodePicture returns the picture of a save, if it has one, and applies its paint to s.
func decodePicture(s *store.Store, sections Sections, maxPixels int64) (p picture.Picture, err error) {
	if !slices.ContainsFunc(pictureTags[:], func(tag string) bool { return sections[tag] != nil }) {
		return p, nil
	}
	if p.Style, err = decodeStyle(sections[styleTag], maxPixels); err != nil {
		return p, InSection(styleTag, err)
	}
	_, behind := sections[behindTag]
	p.Style.BehindFills = behind && p.Style.Backdrop != nil
	original := store.New(s.Rules)
	if err := decodePixels(&original, sections[originalTag], maxPixels); err != nil {
		return p, InSection(originalTag, err)
	}
	state := original.State // without the journal
	p.Art = picture.NewArt(&state)
	if block, ok := sections[colorsTag]; ok {
		if err := decodeColors(p.Art, block); err != nil {
			return p, InSection(colorsTag, err)
		}
	}
	return p, decodePaint(s, sections, maxPixels)
}

// A predictor stores each channel as its difference from the colour before, as
// PNG's Sub filter does. It works in place.
type predictor [4]uint8

func (p *predictor) encode(colors []uint8) []uint8 {
	for i, v := range colors {
		colors[i], p[i&3] = v-p[i&3], v
	}
	return colors
}

func (p *predictor) decode(colors []uint8) []uint8 {
	for i, v := range colors {
		p[i&3] += v
		colors[i] = p[i&3]
	}
	return colors
}

func (p *predictor) read(r io.Reader, colors []uint8) ([]uint8, error) {
	_, err := io.ReadFull(r, colors)
	return p.decode(colors), err
}

func encodeColors(a *picture.Art) []byte {
	return deflate(quickLevel, func(put func([]byte)) {
		var p predictor
		row := make([]uint8, 4*a.Original().Width)
		for y := range a.Original().Height {
			a.ReadRow(row, y)
			put(p.encode(row))
		}
	})
}

func decodeColors(a *picture.Art, block []byte) error {
	if err := checkHolds(block, 4*int64(a.Original().Width)*int64(a.Original().Height)); err != nil {
		return err
	}
	return ReadBlock(block, func(r *bufio.Reader) error {
		var p predictor
		row := make([]uint8, 4*a.Original().Width)
		return a.SetColors(func(int) ([]uint8, error) { return p.read(r, row) })
	})
}

func encodeStyle(s *picture.Style) []byte {
	data := append(AppendNumbers(nil, s.ScorchWidth), s.Scorch.R, s.Scorch.G, s.Scorch.B, s.Scorch.A)
	if s.Backdrop == nil {
		return data
	}
	return appendPattern(data, s.Backdrop)
}

// appendPattern appends an image that repeats. Only the place of its corner within one repeat matters.
func appendPattern(data []byte, img *image.NRGBA) []byte {
	size := img.Rect.Size()
	corner := img.Rect.Min.Mod(image.Rectangle{Max: size})
	data = AppendNumbers(data, corner.X, corner.Y, size.X, size.Y)
	return append(data, deflate(quickLevel, func(put func([]byte)) { put(new(predictor).encode(slices.Clone(img.Pix))) })...)
}

func decodeStyle(data []byte, maxPixels int64) (*picture.Style, error) {
	f := NewFields(data)
	style, err := picture.NewStyle(f.Number(), pixels.At(f.Bytes(4), 0))
	if err != nil || f.Failed() || f.Len() == 0 {
		return style, cmp.Or(err, f.Finish())
	}
	style.Backdrop, err = decodePattern(f, "backdrop", min(maxPixels, picture.MaxBackdrop))
	return style, err
}

// decodePattern reads what appendPattern wrote, which is the rest of f.
func decodePattern(f *Fields, what string, maxPixels int64) (img *image.NRGBA, err error) {
	corner, size := image.Pt(f.Number(), f.Number()), image.Pt(f.Number(), f.Number())
	if f.Failed() || !corner.In(image.Rectangle{Max: size}) || max(size.X, size.Y) > 2*store.MaxNumber {
		return nil, fmt.Errorf("the %s's bounds are malformed", what)
	}
	if err := checkArea(what, size.X, size.Y, 1, maxPixels); err != nil {
		return nil, err
	}
	block := f.Bytes(f.Len())
	if err := checkHolds(block, 4*int64(size.X)*int64(size.Y)); err != nil {
		return nil, err
	}
	img = image.NewNRGBA(image.Rectangle{corner, corner.Add(size)})
	err = ReadBlock(block, func(r *bufio.Reader) error {
		_, err := new(predictor).read(r, img.Pix)
		return err
	})
	return img, err
}
