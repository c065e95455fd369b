package move_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func TestARopeSurvivesJSONAndGobInMidSwing(t *testing.T) {
	type state struct {
		Rope move.Rope
		Ball move.Ball
	}
	w, s := hall(t, image.Rect(196, 80, 200, 84)), state{Ball: move.Ball{Position: vec(260.1, 60.7), Velocity: vec(-5, 5)}}
	for step := range 100 {
		if step == 1 {
			s.Rope.Attach(w.Map, s.Ball.Position, vec(-60.3, -60), terrain.Except(7))
		}
		s.Rope.StepBall(nil, w, &s.Ball)
		var fromJSON, fromGob state
		var stream bytes.Buffer
		text, err := json.Marshal(s)
		if err != nil || json.Unmarshal(text, &fromJSON) != nil || gob.NewEncoder(&stream).Encode(s) != nil || gob.NewDecoder(&stream).Decode(&fromGob) != nil ||
			fromJSON != s || fromGob != s {
			t.Fatalf("%s came back as %+v and %+v: %v", text, fromJSON, fromGob, err)
		}
	}
	if len(s.Rope.AppendPoints(nil)) < 3 {
		t.Errorf("it never wrapped: %v", s.Rope.AppendPoints(nil))
	}
}

func TestABadRopeIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "a length alone",
		"1 2 3":                             "a length alone",
		"long":                              "not a number",
		"9 1 1 2 2 3; except":               "5 coordinates",
		"9 1 1 2 2 2.5 3 4 4; except":       "not the corner",
		"9 1 1 2 2 NaN 3; except":           "beyond any map",
		"9 1 1 2 2 1e6 3; except":           "its limit is",
		"9 1 1 2 2 3 3; all":                "filter",
		strings.Repeat("1 ", 1_000_000):     "over the limit",
		strings.Repeat("1 ", 301) + ";only": "300 coordinates",
	} {
		r := move.Rope{Length: 7}
		if err := r.UnmarshalText([]byte(text)); err == nil || !strings.Contains(err.Error(), want) || r != (move.Rope{Length: 7}) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzRope(f *testing.F) {
	f.Add("100 200 9 200 10 200 84 180.25 100; except")
	f.Add("0 200 9 200 10 200 10 200 10 200 10; only 1")
	f.Add("5")
	w := hall(f, image.Rect(196, 80, 200, 84))
	f.Fuzz(func(t *testing.T, text string) {
		var r, again move.Rope
		if r.UnmarshalText([]byte(text)) != nil {
			return
		}
		written, err := r.MarshalText()
		if err != nil || again.UnmarshalText(written) != nil || again != r && !math.IsNaN(r.Length) {
			t.Fatalf("%q was written as %q: %v", text, written, err)
		}
		b := move.Ball{Position: vec(180, 100), Velocity: vec(3, 1)}
		if r.StepBall(nil, w, &b); !b.Position.Valid() || w.Map.OverlapsCircle(b.Circle(), w.Filter) {
			t.Fatalf("%q left %+v", text, b)
		}
	})
}
