package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/pixels"
	"github.com/crater2d/crater/internal/testkit/bytemap"
)

// randomLook gives the materials of m any phase and colour, and a few a texture or a core.
func randomLook(t *testing.T, m *bytemap.Map, random *rand.Rand) {
	shade := func() color.NRGBA {
		return color.NRGBA{uint8(random.Uint32()), uint8(random.Uint32()), 7, [...]uint8{0, 90, 255}[random.IntN(3)]}
	}
	custom := map[store.Material]store.Substance{}
	for material := store.Material(3); material <= bytemap.Materials; material++ {
		s := store.Substance{Phase: store.Phase(random.IntN(4)), Color: shade()}
		if special := random.IntN(8) == 0; special && s.Phase == store.Gas {
			s.Core = shade()
		} else if special {
			s.Texture = &image.NRGBA{Pix: []uint8{1, 2, 3, 255, 4, 5, 6, 99}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}
		}
		custom[material] = s
	}
	var err error
	if m.Rules, err = store.NewRules(m.Width, m.Height, m.Diagonal, custom); err != nil {
		t.Fatal(err)
	}
}

// randomPicture returns none, or one of s as it is, with or without colours, scorch and a backdrop.
func randomPicture(t *testing.T, s *store.Store, random *rand.Rand) (p Picture) {
	if random.IntN(3) == 0 {
		return p
	}
	style, err := NewStyle(3*random.IntN(2), color.NRGBA{A: 200})
	if err != nil {
		t.Fatal(err)
	}
	if p = (Picture{NewArt(s.CopyPixels()), style}); random.IntN(2) == 0 {
		style.Backdrop = &image.NRGBA{Pix: []uint8{0, 0, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	}
	if random.IntN(2) == 0 {
		row := make([]uint8, 4*s.Width)
		pixels.Put(row, 0, color.NRGBA{G: 200, A: 255})
		if err := p.Art.SetColors(func(int) ([]uint8, error) { return row, nil }); err != nil {
			t.Fatal(err)
		}
	}
	return p
}

func TestFlatTilesLookAsTheirLayersDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	flat := 0
	for i := range 300 {
		m := bytemap.Random(random)
		randomLook(t, m, random)
		s := m.Store()
		p := randomPicture(t, s, random)
		var buffer store.Plane
		s.Erase(image.Point{}, 0, s.Tile(0, 0).Solid(&buffer)[:1+random.IntN(9)], nil)
		s.Commit()

		r := m.Bounds().Add(image.Pt(random.IntN(9)-4, random.IntN(9)-4))
		want, got := image.NewNRGBA(r), image.NewNRGBA(r)
		for place, part := range store.TilesOver(r.Intersect(m.Bounds())) {
			p.renderLayers(want, &s.State, place, part)
			if p.drawFlat(new(store.Colors)[:], 4*store.TileSize, &s.State, part, straight) {
				flat++
			}
		}
		if p.Render(got, &s.State); !bytes.Equal(got.Pix, want.Pix) {
			t.Fatalf("map %d is rendered wrongly", i)
		}
		wantDrawn, drawn := image.NewRGBA(r), image.NewRGBA(r)
		draw.Draw(wantDrawn, r, want, r.Min, draw.Src)
		draw.Draw(drawn, r, image.White, image.Point{}, draw.Src)
		if p.Draw(drawn, &s.State); !bytes.Equal(drawn.Pix, wantDrawn.Pix) {
			t.Fatalf("map %d is drawn wrongly", i)
		}
	}
	if flat < 100 {
		t.Errorf("only %d tiles were flat", flat)
	}
}
