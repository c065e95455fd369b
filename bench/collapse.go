package main

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{68, "collapse", "The analysis of stress after a cut", benchCollapse})
}

func benchCollapse(t *table) error {
	castle, err := hedgewars("castle", false).load()
	if err != nil {
		return err
	}
	cave, err := hedgewars("cave", false).load()
	if err != nil {
		return err
	}
	cave = scenes.Map(2048, 1024, func(x, y int) bool { return cave.Solid(2*x, 2*y) })
	catacombs, err := warmux("catacombes").load()
	if err != nil {
		return err
	}
	t.header("Level", "Size", "New space", "At rest, against no strength", "Worst step, in pile steps", "Steps to a blast's first crack: median", "Most", "Blasts that crack")
	for _, row := range []struct {
		name string
		m    *terrain.Map
	}{
		{"castle", castle}, {"cave, halved", cave}, {"catacombes", catacombs}, {"solid ground with 100 craters in it", riddled()},
		{"castle, ten times", newMould(castle, 10, 1).cast()}, {"cave, halved, ten times", newMould(cave, 5, 2).cast()},
	} {
		began := time.Now()
		s := crater.NewSpace(row.m, &crater.Options{Gravity: scenes.Gravity, Matter: map[terrain.Material]crater.Matter{terrain.Ground: {Strength: 450}}})
		making, start, size := float64(time.Since(began)), s.Snapshot(), row.m.Bounds().Size()
		rest := t.race(idle(s), idle(crater.NewSpace(row.m.Snapshot().Map(), &crater.Options{Gravity: scenes.Gravity})))

		// Taking 64 scattered pixels starts an analysis of nearly all of a level, and breaks nothing.
		const longest = 200
		points := surfacePoints(row.m, 200, 10)
		cost := t.timeSteps(longest, func() func() {
			must(0, s.Restore(start))
			for _, p := range points[:64] {
				must(s.Carve(terrain.Carve{Shape: bitmap.Disc(p, 0), KeepCrumbs: true}))
			}
			return s.Step
		})

		var delays []float64
		blasts := points[:len(points)*2048*1024/max(size.X*size.Y, 2048*1024)]
		for _, p := range blasts {
			must(0, s.Restore(start))
			for _, id := range must(s.Blast(terrain.Blast{Center: p, Radius: 30}, 0)).Made {
				s.Remove(id)
			}
			for step := range longest {
				if s.Step(); len(s.LastStep().Cracks) > 0 {
					delays = append(delays, float64(step+1))
					break
				}
			}
		}
		typical, most := "", ""
		if len(delays) > 0 {
			typical, most = fmt.Sprint(median(delays)), fmt.Sprint(slices.Max(delays))
		}
		t.row(row.name, fmt.Sprint(size.X, " × ", size.Y), duration(making), times(rest[0], rest[1]), times(cost.worst, cost.pile), typical, most, fmt.Sprint(len(delays), " of ", len(blasts)))
	}
	return nil
}

func idle(s *crater.Space) contender {
	return contender{round: func() int {
		const steps = 1000
		for range steps {
			s.Step()
		}
		return steps
	}}
}

// riddled returns the costliest kind of level: one body of ground, with many loops.
func riddled() *terrain.Map {
	m, random := scenes.Floor(2048, 1024, 40), rand.New(rand.NewPCG(1, 1))
	for range 100 {
		must(m.Carve(terrain.Carve{Shape: bitmap.Disc(image.Pt(random.IntN(2048), random.IntN(1024)), 25)}))
	}
	return m
}
