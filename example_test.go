package crater_test

import (
	"bytes"
	"fmt"
	"image"
	"log"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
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

// playShot fires a shell from the left, and plays the next five seconds.
func playShot(space *crater.Space, velocity collide.Vec) {
	world := space.World()
	shell := move.Ball{Position: collide.Vec{X: 20, Y: 170}, Velocity: velocity, StopOnHit: true}
	flying := true
	for range 300 {
		space.Step()
		if !flying {
			continue
		}
		for _, hit := range shell.Step(nil, &world) {
			_, err := space.Blast(terrain.Blast{Center: hit.Pixel, Radius: 24, Area: true}, 4)
			check(err)
			flying = false
		}
	}
}

// A bot wants to move a crate that shelters behind a pillar. It plays each of its
// shots on a fork, and then fires the best for real.
func ExampleSnapshot_Space() {
	space := crater.NewSpace(pillar(), &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	square, err := bitmap.FromShape(bitmap.Rect(image.Rect(0, 0, 16, 16)))
	check(err)
	start := collide.Vec{X: 290, Y: 172}
	crate, err := space.Add(crater.Body{Piece: &terrain.Piece{Mask: square}, Position: start})
	check(err)
	score := func(s *crater.Space) float64 {
		if body, ok := s.Body(crate); ok {
			return body.Position.Sub(start).Len()
		}
		return 0
	}

	now := space.Snapshot()
	var best collide.Vec
	var bestScore float64
	for i := range 40 {
		shot := collide.NewRotation(-0.03 * float64(i)).Apply(collide.Vec{X: 8})
		fork := now.Space()
		playShot(fork, shot)
		if s := score(fork); s > bestScore {
			best, bestScore = shot, s
		}
	}
	playShot(space, best)

	fmt.Println("the crate moves:", bestScore > 10)
	fmt.Println("exactly as foreseen:", score(space) == bestScore)
	// Output:
	// the crate moves: true
	// exactly as foreseen: true
}

func ExampleGame() {
	type State struct {
		Hero   move.Walker
		Rope   move.Rope
		Shells []move.Ball
	}
	game := crater.Game[State]{Space: crater.NewSpace(pillar(), &crater.Options{Gravity: collide.Vec{Y: 0.15}})}
	game.State.Hero.Body = image.Rect(150, 164, 158, 180)

	before, err := game.Snapshot()
	check(err)
	blast := terrain.Blast{Center: image.Pt(190, 160), Radius: 24}
	_, err = game.Space.Blast(blast, 4)
	check(err)
	game.State.Hero.Throw(game.Space.Knockback(blast, 4, game.State.Hero.Box().Center()))

	var wire bytes.Buffer
	check(game.Save(&wire, nil))
	var joiner crater.Game[State]
	check(joiner.Load(&wire, nil)) // a late joiner
	check(game.Restore(before))    // a rollback

	fmt.Printf("joiner: %d body, speed %.1f\n", joiner.Space.Len(), joiner.State.Hero.Velocity.X)
	fmt.Printf("rolled back: %d bodies, speed %.1f\n", game.Space.Len(), game.State.Hero.Velocity.X)
	// Output:
	// joiner: 1 body, speed -2.7
	// rolled back: 0 bodies, speed 0.0
}

// A client loads a save once, and then follows the server by deltas.
func ExampleDelta() {
	m, err := terrain.New(200, 100, &terrain.Options{MaterialAt: func(x, y int) terrain.Material {
		if y >= 80 || x >= 95 && x < 105 && y >= 20 {
			return terrain.Ground // a floor, and a pillar
		}
		return terrain.Air
	}})
	if err != nil {
		log.Fatal(err)
	}
	server := crater.NewSpace(m, &crater.Options{Gravity: collide.Vec{Y: 0.15}})

	var save bytes.Buffer
	sent := server.Snapshot()
	if err := server.Save(&save, nil); err != nil {
		log.Fatal(err)
	}
	client, err := crater.Load(&save, nil)
	if err != nil {
		log.Fatal(err)
	}

	if _, err := server.Blast(terrain.Blast{Center: image.Pt(100, 65), Radius: 8}, 3); err != nil {
		log.Fatal(err)
	}
	for range 3 {
		server.Step()
	}

	now := server.Snapshot()
	delta, err := crater.Delta(sent, now, nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := client.ApplyDelta(delta, nil); err != nil {
		log.Fatal(err)
	}
	fmt.Println(client.Map().Hash() == m.Hash(), client.Len(), "body,", len(client.LastStep().Made), "made")
	// Output: true 1 body, 1 made
}
