package main

// This file stands in for the player when the tutorial's pictures are drawn. The
// first argument lists events, each a tick and then "point X Y", "click X Y", "walk"
// or "end". The second is the PNG file for the last frame.

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

var (
	pointer           image.Point
	clicking, walking bool
)

func cursor() (x, y int)              { return pointer.X, pointer.Y }
func clicked(ebiten.MouseButton) bool { return clicking }
func held(key ebiten.Key) bool        { return walking && key == ebiten.KeyD }

func runScript(g ebiten.Game) error { return ebiten.RunGame(script{g}) }

// A script plays the whole game in its first update.
type script struct{ ebiten.Game }

func (s script) Update() error {
	tick := 0
	for event := range strings.SplitSeq(os.Args[1], ",") {
		var when int
		var what string
		var at image.Point
		if n, err := fmt.Sscan(event, &when, &what, &at.X, &at.Y); n < 2 {
			return err
		}
		for ; tick < when; tick++ {
			if err := s.Game.Update(); err != nil {
				return err
			}
			clicking = false
		}
		clicking, walking = what == "click", walking || what == "walk"
		if clicking || what == "point" {
			pointer = at
		}
	}
	screen, picture := ebiten.NewImage(width, height), image.NewRGBA(image.Rect(0, 0, width, height))
	s.Draw(screen)
	screen.ReadPixels(picture.Pix)
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	if err := os.WriteFile(os.Args[2], file.Bytes(), 0o644); err != nil {
		return err
	}
	return ebiten.Termination
}
