package main

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/gas"
	"github.com/crater2d/crater/internal/matter/react"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{70, "reactions", "Reactions and gas alone, on 2048 × 1024", benchReactions})
	register(section{71, "fire", "Fire in a space: whole steps", benchFire})
	register(section{72, "stock", "A step with all of package stock defined, and with only what the scene uses", benchStock})
}

const fireWidth, fireHeight = 2048, 1024

// A blaze is a map, and the rules by which it burns.
type blaze struct {
	name    string
	steps   int
	level   func() *terrain.Map
	options func() *crater.Options
}

// woodland is the forest-fire model, seen from above: 7 pixels in 10 are trees, and some of those are alight.
func woodland(name string, steps int, lit func(image.Point) bool) blaze {
	const spread, burnOut = 0.2, 0.02
	level := func() *terrain.Map {
		random := rand.New(rand.NewPCG(1, 1))
		return scenes.StockMap(fireWidth, fireHeight, func(p image.Point) terrain.Material {
			switch {
			case random.IntN(10) >= 7:
				return stock.Dirt
			case lit(p):
				return stock.BurningWood
			}
			return stock.Wood
		})
	}
	return blaze{name, steps, level, func() *crater.Options {
		return &crater.Options{
			Reactions: []crater.Reaction{{Of: stock.Wood, Beside: stock.BurningWood, Into: stock.BurningWood, BesideInto: stock.BurningWood, Chance: spread}},
			Decays:    []crater.Decay{{Of: stock.BurningWood, Into: stock.Charcoal, Chance: burnOut}},
		}
	}}
}

func alongOneSide(p image.Point) bool { return p.X == 0 }

func inEveryTile(p image.Point) bool { return p.X%64 == 20 && p.Y%64/2 == 10 }

func forest(name string, terraces int, options func() *crater.Options) blaze {
	return blaze{name, 1000, func() *terrain.Map { return scenes.Forest(fireWidth, fireHeight, terraces) }, options}
}

// unbreakable is the stock options without strength and toughness.
func unbreakable() *crater.Options {
	o := stock.Options()
	for m, matter := range o.Matter {
		matter.Strength, matter.Toughness = 0, 0
		o.Matter[m] = matter
	}
	return o
}

// chemistryOf returns a step of only the gas and the reactions of a map.
func chemistryOf(m *terrain.Map, o *crater.Options) (step func()) {
	var reactions []react.Reaction
	var decays []react.Decay
	for _, r := range o.Reactions {
		reactions = append(reactions, react.Reaction{
			Of: store.Material(r.Of), Beside: store.Material(r.Beside), Into: store.Material(r.Into), BesideInto: store.Material(r.BesideInto), Chance: r.Chance,
		})
	}
	for _, d := range o.Decays {
		decays = append(decays, react.Decay{Of: store.Material(d.Of), Into: store.Material(d.Into), Chance: d.Chance})
	}
	pixels, steps := edit.Of(m).Store(), 0
	engine, rising := react.New(must(react.NewTable(reactions, decays, pixels.Rules)), pixels, nil), new(gas.Flow)
	return func() {
		steps++
		engine.Begin(uint64(steps))
		engine.RollMap(func(image.Rectangle) {})
		engine.Resolve()
		engine.WriteMap(func(place image.Point, from, into store.Material, made *store.Sparse, _ int) {
			if into != store.Air && pixels.Gas.Sees(into) && (from == store.Air || !pixels.Gas.Sees(from)) {
				held := rising.Hold(place)
				grid.Or(held[:], held[:], made.Plane()[:])
			}
		})
		rising.Step(pixels, steps, nil)
	}
}

func benchReactions(t *table) error {
	t.header("Scene", "Wood burnt", "A step", "The byte loop", "Speed")
	for _, scene := range []blaze{
		woodland("Woodland from above, lit along one side", 1000, alongOneSide),
		woodland("Woodland from above, lit in every tile", 200, inEveryTile),
		forest("25 stock trees, with flames and smoke", 1, stock.Options),
		forest("100 stock trees, with flames and smoke", 4, stock.Options),
	} {
		var m *terrain.Map
		var bytes *byteFire
		var ours func()
		start := scene.level().Snapshot()
		rounds := func(step func()) func() int {
			return func() int {
				for range scene.steps {
					step()
				}
				return scene.steps
			}
		}
		ns := t.race(
			contender{func() { m = scene.level(); ours = chemistryOf(m, scene.options()) }, rounds(func() { ours() })},
			contender{func() { bytes = newByteFire(start.Map(), scene.options()) }, rounds(func() { bytes.step() })},
		)
		wood := start.Map().Count(terrain.Only(stock.Wood))
		burnt, theirs := wood-m.Count(terrain.Only(stock.Wood)), wood-bytes.count(stock.Wood)
		if math.Abs(float64(burnt-theirs)) > 0.25*float64(burnt) {
			return fmt.Errorf("%s: %d pixels burnt, and %d in the byte loop", scene.name, burnt, theirs)
		}
		t.row(scene.name, fmt.Sprint(burnt), duration(ns[0]), duration(ns[1]), times(ns[1], ns[0]))
	}
	return nil
}

func benchFire(t *table) error {
	t.header("Scene", "Mean step", "In pile steps", "Worst step")
	row := func(name string, steps int, build func() *crater.Space) {
		cost := t.timeSteps(steps, func() func() { return build().Step })
		t.row(name, duration(cost.mean), times(cost.mean, cost.pile), duration(cost.worst))
	}
	for _, scene := range []blaze{
		woodland("Woodland from above, lit in every tile", 200, inEveryTile),
		forest("25 stock trees that burn and fall, with no strength or toughness", 1, unbreakable),
		forest("The same, with those", 1, stock.Options),
		forest("100 such trees", 4, stock.Options),
	} {
		row(scene.name, scene.steps, func() *crater.Space { return crater.NewSpace(scene.level(), scene.options()) })
	}
	row("100 burning crates in stacks of four, with no strength or toughness", 400, func() *crater.Space { return scenes.Bonfire(100, unbreakable()) })
	row("The same, with those", 400, func() *crater.Space { return scenes.Bonfire(100, stock.Options()) })
	return nil
}

func benchStock(t *table) error {
	t.header("Scene", "Only what it uses", "All of stock", "Ratio")
	pegs := newAvalanche(sand)
	bowl, rocks := scenes.Pile(300, 0)
	for _, scene := range []struct {
		name   string
		steps  int
		size   image.Point
		at     func(x, y int) terrain.Material
		bodies []crater.Body
	}{
		{"Half a million grains of sand through pegs", 50, pegs.size, func(x, y int) terrain.Material {
			return [...]terrain.Material{sand: stock.Sand, terrain.Rock: terrain.Rock}[pegs.pixels[y*pegs.size.X+x]]
		}, nil},
		{"The pile of 300 rocks", pileSteps, bowl.Bounds().Size(), bowl.Material, rocks},
		{"Wood and water at rest", 10_000, image.Pt(fireWidth, fireHeight), func(_, y int) terrain.Material {
			return [...]terrain.Material{terrain.Air, terrain.Air, stock.Water, stock.Wood}[4*y/fireHeight]
		}, nil},
	} {
		level, everything := stock.Terrain(), stock.Terrain()
		level.MaterialAt, everything.MaterialAt = scene.at, scene.at
		whole := must(terrain.New(scene.size.X, scene.size.Y, level))
		few := &crater.Options{Gravity: scenes.Gravity, Matter: map[terrain.Material]crater.Matter{}}
		for m := range level.Materials {
			if whole.Count(terrain.Only(m)) == 0 {
				delete(level.Materials, m)
			} else {
				few.Matter[m] = stock.Options().Matter[m]
			}
		}
		run := func(level *terrain.Options, o *crater.Options) contender {
			var s *crater.Space
			return contender{func() {
				s = scenes.Fill(must(terrain.New(scene.size.X, scene.size.Y, level)), scene.bodies, o)
				for range min(scene.steps/10, 200) {
					s.Step()
				}
			}, func() int {
				for range scene.steps {
					s.Step()
				}
				return scene.steps
			}}
		}
		ns := t.race(run(level, few), run(everything, stock.Options()))
		t.row(scene.name, duration(ns[0]), duration(ns[1]), times(ns[1], ns[0]))
	}
	return nil
}
