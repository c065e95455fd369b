package main

import (
	"fmt"
	"image"
	"math/rand/v2"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{13, "hairs", "Hairs that blasts of radius 30 leave, and the cost of Thickness", benchHairs})
}

// thinGround returns the ground in r that no 2 × 2 square of solid pixels covers.
func thinGround(m *terrain.Map, r image.Rectangle) *bitmap.Mask {
	solid, thin := m.Mask(r.Inset(-1), terrain.Filter{}), m.Mask(r, m.Destructible(0))
	squares, corners := solid.Clone(), []image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}}
	for _, corner := range corners {
		squares.And(solid, corner.Mul(-1))
	}
	for _, corner := range corners {
		thin.Erase(squares, corner)
	}
	return thin
}

// leavesHair applies b, and reports whether it left a new strand 1 pixel thick and at least 4 long.
func leavesHair(m *terrain.Map, b terrain.Blast) bool {
	around := image.Rectangle{b.Center, b.Center}.Inset(-3 * b.Radius)
	before := thinGround(m, around)
	must(m.Blast(b))
	fresh := thinGround(m, around)
	fresh.Erase(before, image.Point{})
	for _, p := range fresh.Pieces(bitmap.Eight) {
		if max(p.Bounds.Dx(), p.Bounds.Dy()) >= 4 {
			return true
		}
	}
	return false
}

// benchHairs fires volleys whose craters overlap, as they do in play.
func benchHairs(t *table) error {
	const volleys, shots = 400, 5
	t.header("Level", "Blasts", "Leave a new hair", "With Thickness 2", "A blast", "With Thickness 2", "Ratio")
	for _, l := range playLevels {
		m, err := l.load()
		if err != nil {
			return err
		}
		fresh, random := m.Snapshot(), rand.New(rand.NewPCG(1, 1))
		var centers []image.Point
		for _, p := range surfacePoints(m, volleys, 8) {
			for range shots {
				centers = append(centers, p.Add(image.Pt(random.IntN(81)-40, random.IntN(81)-40)))
			}
		}
		var hairs [2]int
		var contenders []contender
		for i, thickness := range []int{0, 2} {
			blast := func(p image.Point) terrain.Blast { return terrain.Blast{Center: p, Radius: 30, Thickness: thickness} }
			for n, p := range centers {
				if n%shots == 0 {
					must(0, m.Restore(fresh))
				}
				hairs[i] += oneIf(leavesHair(m, blast(p)))
			}
			contenders = append(contenders, contender{
				prepare: func() { must(0, m.Restore(fresh)) },
				round: func() int {
					for _, p := range centers[:20*shots] {
						must(m.Blast(blast(p)))
					}
					return 20 * shots
				},
			})
		}
		ns := t.race(contenders...)
		t.row(l.name, fmt.Sprint(len(centers)), fmt.Sprint(hairs[0]), fmt.Sprint(hairs[1]), duration(ns[0]), duration(ns[1]), times(ns[1], ns[0]))
	}
	return nil
}
