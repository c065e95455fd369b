package main

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{63, "beams", "A slanting beam of radius 3, and a horizontal one of its length", benchBeams})
	register(section{64, "costs", "Awkward inputs", benchCosts})
}

func solidMap(width, height int) *terrain.Map {
	m := must(terrain.New(width, height, &terrain.Options{NoPicture: true}))
	must(m.Fill(terrain.Fill{Shape: bitmap.Rect(m.Bounds())}))
	return m
}

// undone times run on m, and restores m before each round.
func undone(m *terrain.Map, run func()) contender {
	start := m.Snapshot()
	return contender{prepare: func() { must(0, m.Restore(start)) }, round: func() int { run(); return 1 }}
}

func benchBeams(t *table) error {
	_, large, err := tenfold()
	if err != nil {
		return err
	}
	level, solid := large.cast(), solidMap(20480, 4096)
	t.header("Map", "Beam", "Horizontal", "Slanting", "Ratio")
	for _, row := range []struct {
		name      string
		m         *terrain.Map
		extent    image.Point
		thickness int
	}{
		{"Solid, 20480×4096", solid, image.Pt(20000, 4000), 0},
		{"Solid, 20480×4096", solid, image.Pt(4000, 4000), 0},
		{"Solid, 20480×4096", solid, image.Pt(1000, 4000), 0},
		{"Solid, 20480×4096, `Thickness` 2", solid, image.Pt(20000, 4000), 2},
		{"A real level, ten times over", level, image.Pt(20000, 4000), 0},
		{"A real level, ten times over", level, image.Pt(4000, 4000), 0},
	} {
		beam := func(from, extent image.Point) contender {
			m := row.m.Snapshot().Map()
			return undone(m, func() {
				must(m.Carve(terrain.Carve{Shape: bitmap.Capsule(from, from.Add(extent), 3), Thickness: row.thickness}))
			})
		}
		length := int(math.Hypot(float64(row.extent.X), float64(row.extent.Y)))
		ns := t.race(beam(image.Pt(40, 1500), image.Pt(length, 0)), beam(image.Pt(40, 40), row.extent))
		t.row(row.name, fmt.Sprintf("%d × %d", row.extent.X, row.extent.Y), duration(ns[0]), duration(ns[1]), times(ns[1], ns[0]))
	}
	return nil
}

func benchCosts(t *table) error {
	m, err := playLevels[0].load()
	if err != nil {
		return err
	}
	t.header("Job", "Time", "Beside", "Ratio")
	row := func(name, baseline string, job, base contender) {
		ns := t.race(job, base)
		t.row(name, duration(ns[0]), baseline, times(ns[0], ns[1]))
	}
	m = newMould(m, 1, 1).cast()
	centers := surfacePoints(m, 100, 102)
	volley := func(a terrain.Anchors) contender {
		c := undone(m, nil)
		c.round = func() int {
			for _, at := range centers {
				must(m.Blast(terrain.Blast{Center: at, Radius: 30}))
				m.Islands(a)
			}
			return len(centers)
		}
		return c
	}
	random, points := rand.New(rand.NewPCG(1, 1)), make([]image.Point, 100000)
	for i := range points {
		points[i] = image.Pt(random.IntN(m.Bounds().Dx()), random.IntN(m.Bounds().Dy()))
	}
	row("A blast and its islands, with 100,000 anchor points", "with none", volley(terrain.Anchors{Points: points}), volley(terrain.Anchors{}))

	// The star's own pixels have gone, so the query must look at all of it.
	var corners []image.Point
	for i := range 1000 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 500)
		radius := float64(300 + 700*(i%2))
		corners = append(corners, image.Pt(2048+int(2*radius*cos), 1024+int(radius*sin)))
	}
	star, holed, whole := terrain.Carve{Shape: bitmap.Polygon(corners...), KeepCrumbs: true}, solidMap(4096, 2048), solidMap(4096, 2048)
	must(holed.Carve(star))
	row("`OverlapsShape` of a polygon with 1,000 corners, a miss", "carving it", undone(holed, func() {
		if holed.OverlapsShape(star.Shape, terrain.Filter{}) {
			err = errors.New("a polygon overlaps the hole that it carved")
		}
	}), undone(whole, func() { must(whole.Carve(star)) }))
	return err
}
