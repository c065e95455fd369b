package pixels

import (
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/internal/testkit/reference"
)

// plain hides every method but image.Image's, which forces the per-pixel path.
type plain struct{ image.Image }

func TestFastPathsMatchThePerPixelPath(t *testing.T) {
	r, random := image.Rect(-3, 2, 20, 9), rand.New(rand.NewPCG(1, 2))
	video := image.NewNYCbCrA(r.Add(image.Pt(3, 0)), image.YCbCrSubsampleRatio420)
	for _, channel := range [][]uint8{video.Y, video.Cb, video.Cr, video.A} {
		for i := range channel {
			channel[i] = uint8(random.Uint32())
		}
	}
	images := []image.Image{video, &video.YCbCr}
	for _, img := range []draw.Image{
		image.NewNRGBA(r), image.NewRGBA(r), image.NewNRGBA64(r), image.NewRGBA64(r), image.NewGray(r),
		image.NewGray16(r), image.NewAlpha(r), image.NewCMYK(r), image.NewPaletted(r, palette.Plan9),
	} {
		for p := range reference.Points(r) {
			v := random.Uint64()
			img.Set(p.X, p.Y, color.NRGBA64{uint16(v), uint16(v >> 16), uint16(v >> 32), uint16(v >> 48)})
		}
		images = append(images, img)
	}
	for _, img := range images {
		fast, slow := Copy(img), Copy(plain{img})
		for p := range reference.Points(img.Bounds()) {
			if got, want := fast.NRGBAAt(p.X, p.Y), slow.NRGBAAt(p.X, p.Y); got != want {
				t.Fatalf("%T at %v: got %v, want %v", img, p, got, want)
			}
		}
	}
}

func TestPremultiplyRoundsAsPackageColorDoes(t *testing.T) {
	for alpha := range 256 {
		var row, want []uint8
		for i := range 15*256 - 1 {
			c := color.NRGBA{uint8(i), uint8(i + 77), uint8(^i), [...]uint8{uint8(alpha), 0, 255, uint8(alpha), uint8(alpha)}[i/3%5]}
			p := color.RGBAModel.Convert(c).(color.RGBA)
			row, want = append(row, c.R, c.G, c.B, c.A), append(want, p.R, p.G, p.B, p.A)
		}
		if Premultiply(row, row); string(row) != string(want) {
			t.Fatalf("a row with alpha %d differs", alpha)
		}
	}
}

func TestPremultipliedColoursSurviveTheRoundTrip(t *testing.T) {
	row := make([]uint8, 4)
	for alpha := range 256 {
		for red := range alpha + 1 {
			want := color.RGBA{uint8(red), 0, uint8(alpha), uint8(alpha)}
			Put(row, 0, Straight(want))
			if Premultiply(row, row); color.RGBA(At(row, 0)) != want {
				t.Fatalf("%v came back as %v", want, row)
			}
		}
	}
}
