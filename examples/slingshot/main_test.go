package main

import (
	"bytes"
	"image"
	"os"
	"slices"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/windowtest"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "as-game" {
		main()
		return
	}
	os.Exit(m.Run())
}

func TestItIsUnder200LinesOfThePublicAPI(t *testing.T) {
	source, err := os.ReadFile("main.go")
	if lines := bytes.Count(source, []byte("\n")); err != nil || lines >= 200 || bytes.Contains(source, []byte("/internal/")) {
		t.Errorf("%d lines, with error %v", lines, err)
	}
}

func TestTheFortStandsUntilItIsShot(t *testing.T) {
	g := newGame()
	for range 120 {
		g.step(input{})
	}
	for _, b := range g.space.Bodies() {
		if !b.Asleep {
			t.Errorf("the body at %v is awake", b.Position)
		}
	}
	if g.score != 0 || len(g.standing) != urns {
		t.Errorf("the score is %d, and %d urns stand", g.score, len(g.standing))
	}
}

// wins lobs each shot at the furthest urn, to get there in some steps, and blows it up when it is near or overdue.
func wins(flight float64) bool {
	g := newGame()
	for g.left > 0 && len(g.standing) > 0 {
		var target collide.Vec
		for id := range g.standing {
			if urn, _ := g.space.Body(id); urn.Position.X > target.X {
				target = urn.Position
			}
		}
		velocity := target.Sub(sling).Scale(1 / flight).Sub(collide.Vec{Y: 0.15 * flight / 2})
		g.step(input{cursor: sling.Sub(velocity.Scale(1 / slingPower)), drawing: true})
		for step := range 120 {
			shot, _ := g.space.Body(g.shot)
			g.step(input{bomb: step == int(flight)+10 || step > 0 && shot.Position.Sub(target).Len() < 28})
		}
	}
	return len(g.standing) == 0 && g.score > 0
}

func TestItCanBeWon(t *testing.T) {
	if !slices.ContainsFunc([]float64{60, 68, 76}, wins) {
		t.Error("no way of shooting wins")
	}
}

func TestTheMousePlaysIt(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	w := windowtest.Open(t, image.Pt(width, height).Mul(zoom), self, "as-game")
	paneTop := image.Rectangle{image.Pt(232, floor-70).Mul(zoom), image.Pt(258, floor-50).Mul(zoom)}
	whole := func(p image.Image) bool {
		return windowtest.Count(p, paneTop, colors[glass], 2) == paneTop.Dx()*paneTop.Dy()
	}
	w.Wait("the pane", whole)
	pouch := sling.Pixel().Add(image.Pt(-46, 6)).Mul(zoom)
	w.Move(pouch)
	w.Do("mousedown", "1")
	w.Wait("the sling drawn", func(p image.Image) bool {
		return windowtest.Count(p, image.Rectangle{pouch, pouch}.Inset(-4), colors[steel], 2) == 64
	})
	w.Do("mouseup", "1")
	w.Wait("the pane broken", func(p image.Image) bool { return !whole(p) })
	w.Key("r")
	w.Wait("the pane again", whole)
}
