package main

import (
	"fmt"
	"image"
	"slices"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/internal/testkit/testlevel"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{46, "lift", "From a blast of radius 30 to its pieces moving, on real levels", benchLift})
	register(section{48, "island", "An island of 100,000 pixels, with its picture", benchIsland})
}

// A liftPeer turns the islands of blasts into bodies.
type liftPeer struct {
	blast      func(terrain.Blast) (made int)
	step, free func()
}

// newLiftPeer is nil without cgo.
var newLiftPeer func(*terrain.Map) liftPeer

func craterLift(m *terrain.Map) liftPeer {
	s := crater.NewSpace(m, &crater.Options{Gravity: scenes.Gravity})
	return liftPeer{free: func() {}, step: s.Step, blast: func(b terrain.Blast) int { return len(must(s.Blast(b, 3)).Made) }}
}

// batter riddles a level with craters, as in the middle of a game, when blasts start to cut things off.
func batter(m *terrain.Map) {
	for range 3 {
		for _, at := range surfacePoints(m, 500, 45) {
			must(m.Blast(terrain.Blast{Center: at, Radius: 30}))
			for _, island := range m.Islands(terrain.Anchors{}) {
				must(m.Detach(island))
			}
		}
	}
}

// severingBlasts returns blasts that each cut something off, and that leave each other's islands alone.
func severingBlasts(m *terrain.Map) (blasts []terrain.Blast) {
	var taken []image.Rectangle
	for _, at := range surfacePoints(m, 2000, 8) {
		b, before := terrain.Blast{Center: at, Radius: 30}, m.Snapshot()
		area := must(m.Blast(b)).Bounds
		islands := m.Islands(terrain.Anchors{})
		for _, island := range islands {
			area = area.Union(island.Mask.Bounds())
			must(m.Detach(island))
		}
		if len(islands) > 0 && !slices.ContainsFunc(taken, area.Overlaps) {
			blasts, taken = append(blasts, b), append(taken, area)
		} else if err := m.Restore(before); err != nil {
			panic(err)
		}
	}
	return blasts
}

func benchLift(t *table) error {
	t.header("Level", "Blasts", "Crater", "Islands, Tracker, ConvexParts and Box2D 2.4", "Ratio")
	for _, l := range playLevels {
		m, err := l.load()
		if err != nil {
			return err
		}
		batter(m)
		fresh := m.Snapshot()
		blasts := severingBlasts(m)
		if len(blasts) == 0 || newLiftPeer == nil {
			continue
		}
		var made [2]int
		var contenders []contender
		for i, build := range []func(*terrain.Map) liftPeer{craterLift, newLiftPeer} {
			peer := liftPeer{free: func() {}}
			contenders = append(contenders, contender{func() { peer.free(); peer = build(fresh.Map()) }, func() int {
				made[i] = 0
				for _, b := range blasts {
					made[i] += peer.blast(b)
				}
				peer.step()
				return len(blasts)
			}})
		}
		ns := t.race(contenders...)
		if made[0] != made[1] {
			return fmt.Errorf("%s: %d bodies against %d", l.name, made[0], made[1])
		}
		t.row(l.name, fmt.Sprint(len(blasts)), duration(ns[0]), duration(ns[1]), times(ns[1], ns[0]))
	}
	return nil
}

func benchIsland(t *table) error {
	// A crown with a rough edge, on a stem. Beside it is a field for the plain blasts.
	const width, height = 3000, 1600
	m := must(terrain.FromImage(testlevel.Speckles(width, height), &terrain.Options{
		Style: terrain.Style{ScorchWidth: 4},
		MaterialAt: func(x, y int) terrain.Material {
			dx, dy := x-300, y-300
			radius := 174 + (x/5*7+y/5*13)%10
			if dx*dx+dy*dy < radius*radius || dx*dx < 100 && dy > 0 || x > 700 {
				return terrain.Ground
			}
			return terrain.Air
		},
	}))
	fresh := m.Snapshot()
	var s *crater.Space
	var id crater.ID
	reset := func() { s = crater.NewSpace(fresh.Map(), &crater.Options{Gravity: scenes.Gravity}) }
	lift := func() int {
		id = must(s.Blast(terrain.Blast{Center: image.Pt(300, 510), Radius: 30}, 3)).Made[0]
		s.Step()
		return 1
	}
	plain := newVolley(m, nil, 30, 50)
	for i := range 1000 {
		plain.centers = append(plain.centers, image.Pt(760+i%40*55, 60+i/40*61))
	}
	area := 0
	ns := t.race(plain.contender(), contender{reset, lift}, contender{
		prepare: func() {
			reset()
			lift()
			b, _ := s.Body(id)
			area, b.Rotation = b.Piece.Area, collide.NewRotation(0.6)
			b.Position.Y -= 20
			if err := s.Set(id, b); err != nil {
				panic(err)
			}
		},
		round: func() int { must(s.Settle(id)); return 1 },
	})
	t.header("Work", "Time", "In blasts of radius 30")
	t.row(fmt.Sprintf("Blast, lift %d pixels and step", area), duration(ns[1]), times(ns[1], ns[0]))
	t.row("Settle it at an angle", duration(ns[2]), times(ns[2], ns[0]))
	return nil
}

func vec(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }
