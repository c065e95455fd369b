package codec

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"github.com/crater2d/crater/internal/ground/picture"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/pixels"
)

const (
	headTag      = "HEAD"
	materialsTag = "MATS"
	pixelsTag    = "PIXL"
)

var mapTags = slices.Concat([]string{headTag, materialsTag, pixelsTag, phasesTag, texturesTag, coresTag}, pictureTags[:])

// SpaceTag is the section that a crater.Space adds to its map's save.
const SpaceTag = "SPAC"

// Limits is terrain.LoadOptions. The zero value gives the defaults.
type Limits struct {
	MaxPixels, MaxBytes int64
}

// WithDefaults fills in the limits that are 0.
func (l Limits) WithDefaults() Limits {
	return Limits{MaxPixels: cmp.Or(l.MaxPixels, 1<<28), MaxBytes: cmp.Or(l.MaxBytes, 1<<30)}
}

// SaveSections returns the sections of a save of s, which it only reads. A
// caller may add its own before it calls [WriteContainer] with [SaveMagic].
func SaveSections(s *store.Store, p picture.Picture) []Section {
	head := binary.LittleEndian.AppendUint64(AppendNumbers(nil, s.Width, s.Height, s.Neighbours()), s.PeekHash())
	sections := []Section{{headTag, head}, {materialsTag, encodeMaterials(s.Rules)}, {pixelsTag, encodePixels(new(store.State), &s.State)}}
	sections = append(sections, materialSections(s.Rules)...)
	if p.Art != nil {
		sections = append(sections, encodePicture(&s.State, p)...)
	}
	return sections
}

// A Save is what [Load] read.
type Save struct {
	Store    store.Store
	Picture  picture.Picture
	Sections Sections // with those of the caller's tags that were there
}

// Load reads a save, and nothing beyond it. moreTags names the sections that the caller knows.
func Load(r io.Reader, limits Limits, moreTags ...string) (*Save, error) {
	limits = limits.WithDefaults()
	var h head
	container := Reader{
		Magic: SaveMagic, MaxBytes: limits.MaxBytes,
		Known: slices.Concat(mapTags, moreTags),
		First: func(data []byte) error { return InSection(headTag, h.decode(data, limits.MaxPixels)) },
	}
	sections, err := container.Read(r)
	if err != nil {
		return nil, err
	}
	rules, err := h.rules(sections, limits.MaxPixels)
	if err != nil {
		return nil, err
	}
	save := &Save{Store: store.New(rules), Sections: sections}
	s := &save.Store
	if err := decodePixels(s, sections[pixelsTag], limits.MaxPixels); err != nil {
		return nil, InSection(pixelsTag, err)
	}
	if s.Hash() != h.hash {
		return nil, fmt.Errorf("%w: the pixels do not have the hash that the file gives", ErrDamaged)
	}
	if save.Picture, err = decodePicture(s, sections, limits.MaxPixels); err != nil {
		return nil, err
	}
	s.ClearJournal()
	return save, nil
}

// HoldsMore reports whether a save that [Load] accepts has anything that is not its map:
// an optional section of another kind, or data after its end.
func HoldsMore(save []byte) bool {
	container := Reader{Magic: SaveMagic, MaxBytes: int64(len(save)), Known: mapTags, First: func([]byte) error { return nil }}
	_, err := container.Read(bytes.NewReader(save))
	return err != nil || container.skipped || container.read < int64(len(save))
}

type head struct {
	width, height int
	diagonal      bool
	hash          uint64
}

func (h *head) decode(data []byte, maxPixels int64) error {
	f := NewFields(data)
	h.width, h.height = f.Number(), f.Number()
	neighbours := f.Number()
	h.diagonal, h.hash = neighbours == 8, f.Uint64()
	if err := f.Finish(); err != nil {
		return err
	}
	if neighbours != 4 && neighbours != 8 {
		return fmt.Errorf("connectivity %d", neighbours)
	}
	return checkArea("map", h.width, h.height, store.TileSize/2, maxPixels)
}

// checkArea counts each side as at least leastSide.
func checkArea(what string, width, height, leastSide int, maxPixels int64) error {
	if int64(max(width, leastSide))*int64(max(height, leastSide)) > maxPixels {
		return fmt.Errorf("%w: the %s is %d×%d, over the limit of %d pixels (LoadOptions.MaxPixels)",
			store.ErrTooLarge, what, width, height, maxPixels)
	}
	return nil
}

func encodeMaterials(r *store.Rules) (data []byte) {
	for _, m := range r.Materials {
		s, indestructible := r.Substances[m], byte(0)
		if s.Indestructible {
			indestructible = 1
		}
		data = append(data, byte(m), indestructible, s.Color.R, s.Color.G, s.Color.B, s.Color.A)
		data = append(AppendNumbers(data, s.Hardness, len(s.Name)), s.Name...)
	}
	return data
}

func (h *head) rules(sections Sections, maxPixels int64) (*store.Rules, error) {
	table, err := decodeMaterials(sections[materialsTag])
	if err != nil {
		return nil, InSection(materialsTag, err)
	}
	var open store.Edges
	if phases, ok := sections[phasesTag]; ok {
		if open, err = decodePhases(phases, table); err != nil {
			return nil, InSection(phasesTag, err)
		}
	}
	if err := decodeTextures(sections[texturesTag], table, maxPixels); err != nil {
		return nil, InSection(texturesTag, err)
	}
	if err := decodeCores(sections[coresTag], table); err != nil {
		return nil, InSection(coresTag, err)
	}
	rules, err := store.NewRules(h.width, h.height, h.diagonal, table)
	if err != nil {
		return nil, InSection(materialsTag, err)
	}
	return rules.WithOpenEdges(open), nil
}

func decodeMaterials(materials []byte) (map[store.Material]store.Substance, error) {
	table, previous := map[store.Material]store.Substance{}, store.Air
	for f := NewFields(materials); f.Len() > 0; {
		fixed := f.Bytes(6)
		s := store.Substance{Indestructible: fixed[1] == 1, Color: pixels.At(fixed[2:], 0), Hardness: f.Number()}
		s.Name = string(f.Bytes(f.Number()))
		if f.Failed() || store.Material(fixed[0]) <= previous || fixed[1] > 1 {
			return nil, fmt.Errorf("the entry after material %d is malformed", previous)
		}
		previous = store.Material(fixed[0])
		table[previous] = s
	}
	for _, m := range []store.Material{store.Ground, store.Rock} {
		if _, ok := table[m]; !ok {
			return nil, fmt.Errorf("material %d is missing", m)
		}
	}
	return table, nil
}
