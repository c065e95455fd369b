package crater

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/crater2d/crater/internal/sim"
	"github.com/crater2d/crater/terrain"
)

// Save writes the space, options included, in the format of docs/save-format.md.
// A space that is loaded from it goes on with the same bits. It only reads the
// space. To keep an old file safe, write a new one and rename it.
func (s *Space) Save(w io.Writer, o *terrain.SaveOptions) error { return s.save(w, o, nil) }

func (s *Space) save(w io.Writer, o *terrain.SaveOptions, state []byte) error {
	return engineOf(s).Save(w, o == nil || !o.NoPicture, state)
}

// Load reads what [Space.Save] wrote, and nothing beyond it. It fails as
// [terrain.Load] does. A map's own save is [terrain.ErrFormat], as it has no options.
//
// LoadOptions.MaxPixels also limits the area of all the bodies' bounds together, and MaxBytes
// their data, once that is decompressed. Time and memory follow those limits, or with none
// set what the file holds. So do those of the first step: a save with so many bodies on top of
// each other that it would not is [terrain.ErrTooLarge].
func Load(r io.Reader, o *terrain.LoadOptions) (*Space, error) {
	engine, _, err := sim.Load(r, *cmp.Or(o, new(terrain.LoadOptions)))
	if err != nil {
		return nil, err
	}
	return spaceOf(engine), nil
}

// loadSnapshot reads the save of a space or of a game.
func loadSnapshot(r io.Reader, o *terrain.LoadOptions) (*Snapshot, error) {
	engine, state, err := sim.Load(r, *cmp.Or(o, new(terrain.LoadOptions)))
	if err != nil {
		return nil, err
	}
	return &Snapshot{engine.Snapshot(), state}, nil
}

// MarshalJSON encodes the snapshot as a string: what [Space.Save] or [Game.Save] writes,
// in base64. The zero Snapshot is null. Give the field a name: a struct that embeds a
// Snapshot encodes as just the snapshot.
func (from Snapshot) MarshalJSON() ([]byte, error) {
	if from.engine == nil {
		return []byte("null"), nil
	}
	var file bytes.Buffer
	if err := from.Space().save(&file, nil, from.state); err != nil {
		return nil, err
	}
	return json.Marshal(file.Bytes())
}

// UnmarshalJSON replaces the snapshot, which nothing else may be using. It reads as [Load]
// does with the default limits, so use Load itself for data that you do not trust.
// On an error, and for null, the snapshot is unchanged.
func (from *Snapshot) UnmarshalJSON(data []byte) error {
	var file []byte
	if err := json.Unmarshal(data, &file); err != nil {
		return fmt.Errorf("%w: a snapshot in JSON is a save in base64: %w", terrain.ErrFormat, err)
	}
	if file == nil {
		return nil
	}
	loaded, err := loadSnapshot(bytes.NewReader(file), nil)
	if err == nil {
		*from = *loaded
	}
	return err
}

// MarshalJSON fails, where package encoding/json would write an empty object. Encode
// a [Snapshot] instead: decoding in place would leave worlds and views with the old map.
func (Space) MarshalJSON() ([]byte, error) {
	return nil, errors.New("crater: a space has no JSON form; encode its Snapshot, or use Space.Save")
}
