package collide

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// indexCodecs send a value through each encoding.
var indexCodecs = map[string]func(from, to any) error{
	"JSON": func(from, to any) error {
		data, err := json.Marshal(from)
		if err != nil {
			return err
		}
		return json.Unmarshal(data, to)
	},
	"gob": func(from, to any) error {
		var data bytes.Buffer
		if err := gob.NewEncoder(&data).Encode(from); err != nil {
			return err
		}
		return gob.NewDecoder(&data).Decode(to)
	},
}

// playOn edits and queries an index, and returns all that it answered.
func playOn(x *Index[int], boxes []Box) string {
	var log []any
	for id, v := range x.All() {
		b, _, _ := x.Get(id)
		log = append(log, id, b, v)
	}
	for i, b := range boxes {
		delta := boxes[(i+1)%len(boxes)].Max.Sub(b.Min)
		hit, _ := x.Sweep(b, delta, func(_ ID, v int) bool { return v%3 == 0 })
		merged, _ := x.Raycast(b.Min, delta, nil)
		id := x.Insert(b, i)
		end, contacts, _ := x.Move(nil, id, delta, func(_ ID, v int) Response { return Response(v % 5) })
		log = append(log, hit, merged, id, end, contacts, x.Remove(hit.ID))
	}
	began, ended := x.AppendPairChanges(nil, nil, seldom)
	return fmt.Sprint(log, began, ended, x.Len())
}

func seldom(a, b int) bool { return (a+b)%16 == 0 }

// The decoded tree has another shape, so this also shows that no answer depends on that.
func TestADecodedIndexGoesOnAsTheOriginalWould(t *testing.T) {
	var decoded, copied Index[int]
	forAllWorlds(t, func(t *rapid.T, w *world) {
		w.index.AppendPairChanges(nil, nil, seldom)
		w.edit(t, 20)
		name := []string{"JSON", "gob"}[w.IntN(2)]
		if err := indexCodecs[name](&w.index, &decoded); err != nil {
			t.Fatal(err)
		}
		copied.CopyFrom(&w.index)
		boxes := []Box{w.next(), w.next(), w.next(), w.next(), w.next()}
		if playOn(&decoded, boxes) != playOn(&copied, boxes) {
			t.Fatalf("the index differs after %s", name)
		}
	})
}

func TestAnIndexIsEncodedWhereverItIsHeld(t *testing.T) {
	type unit struct{ Name string }
	type game struct {
		Units  Index[*unit]
		Marks  Index[struct{}]
		Unused Index[int]
	}
	odd := Box{splat(math.Copysign(0, -1)), splat(math.Inf(1))}
	for name, through := range indexCodecs {
		g := new(game)
		g.Units.Remove(g.Units.Insert(odd, nil))
		g.Units.tree.versions[0] = lastVersion - 1
		g.Units.Remove(g.Units.Insert(odd, nil)) // retires the slot
		nobody, worm, mark := g.Units.Insert(odd, nil), g.Units.Insert(cube(0, 1), &unit{"worm"}), g.Marks.Insert(odd, struct{}{})

		var to game
		if err := through(reflect.ValueOf(g).Elem().Interface(), &to); err != nil { // *g, which go vet would report
			t.Fatal(name, err)
		}
		b, u, ok := to.Units.Get(nobody)
		if _, w, _ := to.Units.Get(worm); !ok || u != nil || b != odd || !math.Signbit(b.Min.X) || w.Name != "worm" {
			t.Errorf("%s: %v, %v, %v", name, b, u, w)
		}
		if to.Units.Insert(odd, nil) != g.Units.Insert(odd, nil) || !to.Marks.Remove(mark) || to.Unused.Len() != 0 {
			t.Errorf("%s: the IDs differ", name)
		}

		var unfit Index[func()]
		unfit.Insert(odd, func() {})
		if err := through(&unfit, new(Index[func()])); err == nil && name == "JSON" {
			t.Errorf("%s dropped a function without an error", name)
		}
	}
}

// indexJSON is format 1, which every later release must read.
var indexJSON = `{"format":1,"boxes":[{"id":1,"box":"` + boxText(0, 2) + `","value":7},{"id":8589934593,"box":"` +
	boxText(1, 3) + `","value":9}],"next":[4294967299],"pairs":[[1,4294967297],[1,8589934593]]}`

func boxText(low, high int) string {
	return strings.TrimSpace(strings.Repeat(fmt.Sprint(low, " "), dims) + strings.Repeat(fmt.Sprint(high, " "), dims))
}

func TestTheIndexFormatIsFixed(t *testing.T) {
	var x Index[int]
	if err := json.Unmarshal([]byte(indexJSON), &x); err != nil {
		t.Fatal(err)
	}
	if data, _ := json.Marshal(&x); string(data) != indexJSON {
		t.Errorf("encoded as %s", data)
	}
	began, ended := x.AppendPairChanges(nil, nil, nil)
	if id := x.Insert(Box{}, 0); id != 1<<32|3 || began != nil || !slices.Equal(ended, [][2]ID{{1, 1<<32 | 1}}) {
		t.Errorf("next ID %x, began %x, ended %x", id, began, ended)
	}
}

func TestABadIndexIsRefusedAndChangesNothing(t *testing.T) {
	var x Index[int]
	id := x.Insert(cube(0, 1), 5)
	for _, c := range []struct{ from, to, want string }{
		{`"format":1`, `"format":2`, "format is 2"},
		{`"format":1,`, ``, "format is 0"},
		{`"id":1,`, `"id":2,`, "ID 2 there"},
		{`"id":1,`, `"id":4294967297,`, "same place"},
		{`"id":1,`, `"id":18446744073709551615,`, "out of range"},
		{`"next":[4294967299],`, ``, "missing"},
		{`"next":[4294967299]`, `"next":[4294967297]`, "ID 4294967297 there"},
		{`"next"`, `"retired"`, "ID 4294967299 there"},
		{`"box":"0`, `"box":"0 0`, "box of ID 1"},
		{`"box":"0`, `"box":"x`, "not a number"},
		{`"value":7`, `"value":"7"`, "cannot unmarshal"},
		{`[1,4294967297]`, `[1,4294967299]`, "never given out"},
		{`[1,4294967297]`, `[1,12884901889]`, "never given out"},
		{`[1,4294967297]`, `[4294967297,1]`, "out of order"},
		{`[1,4294967297]`, `[1,8589934593]`, "repeated"},
	} {
		err := json.Unmarshal([]byte(strings.Replace(indexJSON, c.from, c.to, 1)), &x)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s for %s: %v, want %q", c.to, c.from, err, c.want)
		}
	}
	data, _ := x.GobEncode()
	for n := range data {
		if x.GobDecode(data[:n]) == nil {
			t.Errorf("%d bytes of %d were accepted", n, len(data))
		}
	}
	for _, text := range []string{"null", "{}", "{\n}"} { // the first release wrote {}
		if err := json.Unmarshal([]byte(text), &x); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
	if _, v, _ := x.Get(id); v != 5 || x.Len() != 1 {
		t.Error("the index changed")
	}
}

func FuzzIndexDecoding(f *testing.F) {
	var seed Index[int]
	if err := seed.UnmarshalJSON([]byte(indexJSON)); err != nil {
		f.Fatal(err)
	}
	data, _ := seed.GobEncode()
	f.Add(data)
	f.Add([]byte(indexJSON))
	f.Fuzz(func(t *testing.T, data []byte) {
		var x, again Index[int]
		if x.UnmarshalJSON(data) != nil && x.GobDecode(data) != nil {
			return
		}
		if err := indexCodecs["gob"](&x, &again); err != nil {
			t.Fatal(err)
		}
		boxes := []Box{cube(0, 1), cube(2, 4), cube(-9, 9)}
		if playOn(&x, boxes) != playOn(&again, boxes) {
			t.Error("the index differs after gob")
		}
		checkTree(t, &x.tree)
		if err := indexCodecs["JSON"](&x, &again); err != nil {
			t.Errorf("after more edits: %v", err)
		}
	})
}
