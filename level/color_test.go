package level_test

import (
	"encoding/json"
	"maps"
	"testing"

	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

func TestColorsSurviveJSON(t *testing.T) {
	want := map[level.Color]terrain.Material{level.RGB(255, 0, 1): terrain.Air, level.Index(7): terrain.Rock}
	var got map[level.Color]terrain.Material
	text, err := json.Marshal(want)
	if err != nil || json.Unmarshal(text, &got) != nil || !maps.Equal(got, want) || string(text) != `{"#ff0001":0,"index:7":2}` {
		t.Errorf("%s came back as %v: %v", text, got, err)
	}
	if json.Unmarshal([]byte(`{"index:256":1}`), &got) == nil {
		t.Error("an index past 255 was read")
	}
}

func FuzzColorText(f *testing.F) {
	f.Add([]byte("#ff00FF"))
	f.Add([]byte("index:07"))
	f.Fuzz(func(t *testing.T, text []byte) {
		var first, second level.Color
		if first.UnmarshalText(text) == nil && (second.UnmarshalText([]byte(first.String())) != nil || first != second) {
			t.Fatalf("%q does not survive", text)
		}
	})
}
