package collide

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"encoding/json"
	"testing"
)

type savedShapes struct {
	Turned RotatedBox
	Groups []Group
}

func sampleShapes() savedShapes {
	turn := RotationToward(xy(3, -7)).Then(RotationToward(splat(0.3)))
	box := xywh(0.1, 0.2, 3, 1.0/3)
	return savedShapes{box.Rotate(turn), []Group{
		{}, box.Group(), box.Rotate(turn).Group(),
		NewGroup(box, nowhere(), xywh(-9, 4, 2, 2)).Rotate(turn).Mirror().Scale(splat(1.1)).Translate(xy(5, 6)),
	}}
}

func sameParts(a, b Group) bool {
	for i := range a.Len() {
		if a.Part(i).Valid() != b.Part(i).Valid() || a.Part(i).Valid() && a.Part(i) != b.Part(i) {
			return false
		}
	}
	return a.Len() == b.Len() && (a.Bounds() == b.Bounds() || !a.Bounds().Valid() && !b.Bounds().Valid())
}

func TestShapesSurviveJSONAndGob(t *testing.T) {
	want := sampleShapes()
	var viaJSON, viaGob savedShapes
	var wire bytes.Buffer
	text, err := json.Marshal(want)
	if err := cmp.Or(err, json.Unmarshal(text, &viaJSON), gob.NewEncoder(&wire).Encode(want), gob.NewDecoder(&wire).Decode(&viaGob)); err != nil {
		t.Fatal(err)
	}
	for _, got := range []savedShapes{viaJSON, viaGob} {
		for i, g := range want.Groups {
			if got.Turned != want.Turned || !sameParts(got.Groups[i], g) {
				t.Errorf("got %v and %v, want %v and %v", got.Turned, got.Groups[i], want.Turned, g)
			}
		}
	}
}

func TestMalformedRotationsAreRefused(t *testing.T) {
	doubled := RotationToward(xy(1, 1))
	*doubled.vecs()[0] = doubled.vecs()[0].Scale(2)
	for _, text := range [][]byte{nil, []byte("1 x"), formatVecs(doubled.vecs())} {
		var r Rotation
		if err := r.UnmarshalText(text); err == nil || r != (Rotation{}) {
			t.Errorf("%q gave %v", text, r)
		}
	}
}

func FuzzGroupText(f *testing.F) {
	for _, g := range sampleShapes().Groups {
		text, _ := g.MarshalText()
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var first, second Group
		if first.UnmarshalText(text) != nil {
			return
		}
		again, err := first.MarshalText()
		if err != nil || second.UnmarshalText(again) != nil || !sameParts(first, second) {
			t.Fatalf("%q came back as %q: %v", text, again, err)
		}
	})
}
