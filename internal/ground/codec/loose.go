package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
)

const (
	phasesTag   = "FLOW"
	texturesTag = "skin"
	coresTag    = "core"
)

// materialSections returns the sections for the phases, textures and cores that r has.
func materialSections(r *store.Rules) (sections []Section) {
	phases := []byte{byte(r.Open.Bits())}
	var textures, cores []byte
	for _, m := range r.Materials {
		s := &r.Substances[m]
		if s.Phase != store.Static {
			phases = append(phases, byte(m), byte(s.Phase))
		}
		if s.IsCloud() {
			cores = append(cores, byte(m), s.Core.R, s.Core.G, s.Core.B, s.Core.A)
		}
		if s.Texture != nil {
			pattern := appendPattern(nil, s.Texture)
			textures = append(binary.AppendUvarint(append(textures, byte(m)), uint64(len(pattern))), pattern...)
		}
	}
	if r.HasLoose() {
		sections = append(sections, Section{phasesTag, phases})
	}
	if textures != nil {
		sections = append(sections, Section{texturesTag, textures})
	}
	if cores != nil {
		sections = append(sections, Section{coresTag, cores})
	}
	return sections
}

// decodePhases gives the materials of table their phases, and returns the open edges.
func decodePhases(data []byte, table map[store.Material]store.Substance) (store.Edges, error) {
	if len(data) < 3 || len(data)%2 == 0 || data[0] > 15 {
		return store.Edges{}, errors.New("its length or its open edges are malformed")
	}
	previous := store.Air
	for i := 1; i < len(data); i += 2 {
		m, phase := store.Material(data[i]), store.Phase(data[i+1])
		s, defined := table[m]
		if !defined || m <= previous || phase == store.Static || phase > store.Gas {
			return store.Edges{}, fmt.Errorf("the entry after material %d is malformed", previous)
		}
		s.Phase = phase
		table[m], previous = s, m
	}
	return store.EdgesFromBits(int(data[0])), nil
}

// decodeCores gives the materials of table their cores.
func decodeCores(data []byte, table map[store.Material]store.Substance) error {
	const size = 5
	previous := store.Air
	for entry := range slices.Chunk(data, size) {
		m := store.Material(entry[0])
		s, defined := table[m]
		if len(entry) < size || !defined || m <= previous {
			return fmt.Errorf("the entry after material %d is malformed", previous)
		}
		s.Core = color.NRGBA{entry[1], entry[2], entry[3], entry[4]}
		table[m], previous = s, m
	}
	return nil
}

// decodeTextures gives the materials of table their textures, of maxPixels in all.
func decodeTextures(data []byte, table map[store.Material]store.Substance, maxPixels int64) error {
	previous := store.Air
	for f := NewFields(data); f.Len() > 0; {
		m := store.Material(f.Bytes(1)[0])
		pattern := f.Bytes(f.Number())
		s, defined := table[m]
		if f.Failed() || !defined || m <= previous {
			return fmt.Errorf("the entry after material %d is malformed", previous)
		}
		var err error
		if s.Texture, err = decodePattern(NewFields(pattern), "texture", min(maxPixels, store.MaxTexture)); err != nil {
			return err
		}
		maxPixels -= int64(len(s.Texture.Pix) / 4)
		table[m], previous = s, m
	}
	return nil
}
