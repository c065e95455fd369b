package scenario

import (
	"bytes"
	"flag"
	"image"
	"maps"
	"math/rand/v2"
	"path"
	"runtime"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// scripts/stress.sh runs these at full size.
var (
	stressSteps = flag.Int("steps", 1200, "how many steps TestLongPlay takes")
	stressScale = flag.Int("scale", 10, "the size of the other stress tests, in percent")
)

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// A game is all that one player of the long play holds.
type game struct {
	space   *crater.Space
	world   move.World
	walkers [4]move.Walker
	ledger  ledger
}

func newGame(s *crater.Space) *game { return &game{space: s, world: s.World(), ledger: newLedger(s)} }

// tick plays by the tick's number and the game alone, in an arena of the map.
func (g *game) tick(tick int, arena image.Rectangle) {
	random, s := rand.New(rand.NewPCG(9, uint64(tick))), g.space
	point := func() image.Point { return arena.Min.Add(image.Pt(random.IntN(arena.Dx()), random.IntN(arena.Dy()))) }
	switch at, action := point(), random.IntN(120); {
	case action < 3:
		g.ledger.note(scenes.Must(s.Blast(terrain.Blast{Center: at, Radius: 8 + random.IntN(25), Area: true}, 5)))
	case action == 3:
		g.ledger.note(scenes.Must(s.Carve(terrain.Carve{Shape: bitmap.Capsule(at, point(), 2), Margin: 4})))
	case action < 6:
		id := scenes.Must(s.Add(crater.Body{Piece: madeOf(assortedPiece(random), scenes.Wood), Position: middle(at)}))
		b, _ := s.Body(id)
		g.ledger[scenes.Wood] += b.Piece.Area
	case action < 9:
		material := []terrain.Material{sand, water, terrain.Ground}[action-6]
		g.ledger[material] += scenes.Must(s.Map().Fill(terrain.Fill{Shape: bitmap.Disc(at, 12), Material: material})).Added
	}
	s.Step()
	g.ledger.note(s.LastStep())
	for i := range g.walkers {
		w := &g.walkers[i]
		if w.Step(&g.world, float64(tick/200%2*2-1)).Crushed || !w.Body.Overlaps(arena) {
			at := point()
			*w = move.Walker{Body: image.Rect(at.X, at.Y, at.X+8, at.Y+14), StepUp: 4, StepDown: 4, Mass: 100}
		}
	}
}

// withLooseMatter copies part of a level into a map that also has sand and water, and open edges.
func withLooseMatter(level *terrain.Map, size image.Point) *terrain.Map {
	whole := level.Bounds().Size()
	return scenes.Shore(size.X, size.Y, terrain.Edges{Left: true, Right: true, Bottom: true}, func(p image.Point) terrain.Material {
		return level.Material((p.X+whole.X/3)%whole.X, (p.Y+max(whole.Y-size.Y, 0))%whole.Y)
	})
}

// A leader keeps rolling back, and a follower that loaded its save never does. Every
// so often both start the level again, as a server does between rounds.
func playLong(t *testing.T, m *terrain.Map, arena image.Rectangle, steps int) {
	const round, checkEvery = 5000, 200
	o := scenes.ShoreOptions()
	o.MaxBodies, o.Debris = 150, crater.Debris{Share: 0.2, Splash: 0.2, Loosen: 2, Powder: map[terrain.Material]terrain.Material{terrain.Ground: sand}}
	leader := newGame(crater.NewSpace(m, o))
	follower := newGame(scenes.Must(crater.Load(bytes.NewReader(saved(t, leader.space, &terrain.SaveOptions{NoPicture: true})), nil)))
	starts, counts := [2]*crater.Snapshot{leader.space.Snapshot(), follower.space.Snapshot()}, maps.Clone(leader.ledger)
	restore := func(g *game, from *crater.Snapshot, l ledger) {
		if err := g.space.Restore(from); err != nil {
			t.Fatal(err)
		}
		g.ledger = maps.Clone(l)
	}
	var early, peak uint64
	for tick := range steps {
		if tick%round == 0 {
			restore(leader, starts[0], counts)
			restore(follower, starts[1], counts)
		}
		if tick%50 == 0 {
			before, walkers, l := leader.space.Snapshot(), leader.walkers, maps.Clone(leader.ledger)
			for ahead := range 5 {
				leader.tick(-tick-ahead, arena) // a wrong guess
			}
			restore(leader, before, l)
			leader.walkers = walkers
		}
		leader.tick(tick, arena)
		follower.tick(tick, arena)
		if tick%checkEvery != checkEvery-1 {
			continue
		}
		if leader.space.Hash() != follower.space.Hash() || leader.walkers != follower.walkers {
			t.Fatalf("the follower differs at tick %d", tick)
		}
		if err := leader.ledger.check(leader.space); err != nil {
			t.Fatalf("at tick %d: %v", tick, err)
		}
		if tick%round == round-1 || tick == steps-1 {
			if peak = max(peak, liveHeap()); tick <= steps/5 || early == 0 {
				early = peak
			}
		}
	}
	t.Logf("left alone, all sleep after %d steps", runToSleep(t, follower.space, 6000))
	t.Logf("the heap peaks at %.1f MB in the first fifth, and %.1f MB in all", float64(early)/1e6, float64(peak)/1e6)
	if peak > 2*early {
		t.Error("memory grows")
	}
}

func TestLongPlay(t *testing.T) {
	arena := image.Rect(0, 0, 800, 500)
	levels := realLevels
	if *stressScale < 100 {
		levels = levels[:2]
	}
	for _, files := range levels {
		t.Run(path.Base(files[0]), func(t *testing.T) {
			playLong(t, withLooseMatter(realLevel(t, files[0], files[1]), arena.Size()), arena, max(breadth.Of(*stressSteps), *stressSteps/2)/len(levels))
		})
	}
}

func TestLongPlayOnALevelOfTenTimesTheSize(t *testing.T) {
	if *stressScale < 100 {
		t.Skip("scripts/stress.sh runs it")
	}
	m := withLooseMatter(realLevel(t, realLevels[1][0], ""), image.Pt(40960, 2048))
	playLong(t, m, m.Bounds(), 5000)
}

func TestACollapseIntoThousandsOfPieces(t *testing.T) {
	const pitch, rows = 12, 20
	columns := 5 * *stressScale
	if testing.Short() {
		columns = 10
	}
	width, floor := columns*pitch+40, rows*pitch+20
	m := scenes.Map(width, floor+10, func(x, y int) bool { return y >= 20 || x < 20 || x >= width-20 })
	s := crater.NewSpace(m, falling())
	ledger := newLedger(s)
	for i := range columns + 1 {
		ledger.note(carve(t, s, bitmap.Rect(image.Rect(20+i*pitch, 0, 22+i*pitch, floor))))
	}
	for i := range rows {
		ledger.note(carve(t, s, bitmap.Rect(image.Rect(20, floor-i*pitch-2, width-20, floor-i*pitch))))
	}
	pieces := s.Len()
	steps := runToSleep(t, s, 900)
	t.Logf("%d pieces sleep after %d steps, in %.1f MB", pieces, steps, float64(liveHeap())/1e6)
	if err := ledger.check(s); err != nil || pieces != columns*rows || s.Len() != pieces {
		t.Errorf("%d of %d pieces are left: %v", s.Len(), pieces, err)
	}
}

func TestManySpacesInOneProcess(t *testing.T) {
	level, before := hills(1, falling()).Snapshot(), liveHeap()
	spaces := make([]*crater.Space, 10**stressScale)
	for i := range spaces {
		spaces[i] = level.Space()
	}
	for tick := range 40 {
		for i, s := range spaces {
			play(s, uint64(i%7), tick)
			s.Step()
		}
	}
	each := (liveHeap() - before) / uint64(len(spaces))
	t.Logf("%d spaces take %d KB each", len(spaces), each>>10)
	for i, s := range spaces {
		if s.Hash() != spaces[i%7].Hash() || each > 1<<20 {
			t.Fatalf("space %d differs from one that played alike, or each takes too much", i)
		}
	}
}
