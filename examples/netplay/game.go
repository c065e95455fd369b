package main

import (
	"bytes"
	"encoding/json"
	"hash/fnv"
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
type game struct {
	space *crater.Space
	state
}

// state is what a game holds besides its space. It is a plain value, so assignment copies it.
type state struct {
	Tick    int
	Walkers [players]move.Walker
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
	g := &game{space: crater.NewSpace(m, &options)}
	for i := range g.Walkers {
		body := image.Rect(0, 244, 8, 260).Add(image.Pt(60+660*i, 0))
		g.Walkers[i] = move.Walker{Body: body, StepUp: 4, StepDown: 4, Mass: 128}
	}
	return g, nil
}

// step plays one tick. Any input is legal, so the server has nothing else to check.
func (g *game) step(inputs [players]input) error {
	g.Tick++
	g.space.Step()
	world := g.space.World()
	for i, in := range inputs {
		g.Walkers[i].Step(&world, float64(min(max(in.Walk, -1), 1)))
		if in.Fire {
			if err := g.fire(g.Walkers[i].Box().Center(), collide.VecFromPoint(in.Aim)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *game) fire(from, aim collide.Vec) error {
	hit, ok := g.space.Raycast(from, aim.Unit().Scale(400), crater.Filter{})
	if !ok {
		return nil
	}
	_, err := g.space.Blast(terrain.Blast{Center: hit.Pixel, Radius: 22, Area: true}, 4)
	return err
}

// A snapshot is a game as it once was.
type snapshot struct {
	space *crater.Snapshot
	state state
}

func (g *game) snapshot() snapshot { return snapshot{g.space.Snapshot(), g.state} }

func (g *game) restore(s snapshot) error {
	g.state = s.state
	return g.space.Restore(s.space)
}

// hash covers all that later ticks depend on.
func (g *game) hash() (uint64, error) {
	h := fnv.New64a()
	err := json.NewEncoder(h).Encode(g.state)
	return h.Sum64() ^ g.space.Hash(), err
}

// save returns the space's save, followed by the state. That is JSON because gob
// turns −0 into 0, which would change the hash.
func (g *game) save() ([]byte, error) {
	var data bytes.Buffer
	if err := g.space.Save(&data, nil); err != nil {
		return nil, err
	}
	err := json.NewEncoder(&data).Encode(g.state)
	return data.Bytes(), err
}

func load(save []byte) (*game, error) {
	data := bytes.NewReader(save)
	space, err := crater.Load(data, &terrain.LoadOptions{MaxPixels: 1 << 22})
	if err != nil {
		return nil, err
	}
	g := &game{space: space}
	return g, json.NewDecoder(data).Decode(&g.state)
}
