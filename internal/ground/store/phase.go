package store

import (
	"math/bits"
	"slices"
)

// A Phase says how a material moves. terrain.Phase documents the values.
type Phase uint8

// The phases. Powder and Liquid are called loose.
const (
	Static Phase = iota
	Powder
	Liquid
)

// Edges is a choice of the edges of a map over which loose matter can leave it.
type Edges struct {
	Left, Right, Bottom bool
}

// Bits returns e as saves and the hash give it.
func (e Edges) Bits() (sum int) {
	for i, open := range [...]bool{e.Left, e.Right, e.Bottom} {
		if open {
			sum |= 1 << i
		}
	}
	return sum
}

// EdgesFromBits is the inverse of [Edges.Bits].
func EdgesFromBits(sum int) Edges { return Edges{sum&1 != 0, sum&2 != 0, sum&4 != 0} }

// Phases sorts a map's materials by phase. On a map with no loose material, Static
// and Solid are the zero Filter.
type Phases struct {
	Powders, Liquids []Material // ascending

	Static Filter // what holds together, and holds things up
	Solid  Filter // static or powder: what a query sees by default
	Powder Filter
	Liquid Filter
	Loose  Filter // powder or liquid

	ranks [256]uint8

	Open Edges // none, unless some material is loose
}

// HasLoose reports whether the map defines a powder or a liquid.
func (p *Phases) HasLoose() bool { return len(p.Powders)+len(p.Liquids) > 0 }

// Rank returns the index of m in Powders or Liquids, and 0 if it is static.
func (p *Phases) Rank(m Material) int { return int(p.ranks[m]) }

func sortPhases(r *Rules) *Phases {
	p := new(Phases)
	for _, m := range r.Materials {
		switch r.Substances[m].Phase {
		case Powder:
			p.ranks[m] = uint8(len(p.Powders))
			p.Powders = append(p.Powders, m)
		case Liquid:
			p.ranks[m] = uint8(len(p.Liquids))
			p.Liquids = append(p.Liquids, m)
		case Static:
		}
	}
	p.Powder, p.Liquid, p.Loose = Only(p.Powders...), Only(p.Liquids...), Only(slices.Concat(p.Powders, p.Liquids)...)
	p.Static, p.Solid = p.Loose.Not(), p.Liquid.Not()
	return p
}

// WithOpenEdges returns r with the given edges open. They mean nothing, and are
// dropped, if no material is loose.
func (r *Rules) WithOpenEdges(open Edges) *Rules {
	if !r.HasLoose() {
		return r
	}
	opened, phases := *r, *r.Phases
	phases.Open, opened.Phases = open, &phases
	opened.rulesHash = opened.hashRules()
	return &opened
}

// Resolve turns a filter as a user gives it into the set that a query sees, by
// hiding the liquids unless the filter asks for them. Doing so twice changes nothing.
func (r *Rules) Resolve(f *Filter) {
	if len(r.Liquids) > 0 {
		r.hideLiquids(f) // apart, so that Resolve inlines
	}
}

func (r *Rules) hideLiquids(f *Filter) {
	if r.listsExceptions(f) {
		*f = f.And(r.Solid)
	}
}

// listsExceptions tells a filter that names what it hides from one that names what
// it sees. A filter is only a set, but the first kind also sees the numbers that
// the map leaves undefined, and the second does not. If there are none, all vote.
func (r *Rules) listsExceptions(f *Filter) bool {
	voters := r.defined
	if len(r.Materials) == 255 {
		voters = Only()
	}
	lead := 0
	for i, w := range voters.hidden {
		lead += bits.OnesCount64(w&^f.hidden[i]) - bits.OnesCount64(w&f.hidden[i])
	}
	return lead > 0
}
