package crater

import (
	"errors"
	"image"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// FuzzGameState feeds the section of a game's state. What is refused changes nothing, and
// what is accepted survives another round trip, and can be stepped.
func FuzzGameState(f *testing.F) {
	type state struct {
		Walker move.Walker
		Ball   move.Ball
		Rope   move.Rope
		Zone   collide.Shape
	}
	floor, err := terrain.New(96, 64, &terrain.Options{MaterialAt: func(_, y int) terrain.Material { return terrain.Material(y / 48) }})
	if err != nil {
		f.Fatal(err)
	}
	first := Game[state]{Space: NewSpace(floor, &Options{Gravity: collide.Vec{Y: 0.2}}), State: state{
		Walker: move.Walker{Body: image.Rect(10, 30, 18, 44), StepUp: 3, Mass: 50},
		Ball:   move.Ball{Position: collide.Vec{X: 40, Y: 40}, Radius: 3, Bounce: 0.5},
		Zone:   collide.Circle{Radius: 9}.Shape(),
	}}
	start, err := first.Snapshot()
	if err != nil {
		f.Fatal(err)
	}
	f.Add(start.state)
	f.Fuzz(func(t *testing.T, data []byte) {
		forged, g := *start, Game[state]{State: first.State}
		forged.state = append([]byte{}, data...)
		if err := g.Restore(&forged); err != nil {
			if !errors.Is(err, terrain.ErrFormat) || g.Space != nil || g.State.Walker != first.State.Walker {
				t.Fatalf("%v left %+v", err, g)
			}
			return
		}
		var again Game[state]
		snapshot, err := g.Snapshot()
		if err = errors.Join(err, again.Restore(snapshot)); err != nil {
			t.Fatal(err)
		}
		if again.State.Walker != g.State.Walker || again.State.Ball != g.State.Ball || again.State.Rope != g.State.Rope {
			t.Fatalf("%+v became %+v", g.State, again.State)
		}
		world := g.Space.World()
		g.State.Rope.StepWalker(&world, &g.State.Walker, 1)
		g.State.Ball.Step(nil, &world)
	})
}
