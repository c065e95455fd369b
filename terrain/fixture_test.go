package terrain_test

import (
	"hash/crc32"
	"image"
	"image/color"
	"os"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/terrain"
	"pgregory.net/rapid"
)

// fixtureMap is a slope with a faint edge, a seam of rock, and specks of steel.
func fixtureMap(t rapid.TB, width, height int) *terrain.Map {
	picture := gradient(width, height)
	depth := func(x, y int) int { return y - height/4 - x*height/width/4 }
	for p := range reference.Points(picture.Rect) {
		picture.Pix[picture.PixOffset(p.X, p.Y)+3] = uint8(max(0, min(255, 128+50*depth(p.X, p.Y))))
	}
	return must(terrain.FromImage(picture, &terrain.Options{
		Connectivity: bitmap.Four,
		Materials:    map[terrain.Material]terrain.Substance{200: {Name: "stål", Hardness: 300, Color: color.NRGBA{1, 2, 3, 255}}},
		Style:        terrain.Style{ScorchWidth: 3, Backdrop: gradient(9, 9).SubImage(image.Rect(2, 3, 7, 6))},
		MaterialAt: func(x, y int) terrain.Material {
			switch d := depth(x, y); {
			case d < 0:
				return terrain.Air
			case d == height/2:
				return terrain.Rock
			case (x*7+y*13)%41 == 0:
				return 200
			}
			return terrain.Ground
		},
	}))(t)
}

func fixtureEdits(t rapid.TB, m *terrain.Map) {
	middle := m.Bounds().Max.Div(2)
	must(m.Fill(terrain.Fill{Shape: bitmap.Capsule(image.Pt(3, 3), middle, 2), Material: 200, Texture: gradient(4, 4)}))(t)
	must(m.Blast(terrain.Blast{Center: middle, Radius: middle.Y / 2, Area: true}))(t)
}

// The files in testdata/v1 are as users have them. They must load for ever, so
// neither they nor the figures here may change.
func TestVersion1FilesLoad(t *testing.T) {
	read := func(name string) []byte { return must(os.ReadFile("testdata/v1/" + name))(t) }
	check := func(what string, m *terrain.Map, hash uint64, picture uint32) {
		t.Helper()
		if got := crc32.ChecksumIEEE(m.Image(m.Bounds()).Pix); m.Hash() != hash || got != picture {
			t.Errorf("%s: hash %#x and picture %#x, want %#x and %#x", what, m.Hash(), got, hash, picture)
		}
		if s := m.Substance(200); s.Name != "stål" || s.Hardness != 300 || m.Connectivity() != bitmap.Four {
			t.Errorf("%s: material %+v, connectivity %v", what, s, m.Connectivity())
		}
	}
	const before, after = 0xbcedd3ad4c320e10, 0xb74bc8817d52d0bb
	check("level", must(load(read("level.crater")))(t), before, 0x690fb2aa)
	check("edited", must(load(read("edited.crater")))(t), after, 0x2d8e30f1)
	check("physics", must(load(read("physics.crater")))(t), after, 0x1864397f)

	m, edited := must(load(read("level.crater")))(t), fixtureMap(t, 300, 150)
	if err := m.ApplyDelta(read("edits.delta"), nil); err != nil {
		t.Fatal(err)
	}
	fixtureEdits(t, edited)
	checkSame(t, m, edited)
	checkSame(t, m, must(load(read("edited.crater")))(t))
}
