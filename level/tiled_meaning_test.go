package level_test

import (
	"fmt"
	"image"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

func TestTiledsPropertiesChooseMaterials(t *testing.T) {
	// White has its tileset's material, red is rock, and blue is scenery.
	tileset := func(properties ...string) string {
		return strings.Replace(pixelTiles, "</tileset>", props(properties...)+
			`<tile id="1">`+props("Material", " ROCK ")+`</tile><tile id="2">`+props("scenery", "true")+`</tile></tileset>`, 1)
	}
	all := func(attributes string, properties ...string) string {
		return tileLayer(attributes, "1,2,3,4", properties...)
	}
	const picture = `<image source="t.png"/>`
	for _, c := range []struct{ name, text, look, physics, warning string }{
		{"tiles", tileset() + all(""), "WRb.", "1200", ""},
		{"a tileset", tileset("material", "ice") + all(""), "WRb.", "3200", ""},
		{"a layer overrides its tiles", tileset() + all("", "material", "ice"), "WRb.", "3330", ""},
		{"a number", tileset() + all("", "material", "3"), "WRb.", "3330", ""},
		{"empty properties", tileset() + all("", "material", "", "scenery", "false"), "WRb.", "1200", ""},
		{"a group", pixelTiles + `<group>` + props("material", "rock") + all("") + tileLayer("", "0,1,0,0", "material", "ice") + `</group>`, "WWb.", "2320", ""},
		{"scenery leaves what is behind", tileset() + tileLayer("", "2,0,0,1") + all("", "scenery", "true", "material", "ice"), "WRbW", "2001", ""},
		{"a hidden layer", pixelTiles + tileLayer("", "3,0,0,0") + all(`visible="0"`, "material", "rock"), "b...", "1000", ""},
		{"a hidden group", pixelTiles + tileLayer("", "3,0,0,0") + `<group visible="0">` + all("") + `</group>`, "b...", "1000", ""},
		{"offsets add up", pixelTiles + `<group offsetx="3"><group offsetx="-1">` + all(`offsetx="-1"`) + `</group></group>`, ".WRb", "0111", ""},
		{"parallax", pixelTiles + all(`parallaxx="0.5"`) + tileLayer(`parallaxy="2"`, "1,0,0,0", "material", "rock"), "WRb.", "2000", ""},
		{"a shadow", pixelTiles + tileLayer("", "0,0,0,1") + all(`opacity="0.4"`), "???W", "0001", ""},
		{"a faint layer with a material", pixelTiles + all(`opacity="0.4"`, "material", "ice"), "???.", "3330", ""},
		{"an image", `<imagelayer>` + picture + `</imagelayer>`, "WRb.", "0000", "nothing is solid"},
		{"an image with a material", `<imagelayer x="1">` + picture + props("material", "ground") + `</imagelayer>`, ".WRb", "0111", ""},
		{"an unknown name", tileset() + all("", "material", "rokc"), "WRb.", "1110", `"rokc"`},
		{"a name in the options", pixelTiles + all("", "material", "granite"), "WRb.", "2220", ""},
		{"a layer in the options", pixelTiles + all(`name="GRANITE"`, "material", "ice"), "WRb.", "2220", ""},
		{"a layer's name is not a material's", tileset() + all(`name="Ground"`), "WRb.", "1200", ""},
		{"unknown elements", `<editorsettings><export target="a"/></editorsettings><new a="1"/>` + pixelTiles + all(""), "WRb.", "1110", ""},
	} {
		l, err := openText(tmx(c.text), &level.Options{Terrain: withIce, Names: map[string]terrain.Material{"Granite": terrain.Rock}})
		must(t, err)
		warnings := fmt.Sprint(l.Warnings)
		if drawn(l.Map) != c.look || materials(l.Map) != c.physics || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "[]" {
			t.Errorf("%s: got %s and %s, with the warnings %s", c.name, drawn(l.Map), materials(l.Map), warnings)
		}
	}
}

// Debian's Tiled is older than these features, so the pictures follow the format's description.
func TestNewerTilesets(t *testing.T) {
	for _, c := range []struct{ tileset, tile, gid, want string }{
		{``, `x="1" width="2" height="1"`, "1", ".... .... .... Rb.."},
		{`tilerendersize="grid"`, `x="1" width="2" height="1"`, "1", "RRbb RRbb RRbb RRbb"},
		{`tilerendersize="grid" fillmode="preserve-aspect-fit"`, `width="2"`, "1", ".... WWRR WWRR ...."},
		{`tilerendersize="grid" fillmode="preserve-aspect-fit"`, `width="2"`, fmt.Sprint(1 | level.FlipDiagonal), ".WW. .WW. .RR. .RR."},
	} {
		text := fmt.Sprintf(`<map width="1" height="1" tilewidth="4" tileheight="4"><tileset firstgid="1" %s><tile id="0" %s><image source="t.png"/></tile></tileset>%s</map>`,
			c.tileset, c.tile, tileLayer("", c.gid))
		if got := drawn(ok(openText(text, nil)).Map); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestAnInfiniteMapMovesItsObjectsWithItsTiles(t *testing.T) {
	l := ok(openText(`<map infinite="1" tilewidth="1" tileheight="1">`+pixelTiles+
		`<layer><data encoding="csv"><chunk x="-20" y="35" width="2" height="1">0,2</chunk></data></layer><layer><data encoding="csv"/></layer>
		<objectgroup><object x="-19" y="35"/></objectgroup></map>`, nil))
	at := l.Objects[0].Position
	if l.Origin != image.Pt(32, -32) || at != (collide.Vec{X: 13, Y: 3}) || !l.Map.Solid(13, 3) || l.Map.Count(terrain.Filter{}) != 1 {
		t.Errorf("the origin is %v, and the object at %v", l.Origin, at)
	}
}

const objectsInXML = `<map width="4" height="1" tilewidth="1" tileheight="1">
<properties><property name="gravity" type="float" value="0.2"/></properties>
<tileset firstgid="1" tilewidth="8" tileheight="6" objectalignment="bottom"><image source="t.png"/>
 <tile id="1" type="Crate"><properties><property name="mass" type="int" value="5"/><property name="loot" value="none"/></properties></tile></tileset>
<group offsetx="100"><objectgroup name="Things" offsety="10">
 <object id="1" name="start" class="Spawn" x="1.5" y="2"><point/><properties>
  <property name="note">two
lines</property>
  <property name="stats" type="class"><properties><property name="flies" type="bool" value="true"/></properties></property>
  <property name="route" type="list"><item type="int" value="4"/><item type="list"><item value="b"/></item></property></properties></object>
 <object id="2" gid="2147483650" x="20" y="30" rotation="90"><properties><property name="loot" value="gold"/></properties></object>
 <object id="3" x="5" y="5" visible="0"><polygon points="0,0 -2,1 3,4"/></object>
 <object id="4" template="other" x="1" y="1" height="7"/>
</objectgroup></group>
<objectgroup name="Notes" visible="0"><object id="5" width="3" height="2"><text>Hi</text></object></objectgroup></map>`

const objectsInJSON = `{"width":4,"height":1,"tilewidth":1,"tileheight":1,"properties":[{"name":"gravity","type":"float","value":0.2}],
"tilesets":[{"firstgid":1,"tilewidth":8,"tileheight":6,"objectalignment":"bottom","image":"t.png",
 "tiles":[{"id":1,"type":"Crate","properties":[{"name":"mass","type":"int","value":5},{"name":"loot","value":"none"}]}]}],
"layers":[{"type":"group","offsetx":100,"layers":[{"type":"objectgroup","name":"Things","offsety":10,"objects":[
 {"id":1,"name":"start","type":"Spawn","x":1.5,"y":2,"point":true,"ellipse":false,"properties":[
  {"name":"note","type":"string","value":"two\nlines"},{"name":"stats","type":"class","value":{"flies":true}},
  {"name":"route","type":"list","value":[{"type":"int","value":4},{"type":"list","value":[{"type":"string","value":"b"}]}]}]},
 {"id":2,"gid":2147483650,"x":20,"y":30,"rotation":90,"properties":[{"name":"loot","value":"gold"}]},
 {"id":3,"x":5,"y":5,"visible":false,"polygon":[{"x":0,"y":0},{"x":-2,"y":1},{"x":3,"y":4}]},
 {"id":4,"template":"other","x":1,"y":1,"height":7}]}]},
{"type":"objectgroup","name":"Notes","visible":false,"objects":[{"id":5,"width":3,"height":2,"text":{"text":"Hi"}}]}]}`

func vec(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }

func box(left, top, right, bottom float64) collide.Box {
	return collide.Box{Min: vec(left, top), Max: vec(right, bottom)}
}

func TestTiledsObjects(t *testing.T) {
	want := []level.Object{
		{ID: "1", Name: "start", Class: "Spawn", Layer: "Things", Shape: "point", Position: vec(101.5, 12), Bounds: box(101.5, 12, 101.5, 12),
			Properties: map[string]string{"note": "two\nlines", "stats.flies": "true", "route.0": "4", "route.1.0": "b"}},
		{ID: "2", Class: "Crate", Layer: "Things", Shape: "tile", Position: vec(120, 40), Bounds: box(116, 34, 124, 40), Angle: math.Pi / 2,
			Properties: map[string]string{"mass": "5", "loot": "gold"}},
		{ID: "3", Layer: "Things", Shape: "polygon", Position: vec(105, 15), Bounds: box(103, 15, 108, 19), Hidden: true,
			Points: []collide.Vec{vec(105, 15), vec(103, 16), vec(108, 19)}},
		{ID: "4", Name: "bat", Class: "Flier", Layer: "Things", Shape: "tile", Position: vec(101, 11), Bounds: box(101, 4, 103, 11),
			Properties: map[string]string{"hp": "2"}},
		{ID: "5", Layer: "Notes", Shape: "text", Bounds: box(0, 0, 3, 2), Hidden: true},
	}
	// The template numbers its tile by its own tileset, and not by the map's.
	const template = `<template><tileset firstgid="1" source="set"/><object name="bat" gid="2" width="2" height="3">
		<properties><property name="hp" value="2"/></properties></object></template>`
	for _, text := range []string{objectsInXML, objectsInJSON} {
		l := ok(openText(text, nil, "other", template, "set", `{"image":"gone.png","tiles":[{"id":1,"class":"Flier"}]}`))
		if !reflect.DeepEqual(l.Objects, want) || !reflect.DeepEqual(l.Properties, map[string]string{"gravity": "0.2"}) {
			t.Errorf("got %v and\n%+v, want\n%+v", l.Properties, l.Objects, want)
		}
	}
}

func TestAnInfiniteMapHasRoomForItsImages(t *testing.T) {
	for repeat, want := range map[string]image.Rectangle{"": image.Rect(-9, 0, 16, 21), `repeatx="1"`: image.Rect(0, 0, 16, 21), `repeaty="1"`: image.Rect(-9, 0, 16, 16)} {
		l := ok(openText(`<map infinite="1" tilewidth="1" tileheight="1">`+pixelTiles+
			`<layer><data encoding="csv"><chunk width="1" height="1">1</chunk></data></layer>
			<imagelayer offsetx="-9" offsety="20" `+repeat+`><image source="t.png"/></imagelayer></map>`, nil))
		if got := l.Map.Bounds().Sub(l.Origin); got != want {
			t.Errorf("with %q the map covers %v, want %v", repeat, got, want)
		}
	}
}
