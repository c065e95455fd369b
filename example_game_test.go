package crater_test

import (
	"bytes"
	"fmt"
	"image"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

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
