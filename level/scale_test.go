package level_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"testing"

	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

// pattern returns a PNG whose pixels take turns at being transparent, blue and red.
func pattern(t *testing.T, width, height int) io.Reader {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetNRGBA(i%width, i/width, []color.NRGBA{{}, {B: 255, A: 255}, {R: 255, A: 255}}[i%3])
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return &file
}

func expectEnlarged(t *testing.T, name string, large, small *terrain.Map, scale int, size image.Point) {
	t.Helper()
	if large.Bounds().Size() != size {
		t.Fatalf("%s: the size is %v, want %v", name, large.Bounds().Size(), size)
	}
	for y := range size.Y {
		for x := range size.X {
			if large.Material(x, y) != small.Material(x/scale, y/scale) {
				t.Fatalf("%s: the wrong material at %d,%d", name, x, y)
			}
		}
	}
}

func TestScaleEnlargesTheSmallFiles(t *testing.T) {
	small, _, err := level.Read(nil, pattern(t, 5, 3), nil)
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		picture io.Reader
		size    image.Point
	}{
		"a mask alone":                  {nil, image.Pt(40, 24)},
		"a picture as small":            {pattern(t, 5, 3), image.Pt(40, 24)},
		"a full-size picture":           {pattern(t, 40, 24), image.Pt(40, 24)},
		"a picture that ends in a cell": {pattern(t, 33, 23), image.Pt(33, 23)},
	} {
		m, warnings, err := level.Read(c.picture, pattern(t, 5, 3), &level.Options{Scale: 8})
		if err != nil || len(warnings) > 0 {
			t.Fatalf("%s: %v, %v", name, warnings, err)
		}
		expectEnlarged(t, name, m, small, 8, c.size)
	}
	m, _, err := level.Read(pattern(t, 3, 1), nil, &level.Options{Scale: 2})
	if err != nil {
		t.Fatal(err)
	}
	if img := m.Image(m.Bounds()); img.NRGBAAt(3, 1).B != 255 || img.NRGBAAt(4, 1).R != 255 {
		t.Errorf("a picture alone became %v", img.Pix)
	}
}

func TestWrongScaleIsNoticed(t *testing.T) {
	for _, scale := range []int{0, 4, 16} {
		_, warnings, err := level.Read(pattern(t, 40, 24), pattern(t, 5, 3), &level.Options{Scale: scale})
		if err != nil || len(warnings) != 1 || warnings[0].Remedy != "Options.Scale" {
			t.Errorf("scale %d: %v, %v", scale, warnings, err)
		}
	}
	for _, o := range []level.Options{{Scale: math.MaxInt}, {Scale: 1 << 16}, {Scale: 2, MaxPixels: 59}} {
		if _, _, err := level.Read(nil, pattern(t, 5, 3), &o); !errors.Is(err, terrain.ErrTooLarge) {
			t.Errorf("%+v: %v", o, err)
		}
	}
	if _, _, err := level.Read(nil, pattern(t, 5, 3), &level.Options{Scale: 2, MaxPixels: 60}); err != nil {
		t.Errorf("exactly at the limit: %v", err)
	}
	if _, _, err := level.Read(nil, pattern(t, 5, 3), &level.Options{Scale: -1}); err == nil {
		t.Error("a negative scale is accepted")
	}
}

func TestScaleKeepsOpenClonksIndices(t *testing.T) {
	path := realdata.Path(t, "levels", "openclonk-raid.bmp")
	o := &level.Options{Colors: map[level.Color]terrain.Material{level.Index(0): terrain.Air, level.Index(40): terrain.Rock}}
	small, _, err := level.Load(path, "", o)
	o.Scale = 8
	large, _, errLarge := level.Load(path, "", o)
	if err := errors.Join(err, errLarge); err != nil {
		t.Fatal(err)
	}
	expectEnlarged(t, path, large, small, 8, small.Bounds().Size().Mul(8))
}
