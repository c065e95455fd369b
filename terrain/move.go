package terrain

import (
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/query"
	"github.com/crater2d/crater/internal/ground/store"
)

// A Contact is a pixel that [Map.MoveBox] met.
type Contact struct {
	Hit                       // Fraction is that of the whole move, all its legs counted
	Response collide.Response // what was done, so the same can be done to a velocity
}

// MoveBox moves b by delta among the pixels that f sees, as collide.Index.Move does among
// boxes. It returns where b ends, and dst with the contacts appended in the order that they
// happened. With a box that is not valid, or a move that is not finite, b stays where it is.
//
// respond chooses what to do about each material met; nil slides along all. It may be asked
// more than once, and about materials that are never reached, so it must only answer: act
// on the contacts instead. A material that b passes through is listed once.
//
// b comes to rest flush with what stops it, and a box of whole-number size keeps that size
// exactly, so it always fits a gap of its own width. It slides along horizontal and vertical
// sides only: a slope is a staircase, which package move's Walker can climb. A bounce becomes
// a slide where b has no room to bounce, and after 32 bounces.
//
// b never ends up overlapping what blocks it, unless it started so. The materials that it
// starts inside are the first contacts, with the response Pass. It is not pushed out of them,
// as [Map.FreeBox] would do. It may move out, but a side of b that is in blocking ground
// cannot advance.
func (m *Map) MoveBox(dst []Contact, b collide.Box, delta collide.Vec, f Filter, respond func(Material) collide.Response) (end collide.Box, contacts []Contact) {
	end = m.probe(&f).MoveBox(b, delta,
		func(material store.Material) collide.Response {
			if respond == nil {
				return collide.Slide
			}
			return respond(Material(material))
		},
		func(h query.Hit, r collide.Response) { dst = append(dst, Contact{publicHit(&h), r}) })
	return end, dst
}
