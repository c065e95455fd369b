package sim

import (
	"cmp"
	"image"
	"slices"

	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/react"
	"github.com/crater2d/crater/terrain"
)

// Chemistry is the rules by which materials turn into others.
type Chemistry struct {
	Reactions []react.Reaction
	Decays    []react.Decay
	table     *react.Table // nil if they do nothing
}

// Compile checks the rules against a map's materials, and readies them. It comes before [Rules.Seal].
func (r *Chemistry) Compile(materials *store.Rules) (err error) {
	r.table, err = react.NewTable(r.Reactions, r.Decays, materials)
	return err
}

func (r *Chemistry) code(c *coder.Coder) {
	for i := range c.Each(len(r.Reactions), react.MaxRules) {
		rule := coder.Entry(&r.Reactions, i)
		for _, m := range [...]*store.Material{&rule.Of, &rule.Beside, &rule.Into, &rule.BesideInto} {
			coder.Bits(c, m)
		}
		c.Between(&rule.Chance, 0, 1)
	}
	for i := range c.Each(len(r.Decays), react.MaxRules) {
		rule := coder.Entry(&r.Decays, i)
		coder.Bits(c, &rule.Of)
		coder.Bits(c, &rule.Into)
		c.Between(&rule.Chance, 0, 1)
	}
}

// hashInto adds the rules, if there are any, to a hash.
func (r *Chemistry) hashInto(c *coder.Coder) {
	if r.table != nil {
		r.code(c)
	}
}

// reactionState is what later reactions depend on.
type reactionState struct {
	// clock counts the steps in which anything could react, so that the hash at rest stays the same.
	clock uint64

	// eaten is what reactions have taken from the map since the last search for islands, and waited how many steps ago that was.
	eaten  store.Losses
	waited int
}

func (r *reactionState) copy(from *reactionState) {
	r.clock, r.waited = from.clock, from.waited
	r.eaten.Reset(from.eaten.List())
}

func (s *Space) hashReactions(c *coder.Coder) {
	if s.rules.Chemistry.table == nil {
		return
	}
	r, sum := &s.reacted, uint64(0)
	for i, list := 0, r.eaten.List(); i < len(list); i++ { // which is in no set order
		var one coder.Coder
		s.codeLoss(&one, &list[i])
		sum += one.Hash
	}
	c.Word(mix.In(mix.In(sum, r.clock), uint64(r.waited)))
}

// codeReactions writes or reads both the rules and the state. It comes straight after the other rules.
func (s *Space) codeReactions(c *coder.Coder) {
	if s.rules.Chemistry.code(c); c.Reading() && c.Err == nil {
		if c.Err = s.rules.Chemistry.Compile(s.pixels.Rules); c.Err == nil && s.rules.Chemistry.table == nil {
			c.Fail("it has no rule that does anything")
		}
		s.adopt(s.rules.Seal(s.terrain))
	}
	r := &s.reacted
	coder.Bits(c, &r.clock)
	coder.Int(c, &r.waited, 0, longestWait)
	eaten := slices.Clone(r.eaten.List())
	slices.SortFunc(eaten, func(a, b store.Loss) int { return store.CompareReading(a.Place, b.Place) })
	for i := range c.Each(len(eaten), store.TileCount(s.pixels.Width)*store.TileCount(s.pixels.Height)) {
		s.codeLoss(c, coder.Entry(&eaten, i))
	}
	if c.Reading() {
		r.eaten.Reset(eaten)
	}
}

// A Conversion counts the pixels of one material that a step turned into another.
type Conversion struct {
	Of, Into terrain.Material
	Pixels   int
}

// convert counts pixels that have changed their material.
func (r *Report) convert(from, into store.Material, pixels int) {
	if from != store.Air {
		r.Removed.add(from, pixels)
	}
	if into != store.Air {
		r.Added.add(into, pixels)
	}
	r.Conversions = addConversion(r.Conversions, Conversion{terrain.Material(from), terrain.Material(into), pixels})
}

// addConversion sums one into a list that is in order.
func addConversion(list []Conversion, c Conversion) []Conversion {
	i, found := slices.BinarySearchFunc(list, c, func(a, b Conversion) int { return cmp.Or(int(a.Of)-int(b.Of), int(a.Into)-int(b.Into)) })
	if !found {
		return slices.Insert(list, i, c)
	}
	list[i].Pixels += c.Pixels
	return list
}

// wakeReactions notes that the bodies cover other pixels in r than they did.
func (s *Space) wakeReactions(r image.Rectangle) {
	if s.reactor != nil {
		s.reactor.engine.Wake(r)
	}
}
