package main

import (
	"math/rand/v2"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{55, "terrain-shapes", "Shapes 16 pixels wide, moving up to 8 pixels each way at a real level's surface", benchTerrainShapes})
}

func benchTerrainShapes(t *table) error {
	m, err := playLevels[0].load()
	if err != nil {
		return err
	}
	var all terrain.Filter
	box := collide.BoxFromCenter(collide.Vec{}, collide.Vec{X: 8, Y: 8})

	// Each place is where a box that fell from open air came to rest.
	random := rand.New(rand.NewPCG(1, 1))
	size := collide.VecFromPoint(m.Bounds().Size())
	var places, deltas []collide.Vec
	for len(places) < 1000 {
		at, down := collide.Vec{X: size.X * random.Float64(), Y: size.Y * random.Float64()}, collide.Vec{Y: size.Y}
		if hit, ok := m.SweepBox(box.Translate(at), down, all); ok && !hit.StartedInside {
			places = append(places, at.Add(down.Scale(hit.Fraction)).Sub(collide.Vec{Y: 0.001}))
			deltas = append(deltas, collide.Vec{X: 16*random.Float64() - 8, Y: 16*random.Float64() - 8})
		}
	}
	over := func(query func(i int)) contender {
		return contender{round: func() int {
			for i := range places {
				query(i)
			}
			return len(places)
		}}
	}
	baseline := over(func(i int) { m.SweepBox(box.Translate(places[i]), deltas[i], all) })

	hexagon, err := collide.NewPolygon([]collide.Vec{{X: -8}, {X: -4, Y: -8}, {X: 4, Y: -8}, {X: 8}, {X: 4, Y: 8}, {X: -4, Y: 8}}...)
	if err != nil {
		return err
	}
	t.header("Query", "Time", "Against SweepBox")
	row := func(name string, query func(i int)) {
		ns := t.race(over(query), baseline)
		t.row(name, duration(ns[0]), times(ns[0], ns[1]))
	}
	var contacts []terrain.Contact
	row("MoveBox, sliding", func(i int) { _, contacts = m.MoveBox(contacts[:0], box.Translate(places[i]), deltas[i], all, nil) })
	for _, s := range []struct {
		name  string
		shape collide.Shape
	}{
		{"box", box.Shape()},
		{"circle", collide.Circle{Radius: 8}.Shape()},
		{"capsule", collide.Capsule{A: collide.Vec{X: -3, Y: -3}, B: collide.Vec{X: 3, Y: 3}, Radius: 5}.Shape()},
		{"hexagon", hexagon.Shape()},
	} {
		row("Sweep of a "+s.name, func(i int) { m.Sweep(s.shape.Translate(places[i]), deltas[i], all) })
		row("Overlaps of a "+s.name+", moved", func(i int) { m.Overlaps(s.shape.Translate(places[i].Add(deltas[i])), all) })
	}
	return nil
}
