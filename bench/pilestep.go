package main

import (
	"runtime"
	"slices"
	"time"
)

// A pile step is the unit for a step's cost: the mean step of the pile of 300 rocks at commit afde057.
// pileSpeedUp is how many of today's fit in one, as `scripts/compare.sh afde057 'pile of 300$'` measures.
const pileSpeedUp = 1.8

// pileStep times a pile step.
func pileStep() contender {
	pile := pileContender(300, craterPile, new(float64))
	return contender{prepare: pile.prepare, round: func() int { return int(float64(pile.round()) / pileSpeedUp) }}
}

// A stepCost is the mean and the worst step of a scene, and a pile step beside them, in nanoseconds.
type stepCost struct{ mean, worst, pile float64 }

// timeSteps plays a scene several times, in turns with the pile. build returns its step. The scene is
// the same each time, so each step counts by its median, and a pause of the machine is not its worst.
func (t *table) timeSteps(steps int, build func() (step func())) stepCost {
	const minRounds = 3
	samples, pile := make([][]float64, steps), pileStep()
	var piles []float64
	for began, n := time.Now(), 0; n < minRounds || time.Since(began) < t.budget; n++ {
		pile.prepare()
		start := time.Now()
		count := pile.round()
		piles = append(piles, float64(time.Since(start))/float64(count))

		step := build()
		runtime.GC()
		for i := range steps {
			start := time.Now()
			step()
			samples[i] = append(samples[i], float64(time.Since(start)))
		}
	}
	cost, typical := stepCost{pile: median(piles)}, make([]float64, steps)
	for i := range typical {
		typical[i] = median(samples[i])
		cost.mean += typical[i] / float64(steps)
	}
	cost.worst = slices.Max(typical)
	return cost
}
