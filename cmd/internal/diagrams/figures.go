package main

import (
	"fmt"
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func vec(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }

func box(x, y, w, h float64) collide.Box { return collide.BoxFromSize(vec(x, y), vec(w, h)) }

func sweeps() []*panel {
	sweep := func(title string, s collide.Shape, delta collide.Vec, obstacle collide.Shape) *panel {
		p, from := newPanel(title, 64), s.Bounds().Center()
		p.shape(solid, obstacle)
		p.shape(atStart, s)
		hit, ok := s.Sweep(delta, obstacle)
		made := delta
		if p.caption = "no hit"; ok {
			made, p.caption = delta.Scale(hit.Fraction), fmt.Sprintf("Fraction %.2f", hit.Fraction)
			p.line(notMoved, from.Add(made), from.Add(delta))
		}
		p.shape(atEnd, s.Translate(made))
		if hit.StartedInside {
			p.caption += ", StartedInside"
		} else {
			p.arrow(moved, from, from.Add(made))
		}
		if ok {
			p.hit(hit.Hit)
		}
		return p
	}
	ramp := must(collide.NewPolygon(vec(14, 44), vec(60, 12), vec(60, 44))).Shape()
	return []*panel{
		sweep("Into a slope", collide.Circle{Center: vec(10, 9), Radius: 6}.Shape(), vec(46, 26), ramp),
		sweep("Along a side", box(4, 18, 12, 12).Shape(), vec(44, 0), box(20, 30, 24, 14).Shape()),
		sweep("Up to a wall", box(4, 18, 12, 12).Shape(), vec(28, 0), box(44, 6, 14, 38).Shape()),
		sweep("From inside", box(22, 15, 12, 12).Shape(), vec(30, 0), box(12, 23, 40, 21).Shape()),
	}
}

// tiles returns a panel with a floor of four tiles, and an index of them.
func tiles(title string) (*panel, *collide.Index[int]) {
	p, index := newPanel(title, 64), new(collide.Index[int])
	for i := range 4 {
		tile := box(float64(16*i), 24, 16, 16)
		index.Insert(tile, i)
		p.shape(solid, tile.Shape())
	}
	return p, index
}

func seams() []*panel {
	from, down := vec(32, 4), vec(0, 42)
	ray, index := tiles("Raycast")
	hit, ok := index.Raycast(from, down, nil)
	ray.ray(from, down, hit.Point, ok)

	slide, index := tiles("Move, across seams")
	slide.move(index, box(3, 4, 10, 10), vec(48, 30), collide.Slide)
	return []*panel{ray, slide}
}

// move draws a box's move among those of an index, which it may meet once.
func (p *panel) move(index *collide.Index[int], start collide.Box, delta collide.Vec, response collide.Response) {
	end, contacts, _ := index.Move(nil, index.Insert(start, -1), delta, func(collide.ID, int) collide.Response { return response })
	path := []collide.Vec{start.Center()}
	for _, c := range contacts {
		path = append(path, start.Center().Add(delta.Scale(c.Fraction)))
	}
	if end.Center().Sub(path[len(path)-1]).Len() > 0.01 {
		path = append(path, end.Center())
	}
	p.line(notMoved, start.Center(), start.Center().Add(delta))
	p.shape(atStart, start.Shape())
	p.shape(atEnd, end.Shape())
	p.arrow(moved, path...)
	for _, c := range contacts {
		p.dot(c.Point)
	}
	if p.caption = fmt.Sprint(len(contacts), " contact"); len(contacts) != 1 {
		p.caption += "s"
	}
}

func responses() (panels []*panel) {
	for _, response := range []collide.Response{collide.Slide, collide.Stop, collide.Bounce, collide.Pass} {
		p, index, floor := newPanel(response.String(), 64), new(collide.Index[int]), box(4, 27, 56, 5)
		index.Insert(floor, 0)
		p.shape(solid, floor.Shape())
		p.move(index, box(3, 2, 10, 10), vec(46, 31), response)
		panels = append(panels, p)
	}
	return panels
}

func pinches() []*panel {
	cast := func(title, art string, connectivity bitmap.Connectivity, from, delta collide.Vec) *panel {
		m := must(terrain.FromMasks(must(bitmap.Parse(art)), nil, &terrain.Options{Connectivity: connectivity}))
		p := newPanel(title, 8)
		p.pixels(m)
		hit, ok := m.Raycast(from, delta, terrain.Filter{})
		p.ray(from, delta, hit.Point, ok)
		return p
	}
	const (
		floor    = "........\n........\n........\n########\n########"
		diagonal = "......#.\n.....#..\n....#...\n...#....\n..#.....\n.#......"
		step     = "........\n........\n........\n....####\n....####\n....####"
	)
	return []*panel{
		cast("Along a seam", floor, bitmap.Eight, vec(4, 0.5), vec(0, 5.25)),
		cast("A pinch, 8-connected", diagonal, bitmap.Eight, vec(1.5, 0.5), vec(5, 5)),
		cast("A pinch, 4-connected", diagonal, bitmap.Four, vec(1.5, 0.5), vec(5, 5)),
		cast("Past a corner", step, bitmap.Eight, vec(1.5, 5.5), vec(5, -5)),
	}
}

func rope() (panels []*panel) {
	roof, post := image.Rect(0, 0, 256, 16), image.Rect(96, 70, 120, 94)
	m := must(terrain.New(256, 192, nil))
	for _, r := range []image.Rectangle{roof, post} {
		must(m.Fill(terrain.Fill{Shape: bitmap.Rect(r)}))
	}
	world := &move.World{Map: m, Gravity: vec(0, 0.15)}
	ball := move.Ball{Position: vec(244, 108), Radius: 6}
	var tether move.Rope
	tether.Attach(m, ball.Position, vec(140, 15).Sub(ball.Position), terrain.Filter{})

	stage := func(title string, steps int, reel float64) {
		p, trail := newPanel(title, 256), []collide.Vec{ball.Position}
		p.shape(ground, collide.BoxFromRect(roof).Shape())
		p.shape(ground, collide.BoxFromRect(post).Shape())
		p.shape(atStart, ball.Circle().Shape())
		for range steps {
			tether.Length -= reel
			tether.StepBall(nil, world, &ball)
			trail = append(trail, ball.Position)
		}
		points := tether.AppendPoints(nil)
		p.line(notMoved, trail...)
		p.line(cord, points...)
		p.shape(atEnd, ball.Circle().Shape())
		for _, point := range points[:len(points)-1] {
			p.dot(point)
		}
		p.caption = fmt.Sprintf("%d points, Length %.0f", len(points), tether.Length)
		panels = append(panels, p)
	}
	stage("Swinging", 40, 0)
	stage("Wrapping", 44, 0)
	stage("Unwrapping", 52, 0)
	stage("Reeling in", 40, 1.5)
	return panels
}
