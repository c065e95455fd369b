package terrain_test

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/terrain"
	"pgregory.net/rapid"
)

// A scene is a model with a picture: the twin of what a map shows.
type scene struct {
	*model
	original *model
	art      *image.NRGBA // may be nil
	style    terrain.Style
	paint    map[image.Point]color.NRGBA
}

// newScene draws the model opaque, with scenery and faint patches in its air.
func newScene(w *model, random *rand.Rand) *scene {
	s := &scene{model: w, original: w.clone(), paint: map[image.Point]color.NRGBA{}}
	s.style = terrain.Style{ScorchWidth: []int{0, 1, 4, 16}[random.IntN(4)], Scorch: color.NRGBA{9, 200, 9, 240}}
	if random.IntN(2) == 0 {
		s.style.Backdrop = gradient(20, 20).SubImage(image.Rect(3, 4, 14, 9))
	}
	if random.IntN(5) == 0 {
		return s
	}
	s.art = gradient(w.bounds.Dx(), w.bounds.Dy())
	setAlpha := func(p image.Point, alpha uint8) {
		if !w.solid(p) {
			s.art.Pix[s.art.PixOffset(p.X, p.Y)+3] = alpha
		}
	}
	for p := range reference.Points(w.bounds) {
		setAlpha(p, 0)
	}
	for _, alpha := range []uint8{255, 60} {
		reference.Scribble(random, w.bounds, func(p image.Point, _ bool) { setAlpha(p, alpha) })
	}
	return s
}

func (s *scene) build(t rapid.TB) *terrain.Map {
	o := s.options()
	if o.Style = s.style; s.art == nil {
		return must(terrain.New(s.bounds.Dx(), s.bounds.Dy(), o))(t)
	}
	return must(terrain.FromImage(s.art, o))(t)
}

func repeated(img *image.NRGBA, p image.Point) color.NRGBA {
	p = p.Mod(img.Rect)
	return img.NRGBAAt(p.X, p.Y)
}

func (s *scene) apply(t rapid.TB, m *terrain.Map, e terrain.Edit) {
	for p := range s.model.apply(t, m, e) {
		c := m.Substance(s.at(p)).Color
		switch {
		case e.Fill != nil && e.Fill.Texture != nil:
			c = repeated(e.Fill.Texture, p)
		case e.Fill != nil:
			c = cmp.Or(e.Fill.Color, c)
		case p.Sub(e.Stamp.Offset).In(e.Stamp.Piece.Colors.Rect):
			c = repeated(e.Stamp.Piece.Colors, p.Sub(e.Stamp.Offset))
		}
		s.paint[p] = c
	}
}

// look returns a pixel's colour. A faint one may also have gone with its ground.
func (s *scene) look(m *terrain.Map, p image.Point) (c color.NRGBA, faint bool) {
	c, painted := s.paint[p]
	switch {
	case !s.solid(p) && s.original.solid(p) && s.style.Backdrop != nil:
		return repeated(s.style.Backdrop.(*image.NRGBA), p), false
	case !s.solid(p) && (s.original.solid(p) || s.art == nil):
		return color.NRGBA{}, false
	case !s.solid(p):
		c = s.art.NRGBAAt(p.X, p.Y)
		return c, c.A != 0 && c.A != 255
	case !painted && s.art == nil:
		c = m.Substance(s.at(p)).Color
	case !painted:
		c = s.art.NRGBAAt(p.X, p.Y)
	}
	width, nearest := s.style.ScorchWidth, int64(math.MaxInt64)
	for q := range reference.Points(image.Rect(p.X, p.Y, p.X+1, p.Y+1).Inset(-width)) {
		if s.solid(q) {
			continue
		}
		if _, wasPainted := s.paint[q]; wasPainted || !painted && s.original.solid(q) {
			nearest = min(nearest, reference.Distance2(p, q))
		}
	}
	if nearest <= int64(width*width) && s.destroys(0, p) {
		soot := s.style.Scorch
		k := int(float64(soot.A) * (float64(width+1) - math.Sqrt(float64(nearest))) / float64(width))
		blend := func(a, b uint8) uint8 { return uint8((int(a)*(255-k) + int(b)*k) / 255) }
		c = color.NRGBA{blend(c.R, soot.R), blend(c.G, soot.G), blend(c.B, soot.B), c.A}
	}
	return c, false
}

func TestPictureMatchesTheTwin(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		s := newScene(randomModel(random), random)
		m := s.build(t)
		if s.art != nil && !bytes.Equal(m.Image(m.Bounds()).Pix, s.art.Pix) {
			t.Fatal("the untouched level does not look like its picture")
		}
		for range 3 {
			if e := s.randomEdit(random); e.Carve == nil {
				s.apply(t, m, e)
			}
		}
		r := image.Rect(-35, -8, 35, 8).Add(s.randomPoint(random))
		img := m.Image(r)
		for p := range reference.Points(r) {
			if want, faint := s.look(m, p); img.At(p.X, p.Y) != want && (!faint || img.At(p.X, p.Y) != color.NRGBA{}) {
				t.Fatalf("pixel %v is %v, want %v", p, img.At(p.X, p.Y), want)
			}
		}
		got, want := image.NewRGBA(r.Inset(-2)), image.NewRGBA(r.Inset(-2))
		draw.Draw(got, r, image.White, image.Point{}, draw.Src)
		m.Draw(got.SubImage(r).(*image.RGBA))
		if draw.Draw(want, r, img, r.Min, draw.Src); !bytes.Equal(got.Pix, want.Pix) {
			t.Fatal("Draw is not Image premultiplied")
		}
	})
}

func TestRedrawingTheChangesKeepsAPictureCurrent(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		s := newScene(randomModel(random), random)
		m := s.build(t)
		screen, past := image.NewRGBA(s.bounds), []*terrain.Snapshot{m.Snapshot()}
		var seen terrain.Revision
		for range 6 {
			for _, r := range m.AppendChanges(nil, seen) {
				m.Draw(screen.SubImage(r).(*image.RGBA))
			}
			seen = m.Revision()
			fresh := image.NewRGBA(s.bounds)
			if m.Draw(fresh); !bytes.Equal(screen.Pix, fresh.Pix) {
				t.Fatal("the picture is stale")
			}
			var err error
			switch random.IntN(6) {
			case 0, 1:
				err = m.Restore(past[random.IntN(len(past))])
			case 2:
				err = m.SetStyle(terrain.Style{ScorchWidth: random.IntN(5)})
			default:
				_, err = m.Apply(s.randomEdit(random))
				past = append(past, m.Snapshot())
			}
			if err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestTheFaintEdgeGoesWithItsGround(t *testing.T) {
	// Ground from row 60 down, under a glow 40 rows deep.
	art := gradient(200, 100)
	for p := range reference.Points(image.Rect(0, 0, 200, 60)) {
		art.Pix[art.PixOffset(p.X, p.Y)+3] = uint8(max(0, p.Y-19))
	}
	m := must(terrain.FromImage(art, nil))(t)
	must(m.Carve(terrain.Carve{Shape: bitmap.Rect(image.Rect(50, 60, 90, 70))}))(t)
	img := m.Image(m.Bounds())
	for p := range reference.Points(image.Rect(0, 20, 200, 60)) {
		if shows, want := img.NRGBAAt(p.X, p.Y).A != 0, p.X < 50 || p.X >= 90; shows != want {
			t.Fatalf("pixel %v shows: %v", p, shows)
		}
	}
}

func TestRockIsNeverErasedFromThePicture(t *testing.T) {
	art := gradient(9, 9)
	m := must(terrain.FromImage(art, &terrain.Options{MaterialAt: func(x, _ int) terrain.Material { return terrain.Material(1 + x/5) }}))(t)
	removed := must(m.Blast(terrain.Blast{Center: image.Pt(4, 4), Radius: 2, Outer: 2, Area: true}))(t).Removed
	img := m.Image(m.Bounds())
	if erased := reference.Where(art.Rect, func(p image.Point) bool { return img.At(p.X, p.Y) != art.At(p.X, p.Y) }); removed != 9 || len(erased) != 9 {
		t.Errorf("%d pixels went, and %d from the picture; want 9", removed, len(erased))
	}
}

func TestDrawDoesNotAllocate(t *testing.T) {
	m := fixtureMap(t, 200, 100)
	fixtureEdits(t, m)
	dst := image.NewRGBA(m.Bounds())
	if n := testing.AllocsPerRun(2, func() { m.Draw(dst) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
