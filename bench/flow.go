package main

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{39, "flow", "Loose matter: a step of half a million pixels through pegs, on 2048 × 1024", benchFlow})
	register(section{40, "flowrest", "Loose matter: a step of a quiet map", benchQuietFlow})
}

const (
	sand terrain.Material = 3 + iota
	water
	gravel
	oil
)

// looseMaterials defines the given ones of sand, water, gravel and oil.
func looseMaterials(materials ...terrain.Material) map[terrain.Material]terrain.Substance {
	defined := map[terrain.Material]terrain.Substance{}
	for _, m := range materials {
		defined[m] = terrain.Substance{Phase: terrain.Powder}
		if m == water || m == oil {
			defined[m] = terrain.Substance{Phase: terrain.Liquid}
		}
	}
	return defined
}

// An avalanche is a board of pegs, whose top half was filled at random and has fallen for a while.
type avalanche struct {
	size      image.Point
	pixels    []uint8
	materials map[terrain.Material]terrain.Substance
}

const avalancheWarmUp, avalancheSteps = 200, 50

func newAvalanche(materials ...terrain.Material) *avalanche {
	const grains, pitch, radius = 500_000, 32, 4
	a := &avalanche{size: image.Pt(2048, 1024), materials: looseMaterials(materials...)}
	a.pixels = make([]uint8, a.size.X*a.size.Y)
	for i := range a.pixels {
		x, y := i%a.size.X, i/a.size.X
		if dx, dy := (x+y/pitch*pitch/2)%pitch-pitch/2, y%pitch-pitch/2; dx*dx+dy*dy <= radius*radius {
			a.pixels[i] = uint8(terrain.Rock)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for placed := 0; placed < grains; {
		if p := &a.pixels[random.IntN(len(a.pixels)/2)]; *p == 0 {
			*p = uint8(materials[placed%len(materials)])
			placed++
		}
	}
	m := a.newMap()
	for step := range avalancheWarmUp {
		m.Flow(step)
	}
	a.pixels = pixelsOf(m)
	return a
}

func (a *avalanche) newMap() *terrain.Map {
	return must(terrain.New(a.size.X, a.size.Y, &terrain.Options{Materials: a.materials, MaterialAt: func(x, y int) terrain.Material {
		return terrain.Material(a.pixels[y*a.size.X+x])
	}}))
}

func pixelsOf(m *terrain.Map) (pixels []uint8) {
	for y := range m.Bounds().Dy() {
		for x := range m.Bounds().Dx() {
			pixels = append(pixels, uint8(m.Material(x, y)))
		}
	}
	return pixels
}

// contender steps a new copy of the avalanche in *m, and calls after, unless it is nil, at each step.
func (a *avalanche) contender(m **terrain.Map, after func(*terrain.Map)) contender {
	step := func(n int) {
		if (*m).Flow(avalancheWarmUp + n); after != nil {
			after(*m)
		}
	}
	return contender{
		prepare: func() {
			*m = a.newMap()
			step(0) // makes the scratch space
		},
		round: func() int {
			for n := range avalancheSteps {
				step(1 + n)
			}
			return avalancheSteps
		},
	}
}

func benchFlow(t *table) error {
	var m, other *terrain.Map
	var bytes *byteSand
	a := newAvalanche(sand)
	var changed []image.Rectangle
	var seen terrain.Revision
	screen := image.NewRGBA(image.Rectangle{Max: a.size})
	redraw := func(m *terrain.Map) {
		changed, seen = m.AppendChanges(changed[:0], seen), m.Revision()
		for _, r := range changed {
			m.Draw(screen.SubImage(r).(*image.RGBA))
		}
	}
	rows := []struct {
		name string
		contender
	}{
		{"Sand, a byte a pixel", contender{
			prepare: func() {
				bytes = newByteSand(a.size, a.pixels)
				bytes.step(avalancheWarmUp)
			},
			round: func() int {
				for n := range avalancheSteps {
					bytes.step(avalancheWarmUp + 1 + n)
				}
				return avalancheSteps
			},
		}},
		{"Sand", a.contender(&m, nil)},
		{"Sand, with `Hash` at each step", a.contender(&other, func(m *terrain.Map) { m.Hash() })},
		{"Sand, with `Draw` of all that changed", a.contender(&other, redraw)},
		{"Water", newAvalanche(water).contender(&other, nil)},
		{"Sand and water", newAvalanche(sand, water).contender(&other, nil)},
		{"Two powders and two liquids", newAvalanche(sand, water, gravel, oil).contender(&other, nil)},
	}
	var contenders []contender
	for _, row := range rows {
		contenders = append(contenders, row.contender)
	}
	ns := t.race(contenders...)
	if !slices.Equal(pixelsOf(m), bytes.pixels()) {
		return errors.New("the byte-a-pixel loop has other pixels")
	}
	t.header("Scene", "A step", "Speed against the byte loop's sand")
	for i, row := range rows {
		t.row(row.name, duration(ns[i]), times(ns[0], ns[i]))
	}
	return nil
}

// shore returns a map at rest: ground, a dune and a lake under 300 rows of air, with an open shaft at x = 500.
func shore(size image.Point) *terrain.Map {
	m := must(terrain.New(size.X, size.Y, &terrain.Options{
		Materials: looseMaterials(sand, water), OpenEdges: terrain.Edges{Bottom: true}, NoPicture: true,
	}))
	fill := func(material terrain.Material, x0, y0, x1, y1 int) {
		must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(x0, y0, x1, y1)), Material: material}))
	}
	fill(terrain.Ground, 0, 300, 480, size.Y)
	fill(terrain.Ground, 520, 300, 600, size.Y)
	fill(terrain.Ground, 600, 800, size.X, size.Y)
	fill(sand, 600, 600, size.X, 800)
	fill(water, 600, 310, size.X, 600)
	fill(terrain.Rock, 490, 200, 510, 204)
	return m
}

func benchQuietFlow(t *table) error {
	const steps = 5 // short rounds, so that the lake rises little
	taps := []struct {
		name     string
		material terrain.Material
		x        int
	}{
		{"A trickle of sand down the shaft, 1024 pixels high", sand, 499},
		{"A trickle of water down the shaft", water, 499},
		{"A trickle of water into the lake, which is nearly as wide as the map", water, 1300},
	}
	var contenders []contender
	sizes := []image.Point{{2048, 1024}, {20480, 1024}}
	for _, size := range sizes {
		resting := shore(size)
		if moved := resting.Flow(0); moved != 0 {
			return fmt.Errorf("%d pixels of the shore move", moved)
		}
		contenders = append(contenders, contender{round: func() int {
			for step := range 1000 {
				resting.Flow(step)
			}
			return 1000
		}})
		for _, tap := range taps {
			m, step := shore(size), 0
			trickle := func() int {
				for range steps {
					must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(tap.x, 0, tap.x+2, 1)), Material: tap.material}))
					m.Flow(step)
					step++
				}
				return steps
			}
			for step < 2*size.Y {
				trickle()
			}
			contenders = append(contenders, contender{round: trickle})
		}
	}
	blasted := shore(sizes[0])
	whole := blasted.Snapshot()
	ns := t.race(append(contenders, contender{
		prepare: func() { _ = blasted.Restore(whole) }, // it is the map's own snapshot
		round: func() int {
			for i := range 25 {
				must(blasted.Blast(terrain.Blast{Center: image.Pt(50+i%5*90, 350+i/5*100), Radius: 30}))
			}
			return 25
		},
	})...)
	t.header("Scene", "2048 × 1024", "20480 × 1024", "Ratio")
	rows := 1 + len(taps)
	for i := range rows {
		name := "At rest, with a dune and a lake"
		if i > 0 {
			name = taps[i-1].name
		}
		t.row(name, duration(ns[i]), duration(ns[rows+i]), times(ns[rows+i], ns[i]))
	}
	t.row("For scale: a blast of radius 30", duration(ns[2*rows]), "", "")
	return nil
}
