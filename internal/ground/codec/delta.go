package codec

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/crater2d/crater/internal/ground/store"
)

const baseTag = "BASE"

// EncodeDelta returns the delta between two snapshots with compatible rules, with their paint if asked.
func EncodeDelta(from, to *store.Snapshot, paint bool) ([]byte, error) {
	base := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, from.Hash()), to.Hash())
	sections := []Section{{baseTag, base}, {pixelsTag, encodePixels(&from.State, &to.State)}}
	if paint {
		sections = append(sections, encodePaint(&from.State, &to.State)...)
	}
	var out bytes.Buffer
	err := WriteContainer(&out, DeltaMagic, sections)
	return out.Bytes(), err
}

// A Delta is one whose container has been read and verified.
type Delta struct {
	From, To  uint64 // the hashes before and after
	sections  Sections
	maxPixels int64
}

// ReadDelta reads the container of a delta, which must be all of data.
func ReadDelta(data []byte, limits Limits) (*Delta, error) {
	limits = limits.WithDefaults()
	d := &Delta{maxPixels: limits.MaxPixels}
	container := Reader{
		Magic: DeltaMagic, MaxBytes: limits.MaxBytes, Known: []string{baseTag, pixelsTag, paintTag, stainTag},
		First: func(data []byte) error {
			f := NewFields(data)
			d.From, d.To = f.Uint64(), f.Uint64()
			return InSection(baseTag, f.Finish())
		},
	}
	r := bytes.NewReader(data)
	var err error
	if d.sections, err = container.Read(r); err != nil {
		return nil, err
	}
	if r.Len() > 0 {
		return nil, fmt.Errorf("%w: %d bytes follow the delta", ErrDamaged, r.Len())
	}
	return d, nil
}

// Apply applies d, with its paint if asked, to a map whose hash is d.From. It
// works on a copy and then restores s to that, so on an error s is unchanged.
func (d *Delta) Apply(s *store.Store, paint bool) error {
	before := s.Snapshot()
	trial := before.Store()
	if err := decodePixels(&trial, d.sections[pixelsTag], d.maxPixels); err != nil {
		return InSection(pixelsTag, err)
	}
	if trial.Hash() != d.To {
		return fmt.Errorf("%w: the result does not have the hash that the delta gives", ErrDamaged)
	}
	if paint {
		if err := decodePaint(&trial, d.sections, d.maxPixels); err != nil {
			return err
		}
	}
	after := trial.Snapshot()
	s.Restore(&after, paint)
	return nil
}
