package terrain_test

import (
	"bytes"
	"cmp"
	"encoding/gob"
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

// gradient is opaque, and no two of its pixels are alike.
func gradient(width, height int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for p := range reference.Points(img.Rect) {
		img.SetNRGBA(p.X, p.Y, color.NRGBA{uint8(p.X), uint8(p.Y), uint8(p.X>>8<<4 | p.Y>>8), 255})
	}
	return img
}

func randomMask(random *rand.Rand) *bitmap.Mask {
	mask := bitmap.New(image.Rect(-3, 2, random.IntN(80), 3+random.IntN(40)))
	reference.Scribble(random, mask.Bounds(), func(p image.Point, on bool) { mask.Set(p.X, p.Y, on) })
	return mask
}

func (w *model) randomShape(random *rand.Rand) bitmap.Shape {
	a, b := w.randomPoint(random), w.randomPoint(random)
	switch random.IntN(5) {
	case 0:
		return bitmap.Rect(image.Rect(a.X, a.Y, b.X, b.Y))
	case 1:
		return bitmap.Polygon(a, b, w.randomPoint(random))
	case 2:
		return bitmap.Stencil(randomMask(random), a)
	}
	return bitmap.Capsule(a, b, 1+random.IntN(9))
}

func (w *model) carve(t rapid.TB, v terrain.Carve) cut {
	mask, margin := must(bitmap.FromShape(v.Shape))(t), v.Margin
	if v.KeepCrumbs {
		margin = 0
	} else if margin == 0 {
		margin = 20
	}
	inner := func(p image.Point) bool { return mask.Get(p.X, p.Y) }
	// The shape's nearest pixel to one outside it is on its rim.
	var rim []image.Point
	for p := range mask.Points() {
		if slices.ContainsFunc(reference.Neighbours(false), func(d image.Point) bool { return !inner(p.Add(d)) }) {
			rim = append(rim, p)
		}
	}
	outer := func(p image.Point) bool { return inner(p) || slices.ContainsFunc(rim, within(p, margin)) }
	return w.cut(mask.Bounds().Inset(-margin-1), inner, outer, v.Power, nil)
}

func (w *model) randomEdit(random *rand.Rand) terrain.Edit {
	material := func() terrain.Material { return terrain.Material(random.IntN(6)) }
	switch random.IntN(5) {
	case 0:
		return terrain.Edit{Carve: &terrain.Carve{
			Shape: w.randomShape(random), Margin: random.IntN(7), KeepCrumbs: random.IntN(5) == 0,
			Power: random.IntN(3), Debris: random.IntN(2) == 0,
		}}
	case 1:
		f := terrain.Fill{Shape: w.randomShape(random), Material: material(), Replace: random.IntN(2) == 0}
		if f.Replace {
			f.Material = cmp.Or(f.Material, terrain.Ground)
		}
		if f.Color.A = uint8(random.IntN(2) * 255); random.IntN(2) == 0 {
			f.Texture = gradient(9, 7).SubImage(image.Rect(2, 1, 9, 6)).(*image.NRGBA)
		}
		return terrain.Edit{Fill: &f}
	case 2:
		p := &terrain.Piece{Mask: randomMask(random), Colors: gradient(50, 30)}
		for range []int{0, 1, p.Mask.Bounds().Dx() * p.Mask.Bounds().Dy()}[random.IntN(3)] {
			p.Materials = append(p.Materials, material()*terrain.Material(1+random.IntN(3)))
		}
		return terrain.Edit{Stamp: &terrain.Stamp{Piece: p, Offset: w.randomPoint(random), Replace: random.IntN(2) == 0}}
	}
	b := w.randomBlast(random)
	return terrain.Edit{Blast: &b}
}

// apply makes an edit on both the map and the model, checks the report, and returns the pixels added.
func (w *model) apply(t rapid.TB, m *terrain.Map, e terrain.Edit) reference.Set {
	t.Helper()
	change := must(m.Apply(e))(t)
	switch {
	case e.Blast != nil:
		w.applyCut(t, change, w.blast(*e.Blast), e.Blast.Debris)
	case e.Carve != nil:
		w.applyCut(t, change, w.carve(t, *e.Carve), e.Carve.Debris)
	case e.Fill != nil:
		mask := must(bitmap.FromShape(e.Fill.Shape))(t)
		return w.add(t, change, e.Fill.Replace, func(p image.Point) terrain.Material {
			if !mask.Get(p.X, p.Y) {
				return terrain.Air
			}
			return cmp.Or(e.Fill.Material, terrain.Ground)
		})
	case e.Stamp != nil:
		return w.add(t, change, e.Stamp.Replace, func(p image.Point) terrain.Material {
			return e.Stamp.Piece.Material(p.X-e.Stamp.Offset.X, p.Y-e.Stamp.Offset.Y)
		})
	}
	return nil
}

func (w *model) add(t rapid.TB, change terrain.Change, replace bool, material func(image.Point) terrain.Material) reference.Set {
	t.Helper()
	covered := func(p image.Point) bool { return material(p) != terrain.Air }
	added := reference.Where(w.bounds, func(p image.Point) bool { return covered(p) && (!w.solid(p) || replace && w.destroys(0, p)) })
	replaced := reference.Where(w.bounds, func(p image.Point) bool { return added[p] && w.solid(p) })
	rock := reference.Where(w.bounds, func(p image.Point) bool { return covered(p) && w.solid(p) && !w.destroys(0, p) })
	if change.Added != len(added) || change.Removed != len(replaced) || change.Bounds != added.Bounds() || change.HitRock != (len(rock) > 0) {
		t.Fatalf("added %d and removed %d in %v, want %d and %d in %v; HitRock %v over %d rock",
			change.Added, change.Removed, change.Bounds, len(added), len(replaced), added.Bounds(), change.HitRock, len(rock))
	}
	w.checkCounts(t, change, replaced)
	for p := range added {
		w.set(p, material(p))
	}
	return added
}

func TestEditsMatchTheTwin(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		w := randomModel(random)
		m := w.build(t)
		m.Hash()
		for range 5 {
			w.apply(t, m, w.randomEdit(random))
		}
		w.check(t, m)
		if m.Hash() != w.hash() {
			t.Fatal("the running hash is not the defined one")
		}
	})
}

func TestCarvingADiscIsAnAreaBlast(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		w := randomModel(random)
		a, b, at, radius := w.build(t), w.build(t), w.randomPoint(random), random.IntN(40)
		must(a.Blast(terrain.Blast{Center: at, Radius: radius, Outer: radius, Area: true}))(t)
		must(b.Carve(terrain.Carve{Shape: bitmap.Disc(at, radius), KeepCrumbs: true}))(t)
		if a.Hash() != b.Hash() {
			t.Fatalf("radius %d at %v", radius, at)
		}
	})
}

func TestShapeQueriesMatchTheTwin(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		w := randomModel(random)
		m, shape := w.build(t), w.randomShape(random)
		mask, resists := must(bitmap.FromShape(shape))(t), m.Destructible(2).Not()
		under := reference.Where(w.bounds, func(p image.Point) bool { return mask.Get(p.X, p.Y) && w.solid(p) })
		hard := reference.Where(w.bounds, func(p image.Point) bool { return under[p] && !w.destroys(2, p) })
		var got bool
		if n := testing.AllocsPerRun(1, func() { got = m.OverlapsShape(shape, resists) }); got != (len(hard) > 0) || n != 0 {
			t.Fatalf("overlaps: %v with %v allocations, over %d hard pixels", got, n, len(hard))
		}
		if piece := m.CopyPiece(mask); piece != nil || len(under) > 0 {
			w.checkPiece(t, piece, under)
			w.remove(t, must(m.Detach(piece))(t), under)
		}
		w.check(t, m)
	})
}

func TestAThinBeamLeavesNoCrumbAtAnyAngle(t *testing.T) {
	for _, rise := range []int{0, 10, 40} {
		m := must(terrain.New(100, 100, nil))(t)
		must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(2, 40, 5, 100))}))(t)
		must(m.Carve(terrain.Carve{Shape: bitmap.Capsule(image.Pt(0, 50), image.Pt(99, 50+rise), 2)}))(t)
		if m.Solid(3, 41) || !m.Solid(3, 60) {
			t.Errorf("rising by %d: %v", rise, m.Pieces(terrain.Filter{}))
		}
	}
}

func TestEditsReplayThroughJSONAndGob(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		w := randomModel(random)
		log := []terrain.Edit{w.randomEdit(random), w.randomEdit(random), w.randomEdit(random)}
		var viaJSON, viaGob []terrain.Edit
		var wire bytes.Buffer
		if err := cmp.Or(json.Unmarshal(must(json.Marshal(log))(t), &viaJSON),
			gob.NewEncoder(&wire).Encode(log), gob.NewDecoder(&wire).Decode(&viaGob)); err != nil {
			t.Fatal(err)
		}
		play := func(edits []terrain.Edit) *terrain.Map {
			m := w.build(t)
			for _, e := range edits {
				must(m.Apply(e))(t)
			}
			return m
		}
		checkSame(t, play(viaJSON), play(log))
		checkSame(t, play(viaGob), play(log))
	})
}

// checkSame compares physics and picture.
func checkSame(t rapid.TB, got, want *terrain.Map) {
	t.Helper()
	if got.Hash() != want.Hash() {
		t.Fatal("the physics differs")
	}
	if !bytes.Equal(got.Image(got.Bounds()).Pix, want.Image(want.Bounds()).Pix) {
		t.Fatal("the picture differs")
	}
}

func TestBadEditsChangeNothing(t *testing.T) {
	m := must(terrain.FromImage(gradient(9, 9), nil))(t)
	before, revision := m.Hash(), m.Revision()
	square, mask := bitmap.Rect(m.Bounds()), m.Mask(m.Bounds(), terrain.Filter{})
	short := &image.NRGBA{Pix: make([]uint8, 8), Stride: 8, Rect: image.Rect(0, 0, 2, 2)}
	for cause, e := range map[string]terrain.Edit{
		"has 0":                 {},
		"has 2":                 {Blast: &terrain.Blast{}, Carve: &terrain.Carve{}},
		"margin 257":            {Carve: &terrain.Carve{Shape: square, Margin: 257}},
		"power -2":              {Carve: &terrain.Carve{Shape: square, Power: -2}},
		"radius -1":             {Carve: &terrain.Carve{Shape: bitmap.Disc(image.Point{}, -1)}},
		"radius -2":             {Fill: &terrain.Fill{Shape: bitmap.Disc(image.Point{}, -2)}},
		"material 9 is not":     {Fill: &terrain.Fill{Shape: square, Material: 9, Replace: true}},
		"texture has 8 bytes":   {Fill: &terrain.Fill{Shape: square, Texture: short}},
		"texture has no pixels": {Fill: &terrain.Fill{Shape: square, Texture: new(image.NRGBA)}},
		"to erase, use Carve":   {Fill: &terrain.Fill{Shape: square, Material: terrain.Air, Replace: true}},
		"is nil":                {Stamp: &terrain.Stamp{}},
		"offset":                {Stamp: &terrain.Stamp{Piece: &terrain.Piece{Mask: mask}, Offset: image.Pt(1<<24+1, 0)}},
		"Colors has 8 bytes":    {Stamp: &terrain.Stamp{Piece: &terrain.Piece{Mask: mask, Colors: short}, Replace: true}},
		"has 2 materials":       {Detach: &terrain.Piece{Mask: mask, Materials: make([]terrain.Material, 2)}},
		"material 7 is not":     {Detach: &terrain.Piece{Mask: mask, Materials: []terrain.Material{7}}},
		"no longer in the map":  {Detach: &terrain.Piece{Mask: mask, Materials: []terrain.Material{terrain.Rock}}},
	} {
		_, err := m.Apply(e)
		checkError(t, err, cause)
	}
	if m.Hash() != before || m.Revision() != revision {
		t.Error("the map changed")
	}
}

func FuzzEditFromJSON(f *testing.F) {
	w, random := newModel(70, 40), rand.New(rand.NewPCG(1, 1))
	for range 12 {
		f.Add(must(json.Marshal(w.randomEdit(random)))(f))
	}
	f.Add(must(json.Marshal(terrain.Edit{Paint: &terrain.Paint{Image: gradient(3, 2)}}))(f))
	start := must(terrain.FromImage(gradient(70, 40), &terrain.Options{Materials: allMaterials()}))(f).Snapshot()
	f.Fuzz(func(t *testing.T, text []byte) {
		var e terrain.Edit
		if json.Unmarshal(text, &e) != nil {
			return
		}
		m := start.Map()
		change, err := m.Apply(e)
		if got := m.Count(terrain.Filter{}); got != 70*40-change.Removed+change.Added || err != nil && m.Hash() != start.Hash() {
			t.Fatalf("%d pixels after removing %d and adding %d; error %v", got, change.Removed, change.Added, err)
		}
	})
}
