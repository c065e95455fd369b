package levels_test

import (
	"flag"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/crater2d/crater/cmd/internal/play/sandbox/levels"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

var cases = flag.Uint64("cases", 1, "generate each scene with this many seeds")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestScenesStandStillUntilTouched(t *testing.T) {
	for seed := range *cases * levels.Count {
		level := must(levels.Generate(seed))
		if loose := must(level.Map.Unanchored(terrain.Anchors{})); len(loose) > 0 {
			t.Errorf("%s %d: ground hangs in the air at %v", level.Name, seed, loose[0].Centroid)
		}
		w := must(rules.New(level))
		before := level.Map.Hash()
		for range 60 {
			must(w.Tick(rules.Hand{}))
		}
		if _, length := w.Timeline(); length > 0 || level.Map.Hash() != before || w.Space.Len() != len(level.Bodies) {
			t.Errorf("%s %d: %d frames of action, and %d of %d bodies", level.Name, seed, length, w.Space.Len(), len(level.Bodies))
		}
		i := 0
		for _, b := range w.Space.Bodies() {
			drawn := level.Bodies[i].Centroid
			if i++; b.Position.Sub(drawn).Len() > 4 || b.Rotation.Axes()[0].X < 0.995 {
				t.Errorf("%s %d: the body drawn at %v has moved to %v, facing %v", level.Name, seed, drawn, b.Position, b.Rotation.Axes()[0])
			}
		}
	}
}

func TestComputerWrecksEachSceneAndRewindingReplaysIt(t *testing.T) {
	const ticks = 300
	for seed := range *cases * levels.Count {
		level := must(levels.Generate(seed))
		w, computer := must(rules.New(level)), rules.NewComputer(level)
		hashes, mostAwake := map[int]uint64{}, 0
		for range ticks {
			hand, _, err := computer.Next(w)
			if err != nil {
				t.Fatal(err)
			}
			must(w.Tick(hand))
			if position, _ := w.Timeline(); hashes[position] == 0 {
				hashes[position] = w.Space.Hash()
			}
			mostAwake = max(mostAwake, w.Awake())
		}
		if mostAwake < len(level.Bodies)/2 {
			t.Errorf("%s: at most %d bodies woke", level.Name, mostAwake)
		}
		for position := len(hashes) - 2; position > 0; position -= 13 {
			if err := w.Seek(position); err != nil || w.Space.Hash() != hashes[position] {
				t.Errorf("%s: frame %d has another hash, or the error %v", level.Name, position, err)
			}
		}
	}
}

func TestSmallPictureGetsAFloorAndKeepsItsColours(t *testing.T) {
	sprite := rules.Crate(image.Rect(0, 0, 18, 18)).Colors
	m := must(levels.FromMap(must(terrain.FromImage(sprite, nil)), 1)).Map
	ground := m.Mask(m.Bounds(), terrain.Only(terrain.Ground))
	at := ground.Extent()
	if ground.Count() != 18*18 || at.Min.X < 100 || at.Min.Y < 50 || m.Material(0, at.Max.Y) != terrain.Rock {
		t.Fatalf("%d pixels lie in %v of %v", ground.Count(), at, m.Bounds())
	}
	if string(m.Image(at).Pix) != string(sprite.Pix) {
		t.Error("the colours have changed")
	}
}

func TestOwnMaterialsBecomeTheirLike(t *testing.T) {
	own := must(terrain.New(4, 1, &terrain.Options{
		MaterialAt: func(x, _ int) terrain.Material { return rules.Sand + terrain.Material(x) },
		Materials: map[terrain.Material]terrain.Substance{
			rules.Sand: {Name: "gold", Hardness: 9}, rules.Sand + 1: {Phase: terrain.Liquid},
			rules.Sand + 2: {Indestructible: true}, rules.Sand + 3: {Phase: terrain.Powder},
		},
	}))
	m := must(levels.FromMap(own, 1)).Map
	at := m.Mask(m.Bounds(), terrain.Only(terrain.Ground)).Extent().Min
	for x, want := range []terrain.Material{terrain.Ground, rules.Water, terrain.Rock, rules.Sand} {
		if got := m.Material(at.X+x, at.Y); got != want {
			t.Errorf("pixel %d is %d, want %d", x, got, want)
		}
	}
	water := at.Add(image.Pt(1, 0))
	must(m.Plot(terrain.Plot{Pixels: []terrain.Pixel{{At: water}}}))
	if c := m.Image(m.Bounds()).NRGBAAt(water.X, water.Y); c != (color.NRGBA{}) {
		t.Errorf("the water left %v behind", c)
	}
}

func TestFlattenedSceneOpensAsItWas(t *testing.T) {
	level := must(levels.Generate(1))
	flat := must(rules.New(level)).Flatten()
	if stone := terrain.Only(rules.Stone); flat.Count(stone) < level.Map.Count(stone)+20000 {
		t.Errorf("only %d pixels of stone: the blocks are missing", flat.Count(stone))
	}
	if must(levels.FromMap(flat, 1)).Map.Hash() != flat.Hash() {
		t.Error("the level changed on opening")
	}
}

func TestHugeLevelIsRefused(t *testing.T) {
	if _, err := levels.FromMap(must(terrain.New(9000, 9000, nil)), 1); err == nil || !strings.Contains(err.Error(), "9000 × 9000") {
		t.Errorf("got %v", err)
	}
}

func TestALevelInStockMaterialsBurns(t *testing.T) {
	own := scenes.StockMap(60, 40, func(p image.Point) terrain.Material {
		return []terrain.Material{stock.Smoke, terrain.Air, stock.BurningWood, stock.Wood}[p.Y/10]
	})
	w := must(rules.New(must(levels.FromMap(own, 1))))
	for range 1500 {
		must(w.Tick(rules.Hand{}))
	}
	m := w.Space.Map()
	if wood, sky := m.Count(terrain.Only(stock.Wood)), m.Image(m.Bounds()).NRGBAAt(160, 105); wood > 100 || sky.A != 0 {
		t.Errorf("%d of 600 pixels of wood are left, and where the smoke was is %v", wood, sky)
	}
}
