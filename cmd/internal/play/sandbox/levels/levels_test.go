package levels_test

import (
	"flag"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/levels"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/collide"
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

// A run is a scene that the computer plays.
type run struct {
	*rules.World
	t        *testing.T
	level    *rules.Level
	computer *rules.Computer
	hashes   map[int]uint64
	cracks   int // in bodies and in the map
	strip    scenes.Strip
}

func (r *run) play(ticks int) {
	for range ticks {
		hand, _, err := r.computer.Next(r.World)
		if err != nil {
			r.t.Fatal(err)
		}
		must(r.Tick(hand))
		r.cracks += len(r.Space.LastStep().Cracks)
		if position, _ := r.Timeline(); position%47 == 46 && r.hashes[position] == 0 {
			r.hashes[position] = r.Space.Hash()
			r.strip.Add(r.Space)
		}
	}
}

// count returns how many pixels of a material the map has in a rectangle of the scene's drawing.
func (r *run) count(m terrain.Material, x0, y0, x1, y1 int) int {
	return r.level.Map.Mask(image.Rect(x0, y0, x1, y1).Add(image.Pt(96, 400)), terrain.Only(m)).Count()
}

// moved counts the bodies that are over a distance from where they were drawn.
func (r *run) moved(distance float64) (count int) {
	i := 0
	for _, b := range r.Space.Bodies() {
		if drawn := r.level.Bodies.Pieces; i < len(drawn) && b.Position.Sub(drawn[i].Centroid).Len() > distance {
			count++
		}
		i++
	}
	return count
}

func (r *run) want(ok bool, what string) {
	r.t.Helper()
	if !ok {
		r.t.Errorf("it is not so that %s", what)
	}
}

var stories = map[string]func(*run){
	"Castle": func(r *run) {
		r.play(100)
		r.want(r.cracks > 0 && r.count(stock.Stone, 400, 100, 460, 200) == 0, "the blasted tower cracks off")
		leaning := r.Space.Len()
		r.play(80)
		r.want(r.Space.Len() >= leaning+4, "it shatters where it lands")
	},
	"Dam": func(r *run) {
		r.play(100)
		r.want(r.count(stock.Stone, 236, 170, 264, 250) > 2000 && r.count(stock.Water, 320, 270, 420, 318) > 100, "the holed dam stands and jets")
		r.play(260)
		r.want(r.count(stock.Stone, 236, 170, 264, 250) == 0, "it bursts")
		r.want(r.moved(12) >= 9, "the wave takes the village")
		r.want(r.count(stock.Water, 570, 200, 736, 318) > 300, "the chimney does not hold the lake back")
	},
	"Bridge": func(r *run) {
		r.play(110)
		for _, j := range r.Space.Joints() {
			wheel, _ := r.Space.Body(j.B)
			r.want(j.Kind != crater.Wheel || wheel.Spin > 0.15, "each wheel turns")
		}
		r.want(r.cracks == 0, "the steel span bears the train")
		r.play(100)
		engine, _ := r.Vehicle()
		r.want(r.count(stock.Wood, 330, 130, 470, 180) == 0 && engine.Y > 400+180, "the timber span gives way")
	},
	"Mill": func(r *run) {
		r.play(420)
		for _, j := range r.Space.Joints() {
			wheel, _ := r.Space.Body(j.B)
			r.want(j.Kind != crater.Hinge || wheel.Spin > 0.005 && j.Motor.Max == 0, "the stream turns the wheel")
		}
		r.want(r.count(stock.Wood, 270, 80, 500, 200) < 100 && r.count(stock.Fire, 270, 80, 560, 300) > 500, "the mill burns down")
	},
	"Sand cave": func(r *run) {
		r.play(110)
		r.want(r.count(stock.Sand, 200, 170, 440, 330) > 100, "sand runs through the roof")
	},
}

func TestEachSceneWaitsThenTellsItsStoryAndRewinds(t *testing.T) {
	for seed := range *cases * levels.Count {
		level := must(levels.Generate(seed + 1))
		t.Run(level.Name, func(t *testing.T) {
			if loose := must(level.Map.Unanchored(terrain.Anchors{})); len(loose) > 0 {
				t.Errorf("ground hangs in the air at %v", loose[0].Centroid)
			}
			r := &run{World: must(rules.New(level)), t: t, level: level, computer: rules.NewComputer(level), hashes: map[int]uint64{}}
			r.strip.View = level.Focus
			before := level.Map.Hash()
			for range 20 {
				must(r.Tick(rules.Hand{}))
			}
			_, length := r.Timeline()
			r.want(level.Name == "Mill" || length == 0 && level.Map.Hash() == before, "it waits")
			r.want(r.Space.Len() == len(level.Bodies.Pieces) && r.moved(4) == 0, "the bodies are where they were drawn")

			stories[level.Name](r)
			r.strip.Write(t, "sandbox-"+level.Name, 3)
			for _, position := range slices.Backward(slices.Sorted(maps.Keys(r.hashes))) {
				if err := r.Seek(position); err != nil || r.Space.Hash() != r.hashes[position] {
					t.Errorf("frame %d has another hash, or the error %v", position, err)
				}
			}
		})
	}
}

func TestTheTowerShattersWhereverItsCornerIsBlasted(t *testing.T) {
	for k := range 3 * *cases {
		w := must(rules.New(must(levels.Generate(1))))
		must(w.Tick(rules.Hand{Tool: rules.Blast, At: collide.Vec{X: 544 + float64(k*3%8), Y: 682 - float64(k*5%16)}, Clicked: true}))
		for range 220 {
			must(w.Tick(rules.Hand{}))
		}
		blocks := 0
		for _, b := range w.Space.Bodies() {
			if b.Position.X > 496 && b.Piece.Mask.Count() > 150 {
				blocks++
			}
		}
		if blocks < 3 {
			t.Errorf("case %d: it lies in %d blocks", k, blocks)
		}
	}
}

func TestAPictureBehavesAsWhatItIsMadeOf(t *testing.T) {
	picture := must(terrain.FromImage(rules.Crate(image.Rect(0, 0, 60, 60)).Colors, nil))
	shards := map[terrain.Material]int{}
	for _, solid := range []terrain.Material{terrain.Ground, stock.Stone, stock.Wood, stock.Glass} {
		w := must(rules.New(must(levels.FromMap(picture, solid, 1))))
		m := w.Space.Map()
		if at := m.Mask(m.Bounds(), terrain.Only(solid)).Extent(); string(m.Image(at).Pix) != string(picture.Image(picture.Bounds()).Pix) {
			t.Errorf("material %d has not the picture's shape and colours", solid)
		}
		must(w.Tick(rules.Hand{Tool: rules.Ignite, At: collide.Vec{X: 188, Y: 150}, Clicked: true}))
		if burns := m.Count(terrain.Only(stock.BurningWood)) > 0; burns != (solid == stock.Wood) {
			t.Errorf("material %d burns: %v", solid, burns)
		}
		must(w.Tick(rules.Hand{Tool: rules.Blast, At: collide.Vec{X: 130, Y: 120}, Clicked: true}))
		shards[solid] = w.Space.Len()
	}
	if shards[terrain.Ground] > 0 || shards[stock.Glass] <= shards[stock.Stone] {
		t.Errorf("the shards of each material are %v", shards)
	}
}

func TestSmallPictureGetsAFloorAndKeepsItsColours(t *testing.T) {
	sprite := rules.Crate(image.Rect(0, 0, 18, 18)).Colors
	m := must(levels.FromMap(must(terrain.FromImage(sprite, nil)), terrain.Ground, 1)).Map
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
		MaterialAt: func(x, _ int) terrain.Material { return stock.Sand + terrain.Material(x) },
		Materials: map[terrain.Material]terrain.Substance{
			stock.Sand: {Name: "gold", Hardness: 9}, stock.Sand + 1: {Phase: terrain.Liquid},
			stock.Sand + 2: {Indestructible: true}, stock.Sand + 3: {Phase: terrain.Powder},
		},
	}))
	m := must(levels.FromMap(own, terrain.Ground, 1)).Map
	at := m.Mask(m.Bounds(), terrain.Only(terrain.Ground)).Extent().Min
	for x, want := range []terrain.Material{terrain.Ground, stock.Water, terrain.Rock, stock.Sand} {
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
	if stone := terrain.Only(stock.Stone); flat.Count(stone) < level.Map.Count(stone)+8000 {
		t.Errorf("only %d pixels of stone: the blocks are missing", flat.Count(stone))
	}
	if must(levels.FromMap(flat, terrain.Ground, 1)).Map.Hash() != flat.Hash() {
		t.Error("the level changed on opening")
	}
}

func TestHugeLevelIsRefused(t *testing.T) {
	if _, err := levels.FromMap(must(terrain.New(9000, 9000, nil)), terrain.Ground, 1); err == nil || !strings.Contains(err.Error(), "9000 × 9000") {
		t.Errorf("got %v", err)
	}
}

func TestALevelInStockMaterialsBurns(t *testing.T) {
	own := scenes.StockMap(60, 40, func(p image.Point) terrain.Material {
		return []terrain.Material{stock.Smoke, terrain.Air, stock.BurningWood, stock.Wood}[p.Y/10]
	})
	w := must(rules.New(must(levels.FromMap(own, terrain.Ground, 1))))
	for range 1500 {
		must(w.Tick(rules.Hand{}))
	}
	m := w.Space.Map()
	if wood, sky := m.Count(terrain.Only(stock.Wood)), m.Image(m.Bounds()).NRGBAAt(160, 105); wood > 100 || sky.A != 0 {
		t.Errorf("%d of 600 pixels of wood are left, and where the smoke was is %v", wood, sky)
	}
}

func TestAFallenSpanLeavesOneLevelAndDryTriangles(t *testing.T) {
	level := must(levels.Generate(3))
	r := &run{World: must(rules.New(level)), t: t, level: level}
	for _, x := range []float64{422, 570} {
		must(r.Tick(rules.Hand{Tool: rules.Slice, From: collide.Vec{X: x, Y: 520}, At: collide.Vec{X: x, Y: 590}, Released: true}))
	}
	for i := 0; i < 1500 && !r.AtRest(); i++ {
		must(r.Tick(rules.Hand{}))
	}
	var surfaces []int
	for _, x := range []int{360, 419, 573, 632} {
		top, _ := level.Map.GroundBelow(x, 0, terrain.Only(stock.Water))
		surfaces = append(surfaces, top.Y)
	}
	if !r.AtRest() || slices.Max(surfaces)-slices.Min(surfaces) > 1 {
		t.Errorf("the river stands at %v; at rest: %v", surfaces, r.AtRest())
	}
	r.want(r.count(stock.Water, 365, 280, 435, surfaces[0]-400+4) == 0, "the truss is dry")
}

// BenchmarkScenes plays each scene's script and rewinds it, and reports the ticks without their drawing.
func BenchmarkScenes(b *testing.B) {
	for seed := range uint64(levels.Count) {
		b.Run(must(levels.Generate(seed+1)).Name, func(b *testing.B) {
			// A tick's least time over the runs leaves out what else the machine was doing.
			var least []float64
			for b.Loop() {
				level := must(levels.Generate(seed + 1))
				r := &run{World: must(rules.New(level)), computer: rules.NewComputer(level)}
				for i := 0; ; i++ {
					began := time.Now()
					hand, done, err := r.computer.Next(r.World)
					if done {
						break
					}
					must(r.Tick(must(hand, err)))
					if i == len(least) {
						least = append(least, math.Inf(1))
					}
					least[i] = min(least[i], time.Since(began).Seconds()*1000)
				}
			}
			slices.Sort(least)
			ticks := len(least)
			b.ReportMetric(least[ticks/2], "median-ms")
			b.ReportMetric(least[ticks*99/100], "p99-ms")
			b.ReportMetric(least[ticks-1], "worst-ms")
		})
	}
}
