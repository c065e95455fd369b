// Package bytemap is the reference implementation of a map for the tests of the
// internal packages: a byte for each pixel.
package bytemap

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/testkit/reference"
)

// Materials is how many materials a Map defines: enough for every form of tile.
// Material m has hardness m, and only store.Rock is indestructible.
const Materials = 12

// A Map is a material for each pixel.
type Map struct {
	*store.Rules
	pixels []store.Material
}

// New returns a map of air.
func New(width, height int, diagonal bool) *Map {
	custom := map[store.Material]store.Substance{}
	for m := 3; m <= Materials; m++ {
		custom[store.Material(m)] = store.Substance{Hardness: m}
	}
	rules, err := store.NewRules(width, height, diagonal, custom)
	if err != nil {
		panic(err)
	}
	return &Map{rules, make([]store.Material, width*height)}
}

// Parse reads rows that are parted by spaces: '.' is air, '#' ground, 'R' rock,
// and a digit that material. The map has 8-connectivity.
func Parse(art string) *Map {
	rows := strings.Fields(art)
	m := New(len(rows[0]), len(rows), true)
	for p := range reference.Points(m.Bounds()) {
		m.Set(p, store.Material(strings.IndexByte(".#R3456789", rows[p.Y][p.X])))
	}
	return m
}

// Random returns a map of a few tiles, with one, a few or many materials.
func Random(random *rand.Rand) *Map {
	m := New(1+random.IntN(150), 1+random.IntN(140), random.IntN(2) == 0)
	reference.Scribble(random, m.Bounds(), func(p image.Point, on bool) {
		m.Set(p, store.Air)
		if on {
			m.Set(p, store.Ground)
		}
	})
	if others := [...]int{0, 1, 3, Materials - 1}[random.IntN(4)]; others > 0 {
		reference.Scribble(random, m.Bounds(), func(p image.Point, on bool) {
			if on && m.Solid(p) {
				m.Set(p, store.Material(2+random.IntN(others)))
			}
		})
	}
	return m
}

// At returns the material of a pixel, which is Air outside the map.
func (m *Map) At(p image.Point) store.Material {
	if !p.In(m.Bounds()) {
		return store.Air
	}
	return m.pixels[p.Y*m.Width+p.X]
}

// Solid reports whether a pixel is anything but air.
func (m *Map) Solid(p image.Point) bool { return m.At(p) != store.Air }

// Set sets the material of a pixel that is inside the map.
func (m *Map) Set(p image.Point, material store.Material) { m.pixels[p.Y*m.Width+p.X] = material }

// Clone returns a copy of m.
func (m *Map) Clone() *Map { return &Map{m.Rules, slices.Clone(m.pixels)} }

// Store returns a new store with m's pixels.
func (m *Map) Store() *store.Store {
	s := store.New(m.Rules)
	for place, part := range store.TilesOver(m.Bounds()) {
		var where store.Plane
		var cells store.Cells
		for p := range reference.Points(part) {
			if x, y := p.X&store.TileMask, p.Y&store.TileMask; m.Solid(p) {
				where[y] |= 1 << x
				cells.Row(y)[x] = uint8(m.At(p))
			}
		}
		s.WriteCells(place, &where, &cells, nil)
	}
	s.ClearJournal()
	return &s
}

// Differences returns the pixels at which s is not like m.
func (m *Map) Differences(s *store.State) reference.Set {
	return reference.Where(m.Bounds().Inset(-1), func(p image.Point) bool { return s.At(p.X, p.Y) != m.At(p) })
}

// SetOf returns the set pixels of g.
func SetOf(g *grid.Grid) reference.Set {
	set := reference.Set{}
	for p := range g.Points() {
		set[p] = true
	}
	return set
}
