// Command steps is built by scripts/compare.sh, beside an older copy of the library. It times scenes of rigid bodies.
package main

import (
	"flag"
	"fmt"
	"log"
	"regexp"
	"runtime"
	"slices"
	"time"

	"github.com/crater2d/crater"
	old "github.com/crater2d/crater/before"
	oldscenes "github.com/crater2d/crater/before/internal/testkit/scenes"
	"github.com/crater2d/crater/internal/testkit/scenes"
)

const steps = 300

// A scene is built by both versions, the older first, with sleep off. Each returns its step.
type scene struct {
	name  string
	build func() [2]func()
}

func pile(rocks int) scene {
	return scene{fmt.Sprint("pile of ", rocks), func() [2]func() {
		oldMap, oldRocks := oldscenes.Pile(rocks, 0)
		m, bodies := scenes.Pile(rocks, 0)
		before := oldscenes.Fill(oldMap, oldRocks, &old.Options{Gravity: oldscenes.Gravity, NoSleep: true})
		now := scenes.Fill(m, bodies, &crater.Options{Gravity: scenes.Gravity, NoSleep: true})
		return [2]func(){func() { before.Step() }, func() { now.Step() }}
	}}
}

func pyramid(rows int) scene {
	return scene{fmt.Sprint("pyramid of ", rows), func() [2]func() {
		before, _ := oldscenes.Pyramid(rows, &old.Options{Gravity: oldscenes.Gravity, NoSleep: true})
		now, _ := scenes.Pyramid(rows, &crater.Options{Gravity: scenes.Gravity, NoSleep: true})
		return [2]func(){func() { before.Step() }, func() { now.Step() }}
	}}
}

func main() {
	pattern := flag.String("run", ".", "the scenes to run")
	budget := flag.Duration("time", 2*time.Second, "how long to measure each")
	flag.Parse()
	wanted, err := regexp.Compile(*pattern)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print("\n| Scene | Before: mean step | Worst | Now: mean step | Worst | Speed-up of the mean |\n|---|---|---|---|---|---|\n")
	for _, s := range []scene{pile(300), pile(3000), pyramid(20), pyramid(60)} {
		if wanted.MatchString(s.name) {
			race(s, *budget)
		}
	}
}

// race has the versions take turns. A scene is the same at each play, so each step
// counts by its median, and a pause of the machine is not its worst.
func race(s scene, budget time.Duration) {
	const fewestPlays, turn = 3, 25
	var samples [2][steps][]time.Duration
	for began, play := time.Now(), 0; play < fewestPlays || time.Since(began) < budget; play++ {
		versions := s.build()
		runtime.GC()
		for first := 0; first < steps; first += turn {
			for version, step := range versions {
				for i := first; i < first+turn; i++ {
					start := time.Now()
					step()
					samples[version][i] = append(samples[version][i], time.Since(start))
				}
			}
		}
	}
	var mean, worst [2]time.Duration
	for version := range samples {
		for _, times := range samples[version] {
			slices.Sort(times)
			typical := times[(len(times)-1)/2]
			mean[version], worst[version] = mean[version]+typical/steps, max(worst[version], typical)
		}
	}
	fmt.Printf("| %s | %d µs | %d µs | %d µs | %d µs | %.2f |\n", s.name,
		mean[0].Microseconds(), worst[0].Microseconds(), mean[1].Microseconds(), worst[1].Microseconds(), float64(mean[0])/float64(mean[1]))
}
