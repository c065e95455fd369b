package levels

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/terrain"
)

func fitPlain(t *testing.T, size image.Point, alpha uint8, o *terrain.Options) (Level, error) {
	plain := art.Texture(func(int, int) color.NRGBA { return color.NRGBA{10, 200, 30, alpha} })
	m, err := terrain.FromImage(plain.Image(image.Rectangle{Max: size}), o)
	if err != nil {
		t.Fatal(err)
	}
	return Fit(m)
}

func TestFitTakesAnySizeAndOpacity(t *testing.T) {
	for size, want := range map[image.Point]image.Point{{1, 1}: {320, 320}, {1300, 400}: {650, 200}, {2, 10240}: {90, 320}, {5200, 1}: {650, 90}} {
		for _, alpha := range []uint8{40, 255} {
			l, err := fitPlain(t, size, alpha, nil)
			if err != nil {
				t.Fatal(size, alpha, err)
			}
			m, _ := l.Map()
			got, c := m.Mask(Field(), m.Destructible(1)).Extent().Size(), m.Image(Field()).NRGBAAt(360, fitMiddle)
			if got != want || c != (color.NRGBA{10, 200, 30, 255}) {
				t.Errorf("%v at alpha %d: size %v, colour %v", size, alpha, got, c)
			}
		}
	}
}

func TestFitRefusesNothingToBreak(t *testing.T) {
	for cause, material := range map[string]terrain.Material{"air": terrain.Air, "rock": terrain.Rock} {
		_, err := fitPlain(t, image.Pt(50, 50), 0, &terrain.Options{MaterialAt: func(int, int) terrain.Material { return material }})
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("all %s: %v", cause, err)
		}
	}
}
