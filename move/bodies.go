package move

import "github.com/crater2d/crater/internal/solids"

// Bodies stands for the rigid bodies of a crater.Space, whose World method fills it
// in. The zero value has none.
type Bodies struct{ bodiesHandle }

type bodiesHandle = solids.Handle

func (b *Bodies) set() *solids.Set { return solids.Of(&b.bodiesHandle) }

// meeting returns the bodies that a thing with some layers meets.
func (b *Bodies) meeting(layers, ignore uint32) solids.Set {
	return b.set().For(solids.Viewer{Layers: solids.Layers{In: layers, Ignore: ignore}})
}
