package levelflags

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

func parse(args ...string) (*Flags, error) {
	set := pflag.NewFlagSet("test", pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	f := Add(set)
	return f, set.Parse(args)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestColors(t *testing.T) {
	for text, want := range map[string]string{
		"magenta": "[#ff00ff]", " Magenta ": "[#ff00ff]", "green": "[#00ff00]", "skyblue": "[#87ceeb]",
		"#C0C4fc": "[#c0c4fc]", "c0c4fc": "[#c0c4fc]", "#f0a": "[#ff00aa]", "#ff00ffff": "[#ff00ff]",
		"255,0,255": "[#ff00ff]", "255, 0, 255": "[#ff00ff]", "255 0 255": "[#ff00ff]", "RGB(255, 0, 255)": "[#ff00ff]",
		"rgb(255 0 255 / 100%)": "[#ff00ff]", "rgba(255,0,255,1)": "[#ff00ff]", "(1, 2, 010, 255)": "[#01020a]",
		"0xFF00FF": "[#ff00ff]", "sky blue": "[#87ceeb]",
		"index:0": "[index:0]", "index:010": "[index:10]", "INDEX:3, 254-255": "[index:3 index:254 index:255]",
	} {
		if got, err := parseColors(text); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%q gave %v, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "#", "mauvish", "123", "#ff00f", "#ff00ff80", "255,0", "256,0,0", "255,,0,255", "255,0,255,128", "hsl(1,2,3)", "rgb(1,2,3", "0xf0f", "index:", "index:256", "index:-1", "index:5-3", "index:1,"} {
		if got, err := parseColors(text); err == nil {
			t.Errorf("%q gave %v", text, got)
		}
	}
}

func TestFlagsBecomeOptions(t *testing.T) {
	f, err := parse(strings.Fields(`--mask m.png --alpha 255 --connectivity 4 --max-pixels 99 --transparent black
		--air index:1 --rock index:2 --ground red --material blue=ice --material cyan=Ice:4 --material index:3=ice
		--material gray=steel:indestructible --material white=ground:2 --material yellow=rock`)...)
	must(t, err)
	o := f.Options
	if f.Mask != "m.png" || o.Terrain.Alpha != 255 || o.Terrain.Connectivity != bitmap.Four || o.MaxPixels != 99 ||
		!slices.Equal(o.Transparent, []level.Color{level.RGB(0, 0, 0)}) {
		t.Errorf("got %+v", f)
	}
	if !maps.Equal(o.Colors, map[level.Color]terrain.Material{
		level.Index(1): terrain.Air, level.Index(2): terrain.Rock, level.RGB(255, 0, 0): terrain.Ground,
		level.RGB(0, 0, 255): 3, level.RGB(0, 255, 255): 3, level.Index(3): 3, level.RGB(128, 128, 128): 4,
		level.RGB(255, 255, 255): terrain.Ground, level.RGB(255, 255, 0): terrain.Rock,
	}) {
		t.Errorf("colours %v", o.Colors)
	}
	if !maps.Equal(o.Terrain.Materials, map[terrain.Material]terrain.Substance{
		terrain.Ground: {Name: "ground", Hardness: 2}, 3: {Name: "ice", Hardness: 4}, 4: {Name: "steel", Indestructible: true},
	}) {
		t.Errorf("materials %v", o.Terrain.Materials)
	}
}

func TestBadFlags(t *testing.T) {
	var tooMany string
	for i := range 254 {
		tooMany += fmt.Sprintf(" --material index:%d=m%d", i, i)
	}
	for args, want := range map[string]string{
		"--alpha 0":                              "1 to 255",
		"--alpha 256":                            "1 to 255",
		"--connectivity 6":                       "8 or 4",
		"--max-pixels 0":                         "from 1",
		"--scale 0":                              "from 1",
		"--scale 1.5":                            "whole number",
		"--mask=":                                "file's name",
		"--transparent mauvish":                  "not a colour",
		"--air red --rock #f00":                  "#ff0000 is already air",
		"--material blue":                        "C=NAME",
		"--material blue=:2":                     "C=NAME",
		"--material blue=ice:hard":               "hardness",
		"--material blue=sea:wet":                "powder, liquid or gas",
		"--material blue=rock:powder":            "no phase",
		"--material blue=a:powder:liquid":        "another phase",
		"--material blue=a:1:powder:1":           "C=NAME",
		"--material blue=ice:-1":                 "hardness",
		"--material blue=rock:2":                 "another name",
		"--material blue=i\x1b[2Jce":             "plain text",
		"--material=blue=a:1 --material=red=a:2": "another hardness",
		tooMany:                                  "only 253",
	} {
		if _, err := parse(strings.Fields(args)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", args, err, want)
		}
	}
}

func TestMessagesNameFlags(t *testing.T) {
	for _, c := range []struct {
		pixels [2]color.NRGBA
		args   []string
		want   string
	}{
		{[2]color.NRGBA{{1, 2, 3, 255}, {A: 255}}, nil, "#010203); name the sky's colour with --air"},
		{[2]color.NRGBA{{A: 90}}, nil, "--alpha"},
		{[2]color.NRGBA{{255, 0, 0, 255}, {A: 255}}, nil, "--rock red"},
		{[2]color.NRGBA{}, []string{"--max-pixels", "1"}, "--max-pixels"},
	} {
		img := image.NewNRGBA(image.Rect(0, 0, 2, 1))
		img.Set(0, 0, c.pixels[0])
		img.Set(1, 0, c.pixels[1])
		var data bytes.Buffer
		must(t, png.Encode(&data, img))
		f, err := parse(c.args...)
		must(t, err)
		f.Stdin = &data
		_, warnings, err := f.Load("-")
		if got := fmt.Sprint(warnings, err); !strings.Contains(got, "standard input: ") || !strings.Contains(got, c.want) || strings.Contains(got, "Options") {
			t.Errorf("got %s, want %q", got, c.want)
		}
	}
}

// Whatever the flags accept, the library accepts.
func FuzzMaterial(f *testing.F) {
	f.Add("blue=ice:2", "index:0,19-23=ground:indestructible")
	f.Add("#f0a=air", "ff00ff=Rock")
	f.Fuzz(func(t *testing.T, a, b string) {
		flags, err := parse("--material", a, "--material", b)
		if err != nil {
			return
		}
		_, err = terrain.New(1, 1, &flags.Options.Terrain)
		must(t, err)
		for c, material := range flags.Options.Colors {
			if back, err := parseColors(c.String()); err != nil || back[0] != c || flags.nameOf(material) == "" {
				t.Fatalf("%v, material %d, came back as %v, %v", c, material, back, err)
			}
		}
	})
}
