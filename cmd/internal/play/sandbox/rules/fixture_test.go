package rules_test

import (
	"image"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

const floor = 160

func v(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }

// A yard is a closed box of rock, with a stone pillar at x = 60 and a crate at x = 150.
type yard struct {
	*rules.World
	t interface{ Fatal(...any) }
}

func newYard(t interface{ Fatal(...any) }) yard {
	options := rules.Terrain()
	options.MaterialAt = func(x, y int) terrain.Material {
		switch {
		case y >= floor || x < 4 || x >= 236:
			return terrain.Rock
		case x >= 54 && x < 66 && y >= 70:
			return stock.Stone
		}
		return terrain.Air
	}
	m, err := terrain.New(240, 170, options)
	if err != nil {
		t.Fatal(err)
	}
	w, err := rules.New(&rules.Level{Map: m, Bodies: rules.Assembly{Pieces: []*terrain.Piece{rules.Crate(image.Rect(140, floor-20, 160, floor))}}})
	if err != nil {
		t.Fatal(err)
	}
	return yard{w, t}
}

func (y yard) check(err error) {
	if err != nil {
		y.t.Fatal(err)
	}
}

func (y yard) tick(h rules.Hand) {
	_, err := y.Tick(h)
	y.check(err)
}

func (y yard) wait(ticks int) {
	for range ticks {
		y.tick(rules.Hand{})
	}
}

// hold presses the mouse's button at one point, and keeps it down at another.
func (y yard) hold(tool rules.Tool, from, to collide.Vec, ticks int) {
	y.tick(rules.Hand{Tool: tool, From: from, At: from, Pressed: true, Clicked: true, Held: true})
	for range ticks {
		y.tick(rules.Hand{Tool: tool, From: from, At: to, Held: true})
	}
}

func (y yard) drag(tool rules.Tool, from, to collide.Vec, ticks int) {
	y.hold(tool, from, to, ticks)
	y.tick(rules.Hand{Tool: tool, From: from, At: to, Released: true})
}

func (y yard) pour(m terrain.Material, at collide.Vec, ticks int) {
	for range ticks {
		y.tick(rules.Hand{Tool: rules.Pour, Material: m, At: at, Held: true})
	}
}

func (y yard) joints() (count int) {
	for range y.Space.Joints() {
		count++
	}
	return count
}

func (y yard) count(m terrain.Material) int { return y.Space.Map().Count(terrain.Only(m)) }

// newest returns the body with the greatest ID.
func (y yard) newest() (last crater.Body) {
	for _, b := range y.Space.Bodies() {
		last = b
	}
	return last
}

func near(t *testing.T, what string, got, want collide.Vec, tolerance float64) {
	t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		t.Errorf("%s is at %v, want %v", what, got, want)
	}
}
