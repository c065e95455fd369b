package terrain_test

import (
	"cmp"
	"encoding/json"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/terrain"
	"pgregory.net/rapid"
)

func TestAppendMaterialsMatchesTheReference(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		w := randomModel(random)
		r, want := image.Rectangle{w.randomPoint(random), w.randomPoint(random)}.Canon(), []terrain.Material{7}
		for p := range reference.Points(r) {
			want = append(want, w.at(p))
		}
		dirty := slices.Repeat([]terrain.Material{7}, len(want))
		if got := w.build(t).AppendMaterials(dirty[:1], r); !slices.Equal(got, want) {
			t.Fatalf("the materials of %v are wrong", r)
		}
	})
}

// randomPixels wanders, so that pixels repeat and mostly share a tile, and now and then jumps.
func (w *model) randomPixels(random *rand.Rand) (pixels []terrain.Pixel) {
	at, materials := w.randomPoint(random), 2+random.IntN(2)*random.IntN(12)
	for range random.IntN(600) {
		at = at.Add(image.Pt(random.IntN(5)-2, random.IntN(5)-2))
		if random.IntN(40) == 0 {
			at = w.randomPoint(random)
		}
		shade := uint8(random.IntN(3))
		pixels = append(pixels, terrain.Pixel{At: at, Material: terrain.Material(random.IntN(materials)), Color: color.NRGBA{R: shade, A: 100 * shade}})
	}
	return pixels
}

func TestPlotMatchesTheReference(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		w := randomModel(random)
		m, untouched := w.build(t), w.clone()
		before, look := m.Snapshot(), m.Image(w.bounds)
		for range 3 {
			pixels, seen := w.randomPixels(random), m.Revision()
			change := must(m.Plot(terrain.Plot{Pixels: pixels}))(t)
			written, added, hitRock, removed := reference.Set{}, 0, false, map[terrain.Material]int{}
			for _, p := range pixels {
				switch old := w.at(p.At); {
				case w.materials[old].Indestructible:
					hitRock = true
				case p.At.In(w.bounds) && (old != terrain.Air || p.Material != terrain.Air):
					removed[old]++
					added += int(min(p.Material, 1))
					written[p.At] = true
					w.set(p.At, p.Material)
					look.SetNRGBA(p.At.X, p.At.Y, color.NRGBA{})
					if p.Material != terrain.Air {
						look.SetNRGBA(p.At.X, p.At.Y, cmp.Or(p.Color, m.Substance(p.Material).Color))
					}
				}
			}
			delete(removed, terrain.Air)
			for material, n := range removed {
				if change.Removed -= n; change.RemovedOf(material) != n {
					t.Fatalf("removed %d of material %d, want %d", change.RemovedOf(material), material, n)
				}
			}
			if change.Removed != 0 || change.Added != added || change.HitRock != hitRock || change.Bounds != written.Bounds() {
				t.Fatalf("added %d in %v, want %d in %v; HitRock %v", change.Added, change.Bounds, added, written.Bounds(), change.HitRock)
			}
			changes := m.AppendChanges(nil, seen)
			for p := range written {
				if !slices.ContainsFunc(changes, p.In) || m.Revision() != seen+1 {
					t.Fatalf("pixel %v is not in %v, of one revision", p, changes)
				}
			}
		}
		w.check(t, m)
		untouched.check(t, before.Map())
		if m.Hash() != w.build(t).Hash() || !slices.Equal(m.Image(w.bounds).Pix, look.Pix) {
			t.Fatal("the hash or the picture is wrong")
		}
	})
}

func TestAPlotAppliesWholeOrNotAtAll(t *testing.T) {
	m := must(terrain.New(9, 9, nil))(t)
	pixels := []terrain.Pixel{{At: image.Pt(1, 1), Material: terrain.Ground}, {Material: 9}}
	_, err := m.Plot(terrain.Plot{Pixels: pixels})
	if checkError(t, err, "material 9 is not in the map's Options.Materials (pixel 1)"); m.Solid(1, 1) {
		t.Error("a refused plot wrote a pixel")
	}
	var sent terrain.Edit
	if err := json.Unmarshal(must(json.Marshal(terrain.Edit{Plot: &terrain.Plot{Pixels: pixels[:1]}}))(t), &sent); err != nil {
		t.Fatal(err)
	}
	if must(m.Apply(sent))(t).Added != 1 || !m.Solid(1, 1) {
		t.Error("a plot did not survive JSON")
	}
}

func TestMovingGrainsAllocatesNothing(t *testing.T) {
	const side = 256
	m := must(terrain.New(side, side, nil))(t)
	must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 0, side, 3))}))(t)
	m.Hash()
	var cells []terrain.Material
	var moves []terrain.Pixel
	lap := func() {
		for range side / 8 {
			cells, moves = m.AppendMaterials(cells[:0], m.Bounds()), moves[:0]
			for i, material := range cells {
				if material != terrain.Air {
					moves = append(moves, terrain.Pixel{At: image.Pt(i%side, i/side)}, terrain.Pixel{At: image.Pt(i%side, (i/side+8)%side), Material: material})
				}
			}
			if change, err := m.Plot(terrain.Plot{Pixels: moves}); err != nil || change.Added != 3*side {
				t.Fatalf("moved %d: %v", change.Added, err)
			}
		}
	}
	for range 10 { // until the journal has its full size
		lap()
	}
	if n := testing.AllocsPerRun(1, lap); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestABackdropShowsBehindFillsIfAsked(t *testing.T) {
	blue := color.NRGBA{0, 0, 255, 255}
	for asked, want := range map[bool]color.NRGBA{false: {}, true: blue} {
		m := must(terrain.New(40, 40, &terrain.Options{Style: terrain.Style{Backdrop: image.NewUniform(blue), BackdropBehindFills: asked}}))(t)
		must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 20, 40, 40))}))(t)
		must(m.Blast(terrain.Blast{Center: image.Pt(20, 20), Radius: 5}))(t)
		for _, m := range []*terrain.Map{m, must(load(save(t, m, nil)))(t)} {
			img := m.Image(m.Bounds())
			if hole, sky := img.NRGBAAt(20, 22), img.NRGBAAt(20, 18); hole != want || sky.A != 0 || img.NRGBAAt(2, 30) == blue {
				t.Errorf("asked %v: the crater is %v, and the sky over it %v", asked, hole, sky)
			}
		}
	}
}
