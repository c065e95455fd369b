package rules_test

import (
	"flag"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/play/breaker/levels"
	"github.com/crater2d/crater/cmd/internal/play/breaker/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

const second, minute = 60, 60 * 60

var cases = flag.Uint64("cases", 1, "play each level with this many seeds")

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

type patch struct {
	image.Rectangle
	material terrain.Material
}

// build returns a level of rectangles, the later over the earlier.
func build(patches ...patch) *terrain.Map {
	m := must(terrain.New(rules.Width, rules.Height, &terrain.Options{Materials: map[terrain.Material]terrain.Substance{rules.Hard: {Hardness: 2}}}))
	for _, p := range patches {
		must(m.Fill(terrain.Fill{Shape: bitmap.Rect(p.Rectangle), Material: p.material, Replace: true}))
	}
	return m
}

// cage returns the walls of rock round a room.
func cage(room image.Rectangle) []patch {
	out := room.Inset(-8)
	return []patch{
		{image.Rect(out.Min.X, out.Min.Y, out.Max.X, room.Min.Y), terrain.Rock}, {image.Rect(out.Min.X, room.Max.Y, out.Max.X, out.Max.Y), terrain.Rock},
		{image.Rect(out.Min.X, out.Min.Y, room.Min.X, out.Max.Y), terrain.Rock}, {image.Rect(room.Max.X, out.Min.Y, out.Max.X, out.Max.Y), terrain.Rock},
	}
}

// launch puts the ball in play, going straight up from a point.
func launch(g *rules.Game, x, y float64) *rules.Game {
	g.Phase, g.Balls[0].Position, g.Balls[0].Velocity = rules.Playing, collide.Vec{X: x, Y: y}, collide.Vec{Y: -1}
	return g
}

// run plays until the level is over or time is up. It fails if a ball leaves by a
// wall, or if for ten seconds no ball meets ground, the paddle or the bottom.
func run(t *testing.T, g *rules.Game, ticks int, player func(*rules.Game) rules.Command) {
	t.Helper()
	for last := g.Ticks; ticks > 0 && g.Phase < rules.Won; ticks-- {
		if err := g.Step(player(g)); err != nil {
			t.Fatal(err)
		}
		if slices.ContainsFunc(g.Events, func(e rules.Event) bool { return e.Kind != rules.Clanged }) {
			last = g.Ticks
		}
		if g.Ticks-last > 10*second {
			t.Fatalf("trapped at tick %d: %+v", g.Ticks, g.Balls)
		}
		for _, b := range g.Balls {
			if p := b.Position; !(p.X >= 0 && p.X <= rules.Width && p.Y >= 0) {
				t.Fatalf("a ball left the field at tick %d: %+v", g.Ticks, b)
			}
		}
	}
}

func finish(t *testing.T, name string, m *terrain.Map, seed uint64) {
	t.Helper()
	g := rules.New(m, seed)
	run(t, g, 4*minute, new(rules.Computer).Command)
	if left := m.Count(m.Destructible(0)); g.Phase != rules.Won || g.Cleared() != 1 || left != 0 {
		t.Errorf("%s, seed %d: phase %d, %.2f cleared, %d pixels left", name, seed, g.Phase, g.Cleared(), left)
	}
}

// until holds the paddle still, and returns the first event of a kind.
func until(t *testing.T, g *rules.Game, kind rules.Kind) rules.Event {
	t.Helper()
	for range 10 * second {
		run(t, g, 1, func(*rules.Game) rules.Command { return rules.Command{PaddleX: rules.Width / 2} })
		if i := slices.IndexFunc(g.Events, func(e rules.Event) bool { return e.Kind == kind }); i >= 0 {
			return g.Events[i]
		}
	}
	t.Fatalf("no event of kind %d", kind)
	return rules.Event{}
}

func TestComputerFinishesEachLevel(t *testing.T) {
	for seed := range *cases {
		for _, l := range levels.All(seed) {
			m := must(l.Map())
			rock := m.Count(terrain.Only(terrain.Rock))
			if rock == 0 || m.Count(terrain.Only(rules.Hard)) == 0 || len(m.Crumbs(0)) > 0 {
				t.Errorf("%s, seed %d: want steel, gold and no crumbs", l.Name, seed)
			}
			if finish(t, l.Name, m, seed); m.Count(terrain.Filter{}) != rock {
				t.Errorf("%s, seed %d: steel broke", l.Name, seed)
			}
		}
	}
}

func TestComputerFinishesRealLevels(t *testing.T) {
	for _, files := range [][2]string{
		{"gusanos-gears2-level.png"}, {"openclonk-raid.bmp"}, {"hedgewars-bambooplinko-map.png"},
		{"hedgewars-castle-map.png", realdata.Path(t, "levels", "hedgewars-castle-mask.png")},
	} {
		m, _, err := level.Load(realdata.Path(t, "levels", files[0]), files[1], nil)
		finish(t, files[0], must(must(levels.Fit(must(m, err))).Map()), 1)
	}
}

func TestSeekersReachGroundSealedInRock(t *testing.T) {
	room := image.Rect(200, 100, 500, 200)
	finish(t, "vault", build(append(cage(room), patch{room, terrain.Ground})...), 1)
}

func TestBallIsNeverTrappedByRock(t *testing.T) {
	for seed := range uint64(10) {
		random, patches := rand.New(rand.NewPCG(seed, 0)), cage(image.Rect(20, 10, 20+13+int(seed)*70, 50))
		for range 8 * seed {
			at := image.Pt(random.IntN(rules.Width), 60+random.IntN(250))
			patches = append(patches, patch{image.Rectangle{at, at.Add(image.Pt(1+random.IntN(90), 1+random.IntN(30)))}, terrain.Rock})
		}
		g := launch(rules.New(build(patches...), seed), 26.5, 30)
		if run(t, g, 2*minute, new(rules.Computer).Command); g.Phase == rules.Won {
			t.Error("a level of rock was won")
		}
	}
}

func TestWildPaddleKeepsBallsInTheField(t *testing.T) {
	for seed := range uint64(10) {
		g, random := rules.New(build(), seed), rand.New(rand.NewPCG(seed, 0))
		g.Lives = 1000
		run(t, g, 3*minute, func(g *rules.Game) rules.Command {
			return rules.Command{PaddleX: g.Balls[0].Position.X + 300*(random.Float64()-0.5), Serve: true}
		})
	}
}

func TestMissingEveryBallLoses(t *testing.T) {
	g, misses := rules.New(must(levels.All(1)[0].Map()), 1), 0
	run(t, g, 3*minute, func(g *rules.Game) rules.Command {
		if g.Phase == rules.Serving {
			misses++
		}
		g.Drops = nil
		return rules.Command{PaddleX: rules.Width * float64(1-int(g.Balls[0].Position.X)/(rules.Width/2)), Serve: true}
	})
	if g.Phase != rules.Lost || g.Lives != 0 || misses != rules.StartLives {
		t.Errorf("phase %d with %d lives after %d serves", g.Phase, g.Lives, misses)
	}
}

func TestPaddleAims(t *testing.T) {
	var slopes []float64
	for _, offset := range []float64{-45, -20, 0, 20, 45} {
		g := launch(rules.New(build(), 1), rules.Width/2+offset, 400)
		until(t, g, rules.Returned)
		slopes = append(slopes, g.Balls[0].Velocity.X/-g.Balls[0].Velocity.Y)
	}
	if !slices.IsSorted(slopes) || slopes[0] > -1 || slopes[2] != 0 || slopes[4] < 1 {
		t.Errorf("slopes %v", slopes)
	}
}

func TestBitesAndFalls(t *testing.T) {
	slab := func(m terrain.Material) *rules.Game {
		return launch(rules.New(build(patch{image.Rect(100, 50, 600, 200), m}), 1), 360, 300)
	}
	soft, hard := until(t, slab(terrain.Ground), rules.Bit), until(t, slab(rules.Hard), rules.Chipped)
	if hard.Piece.Area*3 > soft.Piece.Area {
		t.Errorf("a hard bite took %d pixels, and a soft one %d", hard.Piece.Area, soft.Piece.Area)
	}
	g := launch(rules.New(build(
		patch{image.Rect(300, 50, 310, 200), terrain.Rock}, patch{image.Rect(310, 100, 420, 104), terrain.Ground},
		patch{image.Rect(420, 80, 470, 130), terrain.Ground}), 1), 360, 300)
	if fell := until(t, g, rules.Fell); fell.Piece.Area < 2500 || g.Map.Solid(440, 100) || g.Score < fell.Points {
		t.Errorf("fell: %+v", fell)
	}
}

func TestPiecesTumbleOffSteelOrShatterOnIt(t *testing.T) {
	for name, c := range map[string]struct {
		shelf    image.Rectangle
		shatters bool
	}{
		"a corner": {image.Rect(455, 200, 520, 210), false},
		"a floor":  {image.Rect(370, 140, 600, 150), true},
	} {
		g := launch(rules.New(build(
			patch{image.Rect(300, 50, 310, 200), terrain.Rock}, patch{image.Rect(310, 100, 420, 104), terrain.Ground},
			patch{image.Rect(420, 80, 470, 130), terrain.Ground}, patch{c.shelf, terrain.Rock},
			patch{image.Rect(0, 0, 200, 200), terrain.Ground}, patch{image.Rect(0, 0, 5, 5), terrain.Rock}), 1), 360, 300)
		until(t, g, rules.Fell)
		g.Phase = rules.Serving
		score, tilted, shattered := g.Score, false, false
		for range 6 * second {
			run(t, g, 1, func(*rules.Game) rules.Command { return rules.Command{} })
			for _, b := range g.Space.Bodies() {
				tilted = tilted || b.Rotation.Axes()[0].X < 0.5
			}
			shattered = shattered || slices.ContainsFunc(g.Events, func(e rules.Event) bool { return e.Kind == rules.Shattered })
		}
		if shattered != c.shatters || !c.shatters && !tilted || g.Space.Len() != 0 || g.Score != score {
			t.Errorf("on %s: shattered %v, tilted %v, %d pieces left, %d more points", name, shattered, tilted, g.Space.Len(), g.Score-score)
		}
	}
}

func TestPowers(t *testing.T) {
	for power, works := range map[rules.Power]func(*rules.Game) bool{
		rules.Wide:  func(g *rules.Game) bool { until(t, g, rules.Bit); return g.Paddle.Size().X > 150 },
		rules.Split: func(g *rules.Game) bool { return len(g.Balls) == 3 },
		rules.Bombs: func(g *rules.Game) bool { until(t, g, rules.Exploded); return g.Charge[rules.Bombs] == 2 },
		rules.Fire:  func(g *rules.Game) bool { until(t, g, rules.Burnt); return g.Balls[0].Velocity.Y < 0 },
		rules.Life:  func(g *rules.Game) bool { return g.Lives == rules.StartLives+1 },
	} {
		g := launch(rules.New(build(patch{image.Rect(100, 50, 600, 200), terrain.Ground}), 1), 360, 400)
		g.Drops = []rules.Drop{{Power: power, Box: g.Paddle}}
		if until(t, g, rules.Caught); !works(g) {
			t.Errorf("power %d does not work", power)
		}
	}
}

// BenchmarkTick has the computer play whole levels. It times each tick three times
// over and keeps the least, so that the worst is the game's and not the scheduler's.
func BenchmarkTick(b *testing.B) {
	for _, l := range levels.All(1) {
		fresh := must(l.Map()).Snapshot()
		b.Run(l.Name, func(b *testing.B) {
			var ticks []time.Duration
			for seed := uint64(0); b.Loop(); seed++ {
				first := len(ticks)
				for range 3 {
					g, computer := rules.New(fresh.Map(), seed), rules.Computer{}
					for i := first; g.Phase < rules.Won; i++ {
						start := time.Now()
						err := g.Step(computer.Command(g))
						took := must(time.Since(start), err)
						if i == len(ticks) {
							ticks = append(ticks, took)
						}
						ticks[i] = min(ticks[i], took)
					}
				}
			}
			var total time.Duration
			for _, took := range ticks {
				total += took
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(total.Seconds()*1e6/float64(len(ticks)), "mean-µs/tick")
			b.ReportMetric(slices.Max(ticks).Seconds()*1e6, "worst-µs/tick")
		})
	}
}
