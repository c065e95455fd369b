package level_test

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/level"
)

// A sample is a level, and a file called "other" that it may use.
type sample struct{ text, other string }

func tiledSamples() []sample {
	external := `<tileset firstgid="1" source="other"/>`
	return []sample{
		{tmx(pixelTiles, `<group offsetx="1" opacity="0.5" tintcolor="#ff0000">`, tileLayer("", "1,2,3758096387,0", "material", "ice"), `</group>`), ""},
		{tmx(external, `<layer><data encoding="base64" compression="zlib">`+encodeCells([]uint32{1, 1, 0, 1}, "zlib")+`</data></layer>`),
			`<tileset tilerendersize="grid" fillmode="preserve-aspect-fit"><tileoffset x="1" y="0"/><tile id="0" x="1" width="2" height="1"><image source="t.png" trans="ff0000"/></tile></tileset>`},
		{tmx(`<imagelayer repeatx="1" offsetx="-3"><image source="t.png"/></imagelayer>`), ""},
		{objectsInXML, `<template><object name="a" width="2"/></template>`},
		{objectsInJSON, `{"object":{"name":"a","gid":1},"tileset":{"firstgid":1,"image":"t.png"}}`},
		{`{"infinite":true,"renderorder":"left-up","tilewidth":2,"tileheight":1,"tilesets":[{"firstgid":1,"source":"other"}],
		"layers":[{"type":"tilelayer","chunks":[{"x":-1,"y":2,"width":2,"height":1,"data":[1,2]},{"width":1,"height":1,"data":"AQAAAA=="}]}]}`,
			`{"image":"t.png","tilewidth":1,"tileheight":1,"spacing":1,"margin":0,"tiles":[{"id":1,"animation":[{"tileid":0}]}]}`},
	}
}

func ldtkSamples() []sample {
	return []sample{
		{ldtk(entitiesLayer, tilesLayer("Tiles", 0, 0, 1, 2), gridLayer("1,2,3,4")), ""},
		{strings.Replace(ldtk(), `"pxWid"`, `"externalRelPath":"other","pxWid"`, 1), `{"pxWid":4,"pxHei":1,"layerInstances":[` + tilesLayer("Rock", 3, 1) + `]}`},
		{`{"defs":{},"worlds":[{"identifier":"W","levels":[{"pxWid":1,"pxHei":1,"layerInstances":[],"fieldInstances":[{"__value":[1]}]}]}]}`, ""},
	}
}

// check opens any sample, and reports whether it could. One that opens does so the same way again.
func (s sample) check(t *testing.T) bool {
	const maxPixels = 1 << 12
	options := &level.Options{MaxPixels: maxPixels, Terrain: withIce}
	first, err := openText(s.text, options, "other", s.other)
	if err != nil {
		if !strings.HasPrefix(err.Error(), "level: ") {
			t.Fatalf("%q does not name the file", err)
		}
		return false
	}
	second := ok(openText(s.text, options, "other", s.other))
	size := first.Map.Bounds().Size()
	if size.X*size.Y > maxPixels || first.Map.Hash() != second.Map.Hash() || !reflect.DeepEqual(first.Objects, second.Objects) {
		t.Fatalf("%v: a level of %v is over the limit, or differs the second time", s, size)
	}
	for _, o := range first.Objects {
		if b := o.Bounds; b.Min.X > b.Max.X || b.Min.Y > b.Max.Y {
			t.Fatalf("%v: an object has the bounds %v", s, b)
		}
	}
	return true
}

func fuzzFrom(f *testing.F, samples []sample) {
	for _, s := range samples {
		f.Add(s.text, s.other)
	}
	f.Fuzz(func(t *testing.T, text, other string) { sample{text, other}.check(t) })
}

func FuzzTiled(f *testing.F) { fuzzFrom(f, tiledSamples()) }
func FuzzLDtk(f *testing.F)  { fuzzFrom(f, ldtkSamples()) }

// A fuzzer that changes bytes is slow to find these.
func TestAnyNumberInAnEditorsFileMayBeExtreme(t *testing.T) {
	extremes := []string{"-1", "16777216", "NaN", "0", "-16777216", "2147483647", "-2147483648", "9223372036854775807", "1e300", "null"}
	if testing.Short() {
		extremes = extremes[:3]
	}
	number := regexp.MustCompile(`-?[0-9.]*[0-9]`)
	for _, s := range slices.Concat(tiledSamples(), ldtkSamples()) {
		if !s.check(t) {
			t.Fatalf("the sample does not open: %v", s)
		}
		both := s.text + "\x00" + s.other
		for i, at := range number.FindAllStringIndex(both, -1) {
			for _, extreme := range breadth.Share(extremes, i) {
				s.text, s.other, _ = strings.Cut(both[:at[0]]+extreme+both[at[1]:], "\x00")
				s.check(t)
			}
		}
	}
}
