package main

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
)

type player struct {
	id     crater.WalkerID
	health float64
	color  color.RGBA
}

func (g *game) addPlayer(i, x int, c color.RGBA) error {
	id, err := g.space.AddWalker(move.Walker{Body: image.Rect(x, 220, x+10, 238), StepUp: 4, StepDown: 4})
	g.players[i] = player{id: id, health: 100, color: c}
	return err
}

func (g *game) center(p player) collide.Vec {
	walker, _ := g.space.Walker(p.id)
	return walker.Box().Center()
}

func (g *game) drawPlayers(screen *ebiten.Image) {
	for _, p := range g.players {
		x, y := float32(g.center(p).X), float32(g.center(p).Y)
		vector.FillRect(screen, x-5, y-9, 10, 18, p.color, false)
		vector.FillRect(screen, x-12, y-16, float32(max(p.health, 0))*0.24, 3, color.White, false)
	}
}

func (g *game) hurtPlayers() {
	for i, p := range g.players {
		if g.space.Stride(p.id).Crushed || g.center(p).Y > height {
			g.players[i].health -= 2
		}
	}
}

func (g *game) over() bool { return min(g.players[0].health, g.players[1].health) <= 0 }
