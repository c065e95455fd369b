package picture_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/crater2d/crater/internal/ground/picture"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/pixels"
	"github.com/crater2d/crater/internal/testkit/bytemap"
)

var (
	green, faint = color.NRGBA{0, 200, 0, 255}, color.NRGBA{0, 200, 0, 50}
	blue, black  = color.NRGBA{0, 0, 255, 255}, color.NRGBA{0, 0, 0, 255}
	nothing      color.NRGBA
)

// strip returns a map one pixel high, with a picture of the given colours.
func strip(t *testing.T, art string, scorchWidth int, colors ...color.NRGBA) (*store.Store, picture.Picture) {
	s, row := bytemap.Parse(art).Store(), make([]uint8, 4*len(colors))
	for x, c := range colors {
		pixels.Put(row, x, c)
	}
	style, err := picture.NewStyle(scorchWidth, black)
	if err != nil {
		t.Fatal(err)
	}
	p := picture.Picture{Art: picture.NewArt(s.CopyPixels()), Style: style}
	if err := p.Art.SetColors(func(int) ([]uint8, error) { return row, nil }); err != nil {
		t.Fatal(err)
	}
	return s, p
}

func checkLook(t *testing.T, s *store.Store, p picture.Picture, want ...color.NRGBA) {
	t.Helper()
	img := image.NewNRGBA(s.Bounds())
	p.Render(img, &s.State)
	for x, c := range want {
		if got := img.NRGBAAt(x, 0); got != c {
			t.Errorf("pixel %d is %v, want %v", x, got, c)
		}
	}
}

func TestTheFringeGoesWithItsOwnerAndSceneryStays(t *testing.T) {
	s, p := strip(t, "...##.", 0, blue, faint, faint, green, green, faint)
	checkLook(t, s, p, blue, faint, faint, green, green, faint)
	s.Erase(image.Point{}, 0, []uint64{1 << 3}, nil)
	checkLook(t, s, p, blue, nothing, nothing, nothing, green, faint)
	if got := p.Affected(image.Rect(3, 0, 4, 1), s.Rules); got != image.Rect(1, 0, 6, 1) {
		t.Errorf("a change to one pixel affects %v", got)
	}
}

func TestScorchFadesInwardsAndSparesRock(t *testing.T) {
	s, p := strip(t, "R####", 2, green, green, green, green, green)
	p.Style.Backdrop = &image.NRGBA{Pix: []uint8{0, 0, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	s.Erase(image.Point{}, 0, []uint64{1 << 1}, nil)
	checkLook(t, s, p, green, blue, black, color.NRGBA{0, 100, 0, 255}, green)
}

func TestPaintAndNewMaterialsCoverTheArt(t *testing.T) {
	s, p := strip(t, "###", 0, green, green, green)
	s.Write(image.Point{}, 0, []uint64{0b011}, store.Rock, nil)
	pixels.Put(s.Paint(image.Point{}, 0, []uint64{1}).Row(0), 0, blue)
	checkLook(t, s, p, blue, s.Substances[store.Rock].Color, green)
}
