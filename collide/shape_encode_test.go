package collide

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestEveryShapeSurvivesJSONAndGob(t *testing.T) {
	type saved struct {
		Shapes   []Shape
		Polygons []Polygon
		Capsule  Capsule
	}
	polygon, _ := NewPolygon(Vec{0.1, 0}, Vec{0, 1.0 / 3}, Vec{5, 5})
	want := saved{append(sampleOfEachKind(t), Shape{}), []Polygon{polygon, {}}, Capsule{Vec{1, 2}, Vec{3, 4}, 0.1}}
	var viaJSON, viaGob saved
	var wire bytes.Buffer
	text, err := json.Marshal(want)
	if err := cmp.Or(err, json.Unmarshal(text, &viaJSON), gob.NewEncoder(&wire).Encode(want), gob.NewDecoder(&wire).Decode(&viaGob)); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(viaJSON, want) || !reflect.DeepEqual(viaGob, want) {
		t.Errorf("JSON gave %v\ngob gave  %v\nwant      %v", viaJSON, viaGob, want)
	}
}

var malformedShapes = map[string]string{
	"":                                    "empty",
	"blob 1 2":                            "not a kind",
	"none 1":                              "1 numbers, not 0",
	"box 1 2 3":                           "3 numbers, not 4",
	"circle 1 2":                          "3 numbers, not 2",
	"capsule 1 2 3 4 x":                   "not a number",
	"box 0 0 1 1; box 0 0 1 1":            "semicolon",
	"rotated 0 0 1 1 2 0":                 "stretch",
	"polygon 0 0 1 1":                     "3 points",
	"polygon 0 0 2 1 0 0 0 0 1 0 0 1":     "not scaled",
	"polygon 0 0 1 1 0 0 0 0 4 0 1 1 0 4": "not convex at {1 1}",
	"compound 0 0 1 1 0 0":                "empty",
	"compound 0 0 1 1 0 0; circle 0 0 -1": "not valid",

	"compound 0 0 1 1 0 0; compound 0 0 1 1 0 0":                          "parts of its own",
	"compound 0 0 1 1 0 0" + strings.Repeat("; circle 0 0 1", maxParts+1): "at most 4096",
	"group 0 0 1 1 0 0" + strings.Repeat(" 0 0 1 1", maxParts+1):          "at most 4096",
	"polygon 0 0 1 1 0 0" + strings.Repeat(" 0 0", maxCorners+1):          "at most 256",
}

func TestMalformedShapesAreRefusedWithTheCause(t *testing.T) {
	for text, want := range malformedShapes {
		s := cube(0, 1).Shape()
		if err := s.UnmarshalText([]byte(text)); err == nil || !strings.Contains(err.Error(), want) || s != cube(0, 1).Shape() {
			t.Errorf("%.60q gave %v and %v, want %q", text, s, err, want)
		}
	}
}

func TestNewPolygon(t *testing.T) {
	square := []Vec{{0, 0}, {4, 0}, {4, 4}, {0, 4}}
	for _, points := range [][]Vec{
		square,
		{{0, 0}, {0, 4}, {4, 4}, {4, 0}},
		{{0, 0}, {2, 1e-16}, {4, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 1}},
	} {
		if got := slices.Collect(polygonShape(t, points...).Corners()); !slices.Equal(got, square) {
			t.Errorf("%v gave %v", points, got)
		}
	}
	if got := slices.Collect(polygonShape(t, append(square, square[0])...).Corners()); len(got) != 4 {
		t.Errorf("a closed ring gave %v", got)
	}
	for name, points := range map[string][]Vec{
		"nothing": nil,
		"line":    {{0, 0}, {1, 1}, {3, 3}},
		"concave": {{0, 0}, {4, 0}, {1, 1}, {0, 4}},
		"bow tie": {{0, 0}, {4, 4}, {4, 0}, {0, 4}},
		"star":    {{0, -10}, {6, 8}, {-10, -3}, {10, -3}, {-6, 8}},
		"spike":   {{0, 0}, {9, 0}, {4, 0}, {4, 4}},
		"twice":   slices.Repeat(square, 2),
		"NaN":     {{0, 0}, {4, 0}, {math.NaN(), 4}},
	} {
		if p, err := NewPolygon(points...); err == nil || p != (Polygon{}) {
			t.Errorf("%s is accepted", name)
		}
	}
}

func FuzzShapeText(f *testing.F) {
	others := sampleOfEachKind(f)
	for _, s := range others {
		f.Add(s.String())
	}
	f.Add("0 0 4 0 0 4")
	f.Fuzz(func(t *testing.T, text string) {
		var first, second Shape
		var polygon Polygon
		if polygon.UnmarshalText([]byte(text)) == nil {
			first = polygon.Shape()
		} else if first.UnmarshalText([]byte(text)) != nil {
			return
		}
		if err := second.UnmarshalText([]byte(first.String())); err != nil || second.String() != first.String() {
			t.Fatalf("%v came back as %v: %v", first, second, err)
		}
		for _, o := range append(others[:len(others):len(others)], first) {
			push, _ := first.Penetration(o)
			hit, _ := o.Translate(Vec{X: -9}).Sweep(Vec{X: 20}, first)
			if !push.Valid() || !hit.Point.Valid() || !(0 <= hit.Fraction && hit.Fraction <= 1) {
				t.Fatalf("%v and %v: push %v, hit %+v", first, o, push, hit)
			}
		}
	})
}
