package codec

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/crater2d/crater/internal/ground/store"
)

const (
	phasesTag   = "FLOW"
	texturesTag = "skin"
)

// materialSections returns the sections for the phases and the textures that r has.
func materialSections(r *store.Rules) (sections []Section) {
	phases := []byte{byte(r.Open.Bits())}
	var textures []byte
	for _, m := range r.Materials {
		s := &r.Substances[m]
		if s.Phase != store.Static {
			phases = append(phases, byte(m), byte(s.Phase))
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
