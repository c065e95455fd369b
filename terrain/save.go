package terrain

import (
	"bufio"
	"cmp"
	"encoding/binary"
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

// LoadOptions limit what [Load] and [Map.ApplyDelta] accept. Nil and the zero
// value give the defaults.
type LoadOptions struct {
	// MaxPixels limits a save's area and its backdrop's, and the pixels that a delta
	// changes. 0 means 2^28. It bounds time and memory too: a real level takes
	// under 5 bytes a pixel, and the worst file some tens for each one allowed. To
	// that end a save narrower or lower than 32 pixels counts as that large.
	MaxPixels int64

	// MaxBytes limits the length of the data. 0 means 2^30.
	MaxBytes int64
}

func (o *LoadOptions) withDefaults() LoadOptions {
	given := cmp.Or(o, new(LoadOptions))
	return LoadOptions{MaxPixels: cmp.Or(given.MaxPixels, 1<<28), MaxBytes: cmp.Or(given.MaxBytes, 1<<30)}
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
	limits := o.withDefaults()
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
	if err := m.decodePixels(sections[pixelsTag], limits.MaxPixels); err != nil {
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
	return checkArea("map", h.width, h.height, tileSize/2, maxPixels)
}

// checkArea counts each side as at least leastSide.
func checkArea(what string, width, height, leastSide int, maxPixels int64) error {
	if int64(max(width, leastSide))*int64(max(height, leastSide)) > maxPixels {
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
	for _, m := range []Material{Ground, Rock} {
		if _, ok := table[m]; !ok {
			return nil, fmt.Errorf("material %d is missing", m)
		}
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
func (m *Map) decodePixels(block []byte, maxPixels int64) error {
	band := bandWriter{m: m}
	defer band.flush()
	return m.decodeRuns(block, maxPixels, band.row)
}

// decodeRuns yields the rows of a block of runs, until they change more than maxPixels.
func (r *rules) decodeRuns(block []byte, maxPixels int64, yield func(y int, row runs.Row) error) error {
	var changed int64
	return readBlock(block, func(data *bufio.Reader) error {
		return runs.Decode(data, r.width, r.height, func(y int, row runs.Row) error {
			for i, edge := range row {
				if edge.Value != unchanged {
					changed += int64(row.End(i, r.width) - int(edge.X))
				}
			}
			if changed > maxPixels {
				return fmt.Errorf("%w: it changes over %d pixels (LoadOptions.MaxPixels)", ErrTooLarge, maxPixels)
			}
			return yield(y, row)
		})
	})
}
