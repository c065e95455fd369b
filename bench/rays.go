package main

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{20, "rays", "A ray across 1,000 pixels", benchRays})
}

type ray struct{ from, delta collide.Vec }

func benchRays(t *table) error {
	const width, height = 4096, 2048
	generated := func(solid func(x, y int) bool) *terrain.Map {
		return must(terrain.New(width, height, &terrain.Options{MaterialAt: func(x, y int) terrain.Material {
			if solid(x, y) {
				return terrain.Ground
			}
			return terrain.Air
		}}))
	}
	ropes, err := hedgewars("ropes", false).load()
	if err != nil {
		return err
	}
	t.header("Rays in all directions", "Crater", "Stepping by `Solid`", "Ratio", "Stepping in bytes", "Ratio")
	for _, row := range []struct {
		name string
		m    *terrain.Map
		hit  bool
	}{
		{"Open sky above a floor", generated(func(_, y int) bool { return y >= height-64 }), false},
		{"Misses on ropes", ropes, false},
		{"Misses with a speck in every tile", generated(func(x, y int) bool { return x%64 == y/64*7%64 && y%64 == x/64*11%64 }), false},
		{"Misses with 8 specks in every tile", generated(func(x, y int) bool { return y%8 == 3 && x%64 == y*y/8%64 }), false},
		{"Hits on ropes, which end early", ropes, true},
	} {
		m, rays := row.m, randomRays(row.m, row.hit)
		pixels, stride := bytesOf(m), m.Bounds().Dx()
		for _, r := range rays {
			want, met := stepBySolid(m, r)
			inBytes, _ := stepInBytes(pixels, stride, r)
			if hit, ok := m.Raycast(r.from, r.delta, terrain.Filter{}); ok != met || hit.Pixel != want || inBytes != want {
				return fmt.Errorf("%v meets %v, but stepping meets %v and %v", r, hit.Pixel, want, inBytes)
			}
		}
		each := func(cast func(ray)) contender {
			return contender{round: func() int {
				for _, r := range rays {
					cast(r)
				}
				return len(rays)
			}}
		}
		ns := t.race(
			each(func(r ray) { m.Raycast(r.from, r.delta, terrain.Filter{}) }),
			each(func(r ray) { stepBySolid(m, r) }),
			each(func(r ray) { stepInBytes(pixels, stride, r) }))
		t.row(row.name, duration(ns[0]), duration(ns[1]), times(ns[1], ns[0]), duration(ns[2]), times(ns[2], ns[0]))
	}
	return nil
}

// randomRays returns seeded rays within the map that start in the air, and that all hit or all miss.
func randomRays(m *terrain.Map, hit bool) (rays []ray) {
	random, bounds := rand.New(rand.NewPCG(1, 1)), collide.BoxFromRect(m.Bounds().Inset(1))
	for len(rays) < 1000 {
		r := ray{
			collide.Vec{X: random.Float64() * bounds.Max.X, Y: random.Float64() * bounds.Max.Y},
			collide.Vec{X: random.NormFloat64(), Y: random.NormFloat64()}.Unit().Scale(1000),
		}
		h, ok := m.Raycast(r.from, r.delta, terrain.Filter{})
		if ok == hit && !h.StartedInside && bounds.Contains(r.from) && bounds.Contains(r.from.Add(r.delta)) {
			rays = append(rays, r)
		}
	}
	return rays
}

// A stride is one axis of the usual exact walk through every pixel on a line.
type stride struct {
	at, step, left int
	next, each     float64 // when the next line of the grid is crossed, and the time between them
}

func newStride(from, delta float64) stride {
	s := stride{at: int(from), step: 1, left: int(from+delta) - int(from), each: 1 / math.Abs(delta)}
	if s.next = (math.Floor(from) + 1 - from) * s.each; delta < 0 {
		s.step, s.left, s.next = -1, -s.left, s.each-s.next
	}
	return s
}

func stepBySolid(m *terrain.Map, r ray) (image.Point, bool) {
	sx, sy := newStride(r.from.X, r.delta.X), newStride(r.from.Y, r.delta.Y)
	x, y, nextX, nextY := sx.at, sy.at, sx.next, sy.next
	for range sx.left + sy.left {
		if nextX < nextY {
			x, nextX = x+sx.step, nextX+sx.each
		} else {
			y, nextY = y+sy.step, nextY+sy.each
		}
		if m.Solid(x, y) {
			return image.Pt(x, y), true
		}
	}
	return image.Point{}, false
}

// stepInBytes is written out again so that no call through a function slows it.
func stepInBytes(pixels []uint8, width int, r ray) (image.Point, bool) {
	sx, sy := newStride(r.from.X, r.delta.X), newStride(r.from.Y, r.delta.Y)
	i, down, nextX, nextY := sy.at*width+sx.at, sy.step*width, sx.next, sy.next
	for range sx.left + sy.left {
		if nextX < nextY {
			i, nextX = i+sx.step, nextX+sx.each
		} else {
			i, nextY = i+down, nextY+sy.each
		}
		if pixels[i] != 0 {
			return image.Pt(i%width, i/width), true
		}
	}
	return image.Point{}, false
}
