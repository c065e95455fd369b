package terrain

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/grid"
	"github.com/crater2d/crater/internal/pixels"
	"github.com/crater2d/crater/internal/runs"
)

const (
	headTag      = "HEAD"
	materialsTag = "MATS"
	pixelsTag    = "PIXL"
)

// SaveOptions say what a save or a delta holds. Nil and the zero value keep everything.
type SaveOptions struct {
	// NoPicture leaves out the colours and the style, and keeps just the physics.
	NoPicture bool
}

func (o *SaveOptions) picture() bool { return o == nil || !o.NoPicture }

// LoadOptions limit what [Load] accepts. Nil and the zero value give the defaults.
type LoadOptions struct {
	// MaxPixels limits the map's area, and the backdrop's. 0 means 2^28. A loaded
	// pixel takes at most about 1 byte, or 12 with a picture.
	MaxPixels int64

	// MaxBytes limits the length of the save. 0 means 2^30.
	MaxBytes int64
}

// Save writes the map in the format of docs/save-format.md, which every later
// release reads. It only reads the map. To keep an old file safe, write a new
// one and rename it.
func (m *Map) Save(w io.Writer, o *SaveOptions) error {
	s := m.state
	if !m.hashing {
		s.sum = s.sumAll()
	}
	head := binary.LittleEndian.AppendUint64(appendNumbers(nil, s.width, s.height, s.neighbours()), s.totalHash())
	sections := []section{{headTag, head}, {materialsTag, s.encodeMaterials()}, {pixelsTag, s.encodePixels(new(table[tile]))}}
	if s.art != nil && o.picture() {
		sections = append(sections, s.encodePicture()...)
	}
	return writeContainer(w, saveMagic, sections)
}

// Load reads what [Map.Save] wrote, and nothing beyond it. The file gives the
// materials and the connectivity. Unless r itself fails, an error is one of
// [ErrFormat], [ErrDamaged], [ErrNewer] and [ErrTooLarge].
func Load(r io.Reader, o *LoadOptions) (*Map, error) {
	limits := *cmp.Or(o, new(LoadOptions))
	limits.MaxPixels, limits.MaxBytes = cmp.Or(limits.MaxPixels, 1<<28), cmp.Or(limits.MaxBytes, 1<<30)
	var h head
	container := containerReader{
		magic: saveMagic, maxBytes: limits.MaxBytes,
		known: []string{headTag, materialsTag, pixelsTag, styleTag, originalTag, colorsTag, paintTag},
		first: func(data []byte) error { return inSection(headTag, h.decode(data, limits.MaxPixels)) },
	}
	sections, err := container.sections(r)
	if err != nil {
		return nil, err
	}
	rules, err := h.rules(sections[materialsTag])
	if err != nil {
		return nil, inSection(materialsTag, err)
	}
	m := newMap(rules)
	if err := m.decodePixels(sections[pixelsTag]); err != nil {
		return nil, inSection(pixelsTag, err)
	}
	if m.Hash() != h.hash {
		return nil, fmt.Errorf("%w: the pixels do not have the hash that the file gives", ErrDamaged)
	}
	if err := m.decodePicture(sections, limits.MaxPixels); err != nil {
		return nil, err
	}
	return m, nil
}

type head struct {
	width, height int
	connectivity  bitmap.Connectivity
	hash          uint64
}

func (h *head) decode(data []byte, maxPixels int64) error {
	f := fields{rest: data}
	h.width, h.height = f.number(), f.number()
	neighbours := f.number()
	h.hash = f.hash()
	switch {
	case f.finish() != nil:
		return errFields
	case neighbours == 4:
		h.connectivity = bitmap.Four
	case neighbours != 8:
		return fmt.Errorf("connectivity %d", neighbours)
	}
	return checkArea("map", h.width, h.height, maxPixels)
}

func checkArea(what string, width, height int, maxPixels int64) error {
	if int64(width)*int64(height) > maxPixels {
		return fmt.Errorf("%w: the %s is %d×%d, over the limit of %d pixels (LoadOptions.MaxPixels)",
			ErrTooLarge, what, width, height, maxPixels)
	}
	return nil
}

func (r *rules) encodeMaterials() (data []byte) {
	for _, m := range r.materials {
		s, indestructible := r.substances[m], byte(0)
		if s.Indestructible {
			indestructible = 1
		}
		data = append(data, byte(m), indestructible, s.Color.R, s.Color.G, s.Color.B, s.Color.A)
		data = append(appendNumbers(data, s.Hardness, len(s.Name)), s.Name...)
	}
	return data
}

func (h *head) rules(materials []byte) (*rules, error) {
	table, previous := map[Material]Substance{}, Air
	for f := (fields{rest: materials}); len(f.rest) > 0; {
		fixed := f.bytes(6)
		s := Substance{Indestructible: fixed[1] == 1, Color: pixels.At(fixed[2:], 0), Hardness: f.number()}
		s.Name = string(f.bytes(f.number()))
		if f.fault || Material(fixed[0]) <= previous || fixed[1] > 1 {
			return nil, fmt.Errorf("the entry after material %d is malformed", previous)
		}
		previous = Material(fixed[0])
		table[previous] = s
	}
	if len(table) == 0 {
		return nil, errors.New("missing")
	}
	return newRules(h.width, h.height, h.connectivity, table)
}

// encodeRuns returns a block of runs that are 0 outside the tiles at places,
// which are in reading order. extend adds row y of the tile places[i].
func (r *rules) encodeRuns(places []image.Point, extend func(row runs.Row, i, y int) runs.Row) []byte {
	var encoder runs.Encoder
	var row runs.Row
	for first, end := 0, 0; first < len(places); first = end {
		for end < len(places) && places[end].Y == places[first].Y {
			end++
		}
		top := places[first].Y << tileShift
		for y := range min(tileSize, r.height-top) {
			row = row[:0]
			for i := first; i < end; i++ {
				row = extend(row, i, y)
				if right := (places[i].X + 1) << tileShift; right < r.width && (i+1 == end || places[i+1].X != places[i].X+1) {
					row = row.Extend(right, unchanged)
				}
			}
			encoder.Row(top+y, row)
		}
	}
	return packBlock(encoder.Finish(r.height))
}

// encodePixels returns the runs that turn the tiles from into s's.
func (s *state) encodePixels(from *table[tile]) []byte {
	places := inReadingOrder(s.tiles.unshared(from))
	return s.encodeRuns(places, func(row runs.Row, i, y int) runs.Row {
		old, now, left := from.at(places[i].X, places[i].Y), s.tiles.at(places[i].X, places[i].Y), places[i].X<<tileShift
		for x := range grid.Bits((old.edges(y) | now.edges(y)) & grid.Span(0, s.width-left)) {
			if material := now.at(x, y); material != old.at(x, y) {
				row = row.Extend(left+x, runValue(material))
			} else {
				row = row.Extend(left+x, unchanged)
			}
		}
		return row
	})
}

// decodePixels applies a block of runs. On an error the map is left half changed.
func (m *Map) decodePixels(block []byte) error {
	band := bandWriter{m: m}
	defer band.flush()
	return readBlock(block, func(r *bufio.Reader) error { return runs.Decode(r, m.width, m.height, band.row) })
}
