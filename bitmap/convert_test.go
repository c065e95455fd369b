package bitmap_test

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"pgregory.net/rapid"
)

func TestConversionsKeepEveryPixel(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		m, set := randomMask(reference.Rand(t))
		checkPixels(t, "image", bitmap.FromImage(m.Image(), 0), set)
		parsed, err := bitmap.Parse(m.String())
		if err != nil {
			t.Fatal(err)
		}
		parsed.Shift(m.Bounds().Min)
		checkPixels(t, "art", parsed, set)
	})
}

func TestFromImageUsesTheAlphaThreshold(t *testing.T) {
	img := image.NewNRGBA(image.Rect(-2, 5, 3, 6))
	for i, alpha := range []uint8{0, 1, 127, 128, 255} {
		img.SetNRGBA(i-2, 5, color.NRGBA{A: alpha})
	}
	for alpha, want := range map[uint8]string{0: "...##\n", 1: ".####\n", 255: "....#\n"} {
		if got := bitmap.FromImage(img, alpha).String(); got != want {
			t.Errorf("alpha %d: got %q, want %q", alpha, got, want)
		}
	}
}

func TestParse(t *testing.T) {
	if m, err := bitmap.Parse("\ufeff\r\n\t#.\r\n  .# \r\n\r\n"); err != nil || m.String() != "#.\n.#\n" {
		t.Errorf("untidy art: got %q, %v", m, err)
	}
	for art, cause := range map[string]string{"##\n#": "line 2 is 1 pixels wide", "\n#é": "line 2 has 'é'"} {
		if _, err := bitmap.Parse(art); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", art, err, cause)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("#.#\r\n .#.\n")
	f.Fuzz(func(t *testing.T, art string) {
		if m, err := bitmap.Parse(art); err == nil && m.Count() != strings.Count(art, "#") {
			t.Fatalf("%q parsed as %q", art, m)
		}
	})
}
