package main

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/crater2d/crater/move"
)

type player struct {
	move.Walker
	pace   float64 // pixels a step, to the right
	health float64
	color  color.RGBA
}

func newPlayer(x int, c color.RGBA) player {
	walker := move.Walker{Body: image.Rect(x, 220, x+10, 238), StepUp: 4, StepDown: 4, Mass: 180}
	return player{Walker: walker, health: 100, color: c}
}

func (g *game) stepPlayers() {
	world := g.space.World()
	for i := range g.players {
		p := &g.players[i]
		if stride := p.Step(&world, p.pace); stride.Crushed || p.Body.Min.Y > height {
			p.health -= 2
		}
		p.pace = 0
	}
}

func (g *game) drawPlayers(screen *ebiten.Image) {
	for _, p := range g.players {
		x, y := float32(p.Body.Min.X), float32(p.Body.Min.Y)
		vector.FillRect(screen, x, y, 10, 18, p.color, false)
		vector.FillRect(screen, x-7, y-7, float32(max(p.health, 0))*0.24, 3, color.White, false)
	}
}

func (g *game) over() bool { return min(g.players[0].health, g.players[1].health) <= 0 }
