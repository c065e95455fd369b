package main

import (
	"bytes"
	"image"
	"image/color"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

const players = 2

// An input is all that a player does in one tick.
type input struct {
	Walk int8 // −1, 0 or 1
	Fire bool
	Aim  image.Point // the direction of the shot
}

// A game runs on the server and on every client. The same inputs give the same bits.
type game struct{ crater.Game[state] }

// state is what a game holds besides its space.
type state struct {
	Tick    int
	Walkers [players]crater.WalkerID
}

// newGame builds a floor with two striped towers. Only the server calls it, and it
// keeps the picture: without one, its saves would have no colours for the clients.
func newGame() (*game, error) {
	picture := image.NewNRGBA(image.Rect(0, 0, 800, 300))
	for y := range 300 {
		for x := range 800 {
			if y >= 260 || y >= 120 && x%300 >= 240 && x%300 < 260 {
				picture.SetNRGBA(x, y, color.NRGBA{R: uint8(y / 8 % 2 * 200), G: uint8(x / 4), B: 220, A: 255})
			}
		}
	}
	m, err := terrain.FromImage(picture, &terrain.Options{Style: terrain.Style{ScorchWidth: 3}})
	if err != nil {
		return nil, err
	}
	options := crater.Options{Gravity: collide.Vec{Y: 0.15}, SettleAfter: 60, Debris: crater.Debris{Share: 0.1}}
	g := new(game)
	g.Space = crater.NewSpace(m, &options)
	for i := range g.State.Walkers {
		body := image.Rect(0, 244, 8, 260).Add(image.Pt(60+660*i, 0))
		if g.State.Walkers[i], err = g.Space.AddWalker(move.Walker{Body: body, StepUp: 4, StepDown: 4}); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// step plays one tick. Any input is legal, so the server has nothing else to check.
func (g *game) step(inputs [players]input) error {
	g.State.Tick++
	for i, in := range inputs {
		if err := g.obey(g.State.Walkers[i], in); err != nil {
			return err
		}
	}
	g.Space.Step()
	return nil
}

func (g *game) obey(id crater.WalkerID, in input) error {
	if err := g.Space.Walk(id, float64(min(max(in.Walk, -1), 1))); err != nil || !in.Fire {
		return err
	}
	shooter, _ := g.Space.Walker(id)
	hit, ok := g.Space.Raycast(shooter.Box().Center(), collide.VecFromPoint(in.Aim).Unit().Scale(400), crater.Filter{SkipWalker: id})
	if !ok {
		return nil
	}
	_, err := g.Space.Blast(terrain.Blast{Center: hit.Pixel, Radius: 22, Area: true}, 4)
	return err
}

// A small save can describe a huge map.
var limits = terrain.LoadOptions{MaxPixels: 1 << 22}

func load(save []byte) (*game, error) {
	g := new(game)
	return g, g.Load(bytes.NewReader(save), &limits)
}

func (g *game) save() ([]byte, error) {
	var data bytes.Buffer
	err := g.Save(&data, nil)
	return data.Bytes(), err
}
