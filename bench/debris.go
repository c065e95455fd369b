package main

import (
	"fmt"
	"image"
	"slices"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{65, "debris", "A step of 50,000 flying pixels, beside one of 10,000 bouncing balls", benchDebris})
	register(section{66, "afloat", "A step of 100 crates in sand and water", benchAfloat})
}

func benchDebris(t *table) error {
	const pixels, balls, steps = 50_000, 10_000, 3
	m, err := playLevels[0].load()
	if err != nil {
		return err
	}
	for _, p := range surfacePoints(m, 300, 60) {
		must(m.Blast(terrain.Blast{Center: p, Radius: 30, Area: true}))
	}
	m = walled(m)
	w := &move.World{Map: m, Gravity: scenes.Gravity}
	bouncing := scatter(m, balls, move.Ball{Radius: 3, Bounce: 1}, 5)
	var contacts []move.Contact
	bounce := func() int {
		for i := range bouncing {
			contacts = bouncing[i].Step(contacts[:0], w)
		}
		return 1
	}
	for range 200 {
		bounce()
	}
	start := slices.Clone(bouncing)

	t.header("Thrown at 5 pixels a step, on "+playLevels[0].name, "Land in a step", "Pixels", "Balls", "Ratio")
	for _, row := range []struct {
		name   string
		warmUp int
	}{{"Just thrown", 0}, {"In a steady rain, topped up each step", 60}} {
		s := crater.NewSpace(m.Snapshot().Map(), &crater.Options{Gravity: scenes.Gravity})
		supply := scatter(m, 4*pixels, move.Ball{Radius: 0.5}, 5)
		topUp := func() {
			for ; s.ParticleCount() < pixels; supply = supply[1:] {
				must(0, s.AddParticle(crater.Particle{Position: supply[0].Position, Velocity: supply[0].Velocity, Material: terrain.Ground}))
			}
		}
		for topUp(); row.warmUp > 0; row.warmUp-- {
			s.Step()
			topUp()
		}
		from, rest, landed := s.Snapshot(), supply, 0
		step := func() int {
			s.Step()
			landed = pixels - s.ParticleCount()
			return 1
		}
		// Only the step is timed. The first after a restore copies tiles, so it is not the one.
		prepare := func() {
			must(0, s.Restore(from))
			supply = rest
			for range steps {
				s.Step()
				topUp()
			}
		}
		ns := t.race(contender{prepare, step}, contender{func() { copy(bouncing, start) }, bounce})
		t.row(row.name, fmt.Sprint(landed), duration(ns[0]), duration(ns[1]), times(ns[0], ns[1]))
	}
	return nil
}

func benchAfloat(t *table) error {
	const crates, width = 100, 3000
	contenderOn := func(surface terrain.Material, sleep bool) contender {
		o := scenes.ShoreOptions()
		o.NoSleep = !sleep
		m := scenes.Basin(width, 200, surface, image.Rect(0, 100, width, 190))
		if surface == terrain.Ground {
			m = scenes.Floor(width, 200, 100) // with no loose material
		}
		s := crater.NewSpace(m, o)
		for i := range crates {
			piece := scenes.Block(scenes.Crate, scenes.Crate)
			if surface != terrain.Ground {
				piece.Materials = []terrain.Material{scenes.Wood}
			}
			must(s.Add(crater.Body{Piece: piece, Position: collide.Vec{X: float64(20 + 29*i), Y: 85}}))
		}
		round := func() int {
			for range 20 {
				s.Step()
			}
			return 20
		}
		for range 60 {
			round()
		}
		return contender{round: round}
	}
	t.header("Crates of 16 pixels, at rest", "On ground", "On sand", "Afloat")
	for _, sleep := range []bool{false, true} {
		ns := t.race(contenderOn(terrain.Ground, sleep), contenderOn(scenes.Sand, sleep), contenderOn(scenes.Water, sleep))
		t.row(map[bool]string{false: "Kept awake", true: "Asleep"}[sleep], duration(ns[0]), duration(ns[1]), duration(ns[2]))
	}
	return nil
}
