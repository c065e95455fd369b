package move

import "github.com/crater2d/crater/internal/solids"

// Bodies stands for the rigid bodies of a crater.Space, whose World method fills it
// in. The zero value has none.
//
// A walker that is a plain value weighs on bodies and pushes them by its Mass, but they do not feel
// it as a solid. They never throw it: they move it out of their way, by up to its own size, or
// crush it. Those of up to 3 times its mass in all pass through it, with no report. A plain load
// with no Mass pulls on nothing, and bodies lighter than its area fall through its rope.
//
// The bodies have already moved when a ball does, so:
//
//   - They feel its push in the next step. A heavy ball waits against a body until then, so it
//     bounces less off a light body that stands on the ground than off the ground.
//   - A ball does not hold a body up. One that leaves the ball no room squeezes it out, by up to
//     its diameter plus 32 pixels and never through anything else. With no way out, as under a
//     pile, the ball stays inside the body until there is one.
//   - A ball can end a step up to 1/8 of a pixel inside a rotating body. Bodies see no ball as
//     smaller than 1/4 of a pixel in radius.
type Bodies struct{ bodiesHandle }

type bodiesHandle = solids.Handle

func (b *Bodies) set() *solids.Set { return solids.Of(&b.bodiesHandle) }

// meeting returns the bodies that a thing with some layers meets.
func (b *Bodies) meeting(layers, ignore uint32) solids.Set {
	return b.set().For(solids.Viewer{Layers: solids.Layers{In: layers, Ignore: ignore}})
}
