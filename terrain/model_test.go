package terrain_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/terrain"
	"pgregory.net/rapid"
)

// A model is the slow, obvious twin of a map: a material for each pixel.
type model struct {
	bounds    image.Rectangle
	pixels    []terrain.Material
	diagonal  bool
	materials map[terrain.Material]terrain.Substance
}

// allMaterials has hardnesses 0 to 4, and every seventh is indestructible.
func allMaterials() map[terrain.Material]terrain.Substance {
	table := map[terrain.Material]terrain.Substance{terrain.Ground: {Hardness: 1}, terrain.Rock: {Indestructible: true}}
	for m := 3; m < 256; m++ {
		table[terrain.Material(m)] = terrain.Substance{Hardness: m % 5, Indestructible: m%7 == 0}
	}
	return table
}

func newModel(width, height int) *model {
	return &model{image.Rect(0, 0, width, height), make([]terrain.Material, width*height), true, allMaterials()}
}

// randomModel has one, a few or very many materials, so that every kind of tile occurs.
func randomModel(random *rand.Rand) *model {
	w := newModel(1+random.IntN(200), 1+random.IntN(140))
	w.diagonal = random.IntN(2) == 0
	paint := func(material func() terrain.Material, erase bool) {
		reference.Scribble(random, w.bounds, func(p image.Point, on bool) {
			if on && (erase || w.at(p) != terrain.Air) {
				w.set(p, material())
			} else if erase {
				w.set(p, terrain.Air)
			}
		})
	}
	paint(func() terrain.Material { return terrain.Ground }, true)
	for range random.IntN(3) {
		m := terrain.Material(2 + random.IntN(4))
		paint(func() terrain.Material { return m }, random.IntN(2) == 0)
	}
	if random.IntN(6) == 0 {
		paint(func() terrain.Material { return terrain.Material(1 + random.IntN(255)) }, false)
	}
	return w
}

// parseModel reads '.' as air, '#' as ground, 'R' as rock and a digit as that material.
func parseModel(art string) *model {
	rows := strings.Fields(art)
	w := newModel(len(rows[0]), len(rows))
	for p := range reference.Points(w.bounds) {
		w.set(p, terrain.Material(strings.IndexByte(".#R3456789", rows[p.Y][p.X])))
	}
	return w
}

func (w *model) at(p image.Point) terrain.Material {
	if !p.In(w.bounds) {
		return terrain.Air
	}
	return w.pixels[p.Y*w.bounds.Dx()+p.X]
}

func (w *model) set(p image.Point, m terrain.Material) { w.pixels[p.Y*w.bounds.Dx()+p.X] = m }

func (w *model) solid(p image.Point) bool { return w.at(p) != terrain.Air }

func (w *model) destroys(power int, p image.Point) bool {
	s := w.materials[w.at(p)]
	return w.solid(p) && !s.Indestructible && (power == 0 || s.Hardness <= power)
}

func (w *model) clone() *model {
	return &model{w.bounds, slices.Clone(w.pixels), w.diagonal, w.materials}
}

func (w *model) options() *terrain.Options {
	o := &terrain.Options{Materials: w.materials, MaterialAt: func(x, y int) terrain.Material { return w.at(image.Pt(x, y)) }}
	if !w.diagonal {
		o.Connectivity = bitmap.Four
	}
	return o
}

func (w *model) build(t rapid.TB) *terrain.Map {
	return must(terrain.New(w.bounds.Dx(), w.bounds.Dy(), w.options()))(t)
}

// must returns a function that fails the test on err, and otherwise gives v.
func must[T any](v T, err error) func(rapid.TB) T {
	return func(t rapid.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func (w *model) check(t rapid.TB, m *terrain.Map) {
	t.Helper()
	solid := 0
	for p := range reference.Points(w.bounds.Inset(-1)) {
		if got := m.Material(p.X, p.Y); got != w.at(p) || m.Solid(p.X, p.Y) != w.solid(p) {
			t.Fatalf("pixel %v is material %d, want %d", p, got, w.at(p))
		}
		if w.solid(p) {
			solid++
		}
	}
	if got := m.Count(terrain.Filter{}); got != solid || m.Bounds() != w.bounds {
		t.Fatalf("%d solid pixels in %v, want %d in %v", got, m.Bounds(), solid, w.bounds)
	}
}

func (w *model) randomPoint(random *rand.Rand) image.Point {
	return image.Pt(random.IntN(w.bounds.Dx()+20)-10, random.IntN(w.bounds.Dy()+20)-10)
}

// A cut is the stages of a blast or carve.
type cut struct {
	start, connected, kept, removed reference.Set
	inner                           func(image.Point) bool
	hitRock                         bool
}

// cut follows the steps of docs/blast.md to the letter, and changes nothing.
// nearest is nil in area mode.
func (w *model) cut(window image.Rectangle, inner, outer func(image.Point) bool, power int, nearest *image.Point) cut {
	window = window.Intersect(w.bounds)
	ground := func(p image.Point) bool { return p.In(window) && w.destroys(power, p) }
	covered := reference.Where(window, func(p image.Point) bool { return w.solid(p) && inner(p) })
	c, least := cut{start: reference.Set{}, inner: inner}, int64(math.MaxInt64)
	for p := range covered {
		c.hitRock = c.hitRock || !ground(p)
		if nearest != nil {
			least = min(least, reference.Distance2(p, *nearest))
		}
	}
	for p := range covered {
		if ground(p) && (nearest == nil || reference.Distance2(p, *nearest) == least) {
			c.start[p] = true
		}
	}
	c.connected = reference.Flood(c.start, w.diagonal, ground)
	beyond := reference.Where(window, func(p image.Point) bool { return c.connected[p] && !outer(p) })
	c.kept = reference.Flood(beyond, w.diagonal, func(p image.Point) bool { return c.connected[p] && !inner(p) })
	c.removed = reference.Where(window, func(p image.Point) bool { return c.connected[p] && !c.kept[p] })
	return c
}

func within(center image.Point, radius int) func(image.Point) bool {
	return func(p image.Point) bool { return reference.Distance2(p, center) <= int64(radius)*int64(radius) }
}

func outerRadius(b terrain.Blast) int {
	if b.Outer == 0 {
		return b.Radius + min(b.Radius, 20)
	}
	return b.Outer
}

func (w *model) blast(b terrain.Blast) cut {
	outer, nearest := outerRadius(b), &b.Center
	if b.Area {
		nearest = nil
	}
	window := image.Rect(b.Center.X, b.Center.Y, b.Center.X+1, b.Center.Y+1).Inset(-outer - 1)
	return w.cut(window, within(b.Center, b.Radius), within(b.Center, outer), b.Power, nearest)
}

func (w *model) randomBlast(random *rand.Rand) terrain.Blast {
	b := terrain.Blast{Center: w.randomPoint(random), Radius: random.IntN(1 + random.IntN(70)), Area: random.IntN(3) == 0}
	if random.IntN(4) > 0 {
		b.Outer = b.Radius + random.IntN(25)
	}
	if random.IntN(20) == 0 { // only the rim of a huge disc reaches the map
		const far = 1<<24 - 200
		b.Center.Y, b.Radius, b.Outer = b.Center.Y-far, far, far+random.IntN(25)
	}
	b.Power, b.Debris = random.IntN(2)*random.IntN(5), random.IntN(2) == 0
	return b
}

// remove checks a report against the pixels that should have gone, and removes them from the model.
func (w *model) remove(t rapid.TB, change terrain.Change, removed reference.Set) {
	t.Helper()
	if change.Removed != len(removed) || change.Added != 0 || change.Bounds != removed.Bounds() {
		t.Fatalf("removed %d in %v, want %d in %v", change.Removed, change.Bounds, len(removed), removed.Bounds())
	}
	w.checkCounts(t, change, removed)
	for p := range removed {
		w.set(p, terrain.Air)
	}
}

func (w *model) checkCounts(t rapid.TB, change terrain.Change, removed reference.Set) {
	t.Helper()
	var counts [256]int
	for p := range removed {
		counts[w.at(p)]++
	}
	for m, want := range counts {
		if got := change.RemovedOf(terrain.Material(m)); got != want {
			t.Fatalf("removed %d of material %d, want %d", got, m, want)
		}
	}
}

// applyCut checks the report of a blast or carve, and brings the model up to date.
func (w *model) applyCut(t rapid.TB, change terrain.Change, c cut, debris bool) {
	t.Helper()
	if change.HitRock != c.hitRock || (change.Debris != nil) != (debris && len(c.removed) > 0) {
		t.Fatalf("HitRock %v, want %v; debris %v", change.HitRock, c.hitRock, change.Debris)
	}
	if change.Debris != nil {
		w.checkPiece(t, change.Debris, c.removed)
		checkMask(t, "crumbs", change.Crumbs, reference.Where(w.bounds, func(p image.Point) bool { return c.removed[p] && !c.inner(p) }))
	}
	w.remove(t, change, c.removed)
}

func (w *model) checkPiece(t rapid.TB, piece *terrain.Piece, want reference.Set) {
	t.Helper()
	checkMask(t, "piece", piece.Mask, want)
	var x, y float64
	for p := range want {
		x, y = x+float64(p.X)+0.5, y+float64(p.Y)+0.5
		if got := piece.Material(p.X, p.Y); got != w.at(p) {
			t.Fatalf("the piece's pixel %v is material %d, want %d", p, got, w.at(p))
		}
	}
	n := float64(len(want))
	if piece.Area != len(want) || piece.Mask.Bounds() != want.Bounds() || math.Abs(piece.Centroid.X-x/n)+math.Abs(piece.Centroid.Y-y/n) > 1e-9 {
		t.Fatalf("piece of %d pixels round %v, want %d round (%v, %v)", piece.Area, piece.Centroid, len(want), x/n, y/n)
	}
}

func checkMask(t rapid.TB, what string, m *bitmap.Mask, want reference.Set) {
	t.Helper()
	for p := range m.Points() {
		if !want[p] {
			t.Fatalf("%s: pixel %v should not be set", what, p)
		}
	}
	if m.Count() != len(want) {
		t.Fatalf("%s: %d pixels, want %d", what, m.Count(), len(want))
	}
}
