package rules

import (
	"flag"
	"image"
	"sync"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play/artillery/isles"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

const (
	floor     = 300          // the y of a plain's surface
	longMatch = 30 * 60 * 60 // half an hour, in ticks
)

var cases = flag.Uint64("cases", 1, "play this many times the usual number of levels and matches")

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func begin(t testing.TB, level *terrain.Map, seed uint64) *Match {
	t.Helper()
	m, err := New(level, seed)
	must(t, err)
	return m
}

// painted holds the levels generated so far, as painting one costs more than most tests.
var painted = struct {
	sync.Mutex
	levels map[uint64]*terrain.Snapshot
}{levels: map[uint64]*terrain.Snapshot{}}

func generated(t testing.TB, seed uint64) *terrain.Map {
	painted.Lock()
	defer painted.Unlock()
	if painted.levels[seed] == nil {
		level, backdrop, err := isles.Generate(seed)
		must(t, err)
		must(t, level.SetStyle(terrain.Style{ScorchWidth: 6, Backdrop: backdrop}))
		painted.levels[seed] = level.Snapshot()
	}
	return painted.levels[seed].Map()
}

// plain returns a match on level ground with no wind and no crates. The active unit stands at
// x = 200 and an enemy, unit 3, at 600. The rest are out of the way.
func plain(t testing.TB) *Match {
	level, err := terrain.New(1200, 600, &terrain.Options{Style: terrain.Style{ScorchWidth: 6}, Materials: map[terrain.Material]terrain.Substance{
		isles.Soil: {Name: "soil", Phase: terrain.Powder}, isles.Sand: {Phase: terrain.Powder},
	}})
	must(t, err)
	_, err = level.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, floor, 1200, 600)), Texture: art.Earth(1).Image(image.Rect(0, 0, 64, 64))})
	must(t, err)
	m := begin(t, level, 1)
	for i, x := range [...]int{20, 200, 50, 600, 1130, 1160} {
		m.place(i, bodyAt(x, floor))
	}
	for id := range m.Space.Bodies() {
		m.Space.Remove(id)
	}
	m.Wind = 0
	return m
}

func fill(t testing.TB, m *Match, r image.Rectangle, material terrain.Material) {
	_, err := m.Map.Fill(terrain.Fill{Shape: bitmap.Rect(r), Material: material, Replace: true})
	must(t, err)
}

func dig(t testing.TB, m *Match, r image.Rectangle) {
	_, err := m.Map.Carve(terrain.Carve{Shape: bitmap.Rect(r)})
	must(t, err)
}

// crate puts one on a plain.
func crate(t testing.TB, m *Match, x float64) crater.ID {
	id, err := m.Space.Add(crater.Body{Piece: cratePiece(), Position: collide.Vec{X: x, Y: floor - crateSide/2}})
	must(t, err)
	return id
}

// largest returns the heaviest body.
func largest(m *Match) (body crater.Body) {
	for _, b := range m.Space.Bodies() {
		if b.Mass > body.Mass {
			body = b
		}
	}
	return body
}

// events are what happened, by kind.
type events map[EventKind][]Event

// repeat gives a command for some ticks.
func repeat(t testing.TB, m *Match, c Command, ticks int) events {
	seen := events{}
	for range ticks {
		seen.step(t, m, c)
	}
	return seen
}

func (seen events) step(t testing.TB, m *Match, c Command) {
	must(t, m.Step(c))
	for _, e := range m.Events {
		seen[e.Kind] = append(seen[e.Kind], e)
	}
}

// shoot fires, and plays on to the end of the turn.
func shoot(t testing.TB, m *Match, w Weapon, x, y, power float64) events {
	t.Helper()
	seen := repeat(t, m, Command{Weapon: w, Aim: collide.Vec{X: x, Y: y}, Power: power, Fire: true}, 1)
	for ticks := 0; m.Phase == Flying || m.Phase == Settling; ticks++ {
		if ticks > 2000 {
			t.Fatal("the turn never ends")
		}
		seen.step(t, m, Command{})
	}
	return seen
}

// playOut has a computer play each team to the end, and checks what must always hold.
func playOut(t testing.TB, m *Match, players ...*Computer) events {
	t.Helper()
	seen := events{}
	for ticks := 0; m.Phase != Over; ticks++ {
		if ticks > longMatch {
			t.Fatalf("still in phase %d of turn %d", m.Phase, m.Turn)
		}
		seen.step(t, m, players[m.Unit().Team%len(players)].Command(m))
		for i, u := range m.Units {
			if !u.Gone && m.Map.OverlapsBox(u.Box(), m.firm) && len(m.Events) == 0 {
				t.Fatalf("unit %d is inside the ground in turn %d", i, m.Turn)
			}
		}
	}
	if m.Winner != Nobody && (m.Health(m.Winner) == 0 || m.Health(1-m.Winner) > 0) {
		t.Errorf("team %d won with health %d against %d", m.Winner, m.Health(m.Winner), m.Health(1-m.Winner))
	}
	return seen
}
