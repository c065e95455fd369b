package crater

import (
	"fmt"

	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/react"
	"github.com/crater2d/crater/internal/sim"
	"github.com/crater2d/crater/terrain"
)

// A Reaction turns two pixels that share a side into others: on the map, in a body, or in any
// two of those that touch. docs/reactions.md has the details.
//
// Any of its materials may be Air, but not both Of and Beside. To leave a pixel as it is, name
// its own material again: a field that is left out is Air.
type Reaction struct {
	Of, Beside       terrain.Material
	Into, BesideInto terrain.Material

	// Chance, from 0 to 1, is for each such pair in each step. Of the reactions for the same two
	// materials at most one happens. If their chances add up to over 1, each gets its share.
	Chance float64
}

// A Decay turns a pixel into another, whatever is beside it. Into may be Air, and Of may not.
type Decay struct {
	Of, Into terrain.Material

	// Chance, from 0 to 1, is for each pixel in each step, so one lasts 1/Chance steps on average.
	// Of a material's decays at most one happens. If their chances add up to over 1, each gets its share.
	Chance float64
}

// A Conversion counts the pixels of one material that a step turned into another. Either may be Air.
type Conversion struct {
	Of, Into terrain.Material
	Pixels   int
}

// listConversions follows a step.
func (s *Space) listConversions() {
	s.conversions = s.conversions[:0]
	for _, c := range engineOf(s).LastStep().Conversions {
		s.conversions = append(s.conversions, Conversion(c))
	}
}

// chemistry checks the reactions and decays against a map.
func (o *Options) chemistry(m *terrain.Map) (c sim.Chemistry, err error) {
	if o == nil {
		return c, nil
	}
	for _, r := range o.Reactions {
		c.Reactions = append(c.Reactions, react.Reaction{
			Of: store.Material(r.Of), Beside: store.Material(r.Beside), Into: store.Material(r.Into), BesideInto: store.Material(r.BesideInto),
			Chance: r.Chance,
		})
	}
	for _, d := range o.Decays {
		c.Decays = append(c.Decays, react.Decay{Of: store.Material(d.Of), Into: store.Material(d.Into), Chance: d.Chance})
	}
	if err := c.Compile(edit.Of(m).Store().Rules); err != nil {
		return c, fmt.Errorf("crater: %w", err)
	}
	return c, nil
}

// Touches says how much of each material something touches. The zero value is nothing.
type Touches struct{ counts store.Counts }

// Of returns how many pixels of a material are touched, or 0 for Air. One that meets several of a body's sides counts for each.
func (t Touches) Of(material terrain.Material) int { return t.counts.Of(store.Material(material)) }

// BodyTouches returns the materials, of the map or of other bodies, that lie against a body's
// outline. They are those that it reacts with. It returns false if there is no such body.
//
// It costs by the length of that outline, and allocates only for a body among over 16 others, or
// at the first call for a large one.
func (s *Space) BodyTouches(id ID) (t Touches, ok bool) {
	if ok = engineOf(s).Bodies().Body(id) != nil; ok {
		engineOf(s).CountAroundBody(id, &t.counts)
	}
	return t, ok
}

// WalkerTouches is [Space.BodyTouches] for a walker's box. It also counts the map's pixels
// within that, such as flames that the walker has run into.
func (s *Space) WalkerTouches(id WalkerID) (t Touches, ok bool) {
	if ok = engineOf(s).Walker(id) != nil; ok {
		engineOf(s).CountAroundWalker(id, &t.counts)
	}
	return t, ok
}
