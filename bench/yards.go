package main

import (
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/testkit/scenes"
)

func init() {
	register(section{62, "yards", "One busy yard beside sleeping ones, with everything in use", benchYards})
}

// A yardJob is what is timed after each step of a space. last is a snapshot from before that step.
type yardJob struct {
	name string
	do   func(s *crater.Space, last *crater.Snapshot)
}

var yardJobs = []yardJob{
	{"`Snapshot`", func(s *crater.Space, _ *crater.Snapshot) { s.Snapshot() }},
	{"`Hash`", func(s *crater.Space, _ *crater.Snapshot) { s.Hash() }},
	{"`Restore` to the step before", func(s *crater.Space, last *crater.Snapshot) { _ = s.Restore(last) }}, // it is the space's own
	{"A fork", func(_ *crater.Space, last *crater.Snapshot) { last.Space() }},
	{"A fork and its hash", func(_ *crater.Space, last *crater.Snapshot) { last.Space().Hash() }},
	{"A fork and its first step", func(_ *crater.Space, last *crater.Snapshot) { last.Space().Step() }},
	{"For scale: a step", func(s *crater.Space, _ *crater.Snapshot) { s.Step() }},
}

func benchYards(t *table) error {
	spaces := [...]*crater.Space{scenes.Yards(1), scenes.Yards(100)}
	var starts [len(spaces)]*crater.Snapshot
	var sizes [len(spaces)]string
	for i, s := range spaces {
		starts[i] = s.Snapshot()
		asleep := 0
		for _, b := range s.Bodies() {
			if b.Asleep {
				asleep++
			} else if !b.Bounds().Rect().In(image.Rect(0, 0, scenes.YardSide, scenes.YardSide)) {
				return errors.New("a body is awake outside the busy yard")
			}
		}
		sizes[i] = fmt.Sprintf("%d sleeping bodies, %d × %d", asleep, s.Map().Bounds().Dx(), s.Map().Bounds().Dy())
	}
	t.header("After each step", sizes[0], sizes[1], "Ratio")
	for _, job := range yardJobs {
		var samples [len(spaces)][]float64
		for began, round := time.Now(), 0; round < 5 || time.Since(began) < t.budget; round++ {
			for i, s := range spaces {
				samples[i] = append(samples[i], job.time(s, starts[i]))
			}
		}
		few, many := median(samples[0]), median(samples[1])
		t.row(job.name, duration(few), duration(many), times(many, few))
	}
	return nil
}

// time returns the job's median nanoseconds over some steps from a start.
func (job yardJob) time(s *crater.Space, start *crater.Snapshot) float64 {
	_ = s.Restore(start) // it is the space's own
	var samples [15]float64
	for i := range samples {
		s.Hash()
		last := s.Snapshot()
		s.Step()
		began := time.Now()
		job.do(s, last)
		samples[i] = float64(time.Since(began))
	}
	return median(samples[:])
}
