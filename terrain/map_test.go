package terrain_test

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/terrain"
	"pgregory.net/rapid"
)

func TestMasksPiecesAndCrumbsMatchTheTwin(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		w := randomModel(random)
		m := w.build(t)
		f := []terrain.Filter{{}, terrain.Only(1, 3), terrain.Except(1), m.Destructible(2)}[random.IntN(4)]
		seen := func(p image.Point) bool { return f.Sees(w.at(p)) }
		r := image.Rectangle{w.randomPoint(random), w.randomPoint(random)}.Canon()
		checkMask(t, "mask", m.Mask(r, f), reference.Where(r, seen))
		if got, want := m.Count(f), len(reference.Where(w.bounds, seen)); got != want {
			t.Fatalf("count %d, want %d", got, want)
		}
		if !slices.Equal(m.Pieces(f), m.Mask(w.bounds, f).Pieces(m.Connectivity())) {
			t.Fatal("the map's pieces are not its mask's")
		}

		size, crumbs, pixels := 1+random.IntN(20), 0, reference.Set{}
		for _, piece := range reference.Where(w.bounds, func(p image.Point) bool { return w.destroys(0, p) }).Pieces(w.diagonal) {
			if !spansMoreThan(piece, float64(size)) {
				crumbs++
				for p := range piece {
					pixels[p] = true
				}
			}
		}
		if got := len(m.Crumbs(size)); got != crumbs {
			t.Fatalf("%d crumbs, want %d", got, crumbs)
		}
		w.remove(t, must(m.RemoveCrumbs(size))(t), pixels)
		w.check(t, m)

		for p := range reference.Points(w.bounds) {
			if w.solid(p) {
				w.set(p, map[bool]terrain.Material{true: terrain.Ground, false: terrain.Rock}[w.destroys(0, p)])
			}
		}
		w.check(t, must(terrain.FromImage(nil, &terrain.Options{Mask: m.MaskImage()}))(t))
		all, rock := m.Mask(w.bounds, terrain.Filter{}), m.Mask(w.bounds, terrain.Filter{})
		rock.Erase(m.Mask(w.bounds, m.Destructible(0)), image.Point{})
		all.Shift(r.Min)
		rock.Shift(r.Min)
		w.check(t, must(terrain.FromMasks(all, rock, nil))(t))
	})
}

func row(img draw.Image, colors ...color.Color) image.Image {
	for i, c := range colors {
		img.Set(img.Bounds().Min.X+i, img.Bounds().Min.Y, c)
	}
	return img
}

func TestFromImageInEveryColourModel(t *testing.T) {
	r := image.Rect(-7, 3, -4, 4)
	colors := color.Palette{color.NRGBA{}, color.NRGBA{255, 0, 0, 127}, color.NRGBA{255, 0, 0, 128}}
	for _, img := range []draw.Image{
		image.NewNRGBA(r), image.NewRGBA(r), image.NewNRGBA64(r), image.NewRGBA64(r),
		image.NewAlpha(r), image.NewAlpha16(r), image.NewPaletted(r, colors),
	} {
		parseModel("..#").check(t, must(terrain.FromImage(row(img, colors...), nil))(t))
		parseModel(".##").check(t, must(terrain.FromImage(img, &terrain.Options{Alpha: 1}))(t))
	}
	parseModel("###").check(t, must(terrain.FromImage(image.NewGray(r), nil))(t))
}

func TestTheMaskOverridesThePictureWhereItReaches(t *testing.T) {
	red, nearRed := color.NRGBA{255, 0, 0, 255}, color.NRGBA{254, 0, 0, 255}
	mask := row(image.NewNRGBA(image.Rect(5, 5, 9, 6)), color.Transparent, red, nearRed, color.Black)
	parseModel(".R### #####").check(t, must(terrain.FromImage(gradient(5, 2), &terrain.Options{Mask: mask}))(t))
	parseModel(".R").check(t, must(terrain.FromImage(gradient(2, 1), &terrain.Options{Mask: mask}))(t))
	parseModel("RR").check(t, must(terrain.New(2, 1, &terrain.Options{Mask: image.NewUniform(red)}))(t))
}

func TestBadOptionsNameTheCause(t *testing.T) {
	table := func(m terrain.Material, s terrain.Substance) terrain.Options {
		return terrain.Options{Materials: map[terrain.Material]terrain.Substance{m: s}}
	}
	for cause, o := range map[string]terrain.Options{
		"which is Air":      table(0, terrain.Substance{}),
		"which is Rock":     table(2, terrain.Substance{}),
		"hardness -1":       table(3, terrain.Substance{Hardness: -1}),
		"name of 256 bytes": table(3, terrain.Substance{Name: strings.Repeat("x", 256)}),
		"connectivity 8":    {Connectivity: 8},
		"material 3 is not": {MaterialAt: func(int, int) terrain.Material { return 3 }},
		"scorch width 17":   {Style: terrain.Style{ScorchWidth: 17}},
		"backdrop":          {Style: terrain.Style{Backdrop: new(image.RGBA)}},
	} {
		_, err := terrain.New(4, 4, &o)
		checkError(t, err, cause)
	}
	_, err := terrain.FromImage(nil, nil)
	checkError(t, err, "needs an image")
	var none *image.NRGBA
	_, err = terrain.FromImage(none, &terrain.Options{Mask: none})
	checkError(t, err, "needs an image")
	if m := must(terrain.New(4, 4, &terrain.Options{Mask: none, Style: terrain.Style{Backdrop: none}}))(t); !m.Image(image.Rectangle{Min: image.Pt(3, 3)}).Rect.Empty() {
		t.Error("an inverted rectangle has pixels")
	}
	_, err = terrain.FromMasks(nil, nil, nil)
	checkError(t, err, "0×0")
	if _, err = terrain.FromImage(image.White, nil); !errors.Is(err, terrain.ErrTooLarge) {
		t.Errorf("an endless image: %v", err)
	}
}

func TestAHugeEmptyMapIsSmallAndAHugeBlastOnItCheap(t *testing.T) {
	if math.MaxInt == math.MaxInt32 {
		t.Skip("such a map needs 64 bits")
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	m := must(terrain.New(65536, 65536, nil))(t)
	added := must(m.Fill(terrain.Fill{Shape: bitmap.Disc(image.Pt(65500, 65500), 50)}))(t).Added
	removed := must(m.Blast(terrain.Blast{Radius: 1 << 24}))(t).Removed
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 16e6 || removed != added || added == 0 {
		t.Errorf("%d bytes; removed %d of %d pixels", used, removed, added)
	}
}

func TestPhysicsNeverPassesNineBitsAPixel(t *testing.T) {
	const side = 1024
	for _, kinds := range []int{2, 7, 8, 255} {
		o := &terrain.Options{NoPicture: true, Materials: allMaterials(), MaterialAt: func(x, y int) terrain.Material {
			return terrain.Material((x + 64*y + y) % (kinds + 1))
		}}
		before := heapInUse()
		m := must(terrain.New(side, side, o))(t)
		for p := range reference.Points(image.Rect(0, 0, side/64, side/64)) {
			must(m.Blast(terrain.Blast{Center: p.Mul(64), Radius: 5, Area: true}))(t)
		}
		if bits := float64(heapInUse()-before) * 8 / (side * side); bits > 9 {
			t.Errorf("%d materials take %.2f bits a pixel", kinds, bits)
		}
		runtime.KeepAlive(m)
	}
}
