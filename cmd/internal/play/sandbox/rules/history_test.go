package rules_test

import (
	"testing"

	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/seeded"
)

// The reference is the hash that the world had on first reaching each frame.
func TestRewindingGivesTheSameHashes(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		y := newYard(t)
		y.drag(rules.Blast, v(60, 130), v(60, 130), 0)
		hashes := map[int]uint64{}
		note := func(act func()) {
			before, _ := y.Timeline()
			act()
			if after, _ := y.Timeline(); after > before {
				hashes[after] = y.Space.Hash()
			}
		}
		point := func() collide.Vec {
			return v(float64(rapid.IntRange(-20, 260).Draw(t, "x")), float64(rapid.IntRange(-20, 190).Draw(t, "y")))
		}
		for range 6 {
			switch rapid.IntRange(0, 7).Draw(t, "odd move") {
			case 0:
				y.TogglePause()
			case 1:
				note(func() { y.check(y.Reset()) })
			}
			h := rules.Hand{
				Tool: rules.Tool(rapid.IntRange(int(rules.Blast), int(rules.Drag)).Draw(t, "tool")),
				Size: rules.Size(rapid.IntRange(int(rules.Small), int(rules.Huge)).Draw(t, "size")), From: point(),
				Material: rapid.SampledFrom([]terrain.Material{stock.Sand, stock.Water, stock.Oil, stock.Lava, stock.Acid, stock.Steam, stock.Wood}).Draw(t, "material"),
				Throttle: rapid.IntRange(-1, 1).Draw(t, "throttle"),
			}
			to := point()
			for i := range 14 {
				h.Pressed, h.Clicked, h.Held, h.Released = i == 0, i == 0, i < 5, i == 5
				h.At = h.From.Add(to.Sub(h.From).Scale(float64(i) / 5))
				note(func() { y.tick(h) })
			}
			for range 2 {
				_, length := y.Timeline()
				position := length - rapid.IntRange(0, length).Draw(t, "frames back")
				y.check(y.Seek(position))
				if want, ok := hashes[position]; ok && y.Space.Hash() != want {
					t.Fatalf("frame %d of %d has another hash", position, length)
				}
			}
		}
	})
}

func TestSkimmingStopsJustShortAndReachesBothEnds(t *testing.T) {
	y := newYard(t)
	y.drag(rules.Blast, v(50, 140), v(50, 140), 0)
	y.wait(28)
	for _, c := range [][2]int{{20, 17}, {21, 21}, {1, 1}, {0, 0}, {30, 30}, {-5, 0}} {
		y.check(y.Skim(c[0]))
		if position, _ := y.Timeline(); position != c[1] {
			t.Errorf("skimming to %d stops at %d, not %d", c[0], position, c[1])
		}
	}
}

func TestTimeWaitsAfterARewindAndThenReplays(t *testing.T) {
	y := newYard(t)
	y.drag(rules.Blast, v(50, 140), v(50, 140), 0)
	y.wait(48)
	want := y.Space.Hash()
	y.check(y.Seek(13))
	y.wait(5)
	if position, length := y.Timeline(); position != 13 || length != 50 || !y.Stopped() {
		t.Fatalf("at frame %d of %d", position, length)
	}
	y.TogglePause()
	if y.wait(37); y.Space.Hash() != want {
		t.Error("playing on from a rewind gave another hash")
	}
}

func TestRewindingToTheStartUndoesEverything(t *testing.T) {
	y := newYard(t)
	want := y.Space.Map().Hash()
	y.wait(50)
	if _, length := y.Timeline(); length != 0 {
		t.Errorf("a rest took up %d frames", length)
	}
	y.drag(rules.Blast, v(60, 140), v(60, 140), 30)
	y.check(y.Seek(-5))
	y.TogglePause()
	if y.wait(30); y.Space.Map().Hash() != want || y.Space.Len() != 1 {
		t.Error("the blast was not undone")
	}
}

func TestResetCanBeRewound(t *testing.T) {
	y := newYard(t)
	whole := y.Space.Hash()
	y.drag(rules.Blast, v(60, 140), v(60, 140), 13)
	ruined := y.Space.Hash()
	if y.check(y.Reset()); y.Space.Hash() != whole {
		t.Error("the reset left a difference")
	}
	if y.check(y.Seek(15)); y.Space.Hash() != ruined {
		t.Error("the ruin did not come back")
	}
}

func TestHistoryKeepsTheLastMinute(t *testing.T) {
	y := newYard(t)
	y.hold(rules.Drag, v(150, floor-10), v(150, 40), 4000)
	if _, length := y.Timeline(); length < 3600 || length > 3604 {
		t.Errorf("the history has %d frames", length)
	}
	y.check(y.Seek(0))
	near(t, "the crate, a minute ago,", y.newest().Position, v(150, 40), 2)
}

func TestComputerEndsByRewindingItsScript(t *testing.T) {
	y := newYard(t)
	whole := y.Space.Map().Hash()
	computer := rules.NewComputer(&rules.Level{Script: []rules.Gesture{{Tool: rules.Slice, From: v(48, 150), To: v(72, 120), Wait: 5, Ticks: 10}}})
	mostBodies := 0
	for range 400 {
		hand, done, err := computer.Next(y.World)
		if y.check(err); done {
			if mostBodies < 2 || y.Space.Map().Hash() != whole {
				t.Errorf("there were %d bodies, or the pillar is not back", mostBodies)
			}
			return
		}
		y.tick(hand)
		mostBodies = max(mostBodies, y.Space.Len())
	}
	t.Error("it never finished")
}
