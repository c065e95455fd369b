package crater

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/crater2d/crater/terrain"
)

// GobEncode encodes the snapshot as what [Space.Save] writes, picture included. So one
// struct, of a snapshot and the rest of a game's state, serves both to roll back and
// to send to a player who joins late. Give the field a name: a struct that embeds a
// Snapshot encodes as just the snapshot. The zero Snapshot is an error.
func (from Snapshot) GobEncode() ([]byte, error) {
	if from.rules == nil {
		return nil, errNoSnapshot
	}
	var file bytes.Buffer
	err := from.Space().Save(&file, nil)
	return file.Bytes(), err
}

// GobDecode replaces the snapshot, which nothing else may be using. It reads as [Load]
// does with the default limits, so use Load itself for data that you do not trust.
// On an error the snapshot is unchanged.
func (from *Snapshot) GobDecode(data []byte) error {
	loaded, err := Load(bytes.NewReader(data), nil)
	if err != nil {
		return err
	}
	*from = *loaded.Snapshot()
	return nil
}

// MarshalJSON is [Snapshot.GobEncode] as a string, in base64. The zero Snapshot is null.
func (from Snapshot) MarshalJSON() ([]byte, error) {
	if from.rules == nil {
		return []byte("null"), nil
	}
	file, err := from.GobEncode()
	if err != nil {
		return nil, err
	}
	return json.Marshal(file)
}

// UnmarshalJSON is [Snapshot.GobDecode] for what [Snapshot.MarshalJSON] wrote. Null changes nothing.
func (from *Snapshot) UnmarshalJSON(data []byte) error {
	var file []byte
	if err := json.Unmarshal(data, &file); err != nil {
		return fmt.Errorf("%w: a snapshot in JSON is a save in base64: %w", terrain.ErrFormat, err)
	}
	if file == nil {
		return nil
	}
	return from.GobDecode(file)
}

// MarshalJSON fails, where package encoding/json would write an empty object. Encode
// a [Snapshot] instead: decoding in place would leave worlds and views with the old map.
func (Space) MarshalJSON() ([]byte, error) {
	return nil, errors.New("crater: a space has no JSON form; encode its Snapshot, or use Space.Save")
}
