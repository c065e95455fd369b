package terrain

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// MarshalJSON encodes the map as a string: what [Map.Save] writes, in base64. The
// zero Map is null. As with any such type, a struct that embeds a Map encodes as
// just the map, so give the field a name.
func (m Map) MarshalJSON() ([]byte, error) {
	if m.store().Rules == nil {
		return []byte("null"), nil
	}
	var file bytes.Buffer
	if err := m.Save(&file, nil); err != nil {
		return nil, err
	}
	return json.Marshal(file.Bytes())
}

// UnmarshalJSON makes m a new map, as [Load] does with the default limits. Revisions
// of the old one no longer apply. On an error, and for null or {}, m is unchanged.
func (m *Map) UnmarshalJSON(data []byte) error {
	loaded, err := loadJSON(data)
	if loaded != nil {
		*m = *loaded
	}
	return err
}

// MarshalJSON is [Map.MarshalJSON] for the map that s holds.
func (s Snapshot) MarshalJSON() ([]byte, error) { return s.Map().MarshalJSON() }

// UnmarshalJSON is [Map.UnmarshalJSON] for a snapshot, which nothing else may be using.
func (s *Snapshot) UnmarshalJSON(data []byte) error {
	loaded, err := loadJSON(data)
	if loaded != nil {
		*s = *loaded.Snapshot()
	}
	return err
}

// loadJSON returns no map and no error for null, and for the {} that the first release wrote.
func loadJSON(data []byte) (*Map, error) {
	if string(data) == "null" || string(bytes.Trim(data, "{} \t\r\n")) == "" {
		return nil, nil
	}
	var file []byte
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, fmt.Errorf("%w: a map in JSON is a save in base64: %w", ErrFormat, err)
	}
	return Load(bytes.NewReader(file), nil)
}
