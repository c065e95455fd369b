package main

import (
	"errors"
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func (g *game) control() error {
	if g.shell != 0 {
		return g.watchShell()
	}
	id, pace := g.players[g.turn].id, 0.0
	if ebiten.IsKeyPressed(ebiten.KeyA) {
		pace--
	}
	if ebiten.IsKeyPressed(ebiten.KeyD) {
		pace++
	}
	if ebiten.IsKeyPressed(ebiten.KeyW) {
		if _, err := g.space.Jump(id, collide.Vec{X: 1.5 * pace, Y: -3}); err != nil {
			return err
		}
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		shell, err := g.space.AddBall(g.aim(image.Pt(ebiten.CursorPosition())))
		g.shell = shell
		return errors.Join(err, g.space.Walk(id, 0))
	}
	return g.space.Walk(id, pace)
}

func (g *game) explode(at image.Point) error {
	blast := terrain.Blast{Center: at, Radius: 24, Outer: 30, Area: true}
	_, err := g.space.Blast(blast, 4)
	for i, p := range g.players {
		g.players[i].health -= 50 * g.space.Exposure(blast, g.center(p))
	}
	return err
}

// aim returns a shell that flies towards a point: the further the point, the faster.
func (g *game) aim(at image.Point) crater.Ball {
	p := g.players[g.turn]
	ball := move.Ball{Position: g.center(p), Velocity: collide.VecFromPoint(at).Sub(g.center(p)).Scale(0.04), Radius: 2, StopOnHit: true}
	return crater.Ball{Ball: ball, Shooter: crater.Thing{Walker: p.id}}
}

// watchShell ends the turn when the shell hits something, or is gone because it left the map.
func (g *game) watchShell() (err error) {
	if hits := g.space.LastStep().BallHits; len(hits) > 0 {
		g.space.RemoveBall(g.shell)
		err = g.explode(hits[0].Point.Pixel())
	}
	if _, flying := g.space.Ball(g.shell); !flying {
		g.shell, g.turn = 0, 1-g.turn
	}
	return err
}

func (g *game) drawShell(screen *ebiten.Image) {
	if shell, flying := g.space.Ball(g.shell); flying {
		vector.FillCircle(screen, float32(shell.Position.X), float32(shell.Position.Y), 3, color.Black, true)
		return
	}
	for _, p := range g.space.Predict(nil, g.aim(image.Pt(ebiten.CursorPosition())), 40) {
		vector.FillCircle(screen, float32(p.X), float32(p.Y), 1, color.White, true)
	}
}
