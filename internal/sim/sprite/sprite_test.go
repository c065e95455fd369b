package sprite

import (
	"bytes"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/terrain"
)

const (
	wood terrain.Material = 3
	iron terrain.Material = 4 // too hard for a cut of power 1
)

// A model is a sprite kept in the slow, obvious way.
type model map[image.Point]terrain.Material

func modelOf(p *terrain.Piece) model {
	m := model{}
	for at := range p.Mask.Points() {
		m[at] = p.Material(at.X, at.Y)
	}
	return m
}

func (m model) bounds() (r image.Rectangle) {
	for at := range m {
		r = r.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
	}
	return r
}

func (m model) piece() *terrain.Piece {
	r := m.bounds()
	p := &terrain.Piece{Mask: bitmap.New(r), Materials: make([]terrain.Material, r.Dx()*r.Dy())}
	for at, material := range m {
		p.Mask.Set(at.X, at.Y, true)
		p.Materials[(at.Y-r.Min.Y)*r.Dx()+at.X-r.Min.X] = material
	}
	return p
}

// parts returns the sets of pixels that touch by a side or a corner, in no order.
func (m model) parts() (parts []model) {
	left := maps.Clone(m)
	for seed := range left {
		part := model{}
		for stack := []image.Point{seed}; len(stack) > 0; {
			at := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; left[at] != terrain.Air {
				part[at] = left[at]
				delete(left, at)
				for i := range 9 {
					stack = append(stack, at.Add(image.Pt(i%3-1, i/3-1)))
				}
			}
		}
		parts = append(parts, part)
	}
	return parts
}

func (m model) has(material terrain.Material) bool {
	return slices.Contains(slices.Collect(maps.Values(m)), material)
}

// outcome is what an edit should do: the parts that it leaves, and how many pixels it takes and puts in.
type outcome struct {
	parts          []model
	removed, added int
}

// write gives each of some pixels a material, where may allows that. An edit that erases
// splits the model, and one that tidies takes the parts of up to 4 pixels by the cut that it may.
func (m model) write(pixels model, may func(old terrain.Material) bool, tidies bool) (o outcome) {
	after, erased := maps.Clone(m), model{}
	for at, material := range pixels {
		if m[at] == terrain.Air && material == terrain.Air || !may(m[at]) {
			continue
		}
		if m[at] != terrain.Air {
			o.removed++
		}
		if after[at] = material; material == terrain.Air {
			delete(after, at)
			erased[at] = m[at]
		} else {
			o.added++
		}
	}
	if len(erased) == 0 {
		o.parts = []model{after}
		return o
	}
	for _, part := range after.parts() {
		if tidies && len(part) <= 4 && part.bounds().Overlaps(erased.bounds().Inset(-1)) && (may(iron) || !part.has(iron)) {
			o.removed += len(part)
		} else {
			o.parts = append(o.parts, part)
		}
	}
	return o
}

func filled(r image.Rectangle, material terrain.Material) model {
	m := model{}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			m[image.Pt(x, y)] = material
		}
	}
	return m
}

// anyBar returns a thin rectangle, lying or standing, that starts in or near some bounds.
func anyBar(t *rapid.T, near image.Rectangle) image.Rectangle {
	// Rapid favours small numbers, and these should be spread evenly.
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "bar"), 0))
	size := image.Pt(1+random.IntN(4), 1+random.IntN([]int{4, 30, 220}[random.IntN(3)]))
	if random.IntN(2) == 0 {
		size.X, size.Y = size.Y, size.X
	}
	corner := near.Min.Add(image.Pt(random.IntN(near.Dx()+4)-2, random.IntN(near.Dy()+4)-2)).Sub(size.Div(2))
	return image.Rectangle{corner, corner.Add(size)}
}

// anyModel is a frame with bars on it. The larger frames are kept as tiles once they are edited.
func anyModel(t *rapid.T) model {
	size := rapid.SampledFrom([]image.Point{{140, 135}, {6, 5}, {40, 30}, {300, 70}}).Draw(t, "size")
	corner := rapid.SampledFrom([]image.Point{{-37, 61}, {}, {1 << 23, -1 << 23}}).Draw(t, "corner")
	r := image.Rectangle{corner, corner.Add(size)}
	m := filled(r, wood)
	maps.DeleteFunc(m, func(at image.Point, _ terrain.Material) bool { return at.In(r.Inset(2)) })
	for range rapid.IntRange(0, 4).Draw(t, "bars") {
		maps.Copy(m, filled(anyBar(t, r), anyMaterial(t)))
	}
	return m
}

func anyMaterial(t *rapid.T) terrain.Material {
	return rapid.SampledFrom([]terrain.Material{terrain.Ground, wood, iron}).Draw(t, "material")
}

// anyEdit returns an edit, and what it should do to a model.
func anyEdit(t *rapid.T, m model) (terrain.Edit, outcome) {
	bar, option := anyBar(t, m.bounds()), rapid.Bool().Draw(t, "option")
	power := rapid.IntRange(0, 1).Draw(t, "power")
	always := func(terrain.Material) bool { return true }
	cuts := func(old terrain.Material) bool { return power == 0 || old != iron }
	fills := func(old terrain.Material) bool { return option || old == terrain.Air }
	switch rapid.SampledFrom([]string{"carve", "blast", "fill", "stamp", "detach", "plot"}).Draw(t, "kind") {
	case "carve":
		return terrain.Edit{Carve: &terrain.Carve{Shape: bitmap.Rect(bar), KeepCrumbs: option, Power: power}}, m.write(filled(bar, terrain.Air), cuts, !option)
	case "blast":
		b, disc := terrain.Blast{Center: bar.Min, Radius: rapid.IntRange(1, 30).Draw(t, "radius"), Area: true, Power: power}, model{}
		mask, _ := bitmap.FromShape(bitmap.Disc(b.Center, b.Radius))
		for at := range mask.Points() {
			disc[at] = terrain.Air
		}
		return terrain.Edit{Blast: &b}, m.write(disc, cuts, true)
	case "fill":
		material := anyMaterial(t)
		return terrain.Edit{Fill: &terrain.Fill{Shape: bitmap.Rect(bar), Material: material, Replace: option}}, m.write(filled(bar, material), fills, false)
	case "stamp":
		material, offset := anyMaterial(t), image.Pt(5, -9)
		return terrain.Edit{Stamp: &terrain.Stamp{Piece: filled(bar.Sub(offset), material).piece(), Offset: offset, Replace: option}}, m.write(filled(bar, material), fills, false)
	case "detach":
		taken := maps.Clone(m)
		if maps.DeleteFunc(taken, func(at image.Point, _ terrain.Material) bool { return !at.In(bar) }); len(taken) > 0 {
			return terrain.Edit{Detach: taken.piece()}, m.write(filled(bar, terrain.Air), always, false)
		}
	}
	// One plot may both add and erase.
	pixels, plot := filled(anyBar(t, m.bounds()), anyMaterial(t)), new(terrain.Plot)
	if option {
		maps.Copy(pixels, filled(bar, terrain.Air))
	}
	for at, material := range pixels {
		plot.Pixels = append(plot.Pixels, terrain.Pixel{At: at, Material: material})
	}
	return terrain.Edit{Plot: plot}, m.write(pixels, always, false)
}

// checkSprite compares every view of a sprite with a model.
func checkSprite(t *rapid.T, s *Sprite, want model) {
	if s.Area() != len(want) || s.Bounds() != want.bounds() || !maps.Equal(modelOf(s.Piece()), want) {
		t.Fatalf("it has %d pixels in %v, and should have %d in %v, or others", s.Area(), s.Bounds(), len(want), want.bounds())
	}
	density := [256]float64{terrain.Ground: 1, wood: 0.5, iron: 7}
	pixels, corner := s.Map()
	var mass, x, y, inertia float64
	counts := map[store.Material]int{}
	for at, m := range want {
		if terrain.Material(s.Material(at.X, at.Y)) != m || pixels.Material(at.X-corner.X, at.Y-corner.Y) != m || !s.Mask().Get(at.X, at.Y) {
			t.Fatalf("a view has lost the pixel %v", at)
		}
		counts[store.Material(m)]++
		mass, x, y = mass+density[m], x+density[m]*(float64(at.X)+0.5), y+density[m]*(float64(at.Y)+0.5)
	}
	center := collide.Vec{X: x / mass, Y: y / mass}
	for at, m := range want {
		arm := collide.Vec{X: float64(at.X) + 0.5, Y: float64(at.Y) + 0.5}.Sub(center)
		inertia += density[m] * (arm.Dot(arm) + 1.0/6)
	}
	if !maps.Equal(maps.Collect(s.Counts()), counts) || s.Mask().Count() != len(want) || pixels.Count(terrain.Filter{}) != len(want) {
		t.Fatalf("it counts %v, not %v, or a view has more", maps.Collect(s.Counts()), counts)
	}
	if m, c, i := s.Weigh(&density); m != mass || c.Sub(center).Len() > 1e-6 || math.Abs(i/inertia-1) > 1e-6 {
		t.Fatalf("it has mass %g at %v and inertia %g, not %g at %v and %g", m, c, i, mass, center, inertia)
	}
}

// checkParts compares sprites, which must come largest first, with models in any order. It returns the first's.
func checkParts(t *rapid.T, parts []*Sprite, want []model) (first model) {
	if len(parts) != len(want) {
		t.Fatalf("there are %d parts, not %d", len(parts), len(want))
	}
	for i, part := range parts {
		got := modelOf(part.Piece())
		match := slices.IndexFunc(want, func(m model) bool { return maps.Equal(m, got) })
		if match < 0 || i > 0 && part.Area() > parts[i-1].Area() {
			t.Fatalf("part %d, of %d pixels in %v, is wrong or out of order", i, part.Area(), part.Bounds())
		}
		if checkSprite(t, part, want[match]); i == 0 {
			first = want[match]
		}
		want = slices.Delete(want, match, match+1)
	}
	return first
}

func reread(t *rapid.T, s *Sprite) *Sprite {
	w, budget := coder.NewWriter(), int64(math.MaxInt64)
	s.Write(w, true)
	r := coder.NewReader(bytes.NewReader(w.Data))
	read := Read(r, s.rules, &budget)
	if r.Err != nil || read.Digest() != s.Digest() || !SamePixels(read.Piece(), s.Piece()) {
		t.Fatalf("it is read back as another sprite: %v", r.Err)
	}
	return read
}

func digestsOf(parts []*Sprite) (digests []uint64) {
	for _, part := range parts {
		digests = append(digests, part.Digest())
	}
	return digests
}

func TestEditsAndSplitsAgreeWithAModel(t *testing.T) {
	ground, err := terrain.New(1, 1, &terrain.Options{Materials: map[terrain.Material]terrain.Substance{wood: {Hardness: 1}, iron: {Hardness: 2}}})
	if err != nil {
		t.Fatal(err)
	}
	rules, editor := edit.Of(ground).Store().Rules, NewEditor(ground)
	splits, tiled := 0, 0
	seeded.Check(t, func(t *rapid.T) {
		m := anyModel(t)
		piece := m.piece()
		if rapid.Bool().Draw(t, "coloured") {
			piece.Colors = image.NewNRGBA(m.bounds())
			for i := range piece.Colors.Pix {
				piece.Colors.Pix[i] = uint8(i) | 1
			}
		}
		s := New(Part(piece, piece.Mask, rules), rules)
		checkParts(t, s.Split(), m.parts())
		for range 6 {
			change, want := anyEdit(t, m)
			got, err := editor.Apply(s, change)
			if err != nil || got.Change.Removed != want.removed || got.Change.Added != want.added {
				t.Fatalf("it took %d pixels and added %d, not %d and %d: %v", got.Change.Removed, got.Change.Added, want.removed, want.added, err)
			}
			// A sprite that is read may be kept in the other way, and knows less of itself.
			if twin, err := editor.Apply(reread(t, s), change); err != nil || !slices.Equal(digestsOf(twin.Parts), digestsOf(got.Parts)) {
				t.Fatalf("a copy that was read is edited differently: %v", err)
			}
			if checkSprite(t, s, m); got.Changed.Empty() && want.added+want.removed == 0 {
				continue
			}
			after := checkParts(t, got.Parts, want.parts)
			if after == nil {
				return
			}
			for _, pixels := range []model{m, after} {
				for at := range pixels {
					if m[at] != after[at] && !at.In(got.Changed) {
						t.Fatalf("%v has changed, outside %v", at, got.Changed)
					}
				}
			}
			s, m, splits = got.Parts[0], after, splits+min(len(got.Parts)-1, 1)
			if s.flat == nil {
				tiled++
			}
		}
	})
	if least := seeded.Cases() / 5; !t.Failed() && (splits < least || tiled < least) {
		t.Errorf("only %d edits split a sprite, and %d left one tiled", splits, tiled)
	}
}
