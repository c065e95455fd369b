package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{37, "balls", "Balls in one 60 Hz frame, on one core", benchBalls})
}

func benchBalls(t *table) error {
	const count, frame = 20_000, 1e9 / 60
	m, err := playLevels[0].load()
	if err != nil {
		return err
	}
	craters := surfacePoints(m, 300, 60)
	for _, p := range craters {
		must(m.Blast(terrain.Blast{Center: p, Radius: 30, Area: true}))
	}
	m = walled(m)

	t.header(fmt.Sprintf("Radius 3, on %s with %d craters", playLevels[0].name, len(craters)), "Contacts a step", "A step", "Balls")
	for _, row := range []struct {
		name                             string
		gravity, speed, bounce, friction float64
		warmUp                           int
	}{
		{"Bouncing for ever under gravity", 0.15, 5, 1, 0, 200},
		{"Weightless, at 5 pixels a step", 0, 5, 1, 0, 50},
		{"Weightless, at 100 pixels a step", 0, 100, 1, 0, 10},
		{"Grenades, after 3 seconds", 0.15, 5, 0.5, 0.3, 180},
		{"Grenades, after 10 seconds", 0.15, 5, 0.5, 0.3, 600},
	} {
		w := &move.World{Map: m, Gravity: collide.Vec{Y: row.gravity}}
		balls := scatter(m, count, move.Ball{Radius: 3, Bounce: row.bounce, Friction: row.friction}, row.speed)
		var contacts []move.Contact
		met, steps := 0, 0
		stepAll := func() int {
			for i := range balls {
				contacts = balls[i].Step(contacts[:0], w)
				met += len(contacts)
			}
			steps += count
			return count
		}
		for range row.warmUp {
			stepAll()
		}
		met, steps = 0, 0
		start := slices.Clone(balls)
		ns := t.race(contender{
			prepare: func() { copy(balls, start) },
			round:   func() int { return stepAll() + stepAll() + stepAll() },
		})
		for _, b := range balls {
			if m.OverlapsCircle(b.Circle(), terrain.Filter{}) || !collide.BoxFromRect(m.Bounds()).Contains(b.Position) {
				return fmt.Errorf("%+v is in or beyond a wall", b)
			}
		}
		t.row(row.name, fmt.Sprintf("%.2f", float64(met)/float64(steps)), duration(ns[0]), fmt.Sprintf("%.0f,000", frame/ns[0]/1000))
	}
	return nil
}

// walled returns m with rock round its edge, so that no ball gets away to where steps are cheap.
func walled(m *terrain.Map) *terrain.Map {
	size := m.Bounds().Size()
	return must(terrain.New(size.X, size.Y, &terrain.Options{NoPicture: true, MaterialAt: func(x, y int) terrain.Material {
		if x == 0 || y == 0 || x == size.X-1 || y == size.Y-1 {
			return terrain.Rock
		}
		return m.Material(x, y)
	}}))
}

// scatter returns copies of b at seeded free places, going all ways.
func scatter(m *terrain.Map, count int, b move.Ball, speed float64) (balls []move.Ball) {
	random, size := rand.New(rand.NewPCG(1, 1)), collide.VecFromPoint(m.Bounds().Size())
	for len(balls) < count {
		b.Position = collide.Vec{X: random.Float64() * size.X, Y: random.Float64() * size.Y}
		b.Velocity = collide.Vec{X: random.NormFloat64(), Y: random.NormFloat64()}.Unit().Scale(speed)
		if !m.OverlapsCircle(b.Circle(), terrain.Filter{}) {
			balls = append(balls, b)
		}
	}
	return balls
}
