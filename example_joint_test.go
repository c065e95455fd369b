package crater_test

import (
	"fmt"
	"image"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// A crate hangs on a rope, until the pixel that the rope is tied to is shot away.
func ExampleSpace_Join() {
	space := crater.NewSpace(pillar(), &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	_, err := space.Map().Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(210, 40, 300, 50))}) // a beam
	check(err)
	crate, err := space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 280, Y: 108}})
	check(err)

	rope, err := space.Join(crater.Joint{
		Kind: crater.Link, Rope: true,
		A: 0, AtA: collide.Vec{X: 280, Y: 50}, // the map
		B: crate, AtB: collide.Vec{X: 280, Y: 100},
	})
	check(err)
	for range 60 {
		space.Step()
	}
	j, _ := space.Joint(rope)
	fmt.Printf("%.1f\n", j.Force.Len()) // 38.4, the crate's weight

	report, err := space.Blast(terrain.Blast{Center: image.Pt(280, 50), Radius: 4}, 0)
	check(err)
	for _, b := range report.Broken {
		fmt.Println(b.Joint == rope, b.Cause == crater.AnchorDestroyed) // true true
	}
	// Output:
	// 38.4
	// true true
}

// The pointer picks a crate up, and carries it to the right.
func ExampleSpace_SetJoint() {
	space := crater.NewSpace(pillar(), &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	pointer := collide.Vec{X: 50, Y: 172}
	crate := must(space.Add(crater.Body{Piece: plainCrate(), Position: pointer}))
	hand := must(space.Join(crater.Joint{Kind: crater.Drag, B: crate, AtA: pointer, AtB: pointer}))

	pointer = collide.Vec{X: 120, Y: 100}
	for range 60 {
		j, _ := space.Joint(hand)
		j.AtA = pointer
		check(space.SetJoint(hand, j))
		space.Step()
	}
	body, _ := space.Body(crate)
	fmt.Printf("%.0f\n", body.Position)
	// Output: {120 101}
}

// A trapdoor swings down as far as its hinge allows. More substeps make a joint stiffer.
func ExampleLimits() {
	space := crater.NewSpace(pillar(), &crater.Options{Gravity: collide.Vec{Y: 0.15}, Substeps: 16})
	door := must(space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 100, Y: 100}}))
	hinge := must(space.Join(crater.Joint{B: door, AtA: collide.Vec{X: 108, Y: 100}, Limits: crater.Limits{Min: -0.5, Max: 0}}))
	for range 60 {
		space.Step()
	}
	j, _ := space.Joint(hinge)
	fmt.Printf("%.2f\n", j.Angle)
	// Output: -0.50
}

// Two crates hang in a chain. The lower one is taken away, and then the hook is pulled too hard.
func ExampleBreak() {
	const hook, link = 1, 2
	space := crater.NewSpace(pillar(), &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	upper := must(space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 100, Y: 50}}))
	lower := must(space.Add(crater.Body{Piece: plainCrate(), Position: collide.Vec{X: 100, Y: 66}}))
	must(space.Join(crater.Joint{B: upper, AtA: collide.Vec{X: 100, Y: 42}, BreakAt: 100, Tag: hook}))
	must(space.Join(crater.Joint{A: upper, B: lower, AtA: collide.Vec{X: 100, Y: 58}, Tag: link}))

	space.Remove(lower)
	check(space.SetVelocity(upper, collide.Vec{Y: 2}, 0))
	space.Step()
	for _, b := range space.LastStep().Broken {
		switch b.Cause {
		case crater.BodyGone:
			fmt.Println("the link is gone:", b.Tag == link && b.A == upper && b.B == lower)
		case crater.Overloaded:
			fmt.Printf("the hook snaps at %.0f: %t\n", b.At, b.Tag == hook)
		}
	}
	// Output:
	// the link is gone: true
	// the hook snaps at {100 42}: true
}
