package scenario

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

func pictureOf(s *crater.Space, r image.Rectangle) *image.RGBA {
	picture := image.NewRGBA(r)
	s.Draw(picture)
	return picture
}

// gradient returns a translucent picture in which no two pixels are alike.
func gradient(r image.Rectangle) *image.NRGBA {
	img := image.NewNRGBA(r)
	for i := range r.Dx() * r.Dy() {
		copy(img.Pix[4*i:], []uint8{uint8(9 * (i % r.Dx())), uint8(9 * (i / r.Dx())), 77, uint8(128 + i%128)})
	}
	return img
}

func TestABodyLooksAsItsPieceWouldInTheMap(t *testing.T) {
	const brick terrain.Material = 3
	disc := scenes.Must(bitmap.FromShape(bitmap.Disc(image.Pt(20, 20), 12)))
	for name, colors := range map[string]*image.NRGBA{"none": nil, "some": gradient(image.Rect(0, 0, 20, 25)), "all": gradient(disc.Bounds())} {
		m := scenes.Must(terrain.New(40, 40, &terrain.Options{Materials: map[terrain.Material]terrain.Substance{brick: {Texture: gradient(image.Rect(1, 2, 8, 7))}}}))
		s := crater.NewSpace(m.Snapshot().Map(), nil)
		piece := &terrain.Piece{Mask: disc, Materials: []terrain.Material{brick}, Colors: colors}
		add(t, s, crater.Body{Piece: piece, Position: vec(20.5, 20.5)})
		scenes.Must(m.Stamp(terrain.Stamp{Piece: piece}))
		want := image.NewRGBA(m.Bounds())
		if m.Draw(want); !bytes.Equal(pictureOf(s, want.Rect).Pix, want.Pix) {
			t.Errorf("with %s of its colours, it looks different", name)
		}
	}
}

func TestDrawBlendsRotatedBodiesAndThenParticles(t *testing.T) {
	s := crater.NewSpace(scenes.Floor(40, 40, 20), nil)
	sprite := gradient(image.Rect(0, 0, 20, 10))
	add(t, s, crater.Body{Piece: terrain.PieceFromImage(sprite, terrain.Ground), Position: vec(2, 20), Rotation: collide.NewRotation(math.Pi / 2)})
	spark := color.NRGBA{255, 0, 90, 100}
	for _, at := range []collide.Vec{vec(3.9, 22.1), vec(500, 500)} {
		if err := s.AddParticle(crater.Particle{Position: at, Material: terrain.Ground, Color: spark}); err != nil {
			t.Fatal(err)
		}
	}

	view := image.Rect(-2, 12, 30, 40) // it cuts the body, and reaches outside the map
	want := image.NewRGBA(view)
	s.Map().Draw(want)
	blend := func(x, y int, c color.NRGBA) {
		draw.Draw(want, image.Rect(x, y, x+1, y+1), image.NewUniform(c), image.Point{}, draw.Over)
	}
	for i := range 200 {
		blend(6-i/20, 10+i%20, sprite.NRGBAAt(i%20, i/20))
	}
	blend(3, 22, spark)
	got := pictureOf(s, view)
	if !bytes.Equal(got.Pix, want.Pix) {
		t.Error("the picture is wrong")
	}
	if n := testing.AllocsPerRun(5, func() { s.Draw(got) }); n != 0 {
		t.Errorf("it allocates %v times", n)
	}
}
