package crater_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"image"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// A gameState is all that a game keeps to roll back, or sends to a late joiner.
type gameState struct {
	Space  *crater.Snapshot
	Walker move.Walker
	Rope   move.Rope
}

// playOn plays from a state in a space, and returns the hash and the state that it ends with.
func playOn(s *crater.Space, state gameState, from, to int) (uint64, gameState) {
	world := s.World()
	for tick := from; tick < to; tick++ {
		play(s, 1, tick)
		s.Step()
		if !state.Rope.Attached() {
			state.Rope.Attach(s.Map(), state.Walker.Box().Center(), vec(20, 200), terrain.Filter{})
		}
		state.Rope.StepWalker(&world, &state.Walker, 0.7)
	}
	state.Space = nil
	return s.Hash(), state
}

func TestALateJoinerGetsTheWholeGameInOneValue(t *testing.T) {
	host := beach(1, falling())
	_, sent := playOn(host, gameState{Walker: move.Walker{Body: image.Rect(140, 0, 146, 12), StepUp: 3, Mass: 72}}, 0, 55)
	sent.Space = host.Snapshot()
	if host.Len() == 0 || host.ParticleCount() == 0 || !sent.Rope.Attached() {
		t.Fatalf("the scene has %d bodies and %d particles, or no rope", host.Len(), host.ParticleCount())
	}
	picture := pictureOf(host, host.Map().Bounds())
	wantHash, want := playOn(host, sent, 55, 90)

	var byJSON, byGob gameState
	var wire bytes.Buffer
	if err := errors.Join(json.Unmarshal(scenes.Must(json.Marshal(sent)), &byJSON), gob.NewEncoder(&wire).Encode(sent), gob.NewDecoder(&wire).Decode(&byGob)); err != nil {
		t.Fatal(err)
	}
	for name, received := range map[string]gameState{"JSON": byJSON, "gob": byGob} {
		if err := host.Restore(received.Space); err != nil {
			t.Fatal(name, err)
		}
		for _, s := range []*crater.Space{received.Space.Space(), host} {
			if !bytes.Equal(pictureOf(s, picture.Rect).Pix, picture.Pix) {
				t.Errorf("%s: it looks different", name)
			}
			if hash, got := playOn(s, received, 55, 90); hash != wantHash || got != want {
				t.Errorf("%s: it ends with %x and %+v, not %x and %+v", name, hash, got, wantHash, want)
			}
		}
	}
}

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
	if _, err := new(crater.Snapshot).GobEncode(); err == nil {
		t.Error("gob took the zero snapshot")
	}
}
