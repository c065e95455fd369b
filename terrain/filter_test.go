package terrain_test

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"encoding/json"
	"slices"
	"testing"

	"github.com/crater2d/crater/terrain"
)

func TestFiltersSurviveJSONAndGob(t *testing.T) {
	want := []terrain.Filter{{}, terrain.Only(), terrain.Only(1, 3), terrain.Except(terrain.Air, 255), terrain.Only(2).Not()}
	text := must(json.Marshal(want))(t)
	var viaJSON, viaGob []terrain.Filter
	var wire bytes.Buffer
	err := cmp.Or(json.Unmarshal(text, &viaJSON), gob.NewEncoder(&wire).Encode(want), gob.NewDecoder(&wire).Decode(&viaGob))
	if err != nil || !slices.Equal(viaJSON, want) || !slices.Equal(viaGob, want) ||
		string(text) != `["except","only","only 1 3","except 255","except 2"]` {
		t.Errorf("%s came back as %v and %v: %v", text, viaJSON, viaGob, err)
	}
	checkError(t, want[0].UnmarshalText([]byte("only 256")), `"256" is not a material`)
	checkError(t, want[0].UnmarshalText([]byte("all")), "starts with neither")
}

func FuzzFilterText(f *testing.F) {
	f.Add([]byte("only 0 1 200"))
	f.Fuzz(func(t *testing.T, text []byte) {
		var first, second terrain.Filter
		if first.UnmarshalText(text) == nil && (second.UnmarshalText(must(first.MarshalText())(t)) != nil || first != second) {
			t.Fatalf("%q does not survive", text)
		}
	})
}
