package sim_test

import (
	"bytes"
	"testing"

	"github.com/crater2d/crater/internal/sim"
	"github.com/crater2d/crater/internal/testkit/scenes"
)

func TestTheBallsAndRopesOfSleepingYardsAreSkipped(t *testing.T) {
	const yards, far = 4, 3 // the first is beside the busy one
	s := reload(t, func(file *bytes.Buffer) error { return scenes.Yards(yards).Save(file, nil) })
	s.Step()
	before := s.Snapshot()
	s.Step()
	scenes.Must(0, s.Restore(before))
	for name, s := range map[string]*sim.Space{"restored": s, "forked": before.Space()} {
		if balls, walkers := s.Lulls(); balls < 2*far || walkers < far {
			t.Errorf("%s, it skips %d balls and %d ropes of walkers", name, balls, walkers)
		}
	}
}
