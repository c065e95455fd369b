package store

import (
	"math/bits"
	"slices"
)

// A Phase says how a material moves. terrain.Phase documents the values.
type Phase uint8

// The phases. All but Static are called loose.
const (
	Static Phase = iota
	Powder
	Liquid
	Gas
)

// Edges is a choice of the edges of a map over which loose matter can leave it.
type Edges struct {
	Left, Right, Bottom, Top bool
}

// Bits returns e as saves and the hash give it.
func (e Edges) Bits() (sum int) {
	for i, open := range [...]bool{e.Left, e.Right, e.Bottom, e.Top} {
		if open {
			sum |= 1 << i
		}
	}
	return sum
}

// EdgesFromBits is the inverse of [Edges.Bits].
func EdgesFromBits(sum int) Edges { return Edges{sum&1 != 0, sum&2 != 0, sum&4 != 0, sum&8 != 0} }

// Phases sorts a map's materials by phase. On a map with no loose material, Static
// and Solid are the zero Filter.
type Phases struct {
	Powders, Liquids, Gases []Material // ascending
	Clouds                  []Material // the gases that have a core

	Static Filter // what holds together, and holds things up
	Solid  Filter // static or powder: what a query sees by default
	Powder Filter
	Liquid Filter
	Gas    Filter
	Loose  Filter // powder or liquid: what falls, and what bodies push aside
	Dense  Filter // all but gas

	Open Edges // none, unless some material is loose
}

// HasLoose reports whether the map defines a powder, a liquid or a gas.
func (p *Phases) HasLoose() bool { return len(p.Powders)+len(p.Liquids)+len(p.Gases) > 0 }

func sortPhases(r *Rules) *Phases {
	p := new(Phases)
	for _, m := range r.Materials {
		switch r.Substances[m].Phase {
		case Powder:
			p.Powders = append(p.Powders, m)
		case Liquid:
			p.Liquids = append(p.Liquids, m)
		case Gas:
			if p.Gases = append(p.Gases, m); r.Substances[m].IsCloud() {
				p.Clouds = append(p.Clouds, m)
			}
		case Static:
		}
	}
	p.Powder, p.Liquid, p.Loose = Only(p.Powders...), Only(p.Liquids...), Only(slices.Concat(p.Powders, p.Liquids)...)
	p.Gas = Only(p.Gases...)
	p.Dense = p.Gas.Not()
	p.Static, p.Solid = p.Loose.Not().And(p.Dense), p.Liquid.Not().And(p.Dense)
	return p
}

// WithOpenEdges returns r with the given edges open. They mean nothing, and are
// dropped, if no material is loose; and so is the top, if none is a gas.
func (r *Rules) WithOpenEdges(open Edges) *Rules {
	if !r.HasLoose() {
		return r
	}
	open.Top = open.Top && len(r.Gases) > 0
	opened, phases := *r, *r.Phases
	phases.Open, opened.Phases = open, &phases
	opened.rulesHash = opened.hashRules()
	return &opened
}

// Resolve turns a filter as a user gives it into the set that a query sees, by
// hiding the liquids and gases unless the filter asks for them. Doing so twice changes nothing.
func (r *Rules) Resolve(f *Filter) {
	if len(r.Liquids)+len(r.Gases) > 0 {
		r.hideFluids(f) // apart, so that Resolve inlines
	}
}

func (r *Rules) hideFluids(f *Filter) {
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
