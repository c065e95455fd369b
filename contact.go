package crater

import (
	"iter"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/room"
	"github.com/crater2d/crater/terrain"
)

// A Contact is a place where two things pushed each other in a step.
type Contact struct {
	A, B ID // B is 0 for the map

	// Point is in the map, and Normal has length 1 and points from B to A.
	Point, Normal collide.Vec

	// Impulse is how hard they pushed along the normal, as mass times pixels a step. Those
	// under a body at rest add up to its mass times gravity.
	Impulse float64

	// Speed is how fast they were closing, in pixels a step.
	Speed float64

	// Began says that the two did not push each other anywhere in the step before.
	Began bool

	// MaterialA and MaterialB are what each is made of there.
	MaterialA, MaterialB terrain.Material
}

func (s *Space) listContacts() {
	s.events.list(engineOf(s).LastStep())
	s.listWalkerHits()
	s.listConversions()
	found := engineOf(s).Bodies().Contacts()
	room.Resize(&s.contacts, len(found))
	for i := range found {
		from, to := &found[i], &s.contacts[i]
		to.A, to.B, to.Point, to.Normal, to.Impulse, to.Speed = from.A, from.B, from.Point, from.Normal, from.Impulse, from.Speed
		to.Began, to.MaterialA, to.MaterialB = from.Began, terrain.Material(from.MaterialA), terrain.Material(from.MaterialB)
	}
}

// Contacts yields the latest step's Report.Contacts summed up, one for each pair, for when one
// thud is wanted and not one for each corner. Impulse is their sum, Speed the greatest, and the
// materials those of the hardest push. Point and Normal are means, weighted by impulse, so the
// normal is 0 if the pushes cancel. The loop must not change the space.
func (s *Space) Contacts() iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		for rest := s.contacts; len(rest) > 0; {
			sum, hardest := Contact{A: rest[0].A, B: rest[0].B, Began: rest[0].Began}, 0.0
			for ; len(rest) > 0 && rest[0].A == sum.A && rest[0].B == sum.B; rest = rest[1:] {
				c := &rest[0]
				sum.Point, sum.Normal = sum.Point.Add(c.Point.Scale(c.Impulse)), sum.Normal.Add(c.Normal.Scale(c.Impulse))
				if sum.Impulse, sum.Speed = sum.Impulse+c.Impulse, max(sum.Speed, c.Speed); c.Impulse > hardest {
					hardest, sum.MaterialA, sum.MaterialB = c.Impulse, c.MaterialA, c.MaterialB
				}
			}
			if sum.Point, sum.Normal = sum.Point.Scale(1/sum.Impulse), sum.Normal.Unit(); !yield(sum) {
				return
			}
		}
	}
}
