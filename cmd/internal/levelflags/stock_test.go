package levelflags

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

func TestStockFindsMaterialsByColour(t *testing.T) {
	colors := []color.NRGBA{{0xc0, 0x80, 0x40, 255}, {0, 0, 255, 255}, {255, 0, 0, 255}, {0x80, 0x80, 0x80, 255}, {1, 2, 3, 255}, {9, 9, 9, 255}, {}}
	want := []terrain.Material{stock.Wood, stock.Water, stock.BurningWood, terrain.Rock, terrain.Ground, 3, terrain.Air}
	img := image.NewNRGBA(image.Rect(0, 0, len(colors), 1))
	for x, c := range colors {
		img.SetNRGBA(x, 0, c)
	}
	var file bytes.Buffer
	must(t, png.Encode(&file, img))
	f, err := parse("--material", "9,9,9=brick", "--stock", "--material", "red=Burning Wood", "--rock", "gray", "--stock")
	must(t, err)
	m, warnings, err := f.Read("painted", &file)
	if must(t, err); len(warnings) > 0 {
		t.Error(warnings)
	}
	picture := m.Image(m.Bounds())
	for x := range colors {
		if got := m.Material(x, 0); got != want[x] {
			t.Errorf("%v is material %d, want %d", colors[x], got, want[x])
		}
	}
	if picture.NRGBAAt(0, 0) != m.Substance(stock.Wood).Texture.NRGBAAt(0, 0) || picture.NRGBAAt(3, 0) != colors[3] || picture.NRGBAAt(4, 0) != colors[4] {
		t.Errorf("the picture is %v: only what was found by its own colour has its texture", picture.Pix)
	}
	if _, err := parse("--material", "blue=water:liquid", "--stock"); err == nil || !strings.Contains(err.Error(), "put --stock first") {
		t.Errorf("two waters gave %v", err)
	}
}
