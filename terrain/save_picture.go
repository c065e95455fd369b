package terrain

import (
	"bufio"
	"cmp"
	"errors"
	"image"
	"image/color"
	"io"
	"slices"

	"github.com/crater2d/crater/internal/grid"
	"github.com/crater2d/crater/internal/pixels"
	"github.com/crater2d/crater/internal/runs"
)

const (
	styleTag    = "look"
	originalTag = "orig"
	colorsTag   = "rgba"
	paintTag    = "coat"
)

// The values of the paint's runs, beside unchanged.
const (
	unpainted = 1
	repainted = 2
)

func (s *state) encodePicture() []section {
	sections := []section{{styleTag, s.style.encode()}, {originalTag, s.art.original.encodePixels(new(table[tile]))}}
	if s.art.colored {
		sections = append(sections, section{colorsTag, s.art.encodeColors()})
	}
	return append(sections, s.encodePaint(new(table[paintTile]))...)
}

func (m *Map) decodePicture(sections map[string][]byte, maxPixels int64) (err error) {
	if !slices.ContainsFunc([]string{styleTag, originalTag, colorsTag, paintTag}, func(tag string) bool { return sections[tag] != nil }) {
		return nil
	}
	if m.style, err = decodeStyle(sections[styleTag], maxPixels); err != nil {
		return inSection(styleTag, err)
	}
	original := newMap(m.rules)
	if err := original.decodePixels(sections[originalTag], maxPixels); err != nil {
		return inSection(originalTag, err)
	}
	m.art = &art{original: original.state}
	if block, ok := sections[colorsTag]; ok {
		if err := m.art.decodeColors(block); err != nil {
			return inSection(colorsTag, err)
		}
	}
	return m.decodePaint(sections, maxPixels)
}

// A predictor stores each channel as its difference from the colour before.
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

func (a *art) encodeColors() []byte {
	return deflate(quickLevel, func(put func([]byte)) {
		var p predictor
		row := make([]uint8, 4*a.original.width)
		for y := range a.original.height {
			clear(row)
			for x := 0; x < a.original.width; x += tileSize {
				if c := a.colors.at(x>>tileShift, y>>tileShift); c != nil {
					copy(row[4*x:], c.row(y&tileMask))
				}
			}
			put(p.encode(row))
		}
	})
}

func (a *art) decodeColors(block []byte) error {
	return readBlock(block, func(r *bufio.Reader) error {
		var p predictor
		row := make([]uint8, 4*a.original.width)
		return a.setColors(func(int) ([]uint8, error) { return p.read(r, row) })
	})
}

func (s *style) encode() []byte {
	data := append(appendNumbers(nil, s.scorchWidth), s.scorch.R, s.scorch.G, s.scorch.B, s.scorch.A)
	if s.backdrop == nil {
		return data
	}
	// Only the place of its corner within one repeat matters.
	size := s.backdrop.Rect.Size()
	corner := s.backdrop.Rect.Min.Mod(image.Rectangle{Max: size})
	data = appendNumbers(data, corner.X, corner.Y, size.X, size.Y)
	return append(data, deflate(quickLevel, func(put func([]byte)) { put(new(predictor).encode(slices.Clone(s.backdrop.Pix))) })...)
}

func decodeStyle(data []byte, maxPixels int64) (*style, error) {
	f := fields{rest: data}
	out, err := newStyle(Style{ScorchWidth: f.number(), Scorch: pixels.At(f.bytes(4), 0)})
	if err != nil || f.fault || len(f.rest) == 0 {
		return out, cmp.Or(err, f.finish())
	}
	corner, size := image.Pt(f.number(), f.number()), image.Pt(f.number(), f.number())
	if f.fault || !corner.In(image.Rectangle{Max: size}) || max(size.X, size.Y) > 2*maxNumber {
		return nil, errors.New("the backdrop's bounds are malformed")
	}
	if err := checkArea("backdrop", size.X, size.Y, 1, min(maxPixels, maxBackdrop)); err != nil {
		return nil, err
	}
	return out, readBlock(f.rest, func(r *bufio.Reader) error {
		colors, err := io.ReadAll(io.LimitReader(r, int64(4*size.X*size.Y)))
		if len(colors) != 4*size.X*size.Y {
			return cmp.Or(err, io.ErrUnexpectedEOF)
		}
		out.backdrop = &image.NRGBA{Pix: new(predictor).decode(colors), Stride: 4 * size.X, Rect: image.Rectangle{corner, corner.Add(size)}}
		return err
	})
}

// encodePaint returns the section, if one is needed, that turns the paint from into s's.
func (s *state) encodePaint(from *table[paintTile]) []section {
	places := inReadingOrder(s.paint.unshared(from))
	if len(places) == 0 {
		return nil
	}
	differs := make([]plane, len(places))
	for i, place := range places {
		differs[i] = paintDifference(from.at(place.X, place.Y), s.paint.at(place.X, place.Y))
	}
	var where []byte
	colors := deflate(quickLevel, func(put func([]byte)) {
		var p predictor
		run := make([]uint8, 4*tileSize)
		where = s.encodeRuns(places, func(row runs.Row, i, y int) runs.Row {
			now, left := s.paint.at(places[i].X, places[i].Y), places[i].X<<tileShift
			changed := differs[i][y]
			colored := changed & now.plane()[y]
			for x := range grid.Bits(((changed ^ changed<<1) | (colored ^ colored<<1) | 1) & grid.Span(0, s.width-left)) {
				row = row.Extend(left+x, uint16(changed>>x&1+colored>>x&1))
			}
			for start, end := range grid.Runs(colored) {
				put(p.encode(run[:copy(run, now.colors.row(y)[4*start:4*end])]))
			}
			return row
		})
	})
	return []section{{paintTag, slices.Concat(appendNumbers(nil, len(where)), where, colors)}}
}

// decodePaint applies the paint section, if there is one. On an error the map is left half changed.
func (m *Map) decodePaint(sections map[string][]byte, maxPixels int64) error {
	data, ok := sections[paintTag]
	if !ok {
		return nil
	}
	f := fields{rest: data}
	where := f.bytes(f.number())
	if f.fault {
		return inSection(paintTag, errFields)
	}
	return inSection(paintTag, readBlock(f.rest, func(colors *bufio.Reader) error {
		var p predictor
		band, flat := 0, map[color.NRGBA]*paintTile{}
		err := m.decodeRuns(where, maxPixels, func(y int, row runs.Row) error {
			if y>>tileShift != band {
				m.shareFlatPaint(band, flat)
				band = y >> tileShift
			}
			return m.paintRow(y, row, &p, colors)
		})
		m.shareFlatPaint(band, flat)
		return err
	}))
}

// shareFlatPaint keeps one tile for each colour that newly covers whole tiles in row ty, as a fill does.
func (m *Map) shareFlatPaint(ty int, flat map[color.NRGBA]*paintTile) {
	for tx := range (m.width + tileMask) >> tileShift {
		p := m.paint.at(tx, ty)
		if p == nil || p.epoch != m.epoch || p.painted != *fullPlane {
			continue
		}
		if c, ok := p.colors.flat(); ok {
			if flat[c] == nil {
				p.epoch, flat[c] = 0, p
			}
			m.paint.set(tx, ty, flat[c], m.epoch)
		}
	}
}

func (m *Map) paintRow(y int, row runs.Row, p *predictor, colors io.Reader) error {
	for i, edge := range row {
		if edge.Value > repainted {
			return runs.ErrInvalid
		}
		if edge.Value == unchanged {
			continue
		}
		run := image.Rect(int(edge.X), y, row.End(i, m.width), y+1)
		for place, part := range tilesOver(run) {
			from := part.Min.X & tileMask
			span := grid.Span(from, from+part.Dx())
			if edge.Value == repainted {
				t := m.ownPaint(place)
				t.painted[y&tileMask] |= span
				if _, err := p.read(colors, t.colors.row(y & tileMask)[4*from:][:4*part.Dx()]); err != nil {
					return err
				}
			} else if edge.Value == unpainted && m.paint.at(place.X, place.Y) != nil {
				m.ownPaint(place).painted[y&tileMask] &^= span
			}
		}
	}
	return nil
}
