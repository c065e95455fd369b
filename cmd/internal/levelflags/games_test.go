package levelflags

import (
	"cmp"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/terrain"
)

// A game has flags that docs/levels.md recommends, and a twin that names a pixel's
// material by that game's own rules. Either image may be nil.
type game struct {
	flags string
	twin  func(picture, mask image.Image, x, y int) string
}

var (
	hedgewars = game{"--alpha 1", func(picture, _ image.Image, x, y int) string {
		return groundIf(picture.(*image.NRGBA).NRGBAAt(x, y).A != 0)
	}}
	hedgewarsMasked = game{"--alpha 1 --material blue=ice --material green=bouncy", func(picture, mask image.Image, x, y int) string {
		switch c := mask.(*image.NRGBA).NRGBAAt(x, y); {
		case c.A == 0:
			return "air"
		case c == color.NRGBA{0, 0, 0, 255}, c == color.NRGBA{255, 255, 255, 255}:
			return "ground"
		case c == color.NRGBA{255, 0, 0, 255}:
			return "rock"
		case c == color.NRGBA{0, 0, 255, 255}:
			return "ice"
		case c == color.NRGBA{0, 255, 0, 255}:
			return "bouncy"
		}
		return hedgewars.twin(picture, nil, x, y)
	}}
	warmux = game{"--alpha 255", func(picture, _ image.Image, x, y int) string {
		return groundIf(picture.(*image.NRGBA).NRGBAAt(x, y).A == 255)
	}}
	gusanos = game{"--rock index:0 --air index:1 --ground index:2 --transparent magenta", func(_, mask image.Image, x, y int) string {
		return [...]string{"rock", "air", "ground"}[mask.(*image.Paletted).ColorIndexAt(x, y)]
	}}
	openClonk = game{"--air index:0,10,12,19-23,25 --rock index:38,40,42,73", func(picture, _ image.Image, x, y int) string {
		switch picture.(*image.Paletted).ColorIndexAt(x, y) {
		case 0, 10, 12, 19, 20, 21, 22, 23, 25:
			return "air"
		case 38, 40, 42, 73:
			return "rock"
		}
		return "ground"
	}}
)

func groundIf(solid bool) string {
	if solid {
		return "ground"
	}
	return "air"
}

var realLevels = []struct {
	game          game
	picture, mask string
}{
	{hedgewarsMasked, "", "hedgewars-climbhome-mask.png"},
	{hedgewars, "hedgewars-bambooplinko-map.png", ""},
	{hedgewarsMasked, "hedgewars-blizzard-map.png", "hedgewars-blizzard-mask.png"},
	{hedgewarsMasked, "hedgewars-castle-map.png", "hedgewars-castle-mask.png"},
	{hedgewarsMasked, "hedgewars-cave-map.png", "hedgewars-cave-mask.png"},
	{hedgewarsMasked, "hedgewars-portal-map.png", "hedgewars-portal-mask.png"},
	{hedgewars, "hedgewars-ropes-map.png", ""},
	{hedgewars, "hedgewars-sticks-map.png", ""},
	{hedgewarsMasked, "hedgewars-trophyrace-map.png", "hedgewars-trophyrace-mask.png"},
	{warmux, "warmux-catacombes.png", ""},
	{warmux, "warmux-leafs.png", ""},
	{warmux, "warmux-paint.png", ""},
	{gusanos, "gusanos-gears2-level.png", "gusanos-gears2-material.png"},
	{gusanos, "gusanos-utopia-level.png", "gusanos-utopia-material.png"},
	{openClonk, "openclonk-raid.bmp", ""},
	{openClonk, "openclonk-treasurehunt.bmp", ""},
}

func pathOf(t *testing.T, name string) string {
	if name == "" {
		return ""
	}
	return realdata.Path(t, "levels", name)
}

// open returns a real file's pixels by way of no code of ours.
func open(t *testing.T, name string) image.Image {
	if name == "" {
		return nil
	}
	f, err := os.Open(pathOf(t, name))
	must(t, err)
	decode := png.Decode
	if filepath.Ext(name) == ".bmp" {
		decode = bmp.Decode
	}
	img, err := decode(f)
	must(t, err)
	must(t, f.Close())
	return img
}

func TestRealLevelsLoadAsTheirGamesReadThem(t *testing.T) {
	breadth.OnlyFull(t)
	for _, c := range realLevels {
		t.Run(cmp.Or(c.picture, c.mask), func(t *testing.T) {
			f, err := parse(strings.Fields(c.game.flags)...)
			must(t, err)
			f.Mask = pathOf(t, c.mask)
			runtime.GC() // fresh memory for the largest pictures takes longer than decoding them
			m, warnings, err := f.Load(pathOf(t, c.picture))
			must(t, err)
			runtime.GC()
			picture, mask := open(t, c.picture), open(t, c.mask)

			sized := picture
			if picture == nil {
				sized = mask
			}
			if m.Bounds() != sized.Bounds() {
				t.Fatalf("bounds %v, want %v", m.Bounds(), sized.Bounds())
			}
			var names [256]string
			var counts [256]int
			names[0] = "air"
			for _, material := range m.Materials() {
				names[material] = m.Substance(material).Name
			}
			for y := range m.Bounds().Dy() {
				for x := range m.Bounds().Dx() {
					material := m.Material(x, y)
					counts[material]++
					if want := c.game.twin(picture, mask, x, y); names[material] != want {
						t.Fatalf("%d,%d is %s, want %s", x, y, names[material], want)
					}
				}
			}
			for _, material := range m.Materials() {
				if got := m.Count(terrain.Only(material)); got != counts[material] {
					t.Errorf("%d pixels of %s, want %d", got, names[material], counts[material])
				}
			}
			if want, ok := picture.(*image.NRGBA); ok && !looksTheSame(m.Image(m.Bounds()), want) {
				t.Error("the untouched level does not look like its file")
			}
			wide := c.picture == "gusanos-utopia-level.png"
			if wide != (len(warnings) > 0) || wide && !strings.Contains(warnings[0], "504 × 350 but the picture is 503 × 350") {
				t.Errorf("warnings %q", warnings)
			}
		})
	}
}

func looksTheSame(a, b *image.NRGBA) bool {
	for i := 0; i < len(a.Pix); i += 4 {
		if [4]byte(a.Pix[i:]) != [4]byte(b.Pix[i:]) && a.Pix[i+3]|b.Pix[i+3] != 0 {
			return false
		}
	}
	return true
}

func TestEveryRealLevelIsCovered(t *testing.T) {
	entries, err := os.ReadDir(realdata.Path(t, "levels"))
	must(t, err)
	known := []string{"SOURCES.md"}
	for _, c := range realLevels {
		known = append(known, c.picture, c.mask)
	}
	for _, entry := range entries {
		if !slices.Contains(known, entry.Name()) {
			t.Errorf("no test loads %s", entry.Name())
		}
	}
}

func TestTheManualGivesEachGamesFlags(t *testing.T) {
	page, err := os.ReadFile("../../../docs/levels.md")
	must(t, err)
	for _, g := range []game{hedgewars, hedgewarsMasked, warmux, gusanos, openClonk} {
		if !strings.Contains(string(page), g.flags+"`") {
			t.Errorf("docs/levels.md lacks %s", g.flags)
		}
	}
}
