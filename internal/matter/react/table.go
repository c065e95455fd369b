package react

import (
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// MaxRules is the most reactions in a table, and the most decays.
const MaxRules = 1 << 16

// A Reaction is crater.Reaction.
type Reaction struct {
	Of, Beside, Into, BesideInto store.Material
	Chance                       float64
}

// A Decay is crater.Decay.
type Decay struct {
	Of, Into store.Material
	Chance   float64
}

// A Table is rules in the form that a step needs. It never changes.
type Table struct {
	pairs     [256][]*group // by the material that is their of
	byPartner [256]*[256]*group
	decays    [256]*group
	partners  [256]Set
	restless  Set // what decays, or reacts with air
}

// A group is all the rules for one pair of materials, or for the decay of one. At most one of them comes up.
type group struct {
	number     uint64
	of, beside store.Material
	twoSided   bool      // whether beside may change. If only one of them does, that is of.
	chance     [4]chance // that any comes up, with from one to four partners
	outcomes   []outcome
}

type outcome struct {
	into, besideInto store.Material
	weight           float64
	upTo             chance // that it or an earlier one comes up
	share            chance // that it does, given that it or a later one does
}

// A Set is some materials, which may include Air.
type Set [4]uint64

// Add puts m in the set.
func (s *Set) Add(m store.Material) { s[m>>6] |= 1 << (m & 63) }

// Has reports whether m is in the set.
func (s *Set) Has(m store.Material) bool { return s[m>>6]>>(m&63)&1 != 0 }

func (s *Set) meets(o *Set) bool { return s[0]&o[0]|s[1]&o[1]|s[2]&o[2]|s[3]&o[3] != 0 }

func (s *Set) addAll(o *Set) {
	for i := range s {
		s[i] |= o[i]
	}
}

// NewTable checks rules against a map's materials. It returns nil if none of them does anything.
func NewTable(reactions []Reaction, decays []Decay, materials *store.Rules) (*Table, error) {
	if max(len(reactions), len(decays)) > MaxRules {
		return nil, fmt.Errorf("there are over %d Reactions or Decays: %w", MaxRules, store.ErrTooLarge)
	}
	for i, r := range reactions {
		err := check(materials, r.Chance, field{"Of", r.Of}, field{"Beside", r.Beside}, field{"Into", r.Into}, field{"BesideInto", r.BesideInto})
		if r.Of == store.Air && r.Beside == store.Air {
			err = errors.New("both Of and Beside are Air, which does not react by itself")
		}
		if err != nil {
			return nil, fmt.Errorf("in Reactions[%d], %w", i, err)
		}
	}
	for i, d := range decays {
		err := check(materials, d.Chance, field{"Of", d.Of}, field{"Into", d.Into})
		if d.Of == store.Air {
			err = errors.New("its Of is Air, which does not decay")
		}
		if err != nil {
			return nil, fmt.Errorf("in Decays[%d], %w", i, err)
		}
	}
	return compile(reactions, decays), nil
}

type field struct {
	name     string
	material store.Material
}

func check(materials *store.Rules, chance float64, fields ...field) error {
	for _, f := range fields {
		if !materials.Defines(f.material) {
			return fmt.Errorf("its %s is material %d, which is not in the map's Options.Materials", f.name, f.material)
		}
	}
	if !(chance >= 0 && chance <= 1) {
		return fmt.Errorf("its Chance is %v, which is not from 0 to 1", chance)
	}
	return nil
}

func compile(reactions []Reaction, decays []Decay) *Table {
	var groups []*group
	newGroup := func(of, beside store.Material) *group {
		groups = append(groups, &group{number: uint64(len(groups)), of: of, beside: beside})
		return groups[len(groups)-1]
	}
	t := new(Table)
	for _, r := range reactions {
		if r.Chance == 0 || r.Into == r.Of && r.BesideInto == r.Beside {
			continue
		}
		g := t.pair(r.Of, r.Beside)
		if g == nil {
			g = newGroup(r.Of, r.Beside)
			t.addPair(g)
		}
		forwards, backwards := outcome{into: r.Into, besideInto: r.BesideInto}, outcome{into: r.BesideInto, besideInto: r.Into}
		switch r.Of {
		case r.Beside: // either pixel may be the first
			g.add(forwards, float64(r.Chance/2))
			g.add(backwards, float64(r.Chance/2))
		case g.of:
			g.add(forwards, r.Chance)
		default:
			g.add(backwards, r.Chance)
		}
	}
	for _, d := range decays {
		if d.Chance == 0 || d.Into == d.Of {
			continue
		}
		if t.decays[d.Of] == nil {
			t.decays[d.Of] = newGroup(d.Of, store.Air)
			t.restless.Add(d.Of)
		}
		t.decays[d.Of].add(outcome{into: d.Into}, d.Chance)
	}
	if len(groups) == 0 {
		return nil
	}
	for _, g := range groups {
		g.orient()
		if g.weigh(); t.decays[g.of] != g {
			t.pairs[g.of] = append(t.pairs[g.of], g)
		}
	}
	return t
}

// pair returns the group of two materials, or nil.
func (t *Table) pair(a, b store.Material) *group {
	if row := t.byPartner[a]; row != nil {
		return row[b]
	}
	return nil
}

func (t *Table) addPair(g *group) {
	for _, pair := range [...][2]store.Material{{g.of, g.beside}, {g.beside, g.of}} {
		if t.byPartner[pair[0]] == nil {
			t.byPartner[pair[0]] = new([256]*group)
		}
		t.byPartner[pair[0]][pair[1]] = g
		t.partners[pair[0]].Add(pair[1])
	}
	if g.of == store.Air || g.beside == store.Air {
		t.restless.Add(max(g.of, g.beside))
	}
}

// likeliest returns the greatest chance that a material has of reacting with any of a set. It is 0 if it has no partner there.
func (t *Table) likeliest(m store.Material, among *Set) (most chance) {
	for i, partners := range &t.partners[m] {
		for bit := range grid.Bits(partners & among[i]) {
			most = max(most, t.byPartner[m][64*i+bit].chance[0], 1)
		}
	}
	return most
}

// UsesAir reports whether anything reacts with air.
func (t *Table) UsesAir() bool { return t.byPartner[store.Air] != nil }

func (g *group) add(o outcome, weight float64) {
	o.weight = weight
	g.outcomes = append(g.outcomes, o)
}

// orient makes of a side that changes.
func (g *group) orient() {
	var ofChanges, besideChanges bool
	for _, o := range g.outcomes {
		ofChanges, besideChanges = ofChanges || o.into != g.of, besideChanges || o.besideInto != g.beside
	}
	if g.twoSided = ofChanges && besideChanges; !ofChanges {
		g.of, g.beside = g.beside, g.of
		for i := range g.outcomes {
			o := &g.outcomes[i]
			o.into, o.besideInto = o.besideInto, o.into
		}
	}
}

// weigh sets the chances. If they add up to over 1, each gets its share.
func (g *group) weigh() {
	var total, sum float64
	for i := len(g.outcomes) - 1; i >= 0; i-- {
		o := &g.outcomes[i]
		total += o.weight
		o.share = chanceOf(o.weight / total)
	}
	g.chance[0] = chanceOf(total)
	for i := range g.outcomes {
		sum += g.outcomes[i].weight
		g.outcomes[i].upTo = chanceOf(sum / math.Max(total, 1))
	}
	for partners := 1; partners < len(g.chance); partners++ {
		allFail, _ := bits.Mul64(uint64(^g.chance[partners-1]), uint64(^g.chance[0]))
		g.chance[partners] = ^chance(allFail)
	}
}

// outcomeOf returns what a roll has come up with. It is below the group's chance.
func (g *group) outcomeOf(roll chance) *outcome {
	for i := range g.outcomes {
		if roll < g.outcomes[i].upTo {
			return &g.outcomes[i]
		}
	}
	return &g.outcomes[len(g.outcomes)-1]
}
