package main

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/crater2d/crater"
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

func TestItIsUnder250LinesOfThePublicAPI(t *testing.T) {
	source, err := os.ReadFile("main.go")
	if lines := bytes.Count(source, []byte("\n")); err != nil || lines >= 250 || bytes.Contains(source, []byte("/internal/")) {
		t.Errorf("%d lines, with error %v", lines, err)
	}
}

// A player plays without a window.
type player struct {
	*game
	t     *testing.T
	strip scenes.Strip
}

func (p *player) buggy() crater.Body {
	b, _ := p.space.Body(p.chassis)
	return b
}

func (p *player) until(goal string, in input, reached func() bool) {
	p.t.Helper()
	for step := range 900 {
		if err := p.step(in); err != nil {
			p.t.Fatal(err)
		}
		if step%60 == 0 {
			p.strip.View = p.camera.Visible(image.Rect(0, 0, width, height))
			p.strip.Add(p.space)
		}
		if reached() {
			return
		}
		in.blast, in.restart = false, false
	}
	p.t.Fatalf("%s: the buggy is at %.0f, and the game says %q", goal, p.buggy().Position, p.status)
}

func (p *player) past(x float64) func() bool { return func() bool { return p.buggy().Position.X > x } }

func (p *player) says(text string) func() bool {
	return func() bool { return strings.HasPrefix(p.status, text) }
}

func (p *player) allIsStill() bool {
	for _, b := range p.space.Bodies() {
		if !b.Asleep {
			return false
		}
	}
	return true
}

func TestItCanBeWonButOnlyByTheDrawbridge(t *testing.T) {
	p, forward := &player{game: newGame(), t: t}, input{throttle: 1}
	defer p.strip.Write(t, "buggy", 4)
	p.until("drive into the moat", forward, func() bool { return p.says("Wrecked")() && p.camera.Position.X > dunesEnd-width/3 })
	p.until("start again", input{restart: true}, p.allIsStill)
	p.until("climb the hills", forward, p.past(gorge))
	p.until("cross the planks", forward, p.past(gorgeEnd))
	p.until("cross the dunes", forward, p.past(dunesEnd-20))
	p.until("stop", input{}, p.allIsStill)
	p.until("let the drawbridge down", input{blast: true, cursor: hook}, p.allIsStill)
	p.until("reach the flag", forward, p.says("You made it"))
}

func TestTheKeysAndTheMousePlayIt(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	w := windowtest.Open(t, image.Pt(width, height).Mul(zoom), self, "as-game")
	shows := func(c color.Color, left, top, right, bottom int) func(image.Image) bool {
		return func(p image.Image) bool {
			return windowtest.Count(p, image.Rect(left*zoom, top*zoom, right*zoom, bottom*zoom), c, 2) > 40
		}
	}
	atStart := shows(buggyColor, 40, 0, 60, height)
	w.Wait("the buggy", atStart)
	w.Click(image.Pt(20, 250).Mul(zoom))
	w.Wait("a hole", shows(skyColor, 14, 244, 26, 256))
	w.Do("keydown", "Right")
	w.Wait("the buggy on its way", shows(buggyColor, width/3, 0, width, height))
	w.Do("keyup", "Right")
	w.Key("r")
	w.Wait("the buggy back at the start", atStart)
	w.Do("keydown", "Tab")
	w.Wait("the joints", shows(color.RGBA{0xff, 0xd0, 0x20, 0xff}, 0, 0, width, height))
}
