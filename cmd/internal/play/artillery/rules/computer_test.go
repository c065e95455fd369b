package rules

import (
	"image"
	"testing"

	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/terrain"
)

func TestComputerFinishesMatches(t *testing.T) {
	t.Parallel()
	landings, hurts, shots := 0, 0, 0
	for seed := range *cases {
		m := begin(t, generated(t, seed), seed)
		seen := playOut(t, m, NewComputer(seed, Shake))
		landings, hurts, shots = landings+len(seen[Thudded]), hurts+len(seen[Hurt]), shots+len(seen[Fired])
		t.Logf("seed %d: team %d wins in turn %d", seed, m.Winner, m.Turn)
	}
	if landings == 0 || hurts < shots/2 {
		t.Errorf("%d shots hurt %d times and felled %d islands", shots, hurts, landings)
	}
}

func TestComputerIsDecentButBeatable(t *testing.T) {
	breadth.OnlyFull(t)
	t.Parallel()
	matches := 4 + 2*int(*cases) // with fewer, one lucky shot decides the test
	level := generated(t, 1).Snapshot()
	// It must win two in three against a clumsy player, and lose as many against a perfect one.
	for _, rival := range []struct {
		shake  float64
		beaten bool
	}{{0.4, true}, {0, false}} {
		expected := 0
		for seed := uint64(0); seed < uint64(matches) && 3*expected < 2*matches; seed++ {
			m, side := begin(t, level.Map(), seed/2), int(seed%2)
			var players [2]*Computer
			players[side], players[1-side] = NewComputer(seed, Shake), NewComputer(seed, rival.shake)
			if playOut(t, m, players[:]...); (m.Winner == side) == rival.beaten {
				expected++
			}
		}
		if 3*expected < 2*matches {
			t.Errorf("against a shake of %v, only %d of %d matches went as they should", rival.shake, expected, matches)
		}
	}
}

func TestSameSeedSameMatch(t *testing.T) {
	t.Parallel()
	level := generated(t, 2).Snapshot()
	a, b := begin(t, level.Map(), 2), begin(t, level.Map(), 2)
	for _, m := range []*Match{a, b} {
		for c := NewComputer(2, Shake); m.Turn < 6*int(*cases) && m.Phase != Over; {
			must(t, m.Step(c.Command(m)))
		}
	}
	if !look(a).equal(look(b)) {
		t.Error("they differ")
	}
}

func TestQuietTicksAllocateNothing(t *testing.T) {
	m, c := plain(t), NewComputer(1, Shake)
	tick := func() { must(t, m.Step(c.Command(m))) }
	for range 10 {
		tick()
	}
	if n := testing.AllocsPerRun(10, tick); n != 0 || c.tries == 0 || c.tries == triesPerTurn {
		t.Errorf("%v allocations a tick, after %d tries", n, c.tries)
	}
}

func TestComputerThinksWithoutTouchingTheMatch(t *testing.T) {
	m, c := plain(t), NewComputer(1, 0)
	crate(t, m, 230)
	repeat(t, m, Command{}, 100)
	before := look(m)
	for c.rehearsed < shotWeapons {
		c.Command(m)
	}
	if !look(m).equal(before) || c.best.score < 20 {
		t.Errorf("the match changed, or the best plan scores only %v", c.best.score)
	}
}

// Only a rehearsal can tell that an enemy will lose its perch and drown.
func TestComputerForeseesADrowning(t *testing.T) {
	m, c := plain(t), NewComputer(1, 0)
	dig(t, m, image.Rect(450, floor, 900, 600))
	fill(t, m, image.Rect(596, floor, 604, 600), terrain.Ground)
	for m.Turn == 0 {
		must(t, m.Step(c.Command(m)))
	}
	if m.Health(1) > 2*FullHealth || c.best.score < FullHealth {
		t.Errorf("the plan scored %v, and left the enemies with %d", c.best.score, m.Health(1))
	}
}

func TestComputerTakesOverOnARope(t *testing.T) {
	m, c := plain(t), NewComputer(1, Shake)
	fill(t, m, image.Rect(180, 150, 220, 160), terrain.Rock)
	shoot(t, m, Rope, 0, -1, 0)
	repeat(t, m, Command{Climb: 1}, 20)
	for range 1000 {
		must(t, m.Step(c.Command(m)))
	}
	if m.Shots == 0 {
		t.Error("it never fired")
	}
}
