package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{62, "deltas", "Deltas of a space", benchDeltas})
	register(section{62, "delta-sleepers", "A delta of 10 bodies awake, among those that sleep", benchDeltaSleepers})
}

const deltaSteps, deltasASecond = 3, 20

// A broadcast is a scene to send.
type broadcast struct {
	name    string
	seconds int
	build   func() (s *crater.Space, step func())
}

func matchBroadcast(name string, level terrain.Options, share float64) broadcast {
	return broadcast{name, 60, func() (*crater.Space, func()) {
		o := scenes.MatchOptions()
		o.Debris.Share = share
		match := scenes.NewMatch(crater.NewSpace(scenes.Arena(level), o), 1)
		return match.Space, match.Step
	}}
}

func stockBroadcast(name string, seconds int, level func() *terrain.Map) broadcast {
	return broadcast{name, seconds, func() (*crater.Space, func()) {
		s := crater.NewSpace(level(), stock.Options())
		return s, s.Step
	}}
}

// breachedDam holds 40,000 pixels of water behind a wall with a hole, over a terrace. A scale multiplies each side.
func breachedDam(scale int) *terrain.Map {
	return scenes.StockMap(900*scale, 300*scale, func(p image.Point) terrain.Material {
		switch p = p.Div(scale); {
		case p.Y >= 290 || p.Y >= 200 && p.X < 300 || p.In(image.Rect(250, 30, 280, 170)):
			return terrain.Rock
		case p.Y >= 40 && p.X < 250:
			return stock.Water
		}
		return terrain.Air
	})
}

func benchDeltas(t *table) error {
	t.header("Scene", "A second", "Its worst", "A delta, median and largest", "Whole saves", "Delta, mean and worst", "ApplyDelta, mean and worst", "Its three steps")
	for _, b := range []broadcast{
		matchBroadcast("Four players", terrain.Options{}, 0.2),
		matchBroadcast("The same with no picture", terrain.Options{NoPicture: true}, 0.2),
		matchBroadcast("The same with 40% as debris", terrain.Options{}, 0.4),
		{"At rest", 1, func() (*crater.Space, func()) {
			s := crater.NewSpace(scenes.Floor(900, 300, 200), scenes.MatchOptions())
			return s, s.Step
		}},
		stockBroadcast("A flood of 40,000 pixels", 15, func() *terrain.Map { return breachedDam(1) }),
		stockBroadcast("One of 360,000, on 2700 × 900", 10, func() *terrain.Map { return breachedDam(3) }),
		stockBroadcast("A forest fire", 15, func() *terrain.Map { return scenes.Forest(900, 300, 1) }),
	} {
		if err := b.measure(t); err != nil {
			return fmt.Errorf("%s: %w", b.name, err)
		}
	}
	return nil
}

// measure plays the scene three times, and takes the least of each delta's times, so that a pause of the machine is not its worst.
func (b *broadcast) measure(t *table) error {
	const rounds, saveEvery = 3, 100
	count := b.seconds * deltasASecond
	var times [3][][rounds]float64 // to step, make and apply
	for i := range times {
		times[i] = make([][rounds]float64, count)
	}
	var sizes, saves []float64
	for round := range rounds {
		server, step := b.build()
		sent := server.Snapshot()
		client := sent.Space()
		sizes = sizes[:0]
		for i := range count {
			start := time.Now()
			lap := func(job int) { times[job][i][round], start = float64(time.Since(start)), time.Now() }
			for range deltaSteps {
				step()
			}
			lap(0)
			now := server.Snapshot()
			delta, err := crater.Delta(sent, now, nil)
			lap(1)
			err = errors.Join(err, client.ApplyDelta(delta, nil))
			if lap(2); err != nil || client.Map().Hash() != server.Map().Hash() || client.ParticleCount() != server.ParticleCount() {
				return errors.Join(errors.New("the client differs"), err)
			}
			if sent, sizes = now, append(sizes, float64(len(delta))); round == 0 && i%saveEvery == count%saveEvery/2 {
				var file bytes.Buffer
				scenes.Must(0, server.Save(&file, &terrain.SaveOptions{NoPicture: true}))
				saves = append(saves, float64(file.Len()))
			}
		}
	}
	var seconds []float64
	for second := range slices.Chunk(sizes, deltasASecond) {
		seconds = append(seconds, meanOf(second)*deltasASecond)
	}
	var typical [3][]float64
	for job := range times {
		for _, samples := range times[job] {
			typical[job] = append(typical[job], slices.Min(samples[:]))
		}
	}
	cost := func(job int) string {
		return duration(meanOf(typical[job])) + ", " + duration(slices.Max(typical[job]))
	}
	t.row(b.name, kilobytes(meanOf(seconds)), kilobytes(slices.Max(seconds)), fmt.Sprintf("%.0f and %.0f bytes", median(sizes), slices.Max(sizes)),
		kilobytes(meanOf(saves)*deltasASecond), cost(1), cost(2), duration(meanOf(typical[0])))
	return nil
}

func meanOf(values []float64) (mean float64) {
	for _, v := range values {
		mean += v / float64(len(values))
	}
	return mean
}

func benchDeltaSleepers(t *table) error {
	const awake, batch = 10, 50
	type job struct{ make, apply contender }
	jobs := func(sleepers int) job {
		s := crater.NewSpace(scenes.Floor(1100, 1100, 1090), nil)
		for i := range sleepers {
			scenes.Must(s.Add(crater.Body{Piece: scenes.Block(6, 6), Position: collide.VecFromPoint(image.Pt(50+i%100*10, 50+i/100*10)), Asleep: true}))
		}
		for i := range awake {
			scenes.Must(s.Add(crater.Body{Piece: scenes.Block(6, 6), Position: collide.Vec{X: float64(50 + 20*i), Y: 20}, Spin: 0.1}))
		}
		// Each delta is between new snapshots, so that none finds its digest ready.
		sent := s.Snapshot()
		client := sent.Space()
		var snapshots []*crater.Snapshot
		var deltas [][]byte
		return job{
			contender{func() {
				snapshots, deltas = append(snapshots[:0], sent), deltas[:0]
				for range batch {
					s.Step()
					sent = s.Snapshot()
					snapshots = append(snapshots, sent)
				}
			}, func() int {
				for i := range batch {
					deltas = append(deltas, scenes.Must(crater.Delta(snapshots[i], snapshots[i+1], nil)))
				}
				return batch
			}},
			contender{nil, func() int {
				for _, delta := range deltas {
					scenes.Must(0, client.ApplyDelta(delta, nil))
				}
				return batch
			}},
		}
	}
	none, many := jobs(0), jobs(10000)
	ns := t.race(none.make, none.apply, many.make, many.apply)
	t.header("Call", "No sleepers", "10,000", "Ratio")
	t.row("Delta", duration(ns[0]), duration(ns[2]), times(ns[2], ns[0]))
	t.row("ApplyDelta", duration(ns[1]), duration(ns[3]), times(ns[3], ns[1]))
	return nil
}

func kilobytes(bytes float64) string {
	if bytes >= 100_000 {
		return fmt.Sprintf("%.0f KB", bytes/1000)
	}
	return fmt.Sprintf("%.3g KB", bytes/1000)
}
