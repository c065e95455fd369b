package terrain

import (
	"bytes"
	"encoding/binary"
	"fmt"
)

const baseTag = "BASE"

// Delta returns the bytes with which [Map.ApplyDelta] turns a map in the state
// from into to. Its size and cost depend only on what differs, and either
// snapshot may be the older. It fails where [Map.Restore] would.
//
// Unless o says NoPicture, it carries the colours that fills and stamps put down.
// Scorch and backdrop follow from the pixels, so they need no bytes. The level's
// own picture is in a save, never in a delta.
func Delta(from, to *Snapshot, o *SaveOptions) ([]byte, error) {
	if err := checkPair(from, to); err != nil {
		return nil, err
	}
	base := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, from.Hash()), to.Hash())
	sections := []section{{baseTag, base}, {pixelsTag, to.encodePixels(&from.tiles)}}
	if to.art != nil && o.picture() {
		sections = append(sections, to.encodePaint(&from.paint)...)
	}
	var out bytes.Buffer
	err := writeContainer(&out, deltaMagic, sections)
	return out.Bytes(), err
}

// ApplyDelta applies what [Delta] returned, whole or not at all, and reports it
// to [Map.AppendChanges]. If the map's hash is not the one that the delta starts
// from, the error is a [*BaseError]; colours are not checked. Any other error is
// one of those of [Load].
func (m *Map) ApplyDelta(delta []byte, o *LoadOptions) error {
	limits := o.withDefaults()
	var from, to uint64
	container := containerReader{
		magic: deltaMagic, maxBytes: limits.MaxBytes, known: []string{baseTag, pixelsTag, paintTag},
		first: func(data []byte) error {
			f := fields{rest: data}
			from, to = f.hash(), f.hash()
			return inSection(baseTag, f.finish())
		},
	}
	r := bytes.NewReader(delta)
	sections, err := container.sections(r)
	switch {
	case err != nil:
		return err
	case r.Len() > 0:
		return fmt.Errorf("%w: %d bytes follow the delta", ErrDamaged, r.Len())
	case m.Hash() != from:
		return &BaseError{Want: from, Have: m.Hash()}
	}
	trial := m.Snapshot().Map()
	if err := trial.decodePixels(sections[pixelsTag], limits.MaxPixels); err != nil {
		return inSection(pixelsTag, err)
	}
	if trial.Hash() != to {
		return fmt.Errorf("%w: the result does not have the hash that the delta gives", ErrDamaged)
	}
	if trial.art != nil {
		if err := trial.decodePaint(sections, limits.MaxPixels); err != nil {
			return err
		}
	}
	return m.Restore(trial.Snapshot())
}
