package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/repo/workloads"
)

func init() {
	register(section{order: 41, name: "indexrays", title: "Index: a ray through still tiles", run: indexRays})
	register(section{order: 42, name: "stillpairs", title: "Index: still tiles and 100 movers, a frame", run: stillPairs})
}

func indexOf(boxes []collide.Box) (*collide.Index[int32], []collide.ID) {
	index, ids := new(collide.Index[int32]), make([]collide.ID, len(boxes))
	for i, b := range boxes {
		ids[i] = index.Insert(b, int32(i))
	}
	return index, ids
}

func indexRays(t *table) error {
	t.header("Tiles", "Length", "`Raycast`", "Box2D 2.4", "Speed-up")
	for _, scene := range workloads.TileScenes() {
		for _, length := range []float64{100, 500, 2000} {
			if err := raceRays(t, scene, length); err != nil {
				return err
			}
		}
	}
	return nil
}

func raceRays(t *table, s workloads.TileScene, length float64) error {
	index, _ := indexOf(s.Tiles)
	rays := s.Rays(length)
	mine, theirs := make([]float64, len(rays)), make([]float64, len(rays))
	contenders := []contender{{round: func() int {
		for i, ray := range rays {
			mine[i] = 1
			if hit, ok := index.Raycast(ray[0], ray[1], nil); ok {
				mine[i] = hit.Fraction
			}
		}
		return len(rays)
	}}}
	if newBroadPeer != nil {
		peer := newBroadPeer(s.Tiles)
		defer peer.Close()
		contenders = append(contenders, contender{round: func() int {
			peer.Raycast(rays, theirs)
			return len(rays)
		}})
	}
	ns := t.race(contenders...)
	peer, speedUp := "–", "–"
	if newBroadPeer != nil {
		differ := 0 // Box2D's 32-bit floats may judge a ray that passes a corner otherwise
		for i := range rays {
			if math.Abs(mine[i]-theirs[i])*length > 0.1 {
				differ++
			}
		}
		if differ > len(rays)/500 {
			return fmt.Errorf("%s: Crater and Box2D differ on %d rays", s.Name, differ)
		}
		peer, speedUp = duration(ns[1]), times(ns[1], ns[0])
	}
	t.row(fmt.Sprint(len(s.Tiles), ", ", s.Name), fmt.Sprint(length), duration(ns[0]), peer, speedUp)
	return nil
}

// withMovers returns the tiles, followed by 100 boxes that each fly round a small arena.
func withMovers(s workloads.TileScene) (all []collide.Box, movers *swarm) {
	random := rand.New(rand.NewPCG(5, 6))
	all, movers = slices.Clone(s.Tiles), new(swarm)
	for range 100 {
		corner := s.Air[random.IntN(len(s.Air))]
		all = append(all, collide.BoxFromSize(corner, collide.Vec{X: 12, Y: 14}))
		movers.arenas = append(movers.arenas, collide.BoxFromCenter(corner, collide.Vec{X: 100, Y: 100}))
		movers.speeds = append(movers.speeds, collide.Vec{X: 4*random.Float64() - 2, Y: 4*random.Float64() - 2})
	}
	movers.boxes = all[len(s.Tiles):]
	return all, movers
}

// stillPairs compares listing the pairs with a full pass, which a rollback brings about.
func stillPairs(t *table) error {
	t.header("Tiles", "Update the movers, list pairs", "A full pass", "Speed-up")
	for _, scene := range workloads.TileScenes() {
		all, movers := withMovers(scene)
		index, ids := indexOf(all)
		var restored collide.Index[int32]
		var pairs, passed [][2]collide.ID
		ns := t.race(contender{round: func() int {
			const frames = 50
			for range frames {
				movers.step()
				for i, b := range movers.boxes {
					index.Update(ids[len(scene.Tiles)+i], b)
				}
				pairs = index.AppendPairs(pairs[:0])
			}
			return frames
		}}, contender{prepare: func() { restored.CopyFrom(index) }, round: func() int {
			passed = restored.AppendPairs(passed[:0])
			return 1
		}})
		if !slices.Equal(pairs, passed) {
			return fmt.Errorf("%s: %d pairs, but %d from a full pass", scene.Name, len(pairs), len(passed))
		}
		t.row(fmt.Sprint(len(scene.Tiles), ", ", scene.Name), duration(ns[0]), duration(ns[1]), times(ns[1], ns[0]))
	}
	return nil
}
