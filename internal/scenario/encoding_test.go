package scenario

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

func TestBadJSONLeavesASnapshotAsItWas(t *testing.T) {
	s, _ := scenes.Tower(2, falling())
	snapshot := s.Snapshot()
	whole := string(scenes.Must(json.Marshal(*snapshot)))
	for text, want := range map[string]error{
		`null`:              nil,
		`{}`:                terrain.ErrFormat,
		`"not base64"`:      terrain.ErrFormat,
		whole[:1+4*8] + `"`: terrain.ErrDamaged,
		string(scenes.Must(json.Marshal(s.Map()))): terrain.ErrFormat,
	} {
		if err := json.Unmarshal([]byte(text), snapshot); !errors.Is(err, want) || snapshot.Space().Hash() != s.Hash() {
			t.Errorf("%.20s gives %v, not %v, or changes the snapshot", text, err, want)
		}
	}
}

func TestNothingIsEncodedAsAnEmptyObject(t *testing.T) {
	s, _ := scenes.Tower(2, falling())
	for _, space := range []any{s, *s} {
		if text, err := json.Marshal(space); err == nil {
			t.Errorf("a %T became %s", space, text)
		}
	}
	if text, err := json.Marshal(crater.Snapshot{}); err != nil || string(text) != "null" {
		t.Errorf("the zero snapshot became %s, %v", text, err)
	}
}
