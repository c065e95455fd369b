package main

import (
	"fmt"
	"math"
	"runtime"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{44, "pile", "Rocks dropped into a bowl: the first 300 steps, with sleep off", benchPile})
	register(section{45, "large-pile", "Ten times the rocks, in a bowl ten times as wide", benchLargePile})
	register(section{47, "sleepers", "10 bodies awake, among 10,000 that sleep", benchSleepers})
}

const pileSteps = 300

// A pileRun is one engine's world with the pile in it, before its first step.
type pileRun struct {
	run  func(steps int)
	ys   func() []float64 // of the rocks
	free func()
}

// pilePeer is Box2D with cgo, Rapier in WebAssembly, and otherwise none.
var pilePeer struct {
	name  string
	build func(*terrain.Map, []crater.Body) (pileRun, error)
}

func craterPile(m *terrain.Map, rocks []crater.Body) (pileRun, error) {
	s := scenes.Fill(m, rocks, &crater.Options{Gravity: scenes.Gravity, NoSleep: true})
	return pileRun{
		run: func(steps int) {
			for range steps {
				s.Step()
			}
		},
		ys: func() (ys []float64) {
			for _, b := range s.Bodies() {
				ys = append(ys, b.Position.Y)
			}
			return ys
		},
		free: func() {},
	}, nil
}

// pileContender builds a fresh world for each round, and leaves the rocks' median y in medianY.
func pileContender(rocks int, build func(*terrain.Map, []crater.Body) (pileRun, error), medianY *float64) contender {
	m, bodies := scenes.Pile(rocks, 0)
	var pile pileRun
	return contender{
		prepare: func() {
			if pile.free != nil {
				pile.free()
			}
			pile = must(build(m, bodies))
			runtime.GC() // in WebAssembly, a collection that has begun waits for idle time, and slows every write
		},
		round: func() int {
			pile.run(pileSteps)
			*medianY = median(pile.ys())
			return pileSteps
		},
	}
}

func benchPile(t *table) error {
	if pilePeer.build == nil {
		fmt.Fprintln(t.out, "No peer: this needs cgo, or in WebAssembly an npm install in rapier/.")
		return nil
	}
	var ours, theirs float64
	ns := t.race(pileContender(300, craterPile, &ours), pileContender(300, pilePeer.build, &theirs))
	if math.Abs(ours-theirs) > 20 {
		return fmt.Errorf("the rocks end at a median y of %.0f, and at %.0f in %s", ours, theirs, pilePeer.name)
	}
	t.header("Rocks", "Crater's mean step", pilePeer.name, "Ratio")
	t.row("300", duration(ns[0]), duration(ns[1]), times(ns[1], ns[0]))
	return nil
}

func benchLargePile(t *table) error {
	ns := t.race(pileContender(300, craterPile, new(float64)), pileContender(3000, craterPile, new(float64)))
	t.header("300 rocks", "3,000 rocks", "Ratio")
	t.row(duration(ns[0]), duration(ns[1]), times(ns[1], ns[0]))
	return nil
}

// crowdedSpace has a tower of 10 crates that is kept awake, and crates that sleep on shelves round it.
func crowdedSpace(sleepers int) (s *crater.Space, step func()) {
	const columns, pitch = 100, 24
	m := scenes.Map(columns*pitch+100, 101*pitch, func(x, y int) bool {
		return y%pitch >= 20 && (x < columns*pitch/2 || x >= columns*pitch/2+100 || y > 60*pitch)
	})
	s = crater.NewSpace(m, &crater.Options{Gravity: scenes.Gravity})
	crate := scenes.Block(16, 16)
	var top crater.ID
	for i := range 10 {
		top = must(s.Add(crater.Body{Piece: crate, Position: vec(columns*pitch/2+50, float64(60*pitch+12-16*i))}))
	}
	for i := range sleepers {
		x := i%columns*pitch + 12 + i%columns/(columns/2)*100
		must(s.Add(crater.Body{Piece: crate, Position: vec(float64(x), float64(i/columns*pitch+12))}))
	}
	step = func() {
		_ = s.Push(top, vec(0, 0), vec(0, 0)) // keeps the tower awake, and cannot fail
		s.Step()
	}
	for range 100 {
		step()
	}
	return s, step
}

func benchSleepers(t *table) error {
	const batch = 100
	repeat := func(do func()) contender {
		return contender{round: func() int {
			for range batch {
				do()
			}
			return batch
		}}
	}
	_, stepAlone := crowdedSpace(0)
	s, stepAmong := crowdedSpace(10000)
	awake := 0
	for _, b := range s.Bodies() {
		if !b.Asleep {
			awake++
		}
	}
	if awake != 10 || s.Len() != 10010 {
		return fmt.Errorf("%d of %d bodies are awake", awake, s.Len())
	}
	ns := t.race(repeat(stepAlone), repeat(stepAmong), repeat(func() {
		from := s.Snapshot()
		stepAmong()
		s.Hash()
		if err := s.Restore(from); err != nil {
			panic(err)
		}
	}), pileStep())
	t.header("Work", "Time", "Ratio")
	t.row("A step of the 10 alone", duration(ns[0]), "")
	t.row("A step among the sleepers", duration(ns[1]), times(ns[1], ns[0])+" the 10 alone")
	t.row("Snapshot, step, hash and restore", duration(ns[2]), times(ns[2], ns[3])+" a pile step")
	return nil
}
