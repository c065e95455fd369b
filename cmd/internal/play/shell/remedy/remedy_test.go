package remedy

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"strings"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

func asJPEG(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, &jpeg.Options{Quality: 85}) }

// mend loads a picture that lies over a backdrop, and applies the remedy for every warning.
func mend(t *testing.T, picture, backdrop image.Image, encode func(io.Writer, image.Image) error) (*terrain.Map, error) {
	t.Helper()
	flat := image.NewNRGBA(picture.Bounds())
	draw.Draw(flat, flat.Rect, backdrop, image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, picture, image.Point{}, draw.Over)
	var file bytes.Buffer
	if err := encode(&file, flat); err != nil {
		t.Fatal(err)
	}
	m, warnings, err := level.Read(&file, nil, nil)
	if err != nil || len(warnings) == 0 {
		t.Fatalf("%d warnings, and error %v", len(warnings), err)
	}
	for _, w := range warnings {
		r, ok := For(w)
		if !ok {
			t.Fatalf("no remedy for %v", w)
		}
		if m, err = r.Apply(m); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func TestTheSkyBecomesAir(t *testing.T) {
	picture, mask := art.Landscape(2, 400, 250)
	gradient := art.Texture(func(_, y int) color.NRGBA { return art.Mix(art.RGB(0x3070e0), art.RGB(0xc0e0ff), float64(y)/250) }).Image(picture.Rect)
	air := bitmap.New(mask.Rect)
	for i, material := range mask.Pix {
		air.Set(i%400, i/400, material == 0)
	}
	for name, c := range map[string]struct {
		backdrop image.Image
		encode   func(io.Writer, image.Image) error
		air      *bitmap.Mask
	}{
		"magenta PNG":   {image.NewUniform(art.RGB(0xff00ff)), png.Encode, air},
		"magenta JPEG":  {image.NewUniform(art.RGB(0xff00ff)), asJPEG, air},
		"white JPEG":    {image.White, asJPEG, air},
		"gradient JPEG": {gradient, asJPEG, air.Flood(image.Point{}, bitmap.Four)}, // Deep caves may stay solid.
	} {
		m, err := mend(t, picture, c.backdrop, c.encode)
		if err != nil {
			t.Fatal(name, err)
		}
		solid := m.Mask(m.Bounds(), terrain.Filter{})
		skyLeft := solid.OverlapArea(c.air, image.Point{})
		groundLost := len(mask.Pix) - air.Count() - solid.Count() + solid.OverlapArea(air, image.Point{})
		off := skyLeft + groundLost
		share := float64(off) / float64(len(mask.Pix))
		if t.Logf("%s: %.1f%% wrong", name, 100*share); share > 0.03 || m.Image(m.Bounds()).NRGBAAt(5, 0).A != 0 {
			t.Errorf("%s: too many pixels are wrong, or the sky still shows", name)
		}
	}
}

func TestAMaskBecomesExactlyItsMaterials(t *testing.T) {
	_, mask := art.Landscape(2, 400, 250)
	for _, backdrop := range []image.Image{image.Transparent, image.Black} {
		m, err := mend(t, mask, backdrop, png.Encode)
		if err != nil || !bytes.Equal(m.MaskImage().Pix, mask.Pix) {
			t.Errorf("on %v the materials differ, or error %v", backdrop, err)
		}
	}
}

func TestAFaintPictureBecomesSolid(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 20, 20))
	draw.Draw(picture, image.Rect(0, 10, 20, 20), image.NewUniform(color.NRGBA{G: 200, A: 60}), image.Point{}, draw.Src)
	if m, err := mend(t, picture, image.Transparent, png.Encode); err != nil || m.Count(terrain.Filter{}) != 200 {
		t.Errorf("not 200 solid pixels, or error %v", err)
	}
}

func TestAPictureThatIsAllSkyIsRefused(t *testing.T) {
	if _, err := mend(t, image.NewNRGBA(image.Rect(0, 0, 20, 20)), image.White, asJPEG); err == nil || !strings.Contains(err.Error(), "cannot tell the sky") {
		t.Error(err)
	}
}
