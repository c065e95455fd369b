package main

import (
	"runtime"
	"slices"
	"time"
)

// A pile step is the unit for a step's cost: the mean step of the pile of 300 rocks at commit afde057.
// pileSpeedUp is how many of today's fit in one, as `scripts/compare.sh afde057 'pile of 300$'` measures.
const pileSpeedUp = 1.6

// pileStep times a pile step.
func pileStep() contender {
	pile := pileContender(300, craterPile, new(float64))
	return contender{prepare: pile.prepare, round: func() int { return int(float64(pile.round()) / pileSpeedUp) }}
}

// A stepCost is the mean and the worst step of a scene, and a pile step beside them, in nanoseconds.
type stepCost struct{ mean, worst, pile float64 }

// timeSteps plays a scene several times, in turns with the pile. build returns its step. The scene is
// the same each time, so each step counts by its median, and a pause of the machine is not its worst.
//
// A machine's speed may swing while a long scene plays. So each stretch of it is set against
// the piles on either side, and the times are given at the speed of the median pile.
func (t *table) timeSteps(steps int, build func() (step func())) stepCost {
	const minRounds, stretch = 3, 400 * time.Millisecond
	var piles []float64
	pile := pileStep()
	timePile := func() float64 {
		pile.prepare()
		start := time.Now()
		count := pile.round()
		piles = append(piles, float64(time.Since(start))/float64(count))
		return piles[len(piles)-1]
	}
	samples, before := make([][]float64, steps), timePile() // in pile steps
	for began, n := time.Now(), 0; n < minRounds || time.Since(began) < t.budget; n++ {
		step := build()
		runtime.GC()
		for i := 0; i < steps; {
			first := i
			for opened := time.Now(); i < steps && time.Since(opened) < stretch; i++ {
				start := time.Now()
				step()
				samples[i] = append(samples[i], float64(time.Since(start)))
			}
			after := timePile()
			for _, taken := range samples[first:i] {
				taken[n] /= (before + after) / 2
			}
			before = after
		}
	}
	cost, typical := stepCost{pile: median(piles)}, make([]float64, steps)
	for i := range typical {
		typical[i] = median(samples[i]) * cost.pile
		cost.mean += typical[i] / float64(steps)
	}
	cost.worst = slices.Max(typical)
	return cost
}
