package main

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{49, "shatter", "Shattering a 100 × 100 pane with its picture, in pile steps", benchShatter})
}

// paneAboutToBreak returns a space in which a pane breaks in the next step.
func paneAboutToBreak(shot bool) *crater.Snapshot {
	s := crater.NewSpace(scenes.Glassworks(600, 300, terrain.Air), scenes.BrittleOptions())
	pane := crater.Body{Piece: scenes.Block(100, 100), Position: collide.Vec{X: 300, Y: 210}, Velocity: collide.Vec{Y: 4}}
	pane.Piece.Materials, pane.Piece.Colors = []terrain.Material{scenes.Glass}, image.NewNRGBA(pane.Piece.Mask.Bounds())
	draw.Draw(pane.Piece.Colors, pane.Piece.Colors.Rect, image.NewUniform(color.NRGBA{90, 190, 210, 255}), image.Point{}, draw.Src)
	if shot {
		pane.Position.Y, pane.Velocity = 100, collide.Vec{}
		ball := crater.Body{Piece: scenes.Disc(24), Position: collide.Vec{X: 200, Y: 100}, Velocity: collide.Vec{X: 14.5}}
		ball.Piece.Materials = []terrain.Material{scenes.Steel}
		must(s.Add(ball))
	}
	must(s.Add(pane))
	for {
		before := s.Snapshot()
		if s.Step(); len(s.LastStep().Cracks) > 0 {
			return before
		}
	}
}

func benchShatter(t *table) error {
	const aftermath = 120
	t.header("The pane is", "Shards", "The step that breaks it", "Shards 120 steps on", "The mean of those steps", "The worst")
	for _, shot := range []bool{false, true} {
		before := paneAboutToBreak(shot)
		s := before.Space()
		restore := func() {
			if err := s.Restore(before); err != nil {
				panic(err)
			}
		}
		ns := t.race(contender{restore, func() int { s.Step(); return 1 }}, pileStep())
		others, shards := s.Len()-len(s.LastStep().Cut[0].Parts), len(s.LastStep().Cut[0].Parts)
		cost := t.timeSteps(aftermath, func() func() { restore(); s.Step(); return s.Step })
		t.row(map[bool]string{false: "dropped", true: "shot in the air"}[shot], fmt.Sprint(shards), times(ns[0], ns[1]), fmt.Sprint(s.Len()-others), times(cost.mean, cost.pile), times(cost.worst, cost.pile))
	}
	return nil
}
