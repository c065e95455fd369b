package main

import (
	"image"

	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{73, "everything", "Free play with everything, on 2048 × 1024: a step and the calls before it", benchEverything})
}

func benchEverything(t *table) error {
	const steps = 2000
	t.header("Level", "Mean step", "Worst step", "Mean, in pile steps", "Worst, in pile steps")
	play := scenes.FreePlay{Pen: scenes.Pen{Size: image.Pt(2048, 1024)}}
	row := func(name string, shape func(image.Point) terrain.Material) {
		start := play.Pen.Space(play.Seed, shape).Snapshot()
		cost := t.timeSteps(steps, func() func() {
			s, tick := start.Space(), 0
			var tally scenes.Tally
			return func() {
				play.Meddle(s, tick, &tally)
				s.Step()
				tick++
			}
		})
		t.row(name, duration(cost.mean), duration(cost.worst), times(cost.mean, cost.pile), times(cost.worst, cost.pile))
		play.Seed++
	}
	row("generated ruins", play.Pen.Ruins(play.Seed))
	for _, l := range []realLevel{hedgewars("castle", true), hedgewars("sticks", false), warmux("leafs")} {
		m, err := l.load()
		if err != nil {
			return err
		}
		row(l.name, play.Pen.Repeat(m))
	}
	return nil
}
