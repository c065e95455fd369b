package artillery

import (
	"slices"
	"testing"
	"time"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/artillery/rules"
	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

// BenchmarkTick plays whole demos: the rules, the computer, effects and the camera.
// Each match is the same every time, so a tick's cost is its least over the
// repeats, which leaves out what else the machine was doing.
func BenchmarkTick(b *testing.B) {
	b.Run("generated", func(b *testing.B) { benchmarkTick(b, nil, 4) })
	for _, name := range []string{"hedgewars-cave-map.png", "hedgewars-sticks-map.png", "warmux-leafs.png"} {
		b.Run(name, func(b *testing.B) {
			m, _, err := level.Load(realdata.Path(b, "levels", name), "", nil)
			if err != nil {
				b.Fatal(err)
			}
			benchmarkTick(b, m, 2)
		})
	}
}

func benchmarkTick(b *testing.B, level *terrain.Map, matches uint64) {
	var costs []time.Duration
	var total time.Duration
	for b.Loop() {
		tick := 0
		for seed := range matches {
			for g := open(b, play.Setup{Seed: seed + 1, Level: level}); g.match.Phase != rules.Over; tick++ {
				began := time.Now()
				g.run(b, 1, play.Input{Demo: true})
				if cost := time.Since(began); tick < len(costs) {
					costs[tick] = min(costs[tick], cost)
				} else {
					costs = append(costs, cost)
				}
			}
		}
	}
	for _, cost := range costs {
		total += cost
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(total.Seconds()*1e6/float64(len(costs)), "µs/mean-tick")
	b.ReportMetric(slices.Max(costs).Seconds()*1e6, "µs/worst-tick")
}
