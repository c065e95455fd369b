package collide

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

// A crowd is boxes of sizes 8 to 32 that fly about, with some 1.4 pairs a box.
type crowd struct {
	index  Index[int]
	ids    []ID
	boxes  []Box
	speeds []Vec
	arena  Box
}

func newCrowd(n int) *crowd {
	s := source{Rand: rand.New(rand.NewPCG(1, 2))}
	c := &crowd{arena: cube(0, 40*math.Pow(float64(n)/2.8, 1.0/dims))}
	for i := range n {
		b := BoxFromCenter(s.vec(0, c.arena.Max.X), s.vec(4, 16))
		c.ids, c.boxes, c.speeds = append(c.ids, c.index.Insert(b, i)), append(c.boxes, b), append(c.speeds, s.vec(-2, 2))
	}
	return c
}

func (c *crowd) step(then func(ID, Box)) {
	for i, id := range c.ids {
		b := c.boxes[i].Translate(c.speeds[i])
		if !c.arena.Contains(b.Center()) {
			c.speeds[i] = c.speeds[i].Neg()
		}
		c.boxes[i] = b
		c.index.Update(id, b)
		then(id, b)
	}
}

func BenchmarkIndex(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		run := func(name string, frame func(*crowd)) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				c := newCrowd(n)
				for range 100 {
					c.step(func(ID, Box) {})
				}
				for b.Loop() {
					frame(c)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(n), "ns/box")
			})
		}
		var pairs [][2]ID
		var ids []ID
		var contacts []Contact
		run("insert", func(*crowd) { newCrowd(n) })
		run("update", func(c *crowd) { c.step(func(ID, Box) {}) })
		run("pairs", func(c *crowd) {
			c.step(func(ID, Box) {})
			pairs = c.index.AppendPairs(pairs[:0])
		})
		run("query", func(c *crowd) { c.step(func(_ ID, b Box) { ids = c.index.AppendOverlapping(ids[:0], b, nil) }) })
		run("ray", func(c *crowd) {
			for i, b := range c.boxes {
				c.index.Raycast(b.Max, c.speeds[i].Scale(300), func(_ ID, v int) bool { return v%4 == 0 })
			}
		})
		run("move", func(c *crowd) {
			for i, id := range c.ids {
				_, contacts, _ = c.index.Move(contacts[:0], id, c.speeds[i], nil)
			}
		})
	}
}

func BenchmarkShapes(b *testing.B) {
	const n = 1024
	s := source{Rand: rand.New(rand.NewPCG(1, 2))}
	var (
		boxes   [n]Box
		circles [n]Circle
		rotated [n]RotatedBox
		groups  [n]Group
		deltas  [n]Vec
	)
	for i := range n {
		boxes[i], circles[i], rotated[i], groups[i], deltas[i] = s.box(), s.circle(), s.rotated(), s.group(), s.delta()
	}
	run := func(name string, test func(i, j int) bool) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				test(i%n, i/n%n)
			}
		})
	}
	run("overlap/box", func(i, j int) bool { return boxes[i].Overlaps(boxes[j]) })
	run("overlap/circle", func(i, j int) bool { return circles[i].OverlapsBox(boxes[j]) })
	run("overlap/rotated", func(i, j int) bool { return rotated[i].Overlaps(rotated[j]) })
	run("overlap/group", func(i, j int) bool { return groups[i].Overlaps(groups[j]) })
	run("sweep/box", func(i, j int) bool { _, ok := boxes[i].Sweep(deltas[i], boxes[j]); return ok })
	run("sweep/circle", func(i, j int) bool { _, ok := circles[i].SweepBox(deltas[i], boxes[j]); return ok })
	run("sweep/rotated", func(i, j int) bool { _, ok := rotated[i].Sweep(deltas[i], rotated[j]); return ok })
	run("sweep/group", func(i, j int) bool { _, ok := groups[i].Sweep(deltas[i], groups[j]); return ok })
}
