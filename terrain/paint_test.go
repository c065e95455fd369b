package terrain_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/terrain"
)

func (w *model) randomPaint(random *rand.Rand) terrain.Paint {
	alpha := func() uint8 { return []uint8{255, 255, 100, 1, 0}[random.IntN(5)] }
	if random.IntN(2) == 0 {
		return terrain.Paint{Shape: w.randomShape(random), Color: color.NRGBA{uint8(random.Uint32()), 0, 77, alpha()}}
	}
	img := gradient(100, 80)
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = alpha()
	}
	return terrain.Paint{Image: img.SubImage(image.Rect(5, 7, 6+random.IntN(94), 8+random.IntN(72))).(*image.NRGBA), Offset: w.randomPoint(random).Sub(image.Pt(50, 40))}
}

// applyPaint paints the scene as if its art, or the colours of its fills, had been drawn that way.
func (s *scene) applyPaint(t rapid.TB, m *terrain.Map, p terrain.Paint) {
	shape, hash := must(bitmap.FromShape(p.Shape))(t), m.Hash()
	if s.art == nil {
		s.art = image.NewNRGBA(s.bounds)
		for q := range reference.Where(s.bounds, s.original.solid) {
			s.art.SetNRGBA(q.X, q.Y, m.Substance(s.original.at(q)).Color)
		}
	}
	covered := reference.Set{}
	for q := range reference.Where(s.bounds, s.solid) {
		var c color.NRGBA
		if p.Image != nil {
			c = p.Image.NRGBAAt(q.X-p.Offset.X, q.Y-p.Offset.Y)
		} else if shape.Get(q.X, q.Y) {
			c = p.Color
		}
		if c.A == 0 {
			continue
		}
		covered[q] = true
		over := func(u color.NRGBA) color.NRGBA {
			mix := func(a, b uint8) uint8 {
				return uint8(math.Floor(float64(a) + (float64(b)-float64(a))*float64(c.A)/255 + 1e-9))
			}
			return color.NRGBA{mix(u.R, c.R), mix(u.G, c.G), mix(u.B, c.B), u.A}
		}
		if filled, ok := s.paint[q]; ok {
			s.paint[q] = over(filled)
		} else {
			s.art.SetNRGBA(q.X, q.Y, over(s.art.NRGBAAt(q.X, q.Y)))
		}
	}
	if got := must(m.Apply(terrain.Edit{Paint: &p}))(t); got.Bounds != covered.Bounds() || got.Added+got.Removed != 0 || m.Hash() != hash {
		t.Fatalf("the change is %+v, want one in %v with the same hash", got, covered.Bounds())
	}
}

func TestPaintMatchesTheReference(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		s := newScene(randomModel(random), random)
		s.style.ScorchWidth %= 16 // the widest is slow to check
		m := s.build(t)
		for range 5 {
			if e := s.randomEdit(random); e.Carve == nil && random.IntN(2) == 0 {
				s.apply(t, m, e)
			} else {
				s.applyPaint(t, m, s.randomPaint(random))
			}
		}
		s.check(t, m)
		r := image.Rect(-35, -12, 35, 12).Add(s.randomPoint(random))
		img := m.Image(r)
		for p := range reference.Points(r) {
			if want, faint := s.look(m, p); img.At(p.X, p.Y) != want && (!faint || img.At(p.X, p.Y) != color.NRGBA{}) {
				t.Fatalf("pixel %v is %v, want %v", p, img.At(p.X, p.Y), want)
			}
		}
	})
}

// A map is painted, edited and rolled back, and others follow it in each way that there is.
func TestPaintReachesEveryFollower(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		s := newScene(randomModel(random), random)
		s.style.ScorchWidth = 2
		m := s.build(t)
		past, screen := []*terrain.Snapshot{m.Snapshot()}, image.NewRGBA(s.bounds)
		byEdit, byDelta := past[0].Map(), past[0].Map()
		m.Draw(screen)
		for range 4 {
			seen, before, e := m.Revision(), m.Snapshot(), s.randomEdit(random)
			if random.IntN(3) > 0 {
				p := s.randomPaint(random)
				e = terrain.Edit{Paint: &p}
			}
			if random.IntN(5) == 0 {
				to := past[random.IntN(len(past))]
				must(0, m.Restore(to))(t)
				must(0, byEdit.Restore(to))(t)
			} else {
				must(m.Apply(e))(t)
				must(byEdit.Apply(sent(t, e, random.IntN(2) == 0)))(t)
			}
			past = append(past, m.Snapshot())
			must(0, byDelta.ApplyDelta(must(terrain.Delta(before, m.Snapshot(), nil))(t), nil))(t)
			for _, r := range m.AppendChanges(nil, seen) {
				m.Draw(screen.SubImage(r).(*image.RGBA))
			}
		}
		want := image.NewRGBA(s.bounds)
		if m.Draw(want); !bytes.Equal(screen.Pix, want.Pix) {
			t.Fatal("redrawing the changes leaves a stale picture")
		}
		// A blast shows whether each also knows paint from fills, which scorch differently.
		b := terrain.Blast{Center: s.randomPoint(random), Radius: 25, Area: true}
		loaded := must(load(save(t, m, nil)))(t)
		must(m.Blast(b))(t)
		for name, follower := range map[string]*terrain.Map{"edits": byEdit, "deltas": byDelta, "a save": loaded} {
			must(follower.Blast(b))(t)
			if !bytes.Equal(follower.Image(s.bounds).Pix, m.Image(s.bounds).Pix) {
				t.Fatalf("following by %s gives another picture", name)
			}
		}
	})
}

// sent returns e after a trip through JSON or gob.
func sent(t rapid.TB, e terrain.Edit, asJSON bool) (got terrain.Edit) {
	if asJSON {
		must(0, json.Unmarshal(must(json.Marshal(e))(t), &got))(t)
		return got
	}
	var wire bytes.Buffer
	must(0, gob.NewEncoder(&wire).Encode(e))(t)
	must(0, gob.NewDecoder(&wire).Decode(&got))(t)
	return got
}

var soot = color.NRGBA{10, 10, 10, 255}

func TestPaintKeepsTheSoftEdgeAndTheIslands(t *testing.T) {
	// A column of ground under a glow.
	art := image.NewNRGBA(image.Rect(0, 0, 1, 60))
	for y := range 60 {
		art.SetNRGBA(0, y, color.NRGBA{200, 200, 0, uint8(min(255, 50+y*205))})
	}
	for _, noPicture := range []bool{false, true} {
		m := must(terrain.FromImage(art, &terrain.Options{NoPicture: noPicture}))(t)
		must(m.Blast(terrain.Blast{Center: image.Pt(0, 40), Radius: 2}))(t)
		change := must(m.Paint(terrain.Paint{Shape: bitmap.Rect(art.Rect), Color: soot}))(t)
		if islands := m.Islands(terrain.Anchors{}); len(islands) != 1 || change.Bounds != image.Rect(0, 1, 1, 60) {
			t.Fatalf("%d islands after painting %v", len(islands), change.Bounds)
		} else if img := m.Image(art.Rect); !noPicture && (img.At(0, 0) != art.At(0, 0) || islands[0].Colors.At(0, 1) != soot) {
			t.Errorf("the glow is %v, and the island %v", img.At(0, 0), islands[0].Colors.At(0, 1))
		}
	}
}

// paintedSample returns a small save with paint over both art and a fill, and the delta that leads to it.
func paintedSample(t rapid.TB) (saved, delta []byte) {
	m := fixtureMap(t, 40, 24)
	from := m.Snapshot()
	fixtureEdits(t, m)
	must(m.Paint(terrain.Paint{Shape: bitmap.Disc(image.Pt(20, 16), 12), Color: soot}))(t)
	return save(t, m, nil), must(terrain.Delta(from, m.Snapshot(), nil))(t)
}

func TestTheSectionForPaintIsOptional(t *testing.T) {
	saved, _ := paintedSample(t)
	if plain, _ := sample(t); bytes.Contains(plain, []byte("tint")) || !bytes.Contains(saved, []byte("tint")) {
		t.Fatal("want the section in a save with paint, and in no other")
	}
	if _, err := load(reseal(bytes.Replace(saved, []byte("coat"), []byte("what"), 1))); !errors.Is(err, terrain.ErrDamaged) {
		t.Errorf("marks without colours give %v", err)
	}
}

func TestBadPaintsChangeNothing(t *testing.T) {
	m, all := parseModel("#R#").build(t), bitmap.Rect(image.Rect(0, 0, 3, 1))
	revision := m.Revision()
	for cause, p := range map[string]terrain.Paint{
		"radius -1":       {Shape: bitmap.Disc(image.Point{}, -1), Color: soot},
		"do not fit":      {Image: &image.NRGBA{Rect: image.Rect(0, 0, 3, 1)}},
		"offset":          {Image: gradient(3, 1), Offset: image.Pt(math.MaxInt, 0)},
		"either an Image": {Image: gradient(3, 1), Shape: all},
	} {
		_, err := m.Paint(p)
		checkError(t, err, cause)
	}
	must(m.Paint(terrain.Paint{}))(t)
	must(m.Paint(terrain.Paint{Image: new(image.NRGBA)}))(t)
	if m.Revision() != revision {
		t.Error("the map has changed")
	}
}

func TestRepaintingDoesNotAllocate(t *testing.T) {
	m, decal := must(terrain.FromImage(gradient(200, 100), nil))(t), gradient(70, 70)
	paint := func() {
		_, _ = m.Paint(terrain.Paint{Shape: bitmap.Disc(image.Pt(64, 64), 20), Color: soot})
		_, _ = m.Paint(terrain.Paint{Image: decal, Offset: image.Pt(100, 10)})
	}
	for range 200 { // until the journal has its full size
		paint()
	}
	if n := testing.AllocsPerRun(5, paint); n != 0 || m.Image(m.Bounds()).At(64, 64) != soot {
		t.Errorf("%v allocations", n)
	}
}
