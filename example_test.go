package crater_test

import (
	"bytes"
	"fmt"
	"image"
	"log"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// pillar is a floor from y = 180, with a pillar on it.
func pillar() *terrain.Map {
	m, err := terrain.New(400, 200, &terrain.Options{MaterialAt: func(x, y int) terrain.Material {
		if y >= 180 || x >= 190 && x < 210 && y >= 40 {
			return terrain.Ground
		}
		return terrain.Air
	}})
	check(err)
	return m
}

func Example() {
	m := pillar()
	space := crater.NewSpace(m, &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	report, err := space.Blast(terrain.Blast{Center: image.Pt(190, 160), Radius: 24}, 4)
	check(err)
	for range 300 {
		space.Step()
	}
	top, _ := space.Body(report.Made[0])
	fmt.Println(len(report.Made), "body of", top.Piece.Area, "pixels; asleep:", top.Asleep)
	// Output: 1 body of 1991 pixels; asleep: true
}

func ExampleSpace_Add() {
	space := crater.NewSpace(pillar(), &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	square, err := bitmap.FromShape(bitmap.Rect(image.Rect(0, 0, 16, 16)))
	check(err)
	sprite := square.Image()

	crate, err := space.Add(crater.Body{
		Piece:    terrain.PieceFromImage(sprite, terrain.Ground),
		Position: collide.Vec{X: 100, Y: 52},
	})
	check(err)
	for range 100 {
		space.Step()
		for contact := range space.Contacts() {
			if contact.Began && contact.Speed > 2 {
				fmt.Printf("thud at y = %.0f\n", contact.Point.Y)
			}
		}
	}

	body, _ := space.Body(crate)
	body.Kinematic, body.Velocity = true, collide.Vec{Y: -0.5}
	check(space.Set(crate, body))
	// Output: thud at y = 180
}

func ExampleSpace_Raycast() {
	space := crater.NewSpace(pillar(), nil)
	from, shot := collide.Vec{X: 20, Y: 100}, collide.Vec{X: 400}
	player := collide.Vec{X: 150, Y: 100}

	if hit, ok := space.Raycast(from, shot, crater.Filter{}); ok {
		blast := terrain.Blast{Center: hit.Pixel, Radius: 20}
		_, err := space.Blast(blast, 4)
		check(err)
		fmt.Printf("damage: %.0f\n", 50*space.Exposure(blast, player))
	}
	// Output: damage: 24
}

func ExampleSpace_Snapshot() {
	space := crater.NewSpace(pillar(), &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	_, err := space.Blast(terrain.Blast{Center: image.Pt(190, 160), Radius: 24}, 4)
	check(err)
	play := func(s *crater.Space) uint64 {
		for range 60 {
			s.Step()
		}
		return s.Hash()
	}

	var file bytes.Buffer
	check(space.Save(&file, nil))
	before := space.Snapshot()
	first := play(space)

	check(space.Restore(before))
	loaded, err := crater.Load(&file, nil)
	check(err)
	fmt.Println(play(space) == first, play(loaded) == first, play(before.Space()) == first)
	// Output: true true true
}
