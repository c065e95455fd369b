package terrain_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"image"
	"image/color"
	"testing"

	"github.com/crater2d/crater/terrain"
)

func TestAChangeSurvivesJSONAndGob(t *testing.T) {
	change := must(parseModel("##3R #993").build(t).Blast(terrain.Blast{Radius: 9, Area: true}))(t)
	var byJSON, byGob terrain.Change
	var stream bytes.Buffer
	text := must(json.Marshal(change))(t)
	if err := errors.Join(json.Unmarshal(text, &byJSON), gob.NewEncoder(&stream).Encode(change), gob.NewDecoder(&stream).Decode(&byGob)); err != nil {
		t.Fatal(err)
	}
	if byJSON != change || byGob != change || byJSON.RemovedOf(9) != 2 || !bytes.Contains(text, []byte(`"1:3 3:2 9:2"`)) {
		t.Errorf("%s came back with %d and %d of material 9", text, byJSON.RemovedOf(9), byGob.RemovedOf(9))
	}
	var old terrain.Change
	if err := json.Unmarshal([]byte(`{"Removed":7}`), &old); err != nil || old.Removed != 7 || old.RemovedOf(terrain.Air) != 0 {
		t.Errorf("a change without counts removed %d of air: %v", old.RemovedOf(terrain.Air), err)
	}
}

func FuzzCountsText(f *testing.F) {
	for _, text := range []string{"", "1:250 3:12", "1:4294967296", "1:4294967296 2:1", "0:1", "3:1 3:1", "1:-1", "256:1", "1"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var read, again terrain.Counts
		if err := read.UnmarshalText([]byte(text)); err != nil && read != again {
			t.Fatalf("%v, and the counts changed", err)
		}
		if err := again.UnmarshalText(must(read.MarshalText())(t)); err != nil || again != read {
			t.Fatalf("%q did not survive: %v", text, err)
		}
	})
}

func TestMapsAndSnapshotsSurviveJSON(t *testing.T) {
	type game struct {
		Level *terrain.Map
		Undo  *terrain.Snapshot
		Blank terrain.Map
		None  terrain.Snapshot
	}
	m := fixtureMap(t, 90, 70)
	undo := m.Snapshot()
	fixtureEdits(t, m)
	var got game
	if err := json.Unmarshal(must(json.Marshal(game{Level: m, Undo: undo}))(t), &got); err != nil {
		t.Fatal(err)
	}
	checkSame(t, got.Level, m)
	checkSame(t, got.Undo.Map(), undo.Map())
	for text, want := range map[string]error{`{ }`: nil, `null`: nil, `7`: terrain.ErrFormat, `"!"`: terrain.ErrFormat, `"iUNS"`: terrain.ErrDamaged} {
		if err := json.Unmarshal([]byte(text), got.Level); !errors.Is(err, want) || got.Level.Hash() != m.Hash() {
			t.Errorf("%s: %v, want %v and no change", text, err, want)
		}
	}
}

func TestRecolouringKeepsTheHash(t *testing.T) {
	c := color.NRGBA{1, 2, 3, 255}
	plain := must(terrain.New(9, 9, nil))(t)
	recoloured := must(terrain.New(9, 9, &terrain.Options{Materials: map[terrain.Material]terrain.Substance{
		terrain.Ground: {Color: c},
		terrain.Rock:   {Texture: gradient(2, 2)},
	}}))(t)
	if err := recoloured.Restore(plain.Snapshot()); err != nil || recoloured.Hash() != plain.Hash() {
		t.Errorf("another hash, or %v", err)
	}
	if got := recoloured.Substance(terrain.Ground); got != (terrain.Substance{Name: "ground", Hardness: 1, Color: c}) {
		t.Errorf("ground is %+v", got)
	}
}

func TestCopyingUnderANilMaskGivesNothing(t *testing.T) {
	if p := parseModel("#").build(t).CopyPiece(nil); p != nil {
		t.Errorf("got %+v", p)
	}
}

func TestAConnectedBlastFloodsRoundAShortRockPlate(t *testing.T) {
	for art, shielded := range map[string]bool{"##### #RRR# #####": false, "##### RRRRR #####": true} {
		m := parseModel(art).build(t)
		must(m.Blast(terrain.Blast{Center: image.Pt(2, 0), Radius: 2, Outer: 2}))(t)
		if m.Solid(2, 2) != shielded {
			t.Errorf("%s: the pixel behind the rock is solid: %v", art, m.Solid(2, 2))
		}
	}
}
