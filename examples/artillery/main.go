// Artillery is a game for two players at one keyboard. docs/tutorial.md builds it step by step.
package main

import (
	"errors"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/terrain"
)

const width, height = 640, 360

type game struct {
	space *crater.Space
	view  *ebitenview.SpaceView

	players [2]player
	turn    int           // an index into players
	shell   crater.BallID // 0 unless one is in flight
}

func newGame() (*game, error) {
	m, err := terrain.FromImage(paintLevel(), &terrain.Options{Style: terrain.Style{ScorchWidth: 4}})
	if err != nil {
		return nil, err
	}
	space := crater.NewSpace(m, &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	g := &game{space: space, view: ebitenview.NewSpaceView(space, nil)}
	red, blue := color.RGBA{220, 40, 40, 255}, color.RGBA{30, 60, 190, 255}
	return g, errors.Join(g.addCrates(), g.addPlayer(0, 70, red), g.addPlayer(1, 560, blue))
}

func (g *game) Update() error {
	g.space.Step()
	g.hurtPlayers()
	if g.over() {
		return g.space.Walk(g.players[g.turn].id, 0)
	}
	return g.control()
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{120, 175, 225, 255})
	g.view.Draw(screen, ebitenview.Camera{})
	g.drawPlayers(screen)
	if g.over() {
		ebitenutil.DebugPrintAt(screen, "GAME OVER", 293, 16)
	} else {
		g.drawShell(screen)
	}
}

func (g *game) Layout(int, int) (int, int) { return width, height }

func main() {
	g, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowSize(2*width, 2*height)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
