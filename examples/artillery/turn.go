package main

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func (g *game) control() error {
	if g.shell != nil {
		return g.stepShell()
	}
	p := &g.players[g.turn]
	if ebiten.IsKeyPressed(ebiten.KeyA) {
		p.pace--
	}
	if ebiten.IsKeyPressed(ebiten.KeyD) {
		p.pace++
	}
	if ebiten.IsKeyPressed(ebiten.KeyW) {
		p.Jump(collide.Vec{X: 1.5 * p.pace, Y: -3})
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		g.shell = g.aim(image.Pt(ebiten.CursorPosition()))
	}
	return nil
}

func (g *game) explode(at image.Point) error {
	blast := terrain.Blast{Center: at, Radius: 24, Outer: 30, Area: true}
	_, err := g.space.Blast(blast, 4)
	for i := range g.players {
		p := &g.players[i]
		p.health -= 50 * g.space.Exposure(blast, p.Box().Center())
		p.Throw(g.space.Knockback(blast, 2, p.Box().Center()))
	}
	return err
}

// aim returns a shell that flies towards a point: the further the point, the faster.
func (g *game) aim(at image.Point) *move.Ball {
	from := g.players[g.turn].Box().Center()
	return &move.Ball{Position: from, Velocity: collide.VecFromPoint(at).Sub(from).Scale(0.04), Radius: 2, StopOnHit: true}
}

func (g *game) shellWorld() *move.World {
	world := g.space.World()
	world.Obstacles = []move.Obstacle{{Box: g.players[1-g.turn].Box()}}
	return &world
}

// stepShell ends the turn when the shell hits something or drops below the map.
func (g *game) stepShell() error {
	contacts := g.shell.Step(nil, g.shellWorld())
	if len(contacts) > 0 || g.shell.Position.Y > height {
		g.shell, g.turn = nil, 1-g.turn
	}
	if len(contacts) > 0 {
		return g.explode(contacts[0].Point.Pixel())
	}
	return nil
}

func (g *game) drawShell(screen *ebiten.Image) {
	if g.shell != nil {
		vector.FillCircle(screen, float32(g.shell.Position.X), float32(g.shell.Position.Y), 3, color.Black, true)
		return
	}
	for _, p := range g.aim(image.Pt(ebiten.CursorPosition())).Predict(nil, g.shellWorld(), 40) {
		vector.FillCircle(screen, float32(p.X), float32(p.Y), 1, color.White, true)
	}
}
