package crater

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/crater2d/crater/terrain"
)

// MarshalJSON encodes the snapshot as a string: what [Space.Save] or [Game.Save] writes,
// in base64. The zero Snapshot is null. Give the field a name: a struct that embeds a
// Snapshot encodes as just the snapshot.
func (from Snapshot) MarshalJSON() ([]byte, error) {
	if from.rules == nil {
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
