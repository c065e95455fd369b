package main

import (
	"bytes"
	"image"
	"os"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/windowtest"
	"github.com/crater2d/crater/move"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "as-game" {
		main()
		return
	}
	os.Exit(m.Run())
}

func TestItIsUnder300LinesOfThePublicAPI(t *testing.T) {
	source, err := os.ReadFile("main.go")
	if lines := bytes.Count(source, []byte("\n")); err != nil || lines >= 300 || bytes.Contains(source, []byte("/internal/")) {
		t.Errorf("%d lines, with error %v", lines, err)
	}
}

func TestItCanBeWon(t *testing.T) {
	g, err := newGame()
	if err != nil {
		t.Fatal(err)
	}
	var (
		hero move.Walker
		lift crater.Body
		rope move.Rope
	)
	until := func(goal string, in input, reached func() bool) {
		t.Helper()
		for range 600 {
			if err := g.step(in); err != nil {
				t.Fatal(err)
			}
			hero, _ = g.space.Walker(g.hero)
			lift, _ = g.space.Body(g.lift)
			rope = g.space.Rope(crater.Thing{Walker: g.hero})
			if reached() {
				return
			}
			in.jump = false
		}
		t.Fatalf("%s: the hero is %+v", goal, hero)
	}
	past := func(x int) func() bool { return func() bool { return hero.Body.Min.X >= x } }
	standsAt := func(y int) func() bool {
		return func() bool { return hero.Grounded && hero.Body.Max.Y == y && hero.Velocity == collide.Vec{} }
	}

	until("climb the hill", input{x: 1}, past(82))
	until("stop on it", input{}, standsAt(floor-36))
	until("jump through a plank", input{jump: true}, standsAt(154))
	until("and another, to a coin", input{jump: true}, func() bool { return standsAt(124)() && g.coins == 2 })
	until("drop through both", input{y: 1}, standsAt(floor-36))
	until("reach the wall", input{x: 1}, func() bool { return standsAt(floor)() && hero.Body.Max.X == 160 })
	until("dig through it", input{x: 1, dig: true, cursor: collide.Vec{X: 200, Y: floor - 7}}, past(176))
	until("reach the pit", input{x: 1}, past(196))
	swing := input{x: 1, y: -1, jump: true, holdsRope: true, cursor: collide.Vec{X: 260, Y: 103}}
	until("reel in", swing, func() bool { return rope.Attached() && rope.Length < 88 })
	swing.y = 0
	until("swing through a coin", swing, func() bool { return past(296)() && g.coins == 1 })
	until("let go and board the lift", input{x: 1}, past(450))
	until("ride it", input{}, standsAt(liftTop))
	until("walk to the last coin", input{x: -1}, func() bool { return g.coins == 0 })
	until("see the lift go back", input{}, func() bool { return lift.Bounds().Max.Y == floor })
	until("drop to the ice", input{y: 1}, standsAt(floor))
	until("fall into the pit", input{x: -1}, func() bool { return hero.Body == newHero.Body })
}

func TestTheKeysAndTheMousePlayIt(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	w := windowtest.Open(t, image.Pt(width, height).Mul(zoom), self, "as-game")
	area := func(left, top, right, bottom int) image.Rectangle {
		return image.Rect(left*zoom, top*zoom, right*zoom, bottom*zoom)
	}
	heroIn := func(r image.Rectangle) func(image.Image) bool {
		return func(p image.Image) bool { return windowtest.Count(p, r, heroColor, 2) > 100 }
	}
	w.Wait("the hero", heroIn(area(14, 206, 22, 220)))
	w.Do("keydown", "Right")
	w.Wait("the hero over the hill, at the wall", heroIn(area(156, 206, 160, 220)))
	w.Do("keyup", "Right")
	w.Click(image.Pt(200, 213).Mul(zoom))
	w.Wait("a hole", func(p image.Image) bool { return windowtest.Count(p, area(162, 208, 178, 218), skyColor, 2) > 400 })
	w.Move(image.Pt(165, 100).Mul(zoom))
	w.Do("mousedown", "3")
	w.Wait("the rope", func(p image.Image) bool { return windowtest.Count(p, area(150, 100, 162, 206), ropeColor, 40) > 20 })
}
