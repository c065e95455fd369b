package main

import (
	"image"
	"image/color"
	"os"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/internal/testkit/windowtest"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "as-game" {
		main()
		return
	}
	os.Exit(m.Run())
}

// shoot lets the game come to rest, and plays a turn.
func shoot(t *testing.T, g *game, at image.Point) {
	for tick := 0; tick <= 120 || g.shell != 0; tick++ {
		if err := g.Update(); err != nil || tick > 2000 {
			t.Fatalf("tick %d: %v", tick, err)
		}
		if tick == 120 {
			g.shell = scenes.Must(g.space.AddBall(g.aim(at)))
		}
	}
}

func TestAMissEndsTheTurnAndTheLevelStands(t *testing.T) {
	g := scenes.Must(newGame())
	before := g.space.Map().Hash()
	shoot(t, g, image.Pt(-100, 100))
	if g.turn != 1 || g.space.Map().Hash() != before || g.players[0].health != 100 || g.players[1].health != 100 {
		t.Errorf("turn %d, players %+v", g.turn, g.players)
	}
	for _, crate := range g.space.Bodies() {
		if !crate.Asleep || crate.Position.Y > 107 {
			t.Errorf("a crate is awake or has fallen, at %v", crate.Position)
		}
	}
}

func TestTwoDirectHitsEndTheGame(t *testing.T) {
	g := scenes.Must(newGame())
	for _, wantOver := range []bool{false, true} {
		g.turn = 0
		shell := g.aim(image.Point{})
		shell.Position, shell.Velocity = g.center(g.players[1]).Sub(collide.Vec{X: 10}), collide.Vec{X: 8}
		g.shell = scenes.Must(g.space.AddBall(shell))
		if err := g.Update(); err != nil || g.over() != wantOver || g.players[0].health != 100 {
			t.Fatalf("error %v, players %+v", err, g.players)
		}
		if blue, _ := g.space.Walker(g.players[1].id); blue.Velocity.X < 3 {
			t.Errorf("blue is not thrown: %+v", blue)
		}
	}
}

func TestABodyIsCover(t *testing.T) {
	for _, covered := range []bool{false, true} {
		g := scenes.Must(newGame())
		red := g.center(g.players[0])
		if covered {
			scenes.Must(g.space.Add(crater.Body{Piece: scenes.Block(16, 16), Position: red.Add(collide.Vec{X: 14})}))
		}
		if err := g.explode(red.Pixel().Add(image.Pt(50, 0))); err != nil || (g.players[0].health == 100) != covered {
			t.Errorf("covered %v: error %v, players %+v", covered, err, g.players)
		}
	}
}

func TestTheKeysWalkAndTheMouseFires(t *testing.T) {
	w := windowtest.Open(t, image.Pt(2*width, 2*height), scenes.Must(os.Executable()), "as-game")
	red, brick := color.RGBA{220, 40, 40, 255}, color.RGBA{170, 74, 58, 255}
	start, pillar := image.Rect(140, 480, 160, 620), image.Rect(524, 260, 560, 520)
	first := w.Wait("the player", func(p image.Image) bool { return windowtest.Count(p, start, red, 0) == 20*36 })
	w.Click(image.Pt(2*275, 2*180))
	bricks := windowtest.Count(first, pillar, brick, 0)
	w.Wait("a cut pillar", func(p image.Image) bool { return windowtest.Count(p, pillar, brick, 0) < bricks*9/10 })
	w.Do("keydown", "a")
	blue := color.RGBA{30, 60, 190, 255}
	w.Wait("blue to walk", func(p image.Image) bool { return windowtest.Count(p, image.Rect(0, 0, 1100, 720), blue, 0) > 0 })
}
